package dev.gisel.checks.internal.run;

import dev.gisel.checks.internal.run.TestFile.Keyword;
import dev.gisel.checks.internal.run.TestFile.Statement;
import dev.gisel.gmir.internal.ir.InputError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A test's RUN lines, with what {@code DEFINE:} defines and the branches of {@code %if} put in. */
final class Script {
    private static final int LONGEST_LINE = 100_000;

    /** Stands for {@code %%} meanwhile. A line cannot hold it. */
    private static final String PERCENT = "\n";

    private static final Pattern DEFINITION = Pattern.compile("(%\\{[A-Za-z_][\\w:-]*})\\s*=\\s*(.*)", Pattern.DOTALL);
    private static final Pattern ELSE = Pattern.compile("\\s*%else\\s*%\\{");

    /** The oldest comes first, and is put in last. */
    private final Map<String, String> defined = new LinkedHashMap<>();

    private Script() {}

    /** Throws {@link InputError}. */
    static List<Statement> of(TestFile test) {
        Script script = new Script();
        List<Statement> lines = new ArrayList<>();
        for (Statement statement : test.statements(Keyword.RUN, Keyword.DEFINE, Keyword.REDEFINE)) {
            String text = statement.text().replace("%%", PERCENT);
            if (statement.keyword() == Keyword.RUN) {
                String expanded = script.withDefinitions(withBranches(text, statement), statement);
                lines.add(statement.withText(expanded.replace(PERCENT, "%%")));
            } else {
                script.define(text, statement);
            }
        }
        return lines;
    }

    private void define(String text, Statement statement) {
        Matcher definition = DEFINITION.matcher(text);
        if (!definition.matches()) {
            throw new InputError(statement.line(), "expected '%{name} = value' after " + statement.keyword() + ":");
        }
        String name = definition.group(1);
        boolean isNew = defined.put(name, definition.group(2)) == null;
        if (isNew != (statement.keyword() == Keyword.DEFINE)) {
            throw new InputError(
                    statement.line(),
                    name + (isNew ? " is not defined yet" : " is defined already"),
                    "write " + (isNew ? Keyword.DEFINE : Keyword.REDEFINE) + ":");
        }
    }

    private String withDefinitions(String text, Statement statement) {
        List<Map.Entry<String, String>> newestFirst = new ArrayList<>(defined.entrySet());
        Collections.reverse(newestFirst);
        String expanded = text;
        for (Map.Entry<String, String> definition : newestFirst) {
            long uses = expanded.split(Pattern.quote(definition.getKey()), -1).length - 1L;
            if (expanded.length() + uses * definition.getValue().length() > LONGEST_LINE) {
                throw new InputError(statement.line(), "this line grows past " + LONGEST_LINE + " characters");
            }
            expanded = expanded.replace(definition.getKey(), definition.getValue());
        }
        return expanded;
    }

    /** Goes from the last {@code %if} to the first, so that none has another inside it. */
    private static String withBranches(String whole, Statement statement) {
        String text = whole;
        for (int start = text.lastIndexOf("%if "); start >= 0; start = text.lastIndexOf("%if ", start - 1)) {
            int open = find("%{", text, start, statement);
            int close = find("%}", text, open + 2, statement);
            boolean holds =
                    FeatureExpression.anyIs(true, statement.withText(text.substring(start + "%if ".length(), open)));
            String chosen = holds ? text.substring(open + 2, close) : "";
            Matcher otherwise = ELSE.matcher(text).region(close + 2, text.length());
            if (otherwise.lookingAt()) {
                close = find("%}", text, otherwise.end(), statement);
                chosen = holds ? chosen : text.substring(otherwise.end(), close);
            }
            text = text.substring(0, start) + chosen + text.substring(close + 2);
        }
        return text;
    }

    private static int find(String mark, String text, int from, Statement statement) {
        int at = text.indexOf(mark, from);
        if (at < 0) {
            throw new InputError(statement.line(), "'" + mark + "' is missing after %if");
        }
        return at;
    }
}
