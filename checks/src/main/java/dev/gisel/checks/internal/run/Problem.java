package dev.gisel.checks.internal.run;

import dev.gisel.checks.internal.filecheck.Mismatch;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.List;
import java.util.function.Supplier;

/**
 * One reason why a test failed.
 *
 * @param function the function that it is about, or empty
 * @param diff gives the lines of {@link Mismatch#diff()}, which cost too much to make for problems that are never shown
 */
public record Problem(String function, Diagnostic diagnostic, Supplier<List<String>> diff) {
    private static final String NAME_LABEL = "name:";

    public static Problem at(TestFile test, SourceLine line, String message, String hint) {
        return of(test, new InputError(line, message, hint).toDiagnostic(Diagnostic.Severity.ERROR, test.name()));
    }

    static Problem of(TestFile test, Diagnostic diagnostic) {
        return new Problem(
                diagnostic.file().equals(test.name()) ? test.functionAt(diagnostic.line()) : "", diagnostic, List::of);
    }

    public static Problem of(TestFile test, Mismatch mismatch) {
        Diagnostic diagnostic = mismatch.diagnostic();
        String label = mismatch.label();
        String symbol = label.replace("{{^}}", "").replaceFirst(":.*", "");
        if (test.isIr() && !symbol.isEmpty() && test.hasFunction(symbol)) {
            return new Problem(symbol, diagnostic, mismatch::diff);
        }
        String function = label.startsWith(NAME_LABEL)
                ? label.substring(NAME_LABEL.length()).replace("{{$}}", "").strip()
                : of(test, diagnostic).function;
        return new Problem(function, diagnostic, mismatch::diff);
    }
}
