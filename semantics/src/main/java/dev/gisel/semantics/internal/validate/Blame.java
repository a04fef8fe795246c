package dev.gisel.semantics.internal.validate;

import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;
import dev.gisel.semantics.internal.wave.Inputs;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The last rule of a pass that found the function still right. All is empty if none did.
 *
 * @param subject the instruction that it worked on
 */
public record Blame(String rule, String declaredAt, String subject) {
    private static final Blame NOBODY = new Blame("", "", "");

    /** A round runs the function at as many steps as it takes to run this many instructions. */
    private static final int INSTRUCTIONS_A_ROUND = 30_000;

    private static final int FEWEST_PROBES = 8;

    /**
     * Runs the pass again. In a large function each round tries only some steps, and the next looks closer.
     *
     * @param beforePass makes the function anew as the pass found it
     * @param inputs show a difference after the pass
     */
    public static Blame find(
            Settings settings, String pass, Supplier<MachineFunction> beforePass, Reference reference, Inputs inputs) {
        Pipeline pipeline = new Pipeline(settings);
        MachineFunction counted = beforePass.get();
        int probes = Math.max(FEWEST_PROBES, INSTRUCTIONS_A_ROUND / Math.max(1, counted.instrIdLimit()));
        Round round = new Round(function -> false, 0, 0, 1);
        pipeline.runPass(pass, counted, round);
        int from = 0;
        int span = round.steps;
        do {
            int stride = Math.max(1, (span + probes - 1) / probes);
            round = new Round(function -> reference.agreesOn(inputs, function), from, from + span, stride);
            pipeline.runPass(pass, beforePass.get(), round);
            from = round.lastRight;
            span = stride;
        } while (span > 1);
        return round.blame;
    }

    @Override
    public String toString() {
        return rule.isEmpty() ? "" : rule + (declaredAt.isEmpty() ? "" : " (" + declaredAt + ")") + ", on " + subject;
    }

    private static final class Round implements Trace {
        private final Predicate<MachineFunction> isRight;
        private final int from;
        private final int to;
        private final int stride;
        int steps;
        int lastRight;
        Blame blame = NOBODY;

        Round(Predicate<MachineFunction> isRight, int from, int to, int stride) {
            this.isRight = isRight;
            this.from = from;
            this.to = to;
            this.stride = stride;
            lastRight = from;
        }

        @Override
        public boolean isOn() {
            return true;
        }

        @Override
        public void step(NamedRule rule, Instr subject) {
            if (steps >= from && steps < to && (steps - from) % stride == 0 && isRight.test(subject.function())) {
                lastRight = steps;
                blame = new Blame(rule.name(), rule.declaredAt(), subject.toString());
            }
            steps++;
        }

        @Override
        public void note(Instr subject, String reason) {}
    }
}
