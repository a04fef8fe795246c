package dev.gisel.service.internal.compile;

import dev.gisel.gmir.internal.module.Yaml;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A MIR file as LLVM or gisel prints it, cut into its module and its functions without parsing them. */
record MirText(String module, List<Function> functions) {
    private static final String START = "\n---\n";
    private static final Pattern NAME = Pattern.compile("^name: +(.*)$", Pattern.MULTILINE);
    private static final Pattern FAILED = Pattern.compile("^failedISel: +true", Pattern.MULTILINE);

    /** One function's document. Its name is spelled as in the file, with any quotes. */
    record Function(String name, String text) {
        static Function of(String text) {
            Matcher name = NAME.matcher(text);
            return new Function(name.find() ? name.group(1) : "", text);
        }

        /** Returns a function that LLVM will compile from its IR with its other selector, SelectionDAG. */
        static Function givenUp(String name) {
            return new Function(name, "---\nname: " + name + "\nfailedISel: true\nbody: |\n  bb.0:\n...\n");
        }

        boolean isUnnamed() {
            return name.equals("''");
        }

        boolean hasFailed() {
            return FAILED.matcher(text).find();
        }

        /** Returns the name as the IR spells it, without quotes. */
        String irName() {
            return Yaml.plain(name).text();
        }
    }

    static MirText read(Path file) throws IOException {
        String text = Files.readString(file);
        List<Function> functions = new ArrayList<>();
        int first = text.startsWith(START.substring(1)) ? 0 : nextStart(text, 0);
        for (int start = first; start < text.length(); ) {
            int next = nextStart(text, start);
            functions.add(Function.of(text.substring(start, next)));
            start = next;
        }
        return new MirText(text.substring(0, first), functions);
    }

    private static int nextStart(String text, int from) {
        int found = text.indexOf(START, from);
        return found < 0 ? text.length() : found + 1;
    }

    Path write(Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(module);
            for (Function function : functions) {
                out.write(function.text);
            }
        }
        return file;
    }

    /** Returns the function that holds a line, counted from 1, if one does. */
    @Nullable
    Function functionAt(int line) {
        long passed = module.lines().count();
        for (Function function : functions) {
            long end = passed + function.text.lines().count();
            if (passed < line && line <= end) {
                return function;
            }
            passed = end;
        }
        return null;
    }

    MirText changing(UnaryOperator<String> change) {
        return new MirText(
                module,
                functions.stream()
                        .map(function -> new Function(function.name, change.apply(function.text)))
                        .toList());
    }

    /** Changes each function that an earlier text has too. The change gets the earlier one first. */
    MirText changing(MirText earlier, BinaryOperator<String> change) {
        Map<String, Function> before = earlier.byName();
        List<Function> changed = new ArrayList<>();
        for (Function function : functions) {
            Function old = before.get(function.name);
            changed.add(
                    old == null || old.equals(function)
                            ? function
                            : new Function(function.name, change.apply(old.text, function.text)));
        }
        return new MirText(module, changed);
    }

    Map<String, Function> byName() {
        Map<String, Function> named = new HashMap<>();
        for (Function function : functions) {
            named.put(function.name, function);
        }
        return named;
    }

    MirText keeping(Predicate<Function> wanted) {
        return new MirText(module, functions.stream().filter(wanted).toList());
    }
}
