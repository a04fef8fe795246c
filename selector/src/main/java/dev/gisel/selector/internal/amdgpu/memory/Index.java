package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_MAD_I64_I32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_MAD_U64_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_MUL_I64_I32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_MUL_U64_U32;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import org.jspecify.annotations.Nullable;

/**
 * The 32-bit register from which the hardware can make an offset.
 *
 * @param policy {@link Address#SCALED} if it must multiply by the size of the access, or 0
 */
record Index(Reg reg, int policy) {
    /** Looks through an extension to 64 bits and, where the GPU can scale, a multiplication by the access's size. */
    static @Nullable Index of(Instr access, Reg offset, boolean signed) {
        Reg narrow = narrow(offset, signed);
        Reg factor = canScale(access)
                ? unscaled(
                        narrow == null ? offset : narrow,
                        access.memOperand().type().bytes(),
                        signed)
                : null;
        Reg narrowFactor = factor == null ? null : narrow(factor, signed);
        if (narrowFactor != null) {
            return new Index(narrowFactor, Address.SCALED);
        }
        return narrow == null ? null : new Index(narrow, 0);
    }

    private static boolean canScale(Instr access) {
        return Gpu.of(access).has("gfx1250-insts") && !access.memOperands().isEmpty();
    }

    private static @Nullable Reg unscaled(Reg offset, int bytes, boolean signed) {
        Instr product = Values.defThroughCopies(offset);
        if (product == null) {
            return null;
        }
        if (product.is(G_SHL)) {
            return Integer.bitCount(bytes) == 1 && holds(product.reg(2), Integer.numberOfTrailingZeros(bytes))
                    ? product.reg(1)
                    : null;
        }
        if (product.is(G_MUL) || product.is(signed ? G_AMDGPU_S_MUL_I64_I32 : G_AMDGPU_S_MUL_U64_U32)) {
            return holds(product.reg(2), bytes) ? product.reg(1) : null;
        }
        boolean widens = product.is(signed ? G_AMDGPU_MAD_I64_I32 : G_AMDGPU_MAD_U64_U32)
                || (product.is(G_AMDGPU_MAD_U64_U32) && KnownBits.isSignBitZero(product.reg(2)));
        return widens && holds(product.reg(3), bytes) && holds(product.reg(4), 0) ? product.reg(2) : null;
    }

    private static @Nullable Reg narrow(Reg offset, boolean signed) {
        if (offset.type().size() == 32) {
            return offset;
        }
        Instr def = Values.defThroughCopies(offset);
        if (def == null || def.explicitCount() < 2 || !def.operand(1).isReg() || def.type(1) != S32) {
            return null;
        }
        boolean merges = def.is(G_MERGE_VALUES);
        if (signed && (def.is(G_SEXT) || (merges && isSignOf(def.reg(2), def.reg(1))))) {
            return def.reg(1);
        }
        boolean zeroExtends = (def.is(G_ZEXT) && !signed) || (merges && holds(def.reg(2), 0));
        return zeroExtends
                        && (!signed
                                || KnownBits.isSignBitZero(def.reg(1))
                                || !def.function().corrects(Correction.UNSIGNED_INDEX))
                ? def.reg(1)
                : null;
    }

    private static boolean isSignOf(Reg high, Reg low) {
        Instr shift = high.def(G_ASHR);
        return shift != null && shift.reg(1) == low && holds(shift.reg(2), 31);
    }

    static boolean holds(Reg reg, long value) {
        Bits constant = Values.constant(reg);
        return constant != null && constant.asSigned() == value;
    }
}
