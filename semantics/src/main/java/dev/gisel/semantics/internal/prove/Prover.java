package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.Z3Exception;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides one claim: on concrete inputs first, and then with Z3 on all. */
final class Prover {
    private static final int FIRST_TRIALS = 16;
    private static final int LAST_TRIALS = 1000;

    /** Constants with no more values than this are taken one by one. */
    private static final int FEW_VALUES = 256;

    private final Claim claim;
    private final Solving solving;
    private final Map<String, Value> variables;
    private final OpenConstants.Case constants;

    private Prover(Claim claim, Solving solving) {
        this.claim = claim;
        this.solving = solving;
        variables = claim.constants().draw(solving::unknown);
        constants = claim.constants().at(variables);
    }

    /** With a time-out of 0, only concrete inputs are tried. */
    static Proof prove(Claim claim, int timeoutMillis) {
        try {
            Obstacles.toRunning(claim);
            claim.before().separateUndefinedUses();
            claim.after().separateUndefinedUses();
            Trials trials = new Trials(claim);
            Proof.Fails failure = trials.run(FIRST_TRIALS);
            if (failure != null) {
                return failure;
            }
            Proof proof = solve(claim, timeoutMillis);
            failure = proof instanceof Proof.Open ? trials.run(LAST_TRIALS) : null;
            return failure == null ? proof : failure;
        } catch (Undecided e) {
            return new Proof.Open(e.getMessage());
        } catch (IllegalArgumentException | IndexOutOfBoundsException | Z3Exception e) {
            // The verifier lets types pass that an opcode has no meaning for.
            return new Proof.Open("the instructions are not modelled at these types");
        }
    }

    /** Whether it is certain that no constants meet the condition. */
    static boolean neverFires(OpenConstants open, int timeoutMillis) {
        try (Solving solving = new Solving(Math.max(1, timeoutMillis))) {
            OpenConstants.Case constants = open.at(open.draw(solving::unknown));
            return !solving.isPossible(constants.fires().or(constants.isInexact()));
        } catch (Solving.TimeOut | Undecided e) {
            return false;
        }
    }

    private static Proof solve(Claim claim, int timeoutMillis) {
        if (timeoutMillis == 0) {
            return Proof.Open.TIME_OUT;
        }
        try (Solving solving = new Solving(timeoutMillis)) {
            return new Prover(claim, solving).decide();
        } catch (Solving.TimeOut e) {
            return Proof.Open.TIME_OUT;
        } catch (Undecided e) {
            return new Proof.Open(e.getMessage());
        }
    }

    private Proof decide() {
        boolean fires = variables.isEmpty() ? constants.fires().isTrue() : solving.isPossible(constants.fires());
        if (fires) {
            Obstacles.toSolving(claim);
            for (Claim.Poison poison : claim.poisons()) {
                Proof.Fails failure = refute(poison);
                if (failure != null) {
                    return failure;
                }
            }
        }
        if (solving.isPossible(constants.isInexact())) {
            return new Proof.Open("it shifts a number by a constant that may exceed " + Formula.LONGEST_SHIFT);
        }
        if (solving.isPossible(constants.fails())) {
            return new Proof.Open("for some constants that it admits, a constant that it makes has no value");
        }
        return fires ? new Proof.Holds() : new Proof.Vacuous();
    }

    private Proof.@Nullable Fails refute(Claim.Poison poison) {
        Map<String, Value> shown = new LinkedHashMap<>(variables);
        shown.putAll(claim.drawInputs(poison, solving::unknown, () -> solving.unknown(1)));
        List<Value> choices = new ArrayList<>();
        Claim.Outcome outcome = claim.outcome(
                shown,
                constants,
                poison,
                width -> {
                    choices.add(solving.unknown(width));
                    return choices.get(choices.size() - 1);
                },
                solving::unknown);
        Value isWrong = outcome.isWrong().and(constants.fires());
        if (isRightForAGuess(isWrong, choices, outcome) || isRightForEachConstant(isWrong)) {
            return null;
        }
        Function<Value, Bits> example = solving.example(isWrong, choices);
        return example == null ? null : claim.failure(outcome, shown, example);
    }

    /**
     * A result is right if the original could have given it with some choice of its undefined bits. Most often the
     * result itself is that choice, or what it lacks at zero, which spares the solver a quantifier.
     */
    private boolean isRightForAGuess(Value isWrong, List<Value> choices, Claim.Outcome outcome) {
        Value found = Value.of(outcome.found().get(0).word());
        int part = found.width() / Math.max(1, choices.size());
        if (choices.isEmpty() || choices.stream().anyMatch(choice -> choice.width() > part)) {
            return false;
        }
        Value atZero = solving.substituted(
                outcome.expected().get(0),
                choices,
                choices.stream().map(choice -> choice.like(0)).toList());
        return Stream.of(found, found.sub(atZero), atZero.sub(found), found.xor(atZero))
                .anyMatch(guess ->
                        !solving.isPossible(solving.substituted(isWrong, choices, spread(guess.split(part), choices))));
    }

    /** Gives each choice the top of an element, which is where an extension puts it. */
    private static List<Value> spread(List<Value> elements, List<Value> choices) {
        List<Value> values = new ArrayList<>();
        for (Value choice : choices) {
            Value element = elements.get(values.size());
            values.add(element.extract(element.width() - choice.width(), choice.width()));
        }
        return values;
    }

    /** Tries the quick ways for open constants. A no says nothing. */
    private boolean isRightForEachConstant(Value isWrong) {
        if (variables.isEmpty()) {
            return false;
        }
        List<Value> unknowns = List.copyOf(variables.values());
        Solving.Solutions values = solving.solutions(constants.fires(), unknowns, FEW_VALUES);
        return values.areAll()
                ? values.found().stream()
                        .noneMatch(solution -> solving.isPossible(solving.substituted(
                                isWrong,
                                unknowns,
                                solution.stream().map(Value::of).toList())))
                : solving.isClearForAnyProduct(isWrong);
    }
}
