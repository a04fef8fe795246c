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
import org.jspecify.annotations.Nullable;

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
            Reg value = valueLostOn(side, phi, dominators);
            if (value != null) {
                trace.step(RULE, phi);
                if (phi.function().corrects(Correction.UNDEFINED_AT_JOIN)) {
                    phi.setReg(side, value);
                }
            }
        }
    }

    /** Whether the phi would lose a value if it were scalar. */
    static boolean losesValue(Instr phi, Dominators dominators) {
        for (int side = 1; side < phi.operandCount(); side += 2) {
            if (valueLostOn(side, phi, dominators) != null) {
                return true;
            }
        }
        return false;
    }

    /** Returns the value that comes from before an undefined side, or null. */
    private static @Nullable Reg valueLostOn(int side, Instr phi, Dominators dominators) {
        Block from = phi.operand(side + 1).block();
        if (!isUndefined(phi.reg(side)) || dominators.dominates(phi.block(), from)) {
            return null;
        }
        for (int fork = 1; fork < phi.operandCount(); fork += 2) {
            if (!isUndefined(phi.reg(fork))
                    && dominators.dominates(phi.operand(fork + 1).block(), from)) {
                return phi.reg(fork);
            }
        }
        return null;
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
