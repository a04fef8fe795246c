package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Runs the original on drawn inputs, and then steers towards the blocks that they missed or seldom reached. */
final class Exploration {
    /** After this many inputs that the original cannot run, and none that it can, the rest are not tried. */
    private static final int HOPELESS = 16;

    /** How many more inputs may pass a limit than keep to it, before only small ones are drawn. */
    private static final int OVERRUNS = 3;

    /** A block is rare if it takes more inputs than this to reach it once. */
    private static final int RARE = 8;

    private final Interpreter original;
    private final InputGenerator generator;
    private final List<Wave> runs = new ArrayList<>();
    private final Map<Block, List<Wave>> visitors = new LinkedHashMap<>();
    private @Nullable Undecided obstacle;

    Exploration(Interpreter original, InputGenerator generator, int count, long firstSeed) {
        this.original = original;
        this.generator = generator;
        original.function().reversePostOrder().forEach(block -> visitors.put(block, new ArrayList<>()));
        int overruns = 0;
        int largeRuns = 0;
        for (int tried = 0; tried < count && (!runs.isEmpty() || tried < HOPELESS); tried++) {
            Inputs inputs = generator.draw(firstSeed + tried);
            // Large numbers mostly mean long loops, and each such run takes all its steps.
            boolean triesLarge = overruns < OVERRUNS + largeRuns;
            Wave run = triesLarge ? attempt(inputs) : null;
            largeRuns += run == null ? 0 : 1;
            if (run == null && obstacle != null && obstacle.isOfInput()) {
                overruns += triesLarge ? 1 : 0;
                run = attempt(generator.withSmallRegisters(inputs));
            }
            if (run != null) {
                keep(run);
            }
        }
        steer(overruns > 0 ? 0 : count, firstSeed + count);
    }

    /** Breeds inputs from those that reached a rare block, or the way to one that none has, and keeps those that reach such a block. */
    private void steer(int attempts, long firstSeed) {
        int enough = Math.max(1, attempts / RARE);
        SplittableRandom random = new SplittableRandom(firstSeed);
        for (int tried = 0; tried < attempts; tried++) {
            List<Block> frontier = visitors.keySet().stream()
                    .filter(block -> visits(block) > 0
                            && (visits(block) < enough
                                    || block.successors().stream().anyMatch(next -> visits(next) == 0)))
                    .toList();
            if (frontier.isEmpty()) {
                return;
            }
            Block block = frontier.get(random.nextInt(frontier.size()));
            Wave parent = Objects.requireNonNull(visitors.get(block)).get(random.nextInt(visits(block)));
            int lane = Long.numberOfTrailingZeros(parent.lanesThatReached(block));
            Wave run = attempt(generator.bredFrom(parent, lane, firstSeed + tried));
            if (run != null && run.reached().stream().anyMatch(each -> visits(each) < enough)) {
                keep(run);
            }
        }
    }

    private int visits(Block block) {
        return visitors.getOrDefault(block, List.of()).size();
    }

    private void keep(Wave run) {
        runs.add(run);
        run.reached()
                .forEach(block -> visitors.computeIfAbsent(block, unused -> new ArrayList<>())
                        .add(run));
    }

    private @Nullable Wave attempt(Inputs inputs) {
        try {
            return original.run(inputs);
        } catch (Undecided e) {
            obstacle = obstacle == null || obstacle.isOfInput() ? e : obstacle;
            return null;
        }
    }

    InputGenerator generator() {
        return generator;
    }

    List<Wave> runs() {
        return runs;
    }

    /** Throws what kept the original from running, unless only some inputs passed a limit. */
    void requireRuns() {
        if (obstacle != null && (runs.isEmpty() || !obstacle.isOfInput())) {
            throw obstacle;
        }
    }
}
