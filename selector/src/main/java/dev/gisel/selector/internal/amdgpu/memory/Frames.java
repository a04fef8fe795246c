package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_WAVE_ADDRESS;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_GLOBAL_VALUE;
import static dev.gisel.selector.internal.amdgpu.Classes.SREG_32;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;

/** Addresses of stack objects and globals, the stack pointer, calls and fences. */
public final class Frames implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_FRAME_INDEX, G_GLOBAL_VALUE ->
                rows.row("address-of-symbol")
                        .size(0, 32)
                        .emit((instr, out) -> move(out, instr.operand(1).copy()));
            case G_STACKRESTORE ->
                rows.row("restore-stack-pointer").bank(0, SGPR).emit(Frames::restoreStack);
            case G_FENCE ->
                rows.row("fence")
                        .emit((instr, out) -> out.derived(Opcodes.get("ATOMIC_FENCE"))
                                .imm(instr.imm(0))
                                .imm(instr.imm(1))
                                .emit()
                                .setAnnotations(instr.annotations()));
            default -> {}
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_AMDGPU_WAVE_ADDRESS -> {
                rows.row("lane-address-scalar")
                        .bank(0, SGPR)
                        .emit((instr, out) -> out.plain(Opcodes.get("S_LSHR_B32"))
                                .def(instr.reg(0))
                                .use(instr.reg(1))
                                .imm(waveShift(gpu))
                                .deadImplicitDefs()
                                .emit());
                rows.row("lane-address-vector")
                        .bank(0, VGPR)
                        .emit((instr, out) -> out.plain(Opcodes.get("V_LSHRREV_B32_e64"))
                                .def(instr.reg(0))
                                .imm(waveShift(gpu))
                                .use(instr.reg(1))
                                .emit());
            }
            case G_AMDGPU_WHOLE_WAVE_FUNC_SETUP ->
                rows.row("enter-whole-wave-function")
                        .emit((instr, out) -> out.derived(Opcodes.get("SI_WHOLE_WAVE_FUNC_SETUP"))
                                .def(instr.reg(0))
                                .emit());
            case G_AMDGPU_WHOLE_WAVE_FUNC_RETURN ->
                rows.row("leave-whole-wave-function").emit((instr, out) -> {
                    instr.setOpcode(Opcodes.get("SI_WHOLE_WAVE_FUNC_RETURN"));
                    out.constrainOperands(out.keepRoot());
                });
            case G_AMDGPU_SPONENTRY ->
                rows.row("stack-base")
                        .bank(0, SGPR)
                        .emit((instr, out) -> out.derived(Opcodes.get("GET_STACK_BASE"))
                                .def(instr.reg(0))
                                .emit());
            case G_SI_CALL ->
                rows.row("call").emit((instr, out) -> out.keepRoot().setOpcode(Opcodes.get("SI_CALL")));
            default -> {}
        }
    }

    /** Makes a symbol or a constant the root's 32-bit result. */
    public static void move(InstrWriter out, Operand value) {
        Reg result = out.root().reg(0);
        out.plain(Opcodes.get(Banks.of(result) == VGPR ? "V_MOV_B32_e32" : "S_MOV_B32"))
                .def(result)
                .add(value)
                .emit();
    }

    private static int waveShift(Gpu gpu) {
        return Integer.numberOfTrailingZeros(gpu.waveSize());
    }

    // The stack pointer counts the bytes of all lanes, a pointer those of one.
    private static void restoreStack(Instr instr, InstrWriter out) {
        Reg saved = out.constrain(instr.reg(0), SREG_32);
        Instr conversion = saved.def(G_AMDGPU_WAVE_ADDRESS);
        Reg ofWave = conversion != null
                ? conversion.reg(1)
                : out.plain(Opcodes.get(
                                instr.function().corrects(Correction.STACK_RESTORE) ? "S_LSHL_B32" : "S_LSHR_B32"))
                        .def(SREG_32)
                        .use(saved)
                        .imm(waveShift(Gpu.of(instr)))
                        .deadImplicitDefs()
                        .result();
        out.copy(Registers.get("sgpr32"), ofWave);
    }
}
