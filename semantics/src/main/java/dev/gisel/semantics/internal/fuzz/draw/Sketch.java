package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A function under construction: its lines, and the values that the next instruction may read. */
public final class Sketch {
    /** Which lanes' values new operands have. */
    public enum Lanes {
        UNIFORM,
        DIVERGENT,
        MIXED
    }

    public final Dice dice;
    public final Operands operands = new Operands(this);
    public final Ports ports = new Ports(this);
    final Catalog catalog;
    final Sorts sorts;
    /** The values whose definitions dominate the next line, in order. */
    final List<Drawn> visible = new ArrayList<>();
    /** A function that may store promises nothing of its loads. */
    boolean stores;
    /** Whether it may hold what leaves it without a verdict. */
    boolean isUnjudged;

    /** The lines of the IR module, beside the function's own. */
    final Set<String> declarations = new LinkedHashSet<>();

    boolean hasStackObject;
    Lanes lanes;

    private final List<String> lines = new ArrayList<>();
    private final boolean writesKinds;
    private int registers;

    Sketch(Catalog catalog, Dice dice) {
        this.catalog = catalog;
        this.dice = dice;
        writesKinds = catalog.release().hasKinds();
        sorts = new Sorts(dice, catalog);
        stores = !dice.oneIn(3);
        lanes = dice.pick(List.of(Lanes.UNIFORM, Lanes.DIVERGENT, Lanes.MIXED));
    }

    List<String> lines() {
        return lines;
    }

    /** Returns a register that no line defines yet. */
    Drawn fresh(LLT type, boolean uniform, boolean tame) {
        return new Drawn("%" + registers++, type, uniform, tame);
    }

    public String spell(LLT type) {
        return (writesKinds ? type : type.plain()).toString();
    }

    /** Returns an instruction's line. The operation is the opcode with its flags, and may have a first operand. */
    String lineOf(List<Drawn> results, String operation, List<?> sources) {
        StringBuilder line = new StringBuilder("    ");
        for (int index = 0; index < results.size(); index++) {
            line.append(results.get(index))
                    .append(":_(")
                    .append(spell(results.get(index).type()))
                    .append(index + 1 < results.size() ? "), " : ") = ");
        }
        line.append(operation);
        String before = operation.endsWith(")") ? ", " : " ";
        for (Object source : sources) {
            if (source instanceof Drawn drawn) {
                drawn.isRead = true;
            }
            line.append(source instanceof Suffix ? " " : before).append(source);
            before = ", ";
        }
        return line.toString();
    }

    /** What follows the operands, such as a memory operand. */
    public record Suffix(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    /** Adds an instruction. Its results are as uniform and tame as its operands, unless it is said to spoil that. */
    List<Drawn> add(List<LLT> types, String operation, List<?> sources, boolean keepsUniform, boolean keepsTame) {
        boolean uniform = keepsUniform;
        boolean tame = keepsTame;
        for (Object source : sources) {
            if (source instanceof Drawn drawn) {
                uniform &= drawn.isUniform();
                tame &= drawn.isTame();
            }
        }
        List<Drawn> results = new ArrayList<>(types.size());
        for (LLT type : types) {
            results.add(fresh(type, uniform, tame));
        }
        lines.add(lineOf(results, operation, sources));
        return results;
    }

    /** Adds an instruction that computes a defined value from its operands alone. */
    public Drawn compute(LLT type, String operation, Object... sources) {
        return add(List.of(type), operation, List.of(sources), true, true).get(0);
    }

    /** Adds an instruction of whose result nothing is known. */
    public Drawn obtain(LLT type, String operation, Object... sources) {
        return add(List.of(type), operation, List.of(sources), false, false).get(0);
    }

    /** Adds an instruction without a result. */
    public void perform(String operation, Object... sources) {
        add(List.of(), operation, List.of(sources), false, false);
    }

    /** Lets later instructions read a value. If none does, it becomes an output. */
    public Drawn offer(Drawn value) {
        visible.add(value);
        return value;
    }

    /** Returns the value with the kind of a type of the same shape. */
    public Drawn as(LLT type, Drawn value) {
        return !writesKinds || value.type() == type ? value : compute(type, "G_BITCAST", value);
    }

    /** Draws operands that have these lanes' values. */
    public <T> T with(Lanes wanted, Supplier<T> drawing) {
        Lanes usual = lanes;
        lanes = wanted;
        T drawn = drawing.get();
        lanes = usual;
        return drawn;
    }

    public boolean stores() {
        return stores;
    }

    /** Adds a line to the IR module. */
    public void declare(String line) {
        declarations.add(line);
    }

    public LLT pointerInto(int space) {
        return catalog.pointerInto(space);
    }
}
