package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the releases' spellings apart. */
final class Dialects {
    private static final Release NEWEST = Release.ALL.get(Release.ALL.size() - 1);

    private Dialects() {}

    /** Returns the release that a line of a function shows, if it shows one. This sees many lines, so it looks at each once. */
    static @Nullable Release writerOf(String line) {
        int start = MirReader.indentOf(line);
        if (start == line.length()
                || line.charAt(start) == '#'
                || line.startsWith("- ", start)
                || line.startsWith("name:", start)) {
            return null;
        }
        for (int index = 0; line.charAt(start) >= 'a' && index < Release.ALL.size(); index++) {
            for (String field : Release.ALL.get(index).ownFields()) {
                if (line.startsWith(field, start)) {
                    return Release.ALL.get(index);
                }
            }
        }
        char[] text = line.toCharArray();
        // Between backquotes stands IR, whose types all have kinds.
        for (int at = start; at < text.length - 2 && text[at] != ';' && text[at] != '`'; at++) {
            if (text[at] == '&') {
                return line.startsWith("INLINEASM", start) && line.matches(".*(\"|&\\w+), [a-z ]*dialect.*")
                        ? oldestWith(Release.Trait.ASSEMBLY_FLAGS_IN_WORDS)
                        : null;
            }
            if (text[at] == '(' && hasKind(line, text[at + 1] == '<' ? line.indexOf("x ", at) + 2 : at + 1)) {
                return oldestWith(Release.Trait.TYPE_KINDS);
            }
            if (text[at] == 'G'
                    && text[at + 2] == 'F'
                    && line.startsWith("G_FCONSTANT", at)
                    && isShortFloat(line.substring(at))) {
                return oldestWith(Release.Trait.SHORT_FLOATS);
            }
            if (text[at] == 'G' && text[at + 2] == 'C' && NEWEST.namesRenamedOpcode(line)) {
                return NEWEST;
            }
        }
        return null;
    }

    private static boolean hasKind(String line, int start) {
        int at = line.startsWith("bf", start) ? start + 1 : start;
        return at + 1 < line.length()
                && (line.charAt(at) == 'i' || line.charAt(at) == 'f')
                && Cursor.isDigit(line.charAt(at + 1));
    }

    private static boolean isShortFloat(String instruction) {
        return Stream.of(" f0x", "+inf", "-inf", "qnan", "nan(0x").anyMatch(instruction::contains);
    }

    private static Release oldestWith(Release.Trait trait) {
        return Release.ALL.stream()
                .filter(release -> release.has(trait))
                .findFirst()
                .orElseThrow();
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
