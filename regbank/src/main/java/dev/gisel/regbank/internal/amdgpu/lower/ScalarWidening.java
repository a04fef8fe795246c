package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ABS;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import java.util.ArrayList;
import java.util.List;

/** The scalar unit computes on dwords only, and no unit on the low bit of a register. */
public final class ScalarWidening {
    /** What these promise of a narrow operation does not hold for one on arbitrary high bits. */
    private static final int PROMISES_ON_HIGH_BITS = Flags.NUW | Flags.NSW | Flags.DISJOINT;

    private ScalarWidening() {}

    /** Computes a narrow operation on dwords, on the bank of its result. */
    public static void widen(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, BankBuilder.bankOf(instr.reg(0)));

        for (int index = 1; index < instr.explicitCount(); index++) {
            if (instr.type(index) != S32) {
                instr.setReg(
                        index,
                        builder.extend(
                                index == 2 ? extensionOfSecond(instr) : extensionFor(instr), S32, instr.reg(index)));
            }
        }
        if ((instr.flags() & PROMISES_ON_HIGH_BITS) != 0
                && instr.function().corrects(Correction.WIDENED_SCALAR_FLAGS)) {
            instr.setFlags(instr.flags() & ~PROMISES_ON_HIGH_BITS);
        }
        widenResult(instr, 0);
    }

    /** Makes a result a dword, of which the old register is the truncation. */
    public static void widenResult(Instr instr, int index) {
        Reg narrow = instr.reg(index);
        Reg wide = instr.function().newReg(BankBuilder.bankOf(narrow).of(S32));
        instr.setReg(index, wide);
        Builder.at(instr)
                .moveTo(instr.block(), instr.isPhi() ? instr.block().firstNonPhi() : instr.next())
                .trunc(narrow, wide);
    }

    /** Computes an operation on scalar {@code <2 x s16>} once for each element. */
    public static void unpack(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, SGPR);
        List<Reg> lows = new ArrayList<>(2);
        List<Reg> highs = new ArrayList<>(2);
        for (int index = 1; index < instr.explicitCount(); index++) {
            // The high element must not count towards the low one's amount.
            Opcode extension =
                    index == 2 && instr.is(G_SHL) && instr.function().corrects(Correction.PACKED_SHIFT_AMOUNT)
                            ? G_ZEXT
                            : extensionFor(instr);
            List<Reg> elements = elements(builder, extension, instr.reg(index));
            lows.add(elements.get(0));
            highs.add(elements.get(1));
        }
        Reg low = builder.emit(instr.opcode(), Flags.NONE, S32, lows);
        Reg high = builder.emit(instr.opcode(), Flags.NONE, S32, highs);
        builder.emit(G_BUILD_VECTOR_TRUNC, instr.reg(0), low, high);
        instr.erase();
    }

    /** Returns the two elements of a packed value, each extended to a dword. */
    public static List<Reg> elements(BankBuilder builder, Opcode extension, Reg packed) {
        Reg dword = builder.bitcast(S32, packed);
        if (extension == G_SEXT) {
            Reg low = builder.sextInReg(S32, dword, 16);
            return List.of(low, builder.ashr(S32, dword, builder.constant(S32, 16)));
        }
        Reg high = builder.lshr(S32, dword, builder.constant(S32, 16));
        return List.of(extension == G_ZEXT ? builder.zextInReg(S32, dword, 16) : dword, high);
    }

    /** A shift reads all of its amount, and a negation must stay a xor with -1 for the selector to see it. */
    private static Opcode extensionOfSecond(Instr instr) {
        if (instr.is(G_SHL) || instr.is(G_LSHR) || instr.is(G_ASHR)) {
            return G_ZEXT;
        }
        Bits constant = instr.is(G_XOR) ? Values.directConstant(instr.reg(2)) : null;
        return constant != null && constant.isAllOnes() ? G_SEXT : extensionFor(instr);
    }

    private static Opcode extensionFor(Instr instr) {
        return switch (instr.generic()) {
            case G_ASHR, G_SMIN, G_SMAX, G_ABS -> G_SEXT;
            case G_LSHR, G_UMIN, G_UMAX -> G_ZEXT;
            default -> G_ANYEXT;
        };
    }
}
