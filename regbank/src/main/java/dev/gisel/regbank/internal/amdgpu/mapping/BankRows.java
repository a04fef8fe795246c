package dev.gisel.regbank.internal.amdgpu.mapping;

import dev.gisel.gmir.internal.ir.Instr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of some opcodes or intrinsics. The first that applies is the usual mapping. */
final class BankRows {
    private final String family;
    private final List<BankRow> usual = new ArrayList<>();
    private final List<BankRow> alternatives = new ArrayList<>(0);
    private final List<BankRow> choices = new ArrayList<>(0);

    BankRows(String family) {
        this.family = family;
    }

    BankRows when(String name, BankCondition condition, String shape) {
        return when(name, condition, shape, null);
    }

    BankRows when(String name, BankCondition condition, String shape, @Nullable Consumer<Instr> lowering) {
        usual.add(new BankRow(family + "/" + name, condition, condition, new Placements(shape), lowering));
        return this;
    }

    BankRows otherwise(String name, String shape) {
        return otherwise(name, shape, null);
    }

    BankRows otherwise(String name, String shape, @Nullable Consumer<Instr> lowering) {
        BankCondition before = usual.get(usual.size() - 1).decisive();
        usual.add(new BankRow(family + "/" + name, null, before, new Placements(shape), lowering));
        return this;
    }

    BankRows always(String shape) {
        return always(shape, null);
    }

    BankRows always(String shape, @Nullable Consumer<Instr> lowering) {
        usual.add(new BankRow(family, null, null, new Placements(shape), lowering));
        return this;
    }

    /** Adds a mapping that the greedy mode takes if it needs fewer copies than the usual one. */
    BankRows orIfCheaper(String name, BankCondition condition, String shape, @Nullable Consumer<Instr> lowering) {
        BankCondition reason = BankCondition.of(condition::holds, unused -> "that needs fewer copies");
        alternatives.add(new BankRow(family + "/" + name, condition, reason, new Placements(shape), lowering));
        return this;
    }

    /** Adds a mapping that is taken if a user's rule asks for its bank. */
    BankRows orIfChosen(String name, BankCondition condition, String shape, @Nullable Consumer<Instr> lowering) {
        BankCondition reason = BankCondition.of(condition::holds, unused -> "a rule chose that bank");
        choices.add(new BankRow(family + "/" + name, condition, reason, new Placements(shape), lowering));
        return this;
    }

    List<BankRow> choices() {
        return choices;
    }

    List<BankRow> usual() {
        return usual;
    }

    List<BankRow> alternatives() {
        return alternatives;
    }
}
