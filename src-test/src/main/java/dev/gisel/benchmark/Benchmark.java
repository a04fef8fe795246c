package dev.gisel.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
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
                each -> reports.put(each.name(), () -> each.measure().take().row(each.name())));
        reports.put("growth", Growth::report);
        reports.put("large-file", Growth::largeFile);
        reports.put(UniformityGrowth.NAME, UniformityGrowth::report);
        reports.put(Reduction.NAME, Reduction::report);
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
}
