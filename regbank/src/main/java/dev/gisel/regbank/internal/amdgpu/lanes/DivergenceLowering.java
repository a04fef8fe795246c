package dev.gisel.regbank.internal.amdgpu.lanes;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Makes explicit what lanes that run at different times do to values. A boolean phi becomes a lane mask into which each
 * incoming block merges its active lanes, and a value read after a divergent loop is kept for each lane as it leaves.
 */
public final class DivergenceLowering implements Pass {
    private static final NamedRule CATCH_UP = NamedRule.of("lower-divergent-booleans");

    @Override
    public void run(MachineFunction function, PassContext context) {
        if (function.blockNumberLimit() < 2 || !(hasPhiOfInterest(function) || mayHaveCycle(function))) {
            return;
        }
        Uniformity uniformity = new Uniformity(function);
        UndefinedSides.fill(function, uniformity, context.trace());
        LateUses.lower(function, uniformity, uniformity.lateUses(), context);
        lowerPhis(function, uniformity, booleanPhis(function, phi -> uniformity.isDivergent(phi.reg(0))), context);
    }

    private static boolean hasPhiOfInterest(MachineFunction function) {
        for (Block block : function.blocks()) {
            for (Instr phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
                if (phi.type(0) == LLT.S1 || UndefinedSides.has(phi)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Every cycle has an edge that goes back in the order of flow. */
    private static boolean mayHaveCycle(MachineFunction function) {
        int[] rank = new int[function.blockNumberLimit()];
        int next = 0;
        for (Block block : function.flowOrder()) {
            rank[block.number()] = ++next;
            for (Block successor : block.successors()) {
                if (rank[successor.number()] != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Lowers the booleans that would be wrong as they are, where this pass has not run. Returns whether there were any. */
    static boolean catchUp(MachineFunction function, Uniformity uniformity, PassContext context) {
        UndefinedSides.fill(function, uniformity, context.trace());
        List<Uniformity.LateUse> uses = new ArrayList<>();
        Set<Instr> exitPhis = new HashSet<>();
        for (Uniformity.LateUse use : uniformity.readsAfterCycles()) {
            if (isPlainBoolean(use.reg())) {
                uses.add(use);
                exitPhis.add(use.user());
            }
        }
        List<Instr> phis = booleanPhis(function, phi -> uniformity.choosesByLane(phi) || exitPhis.contains(phi));
        if (uses.isEmpty() && phis.isEmpty()) {
            return false;
        }
        context.trace()
                .step(CATCH_UP, uses.isEmpty() ? phis.get(0) : uses.get(0).user());
        if (!function.corrects(uses.isEmpty() ? Correction.DIVERGENT_JOIN : Correction.LOOP_EXIT_VALUE)) {
            return false;
        }
        uses.retainAll(new HashSet<>(uniformity.lateUses()));
        LateUses.lower(function, uniformity, uses, context);
        lowerPhis(function, uniformity, phis, context);
        return true;
    }

    /** The lane masks that this pass makes have a class, and no generic definition. */
    private static boolean isPlainBoolean(Reg reg) {
        Instr def = reg.def();
        return reg.type() == LLT.S1 && def != null && (def.isGeneric() || reg.regClass() == null);
    }

    private static List<Instr> booleanPhis(MachineFunction function, Predicate<Instr> isWanted) {
        List<Instr> phis = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instr phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
                if (phi.is(Generic.G_PHI) && phi.type(0) == LLT.S1 && isWanted.test(phi)) {
                    phis.add(phi);
                }
            }
        }
        return phis;
    }

    private static void lowerPhis(
            MachineFunction function, Uniformity uniformity, List<Instr> phis, PassContext context) {
        if (!phis.isEmpty()) {
            BooleanPhis lowering = new BooleanPhis(function, uniformity, context.trace());
            for (Instr phi : phis) {
                context.pollCancellation();
                lowering.lower(phi);
            }
        }
    }
}
