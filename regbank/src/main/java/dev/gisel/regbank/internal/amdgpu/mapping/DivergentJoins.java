package dev.gisel.regbank.internal.amdgpu.mapping;

import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the phis at which lanes arrive by different ways: such a phi differs between lanes even if each value is scalar. */
final class DivergentJoins {
    private static final Set<String> DIVERGENT_BRANCHES = Set.of("SI_IF", "SI_ELSE", "SI_LOOP");

    private final @Nullable Uniformity uniformity;

    private DivergentJoins(MachineFunction function) {
        uniformity = hasDivergentBranch(function) ? new Uniformity(function) : null;
    }

    /** The first call must come before any bank is assigned, because the analysis believes the banks that it finds. */
    static DivergentJoins of(MachineFunction function) {
        return function.attachment(DivergentJoins.class, DivergentJoins::new);
    }

    private static boolean hasDivergentBranch(MachineFunction function) {
        for (Block block : function.blocks()) {
            Instr branch = block.firstTerminator();
            if (branch != null && DIVERGENT_BRANCHES.contains(branch.opcode().name())) {
                return true;
            }
        }
        return false;
    }

    boolean includes(Instr phi) {
        return uniformity != null && uniformity.isDivergent(phi.reg(0)) && choosesBetweenValues(phi);
    }

    /** The saved masks of control flow, which have a class, are one value for the wave wherever they meet. */
    private static boolean choosesBetweenValues(Instr phi) {
        Set<Reg> values = new HashSet<>();
        for (int index = 1; index < phi.operandCount(); index += 2) {
            Reg incoming = phi.reg(index);
            if (incoming.regClass() != null) {
                return false;
            }
            if (incoming.def(Generic.G_IMPLICIT_DEF) == null) {
                values.add(incoming);
            }
        }
        return values.size() > 1;
    }
}
