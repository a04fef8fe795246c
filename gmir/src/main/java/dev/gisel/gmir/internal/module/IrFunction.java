package dev.gisel.gmir.internal.module;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the IR module says of one function. One thread at a time uses it. */
public final class IrFunction {
    private final IrModule module;
    private final String name;
    private final int firstLine;
    private final String heading;
    private final Map<String, String> attributes = new HashMap<>();
    private String callingConvention = "";
    private List<String> parameters = List.of();
    private @Nullable Map<String, String> values;

    IrFunction(IrModule module, String name, int firstLine) {
        this.module = module;
        this.name = name;
        this.firstLine = firstLine;
        this.heading = firstLine < 0 ? "" : joinedHeading(module.lines(), firstLine);
        boolean afterName = false;
        for (String word : IrText.split(heading, ' ')) {
            if (word.startsWith("@") || (word.startsWith("(") && parameters.isEmpty())) {
                int open = word.indexOf('(', word.startsWith("@\"") ? word.indexOf('"', 2) : 0);
                parameters = open < 0
                        ? List.of()
                        : IrText.split(word.substring(open + 1, Math.max(open + 1, word.lastIndexOf(')'))), ',');
                afterName = true;
            } else if (afterName) {
                addAttribute(word);
            } else if (word.startsWith("amdgpu_") || word.startsWith("spir_") || word.endsWith("cc")) {
                callingConvention = word;
            }
        }
    }

    /** Returns the function that stands in where a file has no module: no parameters and no attributes. */
    public static IrFunction plain(String name) {
        return new IrFunction(IrModule.NONE, name, -1);
    }

    // People break long parameter lists over lines.
    private static String joinedHeading(List<String> lines, int first) {
        StringBuilder heading = new StringBuilder();
        int open = 0;
        for (int index = first; index < lines.size() && (index == first || open > 0); index++) {
            String line = lines.get(index);
            for (int at = 0; at < line.length(); at++) {
                open += line.charAt(at) == '(' ? 1 : line.charAt(at) == ')' ? -1 : 0;
            }
            heading.append(line).append(' ');
        }
        return heading.toString();
    }

    private void addAttribute(String word) {
        if (word.startsWith("#")) {
            String group = module.definition(word);
            for (String attribute : IrText.split(
                    group.substring(group.indexOf('{') + 1, Math.max(group.indexOf('{') + 1, group.lastIndexOf('}'))),
                    ' ')) {
                putAttribute(attribute);
            }
        } else {
            putAttribute(word);
        }
    }

    private void putAttribute(String word) {
        int equals = word.indexOf("\"=\"");
        attributes.put(IrText.nameAt(word, 0), equals < 0 ? "" : IrText.nameAt(word, equals + 2));
    }

    public IrModule module() {
        return module;
    }

    public String name() {
        return name;
    }

    /** Returns the whole {@code define} or {@code declare} line. */
    public String heading() {
        return heading;
    }

    /** Returns a keyword such as {@code amdgpu_ps}, or empty for the C convention. */
    public String callingConvention() {
        return callingConvention;
    }

    /** Returns each parameter as written, such as {@code i32 inreg %n}. */
    public List<String> parameters() {
        return parameters;
    }

    /** Returns the function's type as LLVM's messages give it, such as {@code void (ptr addrspace(1), i32)}. */
    public String type() {
        List<String> words = IrText.split(heading.isEmpty() ? "void" : heading.substring(0, heading.indexOf('@')), ' ');
        int last = words.size() - 1;
        String result = typeAt(words, words.get(last).startsWith("addrspace(") ? last - 1 : last);
        return result
                + parameters.stream()
                        .map(parameter -> typeAt(IrText.split(parameter, ' '), 0))
                        .collect(Collectors.joining(", ", " (", ")"));
    }

    private static String typeAt(List<String> words, int index) {
        boolean qualified = index + 1 < words.size() && words.get(index + 1).startsWith("addrspace(");
        return String.join(" ", words.subList(index, index + (qualified ? 2 : 1)));
    }

    public boolean hasAttribute(String key) {
        return attributes.containsKey(key);
    }

    /** Returns the value of a string attribute, or empty. */
    public String attribute(String key) {
        return attributes.getOrDefault(key, "");
    }

    /** Returns the parameter of this name, which has no sigil or quotes, as written, or empty. */
    public String parameter(String valueName) {
        int unnamed = 0;
        for (String parameter : parameters) {
            int sigil = parameter.lastIndexOf(" %");
            String own = sigil < 0 ? Integer.toString(unnamed) : IrText.nameAt(parameter, sigil + 2);
            if (own.equals(valueName)) {
                return parameter;
            }
            unnamed += own.equals(Integer.toString(unnamed)) ? 1 : 0;
        }
        return "";
    }

    /** Returns what follows the equals sign in the instruction that defines a value, metadata included, or empty. */
    public String instruction(String valueName) {
        if (values == null) {
            values = new HashMap<>();
            List<String> lines = module.lines();
            for (int index = firstLine + 1;
                    index < lines.size() && !lines.get(index).strip().startsWith("define ");
                    index++) {
                String line = lines.get(index).strip();
                if (line.startsWith("%")) {
                    values.put(
                            IrText.nameAt(line, 1),
                            line.substring(line.indexOf('=') + 1).strip());
                }
            }
        }
        return values.getOrDefault(valueName, "");
    }

    /** Returns the address space of a pointer value, or -1 if the function has no value of this name. */
    public int addressSpaceOf(String valueName) {
        String parameter = parameter(valueName);
        String instruction = instruction(valueName);
        if (!parameter.isEmpty() || instruction.isEmpty()) {
            return parameter.isEmpty() ? -1 : IrText.addressSpaceIn(parameter);
        }
        List<String> operands = IrText.split(instruction, ',');
        String typed =
                switch (IrText.nameAt(instruction, 0)) {
                    case "load" -> operands.get(0);
                    case "getelementptr", "select" -> operands.size() > 1 ? operands.get(1) : "";
                    case "addrspacecast", "inttoptr", "bitcast" ->
                        instruction.substring(instruction.lastIndexOf(" to ") + 1);
                    default -> instruction;
                };
        int at = typed.indexOf(instruction.startsWith("alloca") ? "addrspace(" : "ptr ");
        return at < 0 ? 0 : IrText.addressSpaceIn(typed.substring(at));
    }
}
