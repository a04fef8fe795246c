package dev.gisel.service.internal.diff;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Stretch;
import dev.gisel.api.internal.UsageError;
import dev.gisel.checks.internal.run.LlcCall;
import dev.gisel.checks.internal.run.LlvmIr;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.service.internal.compile.Llc;
import dev.gisel.service.internal.compile.Translation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Finds out how each file is to be compiled, and has it compared. Any thread may use an instance. */
public final class Corpus {
    private final Settings given;
    private final List<String> forRunLines;
    private final boolean obeysRunLines;
    private final String llc;
    private final Comparer comparer;

    /**
     * Takes the command's flags.
     *
     * @param given the settings for a file without RUN lines, with the rules under trial
     * @param forRunLines the flags that go before those of each RUN line
     * @param llc the program that translates LLVM IR; empty for the usual names
     */
    public Corpus(Settings given, List<String> forRunLines, boolean obeysRunLines, String llc, Comparer comparer) {
        this.given = given;
        this.forRunLines = forRunLines;
        this.obeysRunLines = obeysRunLines;
        this.llc = llc;
        this.comparer = comparer;
    }

    public Report compare(TestFile file) {
        Report report = new Report(List.of());
        try {
            List<LlcCall> calls = obeysRunLines && !LlvmIr.isBitcode(file.bytes()) ? LlcCall.allIn(file) : List.of();
            if (calls.isEmpty()) {
                Settings with = given.copy();
                with.stretch =
                        file.isIr() && with.passes == null && with.stretch == null ? Stretch.WHOLE : with.stretch;
                report.add(compare(file.name(), file, with, List.of()));
            }
            Set<List<String>> seen = new HashSet<>();
            for (LlcCall call : calls) {
                if (!call.obstacle().isEmpty() || seen.add(call.flags())) {
                    report.add(compare(file, call));
                }
            }
        } catch (InputError e) {
            String name = file.isIr() ? Translation.nameOf(file.name()) : file.name();
            report.omissions.add(new Report.Omission(
                    file.name(), e.toDiagnostic(Diagnostic.Severity.ERROR, name).render(), true));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return report;
    }

    /** A line that cannot run without the rules either says nothing of them. */
    private Report compare(TestFile file, LlcCall call) throws IOException {
        String input = file.name() + ":" + call.line();
        String obstacle = call.obstacle();
        try {
            if (obstacle.isEmpty()) {
                LlcArguments arguments = new LlcArguments(Stream.concat(forRunLines.stream(), call.flags().stream())
                        .toList());
                obstacle = obstacleTo(arguments, file);
                if (obstacle.isEmpty()) {
                    Settings with = arguments.settings();
                    with.stretch = with.passes == null && file.isIr()
                            ? Objects.requireNonNullElse(with.stretch, Stretch.WHOLE)
                            : with.stretch;
                    with.rules = given.rules;
                    with.threads = given.threads;
                    return compare(input, file, with, arguments.ruleSources());
                }
            }
        } catch (UsageError | InputError e) {
            obstacle = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        }
        Report report = new Report(List.of());
        report.omissions.add(new Report.Omission(input, obstacle, false));
        return report;
    }

    private static String obstacleTo(LlcArguments arguments, TestFile file) {
        if (arguments.ruleSources().stream().anyMatch(RuleLoader.Source::isPlugin)) {
            return "a test file may not load code";
        }
        return file.isIr() && !"true".equals(arguments.settings().switches.get("global-isel"))
                ? "it has no -global-isel"
                : "";
    }

    /** The rules that a RUN line names are on both sides. */
    private Report compare(String input, TestFile file, Settings with, List<RuleLoader.Source> own) throws IOException {
        with.warned = warning -> {};
        String mir = file.isIr()
                ? Translation.of(file.bytes(), file.name(), Llc.agreedWith(with, llc, file.bytes()), with, List.of())
                : new String(file.bytes(), StandardCharsets.UTF_8);
        Settings without = with.copy();
        without.rules = null;
        RuleLoader.load(own, without, Corpus::readRules);
        RuleLoader.load(own, with, Corpus::readRules);
        return comparer.compare(input, mir, without, with);
    }

    private static byte[] readRules(String name) throws IOException {
        if (!Files.isRegularFile(Path.of(name))) {
            throw new IOException("it is no file");
        }
        return Files.readAllBytes(Path.of(name));
    }
}
