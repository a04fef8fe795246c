package dev.gisel.legalizer.internal;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.InstrMap;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.rewrite.internal.match.Query;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Knows by which rules each instruction came about, and so notices rules that never come to an end. */
final class Ancestry {
    static final String HINT = "narrow the condition of one of these rules";

    /** A rule may meet the same types again, say with another constant, but not this often. */
    private static final int MAX_REPEATS = 8;

    private static final int DEPTH_BEFORE_CHECKS = 16;
    private static final int MAX_DEPTH = 2_000;
    private static final int MAX_OFFSPRING = 500_000;

    private static final class Step {
        final NamedRule rule;
        final Query query;
        final @Nullable Step parent;
        final Step root;
        final int depth;
        int offspring;

        Step(NamedRule rule, Query query, @Nullable Step parent) {
            this.rule = rule;
            this.query = query;
            this.parent = parent;
            root = parent == null ? this : parent.root;
            depth = parent == null ? 1 : parent.depth + 1;
        }
    }

    private final InstrMap<Step> madeBy = new InstrMap<>();
    private @Nullable Step current;
    private @Nullable Instr subjectOfStep;
    private int madeInStep;

    /**
     * Notes that a rule is about to work on an instruction.
     *
     * @throws PassFailure if that would go on for ever
     */
    void beginRule(NamedRule rule, Instr subject, Query query) {
        Step step = new Step(rule, query, madeBy.get(subject));
        current = step;
        subjectOfStep = subject;
        madeInStep = 0;
        madeBy.put(subject, step);
        if (step.root.offspring > MAX_OFFSPRING) {
            throw endless(subject, "it grows past " + MAX_OFFSPRING + " instructions by the rules ", step, null);
        }
        if (step.depth > MAX_DEPTH) {
            throw endless(subject, "it is still changing after " + MAX_DEPTH + " steps by the rules ", step, null);
        }
        if (step.depth > DEPTH_BEFORE_CHECKS) {
            checkForCycle(step, subject);
        }
    }

    /** What a combine makes descends from its artifact or, if the user wrote that, from the artifact's source. */
    void beginCombine(Instr artifact) {
        current = madeBy.get(artifact);
        subjectOfStep = null;
        for (int index = artifact.defCount(); index < artifact.operandCount(); index++) {
            Instr def = artifact.operand(index).isReg() ? artifact.reg(index).def() : null;
            Step other = def == null || current != null ? null : madeBy.get(def);
            current = other == null ? current : other;
        }
    }

    /** A single step that makes too much is not waited for. The instruction may lack its operands, so it goes. */
    void made(Instr instr) {
        if (current != null) {
            madeBy.put(instr, current);
            current.root.offspring++;
            if (subjectOfStep != null && ++madeInStep > MAX_OFFSPRING) {
                instr.erase();
                throw new PassFailure(
                        subjectOfStep,
                        Legalization.SUMMARY,
                        "rule '" + current.rule.name() + "' makes more than " + MAX_OFFSPRING + " instructions of it",
                        "split it into operations on smaller types");
            }
        }
    }

    private static void checkForCycle(Step step, Instr subject) {
        Step lastTime = null;
        int repeats = 0;
        for (Step earlier = step.parent; earlier != null; earlier = earlier.parent) {
            if (earlier.rule == step.rule && earlier.query.isLike(step.query)) {
                lastTime = lastTime == null ? earlier : lastTime;
                repeats++;
            }
        }
        if (repeats >= MAX_REPEATS) {
            throw endless(
                    subject, step.query + " comes back again and again, in a cycle of the rules ", step, lastTime);
        }
    }

    private static PassFailure endless(Instr subject, String what, Step last, @Nullable Step before) {
        Deque<NamedRule> path = new ArrayDeque<>();
        for (Step step = last; step != null && step != before; step = step.parent) {
            path.push(step.rule);
        }
        StringJoiner names = new StringJoiner(", ");
        for (NamedRule rule : new LinkedHashSet<>(path)) {
            names.add("'" + rule.name() + "'" + (rule.declaredAt().isEmpty() ? "" : " (" + rule.declaredAt() + ")"));
        }
        return new PassFailure(subject, Legalization.SUMMARY, what + names, HINT);
    }
}
