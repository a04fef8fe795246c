package dev.gisel.gmir;

import java.util.Locale;

/**
 * A message about the input.
 *
 * @param file the input's name
 * @param line the line, from 1, or 0 if the message is about no line
 * @param column the column, from 1, or 0 if the message is about no line
 * @param sourceLine the text of that line
 * @param hint what to try, or empty
 */
public record Diagnostic(
        Severity severity, String file, int line, int column, String message, String sourceLine, String hint) {
    /** Whether the work was given up. */
    public enum Severity {
        ERROR,
        WARNING,
        REMARK
    }

    /** Returns {@code FILE:LINE:COLUMN: error: cause}, then the line, a caret and the hint, each with a newline. */
    public String render() {
        StringBuilder out = new StringBuilder(file.isEmpty() ? "gisel" : file);
        if (line > 0) {
            out.append(':').append(line).append(':').append(column);
        }
        out.append(": ")
                .append(severity.name().toLowerCase(Locale.ROOT))
                .append(": ")
                .append(message)
                .append('\n');
        if (!sourceLine.isEmpty()) {
            String before = sourceLine.substring(0, Math.max(0, Math.min(column - 1, sourceLine.length())));
            out.append(sourceLine)
                    .append('\n')
                    .append(before.replaceAll("[^\t]", " "))
                    .append("^\n");
        }
        if (!hint.isEmpty()) {
            out.append("hint: ").append(hint).append('\n');
        }
        return out.toString();
    }
}
