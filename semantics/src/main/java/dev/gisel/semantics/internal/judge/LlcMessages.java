package dev.gisel.semantics.internal.judge;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what LLVM says when it fails, and its log of the passes that it began. */
record LlcMessages(String text) {
    private static final Pattern STEP = Pattern.compile("Executing Pass '(.*)' on Function '(.*)'");
    private static final Pattern BAD_FUNCTION = Pattern.compile("^- function: +(.*)", Pattern.MULTILINE);
    private static final Pattern COMPLAINT =
            Pattern.compile("\\*\\*\\* Bad machine code: (.*) \\*\\*\\*|(?:LLVM ERROR|error): (.*)");
    private static final Pattern REFUSAL = Pattern.compile("(.*?): .*?\\b(G_\\w+(?: intrinsic\\([^)]*\\))?).*");

    private static final Map<String, String> WORDS_OF_PASSES = Map.of(
            "unable to legalize",
            "legalizer",
            "unable to map",
            "regbankselect",
            "AMDGPU RegBankLegalize",
            "amdgpu-regbanklegalize",
            "cannot select",
            "instruction-select");

    /** Returns the name of the function that ended the run, or empty. */
    String culprit() {
        List<MatchResult> steps = steps();
        return firstGroup(
                BAD_FUNCTION.matcher(text),
                steps.isEmpty() ? "" : steps.get(steps.size() - 1).group(2));
    }

    private List<MatchResult> steps() {
        return STEP.matcher(text).results().toList();
    }

    /** Returns these passes up to the one that was under way, or whose analyses were. Before the first, that is none. */
    List<String> passesBegun(List<String> passes) {
        List<MatchResult> steps = steps();
        String function = culprit();
        int ended = 0;
        boolean isAnalysis = false;
        for (MatchResult step : steps) {
            if (step.group(2).equals(function)) {
                isAnalysis = ended == passes.size() || !letters(step.group(1)).equals(letters(passes.get(ended)));
                ended += isAnalysis ? 0 : 1;
            }
        }
        return passes.subList(0, Math.min(passes.size(), ended + (isAnalysis ? 1 : 0)));
    }

    /** LLVM's title for a pass is its name in other spelling. */
    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "").replace("register", "reg");
    }

    boolean blamesTheMir() {
        return text.contains("*** Bad machine code");
    }

    String complaint() {
        return firstGroup(COMPLAINT.matcher(text), "it ended without a message");
    }

    /** Returns the remark on a function that a pass refused. */
    String refusalOf(String function) {
        String ending = " (in function: " + function + ")";
        int end = text.indexOf(ending);
        return end < 0
                ? "it marks the function failedISel"
                : text.substring(text.lastIndexOf('\n', end) + 1, end)
                        .replaceFirst("^.*?remark: (<unknown>:0:0: )?", "");
    }

    /** Returns the pass whose words these are, or empty. */
    static String passThatSays(String refusal) {
        return WORDS_OF_PASSES.entrySet().stream()
                .filter(words -> refusal.startsWith(words.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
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
