package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.text.RuleOutline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A built-in rule that is read only when an instruction fits its outline, so that start-up pays for few. */
final class UnreadPattern implements Pattern {
    private final RuleOutline outline;
    private final TargetSelection target;
    private final Subtarget subtarget;
    private final @Nullable Bank bank;
    private final int size;
    private volatile @Nullable Pattern read;

    UnreadPattern(RuleOutline outline, TargetSelection target, Subtarget subtarget) {
        this.outline = outline;
        this.target = target;
        this.subtarget = subtarget;
        this.bank = subtarget.target().bank(outline.bank());
        this.size = outline.size();
    }

    @Override
    public String name() {
        return outline.name();
    }

    @Override
    public String declaredAt() {
        return outline.place();
    }

    @Override
    public Match match(Instr instr) {
        return fits(instr.type(0), subtarget.target().bankOf(instr.reg(0))) ? read().match(instr) : UNMET;
    }

    @Override
    public @Nullable Pattern narrowedTo(LLT type, @Nullable Bank firstBank) {
        if (!fits(type, firstBank)) {
            return null;
        }
        Generic feeder = Generic.spelled(outline.feeder());
        if (feeder == null) {
            return read().narrowedTo(type, firstBank);
        }
        return new DeclaredPattern(
                name(), List.of(new Requirement.FedBy(feeder)), this::match, Pattern.WITHIN_LLVM, this::declaredAt);
    }

    private boolean fits(LLT type, @Nullable Bank firstBank) {
        return (size == 0 || type.size() == size) && (bank == null || firstBank == bank);
    }

    @Override
    public boolean isBeyondLlvm(Instr instr) {
        return false;
    }

    @Override
    public Miss explain(Instr instr) {
        return read().explain(instr);
    }

    private Pattern read() {
        Pattern known = read;
        if (known == null) {
            known = RulePattern.builtIn(outline.tree(), target, subtarget);
            read = known;
        }
        return known;
    }
}
