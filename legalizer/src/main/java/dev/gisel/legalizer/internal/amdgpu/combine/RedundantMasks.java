package dev.gisel.legalizer.internal.amdgpu.combine;

import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;

import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import org.jspecify.annotations.Nullable;

/** Masks and extensions that change no bit, or only bits that nothing reads. */
final class RedundantMasks {
    private RedundantMasks() {}

    private static @Nullable Replacement passOnIf(boolean redundant, Reg source) {
        return redundant && source.regClass() == null ? builder -> source : null;
    }

    static @Nullable Replacement ofKnownZeros(Instr and) {
        return ofBitsThatMatter(and, Bits.allOnes(and.type(0).elementSize()));
    }

    static @Nullable Replacement ofUnreadBits(Instr and) {
        return and.type(0).isScalar() && and.reg(0).isUsed()
                ? ofBitsThatMatter(and, DemandedBits.of(and.reg(0)))
                : null;
    }

    private static @Nullable Replacement ofBitsThatMatter(Instr and, Bits matter) {
        KnownBits left = LaneMoves.knownBits(and.reg(1));
        KnownBits right = LaneMoves.knownBits(and.reg(2));
        return keeps(right, left, matter)
                ? passOnIf(true, and.reg(1))
                : passOnIf(keeps(left, right, matter), and.reg(2));
    }

    private static boolean keeps(KnownBits mask, KnownBits value, Bits matter) {
        return value.maxUnsigned().and(matter).and(mask.ones().not()).isZero();
    }

    static @Nullable Replacement ofKnownSign(Instr extension) {
        return passOnIf(fitsSigned(extension.reg(1), (int) extension.imm(2)), extension.reg(1));
    }

    private static boolean fitsSigned(Reg reg, int bits) {
        return LaneMoves.knownSignBits(reg) > reg.type().elementSize() - bits;
    }

    static @Nullable Replacement ofTruncation(Instr extension) {
        Reg whole = beforeTruncation(extension);
        int bits = extension.type(1).elementSize();
        return whole == null
                ? null
                : passOnIf(
                        extension.is(G_SEXT)
                                ? fitsSigned(whole, bits)
                                : LaneMoves.knownBits(whole).maxActiveBits() <= bits,
                        whole);
    }

    static @Nullable Replacement intoUnreadBits(Instr extension) {
        boolean inRegister = extension.is(G_SEXT_INREG);
        Reg whole = inRegister ? extension.reg(1) : beforeTruncation(extension);
        int bits = inRegister ? (int) extension.imm(2) : extension.type(1).size();
        return whole == null || !extension.reg(0).isUsed()
                ? null
                : passOnIf(DemandedBits.of(extension.reg(0)).lshr(bits).isZero(), whole);
    }

    private static @Nullable Reg beforeTruncation(Instr extension) {
        Instr truncation = extension.reg(1).def(G_TRUNC);
        return truncation != null && truncation.type(1) == extension.type(0) ? truncation.reg(1) : null;
    }
}
