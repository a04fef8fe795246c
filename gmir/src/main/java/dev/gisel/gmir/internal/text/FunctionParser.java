package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.module.FieldShape;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.Frame;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.Yaml;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads one function: its heading, then its body. */
public final class FunctionParser {
    private final Fields fields = new Fields();
    private final List<SourceLine> body = new ArrayList<>();
    private final SourceLine firstLine;

    /** Cuts the document into fields. */
    public FunctionParser(Document document) {
        firstLine = document.line(0);
        int indent = MirReader.indentOf(firstLine.text());
        List<SourceLine> field = body;
        for (int index = 0; index < document.lines().size(); index++) {
            String text = document.lines().get(index);
            int own = MirReader.indentOf(text);
            if (own == text.length() || text.charAt(own) == '#') {
                continue;
            }
            boolean continues =
                    own > indent || (field == body ? text.charAt(own) == ';' : "-]}".indexOf(text.charAt(own)) >= 0);
            if (continues && field == body && text.contains("/*")) {
                index = addWithComments(document, index);
            } else if (continues) {
                field.add(document.line(index));
            } else {
                field = startField(document.line(index), own);
            }
        }
    }

    /** A comment over several lines makes them one. Returns the index of the last. */
    private int addWithComments(Document document, int first) {
        StringBuilder joined = new StringBuilder();
        int last = first;
        String rest = document.lines().get(first);
        for (int open = Cursor.openComment(rest); open >= 0; open = Cursor.openComment(rest)) {
            SourceLine opening = document.line(last);
            joined.append(rest, 0, open).append(' ');
            do {
                if (++last == document.lines().size()) {
                    throw new InputError(
                            opening,
                            opening.text().length() - rest.length() + open + 1,
                            "the comment is not closed",
                            "it ends with '*/'");
                }
            } while (!document.lines().get(last).contains("*/"));
            String closing = document.lines().get(last);
            rest = closing.substring(closing.indexOf("*/") + 2);
        }
        body.add(new SourceLine(document.line(first).number(), joined + rest));
        return last;
    }

    /** Reads one function as {@link MirPrinter} prints it, from its opening marker to its closing one. Nothing is renumbered. */
    public static MachineFunction read(String printed, IrFunction ir, Subtarget subtarget) {
        List<String> lines = printed.lines().toList();
        return new FunctionParser(new Document(1, lines.subList(1, lines.size() - 1))).parse(ir, subtarget, false);
    }

    private List<SourceLine> startField(SourceLine line, int indent) {
        int colon = line.text().indexOf(':');
        String key = colon < 0
                ? ""
                : Yaml.plain(line.text().substring(indent, colon).stripTrailing())
                        .text();
        if (FieldShape.COMMON.part(key) == null) {
            throw key.matches("\\w+")
                    ? new InputError(
                            line, "unknown field '" + key + "'", Spelling.hint("", key, FieldShape.COMMON.keys()))
                    : new InputError(
                            line,
                            "expected a field, such as 'name:' or 'body:'",
                            "the lines of a body are indented under 'body: |'");
        }
        List<SourceLine> lines = new ArrayList<>(1);
        lines.add(line);
        if (!fields.add(key, lines)) {
            throw new InputError(line, "the function has two fields '" + key + "'", "'---' starts the next function");
        }
        if (!key.equals("body")) {
            return lines;
        }
        String style = fields.get(key).text();
        if (!style.isEmpty() && !style.startsWith("|")) {
            throw fields.get(key).error("expected 'body: |', with the blocks on the lines below");
        }
        return body;
    }

    /** Finds the function's counterpart in the module, which decides its subtarget. */
    public IrFunction irFunction(IrModule module) {
        Yaml name = fields.get("name");
        if (name.text().isEmpty()) {
            throw new InputError(firstLine, "the function has no name", "add a line such as 'name: f'");
        }
        IrFunction function = module.isAbsent() ? IrFunction.plain(name.text()) : module.function(name.text());
        if (function == null) {
            throw new InputError(
                    name.line(),
                    "the IR module has no function '" + name.text() + "'",
                    Spelling.hint("", name.text(), new TreeSet<>(module.functionNames())));
        }
        return function;
    }

    /** Returns the line that names the function. */
    public SourceLine origin() {
        return fields.get("name").line();
    }

    public MachineFunction parse(IrFunction ir, Subtarget subtarget) {
        return parse(ir, subtarget, true);
    }

    private MachineFunction parse(IrFunction ir, Subtarget subtarget, boolean reversesFixedStack) {
        MachineFunction function = new MachineFunction(origin(), ir, subtarget, fields);
        Scope scope = new Scope(function);
        if (declarePlainRegisters(scope, fields.written("registers"))) {
            fields.set("registers", Yaml.ABSENT);
        }
        fields.check(function.target());
        for (MachineFunction.Property property : MachineFunction.Property.values()) {
            if (fields.get(property.key()).bool(false)) {
                function.set(property);
            }
        }
        Frame.read(function, reversesFixedStack);
        Set<Reg> declared = new HashSet<>();
        for (Yaml entry : fields.take("registers").items()) {
            if (!declared.add(declareRegister(scope, entry))) {
                throw entry.get("id").error("%" + entry.get("id").text() + " is declared twice");
            }
        }
        for (Yaml entry : fields.take("liveins").items()) {
            Yaml virtual = entry.get("virtual-reg");
            if (!entry.get("reg").text().startsWith("$")) {
                throw entry.error("expected a physical register after 'reg:'");
            }
            function.liveIns()
                    .add(new MachineFunction.LiveIn(
                            register(scope, entry.get("reg")),
                            virtual.text().isEmpty() ? null : register(scope, virtual)));
        }
        BodyParser.parse(scope, body);
        function.target().afterReading(function);
        return function;
    }

    /** Reads the list as LLVM prints it, which is a quarter of the lines of its files. Returns false at any other form. */
    private static boolean declarePlainRegisters(Scope scope, List<SourceLine> lines) {
        for (int index = 1; index < lines.size(); index++) {
            String text = lines.get(index).text();
            int idStart = MirPrinter.REGISTER_START.length();
            int idEnd = idStart;
            while (idEnd < text.length() && idEnd < idStart + 9 && Cursor.isDigit(text.charAt(idEnd))) {
                idEnd++;
            }
            int classStart = idEnd + MirPrinter.REGISTER_CLASS.length();
            int classEnd = text.indexOf(',', classStart);
            if (idEnd == idStart
                    || !text.startsWith(MirPrinter.REGISTER_START)
                    || !text.startsWith(MirPrinter.REGISTER_CLASS, idEnd)
                    || classEnd != text.length() - MirPrinter.REGISTER_END.length()
                    || !text.endsWith(MirPrinter.REGISTER_END)
                    || !scope.constrain(
                                    scope.numberedReg(Integer.parseInt(text, idStart, idEnd, 10)),
                                    text.substring(classStart, classEnd))
                            .isEmpty()
                    || scope.function().regs().size() != index) {
                return false;
            }
        }
        return lines.size() > 1;
    }

    private static Reg declareRegister(Scope scope, Yaml entry) {
        Yaml className = entry.get("class");
        Reg reg = scope.numberedReg(entry.get("id").number(0));
        String problem = scope.constrain(reg, className.text());
        if (!problem.isEmpty()) {
            throw new InputError(className.line(), problem, scope.classHint(className.text()));
        }
        if (!entry.get("preferred-register").text().isEmpty()
                || !entry.get("flags").items().isEmpty()) {
            scope.function().regDetails().put(reg, entry);
        }
        return reg;
    }

    private static Reg register(Scope scope, Yaml scalar) {
        Cursor in = new Cursor(scalar.line());
        in.moveTo(Math.max(0, scalar.line().text().indexOf(scalar.text(), scalar.column())));
        return scope.register(in);
    }
}
