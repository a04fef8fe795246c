package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;

import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;

/**
 * A value as a base plus a constant.
 *
 * @param flags those of the addition, if there is one
 */
public record Displaced(Reg base, long offset, int flags) {
    public static Displaced whole(Reg value) {
        return new Displaced(value, 0, Flags.NONE);
    }

    public static Displaced pointer(Reg pointer) {
        Instr sum = Values.defThroughCopies(pointer, G_PTR_ADD);
        Bits constant = sum == null ? null : Values.constant(sum.reg(2));
        return sum == null || constant == null || constant.isZero()
                ? whole(pointer)
                : new Displaced(sum.reg(1), constant.asSigned(), sum.flags());
    }

    /** Splits an integer. An or of bits that the base lacks counts as an addition that cannot wrap. */
    public static Displaced integer(Reg value) {
        Instr sum = Values.defThroughCopies(value);
        Bits constant = sum != null && (sum.is(G_ADD) || sum.is(G_OR)) ? Values.constant(sum.reg(2)) : null;
        if (sum == null || constant == null) {
            return whole(value);
        }
        if (sum.is(G_ADD)) {
            return new Displaced(sum.reg(1), constant.asSigned(), sum.flags());
        }
        return KnownBits.isZeroUnder(sum.reg(1), constant)
                ? new Displaced(sum.reg(1), constant.asSigned(), Flags.NUW)
                : whole(value);
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
