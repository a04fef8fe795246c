package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FCANONICALIZE;
import static dev.gisel.gmir.internal.ir.Generic.G_FCEIL;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_FCOS;
import static dev.gisel.gmir.internal.ir.Generic.G_FDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP10;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP2;
import static dev.gisel.gmir.internal.ir.Generic.G_FFLOOR;
import static dev.gisel.gmir.internal.ir.Generic.G_FFREXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG10;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG2;
import static dev.gisel.gmir.internal.ir.Generic.G_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAD;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUMNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUMNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMODF;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEARBYINT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPOW;
import static dev.gisel.gmir.internal.ir.Generic.G_FPOWI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_FREM;
import static dev.gisel.gmir.internal.ir.Generic.G_FRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_FSIN;
import static dev.gisel.gmir.internal.ir.Generic.G_FSQRT;
import static dev.gisel.gmir.internal.ir.Generic.G_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_FPTRUNC_ROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_LLRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_LRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUNDEVEN;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_IS_FPCLASS;
import static dev.gisel.gmir.internal.ir.Generic.G_LLROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_LROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_UITOFP;
import static dev.gisel.legalizer.internal.rule.Conditions.isVector;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.types;
import static dev.gisel.legalizer.internal.rule.TypeChanges.toElement;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.Bfloats;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Conditions;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.legalizer.internal.rule.TypeChanges;
import dev.gisel.rewrite.internal.match.Query;
import java.util.function.Consumer;

/** What comes before the rules of each float opcode, which go by size and would take {@code bf16} for a half. */
final class BfloatRules {
    private static final Condition BFLOAT = Condition.of("it computes with bf16", BfloatRules::applies);

    /** For the rules that do as LLVM does. */
    private static final Condition NATIVE_BFLOAT = Condition.of("it computes with bf16", Query::hasBfloat);

    private BfloatRules() {}

    private static boolean applies(Query query) {
        Instr instr = query.instr();
        return instr != null && query.hasBfloat() && instr.function().corrects(Correction.BFLOAT);
    }

    static void define(RuleTable rules, Gpu gpu) {
        if (!gpu.release().hasKinds()) {
            return;
        }
        Condition pair = typeIs(0, V2S16);
        rules.before(G_ATOMICRMW_FADD)
                .legalFor(
                        "native-bfloat-sum",
                        atomic(gpu, "atomic-ds-pk-add-16-insts", AmdgpuTypes.LOCAL_PTR, pair),
                        atomic(gpu, "atomic-global-pk-add-bf16-inst", AmdgpuTypes.GLOBAL_PTR, pair),
                        atomic(gpu, "atomic-flat-pk-add-16-insts", AmdgpuTypes.FLAT_PTR, pair))
                .unsupportedIf(
                        "no-bfloat-atomic",
                        BFLOAT,
                        "this GPU has no such atomic on bf16; expand it to a loop first, as LLVM does on the IR");
        rules.before(
                        G_STRICT_FADD,
                        G_STRICT_FSUB,
                        G_STRICT_FMUL,
                        G_STRICT_FMA,
                        G_STRICT_FLDEXP,
                        G_INTRINSIC_FPTRUNC_ROUND)
                .unsupportedIf("bfloat-to-nearest-only", BFLOAT, "bf16 is rounded only to the nearest value");
        scalars(rules.before(G_FPEXT)).customIf("bfloat-by-shift", BFLOAT, Bfloats::extend);
        RuleList truncations = rules.before(G_FPTRUNC);
        if (gpu.has("bf16-cvt-insts")) {
            inPairs(truncations, types(V2S16, V2S32));
            truncations.customIf("bfloat-in-a-pair", types(S16, S32).and(BFLOAT), BfloatRules::truncateInPair);
        }
        scalars(truncations).customIf("bfloat-by-integers", BFLOAT, Bfloats::truncate);
        boolean packed = gpu.has("bf16-pk-insts");
        Consumer<RuleList> pairs = list -> inPairs(list, pair);
        scalars(rules.before(G_FADD, G_FMUL).onlyIf(packed, pairs))
                .customIf("bfloat-as-float", BFLOAT, Bfloats::asFloat);
        scalars(rules.before(G_SITOFP, G_UITOFP)).customIf("bfloat-rounded-once", BFLOAT, Bfloats::fromInteger);
        scalars(rules.before(G_FMA).onlyIf(packed, pairs)).customIf("bfloat-rounded-once", BFLOAT, Bfloats::fuse);
        scalars(rules.before(G_FMAD)).lowerIf("multiply-then-add", BFLOAT);
        scalars(rules.before(
                        G_FSUB,
                        G_FDIV,
                        G_FREM,
                        G_FSQRT,
                        G_FCANONICALIZE,
                        G_FMINNUM,
                        G_FMAXNUM,
                        G_FMINNUM_IEEE,
                        G_FMAXNUM_IEEE,
                        G_FMINIMUM,
                        G_FMAXIMUM,
                        G_FMINIMUMNUM,
                        G_FMAXIMUMNUM,
                        G_FCEIL,
                        G_FFLOOR,
                        G_FRINT,
                        G_FNEARBYINT,
                        G_INTRINSIC_TRUNC,
                        G_INTRINSIC_ROUND,
                        G_INTRINSIC_ROUNDEVEN,
                        G_FMODF,
                        G_FSIN,
                        G_FCOS,
                        G_FLOG,
                        G_FLOG2,
                        G_FLOG10,
                        G_FEXP,
                        G_FEXP2,
                        G_FEXP10,
                        G_FPOW,
                        G_FPOWI,
                        G_FLDEXP,
                        G_FFREXP,
                        G_FCMP,
                        G_IS_FPCLASS,
                        G_FPTOSI,
                        G_FPTOUI,
                        G_FPTOSI_SAT,
                        G_FPTOUI_SAT,
                        G_LROUND,
                        G_LLROUND,
                        G_INTRINSIC_LRINT,
                        G_INTRINSIC_LLRINT))
                .customIf("bfloat-as-float", BFLOAT, Bfloats::asFloat);
    }

    private static Condition atomic(Gpu gpu, String feature, LLT address, Condition value) {
        return value.and(typeIs(1, address))
                .and(Condition.of("the GPU has " + feature, gpu.has(feature)))
                .and(NATIVE_BFLOAT);
    }

    private static RuleList scalars(RuleList list) {
        return list.fewerElementsIf("one-bfloat-at-a-time", isVector(0).and(BFLOAT), toElement(0));
    }

    private static void inPairs(RuleList list, Condition nativeTypes) {
        list.legalIf("packed-bfloats", nativeTypes.and(NATIVE_BFLOAT))
                .fewerElementsIf(
                        "pairs-of-bfloats", Conditions.countAbove(0, 2).and(BFLOAT), TypeChanges.toCount(0, 2));
    }

    private static void truncateInPair(Rewriter b, Instr instr) {
        Reg pair = b.emit(G_FPTRUNC, instr.flags(), LLT.vector(2, LLT.BF16), b.splat(V2S32, instr.reg(1)));
        b.unpad(instr.reg(0), pair);
        instr.erase();
    }
}
