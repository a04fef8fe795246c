package dev.gisel.selector.internal.r600;

import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.r600.R600Facts;
import dev.gisel.selector.internal.ClassRules;
import org.jspecify.annotations.Nullable;

/** A value takes one, two or four channels of a register, and a narrower one their low bits. */
final class R600Classes implements ClassRules {
    static final RegClass CHANNEL = R600Facts.CLASSES.get("r600_reg32");

    static boolean holds(int bits) {
        return bits <= 32 || bits == 64 || bits == 128;
    }

    @Override
    public @Nullable RegClass usualClass(Reg reg) {
        if (reg.regClass() != null || !holds(reg.size())) {
            return reg.regClass();
        }
        return R600Facts.CLASSES.get("r600_reg" + Math.max(32, reg.size()));
    }

    @Override
    public @Nullable RegClass common(RegClass first, RegClass second) {
        return first.includes(second) ? second : second.includes(first) ? first : null;
    }

    @Override
    public @Nullable RegClass allocatable(RegClass regClass) {
        return regClass.isAllocatable() ? regClass : null;
    }

    @Override
    public boolean covers(Bank bank, RegClass regClass) {
        return true;
    }
}
