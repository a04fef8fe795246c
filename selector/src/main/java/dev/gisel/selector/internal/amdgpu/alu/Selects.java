package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.Requirement;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;

/** The choice between two values. */
final class Selects implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        if (opcode != G_SELECT) {
            return;
        }
        Requirement perLane =
                Requirement.of("a condition for each lane", root -> BooleanKinds.isLaneMask(root.reg(1), gpu));
        Opcode choose = Opcodes.get("V_CNDMASK_B32_e64");
        rows.row("vector-select-with-modifiers")
                .result(VGPR, S32)
                .when(perLane)
                .emit((root, out) -> vector(root, out.derived(choose), true));
        rows.row("vector-select-16").result(VGPR, S16).when(perLane).emit((root, out) -> {
            vector(root, out.derived(gpu.usesTrue16() ? Op.code(gpu, "V_CNDMASK_B16") : choose), false);
        });
        rows.row("vector-select")
                .when(perLane)
                .when(Widths.fitsDword(0))
                .emit((root, out) -> vector(root, out.plain(choose), false));
        rows.row("scalar-select")
                .bank(0, SGPR)
                .when("one condition for the wave", root -> !perLane.holds(root))
                .when("at most 64 bits", root -> root.type(0).size() <= 64)
                .emit(Selects::scalar);
    }

    private static void vector(Instr root, Draft draft, boolean foldsModifiers) {
        Source ifFalse = foldsModifiers ? Source.ofFloatBits(root.reg(3)) : Source.plain(root.reg(3));
        Source ifTrue = foldsModifiers ? Source.ofFloatBits(root.reg(2)) : Source.plain(root.reg(2));
        Source.all(draft.def(root.reg(0)), ifFalse, ifTrue, Source.plain(root.reg(1)))
                .emit();
    }

    private static void scalar(Instr root, InstrWriter out) {
        out.copy(Registers.SCC, out.constrain(root.reg(1)));
        out.plain(Opcodes.get(root.type(0).size() > 32 ? "S_CSELECT_B64" : "S_CSELECT_B32"))
                .def(root.reg(0))
                .use(root.reg(2))
                .use(root.reg(3))
                .emit();
    }
}
