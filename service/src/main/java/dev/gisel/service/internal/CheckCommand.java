package dev.gisel.service.internal;

import dev.gisel.api.internal.FileFaults;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.OrderedWork;
import dev.gisel.api.internal.UsageError;
import dev.gisel.checks.internal.Colors;
import dev.gisel.checks.internal.report.JunitReport;
import dev.gisel.checks.internal.report.TextReport;
import dev.gisel.checks.internal.run.LlcTool;
import dev.gisel.checks.internal.run.Problem;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.TestFinder;
import dev.gisel.checks.internal.run.TestResult;
import dev.gisel.checks.internal.run.TestRunner;
import dev.gisel.checks.internal.update.Updater;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.service.internal.compile.IrLlcTool;
import dev.gisel.service.internal.compile.Llc;
import dev.gisel.service.internal.compile.LlcFinder;
import dev.gisel.service.internal.compile.Need;
import dev.gisel.service.internal.compile.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** {@code gisel check}. */
final class CheckCommand implements Command {
    private static final String HELP = """
            Usage: gisel check [FLAGS] PATH...

            Runs test files, and the .mir and .ll files under folders, by their RUN lines. No shell is used, and no other
            program without --llc. Exits 1 if a test failed or none ran, or else 3 if one ran only in part.

              --update         writes the CHECK lines from what the RUN lines print now, then runs the tests
              --validate       also fails a test if a pass changes a function's meaning, as 'gisel validate' does
              --filter REGEX   only the tests whose path matches
              --rules FILE     rules for every RUN line, before the built-in ones; may be repeated
              --plugin JAR     the same from a Java plug-in
              --as-llvm        switches off all corrections of LLVM; --as-llvm=NAME,... only those
              --llvm RELEASE   the release to speak in every RUN line, as in 'gisel llc'; --llc llc-23 implies 23
              --junit FILE     also writes a JUnit XML report
              --llc PATH       runs LLVM IR as 'gisel compile' does, and hands what is not gisel's to this llc and its tools
              --color          colours the report even when it does not go to a terminal
              --threads N      default: all cores
            """;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public boolean fitsDaemon(List<String> words, Console console) {
        return !new OwnFlags(words).isOn("update");
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags flags = new OwnFlags(words);
        boolean update = flags.isOn("update");
        boolean validate = flags.isOn("validate");
        String filter = flags.value("filter");
        String llc = flags.value("llc");
        String junit = flags.value("junit");
        TextReport report = new TextReport(Colors.when(flags.isOn("color") || console.showsColors()));
        int threads = flags.threads(console);
        List<String> llcArguments = new ArrayList<>(flags.takeMatching(Pattern.compile("--?as-llvm(=.*)?")));
        flags.values("llvm").forEach(release -> llcArguments.add("--llvm=" + release));
        flags.values("rules").forEach(file -> llcArguments.add("--rules=" + file));
        flags.values("plugin").forEach(jar -> llcArguments.add("--plugin=" + jar));
        List<String> tests = find(flags.operands("check"), filter, update, console);

        // Many files keep the cores busy by themselves.
        llcArguments.add("--threads=" + (tests.size() > 2 * threads ? 1 : threads));
        Llc program = llc.isEmpty() ? null : Llc.find(llc, Need.of(new LlcArguments(llcArguments).settings()));
        // With the oldest release at hand, each line still shows for itself whether it needs a later one.
        if (program != null && program.release() != Release.DEFAULT) {
            llcArguments.add("--llvm=" + program.release().number());
        }
        RunLineValidation validation = new RunLineValidation();
        LlcTool onMir =
                new LlcTool(llcArguments, file -> Files.readAllBytes(console.path(file)), validate ? validation : null);
        TestRunner withoutMc = program == null
                ? TestRunner.withLlc(onMir)
                : Programs.addedTo(TestRunner.withLlc(new IrLlcTool(new LlcFinder(llc), onMir)), program);
        TestRunner runner = LlvmMcTool.addedTo(withoutMc, llcArguments);
        List<TestResult> results = new ArrayList<>();
        try (OrderedWork<TestResult> work = new OrderedWork<>(threads, result -> {
            results.add(result);
            if (!junit.equals(LlcArguments.STANDARD_STREAM)) {
                console.print(report.entry(result, results.size(), tests.size()));
            }
        })) {
            for (String test : tests) {
                work.add(() -> runOne(test, runner, update, console));
            }
            work.finish();
        }
        if (!junit.equals(LlcArguments.STANDARD_STREAM)) {
            console.print(TextReport.summary(results) + (validate ? validation.summary() : ""));
        }
        if (!junit.isEmpty()) {
            console.write(junit, out -> JunitReport.write(results, out));
        }
        onMir.idleRules().forEach(warning -> console.printError(warning.render()));
        return status(results, console);
    }

    private static List<String> find(List<String> paths, String filter, boolean update, Console console)
            throws IOException {
        if (paths.isEmpty()) {
            throw new UsageError("check needs a test file or a folder", "'gisel check --help' says more");
        }
        if (update && paths.contains(LlcArguments.STANDARD_STREAM)) {
            throw new UsageError("--update cannot rewrite standard input", "name a file");
        }
        Set<String> tests = new LinkedHashSet<>();
        for (String path : paths) {
            tests.addAll(
                    path.equals(LlcArguments.STANDARD_STREAM)
                            ? List.of(path)
                            : TestFinder.under(console.path(path)).stream()
                                    .map(test -> console.asTyped(test.toString()))
                                    .toList());
        }
        if (!filter.isEmpty()) {
            try {
                Pattern wanted = Pattern.compile(filter);
                tests.removeIf(test -> !wanted.matcher(test).find());
            } catch (PatternSyntaxException e) {
                throw new UsageError("--filter is not a regular expression: " + e.getDescription(), "");
            }
        }
        return List.copyOf(tests);
    }

    private static TestResult runOne(String path, TestRunner runner, boolean update, Console console) {
        String name = Console.nameOf(path);
        try {
            TestFile test = new TestFile(console.path(name), name, console.read(path));
            return update ? Updater.update(test, runner) : runner.run(test);
        } catch (IOException e) {
            TestFile unread = new TestFile(console.path(name), name, new byte[0]);
            return TestResult.broken(unread, Problem.at(unread, SourceLine.NONE, FileFaults.cause(e), ""));
        }
    }

    private static int status(List<TestResult> results, Console console) {
        boolean ranAny = false;
        for (TestResult result : results) {
            if (result.status().isFailure()) {
                return FAILED;
            }
            ranAny |= result.status() != TestResult.Status.UNSUPPORTED;
        }
        if (!ranAny) {
            console.printError("gisel: error: no test was run: "
                    + (results.isEmpty() ? "none was found" : "all are unsupported") + "\n");
        }
        boolean ranInPart = results.stream().anyMatch(result -> result.status() == TestResult.Status.PARTIAL);
        return ranInPart ? UNDECIDED : ranAny ? DONE : FAILED;
    }
}
