package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;

/** Pointer arithmetic, and LLVM's way to add scalar halves. */
final class Additions implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_ADD, G_SUB ->
                rows.row("scalar-16-as-pair")
                        .result(SGPR, S16)
                        .onlyWithout(Correction.SCALAR_HALF_ADDITION)
                        .emit((root, out) -> halfAsPair(root, out, opcode == Generic.G_ADD ? "ADD" : "SUB"));
            case G_PTR_ADD -> pointers(rows, gpu);
            default -> {}
        }
    }

    private static void halfAsPair(Instr root, InstrWriter out, String operation) {
        Opcode withCarry = Opcodes.get(operation.equals("ADD") ? "S_ADDC_U32" : "S_SUBB_U32");
        Reg low = out.plain(Opcodes.get("S_" + operation + "_U32"))
                .def()
                .use(root.reg(1))
                .use(root.reg(2))
                .result();
        Reg high = out.plain(withCarry)
                .deadImplicitDefs()
                .def()
                .use(root.reg(1))
                .use(root.reg(2))
                .result();
        out.sequence(
                out.constrain(root.reg(0), RegClasses.get("sreg_64_xexec")), List.of(low, high), List.of(SUB0, SUB1));
    }

    private static void pointers(PatternRows rows, Gpu gpu) {
        rows.row("scalar-offset")
                .size(0, 32)
                .bank(0, SGPR)
                .emit((root, out) -> out.plain(Opcodes.get("S_ADD_U32"))
                        .deadImplicitDefs()
                        .def(root.reg(0))
                        .use(root.reg(1))
                        .use(root.reg(2))
                        .emit());
        rows.row("vector-offset").size(0, 32).bank(0, VGPR).emit((root, out) -> {
            Draft add = out.plain(Op.code(gpu, "V_ADD_U32")).def(root.reg(0));
            if (add.has("sdst")) {
                add.add(deadCarry(out, gpu));
            } else {
                add.withRootFlags();
            }
            add.use(root.reg(1)).use(root.reg(2)).emit();
        });
        rows.row("offset-by-halves").size(0, 64).size(2, 64).emit((root, out) -> addByHalves(root, out, gpu));
    }

    private static Operand deadCarry(InstrWriter out, Gpu gpu) {
        return Operand.reg(out.newReg(gpu.waveMaskClass()), Operand.DEF | Operand.DEAD);
    }

    private static void addByHalves(Instr root, InstrWriter out, Gpu gpu) {
        Reg result = root.reg(0);
        RegClass half = Dwords.classLike(result);
        Reg leftLow = out.copy(half, root.reg(1), SUB0);
        Reg rightLow = out.copy(half, root.reg(2), SUB0);
        Reg leftHigh = out.copy(half, root.reg(1), SUB1);
        Reg rightHigh = out.copy(half, root.reg(2), SUB1);
        Reg low;
        Reg high;
        if (half == Classes.SREG_32) {
            low = out.plain(Opcodes.get("S_ADD_U32"))
                    .def()
                    .use(leftLow)
                    .use(rightLow)
                    .result();
            high = out.plain(Opcodes.get("S_ADDC_U32"))
                    .deadImplicitDefs()
                    .def()
                    .use(leftHigh)
                    .use(rightHigh)
                    .result();
            out.constrain(result, RegClasses.get("sreg_64_xexec"));
        } else {
            Reg carry = out.newReg(gpu.waveMaskClass());
            low = out.plain(Opcodes.get("V_ADD_CO_U32_e64"))
                    .def()
                    .def(carry)
                    .use(leftLow)
                    .use(rightLow)
                    .result();
            high = out.plain(Opcodes.get("V_ADDC_U32_e64"))
                    .def()
                    .add(deadCarry(out, gpu))
                    .use(leftHigh)
                    .use(rightHigh)
                    .add(Operand.reg(carry, Operand.KILLED))
                    .result();
        }
        out.sequence(out.constrain(result), List.of(low, high), List.of(SUB0, SUB1));
    }
}
