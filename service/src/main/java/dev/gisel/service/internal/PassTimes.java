package dev.gisel.service.internal;

import dev.gisel.api.internal.Pipeline;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Adds up the time of each pass over all functions and threads, for {@code -time-passes}. */
final class PassTimes implements Pipeline.Observer {
    private final Map<String, Long> nanoseconds = new LinkedHashMap<>();

    @Override
    public synchronized void afterPass(MachineFunction function, String pass, long taken) {
        nanoseconds.merge(pass, taken, Long::sum);
    }

    synchronized String report() {
        StringBuilder report = new StringBuilder("   seconds  pass\n");
        nanoseconds.forEach(
                (pass, taken) -> report.append(String.format(Locale.ROOT, "%10.4f  %s%n", taken / 1e9, pass)));
        return report.toString();
    }
}
