package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.analysis.TargetUniformity;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.tree.Stage;
import org.jspecify.annotations.Nullable;

/** Answers {@code uniform(%x)} while rules change the function. The analysis runs once for each stage. */
final class UniformValues {
    private static final int DEEPEST = 16;

    private final MachineFunction function;
    private @Nullable Stage analysed;
    private @Nullable Uniformity uniformity;
    private int analysedRegs;

    UniformValues(MachineFunction function) {
        this.function = function;
    }

    boolean includes(Reg reg, Stage stage) {
        if (uniformity == null || analysed != stage) {
            uniformity = new Uniformity(function);
            analysed = stage;
            analysedRegs = function.regs().size();
        }
        return includes(reg, uniformity, DEEPEST);
    }

    // A value that leaves a divergent loop is uniform only inside it, so it never counts.
    private boolean includes(Reg reg, Uniformity known, int depth) {
        if (reg.isVirtual() && reg.number() < analysedRegs) {
            return !known.isDivergent(reg) && known.lateUses().stream().noneMatch(use -> use.reg() == reg);
        }
        Instr def = reg.def();
        return def != null
                && depth > 0
                && !def.isPhi()
                && function.target().uniformity().behaviour(def) != TargetUniformity.Behaviour.ALWAYS_DIVERGENT
                && def.sources().stream().allMatch(source -> includes(source, known, depth - 1));
    }
}
