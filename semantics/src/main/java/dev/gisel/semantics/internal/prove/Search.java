package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.semantics.internal.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks for inputs on which a claim is wrong whatever the original picks for its undefined bits. It spares the solver
 * that quantifier by guesses: each input that slips through adds the guess that would have answered it.
 */
final class Search {
    private static final int MOST_ROUNDS = 48;

    private final Solving solving;
    private final Reading reading;
    private final Value isWrong;
    private final List<Value> choices;
    private final List<Value> unknowns;
    private final Supplier<Guesses> guesser;
    private boolean hasGivenUp;

    /** @param unknowns all but the original's choices */
    Search(
            Solving solving,
            boolean isLoose,
            Value isWrong,
            List<Value> choices,
            List<Value> unknowns,
            Supplier<Guesses> guesser) {
        this.solving = solving;
        this.reading = solving.reading(isLoose);
        this.isWrong = reading.of(isWrong);
        this.choices = choices.stream().filter(reading::met).toList();
        this.unknowns = unknowns;
        this.guesser = guesser;
    }

    Reading reading() {
        return reading;
    }

    /** Whether the guesses show that there is no such input. A no says nothing. */
    boolean isClear() {
        try {
            return byGuesses() == null && !hasGivenUp;
        } catch (Solving.TimeOut e) {
            return false;
        }
    }

    /** Returns such an input, or null if there is none. */
    Solving.@Nullable Example counterexample() {
        Solving.Example example = byGuesses();
        return hasGivenUp ? solving.exampleForAll(reading.logic(), isWrong, choices) : example;
    }

    private Solving.@Nullable Example byGuesses() {
        if (choices.isEmpty()) {
            return solving.example(reading.logic(), isWrong);
        }
        Guesses guesses = guesser.get();
        long deadline = System.nanoTime() + 1_000_000L * solving.timeoutMillis();
        List<Value> guess =
                guesses.first(choices, reading::met).stream().map(reading::of).toList();
        Value isWrongForEach = Value.TRUE;
        for (int round = 0; guess != null && round < MOST_ROUNDS; round++) {
            isWrongForEach = isWrongForEach.and(solving.substituted(isWrong, choices, guess));
            Solving.Example example = solving.example(reading.logic(), isWrongForEach);
            if (example == null) {
                return null;
            }
            unknowns.forEach(example::bits);
            Value isAnswered = example.within(isWrong).not();
            guess = System.nanoTime() > deadline ? null : answer(example, isAnswered, guesses);
            if (guess == null && solving.example(reading.logic(), isAnswered) == null) {
                return example;
            }
        }
        hasGivenUp = true;
        return null;
    }

    /** Returns guesses under which the claim holds on an example, or null if none will do. */
    private @Nullable List<Value> answer(Solving.Example example, Value isAnswered, Guesses guesses) {
        Map<Integer, Map<Bits, Value>> byWidth = new HashMap<>();
        Value wanted = isAnswered;
        for (Value choice : choices) {
            Map<Bits, Value> byBits = byWidth.computeIfAbsent(choice.width(), width -> {
                Map<Bits, Value> first = new LinkedHashMap<>();
                guesses.all(width).stream()
                        .map(reading::of)
                        .forEach(value -> first.putIfAbsent(example.bits(value), value));
                return first;
            });
            wanted = wanted.and(byBits.keySet().stream()
                    .map(bits -> choice.eq(Value.of(bits)))
                    .reduce(Value.FALSE, Value::or));
        }
        Solving.Example picked = solving.example(reading.logic(), wanted);
        return picked == null
                ? null
                : choices.stream()
                        .map(choice -> Objects.requireNonNull(Objects.requireNonNull(byWidth.get(choice.width()))
                                .get(picked.bits(choice))))
                        .toList();
    }
}
