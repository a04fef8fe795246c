package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the IR module says of one function. One thread at a time uses it. */
public final class IrFunction {
    /** The name of llc's flag, and of the attribute that stands for it while the passes run. */
    public static final String CONTRACTION = "fp-contract";

    /** @param statement the module's line at which the heading or the group that holds it starts */
    private record Attribute(String value, int statement) {}

    private final IrModule module;
    private final String name;
    private final int firstLine;
    private final String heading;
    private final Map<String, Attribute> attributes = new HashMap<>();
    private String callingConvention = "";
    private List<String> parameters = List.of();
    private @Nullable Map<String, String> values;

    IrFunction(IrModule module, String name, int firstLine) {
        this.module = module;
        this.name = name;
        this.firstLine = firstLine;
        this.heading = firstLine < 0 ? "" : module.text().statement(firstLine);
        int sigil = heading.indexOf('@');
        if (sigil < 0) {
            return;
        }
        readCallingConvention(IrText.split(heading.substring(0, sigil), ' '));
        int open = IrText.afterBlanks(heading, IrText.nameEnd(heading, sigil + 1));
        int end = bracketEnd(heading, open);
        parameters = end - open < 2 ? List.of() : IrText.split(heading.substring(open + 1, end - 1), ',');
        for (String group : readAttributes(heading, end, firstLine)) {
            for (int line : module.attributeGroup(group)) {
                String text = module.text().statement(line);
                readAttributes(text, text.indexOf('{') + 1, line);
            }
        }
    }

    /** Returns the function that stands in where a file has no module: no parameters and no attributes. */
    public static IrFunction plain(String name) {
        return new IrFunction(IrModule.NONE, name, -1);
    }

    private void readCallingConvention(List<String> words) {
        for (int index = 0; index < words.size(); index++) {
            String word = words.get(index);
            if (word.equals("cc") && index + 1 < words.size()) {
                callingConvention = CallingConventions.numbered(IrText.leadingNumber(words.get(index + 1)));
            } else if (word.startsWith("cc")) {
                callingConvention = CallingConventions.numbered(IrText.leadingNumber(word.substring("cc".length())));
            } else if (CallingConventions.keywords().contains(word)) {
                callingConvention = word;
            } else if (word.startsWith("amdgpu_")) {
                throw new InputError(
                        module.text().source(firstLine),
                        "unknown calling convention '" + word + "'",
                        Spelling.hint("", word, new TreeSet<>(CallingConventions.keywords())));
            }
        }
    }

    /** Returns the index after the parenthesis that closes the one at an index. */
    private static int bracketEnd(String text, int open) {
        int depth = 0;
        for (int at = open; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '"') {
                at = IrText.nameEnd(text, at) - 1;
            }
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (depth == 0) {
                return at + 1;
            }
        }
        return text.length();
    }

    /** Reads up to a brace, and returns the numbers of the groups that are named on the way. */
    private List<String> readAttributes(String text, int from, int statement) {
        List<String> groups = new ArrayList<>();
        int at = from;
        while (at < text.length() && text.charAt(at) != '{' && text.charAt(at) != '}') {
            char c = text.charAt(at);
            if (c == '#') {
                groups.add(IrText.nameAt(text, ++at));
                at = IrText.nameEnd(text, at);
            } else if (c == '(') {
                at = bracketEnd(text, at);
            } else if (c == '"' || IrText.isNamePart(c)) {
                String key = IrText.unescaped(IrText.nameAt(text, at));
                String value = "";
                at = IrText.afterBlanks(text, IrText.nameEnd(text, at));
                if (text.startsWith("=", at)) {
                    at = IrText.afterBlanks(text, at + 1);
                    value = IrText.unescaped(IrText.nameAt(text, at));
                    at = IrText.nameEnd(text, at);
                } else if (text.startsWith("(", at)) {
                    int end = bracketEnd(text, at);
                    value = text.substring(at + 1, Math.max(at + 1, end - 1));
                    at = end;
                }
                attributes.put(key, new Attribute(value, statement));
            } else {
                at++;
            }
        }
        return groups;
    }

    public IrModule module() {
        return module;
    }

    public String name() {
        return name;
    }

    /** Returns the whole {@code define} or {@code declare}, up to any body, on one line. */
    public String heading() {
        return heading;
    }

    /** Returns a keyword such as {@code amdgpu_ps}, or empty for a convention that is as C's. */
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

    /** Returns the value of a string attribute, or what another has in brackets, or empty. */
    public String attribute(String key) {
        Attribute attribute = attributes.get(key);
        return attribute == null ? "" : attribute.value;
    }

    /** Changes what passes see, but not the module's text. */
    public void setAttribute(String key, String value) {
        Attribute old = attributes.get(key);
        attributes.put(key, new Attribute(value, old == null ? firstLine : old.statement));
    }

    /** Returns the line on which an attribute is written, or else the function's first. */
    public SourceLine lineOf(String key) {
        Attribute attribute = attributes.get(key);
        int first = attribute == null ? firstLine : attribute.statement;
        int end = first < 0 ? first : module.text().statementEnd(first);
        for (int line = first; line < end; line++) {
            if (module.text().code(line).contains('"' + key + '"')) {
                return module.text().source(line);
            }
        }
        return module.text().source(first);
    }

    public InputError badAttribute(String key, String hint) {
        SourceLine line = lineOf(key);
        int column = Math.max(line.firstColumn(), line.text().indexOf('"' + key + '"') + 1);
        return new InputError(line, column, "\"" + key + "\" cannot be \"" + attribute(key) + '"', hint);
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
            IrLines lines = module.text();
            for (int index = firstLine + 1;
                    index < lines.size() && !lines.code(index).strip().startsWith("define ");
                    index++) {
                String line = lines.code(index).strip();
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
