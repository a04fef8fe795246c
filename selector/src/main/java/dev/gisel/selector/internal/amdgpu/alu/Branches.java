package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Branches that the whole wave takes. */
final class Branches implements Family {
    /** How many instructions are looked at to learn that a mask holds no inactive lane. */
    private static final int SEARCH_LIMIT = 256;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_BR -> rows.row("branch").emit((root, out) -> branch(out, "S_BRANCH", root.operand(0)));
            case G_BRCOND -> {
                rows.row("branch-if-any-lane")
                        .when("a lane mask", root -> BooleanKinds.isLaneMask(root.reg(0), gpu))
                        .emit((root, out) -> onLaneMask(root, out, gpu));
                rows.row("branch-on-scalar").result(SGPR, S32).emit((root, out) -> {
                    out.copy(Registers.SCC, out.constrain(root.reg(0)));
                    branch(out, "S_CBRANCH_SCC1", root.operand(1));
                });
            }
            default -> {}
        }
    }

    private static void branch(InstrWriter out, String opcode, Operand target) {
        out.plain(Opcodes.get(opcode)).add(target.copy()).emit();
    }

    private static void onLaneMask(Instr root, InstrWriter out, Gpu gpu) {
        Reg mask = root.reg(0);
        if (!holdsOnlyActiveLanes(mask)) {
            mask = out.plain(gpu.laneMaskOpcode("S_AND"))
                    .deadImplicitDefs()
                    .def(gpu.boolClass())
                    .use(mask)
                    .use(gpu.exec())
                    .emitUnconstrained()
                    .reg(0);
        }
        out.copy(gpu.vcc(), out.constrain(mask, gpu.boolClass()));
        branch(out, "S_CBRANCH_VCCNZ", root.operand(1));
    }

    /** A comparison gives zero for an inactive lane, and logic on comparisons keeps that. */
    private static boolean holdsOnlyActiveLanes(Reg mask) {
        Deque<Reg> pending = new ArrayDeque<>(List.of(mask));
        for (int looked = 0; !pending.isEmpty(); looked++) {
            Instr def = pending.pop().def();
            if (def == null || looked == SEARCH_LIMIT) {
                return false;
            }
            switch (def.generic()) {
                case COPY, G_AND, G_OR, G_XOR -> pending.addAll(def.sources());
                case G_ICMP, G_FCMP -> {}
                default -> {
                    if (!def.intrinsicName().equals(Intrinsics.PREFIX + "class")) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
