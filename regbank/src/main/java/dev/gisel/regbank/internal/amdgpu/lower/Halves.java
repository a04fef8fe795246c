package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FFBH_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FFBL_B32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BITREVERSE;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_FREEZE;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.List;

/** Operations on 64 bits that the vector unit does on two dwords. */
public final class Halves {
    private Halves() {}

    /** Splits an and, an or or a xor. Their dword forms read a scalar source where it is. */
    public static void logic(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        List<Reg> left = builder.halvesLike(instr.reg(0), unitOf(instr.reg(1)), instr.reg(1));
        List<Reg> right = builder.halvesLike(instr.reg(0), unitOf(instr.reg(2)), instr.reg(2));
        LLT half = Kinds.of(left.get(0));
        Reg low = builder.emit(instr.opcode(), instr.flags(), half, left.get(0), right.get(0));
        replace(instr, builder, low, builder.emit(instr.opcode(), instr.flags(), half, left.get(1), right.get(1)));
    }

    public static void select(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        List<Reg> ifTrue = builder.halvesLike(instr.reg(0), VGPR, instr.reg(2));
        List<Reg> ifFalse = builder.halvesLike(instr.reg(0), VGPR, instr.reg(3));
        LLT half = ifTrue.get(0).type();
        Reg low = builder.emit(G_SELECT, instr.flags(), half, instr.reg(1), ifTrue.get(0), ifFalse.get(0));
        Reg high = builder.emit(G_SELECT, instr.flags(), half, instr.reg(1), ifTrue.get(1), ifFalse.get(1));
        replace(instr, builder, low, high);
    }

    public static void multiply(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        List<Reg> left = halvesInPlace(builder, instr.reg(1));
        List<Reg> right = halvesInPlace(builder, instr.reg(2));
        Reg high = builder.emit(G_UMULH, S32, left.get(0), right.get(0));
        high = builder.add(S32, high, builder.mul(S32, left.get(0), right.get(1)));
        high = builder.add(S32, high, builder.mul(S32, left.get(1), right.get(0)));
        replace(instr, builder, builder.mul(S32, left.get(0), right.get(0)), high);
    }

    /** Splits an extension of at most a dword. */
    public static void extend(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        Reg low = builder.extOrTrunc(instr.opcode(), S32, instr.reg(1));
        replace(instr, builder, low, above(builder, instr, low));
    }

    /** Returns the dword that an extension puts above the low one. */
    static Reg above(BankBuilder builder, Instr extension, Reg low) {
        if (extension.is(G_ANYEXT)) {
            return builder.undef(S32);
        }
        return extension.is(G_ZEXT) ? builder.constant(S32, 0) : signOf(builder, low);
    }

    static Reg signOf(BankBuilder builder, Reg dword) {
        return builder.ashr(Kinds.of(dword), dword, builder.constant(S32, 31));
    }

    public static void signExtendInRegister(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        List<Reg> source = builder.halves(VGPR, instr.reg(1));
        int bits = (int) instr.imm(2);
        if (bits > 32) {
            Reg low = builder.copy(S32, source.get(0));
            Reg high = instr.function().corrects(Correction.WIDE_SIGN_EXTENSION) ? source.get(1) : low;
            replace(instr, builder, low, builder.sextInReg(S32, high, bits - 32));
            return;
        }
        Reg low = frozenAndExtended(builder, source.get(0), bits);
        replace(instr, builder, low, signOf(builder, low));
    }

    /** Both halves come from this dword, so they must see one value even if it is undefined. */
    static Reg frozenAndExtended(BankBuilder builder, Reg dword, int bits) {
        Reg frozen = builder.emit(G_FREEZE, S32, dword);
        return bits == 32 ? frozen : builder.sextInReg(S32, frozen, bits);
    }

    public static void reverseBits(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        List<Reg> source = builder.halves(VGPR, instr.reg(1));
        Reg low = builder.emit(G_BITREVERSE, S32, source.get(1));
        replace(instr, builder, low, builder.emit(G_BITREVERSE, S32, source.get(0)));
    }

    public static void countOnes(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        List<Reg> source = builder.halves(VGPR, instr.reg(1));
        Reg ofLow = builder.emit(G_CTPOP, S32, source.get(0));
        builder.add(instr.reg(0), builder.emit(G_CTPOP, S32, source.get(1)), ofLow);
        instr.erase();
    }

    /** The hardware's counts give -1 for zero, so the unsigned minimum picks the half that has the first one. */
    public static void countZeros(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        List<Reg> source = builder.halves(VGPR, instr.reg(1));
        boolean leading = instr.is(G_CTLZ_ZERO_UNDEF) || instr.is(G_AMDGPU_FFBH_U32);
        Opcode count = leading ? G_AMDGPU_FFBH_U32 : G_AMDGPU_FFBL_B32;
        Reg near = builder.emit(count, S32, source.get(leading ? 1 : 0));
        Reg far = builder.emit(count, S32, source.get(leading ? 0 : 1));
        Reg pastNear = builder.emit(instr.is(count) ? G_UADDSAT : G_ADD, S32, far, builder.constant(S32, 32));
        builder.emit(G_UMIN, instr.reg(0), near, pastNear);
        instr.erase();
    }

    static List<Reg> halvesInPlace(BankBuilder builder, Reg source) {
        return builder.halves(unitOf(source), source);
    }

    private static Banks unitOf(Reg source) {
        return Banks.of(source) == SGPR ? SGPR : VGPR;
    }

    static void replace(Instr instr, BankBuilder builder, Reg low, Reg high) {
        builder.merge(instr.reg(0), low, high);
        instr.erase();
    }
}
