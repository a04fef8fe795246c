package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Rounding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a run that parts from the original's is still one that the original allows. It runs the original again with
 * other picks among the results that its approximate operations and fast-math flags leave open.
 */
final class RoundingSearch {
    private static final int MOST_RUNS = 512;

    /** How a mismatch turns out. Without one, some picks give the other run's results. */
    record Outcome(
            Refinement.@Nullable Mismatch mismatch,
            @Nullable Instr doubted) {
        boolean isCertain() {
            return mismatch != null && doubted == null;
        }
    }

    /** A sequence of picks, which steps through all sequences depth first. */
    private static final class Path {
        private final List<int[]> pickedOf = new ArrayList<>();
        private int position;

        Value next(List<Value> options) {
            if (options.size() == 1) {
                return options.get(0);
            }
            if (position == pickedOf.size()) {
                pickedOf.add(new int[] {0, options.size()});
            }
            return options.get(pickedOf.get(position++)[0] % options.size());
        }

        double sequences() {
            return pickedOf.stream().mapToDouble(pick -> pick[1]).reduce(1, (a, b) -> a * b);
        }

        boolean advance() {
            for (int last = pickedOf.size() - 1; last >= 0; last--) {
                if (++pickedOf.get(last)[0] < pickedOf.get(last)[1]) {
                    return true;
                }
                pickedOf.remove(last);
            }
            return false;
        }
    }

    private record Sighting(Value value, long lanes) {}

    private final Inputs inputs;
    private final Function<Inputs, Refinement.@Nullable Mismatch> comparison;
    private final List<Sighting> sightings = new ArrayList<>();
    private final IntObjectHashMap<long[]> patterns = new IntObjectHashMap<>();
    private @Nullable Instr unbounded;

    /** The last argument runs the original, and compares that with the other run. */
    RoundingSearch(Inputs inputs, Function<Inputs, Refinement.@Nullable Mismatch> comparison) {
        this.inputs = inputs;
        this.comparison = comparison;
    }

    /** Returns what must hear the other run. */
    Rounding.Witness witness() {
        return (value, lanes) -> sightings.add(new Sighting(value, lanes));
    }

    Outcome decide() {
        Refinement.Mismatch certain = runWith((instr, lane, leeway) -> leeway.blurred());
        if (certain != null) {
            return new Outcome(certain, null);
        }
        Refinement.Mismatch left = afterLikelyPicks();
        return left == null || someOfAllPicksAgree() ? new Outcome(null, null) : new Outcome(left, unbounded);
    }

    private Refinement.@Nullable Mismatch runWith(Rounding rounding) {
        Inputs picking = inputs.copy();
        picking.rounding = rounding;
        return comparison.apply(picking);
    }

    /** A result that the other run has picked is nearly always in one of its registers, if perhaps negated. */
    private long[] patternsIn(int lane, int width) {
        return patterns.getIfAbsentPut(
                width * Long.SIZE + lane,
                () -> IntStream.range(0, sightings.size())
                        .mapToObj(index -> sightings.get(sightings.size() - 1 - index))
                        .filter(sighting -> (sighting.lanes >>> lane & 1) != 0)
                        .flatMap(sighting -> sighting.value.split(width).stream())
                        .flatMapToLong(part ->
                                LongStream.of(part.asLong(), Floats.negate(part).asLong()))
                        .distinct()
                        .toArray());
    }

    private Refinement.@Nullable Mismatch afterLikelyPicks() {
        Map<Integer, Path> paths = new HashMap<>();
        for (int runs = 0; ; runs++) {
            paths.values().forEach(path -> path.position = 0);
            Refinement.Mismatch mismatch =
                    runWith((instr, lane, leeway) -> paths.computeIfAbsent(lane, unused -> new Path())
                            .next(leeway.likely(patternsIn(lane, leeway.usual().width()))));
            Path path = mismatch == null ? null : paths.get(mismatch.lane());
            if (path == null || runs == MOST_RUNS || !path.advance()) {
                return mismatch;
            }
        }
    }

    /** If it returns false, either all picks were tried, or an instruction is noted as having too many. */
    private boolean someOfAllPicksAgree() {
        Path path = new Path();
        int[] runs = {0};
        do {
            path.position = 0;
            runs[0]++;
            Refinement.Mismatch mismatch = runWith((instr, lane, leeway) -> {
                List<Value> all = unbounded == null ? leeway.all(MOST_RUNS) : null;
                Value picked = all == null ? leeway.usual() : path.next(all);
                if (unbounded == null && (all == null || Math.max(runs[0], path.sequences()) > MOST_RUNS)) {
                    unbounded = instr;
                }
                return picked;
            });
            if (mismatch == null) {
                return true;
            }
        } while (unbounded == null && path.advance());
        return false;
    }
}
