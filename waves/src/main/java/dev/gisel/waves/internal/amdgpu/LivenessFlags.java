package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.analysis.Liveness;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Keeps {@code killed} and {@code dead} as LLVM's passes leave them once they have computed liveness. */
final class LivenessFlags {
    private static final Set<String> ALLOCATED_FILES = Set.of("sgpr", "vgpr", "agpr", "vcc", "scc");

    private LivenessFlags() {}

    /** Whether a register's values are followed from definition to use, unlike those of exec, m0 and their like. */
    static boolean isTracked(Reg reg) {
        return reg.isVirtual() || ALLOCATED_FILES.contains(reg.span().file());
    }

    /** Drops {@code killed} from virtual registers, the function's live-ins and these physical ones. */
    static void clearKills(MachineFunction function, Set<Reg> physical) {
        List<Reg> cleared = new ArrayList<>(physical);
        for (Block.LiveIn liveIn : function.entry().liveIns()) {
            cleared.add(liveIn.reg());
        }
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                for (Operand operand : instr.operands()) {
                    if (operand.has(Operand.KILLED)
                            && (operand.reg().isVirtual() || overlapsAny(operand.reg(), cleared))) {
                        operand.set(Operand.KILLED, false);
                    }
                }
            }
        }
    }

    private static boolean overlapsAny(Reg reg, List<Reg> others) {
        for (Reg other : others) {
            if (reg.overlaps(other)) {
                return isTracked(reg);
            }
        }
        return false;
    }

    static void markDead(List<Reg> regs, Liveness liveness) {
        for (Reg reg : regs) {
            for (Operand definition : liveness.deadDefinitions(reg)) {
                definition.set(Operand.DEAD, true);
            }
        }
    }
}
