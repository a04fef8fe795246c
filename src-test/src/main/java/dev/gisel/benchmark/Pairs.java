package dev.gisel.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Both sides' runs of one workload; those at the same index were made back to back. */
record Pairs(List<Sample> gisel, List<Sample> other) {
    private static final String COLUMNS = "%-21s %5s %8s %8s %9s %12s %9s %8s";
    static final String HEADER =
            COLUMNS.formatted("workload", "pairs", "gisel s", "other s", "speed-up", "range", "gisel MB", "other MB");

    interface Side {
        Sample run() throws IOException;
    }

    /** First runs gisel so many times uncounted, and the other once. */
    static Pairs take(int uncounted, int count, Side gisel, Side other) throws IOException {
        other.run();
        for (int round = 0; round < uncounted; round++) {
            gisel.run();
        }
        Pairs pairs = new Pairs(new ArrayList<>(), new ArrayList<>());
        for (int pair = 0; pair < count; pair++) {
            // The sides take turns to go first, so that a drift in the machine's speed favours neither.
            if (pair % 2 == 0) {
                pairs.other.add(other.run());
                pairs.gisel.add(gisel.run());
            } else {
                pairs.gisel.add(gisel.run());
                pairs.other.add(other.run());
            }
        }
        return pairs;
    }

    /** Median times, the median and range of the other's time over gisel's within a pair, and peak memory. */
    String row(String name) {
        double[] speedUps = IntStream.range(0, gisel.size())
                .mapToDouble(i -> other.get(i).seconds() / gisel.get(i).seconds())
                .sorted()
                .toArray();
        return COLUMNS.formatted(
                name,
                gisel.size(),
                seconds(gisel),
                seconds(other),
                String.format(Locale.ROOT, "%.2fx", median(DoubleStream.of(speedUps))),
                String.format(Locale.ROOT, "%.2f-%.2f", speedUps[0], speedUps[speedUps.length - 1]),
                peak(gisel),
                peak(other));
    }

    private static String seconds(List<Sample> samples) {
        return String.format(Locale.ROOT, "%.3f", median(samples.stream().mapToDouble(Sample::seconds)));
    }

    private static long peak(List<Sample> samples) {
        return Math.round(
                samples.stream().mapToDouble(Sample::peakMegabytes).max().orElseThrow());
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
