package dev.gisel.legalizer.internal.survey;

import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_ICMP;
import static dev.gisel.gmir.internal.ir.Generic.G_IS_FPCLASS;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.G_SHUFFLE_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.sample.Specimen;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes an instruction of an opcode and its types. */
public final class Specimens {
    private Specimens() {}

    /** Returns null if no such instruction is well formed, or if it needs an operand such as a block or a symbol. */
    public static @Nullable Specimen of(Subtarget subtarget, Query query) {
        Specimen specimen = new Specimen(subtarget);
        Generic opcode = query.opcode();
        Instr instr = specimen.builder().detached(opcode);
        List<OpcodeInfo.OperandInfo> declared = opcode.info().operands();
        for (int index = 0; index < declared.size(); index++) {
            int typeIndex = declared.get(index).typeIndex();
            Operand fixed = typeIndex < 0 ? fixedOperand(query, declared.get(index)) : null;
            if (fixed != null) {
                instr.add(fixed);
            } else if (typeIndex < 0) {
                return null;
            }
            for (int left = typeIndex < 0 ? 0 : repeats(query, typeIndex); left > 0; left--) {
                String name = "v" + instr.operandCount();
                LLT type = query.type(typeIndex);
                instr.add(
                        index < opcode.info().defCount()
                                ? Operand.def(specimen.result(name, type))
                                : Operand.use(specimen.input(name, type)));
            }
        }
        specimen.builder().insert(instr);
        try {
            specimen.completeAndVerifyLast();
            return specimen;
        } catch (InputError illFormed) {
            return null;
        }
    }

    /** As in real code, values that fill no whole registers come from wider ones and go to wider ones. */
    static void embed(Specimen specimen) {
        Builder b = specimen.builder();
        Instr subject = specimen.subject();
        for (Instr instr : b.block().instrs()) {
            if (instr.is(Generic.IMPLICIT_DEF)) {
                provide(b.before(instr), instr.reg(0));
                instr.erase();
            }
        }
        b.moveTo(b.block(), null);
        subject.results().forEach(result -> consume(b, result));
    }

    private static boolean fillsRegisters(LLT type) {
        return type.size() % 32 == 0 && type.elementSize() % 16 == 0;
    }

    private static LLT rounded(LLT scalar) {
        return LLT.scalar(TypeMath.roundUp(scalar.size(), 32));
    }

    private static Reg provide(Builder b, Reg value) {
        LLT type = value.type();
        if (fillsRegisters(type)) {
            return b.instr(Generic.IMPLICIT_DEF).addDef(value).reg(0);
        }
        if (!type.isVector()) {
            return b.trunc(value, provide(b, b.regFor(rounded(type))));
        }
        List<Reg> elements = new ArrayList<>();
        while (elements.size() < type.count()) {
            elements.add(provide(b, b.regFor(type.element())));
        }
        return b.buildVector(value, elements);
    }

    private static void consume(Builder b, Reg value) {
        LLT type = value.type();
        if (fillsRegisters(type)) {
            b.instr(Generic.FAKE_USE).addUse(value);
        } else if (type.isVector()) {
            b.unmerge(type.element(), value).forEach(element -> consume(b, element));
        } else {
            consume(b, b.anyext(rounded(type), value));
        }
    }

    private static int repeats(Query query, int typeIndex) {
        return switch (query.opcode()) {
            case G_UNMERGE_VALUES ->
                typeIndex == 0 ? query.type(1).size() / query.type(0).size() : 1;
            case G_MERGE_VALUES, G_CONCAT_VECTORS ->
                typeIndex == 1 ? query.type(0).size() / query.type(1).size() : 1;
            case G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC ->
                typeIndex == 1 ? query.type(0).count() : 1;
            default -> 1;
        };
    }

    private static @Nullable Operand fixedOperand(Query query, OpcodeInfo.OperandInfo declared) {
        int size = query.type(0).size();
        return switch (query.opcode()) {
            case G_CONSTANT -> Operand.of(Bits.of(size, 1));
            case G_FCONSTANT ->
                size == 16 || size == 32 || size == 64 ? Operand.of(FloatValue.of(FloatFormat.ofSize(size), 1)) : null;
            case G_ICMP -> Operand.of(Comparison.ULT);
            case G_FCMP -> Operand.of(Comparison.F_OLT);
            case G_SHUFFLE_VECTOR -> Operand.shuffleMask(new int[query.type(0).count()]);
            case G_SEXT_INREG, G_IS_FPCLASS -> Operand.imm(1);
            default -> declared.isImmediate() ? Operand.imm(0) : null;
        };
    }
}
