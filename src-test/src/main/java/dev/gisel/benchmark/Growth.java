package dev.gisel.benchmark;

import dev.gisel.benchmark.Stopwatch.Time;
import dev.gisel.test.Cli;
import dev.gisel.test.Project;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** How much longer each pass and FileCheck take on ten times the work, in this process once it is warm. */
final class Growth {
    private static final int USUAL = 1_000;
    private static final int ROUNDS = 3;
    private static final int HEAP_MEGABYTES = 512;
    private static final int FILE_MEGABYTES = 100;

    private static final double MEASURABLE_SECONDS = 0.005;

    private static final String ALL_PASSES =
            "amdgpu-prelegalizer-combiner,localizer,legalizer,amdgpu-postlegalizer-combiner,gisel-combine,"
                    + "amdgpu-global-isel-divergence-lowering,regbankselect,amdgpu-regbank-combiner,instruction-select,"
                    + "si-wqm,si-pre-allocate-wwm-regs,gisel-expand-wave-modes";
    private static final String UNIFORM_BANKS =
            "legalizer,amdgpu-global-isel-divergence-lowering,amdgpu-regbankselect,amdgpu-regbanklegalize";

    private Growth() {}

    static String report() throws IOException {
        Map<String, StringBuilder> rows = new LinkedHashMap<>();
        for (Shapes.Shape shape : Shapes.ALL) {
            String usualText = shape.text().apply(USUAL);
            String largeText = shape.text().apply(10 * USUAL);
            timeTenfold(usualText);
            List<Map<String, Time>> usual = new ArrayList<>();
            List<Map<String, Time>> large = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                large.add(time(largeText));
                usual.add(timeTenfold(usualText));
            }
            for (String part : usual.get(0).keySet()) {
                rows.computeIfAbsent(part, name -> new StringBuilder("| " + name + " |"))
                        .append(cell(median(usual, part), median(large, part)));
            }
        }
        return "\n| Growth by processor time / by the clock (seconds at the large size) | "
                + Shapes.ALL.stream().map(Shapes.Shape::name).collect(Collectors.joining(" | ")) + " |\n|---"
                + "|---".repeat(Shapes.ALL.size()) + "|\n" + String.join("\n", rows.values());
    }

    private static String cell(Time tenUsual, Time large) {
        return large.processor() < MEASURABLE_SECONDS
                ? " idle |"
                : String.format(
                        Locale.ROOT,
                        " %.1f / %.1f (%.2f) |",
                        10 * large.processor() / tenUsual.processor(),
                        10 * large.wall() / tenUsual.wall(),
                        large.wall());
    }

    private static Time median(List<Map<String, Time>> rounds, String part) {
        List<Time> times = rounds.stream().map(round -> round.get(part)).toList();
        return new Time(
                Pairs.median(times.stream().mapToDouble(Time::processor)),
                Pairs.median(times.stream().mapToDouble(Time::wall)));
    }

    /** One small run would mostly miss the collector, which a large one cannot. */
    private static Map<String, Time> timeTenfold(String mir) throws IOException {
        Map<String, Time> sums = new LinkedHashMap<>();
        for (int run = 0; run < 10; run++) {
            time(mir).forEach((part, taken) -> sums.merge(part, taken, Time::plus));
        }
        return sums;
    }

    private static Map<String, Time> time(String mir) throws IOException {
        Map<String, Time> times = Stopwatch.time(List.of("-mcpu=gfx900", "-run-pass=" + ALL_PASSES), mir);
        Stopwatch.time(List.of("-mcpu=gfx900", "-run-pass=" + UNIFORM_BANKS), mir)
                .forEach(times::putIfAbsent);
        times.put("FileCheck", timeFileCheck(mir));
        return times;
    }

    private static Time timeFileCheck(String mir) throws IOException {
        Path checks = Files.createDirectories(Project.scratch("benchmark")).resolve("growth.checks");
        Files.writeString(checks, checksFor(mir));
        double processor = Stopwatch.processorSeconds();
        long wall = System.nanoTime();
        Cli.output("filecheck '" + checks + "'", mir);
        return new Time(Stopwatch.processorSeconds() - processor, (System.nanoTime() - wall) / 1e9);
    }

    /** Defines a variable for each result and uses it for each source, as generated checks do. */
    private static String checksFor(String mir) {
        return mir.lines()
                .filter(line -> line.startsWith("name:") || line.contains(" = "))
                .map(line -> line.startsWith("name:")
                        ? "CHECK-LABEL: " + line + "{{$}}"
                        : "CHECK: "
                                + line.replaceAll("%([a-z]+[0-9]*):", "[[$1:%[a-z0-9]+]]:")
                                        .replaceAll("%(?!bb)([a-z]+[0-9]*)", "[[$1]]"))
                .collect(Collectors.joining("\n"));
    }

    /** Runs the default passes on a large file under a cap on the heap. */
    static String largeFile() throws IOException {
        Path folder = Files.createDirectories(Project.scratch("benchmark"));
        String body = Shapes.straight("NAME", 40);
        try (Writer out = Files.newBufferedWriter(folder.resolve("large.mir"))) {
            for (long written = 0; written < FILE_MEGABYTES * 1_000_000L; written += body.length()) {
                out.write(body.replace("NAME", "f" + written));
            }
        }
        Sample run = Sample.take(
                List.of(
                        "env",
                        "GISEL_JAVA_OPTS=-Xmx" + HEAP_MEGABYTES + "m",
                        Project.launcher().toString(),
                        "llc",
                        "-mcpu=gfx900",
                        "large.mir",
                        "-o",
                        "/dev/null"),
                folder);
        return String.format(
                Locale.ROOT,
                "%n%d MB of MIR in a heap of %d MB: %.1f s, %.0f MB resident",
                FILE_MEGABYTES,
                HEAP_MEGABYTES,
                run.seconds(),
                run.peakMegabytes());
    }
}
