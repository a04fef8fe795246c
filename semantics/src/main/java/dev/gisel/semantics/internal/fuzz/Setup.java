package dev.gisel.semantics.internal.fuzz;

import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Subtargets;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.semantics.internal.judge.Judge;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way to compile.
 *
 * @param flags llc's, without those that choose the passes
 */
public record Setup(List<String> flags, Settings settings, Judges judges) {
    /** Makes a judge of these passes. */
    public interface Judges {
        Judge with(int inputs, long seed);
    }

    private static final Map<String, Stage> STAGES = Map.of(
            "amdgpu-prelegalizer-combiner", Stage.PRE_COMBINER,
            "legalizer", Stage.LEGALIZER,
            "gisel-combine", Stage.GISEL_COMBINE,
            "amdgpu-postlegalizer-combiner", Stage.POST_COMBINER,
            "regbankselect", Stage.BANKS,
            "amdgpu-regbanklegalize", Stage.BANKS,
            "amdgpu-regbank-combiner", Stage.BANK_COMBINER,
            "instruction-select", Stage.SELECTOR);

    static @Nullable Stage stageOf(String pass) {
        return STAGES.get(pass);
    }

    Subtarget subtarget() {
        return Subtargets.target(settings).subtarget(settings.triple, settings.processor, settings.features);
    }

    Set<Stage> stages() {
        return Passes.chosen(settings, Subtargets.target(settings).release()).stream()
                .flatMap(pass -> Stream.ofNullable(stageOf(pass)))
                .collect(Collectors.toSet());
    }
}
