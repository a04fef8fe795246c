package dev.gisel.semantics.internal.fuzz.draw;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;

/** Random choices that follow from a seed. */
public final class Dice {
    private final SplittableRandom random;

    /** Each number gives choices of its own. */
    public Dice(long seed, long number) {
        random = new SplittableRandom(new SplittableRandom(seed).nextLong() + number).split();
    }

    public int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    public boolean oneIn(int odds) {
        return random.nextInt(odds) == 0;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Picks so that one choice more or fewer changes only those picks which fall on it. The keys tell the choices apart. */
    public <T> T pickSteadily(List<T> choices, ToLongFunction<T> key) {
        long salt = random.nextLong();
        return Collections.max(
                choices,
                Comparator.comparingLong(choice -> new SplittableRandom(salt ^ key.applyAsLong(choice)).nextLong()));
    }

    public int among(int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Prefers the last ones. */
    <T> T pickLate(List<T> choices) {
        return choices.get(Math.max(random.nextInt(choices.size()), random.nextInt(choices.size())));
    }

    long bits() {
        return random.nextLong();
    }
}
