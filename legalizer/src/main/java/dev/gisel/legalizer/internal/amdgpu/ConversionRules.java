package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FCEIL;
import static dev.gisel.gmir.internal.ir.Generic.G_FFLOOR;
import static dev.gisel.gmir.internal.ir.Generic.G_FMODF;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEARBYINT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_FRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_FPTRUNC_ROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_LLRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_LRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUNDEVEN;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_LLROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_LROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_UITOFP;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarWiderThan;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.types;
import static dev.gisel.legalizer.internal.rule.TypeChanges.to;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewrite;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** Conversions between floating-point formats and integers, and rounding to whole numbers. */
final class ConversionRules {
    private ConversionRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        boolean halves = gpu.has("16-bit-insts");
        boolean byFloat = Revision.HALF_CONVERSIONS_BY_FLOAT.isIn(gpu.release());
        rules.of(G_FPEXT)
                .legalFor("to-the-next-format", types(S64, S32), types(S32, S16))
                .narrowIf("through-a-float", types(S64, S16), to(0, S32).ofAnyKind())
                .scalarize("one-element-at-a-time", 0);
        rules.of(G_FPTRUNC)
                .legalFor("to-the-next-format", types(S32, S64), types(S16, S32))
                .onlyIf(
                        gpu.has("cvt-pk-f16-f32-inst"),
                        list -> list.legalFor("packed", types(V2S16, V2S32)).maxCount("pairs-of-halves", 0, S16, 2))
                .scalarize("one-element-at-a-time", 0)
                .lower("round-once");
        rules.of(G_INTRINSIC_FPTRUNC_ROUND).legalFor("half-or-float", S16, S32).scalarize("one-element-at-a-time", 0);

        rules.of(G_SITOFP, G_UITOFP)
                .legalFor("from-a-dword", types(S32, S32), types(S64, S32))
                .onlyIf(!byFloat, list -> list.legalFor("from-a-dword", types(S16, S32)))
                .onlyIf(halves, list -> list.legalFor("halves", types(S16, S16)))
                .lowerIf("from-a-boolean", typeIs(1, S1))
                .customFor("from-a-pair", PairConversions::toFloat, types(S32, S64), types(S64, S64))
                .unsupportedIf("at-most-a-pair", scalarWiderThan(1, 64), "the integer may have at most 64 bits")
                .minScalar("at-least-a-dword", 1, S32)
                .onlyIf(
                        byFloat,
                        list -> list.widenIf(
                                "half-as-float", types(S16, S32), to(0, S32).ofAnyKind()))
                .widenIf("half-as-float", typeIs(0, S16), to(0, S32))
                .scalarize("one-element-at-a-time", 0)
                .widenToPow2("power-of-two", 1);
        rules.of(G_FPTOSI, G_FPTOUI)
                .legalFor("to-a-dword", types(S32, S32), types(S32, S64))
                .onlyIf(!byFloat, list -> list.legalFor("to-a-dword", types(S32, S16)))
                .onlyIf(halves, list -> list.legalFor("halves", types(S16, S16)))
                .customFor("to-a-pair", PairConversions::toInteger, types(S64, S32), types(S64, S64))
                .beyondLlvm(Correction.MORE_ARITHMETIC, scalarWiderThan(0, 64).or(scalarWiderThan(1, 64))::holds)
                .narrowIf(
                        "half-fits-a-dword",
                        typeIs(1, S16).and(typeIs(0, S64).or(scalarWiderThan(0, 64))),
                        to(0, S32).ofAnyKind())
                .onlyIf(
                        byFloat,
                        list -> list.widenIf(
                                "half-as-float", types(S32, S16), to(1, S32).ofAnyKind()))
                .onlyIf(!halves, list -> list.widenIf("half-as-float", typeIs(1, S16), to(1, S32)))
                .minScalar("at-least-a-dword", 0, S32)
                .widenToPow2("power-of-two", 0, 32)
                .scalarize("one-element-at-a-time", 0)
                .lower("shift-the-significand");

        rules.of(G_LROUND, G_LLROUND, G_INTRINSIC_LRINT, G_INTRINSIC_LLRINT)
                .minScalar("at-least-a-half", 0, S16)
                .scalarize("one-element-at-a-time", 0)
                .lower("round-then-convert");

        rules.of(G_INTRINSIC_ROUND, G_FRINT, G_FNEARBYINT)
                .unknownToLlvm(G_FNEARBYINT)
                .scalarize("one-element-at-a-time", 0)
                .lower("by-another-rounding");
        rounding(rules.of(G_INTRINSIC_TRUNC), gpu, DoubleRounding::towardZero);
        rounding(rules.of(G_INTRINSIC_ROUNDEVEN), gpu, DoubleRounding::toNearestEven);
        rounding(rules.of(G_FCEIL), gpu, DoubleRounding::up);
        rounding(rules.of(G_FFLOOR), gpu, DoubleRounding::down);
        rules.of(G_FMODF)
                .onlyIf(!Revision.WHOLE_AND_FRACTION.isIn(gpu.release()), RuleList::unknownToLlvm)
                .scalarize("one-element-at-a-time", 0)
                .lower("subtract-the-whole-part");
    }

    private static void rounding(RuleList list, Gpu gpu, Rewrite onGfx6) {
        list.onlyIf(gpu.generation() == 6, more -> more.customFor("double-on-gfx6", onGfx6, S64));
        FloatRules.toScalars(list.legalFor("native-formats", FloatRules.scalars(gpu)), gpu);
    }
}
