package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Operand.imm;
import static dev.gisel.gmir.internal.ir.Operand.use;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.ArrayList;
import java.util.List;

/** Two 16-bit values packed into one dword. */
final class HalfPacking implements Family {
    private static final int LOW_HALF = 0xFFFF;

    /** Two constants, which go before the rules. */
    static final class OfConstants implements Family {
        @Override
        public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
            if (opcode == G_BUILD_VECTOR || opcode == G_BUILD_VECTOR_TRUNC || opcode == G_MERGE_VALUES) {
                pack(rows, "pack-constants").match(HalfPacking::constants);
            }
        }
    }

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC, G_MERGE_VALUES -> {
                scalarPacks(rows, gpu);
                if (gpu.usesTrue16()) {
                    trueHalfPacks(rows);
                }
                vectorPacks(rows, gpu);
                rows.row("pack-each-dword")
                        .size(1, 16)
                        .when("an even number of parts", root -> root.type(0).size() % 32 == 0)
                        .beyondLlvm()
                        .emit((root, out) -> packEachDword(root, out, gpu));
            }
            case G_TRUNC ->
                rows.row("pack-low-halves").type(0, V2S16).type(1, V2S32).emit((root, out) -> truncate(root, out, gpu));
            default -> {}
        }
    }

    private static PatternRow pack(PatternRows rows, String name) {
        return rows.row(name)
                .size(0, 32)
                .when("two parts", root -> root.operandCount() == 3)
                .beyondLlvm(root ->
                        root.is(G_MERGE_VALUES) && !root.function().release().isAtLeast(Release.LLVM_23));
    }

    private static Match constants(Instr root) {
        Bits low = Values.anyConstant(root.reg(1));
        Bits high = Values.anyConstant(root.reg(2));
        if (low == null || high == null) {
            return Match.no("two constants");
        }
        long value = (low.asSigned() & LOW_HALF) | (high.asSigned() & LOW_HALF) << 16;
        Opcode move = Banks.of(root.reg(0)) == VGPR ? Dwords.V_MOV_B32 : Dwords.S_MOV_B32;
        return Match.yes(out -> out.plain(move).def(root.reg(0)).imm(value).emit());
    }

    private static void scalarPacks(PatternRows rows, Gpu gpu) {
        onlyLow(rows, SGPR);
        pack(rows, "scalar-pack")
                .bank(0, SGPR)
                .needsToEncode(gpu.has("gfx9-insts"), "GFX9 or later")
                .match(Op.exactly(gpu, "S_PACK_LL_B32_B16"));
        pack(rows, "scalar-pack-by-shift").bank(0, SGPR).emit((root, out) -> {
            packByShift(out, gpu, root.reg(0), root.reg(1), root.reg(2));
        });
    }

    private static void onlyLow(PatternRows rows, Banks bank) {
        pack(rows, "pack-low-only")
                .bank(0, bank)
                .when("an undefined high half", HalfPacking::hasUndefinedHighHalf)
                .emit((root, out) -> out.copy(out.constrain(root.reg(0)), out.constrain(root.reg(1))));
    }

    /** LLVM 23 finds its pattern for any two vector halves before it looks through a copy. */
    private static boolean hasUndefinedHighHalf(Instr root) {
        return (root.function().release().isAtLeast(Release.LLVM_23) && joinsVectorHalves(root))
                ? root.reg(2).def(G_IMPLICIT_DEF) != null
                : Values.defThroughCopies(root.reg(2), G_IMPLICIT_DEF) != null;
    }

    private static boolean joinsVectorHalves(Instr root) {
        return root.is(G_BUILD_VECTOR)
                && Gpu.of(root).generation() >= 9
                && Banks.of(root.reg(1)) == VGPR
                && Banks.of(root.reg(2)) == VGPR;
    }

    private static void trueHalfPacks(PatternRows rows) {
        pack(rows, "join-halves")
                .bank(0, VGPR)
                .size(1, 16)
                .when(
                        "no scalar half",
                        root -> root.sources().stream().allMatch(half -> Banks.of(half) == VGPR)
                                || (root.reg(1).def(G_IMPLICIT_DEF) != null && Banks.of(root.reg(2)) == VGPR)
                                || root.reg(2).def(G_IMPLICIT_DEF) != null)
                .emit((root, out) -> {
                    Reg low = freshIfUndefined(out, root.reg(1));
                    Dwords.halves(
                            out,
                            root.reg(0),
                            low,
                            low == root.reg(1) ? freshIfUndefined(out, root.reg(2)) : root.reg(2));
                });
    }

    /** A new undefined half saves a copy from a scalar one. */
    private static Reg freshIfUndefined(InstrWriter out, Reg half) {
        return half.def(G_IMPLICIT_DEF) == null ? half : Dwords.undefined(out, Classes.VGPR_16);
    }

    private static void vectorPacks(PatternRows rows, Gpu gpu) {
        onlyLow(rows, VGPR);
        if (gpu.generation() < 9) {
            pack(rows, "vector-pack-by-shift")
                    .bank(0, VGPR)
                    .onlyWith(Correction.ENCODABLE_ONLY)
                    .emit((root, out) -> {
                        packByShift(out, gpu, root.reg(0), root.reg(1), root.reg(2));
                    });
        }
        pack(rows, "vector-pack").bank(0, VGPR).emit((root, out) -> {
            Reg low = joinsVectorHalves(root)
                    ? Op.of(gpu, "V_AND_B32").emit(out, S32, Dwords.vector(out, LOW_HALF), root.reg(1))
                    : Op.of(gpu, "V_AND_B32_e32").emit(out, S32, imm(LOW_HALF), use(root.reg(1)));
            Op.exactly(gpu, "V_LSHL_OR_B32_e64").emit(out, root.reg(0), use(root.reg(2)), imm(16), use(low));
        });
    }

    private static void packEachDword(Instr root, InstrWriter out, Gpu gpu) {
        Reg result = out.constrain(root.reg(0));
        List<Reg> dwords = new ArrayList<>();
        List<SubRegIndex> places = new ArrayList<>();
        for (int index = 1; index < root.operandCount(); index += 2) {
            Reg dword = out.newReg(Dwords.classLike(result));
            if (gpu.usesTrue16() && Banks.of(result) == VGPR) {
                Dwords.halves(out, dword, root.reg(index), root.reg(index + 1));
            } else {
                packByShift(out, gpu, dword, root.reg(index), root.reg(index + 1));
            }
            places.add(SubRegs.dword(dwords.size()));
            dwords.add(dword);
        }
        out.sequence(result, dwords, places);
    }

    private static void truncate(Instr root, InstrWriter out, Gpu gpu) {
        Reg result = out.constrain(root.reg(0));
        Reg source = out.constrain(root.reg(1));
        Reg low = out.copy(Dwords.classLike(result), source, SUB0);
        Reg high = out.copy(Dwords.classLike(result), source, SUB1);
        if (Banks.of(result) != VGPR || !gpu.has("sdwa")) {
            packByShift(out, gpu, result, low, high);
            return;
        }
        int lowWord = 4;
        int highWord = 5;
        int preserveRest = 2;
        Instr move = out.plain(Opcodes.get("V_MOV_B32_sdwa"))
                .def(result)
                .set("src0", high)
                .set("dst_sel", highWord)
                .set("dst_unused", preserveRest)
                .set("src0_sel", lowWord)
                .implicitUse(low)
                .emit();
        move.operand(move.operandCount() - 1).setTiedDef(0);
    }

    private static void packByShift(InstrWriter out, Gpu gpu, Reg result, Reg low, Reg high) {
        boolean isVector = Banks.of(result) == VGPR;
        Reg shifted = isVector
                ? Op.of(gpu, "V_LSHLREV_B32").emit(out, S32, imm(16), use(high))
                : Op.of(gpu, "S_LSHL_B32").emit(out, S32, use(high), imm(16));
        Reg mask = isVector ? Dwords.vector(out, LOW_HALF) : Dwords.scalar(out, LOW_HALF);
        Reg masked = Op.of(gpu, isVector ? "V_AND_B32" : "S_AND_B32").emit(out, S32, low, mask);
        Op.of(gpu, isVector ? "V_OR_B32" : "S_OR_B32").emit(out, result, shifted, masked);
    }
}
