package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.generic.LooseRounding;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Probe;
import dev.gisel.semantics.internal.wave.Rounding;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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
        roundsLoosely = Footprint.instrs(function)
                .anyMatch(instr -> LooseRounding.isAllowedBy(instr) || model.isApproximate(instr));
    }

    /** Runs the original on inputs that suit both functions, unless those of an earlier check do. */
    private Exploration exploredFor(MachineFunction other) {
        if (explored == null || !explored.generator().draws(Footprint.dwordsNamedBy(other, model))) {
            explored = new Exploration(
                    interpreter, new InputGenerator(interpreter.function(), other, model), inputCount, firstSeed);
        }
        return explored;
    }

    /** Whether an input takes the original past a limit, as an endless loop does. It stops at the first. */
    public boolean passesALimit() {
        InputGenerator generator = new InputGenerator(interpreter.function(), interpreter.function(), model);
        try {
            for (int input = 0; input < inputCount; input++) {
                interpreter.run(generator.draw(firstSeed + input));
            }
            return false;
        } catch (Undecided e) {
            return e.isOfInput();
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            return false;
        }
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
            return !trial.judge(interpreter.run(inputs), trial.runOther(inputs)).isCertain();
        } catch (Undecided | IndexOutOfBoundsException | IllegalArgumentException e) {
            return false;
        }
    }

    /** Whether another form of the function is known to differ on these inputs. */
    public boolean differsOn(Inputs inputs, MachineFunction other) {
        return new Trial(other).shownOn(inputs) != null;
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
                Verdict finding = mismatchOf(refinement) == null ? null : finding(run, other, shrinks);
                if (finding != null) {
                    return finding;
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

        private Refinement.@Nullable Mismatch mismatchOf(Refinement refinement) {
            Refinement.Mismatch mismatch = refinement.mismatch();
            doubt = refinement.doubt() == null ? doubt : refinement.doubt();
            return mismatch;
        }

        /** Returns the difference behind a mismatch, unless that is explained or left as a doubt. */
        private @Nullable Verdict finding(Wave run, Wave other, boolean shrinks) {
            RoundingSearch.Outcome outcome = judge(run, other);
            Refinement.Mismatch mismatch = outcome.mismatch();
            if (mismatch == null) {
                return null;
            }
            Inputs inputs = run.inputs().copy();
            Instr doubted = outcome.doubted();
            if (doubted != null) {
                // In one lane, the picks may be few enough to try them all.
                Reg exec = model.exec(candidate.function());
                inputs.registers.put(exec, List.of(Bits.oneBit(exec.size(), mismatch.lane())));
            }
            Difference shown = shownOn(inputs);
            if (shown != null) {
                return smallest(inputs, shown, shrinks);
            }
            doubt = doubted != null
                    ? "the results differ where " + Interpreter.nameOf(doubted) + " may round otherwise"
                    : "the functions differ only under one order of the lanes, which 'gisel run' does not take";
            return null;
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
            return runOther(inputs, null);
        }

        private Wave runOther(Inputs inputs, Rounding.@Nullable Witness witness) {
            Inputs copy = inputs.copy();
            copy.witness = witness;
            copy.stepLimit *= 20;
            copy.isOriginal = false;
            copy.isPassOutput = true;
            return candidate.run(copy);
        }

        /** Compares two runs, and if they part, the other runs that the original allows. */
        RoundingSearch.Outcome judge(Wave original, Wave other) {
            Refinement.Mismatch mismatch = mismatchOf(new Refinement(footprint, original, other));
            if (mismatch == null || !roundsLoosely) {
                return new RoundingSearch.Outcome(mismatch, null);
            }
            RoundingSearch search = new RoundingSearch(
                    original.inputs(),
                    picking -> mismatchOf(new Refinement(footprint, interpreter.run(picking), other)));
            runOther(original.inputs(), search.witness());
            return search.decide();
        }

        /** Returns a difference on these inputs, as two runs of {@code gisel run} print it; or null if they show none. */
        private @Nullable Difference shownOn(Inputs inputs) {
            try {
                RoundingSearch.Outcome outcome = judge(interpreter.run(inputs), runOther(inputs));
                Refinement.Mismatch mismatch = outcome.mismatch();
                if (mismatch == null || !outcome.isCertain()) {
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
