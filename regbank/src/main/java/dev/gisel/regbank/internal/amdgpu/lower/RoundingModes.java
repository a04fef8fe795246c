package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;

import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;

/**
 * Reads and sets the rounding mode. The hardware has two bits for floats and two for doubles and halves. C's numbers 0 to 3
 * stand for the modes in which both agree, and 8 to 19 for the others. A table of sixteen nibbles translates each way.
 */
public final class RoundingModes {
    /** Bits 0 to 3 of the hardware register MODE, as {@code s_getreg} names them. */
    private static final int ROUNDING_FIELD = 1 | 3 << 11;

    private static final int STANDARD_MODES = 4;
    /** How many of C's numbers after the standard ones have no mode. The tables leave them out. */
    private static final int GAP = 4;

    private RoundingModes() {}

    private static long table(boolean fromHardware) {
        long table = 0;
        int nextMixed = STANDARD_MODES;
        for (int floats = 0; floats < 4; floats++) {
            for (int doubles = 0; doubles < 4; doubles++) {
                long hardware = floats | doubles << 2;
                long number = floats == doubles ? (floats + 1) % 4 : nextMixed++;
                table |= fromHardware ? number << (4 * hardware) : hardware << (4 * number);
            }
        }
        return table;
    }

    public static void read(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, SGPR);
        Reg mode = builder.intrinsic(Intrinsics.amdgcn("s.getreg"), S32)
                .addImm(ROUNDING_FIELD)
                .reg(0);
        Reg table = builder.constant(S64, table(true));
        Reg entry = builder.zextInReg(S32, builder.trunc(S32, builder.lshr(S64, table, nibbles(builder, mode))), 4);
        Reg pastGap = builder.add(S32, entry, builder.constant(S32, GAP));
        Reg isStandard = builder.compare(Comparison.ULT, S32, entry, builder.constant(S32, STANDARD_MODES));
        builder.select(instr.reg(0), isStandard, entry, pastGap);
        instr.erase();
    }

    public static void set(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, SGPR);
        Reg mode = hardwareMode(builder, instr.reg(0));
        builder.intrinsic(Intrinsics.amdgcn("s.setreg")).addImm(ROUNDING_FIELD).addUse(mode);
        instr.erase();
    }

    private static Reg hardwareMode(BankBuilder builder, Reg number) {
        Bits constant = Values.constant(number);
        if (constant != null) {
            int known = constant.atMost(15 + GAP);
            return builder.constant(S32, (table(false) >>> (4 * (known < STANDARD_MODES ? known : known - GAP))) & 15);
        }
        if (KnownBits.of(number).maxActiveBits() <= 2) {
            Reg standard = builder.constant(S32, table(false) & 0xffff);
            return builder.lshr(S32, standard, nibbles(builder, number));
        }
        Reg entry = builder.emit(G_UMIN, S32, number, builder.add(S32, number, builder.constant(S32, -GAP)));
        Reg position = nibbles(builder, entry);
        return builder.trunc(S32, builder.lshr(S64, builder.constant(S64, table(false)), position));
    }

    private static Reg nibbles(BankBuilder builder, Reg count) {
        return builder.shl(S32, count, builder.constant(S32, 2));
    }
}
