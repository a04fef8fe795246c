package dev.gisel.benchmark;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.test.Outcome;
import dev.gisel.test.Suite;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A case of a suite in this process, once it is warm, against {@code llc-22}. */
final class WarmPasses {
    private static final int WARM_UP = 60;
    private static final int PAIRS = 11;

    /** What {@code -time-passes} calls each pass. The analyses that they ask for have lines of their own, which do not count. */
    private static final Map<String, String> LLVM_NAMES = Map.of(
            "amdgpu-prelegalizer-combiner", "AMDGPUPreLegalizerCombiner",
            "localizer", "Localizer",
            "legalizer", "Legalizer",
            "amdgpu-postlegalizer-combiner", "AMDGPUPostLegalizerCombiner",
            "amdgpu-global-isel-divergence-lowering", "AMDGPU GlobalISel divergence lowering",
            "regbankselect", "RegBankSelect",
            "amdgpu-regbank-combiner", "AMDGPURegBankCombiner",
            "instruction-select", "InstructionSelect");

    private final Suite suite;
    private final List<String> flags;
    private final String mir;

    WarmPasses(String suiteName, String id) throws IOException {
        suite = Suite.unpack(suiteName);
        flags = Workloads.unverified(suite.named(id));
        mir = Files.readString(suite.folder().resolve(new LlcArguments(flags).input()));
    }

    private interface Run {
        double seconds() throws IOException;
    }

    /** Text to text on all cores, against a whole process of llc. */
    Pairs textToText() throws IOException {
        return pairs(
                () -> {
                    long start = System.nanoTime();
                    new Pipeline(new LlcArguments(flags).settings())
                            .run(new BufferedReader(new StringReader(mir)), new StringBuilder(), failure -> {});
                    return (System.nanoTime() - start) / 1e9;
                },
                () -> Sample.take(Workloads.command(flags, "llc-22"), suite.folder())
                        .seconds());
    }

    /** The passes alone on one thread, against their lines in {@code -time-passes}. */
    Pairs passesAlone() throws IOException {
        return pairs(
                () -> Stopwatch.time(flags, mir).values().stream()
                        .mapToDouble(Stopwatch.Time::wall)
                        .sum(),
                () -> {
                    String report = Outcome.of(Workloads.command(flags, "llc-22", "-time-passes"), suite.folder(), "")
                            .orThrow()
                            .stderr();
                    return Objects.requireNonNull(new LlcArguments(flags).settings().passes).stream()
                            .mapToDouble(pass -> secondsOf(pass, report))
                            .sum();
                });
    }

    /** The wall time is the last column before a pass's name. */
    private static double secondsOf(String pass, String report) {
        Matcher line = Pattern.compile("(?m)([0-9.]+) \\( *[0-9.]+%\\) +" + LLVM_NAMES.get(pass) + "$")
                .matcher(report);
        if (!line.find()) {
            throw new IllegalStateException("there is no line for " + pass + " in\n" + report);
        }
        return Double.parseDouble(line.group(1));
    }

    private static Pairs pairs(Run gisel, Run llvm) throws IOException {
        return Pairs.take(WARM_UP, PAIRS, () -> new Sample(gisel.seconds(), 0), () -> new Sample(llvm.seconds(), 0));
    }
}
