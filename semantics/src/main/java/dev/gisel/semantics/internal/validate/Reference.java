package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.generic.LooseRounding;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Probe;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A function's runs on seeded inputs, against which other forms of it are checked. */
public final class Reference {

    private final WaveModel model;
    private final Interpreter interpreter;
    private final int inputCount;
    private final long firstSeed;
    private final boolean roundsLoosely;
    private @Nullable Exploration explored;

    /** Takes a function that no one changes from now on. */
    public Reference(MachineFunction function, int inputCount, long firstSeed) {
        model = function.target().part(WaveModel.class);
        interpreter = new Interpreter(function, model);
        this.inputCount = inputCount;
        this.firstSeed = firstSeed;
        roundsLoosely = instrs().anyMatch(LooseRounding::isAllowedBy);
    }

    private Stream<Instr> instrs() {
        return interpreter.function().blocks().stream().flatMap(block -> block.instrs().stream());
    }

    /** Runs the original on inputs that suit both functions, unless those of an earlier check do. */
    private Exploration exploredFor(MachineFunction other) {
        if (explored == null || !explored.generator().draws(Footprint.dwordsNamedBy(other, model))) {
            explored = new Exploration(
                    interpreter, new InputGenerator(interpreter.function(), other, model), inputCount, firstSeed);
        }
        return explored;
    }

    /** Checks that another form of the function refines it. A finding names no pass or rule. */
    public Verdict check(MachineFunction other) {
        return check(other, true);
    }

    /** Unless it shrinks them, the inputs of a difference are only made cheap to run. */
    public Verdict check(MachineFunction other, boolean shrinks) {
        if (model.laneCount(other) != model.laneCount(interpreter.function())) {
            return new Verdict.Unknown("the two functions have different wave sizes");
        }
        Instr approximate = instrs().filter(model::isApproximate).findFirst().orElse(null);
        if (approximate != null) {
            return new Verdict.Unknown("the hardware only approximates " + Interpreter.nameOf(approximate));
        }
        try {
            return new Trial(other).verdict(exploredFor(other), shrinks);
        } catch (Undecided e) {
            return new Verdict.Unknown(e.getMessage());
        }
    }

    /** Whether another form of the function, which may be in the midst of a pass, is known to agree on these inputs. */
    boolean agreesOn(Inputs inputs, MachineFunction other) {
        try {
            Trial trial = new Trial(other);
            return trial.certainMismatch(interpreter.run(inputs), trial.runOther(inputs)) == null;
        } catch (Undecided | IndexOutOfBoundsException | IllegalArgumentException e) {
            return false;
        }
    }

    /** One other form against the runs of the original. */
    private final class Trial {
        private final Interpreter candidate;
        private final Footprint footprint;
        private @Nullable String doubt;

        Trial(MachineFunction other) {
            candidate = new Interpreter(other, model);
            footprint = new Footprint(interpreter.function(), other, model);
        }

        Verdict verdict(Exploration exploration, boolean shrinks) {
            int compared = 0;
            Set<Block> reached = new HashSet<>();
            for (Wave run : exploration.runs()) {
                Wave other = runOther(run.inputs());
                Refinement refinement = new Refinement(footprint, run, other);
                if (refinement.mismatch() != null && certainMismatch(run, other) != null) {
                    Difference shown = shownOn(run.inputs());
                    if (shown != null) {
                        return smallest(run.inputs(), shown, shrinks);
                    }
                    doubt = "the functions differ only under one order of the lanes, which 'gisel run' does not take";
                }
                String lost = refinement.lostSynchronization();
                doubt = lost == null ? doubt : "one wave cannot tell whether the " + lost + " may be dropped or moved";
                doubt = refinement.movesLoadPastEvent() ? "a load has moved past a call, which may store there" : doubt;
                if (refinement.comparedAnything()) {
                    compared++;
                    reached.addAll(run.reached());
                }
            }
            exploration.requireRuns();
            interpreter.requireMeanings();
            candidate.requireMeanings();
            if (doubt != null) {
                return new Verdict.Unknown(doubt);
            }
            return compared > 0
                    ? new Verdict.Agrees(
                            compared,
                            reached.size(),
                            interpreter.function().reversePostOrder().size())
                    : new Verdict.Unknown("the function gave no defined result to compare");
        }

        private Verdict smallest(Inputs inputs, Difference shown, boolean shrinks) {
            Inputs smallest = new Shrinker(
                            model.exec(candidate.function()),
                            Objects.requireNonNull(explored).generator()::isArgument,
                            smaller -> shownOn(smaller) != null)
                    .shrink(inputs, shown.lane(), shrinks);
            return new Verdict.Differs(smallest, Objects.requireNonNull(shownOn(smallest)), List.of(), "");
        }

        // Passes expand instructions, add loops over the lanes, and pack several elements into one.
        Wave runOther(Inputs inputs) {
            Inputs copy = inputs.copy();
            copy.stepLimit *= 20;
            copy.isOriginal = false;
            return candidate.run(copy);
        }

        /** Returns a mismatch that no rounding which the original's flags allow can explain. */
        Refinement.@Nullable Mismatch certainMismatch(Wave original, Wave other) {
            Refinement.Mismatch mismatch = new Refinement(footprint, original, other).mismatch();
            if (mismatch == null || !roundsLoosely) {
                return mismatch;
            }
            if (mismatchIf(Inputs.Rounding.FUSE_FIRST, original, other) == null
                    || mismatchIf(Inputs.Rounding.FUSE_SECOND, original, other) == null) {
                return null;
            }
            mismatch = mismatchIf(Inputs.Rounding.OPEN, original, other);
            doubt = mismatch == null ? "the results differ where a fast-math flag lets a pass round otherwise" : doubt;
            return mismatch;
        }

        private Refinement.@Nullable Mismatch mismatchIf(Inputs.Rounding rounding, Wave original, Wave other) {
            Inputs inputs = original.inputs().copy();
            inputs.rounding = rounding;
            return new Refinement(footprint, interpreter.run(inputs), other).mismatch();
        }

        /** Returns a difference on these inputs, as two runs of {@code gisel run} print it; or null if they show none. */
        private @Nullable Difference shownOn(Inputs inputs) {
            try {
                Refinement.Mismatch mismatch = certainMismatch(interpreter.run(inputs), runOther(inputs));
                if (mismatch == null) {
                    return null;
                }
                Probe probe = mismatch.probe();
                Wave expected = interpreter.run(inputs.asFlagsGive());
                Wave found = candidate.run(inputs.asFlagsGive());
                Difference difference = new Difference(
                        probe.name(),
                        mismatch.lane(),
                        probe.in(expected, mismatch.lane()),
                        probe.in(found, mismatch.lane()));
                return difference.expected().equals(difference.found())
                                || probe.line(expected).equals(probe.line(found))
                        ? null
                        : difference;
            } catch (Undecided e) {
                return null;
            }
        }
    }
}
