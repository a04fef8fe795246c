package dev.gisel.checks.internal.run;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.api.internal.UsageError;
import dev.gisel.checks.internal.run.TestFile.Statement;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A RUN line cut into commands. Paths are substituted into finished words, so that no path is read as syntax. */
final class RunLine {
    /** Longer spellings come first. */
    private static final List<String> REDIRECTIONS =
            List.of("2>&1", "1>&2", ">&2", "2>>", "1>>", "&>", ">&", "2>", "1>", ">>", ">", "<");

    private static final List<String> JOINS = List.of("&&", "||", "|", ";");

    /** @param target the file, or empty where one stream joins another */
    record Redirection(String operator, String target) {
        boolean writesFile() {
            return !operator.equals("<") && !target.isEmpty();
        }
    }

    /** @param join what stands between the previous command and this one */
    record Command(String join, List<String> words, List<Redirection> redirections) {}

    final SourceLine line;
    final List<Command> commands = new ArrayList<>();

    private final UnaryOperator<String> substitute;

    /** Throws {@link InputError} or {@link Unsupported}. */
    RunLine(Statement statement, UnaryOperator<String> substitute) {
        this.line = statement.line();
        this.substitute = substitute;
        String text = statement.text();
        String operator = ";";
        int start = 0;
        char quote = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\\' && quote != '\'') {
                at++;
            } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else if (quote == 0 && !operatorAt(text, at).isEmpty()) {
                add(operator, text.substring(start, at));
                operator = operatorAt(text, at);
                start = at + operator.length();
                at = start - 1;
            }
        }
        if (!operator.equals(";") || !text.substring(start).isBlank()) {
            add(operator, text.substring(start));
        }
        for (Command command : commands) {
            if (command.words.isEmpty()) {
                throw new InputError(line, "a command is missing in this RUN line");
            }
        }
    }

    private static String operatorAt(String text, int at) {
        char c = text.charAt(at);
        boolean namesStream = (c == '1' || c == '2') && (at == 0 || text.charAt(at - 1) <= ' ');
        if (!namesStream && "<>&|;`".indexOf(c) < 0) {
            return "";
        }
        for (List<String> table : List.of(REDIRECTIONS, JOINS)) {
            for (String operator : table) {
                if (text.startsWith(operator, at)) {
                    return operator;
                }
            }
        }
        if (!namesStream) {
            throw new Unsupported("needs a shell, for '" + c + "'");
        }
        return "";
    }

    /** Takes an operator and the text up to the next one. */
    private void add(String operator, String text) {
        List<String> words = words(text);
        if (JOINS.contains(operator)) {
            commands.add(new Command(operator, words, new ArrayList<>()));
            return;
        }
        boolean needsFile = !Character.isDigit(operator.charAt(operator.length() - 1));
        if (needsFile && words.isEmpty()) {
            throw new InputError(line, "a file must follow '" + operator + "'");
        }
        Command command = commands.get(commands.size() - 1);
        command.redirections.add(new Redirection(operator, needsFile ? words.remove(0) : ""));
        command.words.addAll(words);
    }

    private List<String> words(String text) {
        try {
            List<String> words = new ArrayList<>(ShellWords.split(text));
            words.replaceAll(substitute);
            return words;
        } catch (UsageError e) {
            throw new InputError(line, e.toDiagnostic().message());
        }
    }
}
