package dev.gisel.legalizer.internal;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.ChangeListener;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.legalizer.internal.artifact.ArtifactCombiner;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.match.Worklist;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One function's way through the legalizer. Artifacts, the glue between types, wait on a list of their own: they mostly
 * cancel each other once the instructions around them are legal, and only the rest go to the rules.
 */
final class Legalization implements ChangeListener {
    static final String SUMMARY = "unable to legalize instruction";
    private static final NamedRule DEAD = NamedRule.of("drop-dead-instruction");

    private final Rewriter rewriter;
    private final PassContext context;
    private final @Nullable UserRules users;
    private final Worklist instrs = new Worklist();
    private final Worklist artifacts = new Worklist();
    private final Sweeper sweeper = new Sweeper();
    private final Ancestry ancestry = new Ancestry();
    private final ArtifactCombiner combiner;
    private boolean progressed = true;
    /** A function that is marked as legalized is not tidied again, unless a rule finds something to change in it. */
    private boolean settled;

    Legalization(Rewriter rewriter, PassContext context, @Nullable UserRules users) {
        this.users = users;
        this.rewriter = rewriter;
        this.context = context;
        combiner = new ArtifactCombiner(rewriter, this::beginCombine);
    }

    void run() {
        MachineFunction function = rewriter.function();
        for (Block block : function.reversePostOrder()) {
            for (Instr instr : block) {
                inserted(instr);
            }
        }
        settled = function.is(MachineFunction.Property.LEGALIZED);
        function.addListener(this);
        try {
            do {
                applyRules();
                combineArtifacts();
            } while (!instrs.isEmpty());
        } finally {
            function.removeListener(this);
        }
    }

    private void applyRules() {
        Map<Instr, PassFailure> failures = new LinkedHashMap<>();
        while (!instrs.isEmpty()) {
            Instr instr = instrs.pop();
            try {
                if (!sweptAway(instr)) {
                    applyRule(instr);
                }
            } catch (Refusal refusal) {
                PassFailure failure = new PassFailure(instr, SUMMARY, refusal.reason(), refusal.hint());
                if (!ArtifactCombiner.isArtifact(instr)) {
                    throw failure;
                }
                failures.putIfAbsent(instr, failure);
            }
        }
        // A later rule may have dropped its last reader.
        List<Instr> stuck = new ArrayList<>();
        for (Instr artifact : failures.keySet()) {
            if (artifact.isInserted()) {
                stuck.add(artifact);
            }
        }
        // An artifact that no rule can mend may yet cancel against one of the new ones.
        if (!stuck.isEmpty() && (artifacts.isEmpty() || !progressed) && !rescuedAny(stuck)) {
            throw Objects.requireNonNull(failures.get(stuck.get(0)));
        }
        progressed = false;
        for (int index = stuck.size() - 1; index >= 0; index--) {
            if (stuck.get(index).isInserted()) {
                artifacts.add(stuck.get(index));
            }
        }
    }

    private boolean rescuedAny(List<Instr> stuck) {
        boolean rescued = false;
        for (Instr artifact : stuck) {
            rescued |= artifact.isInserted() && combiner.rescue(artifact);
        }
        return droppedDeadCopies() || rescued;
    }

    /** Reuse leaves a copy even of a result that nothing reads, and no list holds copies. */
    private boolean droppedDeadCopies() {
        List<Instr> copies = new ArrayList<>();
        for (Block block : rewriter.function().blocks()) {
            for (Instr instr : block) {
                if (instr.is(Generic.COPY) && DeadCode.isDead(instr)) {
                    copies.add(instr);
                }
            }
        }
        boolean dropped = false;
        for (Instr copy : copies) {
            dropped |= copy.isInserted() && sweptAway(copy);
        }
        return dropped;
    }

    /** Whether to leave something that could be tidied. */
    private boolean staysUntidy(Instr instr) {
        if (settled) {
            context.trace().step(NamedRule.of("left-by-an-earlier-run"), instr);
        }
        return settled && rewriter.corrects(Correction.LEGALIZE_ONCE);
    }

    private void applyRule(Instr instr) {
        Query query = Query.of(instr);
        Rule rule = rewriter.rules().decide(query);
        if (rule == null) {
            throw new Refusal(whyNoRule(query));
        }
        context.trace().step(rule, instr);
        if (users != null) {
            users.noteFired(rule, instr.function().subtarget());
        }
        if (rule.action() == Action.LEGAL) {
            return;
        }
        try {
            ancestry.beginRule(rule, instr, query);
        } catch (PassFailure endless) {
            // What a dead copy keeps alive never cancels.
            if (!droppedDeadCopies()) {
                throw endless;
            }
            if (instr.isInserted()) {
                instrs.add(instr);
            }
            return;
        }
        try {
            rewriter.replacing(instr);
            rule.apply(rewriter, instr, query);
            progressed = true;
        } catch (Refusal refusal) {
            throw new Refusal(query + ": rule '" + rule.name() + "' applies, but " + refusal.reason(), refusal.hint());
        }
    }

    private String whyNoRule(Query query) {
        Rule[] tried = rewriter.rules().rulesFor(query.opcode(), query.intrinsic());
        if (tried.length == 0) {
            return "there are no rules for " + query;
        }
        Rule last = tried[tried.length - 1];
        return "no rule applies to " + query + "; the last one tried, '" + last.name() + "', needs that "
                + last.condition().failingPart(query);
    }

    private void combineArtifacts() {
        while (!artifacts.isEmpty()) {
            Instr artifact = artifacts.pop();
            if (sweptAway(artifact)) {
                continue;
            }
            boolean left = settled && (!ArtifactCombiner.mayCombine(artifact) || staysUntidy(artifact));
            if (!left && combiner.combine(artifact)) {
                sweeper.erase(artifact);
            } else {
                instrs.add(artifact);
            }
        }
    }

    private void beginCombine(String name, Instr artifact) {
        progressed = true;
        ancestry.beginCombine(artifact);
        if (context.trace().isOn()) {
            context.trace().step(NamedRule.of(name), artifact);
        }
    }

    private boolean sweptAway(Instr instr) {
        context.pollCancellation();
        boolean dead = DeadCode.isDead(instr) && !staysUntidy(instr);
        if (dead) {
            context.trace().step(DEAD, instr);
            sweeper.erase(instr);
        }
        return dead;
    }

    @Override
    public void inserted(Instr instr) {
        ancestry.made(instr);
        changed(instr);
    }

    @Override
    public void changed(Instr instr) {
        settled = false;
        if (Query.isAskedAbout(instr)) {
            (ArtifactCombiner.isArtifact(instr) ? artifacts : instrs).add(instr);
        }
    }

    @Override
    public void erasing(Instr instr) {
        instrs.remove(instr);
        artifacts.remove(instr);
    }
}
