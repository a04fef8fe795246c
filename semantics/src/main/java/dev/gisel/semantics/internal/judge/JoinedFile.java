package dev.gisel.semantics.internal.judge;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes one MIR file of many that have a function each, so that one process can compile them all. */
final class JoinedFile {
    private static final Pattern NAME = Pattern.compile("^name: +(\\w+) *$", Pattern.MULTILINE);
    private static final Pattern MODULE =
            Pattern.compile("^--- \\|\n(.*?)^\\.\\.\\.\n", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern DEFINITION = Pattern.compile("^ *define .*?}$", Pattern.MULTILINE | Pattern.DOTALL);

    /** Lines of a module that would mean something else, or be refused, beside another module's. */
    private static final Pattern PARTICULAR = Pattern.compile("^ *(?:[@!%]|attributes |target )", Pattern.MULTILINE);

    private JoinedFile() {}

    static String nameAt(int index) {
        return "joined" + index;
    }

    /** Returns the index that a name stands for, or -1. */
    static int indexOf(String name) {
        return name.matches("joined\\d{1,9}") ? Integer.parseInt(name.substring("joined".length())) : -1;
    }

    static boolean canTake(String mir) {
        Matcher module = MODULE.matcher(mir);
        return NAME.matcher(mir).find()
                && (module.find()
                        ? !PARTICULAR.matcher(module.group(1)).find()
                                && DEFINITION.matcher(module.group(1)).results().count() == 1
                        : !mir.contains("--- |"));
    }

    /** Gives each function the {@link #nameAt name of its place}. */
    static String of(List<String> mirs) {
        Set<String> declarations = new LinkedHashSet<>();
        List<String> definitions = new ArrayList<>();
        StringBuilder functions = new StringBuilder();
        for (int index = 0; index < mirs.size(); index++) {
            String mir = renamed(mirs.get(index), nameAt(index));
            Matcher module = MODULE.matcher(mir);
            boolean hasModule = module.find();
            Matcher definition = DEFINITION.matcher(
                    hasModule ? module.group(1) : "define void @" + nameAt(index) + "() { unreachable }");
            definition.results().forEach(found -> definitions.add(found.group()));
            definition.replaceAll("").lines().map(String::strip).forEach(declarations::add);
            functions
                    .append("---\n")
                    .append(mir, hasModule ? module.end() : 0, mir.length())
                    .append('\n');
        }
        String module = String.join("\n", declarations) + "\n" + String.join("\n", definitions);
        return "--- |\n" + module.strip().indent(2) + "...\n"
                + functions.toString().replaceAll("(?m)^---\n(#.*\n|\n)*---$", "---");
    }

    private static String renamed(String mir, String name) {
        Matcher old = NAME.matcher(mir);
        return old.find() ? old.replaceFirst("name: " + name).replaceAll("@" + nameIn(mir) + "\\b", "@" + name) : mir;
    }

    private static String nameIn(String mir) {
        return NAME.matcher(mir).results().findFirst().orElseThrow().group(1);
    }
}
