package dev.gisel.semantics.internal.prove;

import dev.gisel.rewrite.internal.sample.Domain;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** What the instances of one rule stand for. A rule that says {@code each} has one for all its trees. */
public final class Coverage {
    /** After so many, the solver is spared the rest of a rule, which is undecided in any case. */
    private static final int MOST_TIME_OUTS = 4;

    /** Why a rule may rightly have no instance. */
    public enum Idle {
        NO_REASON,
        /** It fires, and only lets instructions stay, refuses them or picks their bank. */
        KEEPS,
        /** It fires only where a correction is switched off. */
        AS_LLVM,
        /** Its work is Java that no instance can be made of. */
        JAVA
    }

    private final String rule;
    private final Set<Stage> stages;
    private final String unproved;
    private final Set<String> gaps = new LinkedHashSet<>();
    private final AtomicInteger timeOuts = new AtomicInteger();
    private boolean lacksOnlyTypes = true;
    private Idle idle = Idle.NO_REASON;

    Coverage(String rule, Set<Stage> stages, String unproved) {
        this.rule = rule;
        this.stages = stages;
        this.unproved = unproved;
    }

    /** Returns the rule's name and place. */
    public String rule() {
        return rule;
    }

    public Set<Stage> stages() {
        return stages;
    }

    /** Returns the rule's own reason for having no proof, or empty. */
    public String unproved() {
        return unproved;
    }

    /** Returns why it admits more than its instances; empty if it does not. */
    public Set<String> gaps() {
        return gaps;
    }

    /** Whether all that it admits beside its instances is at types beyond the sample. */
    public boolean lacksOnlyTypes() {
        return lacksOnlyTypes;
    }

    public Idle idle() {
        return idle;
    }

    void setIdle(Idle reason) {
        idle = reason;
    }

    void addGap(String words) {
        gaps.add(words);
        lacksOnlyTypes = false;
    }

    /** Notes what a list of shapes leaves out, and returns those of them that were asked for. */
    Shapes account(Shapes shapes, Domain domain, SampleTypes types) {
        List<Map<String, Object>> wanted =
                shapes.list().stream().filter(types::includes).toList();
        if (wanted.isEmpty() && !types.isForUsers()) {
            wanted = shapes.list().stream().limit(2).toList();
        }
        if (!shapes.areAll()) {
            gaps.add("its condition leaves too many choices for "
                    + String.join(" and ", domain.variables().keySet()) + ", so only " + types.words() + " were tried"
                    + (domain.variables().size() > 1 ? ", each with a few values of the others" : ""));
            lacksOnlyTypes &= domain.variables().containsValue(Expr.Kind.TYPE);
        } else if (wanted.size() < shapes.list().size()) {
            gaps.add("it admits more types than --widths names");
        }
        return new Shapes(wanted, shapes.areAll());
    }

    List<Gpus.Choice> settingsOf(Domain domain, Gpus gpus) {
        if (domain.features().size() > Gpus.MOST_FEATURES) {
            addGap("it names too many features to try each setting");
        }
        return gpus.withEachSettingOf(domain.features());
    }

    boolean isOutOfTime() {
        return timeOuts.get() >= MOST_TIME_OUTS;
    }

    /** Proves an instance, on any thread. */
    Proof prove(Attempt attempt, Solving solving, int timeoutMillis) {
        solving.setTimeout(isOutOfTime() ? 0 : timeoutMillis);
        Proof proof = attempt.prover().apply(solving);
        timeOuts.addAndGet(proof.equals(Proof.Open.TIME_OUT) ? 1 : 0);
        return proof;
    }
}
