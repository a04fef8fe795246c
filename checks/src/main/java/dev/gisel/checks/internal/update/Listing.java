package dev.gisel.checks.internal.update;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One function as llc printed it, in MIR or in assembly. */
record Listing(boolean isMir, List<String> lines) {
    private static final Pattern FUNCTION_SYMBOL = Pattern.compile("\\s*\\.type\\s+(.+),\\s*@function\\s*");
    private static final Pattern END_OF_CODE = Pattern.compile("\\.Lfunc_end[0-9]+:|\\s*\\.section\\s");
    private static final Pattern ALIAS = Pattern.compile(".*\\$local\\b.*");

    /** Returns the functions by name, in their order; none for output of another kind. */
    static Map<String, Listing> findAll(String output) {
        List<String> lines = output.lines().toList();
        Map<String, Listing> found = new LinkedHashMap<>();
        if (isMir(output)) {
            for (Body body : Body.findAll(lines)) {
                found.put(body.function(), new Listing(true, lines.subList(body.start(), body.end())));
            }
            return found;
        }
        String symbol = "";
        List<String> code = null;
        for (String line : lines) {
            Matcher type = FUNCTION_SYMBOL.matcher(line);
            if (code == null && type.matches()) {
                symbol = type.group(1);
            } else if (code == null && !symbol.isEmpty() && line.startsWith(symbol + ":")) {
                code = new ArrayList<>();
            } else if (code != null && END_OF_CODE.matcher(line).lookingAt()) {
                found.put(symbol.replaceFirst("^\\.L", "").replace("\"", ""), new Listing(false, code));
                code = null;
            } else if (code != null && !(code.isEmpty() && ALIAS.matcher(line).matches())) {
                code.add(line);
            }
        }
        return found;
    }

    static boolean isMir(String output) {
        return output.startsWith("---");
    }

    /** Whether the same CHECK lines serve both, which leaves the numbers of registers free. */
    boolean isLike(@Nullable Listing other) {
        return other != null && (equals(other) || checks("", "", false).equals(other.checks("", "", false)));
    }

    boolean hasOneBlock() {
        return lines.stream()
                        .filter(line -> line.stripLeading().startsWith("bb."))
                        .count()
                == 1;
    }

    /** Returns the CHECK lines, without their comment marks. */
    List<String> checks(String prefix, String function, boolean omitsOnlyLabel) {
        return isMir ? mirChecks(prefix, function, omitsOnlyLabel) : assemblyChecks(prefix, function);
    }

    private List<String> mirChecks(String prefix, String function, boolean omitsOnlyLabel) {
        // The printer puts quotes around an unusual name.
        String quote = function.matches("[A-Za-z_][\\w.]*") ? "" : "{{['\"]?}}";
        List<String> checks =
                new ArrayList<>(List.of(prefix + "-LABEL: name: " + quote + CheckPatterns.quoted(function)));
        for (String pattern : CheckPatterns.of(lines.subList(omitsOnlyLabel && hasOneBlock() ? 1 : 0, lines.size()))) {
            checks.add(prefix + (checks.size() == 1 ? ": " : "-NEXT: ") + pattern);
        }
        return checks;
    }

    private List<String> assemblyChecks(String prefix, String function) {
        String quote = function.matches("[A-Za-z_.$][\\w.$]*") ? "" : "{{\"?}}";
        List<String> checks =
                new ArrayList<>(List.of(prefix + "-LABEL: " + CheckPatterns.quoted(function) + quote + ":"));
        for (String line : lines) {
            String pattern = (line.startsWith("\t") || line.startsWith(" ") ? "  " : "")
                    + CheckPatterns.quoted(line.strip().replaceAll("[ \t]+", " "));
            if (!line.isBlank()) {
                checks.add(prefix + (checks.size() == 1 ? ":       " : "-NEXT:  ") + pattern);
            } else if (checks.size() > 1) {
                checks.add(prefix + "-EMPTY:");
            }
        }
        return checks;
    }
}
