package dev.gisel.selector.internal.amdgpu.alu;

import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;

/** The families of copies, arithmetic and control flow, in the order in which their patterns are tried. */
public final class AluFamilies {
    private AluFamilies() {}

    public static List<Family> all() {
        return List.of(
                // Those that fold several instructions go first.
                new TruthTables(),
                new BitFields(),
                new Logic.Negated(),
                new FusedIntegers(),
                new MixedPrecision(),
                new Reversals(),
                new Copies(),
                new WaveModes(),
                new Constants(),
                new Expansions(),
                new SubRegisters(),
                new HalfPacking(),
                new Extensions(),
                new Additions(),
                new Carries(),
                new Multiplications(),
                new Logic(),
                new Shifts(),
                new BitCounts(),
                new MinMax(),
                new Compares(),
                new Selects(),
                new Branches(),
                new DynamicIndexing(),
                new FloatArithmetic(),
                new FloatMinMax(),
                new FloatSigns(),
                new Conversions());
    }
}
