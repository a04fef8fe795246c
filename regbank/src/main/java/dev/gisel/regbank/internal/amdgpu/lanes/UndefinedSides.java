package dev.gisel.regbank.internal.amdgpu.lanes;

import dev.gisel.gmir.internal.analysis.Dominators;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;

/**
 * A phi of a uniform value and an undefined one counts as uniform. But if the undefined one comes from the side of a
 * divergent branch, the whole wave passes that side, and with it the lanes that need the value.
 */
final class UndefinedSides {
    private static final NamedRule RULE = NamedRule.of("keep-value-past-undefined-side");

    private UndefinedSides() {}

    static void fill(MachineFunction function, Uniformity uniformity, Trace trace) {
        for (Block block : function.blocks()) {
            for (Instr phi = block.first(); phi != null && phi.is(Generic.G_PHI); phi = phi.next()) {
                if (uniformity.joinsLanes(block) && !uniformity.isDivergent(phi.reg(0))) {
                    fill(phi, uniformity.dominators(), trace);
                }
            }
        }
    }

    private static void fill(Instr phi, Dominators dominators, Trace trace) {
        for (int side = 1; side < phi.operandCount(); side += 2) {
            for (int fork = 1; fork < phi.operandCount() && isUndefined(phi.reg(side)); fork += 2) {
                if (!isUndefined(phi.reg(fork))
                        && dominators.dominates(
                                phi.operand(fork + 1).block(),
                                phi.operand(side + 1).block())
                        && !dominators.dominates(
                                phi.block(), phi.operand(side + 1).block())) {
                    trace.step(RULE, phi);
                    if (phi.function().corrects(Correction.UNDEFINED_AT_JOIN)) {
                        phi.setReg(side, phi.reg(fork));
                    }
                }
            }
        }
    }

    static boolean has(Instr phi) {
        for (int side = 1; side < phi.operandCount(); side += 2) {
            if (isUndefined(phi.reg(side))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isUndefined(Reg reg) {
        return reg.def(Generic.G_IMPLICIT_DEF) != null || reg.def(Generic.IMPLICIT_DEF) != null;
    }
}
