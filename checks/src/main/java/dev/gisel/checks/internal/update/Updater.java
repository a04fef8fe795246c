package dev.gisel.checks.internal.update;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.api.internal.FileFaults;
import dev.gisel.checks.internal.run.Problem;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.TestResult;
import dev.gisel.checks.internal.run.TestRunner;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Writes a test's CHECK lines from what its RUN lines print now. */
public final class Updater {
    private static final int WARNINGS_SHOWN = 3;

    private Updater() {}

    /** Returns the result of the updated test. A test whose llc fails, or that is marked XFAIL, is left as it is. */
    public static TestResult update(TestFile test, TestRunner runner) {
        Outputs outputs = new Outputs();
        TestResult.Status status = runner.with("FileCheck", outputs).run(test).status();
        if ((status != TestResult.Status.PASS && status != TestResult.Status.PARTIAL) || test.expectsFailure()) {
            return runner.run(test);
        }
        Optional<String> shared = outputs.sharedWithSkipped();
        if (shared.isPresent()) {
            return runner.run(test).withNote("not updated: a line that did not run also uses " + shared.get());
        }
        String text = new String(test.bytes(), UTF_8);
        if (!Arrays.equals(text.getBytes(UTF_8), test.bytes())) {
            return notUpdated(test, "it is not UTF-8, and would lose bytes");
        }
        String updated = CheckLineEditor.rewrite(text, test.isIr(), outputs);
        List<String> notes = new ArrayList<>();
        if (!updated.equals(text)) {
            try {
                InPlace.replace(test.path(), test.bytes(), updated.getBytes(UTF_8));
            } catch (IOException e) {
                return notUpdated(test, FileFaults.cause(e));
            }
            notes.add("updated");
        }
        outputs.warnings.stream().limit(WARNINGS_SHOWN).forEach(notes::add);
        if (outputs.warnings.size() > WARNINGS_SHOWN) {
            notes.add("and " + (outputs.warnings.size() - WARNINGS_SHOWN) + " more like these");
        }
        return runner.run(new TestFile(test.path(), updated.getBytes(UTF_8))).withNote(String.join("; ", notes));
    }

    private static TestResult notUpdated(TestFile test, String cause) {
        return TestResult.broken(test, Problem.at(test, SourceLine.NONE, "cannot update the file: " + cause, ""));
    }
}
