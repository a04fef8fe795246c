package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import java.util.ArrayList;
import java.util.List;

/** Operations that are done piece by piece where banks go by uniformity, and a scalar may feed a vector instruction. */
public final class UniformPieces {
    private UniformPieces() {}

    /** Extends at most a dword to two, on either unit. */
    public static void extend(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, BankBuilder.bankOf(instr.reg(0)));
        Reg low = instr.type(1) == S32 ? instr.reg(1) : builder.emit(instr.opcode(), S32, instr.reg(1));
        Halves.replace(instr, builder, low, Halves.above(builder, instr, low));
    }

    public static void signExtendInRegister(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        List<Reg> source = builder.halves(VGPR, instr.reg(1));
        int bits = (int) instr.imm(2);
        if (bits > 32) {
            Halves.replace(instr, builder, source.get(0), builder.sextInReg(S32, source.get(1), bits - 32));
            return;
        }
        Reg low = Halves.frozenAndExtended(builder, source.get(0), bits);
        Halves.replace(instr, builder, low, builder.ashr(S32, low, builder.constant(SGPR.of(S32), 31)));
    }

    /** Computes an unsigned operation on scalar {@code <2 x s16>} once for each element. */
    public static void unpackUnsigned(Instr instr) {
        unpack(instr, G_ZEXT, S32, G_BUILD_VECTOR_TRUNC);
    }

    /** Computes a floating-point operation on scalar {@code <2 x s16>} once for each element. */
    public static void unpackHalfFloats(Instr instr) {
        unpack(instr, G_ANYEXT, Kinds.of(instr.reg(0)).element(), G_BUILD_VECTOR);
    }

    private static void unpack(Instr instr, Opcode extension, LLT element, Opcode join) {
        BankBuilder builder = BankBuilder.before(instr, SGPR);
        List<Reg> lows = new ArrayList<>(3);
        List<Reg> highs = new ArrayList<>(3);
        for (Reg source : instr.sources()) {
            Reg dword = builder.bitcast(S32, source);
            Reg low = extension == G_ZEXT ? builder.zextInReg(S32, dword, 16) : dword;
            Reg high = builder.lshr(S32, dword, builder.constant(S32, 16));
            lows.add(element == S32 ? low : builder.trunc(element, low));
            highs.add(element == S32 ? high : builder.trunc(element, high));
        }
        Reg low = builder.emit(instr.opcode(), instr.flags(), element, lows);
        builder.emit(join, instr.reg(0), low, builder.emit(instr.opcode(), instr.flags(), element, highs));
        instr.erase();
    }

    public static void multiply(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        List<Reg> left = builder.halves(VGPR, instr.reg(1));
        List<Reg> right = builder.halves(VGPR, instr.reg(2));
        Reg low = builder.mul(S32, left.get(0), right.get(0));
        Reg carried = builder.emit(G_UMULH, S32, left.get(0), right.get(0));
        Reg crossed = builder.add(
                S32, builder.mul(S32, left.get(0), right.get(1)), builder.mul(S32, left.get(1), right.get(0)));
        Halves.replace(instr, builder, low, builder.add(S32, crossed, carried));
    }

    public static void countOnes(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        List<Reg> source = builder.halves(VGPR, instr.reg(1));
        Reg ofLow = builder.emit(G_CTPOP, S32, source.get(0));
        builder.emit(G_ADD, Flags.NUW | Flags.NSW, instr.reg(0), ofLow, builder.emit(G_CTPOP, S32, source.get(1)));
        instr.erase();
    }

    /** Takes a scalar vector of shorts apart: into dwords, and each of those by a shift. */
    public static void unmergeShorts(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, SGPR);
        Reg source = instr.reg(instr.defCount());
        List<Reg> pairs = source.size() == 32 ? List.of(source) : builder.unmerge(Types.any(LLT.V2S16), source);
        for (int index = 0; index < pairs.size(); index++) {
            Reg dword = builder.bitcast(S32, pairs.get(index));
            Reg high = builder.lshr(S32, dword, builder.constant(S32, 16));
            builder.trunc(instr.reg(2 * index), dword);
            builder.trunc(instr.reg(2 * index + 1), high);
        }
        instr.erase();
    }

    /** Compares two shorts on the scalar unit, as dwords. */
    public static void compareShorts(Instr compare) {
        BankBuilder builder = BankBuilder.before(compare, SGPR);
        Opcode extension = compare.operand(1).comparison().isSigned() ? G_SEXT : G_ZEXT;
        for (int index = 2; index < 4; index++) {
            compare.setReg(index, builder.emit(extension, S32, compare.reg(index)));
        }
        UniformBooleans.widenConditions(compare);
    }

    /** Loads a short into the low half of a scalar dword. */
    public static void loadShort(Instr load) {
        ScalarWidening.widenResult(load, 0);
        if (!ScalarMemory.isNativeSubDword(Gpu.of(load), load.memOperand())) {
            Loads.widenToDword(load);
        }
    }
}
