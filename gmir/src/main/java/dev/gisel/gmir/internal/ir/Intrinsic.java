package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.internal.facts.FactTable;
import java.util.List;

/** An intrinsic function. Each is one object, so {@code ==} compares them. */
public final class Intrinsic {
    private final String name;
    private final String traits;
    private final int resultCount;
    private final String parameters;
    private final List<String> types;

    /** Reads a row of the intrinsics' fact table. */
    public Intrinsic(String[] row) {
        name = row[0];
        traits = row[1];
        resultCount = row[2].equals("-") ? -1 : Integer.parseInt(row[2]);
        parameters = row[3].replace(".", "");
        types = FactTable.list(row[4]);
    }

    /** Returns the full name, such as {@code llvm.amdgcn.wqm}. */
    public String name() {
        return name;
    }

    public boolean accessesMemory() {
        return traits.indexOf('r') >= 0 || traits.indexOf('w') >= 0;
    }

    public boolean isConvergent() {
        return traits.indexOf('c') >= 0;
    }

    public boolean isSourceOfDivergence() {
        return traits.indexOf('d') >= 0;
    }

    public boolean isAlwaysUniform() {
        return traits.indexOf('u') >= 0;
    }

    /** Returns how many results the declaration has, or -1 for the intrinsics of no target. An overloaded result counts once. */
    public int resultCount() {
        return resultCount;
    }

    /** Returns a letter for each parameter: v for a value, i for an immediate, m for metadata, and * for any more. */
    public String parameters() {
        return parameters;
    }

    /** Returns for each result, then each parameter: its size in bits, * if it is free, or =N to repeat position N's type. */
    public List<String> types() {
        return types;
    }

    /** Returns the one of the four intrinsic opcodes that calls this. */
    public Generic opcode() {
        if (isConvergent()) {
            return accessesMemory() ? Generic.G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS : Generic.G_INTRINSIC_CONVERGENT;
        }
        return accessesMemory() ? Generic.G_INTRINSIC_W_SIDE_EFFECTS : Generic.G_INTRINSIC;
    }

    @Override
    public String toString() {
        return "intrinsic(@" + name + ")";
    }
}
