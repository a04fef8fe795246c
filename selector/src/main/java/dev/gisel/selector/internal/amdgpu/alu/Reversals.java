package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.LO16;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.G_BSWAP;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.B;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;

/** Reversing the order of bits and of bytes. */
final class Reversals implements Family {
    // Each byte of a selector names the source byte to take; 0x0C gives zero.
    private static final int SWAP_DWORD = 0x00010203;
    private static final int SWAP_HALF = 0x0C0C0001;
    private static final int SWAP_EACH_HALF = 0x02030001;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_BITREVERSE -> bits(rows, gpu);
            case G_BSWAP -> bytes(rows, gpu);
            case G_ZEXT ->
                rows.row("byte-swap-clears-high-half")
                        .result(VGPR, S32)
                        .type(1, S16)
                        .needs("16-bit-insts")
                        .match(Shape.op(G_ZEXT, Shape.op(G_BSWAP, A))
                                .then((out, regs) ->
                                        permute(out, gpu, out.root().reg(0), regs.get(0), SWAP_HALF)));
            default -> {}
        }
    }

    private static void bits(PatternRows rows, Gpu gpu) {
        Op reverse = Op.of(gpu, "V_BFREV_B32");
        rows.row("scalar").result(SGPR, S32).match(Op.of(gpu, "S_BREV_B32"));
        rows.row("scalar-64").result(SGPR, S64).match(Op.of(gpu, "S_BREV_B64"));
        rows.row("vector").result(VGPR, S32).match(reverse);
        rows.row("vector-64").result(VGPR, S64).emit((root, out) -> {
            Reg high = reverse.emit(out, S32, Dwords.part(out, Classes.VGPR_32, root.reg(1), SUB0));
            Reg low = reverse.emit(out, S32, Dwords.part(out, Classes.VGPR_32, root.reg(1), SUB1));
            Dwords.pair(out, root.reg(0), low, high);
        });
    }

    private static void bytes(PatternRows rows, Gpu gpu) {
        rows.row("permute")
                .result(VGPR, S32, V2S16)
                .needs("16-bit-insts")
                .emit((root, out) ->
                        permute(out, gpu, root.reg(0), root.reg(1), root.type(0) == S32 ? SWAP_DWORD : SWAP_EACH_HALF));
        rows.row("permute-16").result(VGPR, S16).needs("16-bit-insts").emit((root, out) -> {
            if (gpu.usesTrue16()) {
                Dwords.part(out, root.reg(0), permute(out, gpu, S32, root.reg(1), SWAP_HALF), LO16);
            } else {
                permute(out, gpu, root.reg(0), root.reg(1), SWAP_HALF);
            }
        });
        rows.row("two-rotations").result(VGPR, S32).emit((root, out) -> {
            Reg odd = Op.of(gpu, "V_ALIGNBIT_B32").args(A, A, Op.imm(8)).emit(out, S32, root.reg(1));
            Reg even = Op.of(gpu, "V_ALIGNBIT_B32").args(A, A, Op.imm(24)).emit(out, S32, root.reg(1));
            Op.of(gpu, "V_BFI_B32").emit(out, root.reg(0), Dwords.scalar(out, 0x00FF00FF), even, odd);
        });
    }

    private static Reg permute(InstrWriter out, Gpu gpu, Destination result, Reg source, int selector) {
        Reg bytes = Dwords.scalar(out, selector);
        Reg dword = out.usualClass(source).size() == 16 ? out.copy(Classes.VGPR_32, source) : source;
        return Op.of(gpu, "V_PERM_B32").args(Op.imm(0), A, B).emit(out, result, dword, bytes);
    }
}
