package dev.gisel.benchmark;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.Trace;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times a pipeline's passes in this process, on one thread, without reading, verifying and printing. */
final class Stopwatch implements Pipeline.Observer {
    /** In seconds. The thread's processor time leaves out other processes, and the collector. */
    record Time(double processor, double wall) {
        Time plus(Time other) {
            return new Time(processor + other.processor, wall + other.wall);
        }
    }

    private final Map<String, Time> times = new LinkedHashMap<>();
    private double atStart;

    private Stopwatch() {}

    static double processorSeconds() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }

    /** Returns each pass's time. A function that fails would do less work, so that throws unless the flags allow it. */
    static Map<String, Time> time(List<String> flags, String mir) throws IOException {
        Settings settings = new LlcArguments(flags).settings();
        settings.threads = 1;
        Stopwatch stopwatch = new Stopwatch();
        new Pipeline(settings, stopwatch)
                .run(new BufferedReader(new StringReader(mir)), Writer.nullWriter(), failure -> {});
        return stopwatch.times;
    }

    @Override
    public Trace beforePass(MachineFunction function, String pass) {
        atStart = processorSeconds();
        return Trace.OFF;
    }

    @Override
    public void afterPass(MachineFunction function, String pass, long nanoseconds) {
        times.merge(pass, new Time(processorSeconds() - atStart, nanoseconds / 1e9), Time::plus);
    }
}
