package dev.gisel.semantics.internal.judge;

import java.util.Map;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what LLVM says when it fails. */
record LlcMessages(String text) {
    private static final Pattern CULPRIT =
            Pattern.compile("Running pass '.*' on function '@(.*)'|^- function: +(.*)", Pattern.MULTILINE);
    private static final Pattern COMPLAINT =
            Pattern.compile("\\*\\*\\* Bad machine code: (.*) \\*\\*\\*|(?:LLVM ERROR|error): (.*)");
    private static final Pattern REFUSAL = Pattern.compile("(.*?): .*?\\b(G_\\w+(?: intrinsic\\([^)]*\\))?).*");

    private static final Map<String, String> WORDS_OF_PASSES = Map.of("unable to legalize", "legalizer", "unable to map", "regbankselect", "cannot select", "instruction-select");

/** Returns the name of the function that ended the run, or empty. */
    String culprit() {
        return firstGroup(CULPRIT.matcher(text), "");
    }

    /** Whether it got past reading. */
    boolean isInAPass() {
        return text.contains("Running pass ");
    }

    boolean blamesTheMir() {
        return text.contains("*** Bad machine code");
    }

    String complaint() {
        return firstGroup(COMPLAINT.matcher(text), "it ended without a message");
    }

    /** Returns the remark on a function that a pass refused. */
    String refusalOf(String function) {
        Pattern remark =
                Pattern.compile("remark: (?:<unknown>:0:0: )?(.*) \\(in function: " + Pattern.quote(function) + "\\)");
        return firstGroup(remark.matcher(text), "it marks the function failedISel");
    }

    /** Returns the pass whose words these are, or empty. */
static String passThatSays(String refusal) {
 return WORDS_OF_PASSES.entrySet().stream().filter(words -> refusal.startsWith(words.getKey())).map(Map.Entry::getValue).findFirst().orElse("");
}

/** Keeps of a refusal its words and its opcode. */
    static String causeOf(String refusal) {
        Matcher parts = REFUSAL.matcher(refusal);
        return parts.matches() ? parts.group(1) + ": " + parts.group(2) : Finding.generalized(refusal);
    }

    private static String firstGroup(Matcher matcher, String otherwise) {
        return !matcher.find()
                ? otherwise
                : matcher.group(matcher.group(1) == null ? 2 : 1).strip();
    }
}
