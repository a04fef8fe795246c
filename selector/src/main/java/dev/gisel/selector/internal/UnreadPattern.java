package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.text.RuleOutline;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A built-in rule that is read only when an instruction fits its outline, so that start-up pays for few. */
final class UnreadPattern implements Pattern {
    private final RuleOutline outline;
    private final TargetSelection target;
    private final Subtarget subtarget;
    private final @Nullable Bank bank;
    private final int size;
    private @Nullable Pattern read;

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
        List<Requirement> first = feeder == null ? List.of() : List.of(new Requirement.FedBy(feeder));
        return new DeclaredPattern(name(), first, new Narrowed(type, firstBank), Pattern.WITHIN_LLVM, this::declaredAt);
    }

    /** Reads the rule when an instruction first gets as far as it. */
    private final class Narrowed implements Function<Instr, Match> {
        private final LLT type;
        private final @Nullable Bank firstBank;
        private @Nullable Pattern left;
        private volatile boolean isRead;

        Narrowed(LLT type, @Nullable Bank firstBank) {
            this.type = type;
            this.firstBank = firstBank;
        }

        @Override
        public Match apply(Instr instr) {
            if (!isRead) {
                left = read().narrowedTo(type, firstBank);
                isRead = true;
            }
            return left == null ? UNMET : left.match(instr);
        }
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

    synchronized Pattern read() {
        Pattern known = read;
        if (known == null) {
            known = RulePattern.builtIn(outline.tree(), target, subtarget);
            read = known;
        }
        return known;
    }
}
