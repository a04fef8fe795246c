package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads one instruction. */
final class InstrParser {

    private static final List<String> ANNOTATIONS = List.of(
            "pre-instr-symbol",
            "post-instr-symbol",
            "heap-alloc-marker",
            "pcsections",
            "mmra",
            "cfi-type",
            "deactivation-symbol",
            "debug-instr-number");

    private final Scope scope;
    private final OperandParser operands;
    private final List<Operand> results = new ArrayList<>();

    InstrParser(Scope scope) {
        this.scope = scope;
        this.operands = new OperandParser(scope);
    }

    /** Reads up to the end of the line or a brace. */
    Instr parse(Cursor in) {
        results.clear();
        if (OperandParser.seesRegister(in)) {
            do {
                results.add(operands.register(in, Operand.DEF));
            } while (in.accept(','));
            in.expect('=');
        }
        int flags = Flags.NONE;
        int start = in.position();
        String word = in.word();
        while (!word.isEmpty() && word.charAt(0) >= 'a' && Flags.named(word) != Flags.NONE) {
            flags |= Flags.named(word);
            start = in.position();
            word = in.word();
        }
        Instr instr =
                scope.function().newInstr(opcode(in, start, word), in.line()).setFlags(flags);
        for (int index = 0; index < results.size(); index++) {
            instr.add(results.get(index));
        }
        while (!endsOperands(in)) {
            operandOrAnnotation(in, instr);
            if (!endsOperands(in) && !in.accept(',')) {
                throw in.expected("',' between operands");
            }
        }
        if (in.accept("::")) {
            List<MemOperand> accesses = new ArrayList<>(1);
            do {
                accesses.add(AccessParser.parse(scope, in));
            } while (in.accept(','));
            instr.setMemOperands(accesses);
        }
        for (int index = 0; index < instr.operandCount(); index++) {
            if (instr.operand(index).tiedDef() >= 0) {
                dropIfDeclared(instr, index);
            }
        }
        if (results.size() > 1) {
            typeLaterResults(instr.info().operands());
        }
        return instr;
    }

    /** The printer leaves out the type of a result that shares the first one's, and nothing else tells it if it is unread. */
    private void typeLaterResults(List<OpcodeInfo.OperandInfo> declared) {
        for (int index = 1; index < Math.min(results.size(), declared.size()); index++) {
            Reg reg = results.get(index).reg();
            int typeIndex = declared.get(index).typeIndex();
            if (typeIndex >= 0
                    && typeIndex == declared.get(0).typeIndex()
                    && reg.isVirtual()
                    && !reg.type().isValid()) {
                reg.setType(Kinds.of(results.get(0).reg()));
            }
        }
    }

    private static boolean endsOperands(Cursor in) {
        char next = in.peek();
        return in.atEnd() || next == '{' || next == '}' || (next == ':' && in.peek(1) == ':');
    }

    private static @Nullable Opcode find(Target target, String name) {
        Generic generic = Generic.spelled(name);
        if (generic == null) {
            return target.opcode(name);
        }
        return generic.isIn(target.release())
                        && target.release().spelling(generic.name()).equals(name)
                ? generic
                : null;
    }

    private Opcode opcode(Cursor in, int position, String name) {
        Opcode opcode = find(scope.target(), name);
        if (opcode != null) {
            return opcode;
        }
        if (name.isEmpty()) {
            throw in.expected("an opcode");
        }
        Predicate<Release> has = other -> find(scope.target().in(other), name) != null;
        if (Release.ALL.stream().anyMatch(has)) {
            throw Dialects.notIn(scope.target().release(), has, in, position, name);
        }
        List<String> known = new ArrayList<>();
        for (Generic each : Generic.values()) {
            known.add(scope.target().release().spelling(each.name()));
        }
        known.removeIf(each -> find(scope.target(), each) == null);
        known.addAll(scope.target().names(Target.Vocabulary.OPCODES));
        known.addAll(Flags.NAMES);
        throw in.unknown(position, "opcode", "", name, known);
    }

    private void operandOrAnnotation(Cursor in, Instr instr) {
        int start = in.position();
        if (instr.is(Generic.CFI_INSTRUCTION)) {
            in.moveTo(in.line().text().length());
            instr.add(Operand.symbol(Operand.Kind.OTHER, in.since(start).strip(), 0, ""));
            return;
        }
        Long flags = instr.is(Generic.INLINEASM) || instr.is(Generic.INLINEASM_BR)
                ? InlineAsmFlags.parse(in, scope.target())
                : null;
        if (flags != null) {
            instr.addImm(flags);
            return;
        }
        String word = in.peek() >= 'a' && in.peek() != 'i' ? in.word() : "";
        if (word.equals("debug-location")) {
            instr.setDebugLocation(OperandParser.metadata(in));
        } else if (!word.isEmpty() && ANNOTATIONS.contains(word)) {
            operands.operand(in);
            instr.setAnnotations(instr.annotations() + (instr.annotations().isEmpty() ? "" : ", ") + in.since(start));
        } else {
            in.moveTo(start);
            instr.add(operands.operand(in));
        }
    }

    // Ties are printed only where they are not the opcode's own.
    private static void dropIfDeclared(Instr instr, int index) {
        List<OpcodeInfo.OperandInfo> declared = instr.info().operands();
        if (index < declared.size()
                && instr.operand(index).tiedDef() == declared.get(index).tiedTo()) {
            instr.operand(index).setTiedDef(-1);
        }
    }
}
