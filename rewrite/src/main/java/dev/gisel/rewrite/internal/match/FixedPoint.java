package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.ChangeListener;
import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.rewrite.internal.sample.Instances;
import dev.gisel.rewrite.internal.tree.DoClause;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/** Applies a stage's rules, from the top of the function down, until none applies. It drops what is dead on the way. */
public final class FixedPoint implements ChangeListener {
    private static final String SUMMARY = "unable to combine instruction";
    private static final NamedRule DEAD = NamedRule.of("drop-dead-instruction");
    private static final int STEPS_FOR_EACH = 100;
    private static final int STEPS_IN_ANY_CASE = 2_000;
    /** The rules of the last steps are those of the cycle. */
    private static final int STEPS_NAMED = 200;

    private final Builder b;
    private final RuleIndex rules;
    private final PassContext context;
    private final Worklist waiting = new Worklist();
    private final Worklist touched = new Worklist();
    private final Deque<Reg> lostReaders = new ArrayDeque<>();
    private final IntHashSet hasLostReader = new IntHashSet();
    private final Set<String> lastRules = new LinkedHashSet<>();
    private @Nullable Bindings bindings;
    private boolean sweeps = true;
    private long stepsLeft = STEPS_IN_ANY_CASE;

    public FixedPoint(Builder b, RuleIndex rules, PassContext context) {
        this.b = b;
        this.rules = rules;
        this.context = context;
    }

    /** Makes the run leave dead code alone, unless a rule changes it or its readers. */
    public FixedPoint keepingUnreadCode() {
        sweeps = false;
        return this;
    }

    public void run() {
        MachineFunction function = b.function();
        for (Block block : function.postOrder()) {
            for (Instr instr = block.last(), above; instr != null; instr = above) {
                above = instr.previous();
                if (!sweeps || !dropIfDead(instr)) {
                    waiting.add(instr);
                    stepsLeft += STEPS_FOR_EACH;
                }
            }
        }
        function.addListener(this);
        try {
            while (!waiting.isEmpty()) {
                context.pollCancellation();
                Instr instr = waiting.pop();
                if (applyFirst(instr)) {
                    revisit();
                }
            }
        } finally {
            function.removeListener(this);
        }
    }

    private boolean dropIfDead(Instr instr) {
        boolean isDead = DeadCode.isDead(instr);
        if (isDead) {
            context.trace().step(DEAD, instr);
            instr.erase();
        }
        return isDead;
    }

    private boolean applyFirst(Instr instr) {
        RuleShelf.Row row = rules.rowFor(instr);
        if (row.rules.length == 0) {
            return false;
        }
        Bindings in = bindings == null ? new Bindings(instr, rules.stage(), context.options()) : bindings;
        bindings = in;
        in.turnTo(instr);
        context.trace().choosing();
        for (int index = 0; index < row.rules.length; index++) {
            if (row.feeders[index] != 0 && (row.feeders[index] & ~in.feeders()) != 0) {
                continue;
            }
            RuleTree rule = row.rules[index];
            Optional<Planner.Plan> plan = Matcher.matches(rule, in) ? planOf(rule, in) : Optional.empty();
            if (plan.isPresent()) {
                apply(rule, plan.get(), in);
                return true;
            }
        }
        context.trace().left(instr);
        return false;
    }

    private Optional<Planner.Plan> planOf(RuleTree rule, Bindings in) {
        if (rule.body() instanceof DoClause clause) {
            return in.vocabulary().planner(clause.argument()).plan(in.root(), in);
        }
        PatternRule pattern = (PatternRule) rule.body();
        if (gainsNothing(rule, pattern, in) || (rules.isAdded(rule) && !Instances.suitsVectors(pattern, in))) {
            return Optional.empty();
        }
        return Optional.of(builder -> {
            Replacing.emit(pattern, in, new Combining(builder));
            in.root().erase();
        });
    }

    /**
     * A rule that only passes a value on gains nothing where the readers need a copy of it. Of a copy, it would make the
     * same for ever.
     */
    private boolean gainsNothing(RuleTree rule, PatternRule pattern, Bindings in) {
        List<MirLine> lines = pattern.replacement();
        if (lines.size() != 1
                || lines.get(0).opcode() != Generic.COPY
                || !(lines.get(0).sources().get(0) instanceof MirLine.Register source)) {
            return false;
        }
        Instr root = in.root();
        boolean isFresh = lines.get(0).marks().manners().contains(MirLine.Manner.FRESH);
        boolean leavesCopy =
                isFresh || !Combining.standsFor(Objects.requireNonNull(in.register(source.name())), root.reg(0));
        return root.is(Generic.COPY)
                ? leavesCopy || root.operand(1).subReg() != null
                : leavesCopy && !isFresh && !rules.isAdded(rule) && in.stage != Stage.GISEL_COMBINE;
    }

    private void apply(RuleTree rule, Planner.Plan plan, Bindings in) {
        Instr instr = in.root();
        if (--stepsLeft < STEPS_NAMED) {
            lastRules.add("'" + rule.name() + "' (" + rule.declaredAt() + ")");
        }
        if (stepsLeft < 0) {
            throw new PassFailure(
                    instr,
                    SUMMARY,
                    "it comes back again and again, in a cycle of the rules " + String.join(", ", lastRules),
                    "narrow the condition of one of these rules");
        }
        context.trace().step(rule, instr);
        if (context.trace().isOn() && rule.body() instanceof PatternRule pattern) {
            context.trace().matched(MatchedLines.of(pattern, in));
        }
        rules.noteFired(rule);
        b.replacing(instr);
        // A plan may change the instruction in place, and then its old operands are gone before anyone hears of it.
        List<Reg> oldSources = instr.registersRead();
        try {
            if (rules.isAdded(rule)) {
                Guard.run(instr, () -> plan.apply(b));
            } else {
                plan.apply(b);
            }
        } catch (Refusal refusal) {
            throw new PassFailure(
                    instr, SUMMARY, "rule '" + rule.name() + "' applies, but " + refusal.reason(), refusal.hint());
        }
        oldSources.forEach(this::noteLostReader);
    }

    /** A change matters to what reads its results, and to a value that has lost a reader and its one other reader. */
    private void revisit() {
        while (!touched.isEmpty()) {
            Instr instr = touched.pop();
            if (!dropIfDead(instr)) {
                instr.results().forEach(this::addReaders);
                waiting.add(instr);
            }
        }
        while (!lostReaders.isEmpty()) {
            Reg reg = lostReaders.pop();
            hasLostReader.remove(reg.number());
            Instr def = reg.def();
            if (def != null && !dropIfDead(def)) {
                if (hasOneReader(reg)) {
                    addReaders(reg);
                }
                waiting.add(def);
            }
        }
    }

    private static boolean hasOneReader(Reg reg) {
        Instr reader = null;
        for (Operand use = reg.firstUse(); use != null; use = use.nextOfRegister()) {
            if (!use.instr().isDebug()) {
                if (reader != null && reader != use.instr()) {
                    return false;
                }
                reader = use.instr();
            }
        }
        return reader != null;
    }

    private void addReaders(Reg reg) {
        for (Operand use = reg.firstUse(); use != null; use = use.nextOfRegister()) {
            if (!use.instr().isDebug()) {
                waiting.add(use.instr());
            }
        }
    }

    @Override
    public void inserted(Instr instr) {
        touched.add(instr);
    }

    @Override
    public void changed(Instr instr) {
        touched.add(instr);
        noteSources(instr);
    }

    @Override
    public void erasing(Instr instr) {
        waiting.remove(instr);
        touched.remove(instr);
        noteSources(instr);
    }

    private void noteSources(Instr instr) {
        for (int index = 0; index < instr.operandCount(); index++) {
            if (instr.operand(index).isUse() && instr.operand(index).isVirtualReg()) {
                noteLostReader(instr.reg(index));
            }
        }
    }

    private void noteLostReader(Reg reg) {
        if (reg.isVirtual() && hasLostReader.add(reg.number())) {
            lostReaders.push(reg);
        }
    }
}
