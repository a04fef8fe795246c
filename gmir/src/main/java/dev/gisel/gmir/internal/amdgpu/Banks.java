package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** AMDGPU's register banks. */
public enum Banks implements Bank {
    /** One value for the wave. */
    SGPR,
    /** A value for each lane. */
    VGPR,
    /** A value for each lane, in the accumulators of matrix instructions. */
    AGPR,
    /** A boolean for each lane, as a mask in scalar registers. */
    VCC;

    private final String mirName = name().toLowerCase(Locale.ROOT);

    @Override
    public String mirName() {
        return mirName;
    }

    /** Returns the register's bank, whether that was set or follows from its class or from its being physical. */
    public static @Nullable Banks of(Reg reg) {
        RegClass regClass = reg.regClass();
        if (regClass != null) {
            return of(regClass, reg.type());
        }
        if (!reg.isPhysical()) {
            return (Banks) reg.bank();
        }
        return switch (reg.span().file()) {
            case "vgpr" -> VGPR;
            case "agpr" -> AGPR;
            default -> SGPR;
        };
    }

    /** A boolean in a scalar class is a lane mask. */
    public static Banks of(RegClass regClass, LLT type) {
        if (RegClasses.isScalar(regClass)) {
            return type == LLT.S1 || regClass.size() == 1 ? VCC : SGPR;
        }
        return RegClasses.hasAgprs(regClass) && !RegClasses.hasVgprs(regClass) ? AGPR : VGPR;
    }
}
