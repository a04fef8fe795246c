package dev.gisel.semantics.internal.fuzz.amdgpu;

import dev.gisel.api.internal.Passes;
import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.semantics.internal.fuzz.draw.FuzzTarget;
import dev.gisel.semantics.internal.fuzz.draw.Repertoire;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** AMDGPU's share of drawing. */
public final class AmdgpuFuzzTarget implements FuzzTarget {
    private static final List<String> WAVE64 =
            List.of("gfx600", "gfx700", "gfx803", "gfx900", "gfx90a", "gfx942", "gfx950");
    private static final List<String> BOTH_WAVES = List.of("gfx1010", "gfx1030", "gfx1100", "gfx1150", "gfx1200");

    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }

    @Override
    public List<List<String>> tour() {
        List<List<String>> tour = new ArrayList<>();
        WAVE64.forEach(gpu -> tour.add(List.of("-mcpu=" + gpu)));
        for (String gpu : BOTH_WAVES) {
            tour.add(List.of("-mcpu=" + gpu));
            tour.add(List.of("-mcpu=" + gpu, "-mattr=+wavefrontsize64"));
        }
        tour.add(List.of("-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx700"));
        tour.add(List.of("-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-mattr=+enable-flat-scratch"));
        tour.add(List.of("-mcpu=gfx1100", "-mattr=+real-true16"));
        tour.add(List.of("-mcpu=gfx1100", "-mattr=-real-true16"));
        tour.add(List.of("-mtriple=amdgcn-amd-amdpal", "-mcpu=gfx1250"));
        return tour;
    }

    @Override
    public List<List<String>> ways(Release release) {
        List<String> byUniformity = List.of("-" + Passes.UNIFORM_BANKS_FLAG);
        return release.has(Release.Trait.BANKS_BY_UNIFORMITY)
                ? List.of(List.of())
                : List.of(List.of(), List.of(), List.of("-regbankselect-greedy"), byUniformity, byUniformity);
    }

    @Override
    public Optional<Class<?>> idioms() {
        return Optional.of(AmdgpuFuzzTarget.class);
    }

    @Override
    public Repertoire repertoire(Subtarget subtarget) {
        return new AmdgpuRepertoire((Gpu) subtarget);
    }
}
