package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.text.RuleOutline;
import org.jspecify.annotations.Nullable;

/** A built-in rule that is read only when an instruction fits its outline, so that start-up pays for few. */
final class UnreadPattern implements Pattern {
    private final RuleOutline outline;
    private final TargetSelection target;
    private final Subtarget subtarget;
    private final @Nullable Bank bank;
    private final int size;
    private final @Nullable Generic feeder;
    private volatile @Nullable Pattern read;

    UnreadPattern(RuleOutline outline, TargetSelection target, Subtarget subtarget) {
        this.outline = outline;
        this.target = target;
        this.subtarget = subtarget;
        this.bank = subtarget.target().bank(outline.bank());
        this.size = outline.size();
        this.feeder = Generic.spelled(outline.feeder());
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
        boolean fits = (size == 0 || instr.type(0).size() == size)
                && (bank == null || subtarget.target().bankOf(instr.reg(0)) == bank)
                && (feeder == null || isFedBy(instr, feeder));
        return fits ? read().match(instr) : UNMET;
    }

    private static boolean isFedBy(Instr instr, Generic feeder) {
        for (int index = instr.defCount(); index < instr.explicitCount(); index++) {
            Instr def = instr.operand(index).isVirtualReg() ? Values.defThroughCopies(instr.reg(index)) : null;
            boolean feeds = def != null
                    && (feeder == Generic.G_CONSTANT
                            ? def.is(Generic.G_BUILD_VECTOR) || Values.constant(instr.reg(index)) != null
                            : def.is(feeder));
            if (feeds) {
                return true;
            }
        }
        return false;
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
