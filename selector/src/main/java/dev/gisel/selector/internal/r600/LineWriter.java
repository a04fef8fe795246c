package dev.gisel.selector.internal.r600;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.gmir.internal.r600.R600Facts;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the GPU's instruction of a rule's line. An ALU line gives only its sources, of which constants are folded; after
 * {@code .mods}, so are negations and absolute values. Any other line gives all its operands.
 */
final class LineWriter implements Sink {
    private static final String MODIFIERS = ".mods";

    private final InstrWriter out;

    LineWriter(InstrWriter out) {
        this.out = out;
    }

    static boolean hasModifiers(String name) {
        return name.endsWith(MODIFIERS);
    }

    static String nameOf(MirLine line) {
        return line.constructor().isEmpty()
                ? line.opcode().name()
                : line.constructor().replace(MODIFIERS, "");
    }

    private static boolean isAlu(OpcodeInfo info) {
        return info.indexOf("literal") >= 0;
    }

    /** Says what is wrong with a line, or returns empty. */
    static String misfit(MirLine line) {
        Opcode opcode = R600Facts.OPCODES.find(nameOf(line));
        if (opcode == null) {
            return "unknown opcode '" + nameOf(line) + "'";
        }
        OpcodeInfo info = opcode.info();
        long sources = isAlu(info)
                ? info.operands().stream()
                        .filter(operand -> operand.name().matches("src[0-9]"))
                        .count()
                : info.operands().size() - info.defCount();
        return line.results().size() == info.defCount() && line.sources().size() == sources
                ? ""
                : opcode + " has " + info.defCount() + " result(s) and " + sources + " source(s)";
    }

    @Override
    public List<Reg> emit(Line line) {
        Opcode opcode = R600Facts.OPCODES.get(nameOf(line.written()));
        Draft draft = out.plain(opcode).memory(line.accesses());
        line.results().forEach(draft::def);
        if (isAlu(opcode.info())) {
            fillAlu(draft, line);
        } else {
            line.sources().forEach(draft::add);
        }
        return draft.emit().results();
    }

    private void fillAlu(Draft draft, Line line) {
        Integer literal = null;
        for (int n = 0; n < line.sources().size(); n++) {
            String name = "src" + n;
            Operand source = line.sources().get(n);
            if (source.isReg() && hasModifiers(line.written().constructor())) {
                source = Operand.use(withoutSigns(draft, name, source.reg()));
            }
            Integer bits = constantIn(source);
            Reg inline = bits == null ? null : R600Facts.INLINE_CONSTANTS.get(bits);
            if (inline != null) {
                draft.set(name, inline);
            } else if (bits != null && (literal == null || literal.equals(bits))) {
                literal = bits;
                draft.set(name, R600Facts.LITERAL);
            } else {
                // In MIR an instruction has room for one literal.
                draft.set(name, bits == null || source.isReg() ? source.reg() : moved(bits));
            }
            draft.set(name + "_sel", -1);
        }
        alone(draft, literal == null ? 0 : literal);
    }

    /** The instruction is a group of its own, until llc packs them. */
    private static Draft alone(Draft draft, int literal) {
        return draft.set("write", draft.has("write") ? 1 : 0)
                .set("last", 1)
                .set("pred_sel", R600Facts.UNPREDICATED)
                .set("literal", literal);
    }

    private Reg moved(int bits) {
        Draft move = out.plain(R600Facts.OPCODES.get("MOV")).def();
        return alone(move.set("src0", R600Facts.LITERAL).set("src0_sel", -1), bits)
                .result();
    }

    private static @Nullable Integer constantIn(Operand source) {
        if (!source.isReg()) {
            return (int) source.imm();
        }
        Bits value = Values.constant(source.reg());
        return value == null ? null : (int) value.asUnsigned();
    }

    private static Reg withoutSigns(Draft draft, String name, Reg source) {
        Instr negation = source.size() == 32 ? source.def(Generic.G_FNEG) : null;
        Reg inner = negation == null ? source : negation.reg(1);
        Instr absolute = source.size() == 32 && draft.has(name + "_abs") ? inner.def(Generic.G_FABS) : null;
        draft.set(name + "_neg", negation == null ? 0 : 1).set(name + "_abs", absolute == null ? 0 : 1);
        return absolute == null ? inner : absolute.reg(1);
    }
}
