package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import org.jspecify.annotations.Nullable;

/** Finds the instruction that a line of a pattern is held against. */
final class Producers {
    private Producers() {}

    /** Returns the source of a plain copy, and else the register. A copy that reads exec takes a value out of a loop. */
    static Reg copied(Reg reg) {
        Instr def = reg.def();
        boolean isPlain = def != null
                && ((def.is(Generic.COPY) && def.operandCount() == 2)
                        || def.generic().isHint())
                && def.operand(1).subReg() == null
                && def.type(1) == reg.type();
        return def != null && isPlain ? def.reg(1) : reg;
    }

    static Reg origin(Reg reg, boolean throughCopies) {
        Reg value = reg;
        for (Reg source = throughCopies ? copied(value) : value; source != value; source = copied(value)) {
            value = source;
        }
        return value;
    }

    static @Nullable Instr of(Reg reg, boolean throughCopies) {
        return origin(reg, throughCopies).def();
    }

    /** Returns the integer that an instruction makes of a constant, for a vector in every element, through casts. */
    static @Nullable Operand foldedInteger(Instr def) {
        if (def.defCount() != 1) {
            return null;
        }
        boolean isVector = def.is(Generic.G_BUILD_VECTOR);
        Bits first = Values.constant(def.reg(isVector ? 1 : 0));
        for (int index = 2; isVector && first != null && index < def.operandCount(); index++) {
            first = first.equals(Values.constant(def.reg(index))) ? first : null;
        }
        return first == null ? null : Operand.of(first);
    }

    /** Returns the value of a constant, or that of every element of a vector. */
    static @Nullable Operand constantOf(Reg reg, boolean throughCopies) {
        Instr def = of(reg, throughCopies);
        if (def == null || !def.is(Generic.G_BUILD_VECTOR)) {
            return def != null && (def.is(Generic.G_CONSTANT) || def.is(Generic.G_FCONSTANT)) ? def.operand(1) : null;
        }
        Operand first = constantOf(def.reg(1), throughCopies);
        for (int index = 2; first != null && index < def.operandCount(); index++) {
            Operand other = constantOf(def.reg(index), throughCopies);
            first = other != null && other.sameAs(first) ? first : null;
        }
        return first;
    }
}
