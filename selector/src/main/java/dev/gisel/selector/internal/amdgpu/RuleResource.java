package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.text.RuleOutline;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.selector.internal.PatternRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule file as a family. It is loaded when one of its opcodes is first met. */
public final class RuleResource implements Family {
    private final Class<?> owner;
    private final String file;
    private final List<Opcode> opcodes;
    private volatile @Nullable BuiltInRules rules;

    /** The opcodes are those of the instructions that the file's rules replace. */
    public RuleResource(Class<?> owner, String file, Opcode... opcodes) {
        this.owner = owner;
        this.file = file;
        this.opcodes = List.of(opcodes);
    }

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        addTo(rows, gpu);
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        addTo(rows, gpu);
    }

    List<RuleTree> all(Target target) {
        return rules(target).all(Stage.SELECTOR);
    }

    private void addTo(PatternRows rows, Gpu gpu) {
        if (opcodes.contains(rows.opcode())) {
            for (RuleOutline rule : rules(gpu.target()).outlinesFor(rows.opcode())) {
                rows.add(rule);
            }
        }
    }

    private BuiltInRules rules(Target target) {
        BuiltInRules known = rules;
        if (known == null) {
            known = new BuiltInRules(owner, target, file);
            rules = known;
        }
        return known;
    }
}
