package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import java.util.List;
import java.util.function.Predicate;

/** Tells the releases' spellings apart. */
final class Dialects {
    private static final List<String> SHORT_FLOATS = List.of(" f0x", " +inf", " -inf", " +qnan", " -qnan", "nan(0x");

    private Dialects() {}

    /** Returns the oldest release that could have written a line of a function. */
    static Release oldestWriterOf(String line) {
        int start = MirReader.indentOf(line);
        if (start == line.length() || line.charAt(start) == '#' || line.charAt(start) == ';') {
            return Release.DEFAULT;
        }
        for (Release release : Release.ALL) {
            if (release != Release.DEFAULT && shows(release, line, start)) {
                return release;
            }
        }
        return Release.DEFAULT;
    }

    private static boolean shows(Release release, String line, int start) {
        for (String field : release.newFields()) {
            if (line.startsWith(field, start)) {
                return true;
            }
        }
        int comment = line.indexOf(';');
        String code = comment < 0 ? line : line.substring(0, comment);
        if (line.startsWith("INLINEASM", start)) {
            return release.has(Release.Trait.ASSEMBLY_FLAGS_IN_WORDS)
                    && line.matches(".*\", [a-z ]*dialect.*|\\s*INLINEASM &\\w+, [a-z].*");
        }
        return (release.hasKinds() && hasKind(code))
                || (release.has(Release.Trait.SHORT_FLOATS)
                        && code.contains("G_FCONSTANT")
                        && SHORT_FLOATS.stream().anyMatch(code::contains))
                || release.namesRenamedOpcode(code);
    }

    // A type stands first in brackets, or after the "N x" that does. Between backquotes stands IR, which is all kinds.
    private static boolean hasKind(String code) {
        int end = code.indexOf('`') < 0 ? code.length() : code.indexOf('`');
        for (int open = code.indexOf('('); open >= 0 && open < end; open = code.indexOf('(', open + 1)) {
            int at = code.startsWith("<", open + 1) ? code.indexOf("x ", open) + 2 : open + 1;
            at += code.startsWith("bf", at) ? 1 : 0;
            if (at > open
                    && at + 1 < code.length()
                    && (code.charAt(at) == 'i' || code.charAt(at) == 'f')
                    && Cursor.isDigit(code.charAt(at + 1))
                    && code.lastIndexOf("name:", open) < 0) {
                return true;
            }
        }
        return false;
    }

    static InputError notIn(Release release, Release.Trait trait, Cursor in, int position, String what) {
        return notIn(release, other -> other.has(trait), in, position, what);
    }

    /** Returns the error for a spelling that only other releases have, of which there must be one. */
    static InputError notIn(Release release, Predicate<Release> has, Cursor in, int position, String what) {
        Release other = Release.ALL.stream().filter(has).findFirst().orElseThrow();
        return in.error(
                position,
                what + " belongs to " + other + ", but the file is read as " + release,
                "a file keeps to one release, and '--llvm " + other.number() + "' chooses that one");
    }
}
