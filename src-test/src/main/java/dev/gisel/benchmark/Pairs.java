package dev.gisel.benchmark;

import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Both sides' runs of one workload; those at the same index were made back to back. */
record Pairs(List<Sample> gisel, List<Sample> llvm) {
    private static final String COLUMNS = "%-15s %5s %8s %8s %9s %12s %9s %8s";
    static final String HEADER =
            COLUMNS.formatted("workload", "pairs", "gisel s", "LLVM s", "speed-up", "range", "gisel MB", "LLVM MB");

    /** Median times, the median and range of LLVM's time over gisel's within a pair, and peak memory. */
    String row(String name) {
        double[] speedUps = IntStream.range(0, gisel.size())
                .mapToDouble(i -> llvm.get(i).seconds() / gisel.get(i).seconds())
                .sorted()
                .toArray();
        return COLUMNS.formatted(
                name,
                gisel.size(),
                seconds(gisel),
                seconds(llvm),
                String.format(Locale.ROOT, "%.2fx", median(DoubleStream.of(speedUps))),
                String.format(Locale.ROOT, "%.2f-%.2f", speedUps[0], speedUps[speedUps.length - 1]),
                peak(gisel),
                peak(llvm));
    }

    private static String seconds(List<Sample> samples) {
        return String.format(Locale.ROOT, "%.3f", median(samples.stream().mapToDouble(Sample::seconds)));
    }

    private static long peak(List<Sample> samples) {
        return Math.round(
                samples.stream().mapToDouble(Sample::peakMegabytes).max().orElseThrow());
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
