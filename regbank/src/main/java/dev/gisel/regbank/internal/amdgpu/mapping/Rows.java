package dev.gisel.regbank.internal.amdgpu.mapping;

import dev.gisel.gmir.internal.ir.Instr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of some opcodes or intrinsics. The first that applies is the usual mapping. */
final class Rows {
    private final String family;
    private final List<Row> usual = new ArrayList<>();
    private final List<Row> alternatives = new ArrayList<>(0);

    Rows(String family) {
        this.family = family;
    }

    Rows when(String name, Condition condition, String shape) {
        return when(name, condition, shape, null);
    }

    Rows when(String name, Condition condition, String shape, @Nullable Consumer<Instr> lowering) {
        usual.add(new Row(family + "/" + name, condition, condition, new Shape(shape), lowering));
        return this;
    }

    Rows otherwise(String name, String shape) {
        return otherwise(name, shape, null);
    }

    Rows otherwise(String name, String shape, @Nullable Consumer<Instr> lowering) {
        Condition before = usual.get(usual.size() - 1).decisive();
        usual.add(new Row(family + "/" + name, null, before, new Shape(shape), lowering));
        return this;
    }

    Rows always(String shape) {
        return always(shape, null);
    }

    Rows always(String shape, @Nullable Consumer<Instr> lowering) {
        usual.add(new Row(family, null, null, new Shape(shape), lowering));
        return this;
    }

    /** Adds a mapping that the greedy mode takes if it needs fewer copies than the usual one. */
    Rows orIfCheaper(String name, Condition condition, String shape, @Nullable Consumer<Instr> lowering) {
        Condition reason = Condition.of(condition::holds, unused -> "that needs fewer copies");
        alternatives.add(new Row(family + "/" + name, condition, reason, new Shape(shape), lowering));
        return this;
    }

    List<Row> usual() {
        return usual;
    }

    List<Row> alternatives() {
        return alternatives;
    }
}
