package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S1;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;

/** The intrinsics that mark a value as computed with helper lanes, or with all lanes, switched on. */
final class WaveModes implements Family {
    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        switch (name) {
            case "wqm" -> copyLike(rows, "WQM");
            case "softwqm" -> copyLike(rows, "SOFT_WQM");
            case "wwm", "strict.wwm" -> copyLike(rows, "STRICT_WWM");
            case "strict.wqm" -> copyLike(rows, "STRICT_WQM");
            case "set.inactive", "set.inactive.chain.arg" ->
                rows.row("set-inactive").size(0, 32).emit((root, out) -> setInactive(root, out, gpu));
            default -> {}
        }
    }

    private static void copyLike(PatternRows rows, String pseudo) {
        Opcode opcode = Opcodes.get(pseudo);
        rows.row("wave-mode-copy")
                .when("a value that is not a boolean", root -> root.type(0) != S1)
                .emit((root, out) -> {
                    Reg source = root.reg(2);
                    RegClass regClass = out.usualClass(source);
                    Instr copy =
                            out.derived(opcode).def(root.reg(0)).use(source).emit();
                    out.constrainOrCopy(copy.operand(0), regClass);
                    out.constrainOrCopy(copy.operand(1), regClass);
                });
    }

    // The pass that enters whole-wave mode fills in the mask of the lanes that were active.
    private static void setInactive(Instr root, InstrWriter out, Gpu gpu) {
        Reg mask = Dwords.undefined(out, gpu.waveMaskClass());
        out.derived(Opcodes.get("V_SET_INACTIVE_B32"))
                .def(root.reg(0))
                .set("src0", root.reg(2))
                .set("src1", root.reg(3))
                .set("src2", mask)
                .emit();
    }
}
