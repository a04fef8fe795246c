package dev.gisel.checks.internal.run;

import java.util.List;

/**
 * What came of a test file.
 *
 * @param note why it is unsupported, or what else there is to say; may be empty
 */
public record TestResult(
        String name, Status status, String note, List<Failure> failures, Functions functions, Lines lines) {
    public enum Status {
        PASS,
        FAIL,
        XFAIL,
        XPASS,
        PARTIAL,
        UNSUPPORTED;

        public boolean isFailure() {
            return this == FAIL || this == XPASS;
        }

        /** Whether nothing failed, but not all of the test ran. */
        public boolean isSkipped() {
            return this == PARTIAL || this == UNSUPPORTED;
        }
    }

    /**
     * A problem, and the RUN line that met it.
     *
     * @param remarks why llc gave up on the same function
     */
    public record Failure(int runLine, boolean handedOn, Problem problem, List<Problem> remarks) {}

    /** A function is unchecked when its file stopped short, did not run whole or is expected to fail. */
    public record Functions(int passed, int failed, int unchecked) {
        public Functions plus(Functions other) {
            return new Functions(passed + other.passed, failed + other.failed, unchecked + other.unchecked);
        }
    }

    /** How many RUN lines gisel ran, left to other programs, and skipped. */
    public record Lines(int ran, int handedOn, int skipped) {
        public static final Lines NONE = new Lines(0, 0, 0);

        public Lines plus(Lines other) {
            return new Lines(ran + other.ran, handedOn + other.handedOn, skipped + other.skipped);
        }
    }

    /** The result of a file that failed before or beside its RUN lines. */
    public static TestResult broken(TestFile test, Problem problem) {
        return new TestResult(
                test.name(),
                Status.FAIL,
                "",
                List.of(new Failure(0, false, problem, List.of())),
                new Functions(0, 0, test.functionCount()),
                Lines.NONE);
    }

    /** Puts a note before the one that is there. */
    public TestResult withNote(String text) {
        String both = text.isEmpty() || note.isEmpty() ? text + note : text + "; " + note;
        return new TestResult(name, status, both, failures, functions, lines);
    }
}
