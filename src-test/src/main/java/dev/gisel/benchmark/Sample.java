package dev.gisel.benchmark;

import dev.gisel.test.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One timed run: its wall time, and the peak resident memory of its largest process. */
record Sample(double seconds, double peakMegabytes) {
    /** {@code gisel batch} exits 0 whatever became of its jobs. */
    private static final Pattern FAILED_JOB = Pattern.compile("^job \\d+ exit [1-9]\\d*$", Pattern.MULTILINE);

    /** Runs a command under GNU time. A failed run did less work, so it throws and is never counted. */
    static Sample take(List<String> command, Path folder) throws IOException {
        return take(command, folder, Map.of());
    }

    /** Returns the most megabytes that a running process has had resident. */
    static double peakOf(long pid) throws IOException {
        String status = Files.readString(Path.of("/proc", Long.toString(pid), "status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) / 1024.0;
    }

    static Sample take(List<String> command, Path folder, Map<String, String> variables) throws IOException {
        Path peak = Files.createTempFile("gisel-benchmark", ".txt");
        try {
            Outcome outcome = Outcome.of(
                            Workloads.command(command, "time", "-f", "%M", "-o", peak.toString()),
                            folder,
                            "",
                            variables)
                    .orThrow();
            Matcher failure = FAILED_JOB.matcher(outcome.stdout());
            if (failure.find()) {
                throw new IllegalStateException(failure.group() + "\n" + outcome.stderr());
            }
            return new Sample(
                    outcome.elapsed().toNanos() / 1e9,
                    Long.parseLong(Files.readString(peak).strip()) / 1024.0);
        } finally {
            Files.delete(peak);
        }
    }
}
