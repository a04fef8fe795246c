package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.internal.facts.PerRelease;
import java.util.List;

/** An intrinsic function. Each is one object, so {@code ==} compares them. */
public final class Intrinsic {
    /**
     * What one release declares.
     *
     * @param resultCount -1 for the intrinsics of no target; an overloaded result counts once
     * @param parameters a letter for each: v for a value, i for an immediate, m for metadata, and * for any more
     * @param types for each result, then each parameter: its size in bits, after f or bf for floats; * if it is free; or
     *     =N to repeat position N's type
     */
    public record Signature(String traits, int resultCount, String parameters, List<String> types) {
        public boolean isSourceOfDivergence() {
            return traits.indexOf('d') >= 0;
        }

        public boolean isAlwaysUniform() {
            return traits.indexOf('u') >= 0;
        }
    }

    private final String name;
    private final PerRelease<Signature> signatures;

    public Intrinsic(String name, PerRelease<Signature> signatures) {
        this.name = name;
        this.signatures = signatures;
    }

    /** Returns the full name, such as {@code llvm.amdgcn.wqm}. */
    public String name() {
        return name;
    }

    public boolean isIn(Release release) {
        return signatures.find(release) != null;
    }

    public Signature signature(Release release) {
        return signatures.in(release);
    }

    /** Returns the parameters in the oldest release that has the intrinsic: see {@link Signature}. */
    public String parameters() {
        return signatures.oldest().parameters;
    }

    public boolean accessesMemory() {
        String traits = signatures.oldest().traits;
        return traits.indexOf('r') >= 0 || traits.indexOf('w') >= 0;
    }

    public boolean isConvergent() {
        return signatures.oldest().traits.indexOf('c') >= 0;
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
