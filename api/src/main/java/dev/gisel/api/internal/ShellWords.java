package dev.gisel.api.internal;

import java.util.ArrayList;
import java.util.List;

/** Splits a command line into words as a POSIX shell does, with quotes and backslashes but no expansion. */
public final class ShellWords {
    private ShellWords() {}

    /** Returns the word as a shell needs it, to take it as one word and as plain text. */
    public static String quote(String word) {
        return word.matches("[\\w./=,+:@%-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /**
     * Returns the words up to any comment.
     *
     * @throws UsageError if a quote is not closed
     */
    public static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        int at = 0;
        while (at < line.length()) {
            char c = line.charAt(at++);
            if (c == '\\'
                    && at < line.length()
                    && (quote == 0 || (quote == '"' && "\"\\$`".indexOf(line.charAt(at)) >= 0))) {
                word.append(line.charAt(at++));
            } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else if (quote == 0 && c == '#' && !inWord) {
                break;
            } else if (quote != 0 || c > ' ') {
                word.append(c);
            } else {
                if (inWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                inWord = false;
                continue;
            }
            inWord = true;
        }
        if (quote != 0) {
            throw new UsageError("the quote " + quote + " is not closed", "");
        }
        if (inWord) {
            words.add(word.toString());
        }
        return words;
    }
}
