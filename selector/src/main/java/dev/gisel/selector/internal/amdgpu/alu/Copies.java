package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_FREEZE;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.PHI;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;

/** Copies, casts that keep the bits, phis, and moves between the kinds of boolean. */
final class Copies implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case COPY, G_BITCAST, G_INTTOPTR, G_PTRTOINT, G_FREEZE -> copies(rows, gpu);
            case G_PHI, PHI -> rows.row("phi").emit(Copies::phi);
            default -> {}
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_AMDGPU_READANYLANE ->
                rows.row("read-first-lane")
                        .when(Widths.fitsDword(0))
                        .emit((root, out) -> out.plain(Opcodes.get("V_READFIRSTLANE_B32"))
                                .def(root.reg(0))
                                .use(root.reg(1))
                                .emit());
            case G_AMDGPU_COPY_SCC_VCC -> rows.row("any-lane-set").emit((root, out) -> anyLaneSet(root, out, gpu));
            case G_AMDGPU_COPY_VCC_SCC -> rows.row("all-lanes-or-none").emit((root, out) -> spread(root, out, gpu));
            default -> {}
        }
    }

    private static void copies(PatternRows rows, Gpu gpu) {
        rows.row("boolean-to-lane-mask")
                .when("a boolean that becomes a lane mask", root -> makesLaneMask(root, gpu))
                .emit((root, out) -> toLaneMask(root, out, gpu));
        rows.row("lane-mask-to-boolean")
                .result(VGPR, S1)
                .when("a lane mask as its source", root -> BooleanKinds.isLaneMask(root.reg(1), gpu))
                .onlyWith(Correction.LANE_MASK_IN_VGPR)
                .emit((root, out) -> out.plain(Opcodes.get("V_CNDMASK_B32_e64"))
                        .def(root.reg(0))
                        .set("src0", Operand.imm(0))
                        .set("src1", 1)
                        .set("src2", root.reg(1))
                        .emit());
        rows.row("copy").emit((root, out) -> {
            boolean toLaneMask = BooleanKinds.isLaneMask(root.reg(0), gpu);
            out.keepRoot().setOpcode(COPY);
            constrainIfPossible(root.reg(0), out, gpu);
            if (!toLaneMask) {
                constrainIfPossible(root.reg(1), out, gpu);
            }
        });
    }

    private static void constrainIfPossible(Reg reg, InstrWriter out, Gpu gpu) {
        RegClass usual = reg.isVirtual() ? Classes.usual(gpu, reg) : null;
        if (usual != null) {
            out.tryConstrain(reg, usual);
        }
    }

    private static boolean makesLaneMask(Instr copy, Gpu gpu) {
        return BooleanKinds.isLaneMask(copy.reg(0), gpu)
                && copy.type(1).isValid()
                && !BooleanKinds.isLaneMask(copy.reg(1), gpu);
    }

    private static void toLaneMask(Instr root, InstrWriter out, Gpu gpu) {
        Reg mask = out.constrain(root.reg(0), gpu.boolClass());
        Reg source = root.reg(1);
        Bits constant = Values.constant(source);
        RegClass sourceClass = out.usualClass(source);
        if (constant != null) {
            out.plain(gpu.laneMaskOpcode("S_MOV"))
                    .def(mask)
                    .imm(constant.isZero() ? 0 : -1)
                    .emitUnconstrained();
        } else {
            // Only the lowest bit of a boolean is defined.
            boolean isHalf = sourceClass.size() == 16;
            String and =
                    isHalf ? "V_AND_B16_t16_e64" : RegClasses.isScalar(sourceClass) ? "S_AND_B32" : "V_AND_B32_e32";
            Instr bit = out.plain(Opcodes.get(and))
                    .deadImplicitDefs()
                    .def(sourceClass)
                    .set("src0", 1)
                    .set("src1", source)
                    .emitUnconstrained();
            out.plain(Opcodes.get(isHalf ? "V_CMP_NE_U16_t16_e64" : "V_CMP_NE_U32_e64"))
                    .def(mask)
                    .set("src0", 0)
                    .set("src1", bit.reg(0))
                    .emitUnconstrained();
        }
        out.constrain(source, sourceClass);
    }

    private static void phi(Instr root, InstrWriter out) {
        out.constrain(root.reg(0));
        out.keepRoot().setOpcode(PHI);
        for (int index = 1; index < root.operandCount(); index += 2) {
            if (root.reg(index).bank() != null) {
                out.constrain(root.reg(index));
            }
        }
    }

    private static void anyLaneSet(Instr root, InstrWriter out, Gpu gpu) {
        Reg mask = root.reg(1);
        if (gpu.generation() >= 8) {
            out.plain(Opcodes.get("S_CMP_LG_U" + gpu.waveSize()))
                    .use(mask)
                    .imm(0)
                    .emit();
        } else {
            out.plain(Opcodes.get("S_OR_B64")).def().use(mask).use(mask).emit();
        }
        out.constrain(out.copy(root.reg(0), Registers.SCC), Classes.SREG_32);
    }

    private static void spread(Instr root, InstrWriter out, Gpu gpu) {
        Bits constant = Values.constant(root.reg(1));
        if (constant == null) {
            out.copy(Registers.SCC, root.reg(1));
            out.plain(gpu.laneMaskOpcode("S_CSELECT"))
                    .def(root.reg(0))
                    .use(gpu.exec())
                    .imm(0)
                    .emit();
        } else if (constant.isZero()) {
            out.plain(gpu.laneMaskOpcode("S_MOV"))
                    .def(out.constrain(root.reg(0), gpu.boolClass()))
                    .imm(0)
                    .emit();
        } else {
            out.copy(out.constrain(root.reg(0), gpu.boolClass()), gpu.exec());
        }
    }
}
