package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.selector.internal.SelectorHost;
import dev.gisel.selector.internal.amdgpu.alu.AluFacts;
import dev.gisel.selector.internal.amdgpu.alu.AluFamilies;
import dev.gisel.selector.internal.amdgpu.alu.RegisterParts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** AMDGPU's instructions and facts, for rules in the selector. */
public final class AmdgpuSelectorHost extends SelectorHost {
    private static final List<String> TELLING_GPUS = List.of(
            "gfx900", "gfx1250", "gfx1100", "gfx600", "gfx700", "gfx803", "gfx906", "gfx950", "gfx1030", "gfx1200");

    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }

    @Override
    protected List<Subtarget> tellingProcessors(Target target) {
        List<Subtarget> gpus = new ArrayList<>();
        for (String name : TELLING_GPUS) {
            gpus.add(target.subtarget(architecture(), name, ""));
        }
        gpus.add(target.subtarget(architecture(), "gfx1100", "-real-true16"));
        gpus.add(target.subtarget(architecture(), "gfx1250", "+real-true16"));
        gpus.add(target.subtarget(architecture(), "gfx900", "+enable-flat-scratch"));
        return gpus;
    }

    @Override
    public boolean constructs(String name) {
        return Mnemonic.isStem(name) || RegisterParts.includes(name);
    }

    @Override
    public @Nullable Fact fact(String name) {
        return AluFacts.named(name);
    }

    @Override
    public List<RuleTree> builtInRules(Stage stage, Target target) {
        return AluFamilies.all().stream()
                .flatMap(family -> family instanceof RuleResource file ? file.all(target).stream() : Stream.empty())
                .toList();
    }

    @Override
    public void check(RuleTree rule, Target target) {
        PatternRule pattern = rule.pattern();
        for (MirLine line : pattern == null ? List.<MirLine>of() : pattern.replacement()) {
            if (line.isSelected()) {
                Mnemonic.of(line).check(line, target);
            }
        }
    }
}
