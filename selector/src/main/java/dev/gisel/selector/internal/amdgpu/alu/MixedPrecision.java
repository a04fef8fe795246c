package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAD;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.CanonicalFloats;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.Requirement;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;
import dev.gisel.selector.internal.amdgpu.ValueKinds;
import org.jspecify.annotations.Nullable;

/** Multiply-adds in single precision that read half-precision sources, or round their result to half precision. */
final class MixedPrecision implements Family {
    /** In these instructions the bit that chooses a packed source's high half says that the source is a half. */
    private static final int IS_HALF = Source.HIGH_FROM_HIGH;

    private static final long HALF_ONE = 0x3C00;
    private static final long HALF_MINUS_ONE = 0xBC00;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        if (!isAvailable(gpu)) {
            return;
        }
        Generic multiplyAdd = multiplyAdd(gpu);
        String stem = stem(gpu);
        Requirement mode = mode(gpu);
        if (opcode == multiplyAdd) {
            rows.row("mixed-sources")
                    .result(VGPR, S32)
                    .when(mode)
                    .when("a source that is extended from 16 bits", MixedPrecision::readsHalf)
                    .emit((root, out) -> withSources(
                                    out.derived(Opcodes.get(stem + "_F32")).def(root.reg(0)), root)
                            .emit());
        } else if (opcode == G_FMUL || opcode == Generic.G_FADD || opcode == Generic.G_FSUB) {
            rows.row("mixed-sources-of-two")
                    .result(VGPR, S32)
                    .needs("fma-mix-insts")
                    .since(Release.LLVM_23)
                    .when("a source that is extended from 16 bits", MixedPrecision::readsHalf)
                    .emit(MixedPrecision::asMultiplyAdd);
        } else if (opcode == G_FPTRUNC) {
            rows.row("mixed-to-low-half").result(VGPR, S16).when(mode).match(root -> {
                Instr product = rounded(root.reg(0), multiplyAdd);
                return product == null
                        ? Match.no("a multiply-add")
                        : Match.yes(out -> toLowHalf(out, gpu, stem, product));
            });
        } else if (opcode == G_BUILD_VECTOR && !gpu.usesTrue16()) {
            rows.row("mixed-to-high-half")
                    .result(VGPR, V2S16)
                    .when(mode)
                    .match(root -> toHighHalf(root, stem, multiplyAdd));
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        if (opcode == AmdgpuOp.G_AMDGPU_CLAMP && isAvailable(gpu) && !gpu.usesTrue16()) {
            rows.row("mixed-to-both-halves-clamped")
                    .result(VGPR, V2S16)
                    .when(mode(gpu))
                    .match(root -> bothClamped(root, gpu));
        }
    }

    private static boolean isAvailable(Gpu gpu) {
        return gpu.has("fma-mix-insts") || gpu.has("mad-mix-insts");
    }

    private static Generic multiplyAdd(Gpu gpu) {
        return gpu.has("fma-mix-insts") ? G_FMA : G_FMAD;
    }

    private static String stem(Gpu gpu) {
        return gpu.has("fma-mix-insts") ? "V_FMA_MIX" : "V_MAD_MIX";
    }

    /** The forms that are not fused flush denormals. */
    private static Requirement mode(Gpu gpu) {
        boolean fused = gpu.has("fma-mix-insts");
        return Requirement.of(
                "flushed denormals",
                root -> fused || FunctionInfo.of(root.function()).flushesDenormals(LLT.S32));
    }

    private static Match bothClamped(Instr root, Gpu gpu) {
        Instr pair = root.reg(1).def(G_BUILD_VECTOR);
        Instr low = pair == null ? null : rounded(pair.reg(1), multiplyAdd(gpu));
        Instr high = pair == null ? null : rounded(pair.reg(2), multiplyAdd(gpu));
        if (low == null || high == null || low.is(G_FMUL) || high.is(G_FMUL)) {
            return Match.no("two rounded multiply-adds");
        }
        return Match.yes(out -> {
            Draft first = out.derived(Opcodes.get(stem(gpu) + "LO_F16"))
                    .def()
                    .set("vdst_in", Dwords.undefined(out, Classes.VGPR_32));
            Reg lowHalf = withSources(first, low).set("clamp", 1).result();
            Draft second = out.derived(Opcodes.get(stem(gpu) + "HI_F16"))
                    .def(root.reg(0))
                    .set("vdst_in", lowHalf);
            withSources(second, high).set("clamp", 1).emit();
        });
    }

    /** A product adds -0, and a sum or difference multiplies one source by 1 or -1. */
    private static void asMultiplyAdd(Instr root, InstrWriter out) {
        boolean swaps = root.is(Generic.G_FSUB) || (source(root.reg(1)).modifiers() & IS_HALF) == 0;
        Source first = inPlace(source(root.reg(swaps ? 2 : 1)));
        Source second = inPlace(source(root.reg(swaps ? 1 : 2)));
        Draft draft = first.into(out.derived(Opcodes.get("V_FMA_MIX_F32")).def(root.reg(0)), 0);
        if (root.is(G_FMUL)) {
            second.into(draft, 1).set("src2", Operand.imm(0)).set("src2_modifiers", Source.NEG);
        } else {
            second.into(draft, 2)
                    .set("src1", root.is(Generic.G_FADD) ? HALF_ONE : HALF_MINUS_ONE)
                    .set("src1_modifiers", IS_HALF);
        }
        draft.emit();
    }

    private static Source inPlace(Source source) {
        return Source.plain(source.reg()).with(source.modifiers());
    }

    private static boolean readsHalf(Instr multiplyAdd) {
        for (Reg reg : multiplyAdd.sources()) {
            if ((source(reg).modifiers() & IS_HALF) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Returns the multiplication or multiply-add of which the register is the rounded result, if there is one. */
    private static @Nullable Instr rounded(Reg half, Generic multiplyAdd) {
        Instr rounding = half.def(G_FPTRUNC);
        Instr product = rounding == null || rounding.type(1) != S32 || ValueKinds.isBfloat(half)
                ? null
                : rounding.reg(1).def();
        return product != null && (product.is(multiplyAdd) || product.is(G_FMUL)) ? product : null;
    }

    private static void toLowHalf(InstrWriter out, Gpu gpu, String stem, Instr product) {
        Draft draft = out.derived(Opcodes.get(stem + (gpu.usesTrue16() ? "_F16_t16" : "LO_F16")))
                .def(out.root().reg(0));
        if (!gpu.usesTrue16()) {
            draft.set("vdst_in", Dwords.undefined(out, Classes.VGPR_32));
        }
        withSources(draft, product).emit();
    }

    private static Match toHighHalf(Instr root, String stem, Generic multiplyAdd) {
        Instr clamp = root.reg(2).def(AmdgpuOp.G_AMDGPU_CLAMP);
        Instr product = rounded(clamp == null ? root.reg(2) : clamp.reg(1), multiplyAdd);
        if (product == null || (product.is(G_FMUL) && (clamp != null || CanonicalFloats.holdsOne(root.reg(1))))) {
            return Match.no("a rounded multiply-add as the high half");
        }
        return Match.yes(out -> withSources(
                        out.derived(Opcodes.get(stem + "HI_F16")).def(root.reg(0)), product)
                .set("clamp", clamp == null ? 0 : 1)
                .set("vdst_in", root.reg(1))
                .emit());
    }

    private static Draft withSources(Draft draft, Instr product) {
        for (int n = 0; n < product.explicitCount() - 1; n++) {
            inPlace(source(product.reg(n + 1))).into(draft, n);
        }
        if (product.is(G_FMUL)) {
            // Only -0 can be added to every product without changing it.
            draft.set("src2", Operand.imm(0))
                    .set(
                            "src2_modifiers",
                            SignedZeros.survivesAddingZero(product)
                                            || !product.function().corrects(Correction.SIGNED_ZERO)
                                    ? 0
                                    : Source.NEG);
        }
        return draft;
    }

    private static Source source(Reg reg) {
        Source outer = Source.ofFloat(reg);
        Instr extension = outer.reg().def(G_FPEXT);
        if (extension == null || extension.type(1) != S16 || ValueKinds.isBfloat(extension.reg(1))) {
            return outer;
        }
        Reg half = extension.reg(1);
        int modifiers = outer.modifiers() | IS_HALF;

        Source source = withInnerModifiers(half, modifiers);
        Reg dword = ownerOfHighHalf(source.reg());
        return dword == null ? source : withInnerModifiers(dword, source.modifiers() | Source.LOW_FROM_HIGH);
    }

    private static Source withInnerModifiers(Reg reg, int modifiers) {
        // Under an absolute value, an inner negation would come out on the wrong side.
        Source inner = (modifiers & Source.ABS) == 0 ? Source.ofFloat(reg) : Source.plain(reg);
        return Source.plain(inner.reg()).with(modifiers ^ inner.modifiers());
    }

    private static @Nullable Reg ownerOfHighHalf(Reg half) {
        Instr split = half.def(G_UNMERGE_VALUES);
        if (split != null && split.defCount() == 2 && split.reg(1) == half) {
            return split.reg(2);
        }
        Reg dword = Dwords.ownerOfHighHalf(half);
        Instr cast = dword == null ? null : dword.def(G_BITCAST);
        return cast == null ? dword : cast.reg(1);
    }
}
