package dev.gisel.mc.internal.amdgpu;

import java.util.ArrayList;
import java.util.List;

/** Cuts the lines of an assembly file into tokens, and drops comments. */
final class Lexer {
    private boolean inComment;
    private boolean endedInRemark;

    static boolean isInWord(char letter) {
        return (letter < 128 && Character.isLetterOrDigit(letter)) || letter == '_' || letter == '.' || letter == '$';
    }

    /** Whether the last line ended inside a block comment. */
    boolean isInComment() {
        return inComment;
    }

    /** Whether the last line ended with a comment that runs to its end. */
    boolean endedInRemark() {
        return endedInRemark;
    }

    List<Token> tokens(String line) {
        List<Token> tokens = new ArrayList<>();
        endedInRemark = false;
        int at = 0;
        while (at < line.length() && !endedInRemark) {
            char first = line.charAt(at);
            if (inComment) {
                int end = line.indexOf("*/", at);
                inComment = end < 0;
                at = inComment ? line.length() : end + 2;
            } else if (line.startsWith("/*", at)) {
                inComment = true;
                at += 2;
            } else if (first == ';'
                    || line.startsWith("//", at)
                    || (first == '#' && tokens.isEmpty() && line.stripLeading().startsWith("#"))) {
                endedInRemark = true;
            } else if (first == ' ' || first == '\t') {
                at++;
            } else {
                int end = isInWord(first) ? endOfWord(line, at) : line.offsetByCodePoints(at, 1);
                tokens.add(new Token(line.substring(at, end), at + 1));
                at = end;
            }
        }
        return tokens;
    }

    private static int endOfWord(String line, int start) {
        boolean isNumber = Character.isDigit(line.charAt(start)) || line.charAt(start) == '.';
        String exponents = !isNumber ? "" : line.regionMatches(true, start, "0x", 0, 2) ? "pP" : "eE";
        int end = start + 1;
        while (end < line.length()
                && (isInWord(line.charAt(end))
                        || ("+-".indexOf(line.charAt(end)) >= 0 && exponents.indexOf(line.charAt(end - 1)) >= 0))) {
            end++;
        }
        return end;
    }
}
