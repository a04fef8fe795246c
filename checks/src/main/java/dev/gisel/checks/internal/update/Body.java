package dev.gisel.checks.internal.update;

import dev.gisel.checks.internal.run.IrDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Where a function's body is among the lines of a MIR file, without the blank lines at its end.
 *
 * @param function the name, without quotes
 */
record Body(String function, int start, int end) {
    private static final Pattern END_OF_HEADING = Pattern.compile("[{}]\\s*(;.*)?$");

    static List<Body> findAll(List<String> lines) {
        List<Body> bodies = new ArrayList<>();
        String name = "";
        int start = 0;
        int end = 0;
        int keyIndent = -1;
        boolean inBody = false;
        for (int i = 0; i <= lines.size(); i++) {
            String line = i < lines.size() ? lines.get(i) : "...";
            String text = line.strip();
            if (line.startsWith("---") || line.startsWith("...")) {
                if (!name.isEmpty() && end > start) {
                    bodies.add(new Body(name, start, end));
                }
                name = "";
                end = 0;
                keyIndent = -1;
                inBody = false;
            } else if (inBody && !text.isEmpty() && indentOf(line).length() > keyIndent) {
                end = i + 1;
            } else if (!text.isEmpty()
                    && !text.startsWith("#")
                    && (keyIndent < 0 || indentOf(line).length() == keyIndent)) {
                keyIndent = indentOf(line).length();
                inBody = text.startsWith("body:");
                start = inBody ? i + 1 : start;
                name = text.startsWith("name:") ? scalar(text.substring("name:".length())) : name;
            }
        }
        return bodies;
    }

    /** Returns the lines that follow the heading of each function in LLVM IR, as empty bodies. */
    static List<Body> findAllInIr(List<String> lines) {
        List<Body> bodies = new ArrayList<>();
        Optional<String> name = Optional.empty();
        for (int i = 0; i < lines.size(); i++) {
            name = name.isPresent() ? name : IrDefinition.nameIn(lines.get(i));
            if (name.isPresent() && END_OF_HEADING.matcher(lines.get(i)).find()) {
                bodies.add(new Body(name.get(), i + 1, i + 1));
                name = Optional.empty();
            }
        }
        return bodies;
    }

    static String indentOf(String line) {
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    private static String scalar(String value) {
        return value.strip().replaceFirst("^(['\"])(.*)\\1\\s*(#.*)?$|\\s+#.*", "$2");
    }
}
