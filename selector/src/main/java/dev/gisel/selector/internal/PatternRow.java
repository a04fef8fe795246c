package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** A pattern being declared. Its conditions are tested in order, so a later one may rely on an earlier one. */
public final class PatternRow {
    private static final Requirement NO_BFLOAT = new Requirement.WithoutBfloat();

    private final PatternRows rows;
    private final String name;
    private final List<Requirement> conditions = new ArrayList<>(4);
    private Predicate<Instr> beyondLlvm = Pattern.WITHIN_LLVM;
    private boolean takesBfloat;

    PatternRow(PatternRows rows, String name) {
        this.rows = rows;
        this.name = name;
    }

    public PatternRow when(Requirement condition) {
        conditions.add(condition);
        return this;
    }

    /** The demand follows the word "needs" in an error. */
    public PatternRow when(String demand, Predicate<Instr> test) {
        return when(Requirement.of(demand, test));
    }

    /** Demands something of the processor. The row stays, so that an error can name what is missing. */
    public PatternRow needs(boolean available, String demand) {
        return available ? this : when(new Requirement.Never(demand));
    }

    /** Demands a feature, by its {@code -mattr} name. */
    public PatternRow needs(String feature) {
        return rows.subtarget().has(feature) ? this : needs(false, "the feature " + feature);
    }

    /** Keeps the row to a release and later ones. */
    public PatternRow since(Release first) {
        return needs(rows.subtarget().target().release().isAtLeast(first), first.toString());
    }

    /** Keeps the row to the releases before one. */
    public PatternRow before(Release end) {
        return needs(!rows.subtarget().target().release().isAtLeast(end), "a release before " + end);
    }

    /** Like {@link #needs}, where LLVM selects the instruction all the same and fails only to encode it. Goes last. */
    public PatternRow needsToEncode(boolean available, String demand) {
        return available ? this : when(demand, instr -> !instr.function().corrects(Correction.ENCODABLE_ONLY));
    }

    /** Leaves the row to {@code --as-llvm}. Goes last, because it tells the user that the correction applies. */
    public PatternRow onlyWithout(Correction correction) {
        return when(
                "--as-llvm=" + correction.label(), instr -> !instr.function().corrects(correction));
    }

    /** Takes the row out under {@code --as-llvm}. Goes last, like {@link #onlyWithout}. */
    public PatternRow onlyWith(Correction correction) {
        return when(
                "the correction " + correction.label(),
                instr -> instr.function().corrects(correction));
    }

    /** Says that LLVM cannot select what the row matches. */
    public PatternRow beyondLlvm() {
        return beyondLlvm(instr -> true);
    }

    public PatternRow beyondLlvm(Predicate<Instr> where) {
        beyondLlvm = where;
        return this;
    }

    /** Says that the row tells {@code bf16} from {@code half}. No other row gets arithmetic on it. */
    public PatternRow takesBfloat() {
        takesBfloat = true;
        return this;
    }

    /** Demands one of the types. */
    public PatternRow type(int operand, LLT... types) {
        return when(new Requirement.OfType(operand, List.of(types)));
    }

    public PatternRow size(int operand, int bits) {
        return when(new Requirement.OfSize(operand, bits));
    }

    public PatternRow bank(int operand, Bank bank) {
        return when(new Requirement.OnBank(operand, bank));
    }

    /** Demands the bank, and one of the types, of operand 0. */
    public PatternRow result(Bank bank, LLT... types) {
        return type(0, types).bank(0, bank);
    }

    /** Ends a row that matches whenever its conditions hold. */
    public void emit(BiConsumer<Instr, InstrWriter> rewrite) {
        match(instr -> Match.yes(out -> rewrite.accept(instr, out)));
    }

    /** Ends a row that looks further than its conditions. */
    public void match(Function<Instr, Match> matcher) {
        if (rows.opcode().floatTypes() != 0
                && !takesBfloat
                && rows.subtarget().target().release().hasKinds()) {
            conditions.add(0, NO_BFLOAT);
        }
        rows.add(name, conditions, matcher, beyondLlvm);
    }
}
