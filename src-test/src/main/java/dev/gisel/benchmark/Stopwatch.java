package dev.gisel.benchmark;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times a pipeline in this process, on one thread: each pass, and the rest as {@code text}. */
final class Stopwatch implements Pipeline.Observer {
    static final String TEXT = "read, verify, print";

    private final Map<String, Double> seconds = new LinkedHashMap<>();

    private Stopwatch() {}

    /** Returns the seconds by pass. A function that fails would do less work, so that throws. */
    static Map<String, Double> time(List<String> flags, String mir) throws IOException {
        Settings settings = new LlcArguments(flags).settings();
        settings.threads = 1;
        Stopwatch stopwatch = new Stopwatch();
        long start = System.nanoTime();
        new Pipeline(settings, stopwatch)
                .run(new BufferedReader(new StringReader(mir)), Writer.nullWriter(), failure -> {});
        double inPasses = stopwatch.seconds.values().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
        stopwatch.seconds.put(TEXT, (System.nanoTime() - start) / 1e9 - inPasses);
        return stopwatch.seconds;
    }

    @Override
    public void afterPass(MachineFunction function, String pass, long nanoseconds) {
        seconds.merge(pass, nanoseconds / 1e9, Double::sum);
    }
}
