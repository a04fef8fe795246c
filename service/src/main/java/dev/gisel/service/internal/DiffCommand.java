package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.OrderedWork;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.TestFinder;
import dev.gisel.service.internal.diff.Comparer;
import dev.gisel.service.internal.diff.Corpus;
import dev.gisel.service.internal.diff.Report;
import dev.gisel.service.internal.diff.ReportText;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** {@code gisel diff}. */
final class DiffCommand implements Command {
    private static final String HELP = """
            Usage: gisel diff [FLAGS] PATH... --rules FILE

            Compiles files, and those under folders, with and without the rules, and lists the functions that change, with
            their counts of instructions. A file is MIR, LLVM IR or bitcode. One with RUN lines is compiled by each of them;
            any other with the flags of 'gisel llc' that are given here. It writes no file.
            Exits 1 if a function fails only with the rules, or differs, or a file cannot be read; or else 3 if a validation
            is undecided.

              --rules FILE      the rules under trial; may be repeated
              --plugin JAR      the same from a Java plug-in
              --patch           shows how each function changes
              --validate        validates each function that changes
              --json            prints all this for tools
              --no-run-lines    takes the flags given here for every file
              --llc PATH        for LLVM IR or bitcode, the llc that translates it; default: as for 'gisel compile'
              --threads N       default: all cores
            """;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        Comparer comparer = new Comparer(own.isOn("patch"), own.isOn("validate"));
        boolean json = own.isOn("json");
        boolean obeysRunLines = !own.isOn("no-run-lines");
        String llc = own.value("llc");
        if (!own.value("o").isEmpty()) {
            throw new UsageError("diff writes no file", "redirect its output");
        }
        List<String> paths = own.takeOperands(LlcArguments.flagsWithValues().toArray(new String[0]));
        List<String> forRunLines = new OwnFlags(own.left()).takeMatching(Pattern.compile("--?(as-llvm|llvm)(=.*)?"));
        Settings settings = own.rest(console).settings();
        if (settings.rules == null || paths.isEmpty()) {
            throw new UsageError(
                    "diff needs --rules or --plugin, and a file or a folder", "'gisel diff --help' says more");
        }
        List<String> files = filesIn(paths, console);
        int threads = settings.threads;
        // Many files keep the cores busy by themselves.
        settings.threads = files.size() > 2 * threads ? 1 : threads;
        Corpus corpus = new Corpus(settings, forRunLines, obeysRunLines, llc, comparer);
        Report all = new Report(RuleLoader.declaredRules(settings));
        try (OrderedWork<Report> work = new OrderedWork<>(threads / settings.threads, part -> {
            all.add(part);
            console.printError(ReportText.errors(part));
            console.print(json ? "" : ReportText.changes(part));
        })) {
            for (String file : files) {
                String name = Console.nameOf(file);
                TestFile read = new TestFile(console.path(name), name, console.read(file));
                work.add(() -> corpus.compare(read));
            }
            work.finish();
        }
        console.print(json ? all.json() : ReportText.totals(all));
        if (all.isEmpty()) {
            console.printError("gisel: error: no function got through, with the rules or without\n");
        }
        return all.isEmpty() || all.isBad() ? FAILED : all.isUndecided() ? UNDECIDED : DONE;
    }

    private static List<String> filesIn(List<String> paths, Console console) throws IOException {
        Set<String> files = new LinkedHashSet<>();
        for (String path : paths) {
            if (path.equals(LlcArguments.STANDARD_STREAM)) {
                files.add(path);
            } else {
                TestFinder.under(console.path(path), List.of(".mir", ".ll", ".bc"))
                        .forEach(file -> files.add(console.asTyped(file.toString())));
            }
        }
        return List.copyOf(files);
    }
}
