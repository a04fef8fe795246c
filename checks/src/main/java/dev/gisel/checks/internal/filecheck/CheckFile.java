package dev.gisel.checks.internal.filecheck;

import dev.gisel.checks.internal.filecheck.Directive.Kind;
import dev.gisel.gmir.Diagnostic;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The directives of a check file, with those and the variables that the flags add. */
final class CheckFile {
    final List<Directive> directives = new ArrayList<>();
    final List<Directive> implicitNots = new ArrayList<>();
    final CheckVariables bindings = new CheckVariables();

    private final LocatedText source;
    private final FileCheckOptions options;
    private final PatternParser patterns;

    /** Throws {@link BadChecks}. */
    CheckFile(LocatedText source, FileCheckOptions options) {
        this.source = source;
        this.options = options;
        this.patterns = new PatternParser(options);
        for (String definition : options.definitions) {
            define(definition);
        }
        for (String pattern : options.implicitNots) {
            implicitNots.add(implicitNot(pattern));
        }
        readDirectives();
    }

    private void define(String definition) {
        LocatedText flag = LocatedText.ofFlag("-D" + definition);
        try {
            patterns.define(Bytes.raw(definition), bindings);
        } catch (Malformed e) {
            throw located(e, flag, 2);
        } catch (NoValue e) {
            throw flag.error(2, e.reason, "");
        }
    }

    private Directive implicitNot(String pattern) {
        String name = "--implicit-check-not=";
        LocatedText flag = LocatedText.ofFlag(name + pattern);
        String text = Bytes.raw(pattern.stripTrailing());
        try {
            CheckPattern parsed = patterns.parse(nonEmpty(text), 0, false);
            return new Directive("IMPLICIT-CHECK", Kind.NOT, 1, text, parsed, flag, name.length());
        } catch (Malformed e) {
            throw located(e, flag, name.length());
        }
    }

    private void readDirectives() {
        Set<String> unused = new LinkedHashSet<>(options.checkPrefixes());
        DirectiveScanner scanner = new DirectiveScanner(source, options.checkPrefixes(), options.commentPrefixes());
        boolean hasLineToFollow = false;
        while (scanner.advance()) {
            Directive directive = directive(scanner);
            if (directive.kind().followsALine() && !hasLineToFollow) {
                throw source.error(
                        scanner.start,
                        directive.name() + " has no match before it to follow",
                        "start with " + directive.prefix() + ": or " + directive.prefix() + "-LABEL:");
            }
            hasLineToFollow |= !directive.kind().floats();
            unused.remove(directive.prefix());
            directives.add(directive);
        }
        boolean flagsSuffice = !implicitNots.isEmpty() && options.prefixes.isEmpty();
        if (!unused.isEmpty() && !flagsSuffice && (directives.isEmpty() || !options.allowUnusedPrefixes)) {
            throw new BadChecks(
                    FileCheck.UNUSABLE,
                    source.name,
                    "no check strings found with prefix " + String.join(", ", unused),
                    directives.isEmpty() ? "" : "--allow-unused-prefixes permits this");
        }
    }

    private Directive directive(DirectiveScanner found) {
        boolean keepsMargins = options.strictWhitespace && options.matchFullLines;
        int from = keepsMargins ? found.patternStart : found.afterBlanks(found.patternStart);
        int to = found.patternEnd;
        while (!keepsMargins && to > from && Bytes.isBlank(source.bytes[to - 1])) {
            to--;
        }
        byte[] bytes = Bytes.normalized(source.bytes, from, to, options.strictWhitespace);
        String text = Bytes.raw(bytes, 0, bytes.length);
        try {
            return new Directive(found.prefix, found.kind, found.count, text, pattern(found, text), source, from);
        } catch (Malformed e) {
            throw located(e, source, from);
        }
    }

    private CheckPattern pattern(DirectiveScanner found, String text) {
        if (found.kind == Kind.EMPTY) {
            if (!text.isEmpty()) {
                throw new Malformed(found.prefix + "-EMPTY takes no pattern");
            }
            return patterns.emptyLine();
        }
        CheckPattern pattern = found.literal
                ? patterns.literal(nonEmpty(text))
                : patterns.parse(nonEmpty(text), found.line, options.matchFullLines && found.kind != Kind.NOT);
        if (found.kind == Kind.LABEL && hasVariables(pattern)) {
            throw new Malformed(found.prefix + "-LABEL can neither define nor use a variable");
        }
        return pattern;
    }

    private static boolean hasVariables(CheckPattern pattern) {
        for (CheckPattern.Piece piece : pattern.pieces()) {
            Variable defined = piece.defines();
            if (piece instanceof CheckPattern.Computed || (defined != null && defined.format == null)) {
                return true;
            }
        }
        return !pattern.uses().isEmpty();
    }

    private static String nonEmpty(String text) {
        if (text.isEmpty()) {
            throw new Malformed("the pattern is empty");
        }
        return text;
    }

    private static BadChecks located(Malformed fault, LocatedText where, int offset) {
        return new BadChecks(
                fault.status, where.diagnostic(Diagnostic.Severity.ERROR, offset, Bytes.readable(fault.reason), ""));
    }
}
