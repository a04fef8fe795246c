package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.Frame;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads one function: its heading, then its body. */
public final class FunctionParser {
    /** Every field that a function may have, in the order of printing. */
    static final List<String> FIELDS = List.of(
            "name",
            "alignment",
            "exposesReturnsTwice",
            "legalized",
            "regBankSelected",
            "selected",
            "failedISel",
            "tracksRegLiveness",
            "hasWinCFI",
            "noPhis",
            "isSSA",
            "noVRegs",
            "hasFakeUses",
            "callsEHReturn",
            "callsUnwindInit",
            "hasEHContTarget",
            "hasEHScopes",
            "hasEHFunclets",
            "isOutlined",
            "debugInstrRef",
            "failsVerification",
            "tracksDebugUserValues",
            "registers",
            "liveins",
            "calleeSavedRegisters",
            "frameInfo",
            "fixedStack",
            "stack",
            "entry_values",
            "callSites",
            "debugValueSubstitutions",
            "constants",
            "machineFunctionInfo",
            "jumpTable",
            "machineMetadataNodes",
            "calledGlobals",
            "body");

    private static final Set<String> KNOWN_FIELDS = Set.copyOf(FIELDS);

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
            if (continues) {
                field.add(document.line(index));
            } else {
                field = startField(document.line(index), own);
            }
        }
    }

    /** Reads one function as {@link MirPrinter} prints it, from its opening marker to its closing one. Nothing is renumbered. */
    public static MachineFunction read(String printed, IrFunction ir, Subtarget subtarget) {
        List<String> lines = printed.lines().toList();
        return new FunctionParser(new Document(1, lines.subList(1, lines.size() - 1))).parse(ir, subtarget, false);
    }

    private List<SourceLine> startField(SourceLine line, int indent) {
        int colon = line.text().indexOf(':');
        String key = colon < 0 ? "" : line.text().substring(indent, colon).stripTrailing();
        if (!KNOWN_FIELDS.contains(key)) {
            throw key.matches("\\w+")
                    ? new InputError(line, "unknown field '" + key + "'", Spelling.hint("", key, FIELDS))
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
        for (MachineFunction.Property property : MachineFunction.Property.values()) {
            if (fields.get(property.key()).bool(false)) {
                function.set(property);
            }
        }
        Frame.read(function, reversesFixedStack);
        Scope scope = new Scope(function);
        if (!declarePlainRegisters(scope, fields.written("registers"))) {
            for (Yaml entry : fields.get("registers").items()) {
                declareRegister(scope, entry);
            }
        }
        fields.set("registers", Yaml.ABSENT);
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
                            .isEmpty()) {
                return false;
            }
        }
        return lines.size() > 1;
    }

    private static void declareRegister(Scope scope, Yaml entry) {
        Yaml className = entry.get("class");
        if (entry.get("id").isAbsent() || className.isAbsent()) {
            throw entry.error("a register needs an 'id' and a 'class'");
        }
        Reg reg = scope.numberedReg(entry.get("id").number(0));
        String problem = scope.constrain(reg, className.text());
        if (!problem.isEmpty()) {
            throw new InputError(className.line(), problem, scope.classHint(className.text()));
        }
        if (!entry.get("preferred-register").text().isEmpty()
                || !entry.get("flags").items().isEmpty()) {
            scope.function().regDetails().put(reg, entry);
        }
    }

    private static Reg register(Scope scope, Yaml scalar) {
        Cursor in = new Cursor(scalar.line());
        in.moveTo(Math.max(0, scalar.line().text().indexOf(scalar.text())));
        return scope.register(in);
    }
}
