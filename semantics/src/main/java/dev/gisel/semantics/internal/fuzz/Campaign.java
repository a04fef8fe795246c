package dev.gisel.semantics.internal.fuzz;

import dev.gisel.api.internal.OrderedWork;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.semantics.internal.fuzz.draw.Dice;
import dev.gisel.semantics.internal.fuzz.draw.Drawer;
import dev.gisel.semantics.internal.judge.Judge;
import dev.gisel.semantics.internal.judge.Judgement;
import dev.gisel.semantics.internal.validate.Validator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws functions and has them judged. It goes in rounds, and only between two does it learn what has fired, so the number
 * of threads changes nothing.
 */
public final class Campaign {
    /** How many waves each function is run on, unless the user says otherwise. */
    public static final int USUAL_INPUTS = 4;

    private static final int LEAST_ROUND = 64;
    private static final int MOST_ROUND = 8192;
    /** One function may take as long as hundreds. */
    private static final int LEAD = 512;

    /** One function in so many may hold what has no verdict, to try the passes on it. */
    private static final int UNJUDGED_ODDS = 16;

    /** Functions that one judge takes at once. */
    private record Lot(
            Processor processor, Setup setup, Judge judge, long first, List<String> mirs, List<Judgement> judgements) {}

    private final List<Processor> processors = new ArrayList<>();
    private final Tally tally = new Tally();
    private final long seed;
    private final int inputs;
    private final int lotSize;

    /** Takes the setups of each processor. */
    public Campaign(List<List<Setup>> setups, long seed, int inputs) {
        this.seed = seed;
        this.inputs = inputs;
        lotSize = setups.get(0).get(0).judges().with(inputs, 1).batchSize();
        Aims aims = new Aims(setups.get(0).get(0).subtarget().target());
        for (List<Setup> ofProcessor : setups) {
            Processor processor = new Processor(ofProcessor, aims);
            processors.add(processor);
            processor.builtIn.forEach(goal -> tally.builtIn.add(goal.rule()));
            processor.users.forEach(goal -> tally.users.add(goal.rule()));
        }
    }

    /** Draws so many functions, and tells of its progress after each round. */
    public Tally run(long count, int threads, OrderedWork.Sink<Tally> progress) throws IOException {
        try (OrderedWork<Lot> work = new OrderedWork<>(threads, LEAD, this::record)) {
            for (long next = 0; next < count; ) {
                long size = Math.max(LEAST_ROUND * Math.min(lotSize, 16L), Math.min(MOST_ROUND, next / 2));
                long end = Math.min(count, next + size);
                List<Steering> steerings = processors.stream()
                        .map(processor -> new Steering(processor, tally.fired))
                        .toList();
                while (next < end) {
                    long first = next;
                    int length = (int) Math.min(lotSize, count - first);
                    work.add(() -> judge(steerings, first, length));
                    next += length;
                }
                work.finish();
                progress.accept(tally);
            }
        }
        return tally;
    }

    private Lot judge(List<Steering> steerings, long first, int length) {
        Dice dice = new Dice(seed, first);
        int index = dice.between(0, processors.size() - 1);
        Processor processor = processors.get(index);
        Processor.Goal goal = null;
        List<String> mirs = new ArrayList<>();
        for (int count = 0; count < length; count++) {
            goal = steerings.get(index).goal(dice);
            boolean isUnjudged = dice.oneIn(UNJUDGED_ODDS)
                    || (goal != null
                            && goal.aim().isUnjudged(processor.catalog)
                            && (dice.oneIn(2) || !processor.users.isEmpty()));
            mirs.add(Drawer.draw("f", processor.catalog, dice, goal == null ? null : goal.aim(), isUnjudged));
        }
        Setup setup = processor.setup(dice, goal);
        // The waves are among those that validate tries by default.
        Judge judge = setup.judges().with(inputs, dice.between(1, Math.max(1, Validator.USUAL_INPUTS - inputs + 1)));
        return new Lot(
                processor,
                setup,
                judge,
                first,
                mirs,
                length == 1 ? List.of(judge.screen(mirs.get(0))) : judge.judgeAll(mirs));
    }

    private void record(Lot lot) {
        for (int index = 0; index < lot.mirs.size(); index++) {
            Judgement judgement = lot.judgements.get(index);
            tally.add(judgement.outcome(), lot.first + index, lot.mirs.get(index), lot.setup, lot.judge);
            for (Judgement.Firing firing : judgement.fired()) {
                Stage stage = Setup.stageOf(firing.pass());
                if (stage != null && lot.processor.fired.add(RuleName.of(stage, firing.rule()))) {
                    tally.fired.add(RuleName.of(stage, firing.rule()));
                }
            }
        }
    }
}
