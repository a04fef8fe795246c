package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;

/** The kinds of values, in a release that tells them. In another, no value is known to be a float. */
public final class ValueKinds {
    private ValueKinds() {}

    public static boolean isFloat(Reg reg) {
        return of(reg) == LLT.Kind.FLOAT || isBfloat(reg);
    }

    public static boolean isBfloat(Reg reg) {
        return of(reg) == LLT.Kind.BFLOAT;
    }

    private static LLT.Kind of(Reg reg) {
        Instr def = reg.isVirtual() ? reg.def() : null;
        return def != null && def.function().release().hasKinds()
                ? Kinds.of(reg).kind()
                : LLT.Kind.NONE;
    }
}
