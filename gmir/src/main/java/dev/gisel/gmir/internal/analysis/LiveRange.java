package dev.gisel.gmir.internal.analysis;

import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The points of a function, as {@link Liveness} numbers them, at which a value is held. */
public final class LiveRange {
    /** Each is a start in the high half and an end, which is left out, in the low half. Sorted and apart. */
    private final long[] segments;

    private LiveRange(long[] segments) {
        this.segments = segments;
    }

    /** Gathers segments in any order. */
    static final class Gatherer {
        private final LongArrayList gathered = new LongArrayList();

        void add(int start, int end) {
            gathered.add(segment(start, end));
        }

        LiveRange finish() {
            LongArrayList merged = new LongArrayList();
            for (long segment : gathered.toSortedArray()) {
                if (!merged.isEmpty() && start(segment) < end(merged.getLast())) {
                    long before = merged.removeAtIndex(merged.size() - 1);
                    merged.add(segment(start(before), Math.max(end(before), end(segment))));
                } else {
                    merged.add(segment);
                }
            }
            return new LiveRange(merged.toArray());
        }
    }

    private static long segment(int start, int end) {
        return (long) start << 32 | end;
    }

    private static int start(long segment) {
        return (int) (segment >>> 32);
    }

    private static int end(long segment) {
        return (int) segment;
    }

    public int segmentCount() {
        return segments.length;
    }

    public int start(int index) {
        return start(segments[index]);
    }

    public int end(int index) {
        return end(segments[index]);
    }

    public boolean contains(int point) {
        int after = -Arrays.binarySearch(segments, segment(point, Integer.MAX_VALUE)) - 1;
        return after > 0 && point < end(after - 1);
    }
}
