package dev.gisel.selector.internal.amdgpu.intrinsic;

import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;

/** The families of AMDGPU's intrinsics that are not plain memory accesses. */
public final class IntrinsicFamilies {
    private IntrinsicFamilies() {}

    public static List<Family> all() {
        return List.of(
                new FloatMath(),
                new IntegerMath(),
                new DotProducts(),
                new SmallFloats(),
                new Matrices(),
                new LaneMasks(),
                new Lanes(),
                new Graphics(),
                new WaveControl(),
                new Barriers(),
                new DataShare(),
                new Symbols());
    }
}
