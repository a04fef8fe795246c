package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The LLVM IR at the top of a MIR file. It is indexed, not parsed: passes ask only for a few facts of it. */
public final class IrModule {
    /** The module of a file that has none. */
    public static final IrModule NONE = new IrModule(new IrLines(List.of(), new int[0], 0));

    private final IrLines lines;
    private final Map<String, Integer> functions = new HashMap<>();
    private final Map<String, String> definitions = new HashMap<>();
    private final Map<String, List<Integer>> attributeGroups = new HashMap<>();
    private final Map<String, IrGlobal> globals = new ConcurrentHashMap<>();
    private String triple = "";
    private SourceLine tripleLine = SourceLine.NONE;

    public IrModule(IrLines lines) {
        this.lines = lines;
        for (int index = lines.nextStatement(0); index < lines.size(); index = lines.nextStatement(index + 1)) {
            String code = lines.code(index);
            index(code, IrText.afterBlanks(code, 0), index);
        }
    }

    private void index(String code, int start, int index) {
        char first = code.charAt(start);
        if (first == '@' || first == '!' || first == '%') {
            String statement = lines.statement(index);
            definitions.put(
                    first + IrText.nameAt(code, start + 1),
                    statement
                            .substring(statement.indexOf('=', IrText.nameEnd(statement, 1)) + 1)
                            .strip());
        } else if (first == 'd') {
            String heading = code.indexOf('@') >= 0 ? code : lines.statement(index);
            functions.put(IrText.nameAt(heading, heading.indexOf('@') + 1), index);
        } else if (first == 'a') {
            String group = lines.statement(index);
            attributeGroups
                    .computeIfAbsent(IrText.nameAt(group, group.indexOf('#') + 1), unused -> new ArrayList<>())
                    .add(index);
        } else if (first == 't'
                && lines.statement(index)
                        .substring("target".length())
                        .stripLeading()
                        .startsWith("triple")) {
            String statement = lines.statement(index);
            triple = IrText.nameAt(statement, statement.indexOf('"'));
            tripleLine = lines.source(index);
        }
    }

    /** Returns this module with more lines at its end. */
    public IrModule plus(List<String> more) {
        return new IrModule(lines.plus(more));
    }

    IrLines text() {
        return lines;
    }

    /** Returns the lines at which the attribute group of this number is defined. */
    List<Integer> attributeGroup(String number) {
        return attributeGroups.getOrDefault(number, List.of());
    }

    /** Returns the line that names the triple, if one does. */
    public SourceLine tripleLine() {
        return tripleLine;
    }

    public boolean isAbsent() {
        return lines.size() == 0;
    }

    /** Returns all lines, each but the first indented as in a MIR file. */
    public String indented() {
        return lines.indented();
    }

    public List<String> lines() {
        return lines.written();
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
     * Returns what follows the equals sign for a global variable ({@code @g}), metadata ({@code !3}) or a type
     * ({@code %t}), or empty. The name may be quoted.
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
