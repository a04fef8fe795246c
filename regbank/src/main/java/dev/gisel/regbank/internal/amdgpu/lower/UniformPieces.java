package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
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
        unpack(instr, G_ANYEXT, S16, G_BUILD_VECTOR);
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

    /** Loads a short into the low half of a scalar dword. */
    public static void loadShort(Instr load) {
        ScalarWidening.widenResult(load, 0);
        if (!ScalarMemory.isNativeSubDword(Gpu.of(load), load.memOperand())) {
            Loads.widenToDword(load);
        }
    }
}
