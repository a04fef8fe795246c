package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A function's runs on seeded inputs, against which other forms of it are checked. */
public final class Reference {
    private final WaveModel model;
    private final Interpreter interpreter;
    private final Refinement refinement;
    private final List<Wave> runs = new ArrayList<>();
    private String obstacle = "";

    /** Takes a function that no one changes from now on. */
    public Reference(MachineFunction function, int inputCount, long firstSeed) {
        model = function.target().part(WaveModel.class);
        interpreter = new Interpreter(function, model);
        refinement = new Refinement(function, model);
        Optional<Instr> approximate = function.blocks().stream()
                .flatMap(block -> block.instrs().stream())
                .filter(model::isApproximate)
                .findFirst();
        if (approximate.isPresent()) {
            obstacle = "the hardware only approximates "
                    + (approximate.get().intrinsic() == null
                            ? approximate.get().opcode().name()
                            : approximate.get().intrinsicName());
            return;
        }
        InputGenerator generator = new InputGenerator(function, model);
        for (int tried = 0; tried < inputCount && (!runs.isEmpty() || tried < 4); tried++) {
            try {
                runs.add(interpreter.run(generator.draw(firstSeed + tried)));
            } catch (Undecided e) {
                obstacle = e.getMessage();
            }
        }
    }

    /** Checks that another form of the function refines it. A finding names no pass or rule. */
    public Verdict check(MachineFunction other) {
        Interpreter candidate = new Interpreter(other, model);
        if (model.laneCount(other) != model.laneCount(interpreter.function())) {
            return new Verdict.Unknown("the two functions have different wave sizes");
        }
        for (Wave run : runs) {
            try {
                Difference difference = refinement.between(run, candidate.run(forResult(run.inputs())));
                if (difference != null) {
                    Inputs smallest = new Shrinker(model.exec(other), inputs -> differenceOn(inputs, candidate) != null)
                            .shrink(run.inputs(), difference.lane());
                    return new Verdict.Differs(
                            smallest,
                            Objects.requireNonNullElse(differenceOn(smallest, candidate), difference),
                            "",
                            "");
                }
            } catch (Undecided e) {
                return new Verdict.Unknown(e.getMessage());
            }
        }
        if (runs.isEmpty()) {
            return new Verdict.Unknown(obstacle);
        }
        return refinement.comparedAnything()
                ? new Verdict.Agrees(runs.size())
                : new Verdict.Unknown("the function gave no defined result to compare");
    }

    /** Whether another form of the function, which may be in the midst of a pass, is known to agree on these inputs. */
    boolean agreesOn(Inputs inputs, MachineFunction other) {
        try {
            return refinement.between(interpreter.run(inputs), new Interpreter(other, model).run(forResult(inputs)))
                    == null;
        } catch (Undecided | IndexOutOfBoundsException | IllegalArgumentException e) {
            return false;
        }
    }

    private @Nullable Difference differenceOn(Inputs inputs, Interpreter candidate) {
        try {
            return refinement.between(interpreter.run(inputs), candidate.run(forResult(inputs)));
        } catch (Undecided e) {
            return null;
        }
    }

    // Passes expand instructions, add loops over the lanes, and pack several elements into one.
    private static Inputs forResult(Inputs inputs) {
        Inputs copy = inputs.copy();
        copy.stepLimit *= 20;
        copy.isOriginal = false;
        return copy;
    }
}
