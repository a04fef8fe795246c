package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_WAVE_ADDRESS;
import static dev.gisel.gmir.internal.ir.Generic.G_BLOCK_ADDR;
import static dev.gisel.gmir.internal.ir.Generic.G_DYN_STACKALLOC;
import static dev.gisel.gmir.internal.ir.Generic.G_FRAME_INDEX;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRMASK;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_STACKRESTORE;
import static dev.gisel.gmir.internal.ir.Generic.G_STACKSAVE;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.BUFFER_FAT_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.BUFFER_STRIDED_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.FLAT_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.PRIVATE_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.RESOURCE_PTR;
import static dev.gisel.legalizer.internal.rule.Conditions.isPointer;
import static dev.gisel.legalizer.internal.rule.Conditions.sameSize;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.types;

import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** Pointer arithmetic, masks and casts, and the addresses of blocks and stack slots. */
final class PointerRules {
    private PointerRules() {}

    static void define(RuleTable rules) {
        rules.of(G_PTR_ADD)
                .unsupportedIf(
                        "no-buffer-pointers",
                        typeIs(0, BUFFER_FAT_PTR, BUFFER_STRIDED_PTR, RESOURCE_PTR),
                        "a buffer pointer has no arithmetic")
                .legalIf("offset-as-wide-as-pointer", isPointer(0).and(sameSize(0, 1)))
                .scalarize("one-element-at-a-time", 0)
                .scalarSameSizeAs("resize-offset", 1, 0);

        rules.of(G_PTRMASK)
                .legalIf("mask-as-wide-as-pointer", sameSize(0, 1).and(typeIs(1, S32, S64)))
                .scalarSameSizeAs("resize-mask", 1, 0)
                .scalarize("one-element-at-a-time", 0);

        integerCast(rules.of(G_INTTOPTR), 1, 0);
        integerCast(rules.of(G_PTRTOINT), 0, 1);

        rules.of(G_BLOCK_ADDR).legalFor("code-pointer", FLAT_PTR);
        rules.of(G_FRAME_INDEX).legalFor("private-pointer", PRIVATE_PTR);
        rules.of(G_DYN_STACKALLOC).legalFor("private-pointer", types(PRIVATE_PTR, S32));
        rules.of(G_STACKRESTORE).legalFor("private-pointer", PRIVATE_PTR);
        rules.of(G_STACKSAVE).customFor("address-of-the-wave", PointerRules::saveStack, PRIVATE_PTR);
    }

    private static void integerCast(RuleList rules, int integer, int pointer) {
        rules.scalarize("one-element-at-a-time", 0)
                .legalIf("integer-as-wide-as-pointer", sameSize(0, 1))
                .anyScalarSameSizeAs("resize-integer", integer, pointer);
    }

    private static void saveStack(Rewriter b, Instr instr) {
        b.emit(G_AMDGPU_WAVE_ADDRESS, instr.reg(0), Registers.get("sgpr32"));
        instr.erase();
    }
}
