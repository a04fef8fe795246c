package dev.gisel.benchmark;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.test.Outcome;
import dev.gisel.test.Suite;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** The four passes on ocml in this process, once it is warm, against {@code llc-22}. */
final class WarmPasses {
    private static final int WARM_UP = 60;
    private static final int PAIRS = 11;

    /** The wall time is the last column before a pass's name. */
    private static final Pattern LLVM_PASS = Pattern.compile(
            "([0-9.]+) \\( *[0-9.]+%\\) +(Legalizer|AMDGPU GlobalISel divergence lowering|RegBankSelect|InstructionSelect)$",
            Pattern.MULTILINE);

    private final Suite suite = Suite.unpack("libraries");
    private final List<String> flags = Workloads.unverified(suite.named("ocml@gfx900"));
    private final String mir = Files.readString(suite.folder().resolve(new LlcArguments(flags).input()));

    WarmPasses() throws IOException {}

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
        return pairs(() -> Stopwatch.time(flags, mir), () -> {
            String report = Outcome.of(Workloads.command(flags, "llc-22", "-time-passes"), suite.folder(), "")
                    .orThrow()
                    .stderr();
            double[] passes = LLVM_PASS
                    .matcher(report)
                    .results()
                    .mapToDouble(line -> Double.parseDouble(line.group(1)))
                    .toArray();
            if (passes.length != 4) {
                throw new IllegalStateException("four passes were expected in\n" + report);
            }
            return Arrays.stream(passes).sum();
        });
    }

    private static Pairs pairs(Run gisel, Run llvm) throws IOException {
        for (int round = 0; round < WARM_UP; round++) {
            gisel.seconds();
        }
        Pairs pairs = new Pairs(new ArrayList<>(), new ArrayList<>());
        for (int pair = 0; pair < PAIRS; pair++) {
            pairs.llvm().add(new Sample(llvm.seconds(), 0));
            pairs.gisel().add(new Sample(gisel.seconds(), 0));
        }
        return pairs;
    }
}
