package dev.gisel.service.internal;

import dev.gisel.api.internal.FunctionsOf;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.semantics.internal.validate.Validator;
import dev.gisel.semantics.internal.validate.Verdict;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code gisel validate}. */
final class ValidateCommand implements Command {
    private static final String HELP = """
            Usage: gisel validate [FLAGS] [FILE] [--against OTHER]

            Runs passes as 'gisel llc' does, with its flags, and runs each function before and after each pass on
            seeded inputs. That is sampling, not proof. Exits 1 if a function differs, or else 3 if one is undecided.
            Each difference comes with two 'gisel run' commands that show it. A kernel is also launched once,
            and a data race or a barrier that only some waves reach is a warning.
            FILE is MIR, LLVM IR or bitcode, or a folder of such files.

              --pipeline        all of GlobalISel after translation: the combiners and the localizer too
              --against OTHER   runs no pass, and checks the functions of OTHER, from any compiler and stage
              --function NAME   only this function
              --inputs N        how many waves to try; default: 64
              --seed N          the seed of the first; default: 1
            """ + MirInput.HELP;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public boolean fitsDaemon(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        List.of("against", "function", "inputs", "seed").forEach(own::values);
        return MirInput.isFileOfMir(own.left(), console);
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        List<Validator.Report> reports = new ArrayList<>();
        OwnFlags own = new OwnFlags(words);
        String output = own.value("o");
        List<String> rest = own.left();
        int at = IntStream.range(0, rest.size())
                .filter(index -> isFolderOperand(rest, index, console))
                .findFirst()
                .orElse(-1);
        if (at < 0) {
            return validate(words, console, reports, true);
        }
        if (!output.isEmpty()) {
            throw new UsageError("-o takes the verdicts of one file", "redirect the output of a folder");
        }
        List<Path> files = filesIn(console.path(rest.get(at)));
        Set<Integer> statuses = new HashSet<>();
        for (int index = 0; index < files.size(); index++) {
            console.print("[" + (index + 1) + "/" + files.size() + "] " + files.get(index) + "\n");
            List<String> forFile = new ArrayList<>(rest);
            forFile.set(at, files.get(index).toString());
            statuses.add(validate(forFile, console, reports, false));
        }
        console.print(Findings.summary(reports));
        return statuses.contains(FAILED) ? FAILED : statuses.contains(UNDECIDED) ? UNDECIDED : DONE;
    }

    private static boolean isFolderOperand(List<String> words, int index, Console console) {
        return words.get(index).matches("[^-].*")
                && Files.isDirectory(console.path(words.get(index)))
                && (index == 0 || !words.get(index - 1).matches("--?(rules|plugin|against|function|llc|keep-mir)"));
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            List<Path> files = all.filter(
                            file -> Files.isRegularFile(file) && file.toString().matches(".*\\.(mir|ll|bc)"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new UsageError(folder + " has no .mir, .ll or .bc file", "");
            }
            return files;
        }
    }

    private static Map<String, MachineFunction> functionsIn(String file, Settings settings, Console console)
            throws IOException {
        try (BufferedReader in = console.open(file)) {
            return FunctionsOf.read(in, settings);
        }
    }

    /** Shows progress in a long file, and keeps its functions for the launches of its kernels. */
    private static final class Watcher implements Validator.Listener {
        private static final int FUNCTIONS_A_LINE = 100;

        final Map<String, MachineFunction> originals = new ConcurrentHashMap<>();
        private final Console console;

        Watcher(Console console) {
            this.console = console;
        }

        @Override
        public void started(MachineFunction original) {
            originals.put(original.name(), original);
        }

        @Override
        public void finished(int count) {
            if (count % FUNCTIONS_A_LINE == 0) {
                console.printError("validated " + count + " functions\n");
            }
        }
    }

    /** Validates one file, and adds its reports to a list. */
    private static int validate(List<String> words, Console console, List<Validator.Report> reports, boolean sumsUp)
            throws IOException {
        OwnFlags own = new OwnFlags(words);
        String against = own.value("against");
        String function = own.value("function");
        int inputs = own.number("inputs", Validator.USUAL_INPUTS);
        int seed = own.number("seed", 1);
        MirInput input = new MirInput(own);
        LlcArguments arguments = own.rest(console);
        Settings settings = arguments.settings();
        String reading = against;
        try {
            Map<String, MachineFunction> others = against.isEmpty() ? null : functionsIn(against, settings, console);
            settings.passes = others == null ? settings.passes : List.of();
            reading = arguments.input();
            Validator validator = new Validator(settings, inputs, seed, function, others);
            Watcher watcher = new Watcher(console);
            validator.setListener(watcher);
            Release release;
            try (BufferedReader in = input.open(arguments, console)) {
                release = new Pipeline(settings, validator).run(in, Writer.nullWriter(), failure -> {});
            }
            if (validator.reports().isEmpty()) {
                throw new InputError(
                        SourceLine.NONE,
                        Console.nameOf(reading) + " has no function"
                                + (function.isEmpty() ? "" : " '" + function + "'"));
            }
            List<String> onMir = input.withMirNamed(own.left(), arguments.input());
            Findings findings = new Findings(validator.reports(), new LlcArguments(onMir), onMir, against, release);
            reports.addAll(findings.reports());
            String text = findings.text(
                    new TrialLaunches(watcher.originals, console),
                    new TrialLaunches(others == null ? Map.of() : others, console));
            console.write(arguments.output(), out -> out.write(text + (sumsUp ? Findings.summary(reports) : "")));
            if (input.isUnseen() && Findings.count(findings.reports(), Verdict.Differs.class) > 0) {
                console.printError("hint: those commands need the MIR, which --keep-mir OUT writes\n");
            }
            if (others == null) {
                RuleLoader.idleWarnings(settings).forEach(warning -> console.printError(warning.render()));
            }
            return Findings.count(findings.reports(), Verdict.Differs.class) > 0
                    ? FAILED
                    : Findings.count(findings.reports(), Verdict.Unknown.class) > 0 ? UNDECIDED : DONE;
        } catch (InputError e) {
            console.report(e, Diagnostic.Severity.ERROR, input.nameFor(reading));
            return FAILED;
        }
    }
}
