package dev.gisel.waves.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.REG_SEQUENCE;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Rewrites the instructions that only SSA form allows, for a result that is to become a physical register: those whose
 * result is tied to another register, and those that assemble it from parts.
 */
final class InPlaceWrites {
    private InPlaceWrites() {}

    /** Returns the instruction that now writes the result first. */
    static Instr rewrite(Instr instr, Reg result, Set<Reg> strictValues) {
        Instr before = instr.previous();
        Block block = instr.block();
        if (instr.is(REG_SEQUENCE)) {
            for (int index = 1; index < instr.explicitCount(); index += 2) {
                copyIntoPart(instr, index, index == 1 ? Operand.UNDEF : 0);
            }
            instr.erase();
        } else if (instr.is(Generic.INSERT_SUBREG)) {
            Builder.at(instr).instr(COPY).addDef(result).add(instr.operand(1).copy());
            copyIntoPart(instr, 2, 0);
            instr.erase();
        } else {
            tie(instr, result, strictValues);
        }
        return Objects.requireNonNull(before == null ? block.first() : before.next());
    }

    private static void copyIntoPart(Instr instr, int source, int flags) {
        Operand part = Operand.reg(instr.reg(0), Operand.DEF | flags);
        part.setSubReg(instr.operand(source + 1).subRegIndex());
        Builder.at(instr).instr(COPY).add(part).add(instr.operand(source).copy());
    }

    private static boolean isMadeOnlyFor(Operand use, Reg result) {
        Reg reg = use.reg();
        Instr definition = reg.def();
        return reg.hasOneDef()
                && reg.hasOneUse()
                && reg.regClass() == result.regClass()
                && definition != null
                && definition.block() == use.instr().block();
    }

    private static void tie(Instr instr, Reg result, Set<Reg> strictValues) {
        List<OpcodeInfo.OperandInfo> declared = instr.info().operands();
        for (int index = 0; index < instr.operandCount(); index++) {
            Operand source = instr.operand(index);
            int tiedTo = Math.max(
                    source.tiedDef(),
                    index < declared.size() ? declared.get(index).tiedTo() : -1);
            if (source.isUse() && tiedTo >= 0 && instr.reg(tiedTo) == result && source.reg() != result) {
                if (strictValues.contains(source.reg()) && isMadeOnlyFor(source, result)) {
                    source.reg().replaceWith(result);
                } else if (!source.has(Operand.UNDEF)) {
                    Builder.at(instr).instr(COPY).addDef(result).add(source.copy());
                }
                source.setSubReg(null);
                source.setReg(result);
            }
        }
    }
}
