package dev.gisel.benchmark;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.util.List;

/** Times a pipeline's passes in this process, on one thread, without reading, verifying and printing. */
final class Stopwatch implements Pipeline.Observer {
    private double seconds;

    private Stopwatch() {}

    /** Returns the seconds. A function that fails would do less work, so that throws. */
    static double time(List<String> flags, String mir) throws IOException {
        Settings settings = new LlcArguments(flags).settings();
        settings.threads = 1;
        Stopwatch stopwatch = new Stopwatch();
        new Pipeline(settings, stopwatch)
                .run(new BufferedReader(new StringReader(mir)), Writer.nullWriter(), failure -> {});
        return stopwatch.seconds;
    }

    @Override
    public void afterPass(MachineFunction function, String pass, long nanoseconds) {
        seconds += nanoseconds / 1e9;
    }
}
