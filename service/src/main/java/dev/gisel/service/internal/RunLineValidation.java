package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.ShellWords;
import dev.gisel.checks.internal.run.LlcTool;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.semantics.internal.validate.Difference;
import dev.gisel.semantics.internal.validate.Validator;
import dev.gisel.semantics.internal.validate.Verdict;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** {@code check --validate}: validates what each RUN line's llc does, and fails the test on a difference. */
final class RunLineValidation implements LlcTool.SecondOpinion {
    private final List<Validator.Report> reports = Collections.synchronizedList(new ArrayList<>());

    @Override
    public List<InputError> objections(LlcArguments arguments, String mir) throws IOException {
        Validator validator = new Validator(arguments.settings(), Validator.USUAL_INPUTS, 1, "", null);
        new Pipeline(arguments.settings(), validator)
                .run(new BufferedReader(new StringReader(mir)), Writer.nullWriter(), failure -> {});
        reports.addAll(validator.reports());
        List<InputError> objections = new ArrayList<>();
        for (Validator.Report report : validator.reports()) {
            if (report.verdict() instanceof Verdict.Differs found) {
                Difference difference = found.difference();
                SourceLine line = new SourceLine(
                        report.line(),
                        mir.lines().skip(report.line() - 1L).findFirst().orElse(""));
                objections.add(new InputError(
                        line,
                        "the meaning differs after " + found.pass() + ": " + difference.what() + " is "
                                + difference.found() + ", not " + difference.expected(),
                        "rule " + found.rule() + "; to reproduce it, give 'gisel run'" + RunFlags.spell(found.inputs())
                                + " --print " + ShellWords.quote(difference.what())));
            }
        }
        return objections;
    }

    String summary() {
        return "Validation: " + Findings.totals(reports);
    }
}
