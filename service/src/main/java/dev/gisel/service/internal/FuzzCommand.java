package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.OrderedWork;
import dev.gisel.api.internal.UsageError;
import dev.gisel.semantics.internal.fuzz.Campaign;
import dev.gisel.semantics.internal.fuzz.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code gisel fuzz}. */
final class FuzzCommand implements Command {
    private static final int USUAL_COUNT = 10_000;
    private static final long PROGRESS_NANOSECONDS = 5_000_000_000L;
    private static final String HELP = """
            Usage: gisel fuzz [-mcpu=GPU] [FLAGS] -o DIR
            Draws functions of generic MIR, compiles each, and validates the result. Each fault that it finds goes into
            DIR, reduced, as a test for 'gisel check --validate'. Exits 1 if there is one. FLAGS are those of 'gisel llc';
            what they leave open is varied: the passes, the way to assign banks, and without -mcpu the GPU and release.
              --seed N        the same seed gives the same findings; default: 1
              --count N       how many functions; default: 10000
              --inputs N      how many waves each is run on; default: 4
              --rules FILE    most functions then aim at these rules
              --llc PATH      judges that llc's passes, under a cap on time and memory
              --no-reduce     writes each finding as it was drawn
              --threads N     default: all cores
            """;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        long seed = seed(own.value("seed"));
        int count = own.number("count", USUAL_COUNT);
        int inputs = own.number("inputs", Campaign.USUAL_INPUTS);
        int threads = own.threads(console);

        boolean reduces = !own.isOn("no-reduce");
        String llc = own.value("llc");
        String folder = own.value("o");
        if (!new LlcArguments(own.left()).input().equals(LlcArguments.STANDARD_STREAM)) {
            throw new UsageError("fuzz reads no MIR", "'gisel validate' and 'gisel reduce' take a file");
        }
        if (folder.isEmpty() || folder.equals(LlcArguments.STANDARD_STREAM)) {
            throw new UsageError("fuzz needs a folder for its findings", "name one with -o DIR");
        }
        Campaign campaign = new Campaign(new FuzzSetups(own.left(), llc, console).all(), seed, inputs);
        FuzzReport report = new FuzzReport(Files.createDirectories(Path.of(folder)), seed, llc);
        long[] told = {System.nanoTime()};
        Tally tally = campaign.run(count, threads, sofar -> {
            try (OrderedWork<String> reports = new OrderedWork<>(threads, console::print)) {
                for (Tally.Fault fault : sofar.takeNewFaults()) {
                    // A run that is stopped while it reduces keeps what it found.
                    String asDrawn = report.written(fault);
                    reports.add(() -> reduces ? report.written(fault.reduced()) : asDrawn);
                }
                reports.finish();
            }
            if (System.nanoTime() - told[0] > PROGRESS_NANOSECONDS) {
                told[0] = System.nanoTime();
                console.printError(report.progress(sofar, count));
            }
        });
        console.print(report.summary(tally));
        tally.idleUsers()
                .forEach(rule -> console.printError("gisel: warning: the rule '" + rule.name() + "' never fired\n"));
        return tally.faultCount() > 0 ? FAILED : tally.agreeing() == 0 ? UNDECIDED : DONE;
    }

    private static long seed(String value) {
        if (!value.matches("[0-9]{0,18}")) {
            throw new UsageError("--seed cannot be '" + value + "'", "it takes a whole number from 0 up");
        }
        return value.isEmpty() ? 1 : Long.parseLong(value);
    }
}
