package dev.gisel.semantics.internal.judge;

import dev.gisel.semantics.internal.validate.Difference;
import dev.gisel.semantics.internal.validate.Verdict;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A fault of the compiler.
 *
 * @param passes those that ran, of which the last is at fault
 * @param rule the rule at fault, or empty if that is not known
 * @param cause what tells this fault from others of its kind and pass, whatever function shows it
 * @param message says all that is known, in one line
 * @param differs the inputs and values of a difference; null for the other kinds
 */
public record Finding(
        Kind kind, List<String> passes, String rule, String cause, String message, Verdict.@Nullable Differs differs)
        implements Outcome {
    private static final Pattern PARTICULARS = Pattern.compile("[%$@][\\w.]+|(?<![A-Z_\\d])\\d+");

    public enum Kind {
        DIFFERENCE("difference"),
        CRASH("crash"),
        HANG("hang"),
        INVALID_OUTPUT("invalid output"),
        REFUSAL("refusal");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    /** Equal for findings that are taken for one fault. */
    public record Signature(Kind kind, String pass, String cause) implements Comparable<Signature> {
        @Override
        public int compareTo(Signature other) {
            return toString().compareTo(other.toString());
        }

        @Override
        public String toString() {
            return kind + " in " + pass + (cause.isEmpty() ? "" : ": " + cause);
        }
    }

    static Finding difference(Verdict.Differs differs, String rule) {
        Difference difference = differs.difference();
        String message = difference.what() + " is " + difference.found() + ", not " + difference.expected();
        return new Finding(Kind.DIFFERENCE, differs.passes(), rule, rule, message, differs);
    }

    /** Returns the same with a cause that is known, unless that is empty. */
    Finding causedBy(String known) {
        return known.isEmpty() ? this : new Finding(kind, passes, rule, known, message, differs).noting(known);
    }

    /** Returns the same with a remark in its message, unless that is empty. */
    Finding noting(String remark) {
        return remark.isEmpty() ? this : new Finding(kind, passes, rule, cause, message + " (" + remark + ")", differs);
    }

    /** Leaves out the registers and numbers of a message. */
    static String generalized(String message) {
        return PARTICULARS.matcher(message).replaceAll("#");
    }

    public String pass() {
        return passes.get(passes.size() - 1);
    }

    public Signature signature() {
        return new Signature(kind, pass(), cause);
    }
}
