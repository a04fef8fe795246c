package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;

/** Tells when a float cannot be -0, so that adding +0 leaves it as it is. */
final class SignedZeros {
    private static final int MAX_DEPTH = 4;

    private SignedZeros() {}

    /** Whether the exact product of a multiplication is never -0, or the sign of its zero is free. */
    static boolean survivesAddingZero(Instr multiply) {
        Reg left = multiply.reg(1);
        Reg right = multiply.reg(2);
        return multiply.hasFlag(Flags.NSZ)
                || (isPositiveConstant(right) && isNeverMinusZero(left, MAX_DEPTH))
                || (isPositiveConstant(left) && isNeverMinusZero(right, MAX_DEPTH));
    }

    /** Takes a choice between two such constants as well. */
    private static boolean isPositiveConstant(Reg reg) {
        Instr select = Values.defThroughCopies(reg, G_SELECT);
        return select == null
                ? isPositiveNormal(reg)
                : isPositiveNormal(select.reg(2)) && isPositiveNormal(select.reg(3));
    }

    private static boolean isPositiveNormal(Reg reg) {
        FloatValue constant = Values.floatConstant(reg);
        return constant != null && constant.value() >= Float.MIN_NORMAL;
    }

    private static boolean isNeverMinusZero(Reg reg, int depth) {
        Instr def = Values.defThroughCopies(reg);
        if (def == null || depth == 0) {
            return false;
        }
        // A flushed sum can be -0 whatever its terms.
        boolean exactSums = !FunctionInfo.of(def.function()).flushesDenormals(LLT.S32);
        return switch (def.generic()) {
            case G_FABS -> true;
            case G_FADD ->
                exactSums && (isNeverMinusZero(def.reg(1), depth - 1) || isNeverMinusZero(def.reg(2), depth - 1));
            case G_FSUB -> exactSums && isNeverMinusZero(def.reg(1), depth - 1);
            case G_FMUL -> exactSums && isPositiveConstant(def.reg(2)) && isExponential(def.reg(1));
            default -> isExponential(reg) || def.intrinsicName().equals(Intrinsics.PREFIX + "log");
        };
    }

    private static boolean isExponential(Reg reg) {
        Instr def = Values.defThroughCopies(reg);
        return def != null && def.intrinsicName().equals(Intrinsics.PREFIX + "exp2");
    }
}
