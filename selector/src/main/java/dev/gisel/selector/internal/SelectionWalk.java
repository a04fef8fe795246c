package dev.gisel.selector.internal;

import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT_FOLD_BARRIER;
import static dev.gisel.gmir.internal.ir.Generic.G_INVOKE_REGION_START;
import static dev.gisel.gmir.internal.ir.Generic.PHI;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.ChangeListener;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.rewrite.internal.match.AddedRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Selects a block bottom-up. It listens for erasures, because a pattern may erase what would be visited next. */
final class SelectionWalk implements ChangeListener {
    private static final NamedRule DEAD = NamedRule.of("drop-dead-instruction");
    private static final NamedRule HINT = NamedRule.of("drop-hint");
    private static final int NEAREST_PATTERNS = 3;
    private static final int MOST_ROUNDS = 1_000;
    private static final int ROUNDS_NAMED = 50;

    private final PatternTable table;
    private final @Nullable AddedPatterns added;
    /** The last patterns that made generic instructions of those that others made. */
    private final Set<String> cycle = new LinkedHashSet<>();

    private final PassContext context;
    private final int firstNewId;
    private @Nullable Instr upcoming;
    private int rounds;

    SelectionWalk(MachineFunction function, PatternTable table, PassContext context) {
        this.firstNewId = function.instrIdLimit();
        this.table = table;
        this.context = context;
        AddedRules rules = AddedRules.of(context.options());
        this.added = rules == null ? null : new AddedPatterns(rules, table, context.options());
    }

    void select(Block block) {
        for (Instr instr = block.last(); instr != null; instr = upcoming) {
            upcoming = instr.previous();
            context.pollCancellation();
            if (DeadCode.isDead(instr) || instr.is(G_INVOKE_REGION_START)) {
                context.trace().step(DEAD, instr);
                instr.erase();
            } else if (instr.generic().isHint() || instr.is(G_CONSTANT_FOLD_BARRIER)) {
                dropHint(instr);
            } else if (instr.isGeneric() || instr.is(COPY) || instr.is(PHI)) {
                applyFirstMatch(instr);
            }
        }
    }

    private void dropHint(Instr hint) {
        context.trace().step(HINT, hint);
        RegClass demanded = hint.reg(0).regClass();
        if (demanded != null) {
            hint.reg(1).setRegClass(demanded);
        }
        hint.erase();
        hint.reg(0).replaceWith(hint.reg(1));
    }

    private void applyFirstMatch(Instr instr) {
        Pattern[] patterns = added == null ? table.candidatesFor(instr) : added.patternsFor(instr);
        context.trace().choosing();
        for (Pattern pattern : patterns) {
            Match match = pattern.match(instr);
            if (match.isMatch()) {
                context.trace().step(pattern, instr);
                InstrWriter out = new InstrWriter(instr, table, context.options());
                if (pattern.isBeyondLlvm(instr) && !instr.function().corrects(Correction.MORE_SELECTIONS)) {
                    table.target().giveUp(out);
                    throw out.llvmsFailure();
                }
                if (added == null) {
                    replace(match, out);
                } else {
                    added.apply(pattern, instr, () -> replace(match, out));
                    watchForCycle(pattern, out);
                }
                return;
            }
        }
        table.target().giveUp(new InstrWriter(instr, table, context.options()));
        throw noPattern(instr, added == null ? table.patternsFor(instr) : List.of(patterns));
    }

    private void replace(Match match, InstrWriter out) {
        match.applyTo(out);
        Instr root = out.root();
        upcoming = out.emittedGeneric() ? root.previous() : upcoming;
        if (out.keepsRoot()) {
            root.changed();
        } else {
            root.erase();
        }
    }

    /** Counts the replacements by generic instructions since the walk last met one of the function's own. */
    private void watchForCycle(Pattern pattern, InstrWriter out) {
        if (out.root().id() < firstNewId) {
            rounds = 0;
            cycle.clear();
        }
        if (out.emittedGeneric() && ++rounds > MOST_ROUNDS - ROUNDS_NAMED) {
            cycle.add("'" + pattern.name() + "' (" + pattern.declaredAt() + ")");
        }
        if (rounds > MOST_ROUNDS) {
            throw new PassFailure(
                    out.root(),
                    InstructionSelect.CANNOT_SELECT,
                    "it comes back again and again, in a cycle of the rules " + String.join(", ", cycle),
                    "narrow the condition of one of these rules");
        }
    }

    private static PassFailure noPattern(Instr instr, List<Pattern> patterns) {
        List<Pattern.Miss> misses = new ArrayList<>();
        for (Pattern pattern : patterns) {
            misses.add(pattern.explain(instr));
        }
        misses.sort(Comparator.comparingInt(Pattern.Miss::unmet));
        List<String> nearest = new ArrayList<>();
        for (Pattern.Miss miss : misses.subList(0, Math.min(NEAREST_PATTERNS, misses.size()))) {
            nearest.add("'" + miss.pattern() + "' needs " + miss.demand());
        }
        return new PassFailure(
                instr,
                InstructionSelect.CANNOT_SELECT,
                "no pattern for " + instr.function().subtarget().processor() + " matches `" + instr + "`",
                nearest.isEmpty() ? "" : "nearest patterns: " + String.join("; ", nearest));
    }

    @Override
    public void erasing(Instr instr) {
        if (instr == upcoming) {
            upcoming = instr.previous();
        }
    }

    @Override
    public void inserted(Instr instr) {}

    @Override
    public void changed(Instr instr) {}
}
