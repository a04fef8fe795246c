package dev.gisel.checks.internal.filecheck;

import dev.gisel.checks.internal.filecheck.Directive.Kind;
import java.util.ArrayList;
import java.util.List;

/** Finds the directives of a check file: on each line the first, unless a comment prefix comes before it. */
final class DirectiveScanner {
    private static final List<Kind> SUFFIXED =
            List.of(Kind.NEXT, Kind.SAME, Kind.EMPTY, Kind.NOT, Kind.DAG, Kind.LABEL);
    private static final List<Kind> NEVER_NEGATED = List.of(Kind.NEXT, Kind.SAME, Kind.EMPTY, Kind.DAG);

    String prefix = "";
    Kind kind = Kind.PLAIN;
    int count;
    boolean literal;
    int line = 1;
    int start;
    int patternStart;
    int patternEnd;

    private final LocatedText source;
    private final byte[] bytes;
    private final List<String> commentPrefixes;
    private final List<String> prefixes;
    private final boolean[] startsAPrefix = new boolean[256];

    DirectiveScanner(LocatedText source, List<String> checkPrefixes, List<String> commentPrefixes) {
        this.source = source;
        this.bytes = source.bytes;
        this.commentPrefixes = commentPrefixes;
        this.prefixes = new ArrayList<>(checkPrefixes);
        prefixes.addAll(commentPrefixes);
        for (String each : prefixes) {
            startsAPrefix[each.charAt(0)] = true;
        }
    }

    /** Moves to the next directive, and returns whether there is one. */
    boolean advance() {
        for (int at = patternEnd; at < bytes.length; at++) {
            byte b = bytes[at];
            if (b == '\n') {
                line++;
            } else if (startsAPrefix[b & 0xff] && (at == 0 || !Bytes.isPrefixPart(bytes[at - 1])) && readAt(at)) {
                if (!commentPrefixes.contains(prefix)) {
                    return true;
                }
                at = patternEnd - 1;
            }
        }
        return false;
    }

    private boolean readAt(int at) {
        for (int i = 0; i < prefixes.size(); i++) {
            String candidate = prefixes.get(i);
            if (standsAt(candidate, at)) {
                prefix = candidate;
                start = at;
                if (readSuffix(at + candidate.length())) {
                    patternEnd = patternStart;
                    while (patternEnd < bytes.length && !Bytes.isLineEnd(bytes[patternEnd])) {
                        patternEnd++;
                    }
                    return true;
                }
            }
        }
        return false;
    }

    /** Reads from the end of the prefix to the colon, and returns whether that makes a directive. */
    private boolean readSuffix(int from) {
        int end = from;
        while (end < bytes.length && Bytes.isPrefixPart(bytes[end])) {
            end++;
        }
        if (commentPrefixes.contains(prefix)) {
            patternStart = end;
            return end == from && standsAt(":", end);
        }
        kind = Kind.PLAIN;
        count = 1;
        if (end == from) {
            return readColon(end);
        }
        if (bytes[from] != '-' && bytes[from] != '_') {
            return false;
        }
        String suffix = Bytes.raw(bytes, from + 1, end);
        boolean found = readKind(suffix, end) && readColon(end);
        if (found && bytes[from] == '_') {
            throw source.error(
                    start, "misspelled directive " + prefix + "_" + suffix, "write " + prefix + "-" + suffix);
        }
        return found;
    }

    private boolean readKind(String suffix, int end) {
        for (Kind candidate : SUFFIXED) {
            if (suffix.equals(candidate.name())) {
                kind = candidate;
                return true;
            }
        }
        if (suffix.startsWith("COUNT-")) {
            count = count(suffix.substring("COUNT-".length()));
            if (count <= 0 || !(standsAt(":", end) || standsAt("{", end))) {
                throw source.error(start, "a positive number and a colon must follow " + prefix + "-COUNT-", "");
            }
            return true;
        }
        for (Kind other : NEVER_NEGATED) {
            if ((suffix.equals("NOT-" + other) || suffix.equals(other + "-NOT")) && standsAt(":", end)) {
                throw source.error(start, "-NOT cannot be combined with -" + other, "");
            }
        }
        return false;
    }

    private static int count(String digits) {
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    private boolean readColon(int from) {
        int at = from;
        literal = standsAt("{", at);
        if (literal) {
            do {
                at = afterBlanks(at + 1);
                if (!standsAt("LITERAL", at)) {
                    return false;
                }
                at = afterBlanks(at + "LITERAL".length());
            } while (standsAt(",", at));
            if (!standsAt("}", at++)) {
                return false;
            }
        }
        patternStart = at + 1;
        return standsAt(":", at);
    }

    int afterBlanks(int from) {
        int at = from;
        while (at < bytes.length && Bytes.isBlank(bytes[at])) {
            at++;
        }
        return at;
    }

    private boolean standsAt(String text, int at) {
        for (int i = 0; i < text.length(); i++) {
            if (at + i >= bytes.length || bytes[at + i] != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
