package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.HI16;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.LO16;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.REG_SEQUENCE;
import static dev.gisel.gmir.internal.ir.Operand.imm;
import static dev.gisel.gmir.internal.ir.Operand.use;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.amdgpu.Classes;
import org.jspecify.annotations.Nullable;

/** Small steps that many patterns share: moves of immediates, and taking 64-bit values apart and together. */
final class Dwords {
    static final RegClass SREG_32_XM0 = RegClasses.get("sreg_32_xm0");
    static final RegClass SGPR_32 = RegClasses.get("sgpr_32");
    /** The scalar registers that can be the low half of a pair. */
    static final RegClass SCALAR_LOW_HALF = RegClasses.get("sreg_32_xexec_hi_and_sreg_32_xm0");

    static final Opcode S_MOV_B32 = Opcodes.get("S_MOV_B32");
    static final Opcode V_MOV_B32 = Opcodes.get("V_MOV_B32_e32");

    private Dwords() {}

    /** Moves an immediate into a new scalar register, with the root's flags. */
    static Reg scalar(InstrWriter out, long value) {
        return out.derived(S_MOV_B32).def().imm(value).result();
    }

    /** Moves an immediate into a new vector register, with the root's flags. */
    static Reg vector(InstrWriter out, long value) {
        return out.derived(V_MOV_B32).def().imm(value).result();
    }

    static Reg undefined(InstrWriter out, RegClass regClass) {
        return out.derived(IMPLICIT_DEF).def(regClass).result();
    }

    /** Copies a part of a register, with the root's flags. */
    static Reg part(InstrWriter out, Destination to, Reg whole, @Nullable SubRegIndex index) {
        out.constrain(whole);
        Reg part = out.derived(COPY).def(to).add(Operand.use(whole, index)).result();
        return out.constrain(part);
    }

    static Reg shiftHalfDown(InstrWriter out, Gpu gpu, RegClass result, Reg dword) {
        return result == Classes.VGPR_32
                ? Op.of(gpu, "V_LSHRREV_B32").emit(out, result, imm(16), use(dword))
                : Op.of(gpu, "S_LSHR_B32").emit(out, result, use(dword), imm(16));
    }

    /** Returns the dword that was shifted down and truncated to make a half, if it was made so. */
    static @Nullable Reg ownerOfHighHalf(Reg half) {
        Instr truncation = half.def(Generic.G_TRUNC);
        Instr shift = truncation == null ? null : truncation.reg(1).def(Generic.G_LSHR);
        return shift != null && shift.type(0) == LLT.S32 && Constants.is(shift.reg(2), 16) ? shift.reg(1) : null;
    }

    /** Joins two dwords, with the root's flags. */
    static Reg pair(InstrWriter out, Destination to, Reg low, Reg high) {
        return join(out, to, low, SUB0, high, SUB1);
    }

    /** Joins the halves of a true 16-bit register, with the root's flags. */
    static Reg halves(InstrWriter out, Destination to, Reg low, Reg high) {
        return join(out, to, low, LO16, high, HI16);
    }

    private static Reg join(InstrWriter out, Destination to, Reg low, SubRegIndex lowAt, Reg high, SubRegIndex highAt) {
        Instr sequence = out.derived(REG_SEQUENCE)
                .def(to)
                .use(low)
                .add(Operand.of(lowAt))
                .use(high)
                .add(Operand.of(highAt))
                .emit();
        Reg whole = out.constrain(sequence.reg(0));
        boolean isVector = Banks.of(whole) == VGPR;
        for (int index : new int[] {1, 3}) {
            if (isVector) {
                out.constrainOrCopy(sequence.operand(index), lowAt == LO16 ? Classes.VGPR_16 : Classes.VGPR_32);
            } else {
                out.constrainOrCopy(sequence.operand(index), index == 1 ? SCALAR_LOW_HALF : SREG_32_XM0);
            }
        }
        return whole;
    }

    /** Returns the class of one dword of a scalar or a vector value. */
    static RegClass classLike(Reg reg) {
        return Banks.of(reg) == VGPR ? Classes.VGPR_32 : Classes.SREG_32;
    }
}
