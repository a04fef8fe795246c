package dev.gisel.combiner.internal.amdgpu;

import dev.gisel.combiner.internal.CombinerHost;
import dev.gisel.combiner.internal.GenericCombines;
import dev.gisel.combiner.internal.amdgpu.extra.ExtraCombiner;
import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.analysis.BitQuery;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.match.Planner;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the generic combines, AMDGPU's and gisel's own. */
public final class AmdgpuCombinerHost extends CombinerHost {
    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }

    @Override
    protected List<String> files() {
        return Stream.concat(GenericCombines.FILES.stream(), AmdgpuCombines.FILES.stream())
                .toList();
    }

    @Override
    protected List<String> extraFiles() {
        return ExtraCombiner.FILES;
    }

    @Override
    public @Nullable Fact fact(String name) {
        Fact fact = GenericCombines.fact(name);
        fact = fact == null ? AmdgpuCombines.fact(name) : fact;
        return fact == null ? ExtraCombiner.fact(name) : fact;
    }

    @Override
    public @Nullable Planner planner(String name) {
        Planner planner = GenericCombines.planner(name);
        planner = planner == null ? AmdgpuCombines.planner(name) : planner;
        return planner == null ? ExtraCombiner.planner(name) : planner;
    }

    @Override
    public BitQuery bitQuery(Stage stage, Reg reg) {
        return stage == Stage.GISEL_COMBINE ? ExtraCombiner.bitQuery() : BitQuery.about(reg);
    }
}
