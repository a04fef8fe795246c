package dev.gisel.gmir.internal.module;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The LLVM IR at the top of a MIR file. It is indexed, not parsed: passes ask only for a few facts of it. */
public final class IrModule {
    /** The module of a file that has none. */
    public static final IrModule NONE = new IrModule(List.of());

    private final List<String> lines;
    private final Map<String, Integer> functions = new HashMap<>();
    private final Map<String, String> definitions = new HashMap<>();
    private final Map<String, IrGlobal> globals = new ConcurrentHashMap<>();
    private String triple = "";

    /** Takes the module's lines without their common indentation. */
    public IrModule(List<String> lines) {
        this.lines = lines;
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            int start = 0;
            while (start < line.length() && line.charAt(start) <= ' ') {
                start++;
            }
            if (start < line.length()) {
                index(line, start, index);
            }
        }
    }

    private void index(String line, int start, int number) {
        char first = line.charAt(start);
        if (first == '%') {
            if (line.startsWith(
                    "= type ",
                    line.indexOf('=', line.startsWith("%\"", start) ? line.indexOf('"', start + 2) : start))) {
                define("%" + IrText.nameAt(line, start + 1), line);
            }
        } else if (first == '@' || first == '!') {
            define(first + IrText.nameAt(line, start + 1), line);
        } else if (line.startsWith("define ", start) || line.startsWith("declare ", start)) {
            functions.put(IrText.nameAt(line, line.indexOf('@') + 1), number);
        } else if (line.startsWith("attributes ", start)) {
            define("#" + IrText.nameAt(line, line.indexOf('#') + 1), line);
        } else if (line.startsWith("target triple", start)) {
            triple = IrText.nameAt(line, line.indexOf('"'));
        }
    }

    private void define(String name, String line) {
        definitions.put(name, line.substring(line.indexOf('=') + 1).strip());
    }

    public boolean isAbsent() {
        return lines.isEmpty();
    }

    public List<String> lines() {
        return lines;
    }

    /** Returns the module's target triple, or empty. */
    public String triple() {
        return triple;
    }

    /** Returns the function that the module defines or declares under this name, which has no sigil or quotes. */
    public @Nullable IrFunction function(String name) {
        Integer index = functions.get(name);
        return index == null ? null : new IrFunction(this, name, index);
    }

    /** Takes a name such as {@code @g}. An initializer may be long, so each is read once. */
    public IrGlobal global(String nameWithSigil) {
        return isAbsent()
                ? new IrGlobal(this, nameWithSigil)
                : globals.computeIfAbsent(nameWithSigil, name -> new IrGlobal(this, name));
    }

    public Set<String> functionNames() {
        return functions.keySet();
    }

    /**
     * Returns what follows the equals sign for a global variable ({@code @g}), metadata ({@code !3}), a type ({@code %t})
     * or an attribute group ({@code #0}), or empty. The name may be quoted.
     */
    public String definition(String nameWithSigil) {
        return definitions.getOrDefault(nameWithSigil.charAt(0) + IrText.nameAt(nameWithSigil, 1), "");
    }

    /** Returns the value of a module flag without its type, or empty. */
    public String flag(String name) {
        for (String node : operandsOf(definition("!llvm.module.flags"))) {
            List<String> flag = operandsOf(definition(node));
            if (flag.size() == 3 && flag.get(1).equals("!\"" + name + '"')) {
                return flag.get(2).substring(flag.get(2).lastIndexOf(' ') + 1);
            }
        }
        return "";
    }

    private static List<String> operandsOf(String node) {
        int start = node.indexOf('{') + 1;
        return IrText.split(node.substring(start, Math.max(start, node.lastIndexOf('}'))), ',');
    }
}
