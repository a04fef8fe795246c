package dev.gisel.checks.internal.update;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a printed body into patterns, in which each numbered register is a variable named after its opcode. */
final class CheckPatterns {
    private static final Pattern DEFINITION = Pattern.compile("(?<results>[^=]*) = (?:[a-z-]+ )*(?<opcode>[A-Z]\\w*)");
    private static final Pattern SPECIAL = Pattern.compile("%[0-9]+\\b|\\[(?=\\[|%[0-9])|\\{(?=\\{)");
    private static final String BLANK_LINE = "{{  $}}";

    private static final Map<String, String> SHORT_NAMES = Map.ofEntries(
            Map.entry("CONSTANT", "C"),
            Map.entry("FCONSTANT", "C"),
            Map.entry("IMPLICIT_DEF", "DEF"),
            Map.entry("MERGE_VALUES", "MV"),
            Map.entry("UNMERGE_VALUES", "UV"),
            Map.entry("INSERT_VECTOR_ELT", "IVEC"),
            Map.entry("EXTRACT_VECTOR_ELT", "EVEC"),
            Map.entry("SHUFFLE_VECTOR", "SHUF"),
            Map.entry("GLOBAL_VALUE", "GV"),
            Map.entry("INTRINSIC", "INT"),
            Map.entry("INTRINSIC_W_SIDE_EFFECTS", "INT"));

    private final Map<String, String> variables = new HashMap<>();
    private final Map<String, Integer> timesUsed = new HashMap<>();

    private CheckPatterns() {}

    static List<String> of(List<String> lines) {
        int indent = lines.isEmpty()
                ? 0
                : lines.get(0).length() - lines.get(0).stripLeading().length();
        CheckPatterns names = new CheckPatterns();
        List<String> patterns = new ArrayList<>();
        for (String line : lines) {
            patterns.add(line.isBlank() ? BLANK_LINE : names.pattern(line.substring(indent)));
        }
        return patterns;
    }

    /** Returns a pattern for exactly this text. */
    static String quoted(String text) {
        return new CheckPatterns().pattern(text);
    }

    private String pattern(String line) {
        Matcher definition = DEFINITION.matcher(line);
        int resultsEnd = definition.lookingAt() ? definition.end("results") : 0;
        return SPECIAL.matcher(line).replaceAll(found -> {
            String text = found.group();
            if (!text.startsWith("%")) {
                return "{{[" + text + "]}}";
            }
            if (found.start() < resultsEnd && !variables.containsKey(text)) {
                variables.put(text, newName(definition.group("opcode")));
                return "[[" + variables.get(text) + ":%[0-9]+]]";
            }
            return variables.containsKey(text) ? "[[" + variables.get(text) + "]]" : text;
        });
    }

    private String newName(String opcode) {
        String bare = opcode.startsWith("G_") ? opcode.substring(2) : opcode;
        String stem =
                SHORT_NAMES.getOrDefault(bare, Character.isDigit(bare.charAt(bare.length() - 1)) ? bare + "_" : bare);
        int earlier = timesUsed.merge(stem, 1, Integer::sum) - 1;
        return earlier == 0 ? stem : stem + earlier;
    }
}
