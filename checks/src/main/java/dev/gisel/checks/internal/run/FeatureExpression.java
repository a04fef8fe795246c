package dev.gisel.checks.internal.run;

import dev.gisel.checks.internal.run.TestFile.Statement;
import dev.gisel.gmir.internal.ir.InputError;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Evaluates the comma-separated expressions of a REQUIRES, UNSUPPORTED or XFAIL line. */
final class FeatureExpression {
    private static final int MAX_DEPTH = 100;
    private static final Pattern FEATURE = Pattern.compile("(?:[-+=._a-zA-Z0-9]++|\\{\\{.+?}})++");
    private static final Pattern REGEX_PART = Pattern.compile("\\{\\{(.+?)}}");
    private static final List<String> FEATURES =
            List.of("true", "gisel", "amdgpu-registered-target", "target=amdgcn-unknown-unknown", "system-" + system());

    private final Statement statement;
    private String rest;
    private int depth;

    private FeatureExpression(Statement statement) {
        this.statement = statement;
        this.rest = statement.text();
    }

    /** Whether any of the line's expressions has this value. Throws {@link InputError}. */
    static boolean anyIs(boolean value, Statement statement) {
        FeatureExpression condition = new FeatureExpression(statement);
        boolean found = false;
        do {
            found |= (condition.take("*") || condition.disjunction()) == value;
        } while (condition.take(",") && !condition.rest.isBlank());
        if (!condition.rest.isBlank()) {
            throw condition.expected("',', '&&' or '||'");
        }
        return found;
    }

    private static String system() {
        String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        return name.startsWith("mac") ? "darwin" : name.split(" ", -1)[0];
    }

    private boolean disjunction() {
        boolean value = conjunction();
        while (take("||")) {
            value |= conjunction();
        }
        return value;
    }

    private boolean conjunction() {
        boolean value = operand();
        while (take("&&")) {
            value &= operand();
        }
        return value;
    }

    private boolean operand() {
        if (++depth > MAX_DEPTH) {
            throw new InputError(statement.line(), "the condition is nested more than " + MAX_DEPTH + " deep");
        }
        boolean value = take("!") ? !operand() : take("(") ? parenthesized() : feature();
        depth--;
        return value;
    }

    private boolean parenthesized() {
        boolean value = disjunction();
        if (!take(")")) {
            throw expected("')'");
        }
        return value;
    }

    private boolean feature() {
        Matcher name = FEATURE.matcher(rest);
        if (!name.lookingAt()) {
            throw expected("a feature");
        }
        rest = rest.substring(name.end());
        try {
            String regex = REGEX_PART.matcher(Pattern.quote(name.group())).replaceAll("\\\\E(?:$1)\\\\Q");
            return FEATURES.stream().anyMatch(Pattern.compile(regex).asMatchPredicate());
        } catch (PatternSyntaxException e) {
            throw new InputError(statement.line(), "invalid regular expression in " + name.group());
        }
    }

    private boolean take(String token) {
        rest = rest.stripLeading();
        boolean found = rest.startsWith(token);
        if (found) {
            rest = rest.substring(token.length());
        }
        return found;
    }

    private InputError expected(String what) {
        return new InputError(
                statement.line(), "expected " + what + (rest.isEmpty() ? " at the end" : " at '" + rest + "'"));
    }
}
