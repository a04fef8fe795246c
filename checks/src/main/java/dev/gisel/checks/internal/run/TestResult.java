package dev.gisel.checks.internal.run;

import java.util.List;

/**
 * What came of a test file.
 *
 * @param note why it is unsupported, or what else there is to say; may be empty
 */
public record TestResult(String name, Status status, String note, List<Failure> failures, Functions functions) {
    public enum Status {
        PASS,
        FAIL,
        XFAIL,
        XPASS,
        UNSUPPORTED;

        public boolean isFailure() {
            return this == FAIL || this == XPASS;
        }
    }

    /**
     * A problem, and the RUN line that met it.
     *
     * @param remarks why llc gave up on the same function
     */
    public record Failure(int runLine, Problem problem, List<Problem> remarks) {}

    /** A function is unchecked when its file stopped short, is unsupported or is expected to fail. */
    public record Functions(int passed, int failed, int unchecked) {
        public Functions plus(Functions other) {
            return new Functions(passed + other.passed, failed + other.failed, unchecked + other.unchecked);
        }
    }

    /** The result of a file that failed before or beside its RUN lines. */
    public static TestResult broken(TestFile test, Problem problem) {
        return new TestResult(
                test.name(),
                Status.FAIL,
                "",
                List.of(new Failure(0, problem, List.of())),
                new Functions(0, 0, test.functionCount()));
    }

    public TestResult withNote(String text) {
        return new TestResult(name, status, text, failures, functions);
    }
}
