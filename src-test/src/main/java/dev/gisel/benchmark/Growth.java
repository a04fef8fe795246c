package dev.gisel.benchmark;

import dev.gisel.checks.internal.filecheck.FileCheck;
import dev.gisel.checks.internal.filecheck.FileCheckOptions;
import dev.gisel.test.Project;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How much longer each pass and FileCheck take, warm, on ten times the work. */
final class Growth {
    private static final int USUAL = 2_000;
    private static final int ROUNDS = 9;
    private static final int HEAP_MEGABYTES = 512;
    private static final int FILE_MEGABYTES = 100;
    private static final List<String> PIPELINES = List.of(
            "legalizer,gisel-combine,amdgpu-global-isel-divergence-lowering,regbankselect,instruction-select,si-wqm,si-pre-allocate-wwm-regs,gisel-expand-wave-modes",
            "legalizer,amdgpu-regbankselect,amdgpu-regbanklegalize");

    /** N stands for a step's number and M for the one before. Every pass has something to do in it. */
    private static final String STEP = """
                %kN:_(s32) = G_CONSTANT i32 N
                %wN:_(s64) = G_MERGE_VALUES %vM, %kN
                %xN:_(s64) = G_ADD %wN, %wN
                %zN:_(s32) = G_CTTZ %xN
                %cN:_(s1) = G_ICMP intpred(ult), %zN, %vM
                %sN:_(s32) = G_SELECT %cN, %zN, %vM
                %vN:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.strict.wwm), %sN
            """;

    private static final String BRANCH = """
                %uN:_(s1) = G_ICMP intpred(ult), %uniform, %kN
                G_BRCOND %uN, %bb.N1
              bb.N0:
                %tN:_(s32) = G_XOR %yN, %kN
              bb.N1:
                %vN:_(s32) = G_PHI %yN, %bb.M1, %tN, %bb.N0
            """;

    private record Shape(String name, IntFunction<String> text) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape(
                    "many functions",
                    count -> IntStream.range(0, count)
                            .mapToObj(index -> function("f" + index, STEP, 1))
                            .collect(Collectors.joining())),
            new Shape("one long block", count -> function("f", STEP, count)),
            new Shape("many blocks", count -> function("f", STEP.replace("%vN", "%yN") + BRANCH, count)),
            new Shape(
                    "one register, many uses",
                    count -> function(
                            "f",
                            STEP.replace("%vM, %kN", "%v0, %kN").replace("%zN, %vM\n    %s", "%zN, %v0\n    %s"),
                            count)));

    private Growth() {}

    private static String function(String name, String step, int count) {
        StringBuilder text = new StringBuilder("---\nname: " + name
                        + "\ntracksRegLiveness: true\nbody: |\n  bb.1:\n    liveins: $vgpr0, $sgpr0\n")
                .append("    %v0:_(s32) = COPY $vgpr0\n    %uniform:_(s32) = COPY $sgpr0\n");
        for (int index = 1; index <= count; index++) {
            text.append(step.replaceAll("(?<=[a-z. ])N", Integer.toString(index))
                    .replaceAll("(?<=[a-z.])M", Integer.toString(index - 1)));
        }
        return text.append("    $vgpr0 = COPY %v")
                .append(count)
                .append("\n    SI_RETURN implicit $vgpr0\n...\n")
                .toString();
    }

    static String report() throws IOException {
        Map<String, StringBuilder> rows = new LinkedHashMap<>();
        for (Shape shape : SHAPES) {
            Map<String, Double> large = fastest(shape.text.apply(10 * USUAL));
            fastest(shape.text.apply(USUAL))
                    .forEach((part, seconds) -> rows.computeIfAbsent(
                                    part, name -> new StringBuilder("| " + name + " |"))
                            .append(String.format(
                                    Locale.ROOT,
                                    " %.1f (%.0f ms) |",
                                    large.getOrDefault(part, 0.0) / seconds,
                                    1000 * large.getOrDefault(part, 0.0))));
        }
        return "\n| Growth (time at the large size) | "
                + SHAPES.stream().map(Shape::name).collect(Collectors.joining(" | ")) + " |\n|---"
                + "|---".repeat(SHAPES.size()) + "|\n" + String.join("\n", rows.values());
    }

    /** The fastest round is the one that no collection of garbage fell into. */
    private static Map<String, Double> fastest(String mir) throws IOException {
        Map<String, Double> best = new LinkedHashMap<>();
        byte[] input = mir.getBytes(StandardCharsets.UTF_8);
        byte[] checks = checksFor(mir).getBytes(StandardCharsets.UTF_8);
        for (int round = 0; round < ROUNDS; round++) {
            for (String passes : PIPELINES) {
                System.gc();
                Stopwatch.time(List.of("-mcpu=gfx900", "-run-pass=" + passes), mir)
                        .forEach((part, seconds) -> {
                            if (!part.equals(Stopwatch.TEXT) || passes.equals(PIPELINES.get(0))) {
                                best.merge(part, seconds, Math::min);
                            }
                        });
            }
            long start = System.nanoTime();
            if (new FileCheck(FileCheckOptions.parse(List.of("checks")), "checks", checks, "input", input).status()
                    != FileCheck.PASSED) {
                throw new IllegalStateException("the generated checks failed");
            }
            best.merge("FileCheck", (System.nanoTime() - start) / 1e9, Math::min);
        }
        return best;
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
        String body = function("NAME", STEP, 40);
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
