package dev.gisel.benchmark;

import dev.gisel.benchmark.Workloads.Workload;
import dev.gisel.test.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Times gisel beside LLVM 22, whole process, in paired runs. Its arguments name workloads; none means all. */
public final class Benchmark {
    private interface Report {
        String make() throws IOException;
    }

    private Benchmark() {}

    public static void main(String[] arguments) {
        Map<String, Report> reports = new LinkedHashMap<>();
        Workloads.ALL.forEach(
                each -> reports.put(each.name(), () -> measure(each).row(each.name())));
        reports.put(WarmRequest.NAME, () -> WarmRequest.measure().row(WarmRequest.NAME));
        reports.put("warm-text", () -> new WarmPasses().textToText().row("warm-text"));
        reports.put("warm-passes", () -> new WarmPasses().passesAlone().row("warm-passes"));
        reports.put("growth", Growth::report);
        reports.put("large-file", Growth::largeFile);
        reports.put(UniformityGrowth.NAME, UniformityGrowth::report);
        List<String> known = List.copyOf(reports.keySet());
        List<String> chosen = arguments.length == 0 ? known : List.of(arguments);
        if (!known.containsAll(chosen)) {
            System.err.println("usage: src-test/benchmark [NAME...]\nworkloads: " + String.join(" ", known));
            System.exit(2);
        }
        System.out.printf(
                "%d cores, Java %s%n%s%n", Runtime.getRuntime().availableProcessors(), Runtime.version(), Pairs.HEADER);
        int status = 0;
        for (String name : chosen) {
            try {
                System.out.println(Objects.requireNonNull(reports.get(name)).make());
            } catch (IOException | UncheckedIOException | IllegalStateException failure) {
                System.err.println(name + ": not measured: " + failure);
                status = 1;
            }
        }
        System.exit(status);
    }

    private static Pairs measure(Workload workload) throws IOException {
        Contest contest = workload.setup().prepare();
        List<String> giselCommand =
                Workloads.command(contest.gisel(), Project.launcher().toString());

        // Not counted: these fill the file cache, and let the launcher make its class-data archive.
        Sample.take(contest.llvm(), contest.folder());
        Sample.take(giselCommand, contest.folder());

        List<Sample> gisel = new ArrayList<>();
        List<Sample> llvm = new ArrayList<>();
        for (int pair = 0; pair < workload.pairs(); pair++) {
            // The sides take turns to go first, so that a drift in the machine's speed favours neither.
            if (pair % 2 == 0) {
                llvm.add(Sample.take(contest.llvm(), contest.folder()));
                gisel.add(Sample.take(giselCommand, contest.folder()));
            } else {
                gisel.add(Sample.take(giselCommand, contest.folder()));
                llvm.add(Sample.take(contest.llvm(), contest.folder()));
            }
        }
        return new Pairs(gisel, llvm);
    }
}
