package dev.gisel.legalizer.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.legalizer.internal.user.LegalizerHost;

/** Offers AMDGPU's legalizer to the rule language. */
public final class AmdgpuHost extends LegalizerHost {
    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }
}
