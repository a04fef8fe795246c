package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Takes a command's own flags out of its arguments, and leaves the rest for {@link LlcArguments}. */
final class OwnFlags {
    private final List<String> words;

    OwnFlags(List<String> arguments) {
        words = new ArrayList<>(arguments);
    }

    /** Takes {@code --name} and tells whether it was there. */
    boolean isOn(String name) {
        return words.removeIf(word -> word.equals("--" + name) || word.equals("-" + name));
    }

    /** Takes each {@code --name VALUE} and {@code --name=VALUE}. */
    List<String> values(String name) {
        return values(name, word -> false);
    }

    /** Also takes, after each value, the words that look like further ones. */
    List<String> values(String name, Predicate<String> isAnother) {
        List<String> values = new ArrayList<>();
        int at = 0;
        while (at < words.size()) {
            String[] parts = words.get(at).split("=", 2);
            if (!parts[0].equals("--" + name) && !parts[0].equals("-" + name)) {
                at++;
                continue;
            }
            words.remove(at);
            if (parts.length == 1 && at == words.size()) {
                throw new UsageError("--" + name + " needs a value", "");
            }
            values.add(parts.length == 2 ? parts[1] : words.remove(at));
            while (at < words.size() && isAnother.test(words.get(at))) {
                values.add(words.remove(at));
            }
        }
        return values;
    }

    /** Takes the words of a form. */
    List<String> takeMatching(Pattern form) {
        List<String> taken = words.stream().filter(form.asMatchPredicate()).toList();
        words.removeAll(taken);
        return taken;
    }

    /** Takes the words that are no flags. Only the flags named may have their value in the next word. */
    List<String> takeOperands(String... flagsWithValues) {
        for (String name : flagsWithValues) {
            values(name).forEach(value -> words.add("-" + name + "=" + value));
        }
        List<String> operands = words.stream()
                .filter(word -> !word.startsWith("-") || word.equals(LlcArguments.STANDARD_STREAM))
                .toList();
        words.removeAll(operands);
        return operands;
    }

    /** Returns the words that have not been taken. */
    List<String> left() {
        return List.copyOf(words);
    }

    /** Takes a flag's values and returns the last, or empty. */
    String value(String name) {
        List<String> values = values(name);
        return values.isEmpty() ? "" : values.get(values.size() - 1);
    }

    /** Takes a flag whose value is a whole number from 1 up. */
    int number(String name, int otherwise) {
        return number(name, 1, otherwise);
    }

    int number(String name, int least, int otherwise) {
        String value = value(name);
        if (!value.isEmpty() && (!value.matches("0|[1-9][0-9]{0,8}") || Integer.parseInt(value) < least)) {
            throw new UsageError(
                    "--" + name + " cannot be '" + value + "'", "it takes a whole number from " + least + " up");
        }
        return value.isEmpty() ? otherwise : Integer.parseInt(value);
    }

    /** Takes {@code --threads}, which defaults to the command's share of the cores. */
    int threads(Console console) {
        String value = value("threads");
        return value.isEmpty() ? console.threads() : LlcArguments.threads(value);
    }

    /** Returns what is left, for a command that takes no further flags. */
    List<String> operands(String command) {
        for (String word : words) {
            if (word.startsWith("-") && !word.equals(LlcArguments.STANDARD_STREAM)) {
                throw new UsageError("unknown flag '" + word + "'", "'gisel " + command + " --help' lists the flags");
            }
        }
        return words;
    }

    /** Reads what is left as llc's arguments. */
    LlcArguments rest(Console console) {
        LlcArguments arguments = new LlcArguments(words, console.threads());
        arguments.settings().warned =
                warning -> console.report(warning, Diagnostic.Severity.WARNING, arguments.input());
        arguments.settings().cancelled = console.caller()::hasLeft;
        if (!arguments.ruleSources().isEmpty()) {
            RuleLoader.load(arguments.ruleSources(), arguments.settings(), console::read);
        }
        return arguments;
    }
}
