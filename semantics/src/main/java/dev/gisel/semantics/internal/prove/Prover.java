package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.Z3Exception;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides one claim: on concrete inputs first, and then with Z3 on all. */
final class Prover {
    private static final int FIRST_TRIALS = 8;
    private static final int LAST_TRIALS = 1000;

    /** Constants with no more values than this are taken one by one. */
    private static final int FEW_VALUES = 256;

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
                Proof.Fails failure = refute(poison);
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

    private Proof.@Nullable Fails refute(Claim.Poison poison) {
        Map<String, Value> shown = new LinkedHashMap<>(variables);
        shown.putAll(claim.drawInputs(poison, this::unknown, () -> unknown(1)));
        List<Value> choices = new ArrayList<>();
        List<Value> laterChoices = new ArrayList<>();
        Claim.Outcome outcome = claim.outcome(
                shown,
                premises,
                poison,
                noting(choices, solving::unknown),
                noting(laterChoices, this::unknown),
                solving);
        Supplier<Guesses> guesses = () -> guesses(outcome, choices, laterChoices, shown.values());
        Solving.Example example = counterexample(solving.simplified(outcome.isWrong()), choices, guesses);
        if (example == null) {
            return null;
        }
        Reading exact = solving.reading(false);
        return claim.failure(outcome, shown, value -> example.bits(exact.of(value)));
    }

    private static IntFunction<Value> noting(List<Value> noted, IntFunction<Value> supplier) {
        return width -> {
            noted.add(supplier.apply(width));
            return noted.get(noted.size() - 1);
        };
    }

    private Guesses guesses(Claim.Outcome outcome, List<Value> choices, List<Value> later, Collection<Value> given) {
        List<Value> zeros = choices.stream().map(choice -> choice.like(0)).toList();
        return new Guesses(
                outcome.compared(Claim.Result::expected).stream()
                        .map(expected -> solving.substituted(expected, choices, zeros))
                        .toList(),
                outcome.compared(Claim.Result::found),
                later,
                given);
    }

    private Solving.@Nullable Example counterexample(Value isWrong, List<Value> choices, Supplier<Guesses> guesses) {
        if (isWrong.isFalse()) {
            return null;
        }
        Search loose = new Search(solving, true, isWrong, choices, unknowns, guesses);
        if (!loose.reading().matters()) {
            return loose.counterexample();
        }
        if (loose.isClear()) {
            return null;
        }
        Obstacles.toComputing(claim);
        List<Value> constants = claim.premises().constants().stream()
                .map(name -> Objects.requireNonNull(variables.get(name)))
                .toList();
        Solving.Solutions values =
                constants.isEmpty() ? null : solving.solutions(premises.fires(), constants, FEW_VALUES);
        if (values == null || !values.areAll()) {
            return new Search(solving, false, isWrong, choices, unknowns, guesses).counterexample();
        }
        for (List<Bits> solution : values.found()) {
            Value rest = solving.simplified(solving.substituted(
                    isWrong, constants, solution.stream().map(Value::of).toList()));
            Solving.Example example = rest.isFalse()
                    ? null
                    : new Search(
                                    solving,
                                    false,
                                    rest.and(Solving.areAt(constants, solution)),
                                    choices,
                                    unknowns,
                                    guesses)
                            .counterexample();
            if (example != null) {
                return example;
            }
        }
        return null;
    }
}
