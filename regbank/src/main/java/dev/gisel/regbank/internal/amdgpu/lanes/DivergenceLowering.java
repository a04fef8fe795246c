package dev.gisel.regbank.internal.amdgpu.lanes;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes explicit what lanes that run at different times do to values. A boolean phi becomes a lane mask into which each
 * incoming block merges its active lanes, and a value read after a divergent loop is kept for each lane as it leaves.
 */
public final class DivergenceLowering implements Pass {
    @Override
    public void run(MachineFunction function, PassContext context) {
        if (function.blockNumberLimit() < 2) {
            return;
        }
        Uniformity uniformity = new Uniformity(function);
        LateUses.lower(function, uniformity, context);
        List<Instr> phis = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instr phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
                if (phi.is(Generic.G_PHI) && phi.type(0) == LLT.S1 && uniformity.isDivergent(phi.reg(0))) {
                    phis.add(phi);
                }
            }
        }
        if (!phis.isEmpty()) {
            BooleanPhis lowering = new BooleanPhis(function, uniformity, context.trace());
            for (Instr phi : phis) {
                context.pollCancellation();
                lowering.lower(phi);
            }
        }
    }
}
