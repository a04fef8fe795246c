package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Tuples;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.selector.internal.ClassRules;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The register classes that patterns name, and how a GPU's classes relate to its banks. */
public final class Classes implements ClassRules {
    public static final RegClass SREG_32 = RegClasses.get("sreg_32");
    public static final RegClass SREG_64 = RegClasses.get("sreg_64");
    public static final RegClass VGPR_16 = RegClasses.get("vgpr_16");
    public static final RegClass VGPR_32 = RegClasses.get("vgpr_32");

    private final Gpu gpu;

    Classes(Gpu gpu) {
        this.gpu = gpu;
    }

    /** Returns the usual class of a size that is known to have one. */
    public static RegClass of(Gpu gpu, Banks bank, int bits) {
        return Objects.requireNonNull(gpu.classFor(bank, bits));
    }

    /** Returns the class that the register has, or else the usual one for its bank and type, if there is one. */
    public static @Nullable RegClass usual(Gpu gpu, Reg reg) {
        RegClass present = reg.regClass();
        if (present != null) {
            return RegClasses.allocatable(present);
        }
        if (!(reg.bank() instanceof Banks bank)) {
            return null;
        }
        RegClass exact = gpu.classFor(bank, reg.type().size());
        return exact == null && isBetweenTuples(reg.size()) && corrects(reg)
                ? gpu.classFor(bank, Tuples.tupleSize(reg.size()))
                : exact;
    }

    /** Whether a value of this size takes the first dwords of a larger tuple, since none is its size. */
    private static boolean isBetweenTuples(int bits) {
        return bits % 32 == 0 && bits < 1024 && !Tuples.hasTuple(bits);
    }

    private static boolean corrects(Reg reg) {
        Instr def = reg.def();
        return def != null && def.function().corrects(Correction.MORE_SELECTIONS);
    }

    @Override
    public @Nullable RegClass usualClass(Reg reg) {
        return usual(gpu, reg);
    }

    @Override
    public @Nullable RegClass common(RegClass first, RegClass second) {
        return second.includes(first) ? first : RegClasses.common(first, second);
    }

    @Override
    public @Nullable RegClass allocatable(RegClass regClass) {
        return RegClasses.allocatable(regClass);
    }

    @Override
    public boolean covers(Bank bank, RegClass regClass) {
        boolean scalar = RegClasses.hasSgprs(regClass);
        boolean vector = RegClasses.hasVgprs(regClass);
        boolean accumulator = RegClasses.hasAgprs(regClass);
        return switch ((Banks) bank) {
            case SGPR -> RegClasses.isScalar(regClass);
            case VCC -> RegClasses.isScalar(regClass) && regClass.size() <= 64;
            case VGPR -> vector && !scalar && !accumulator;
            case AGPR -> accumulator && !scalar && !vector;
        };
    }
}
