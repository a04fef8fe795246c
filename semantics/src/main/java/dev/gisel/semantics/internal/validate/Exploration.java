package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the original on drawn inputs, and then steers towards the blocks that they missed. */
final class Exploration {
    /** After this many inputs that the original cannot run, and none that it can, the rest are not tried. */
    private static final int HOPELESS = 16;

    /** How many more inputs may pass a limit than keep to it, before only small ones are drawn. */
    private static final int OVERRUNS = 3;

    private final Interpreter original;
    private final InputGenerator generator;
    private final List<Wave> runs = new ArrayList<>();
    private final Set<Block> reached = new HashSet<>();
    private final List<Inputs> pioneers = new ArrayList<>();
    private @Nullable Undecided obstacle;

    Exploration(Interpreter original, InputGenerator generator, int count, long firstSeed) {
        this.original = original;
        this.generator = generator;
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
                runs.add(run);
                isPioneer(run);
            }
        }
        steer(overruns > 0 ? 0 : count, firstSeed + count);
    }

    /** Mixes new values into the inputs that were first to reach a block, and keeps those that reach another. */
    private void steer(int attempts, long firstSeed) {
        int blocks = original.function().reversePostOrder().size();
        for (int tried = 0; tried < attempts && reached.size() < blocks && !pioneers.isEmpty(); tried++) {
            Inputs parent = pioneers.get(pioneers.size() - 1 - tried % pioneers.size());
            Wave run = attempt(generator.mixed(parent, firstSeed + tried));
            if (run != null && isPioneer(run)) {
                runs.add(run);
            }
        }
    }

    private boolean isPioneer(Wave run) {
        return reached.addAll(run.reached()) && pioneers.add(run.inputs());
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
