package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.Z3Exception;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.semantics.internal.value.FloatBits;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides one claim: on concrete inputs first, and then on all, by diagrams or else by Z3. */
final class Prover {
    private static final int FIRST_TRIALS = 8;
    private static final int LAST_TRIALS = 1000;

    /** Constants with no more values than this are taken one by one. */
    private static final int MOST_CASES = 256;

    private final Claim claim;
    private final Solving solving;
    private final List<Value> unknowns = new ArrayList<>();
    private final Map<String, Value> variables;
    private final Premises.Case premises;

    private Prover(Claim claim, Solving solving) {
        this.claim = claim;
        this.solving = solving;
        variables = claim.premises().draw(this::unknown);
        // What the solver does not care about comes out as 0, and a mode is on unless it is said to be off.
        claim.before()
                .model()
                .floatModes()
                .forEach(mode -> variables.computeIfPresent(mode, (name, isOff) -> isOff.not()));
        premises = claim.premises().at(variables);
    }

    static Proof prove(Claim claim, Solving solving) {
        try {
            Obstacles.toRunning(claim);
            claim.before().separateUndefinedUses();
            claim.after().separateUndefinedUses();
            Trials trials = new Trials(claim);
            Proof proof = trials.run(FIRST_TRIALS);
            proof = proof == null ? solve(claim, solving, trials.hasFired()) : proof;
            Proof.Fails failure = proof instanceof Proof.Open ? trials.run(LAST_TRIALS) : null;
            return Obstacles.toBlaming(claim, failure == null ? proof : failure);
        } catch (Undecided e) {
            return new Proof.Open(e.getMessage());
        } catch (IllegalArgumentException | IndexOutOfBoundsException | Z3Exception e) {
            // The verifier lets types pass that an opcode has no meaning for.
            return Proof.Open.MEANINGLESS;
        }
    }

    /** Whether it is certain that no constants meet the condition. */
    static boolean neverFires(Premises premises, Solving solving) {
        try {
            Premises.Case open = premises.at(premises.draw(solving::unknown));
            return !solving.isPossible(open.fires().or(open.fails()).or(open.isInexact()));
        } catch (Solving.TimeOut | Undecided e) {
            return false;
        }
    }

    private static Proof solve(Claim claim, Solving solving, boolean isKnownToFire) {
        try {
            return new Prover(claim, solving).decide(isKnownToFire);
        } catch (Solving.TimeOut e) {
            return Proof.Open.TIME_OUT;
        } catch (Undecided e) {
            return new Proof.Open(e.getMessage());
        }
    }

    private Value unknown(int width) {
        unknowns.add(solving.unknown(width));
        return unknowns.get(unknowns.size() - 1);
    }

    private Proof decide(boolean isKnownToFire) {
        boolean fires = isKnownToFire || solving.isPossible(premises.fires());
        if (fires) {
            for (Claim.Poison poison : claim.poisons()) {
                Proof.Fails failure = refute(poison, variables, premises, 1);
                if (failure != null) {
                    return failure;
                }
            }
            Obstacles.toProving(claim);
        }
        if (solving.isPossible(premises.isInexact())) {
            return new Proof.Open("it shifts a number by a constant that may exceed " + Formula.LONGEST_SHIFT);
        }
        if (solving.isPossible(premises.fails())) {
            return new Proof.Open("for some constants that it admits, a constant that it makes has no value");
        }
        return fires ? new Proof.Holds() : new Proof.Vacuous();
    }

    /** One run of both programs on unknown inputs. */
    private final class Question {
        private final Map<String, Value> shown;
        private final List<Value> choices = new ArrayList<>();
        private final List<Value> laterChoices = new ArrayList<>();
        private final Value fires;
        private final Claim.Outcome outcome;

        /** @param chooser gives the original's choices, from their widths and all those of the replacement */
        Question(
                Claim.Poison poison,
                Map<String, Value> given,
                Premises.Case open,
                boolean sharesSteps,
                BiFunction<Integer, List<Value>, Value> chooser) {
            fires = open.fires();
            shown = new LinkedHashMap<>(given);
            shown.putAll(claim.drawInputs(poison, Prover.this::unknown, () -> unknown(1)));
            outcome = claim.outcome(
                    shown,
                    open,
                    poison,
                    noting(choices, width -> chooser.apply(width, laterChoices)),
                    noting(laterChoices, Prover.this::unknown),
                    solving,
                    sharesSteps);
        }

        /** Returns a chooser that picks as the replacement does, counting from the last choice; or each single bit set. */
        BiFunction<Integer, List<Value>, Value> imitator(boolean setsBits) {
            Map<Integer, Integer> left = new HashMap<>();
            choices.forEach(choice -> left.merge(choice.width(), 1, Integer::sum));
            return (width, later) -> {
                List<Value> alike =
                        later.stream().filter(choice -> choice.width() == width).toList();
                int index = alike.size() - 1 - left.merge(width, -1, Integer::sum);
                if (index < 0 || index >= alike.size() || (setsBits && width == 1)) {
                    return Value.of(width, 1);
                }
                // The replacement's NaNs are quiet, whatever it picks.
                return Trials.isFloat(width)
                        ? alike.get(index).or(FloatBits.quietNaN(Floats.formatOf(width)))
                        : alike.get(index);
            };
        }

        boolean isPlainlyRight(boolean forSomeChoice) {
            return outcome.isWrong().isFalse()
                    || solving.isPlainlyClear(
                            outcome.isWrong(),
                            !forSomeChoice,
                            fires,
                            forSomeChoice ? choices : List.of(),
                            outcome.results().stream()
                                    .flatMap(result -> Stream.of(result.found(), result.expected())
                                            .map(side -> side.low(result.compared())))
                                    .toList());
        }

        boolean isLooselyRight() {
            Value isWrong = solving.simplified(outcome.isWrong());
            List<Value> open =
                    choices.stream().filter(choice -> !choice.isConcrete()).toList();
            return isWrong.isFalse()
                    || new Search(solving, true, isWrong, open, unknowns, () -> guesses(open)).isClear();
        }

        Proof.@Nullable Fails refute() {
            Solving.Example example = counterexample(solving.simplified(outcome.isWrong()));
            if (example == null) {
                return null;
            }
            Reading exact = solving.reading(false);
            return claim.failure(outcome, shown, value -> example.bits(exact.of(value)));
        }

        private Solving.@Nullable Example counterexample(Value isWrong) {
            if (isWrong.isFalse()) {
                return null;
            }
            Search loose = new Search(solving, true, isWrong, choices, unknowns, () -> guesses(choices));
            if (!loose.reading().matters()) {
                return loose.counterexample();
            }
            if (loose.isClear()) {
                return null;
            }
            Obstacles.toComputing(claim);
            return new Search(solving, false, isWrong, choices, unknowns, () -> guesses(choices)).counterexample();
        }

        private Guesses guesses(List<Value> open) {
            List<Value> zeros = open.stream().map(choice -> choice.like(0)).toList();
            return new Guesses(
                    outcome.compared(Claim.Result::expected).stream()
                            .map(expected -> solving.substituted(expected, open, zeros))
                            .toList(),
                    outcome.compared(Claim.Result::found),
                    laterChoices,
                    shown.values());
        }
    }

    /** Where diagrams cannot settle the whole, takes a constant that has few values at each of them in turn. */
    private Proof.@Nullable Fails refute(Claim.Poison poison, Map<String, Value> given, Premises.Case open, int cases) {
        Question whole = new Question(poison, given, open, false, (width, later) -> solving.unknown(width));
        // Where both sides compute alike with floats, the same choices make their calls the same.
        boolean hasFloats =
                !Collections.disjoint(given.keySet(), claim.before().model().floatModes());
        for (boolean setsBits : hasFloats ? List.of(false, true) : List.<Boolean>of()) {
            if (new Question(poison, given, open, false, whole.imitator(setsBits)).isPlainlyRight(false)) {
                return null;
            }
        }
        if (!hasFloats && !whole.choices.isEmpty() && isRightWithOneChoice(poison, given, open)) {
            return null;
        }
        if (whole.isPlainlyRight(true)) {
            return null;
        }
        for (String name : claim.premises().constants()) {
            Value constant = Objects.requireNonNull(given.get(name));
            List<Bits> values =
                    constant.isConcrete() ? null : solving.fewValues(open.fires(), constant, MOST_CASES / cases);
            if (values != null) {
                for (Bits value : values) {
                    Map<String, Value> narrowed = new LinkedHashMap<>(given);
                    narrowed.put(name, Value.of(value));
                    Proof.Fails failure =
                            refute(poison, narrowed, claim.premises().at(narrowed), cases * values.size());
                    if (failure != null) {
                        return failure;
                    }
                }
                return null;
            }
        }
        return hasFloats && mayFuse() && isRightStepForStep(poison, given, open) ? null : whole.refute();
    }

    /** Tries an original whose undefined bits are all clear, and one in which they are all set. */
    private boolean isRightWithOneChoice(Claim.Poison poison, Map<String, Value> given, Premises.Case open) {
        return IntStream.of(0, -1)
                .anyMatch(fill -> new Question(poison, given, open, false, (width, later) -> Value.of(width, fill))
                        .isPlainlyRight(false));
    }

    private boolean mayFuse() {
        return claim.before().instrs().stream().anyMatch(instr -> instr.is(Generic.G_FMUL));
    }

    /** Tries an original that takes over the replacement's steps, and of whose other choices only the single bits are open. */
    private boolean isRightStepForStep(Claim.Poison poison, Map<String, Value> given, Premises.Case open) {
        return new Question(
                        poison,
                        given,
                        open,
                        true,
                        (width, later) -> width == 1 ? solving.unknown(1) : Value.of(width, 0))
                .isLooselyRight();
    }

    private static IntFunction<Value> noting(List<Value> noted, IntFunction<Value> supplier) {
        return width -> {
            noted.add(supplier.apply(width));
            return noted.get(noted.size() - 1);
        };
    }
}
