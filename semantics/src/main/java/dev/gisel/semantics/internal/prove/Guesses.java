package dev.gisel.semantics.internal.prove;

import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * What the original might pick for its undefined bits, so as to give what the replacement does. Most often that is part
 * of the result itself, or what the replacement picked.
 */
final class Guesses {
    private final List<Value> results = new ArrayList<>();
    private final List<Value> others = new ArrayList<>();
    private final List<Value> laterChoices;

    /**
     * @param atZero each element of the original's results, where it picks zeros
     * @param found the same of the replacement's
     */
    Guesses(List<Value> atZero, List<Value> found, List<Value> laterChoices, Collection<Value> given) {
        this.laterChoices = laterChoices;
        results.addAll(found);
        for (int index = 0; index < found.size(); index++) {
            Value result = found.get(index);
            Value zero = atZero.get(index);
            others.addAll(List.of(result.xor(zero), result.sub(zero), zero.sub(result), Floats.negate(result)));
        }
        given.forEach(value -> others.add(value.plain()));
    }

    /** Returns the likeliest value for each choice, given which of the replacement's matter. */
    List<Value> first(List<Value> choices, Predicate<Value> matters) {
        List<Value> unused =
                new ArrayList<>(laterChoices.stream().filter(matters).toList());
        List<Value> guess = new ArrayList<>();
        for (Value choice : choices) {
            Value result = results.get(guess.size() % results.size());
            Value twin = unused.stream()
                    .filter(later -> later.width() == choice.width())
                    .findFirst()
                    .orElse(null);
            unused.remove(twin);
            guess.add(
                    twin != null
                            ? twin
                            : result.width() < choice.width() ? choice.like(0) : top(result, choice.width()));
        }
        return guess;
    }

    private static Value top(Value value, int width) {
        return value.extract(value.width() - width, width);
    }

    /** Returns every value worth trying for a choice of a width, the likeliest first. */
    List<Value> all(int width) {
        List<Value> all = new ArrayList<>();
        if (width > 1 || results.get(0).width() == 1) {
            results.forEach(result -> addParts(result, width, all));
            laterChoices.forEach(later -> addParts(later, width, all));
            others.forEach(other -> addParts(other, width, all));
        }
        all.addAll(List.of(Value.of(width, 0), Value.of(width, -1), Value.of(width, 1)));
        return all;
    }

    private static void addParts(Value whole, int width, List<Value> parts) {
        if (whole.width() >= width) {
            parts.add(top(whole, width));
        }
        if (whole.width() > width && width > 1) {
            parts.addAll(whole.split(width));
        }
    }
}
