package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.Requirement;
import dev.gisel.selector.internal.amdgpu.Family;

/** The choice between two values. */
final class Selects implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        if (opcode != G_SELECT) {
            return;
        }
        Requirement perLane =
                Requirement.of("a condition for each lane", root -> BooleanKinds.isLaneMask(root.reg(1), gpu));
        rows.row("vector-select").when(perLane).when(Widths.fitsDword(0)).emit((root, out) -> {
            out.plain(Opcodes.get("V_CNDMASK_B32_e64"))
                    .def(root.reg(0))
                    .set("src0", root.reg(3))
                    .set("src1", root.reg(2))
                    .set("src2", root.reg(1))
                    .emit();
        });
        rows.row("scalar-select")
                .bank(0, SGPR)
                .when("one condition for the wave", root -> !perLane.holds(root))
                .when("at most 64 bits", root -> root.type(0).size() <= 64)
                .emit(Selects::scalar);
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
