package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.OrderedWork;
import dev.gisel.api.internal.ShellWords;
import dev.gisel.api.internal.UsageError;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** {@code gisel batch}. Each job's output is held back and printed in the file's order. */
final class BatchCommand implements Command {
    private static final String HELP = """
            Usage: gisel batch FILE

            Runs each line of FILE as a gisel command, without the program's name and quoted as for a shell.
            Jobs run at the same time, so none may read what another writes. Prints 'job N exit STATUS' for
            each, N being the line's number. Exits 0 once every job has run. '-' is standard input.
            """;

    private record Finished(int line, int status, ByteArrayOutputStream out, ByteArrayOutputStream err) {}

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public boolean fitsDaemon(List<String> words, Console console) throws IOException {
        if (words.size() != 1 || words.contains(LlcArguments.STANDARD_STREAM)) {
            return false;
        }
        return linesOf(words.get(0), console).stream()
                .filter(BatchCommand::isJob)
                .map(ShellWords::split)
                .allMatch(job -> job.indexOf("batch") != 0 && Commands.fitDaemon(job, console));
    }

    @Override
    public int run(List<String> arguments, Console console) throws IOException {
        if (arguments.size() != 1) {
            throw new UsageError("batch takes one file of commands", "'gisel batch --help' says more");
        }
        List<String> lines = linesOf(arguments.get(0), console);
        // Many jobs keep the cores busy by themselves.
        int threadsForEach = lines.size() > 2 * console.threads() ? 1 : console.threads();
        try (OrderedWork<Finished> work = new OrderedWork<>(console.threads(), job -> {
            job.err.writeTo(console.err());
            job.out.writeTo(console.out());
            console.print("job " + job.line + " exit " + job.status + "\n");
        })) {
            for (int index = 0; index < lines.size(); index++) {
                int number = index + 1;
                String line = lines.get(index);
                if (isJob(line)) {
                    work.add(() -> runJob(number, line, threadsForEach, console.caller()));
                }
            }
            work.finish();
        }
        return DONE;
    }

    private static List<String> linesOf(String file, Console console) throws IOException {
        try (BufferedReader in = console.open(file)) {
            return in.lines().map(line -> line.replace("\uFEFF", "").strip()).toList();
        }
    }

    private static boolean isJob(String line) {
        return !line.isEmpty() && !line.startsWith("#");
    }

    private static Finished runJob(int number, String line, int threads, Caller caller) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(InputStream.nullInputStream(), out, err, threads, caller);
        try {
            List<String> words = ShellWords.split(line);
            if (words.indexOf("batch") == 0) {
                throw new UsageError("a batch cannot run another batch", "");
            }
            return new Finished(number, Commands.run(words, console), out, err);
        } catch (UsageError e) {
            console.printError(e.toDiagnostic().render());
            return new Finished(number, WRONG_USAGE, out, err);
        }
    }
}
