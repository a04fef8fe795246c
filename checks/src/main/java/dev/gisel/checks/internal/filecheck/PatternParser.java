package dev.gisel.checks.internal.filecheck;

import dev.gisel.checks.internal.filecheck.CheckPattern.Piece;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the patterns of one check file. Each distinct regular expression is compiled once. */
final class PatternParser {
    private static final int MAX_PIECES = 5000;

    private final FileCheckOptions options;
    private final Variables variables = new Variables();
    private final Map<String, Regex> regexes = new HashMap<>();
    private List<Piece> pieces = new ArrayList<>();
    private List<Variable> uses = new ArrayList<>();

    PatternParser(FileCheckOptions options) {
        this.options = options;
    }

    CheckPattern literal(String text) {
        return new CheckPattern(List.of(new CheckPattern.Literal(text)), List.of(), options.ignoreCase);
    }

    CheckPattern emptyLine() {
        return new CheckPattern(List.of(new CheckPattern.Literal("\n"), wild("$", null)), List.of(), false);
    }

    /** Reads a pattern that stands on {@code line}, or in a flag if that is 0. */
    CheckPattern parse(String text, int line, boolean fullLine) {
        pieces = new ArrayList<>();
        uses = new ArrayList<>();
        if (fullLine) {
            pieces.add(wild(options.strictWhitespace ? "^" : "^ *", null));
        }
        for (int at = 0; at < text.length(); ) {
            at = piece(text, at, line);
            if (pieces.size() > MAX_PIECES) {
                throw new Malformed("the pattern has more than " + MAX_PIECES + " parts");
            }
        }
        if (fullLine) {
            pieces.add(wild(options.strictWhitespace ? "$" : " *$", null));
        }
        return new CheckPattern(pieces, uses, options.ignoreCase);
    }

    /** Reads the {@code NAME=VALUE} or {@code #FORMAT,NAME=EXPRESSION} of a {@code -D} flag into {@code bindings}. */
    void define(String definition, CheckVariables bindings) {
        int equals = definition.indexOf('=');
        if (equals < 0) {
            throw new Malformed("a definition needs '=' and a value");
        }
        String value = definition.substring(equals + 1);
        if (definition.startsWith("#")) {
            NumericBlock block = new NumericBlock(definition.substring(1, equals) + ":" + value, variables, 0);
            if (block.defined == null || block.expression == null) {
                throw new Malformed("a numeric definition needs a name and a value");
            }
            bindings.set(block.defined, new CheckPattern.Computed(block.expression, block.format, null).text(bindings));
        } else {
            Variable variable = variables.defineString(name(definition.substring(0, equals)));
            if (!bindings.has(variable)) {
                bindings.set(variable, Bytes.of(value));
            }
        }
    }

    /** Adds the piece that starts at {@code at}, and returns where it ends. */
    private int piece(String text, int at, int line) {
        if (!opensBlock(text, at)) {
            int end = at + 1;
            while (end < text.length() && !opensBlock(text, end)) {
                end++;
            }
            pieces.add(new CheckPattern.Literal(text.substring(at, end)));
            return end;
        }
        if (text.charAt(at) == '{') {
            int end = text.indexOf("}}", at);
            if (end < 0) {
                throw new Malformed("'{{' is never closed by '}}'");
            }
            pieces.add(wild(text.substring(at + 2, end), null));
            return end + 2;
        }
        int end = substitutionEnd(text, at + 2);
        pieces.add(substitution(text.substring(at + 2, end), line));
        return end + 2;
    }

    /** Of three brackets in a row, the first is plain text. */
    private static boolean opensBlock(String text, int at) {
        char c = text.charAt(at);
        return c == '['
                ? text.startsWith("[[", at) && !text.startsWith("[[[", at)
                : c == '{' && text.startsWith("{{", at);
    }

    private static int substitutionEnd(String text, int start) {
        int depth = 0;
        for (int at = start; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\\') {
                at++;
            } else if (c == '[') {
                depth++;
            } else if (c == ']' && depth-- == 0) {
                if (text.startsWith("]]", at)) {
                    return at;
                }
                throw new Malformed("a ']' inside '[[' closes nothing", FileCheck.FAILED);
            }
        }
        throw new Malformed("'[[' is never closed by ']]'");
    }

    private Piece substitution(String inside, int line) {
        if (inside.startsWith("#")) {
            return numeric(inside.substring(1), line);
        }
        if (inside.startsWith("@")) {
            return lineOffset(inside, line);
        }
        int colon = inside.indexOf(':');
        if (colon >= 0) {
            Variable variable = variables.defineString(name(inside.substring(0, colon)));
            return wild(colon + 1 == inside.length() ? "()" : inside.substring(colon + 1), variable);
        }
        Variable variable = variables.string(name(inside));
        int definition = definitionOf(variable);
        if (definition >= 0) {
            return new CheckPattern.Again(definition);
        }
        uses.add(variable);
        return new CheckPattern.Use(variable);
    }

    private Piece lineOffset(String inside, int line) {
        CheckCursor in = new CheckCursor(inside);
        boolean named = in.take("@LINE");
        String sign = in.take("+") ? "+" : in.take("-") ? "-" : "";
        String digits = in.digits(10);
        if (!named || !in.done() || sign.isEmpty() != digits.isEmpty()) {
            throw new Malformed("expected [[@LINE]], [[@LINE+N]] or [[@LINE-N]]; [[#...]] takes any expression");
        }
        return numeric("@LINE" + sign + digits.replaceFirst("^0+(?=.)", ""), line);
    }

    private Piece numeric(String inside, int line) {
        NumericBlock block = new NumericBlock(inside, variables, line);
        for (Variable variable : block.used) {
            if (variable.introducedOn == line && definitionOf(variable) >= 0) {
                throw new Malformed(variable.name + " cannot be used in the directive that defines it");
            }
        }
        uses.addAll(block.used);
        return block.expression == null
                ? wild(block.format.regex(), block.defined)
                : new CheckPattern.Computed(block.expression, block.format, block.defined);
    }

    private int definitionOf(Variable variable) {
        int index = pieces.size() - 1;
        while (index >= 0 && pieces.get(index).defines() != variable) {
            index--;
        }
        return index;
    }

    private static String name(String text) {
        CheckCursor in = new CheckCursor(text);
        if (in.name().isEmpty() || !in.done()) {
            throw new Malformed("'" + text + "' is not a variable's name");
        }
        return text;
    }

    private Piece wild(String source, @Nullable Variable defines) {
        Regex regex = regexes.get(source);
        if (regex == null) {
            regex = new Regex(source, options.ignoreCase);
            regexes.put(source, regex);
        }
        return new CheckPattern.Wild(regex, defines);
    }
}
