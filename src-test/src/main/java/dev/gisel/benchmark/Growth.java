package dev.gisel.benchmark;

import dev.gisel.test.Project;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How much longer each pass and FileCheck take, run from the launcher, on ten times the work. */
final class Growth {
    private static final int USUAL = 1_000;
    private static final int ROUNDS = 3;
    private static final int HEAP_MEGABYTES = 512;
    private static final int FILE_MEGABYTES = 100;
    private static final double MEASURABLE_SECONDS = 0.005;
    private static final String MEMORY = "peak memory";
    private static final Pattern TIMED_PASS = Pattern.compile("^ *([0-9.]+) +(\\S+)$", Pattern.MULTILINE);
    private static final String ALL_PASSES =
            "amdgpu-prelegalizer-combiner,localizer,legalizer,amdgpu-postlegalizer-combiner,gisel-combine,"
                    + "amdgpu-global-isel-divergence-lowering,regbankselect,amdgpu-regbank-combiner,instruction-select,"
                    + "si-wqm,si-pre-allocate-wwm-regs,gisel-expand-wave-modes";
    private static final String UNIFORM_BANKS = "legalizer,amdgpu-regbankselect,amdgpu-regbanklegalize";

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
            Map<String, Double> usual = least(shape.text.apply(USUAL));
            least(shape.text.apply(10 * USUAL))
                    .forEach((part, large) -> rows.computeIfAbsent(part, name -> new StringBuilder("| " + name + " |"))
                            .append(
                                    large < MEASURABLE_SECONDS
                                            ? " idle |"
                                            : String.format(
                                                    Locale.ROOT,
                                                    part.equals(MEMORY) ? " %.1f (%.0f MB) |" : " %.1f (%.2f s) |",
                                                    large / usual.getOrDefault(part, 0.0),
                                                    large)));
        }
        return "\n| Growth (at the large size) | "
                + SHAPES.stream().map(Shape::name).collect(Collectors.joining(" | ")) + " |\n|---"
                + "|---".repeat(SHAPES.size()) + "|\n" + String.join("\n", rows.values());
    }

    /** Returns the least seconds of each part, and the least peak of memory, over the rounds. */
    private static Map<String, Double> least(String mir) throws IOException {
        Path folder = Files.createDirectories(Project.scratch("benchmark"));
        Files.writeString(folder.resolve("growth.mir"), mir);
        Files.writeString(folder.resolve("growth.checks"), checksFor(mir));
        Map<String, Double> least = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            Sample all = timePasses(ALL_PASSES, folder, least);
            timePasses(UNIFORM_BANKS, folder, least);
            least.merge("whole process", all.seconds(), Math::min);
            least.merge(MEMORY, all.peakMegabytes(), Math::min);
            least.merge(
                    "FileCheck",
                    gisel(folder, "filecheck", "--input-file=growth.mir", "growth.checks")
                            .seconds(),
                    Math::min);
        }
        return least;
    }

    private static Sample timePasses(String passes, Path folder, Map<String, Double> least) throws IOException {
        Sample run = gisel(
                folder,
                "llc",
                "--threads=1",
                "-mcpu=gfx900",
                "-run-pass=" + passes,
                "-time-passes",
                "growth.mir",
                "-o",
                "/dev/null");
        TIMED_PASS
                .matcher(run.log())
                .results()
                .forEach(line -> least.merge(line.group(2), Double.parseDouble(line.group(1)), Math::min));
        return run;
    }

    private static Sample gisel(Path folder, String... arguments) throws IOException {
        return Sample.take(
                Workloads.command(
                        List.of(arguments),
                        "env",
                        "GISEL_JAVA_OPTS=-Xmx3g",
                        Project.launcher().toString()),
                folder);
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
