package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.gmir.internal.ir.Types.ANY32;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarNarrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.types;
import static dev.gisel.legalizer.internal.rule.TypeChanges.to;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** Conversions to integers that stop at the ends of their range, as the hardware's do. */
final class SaturationRules {
    private SaturationRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        RuleList list = rules.of(G_FPTOSI_SAT, G_FPTOUI_SAT);
        if (Revision.SATURATING_CONVERSIONS.isIn(gpu.release())) {
            boolean halves = gpu.has("16-bit-insts");
            list.legalFor("native-formats", types(S32, S32), types(S32, S64), types(S16, S32))
                    .onlyIf(
                            halves,
                            more -> more.legalFor("halves", types(S16, S16))
                                    .widenIf(
                                            "at-least-a-half",
                                            scalarNarrowerThan(0, 16).and(typeIs(1, S16)),
                                            to(0, S16)))
                    .onlyIf(
                            gpu.generation() >= 11,
                            more -> more.legalFor("packed", types(V2S16, V2S32)).maxCount("pairs-of-halves", 0, S16, 2))
                    .customFor("half-to-a-pair", SaturationRules::halfToPair, types(S64, S16))
                    .widenIf("half-as-float", typeIs(1, S16), to(1, S32))
                    .minScalar("at-least-a-dword", 0, S32);
        } else {
            list.unknownToLlvm();
        }
        list.scalarize("one-element-at-a-time", 0).lower("convert-and-limit");
    }

    /** A dword holds each finite half, but neither the limits of a pair nor, when zero-extended, a sign. */
    private static void halfToPair(Rewriter b, Instr instr) {
        if (b.corrects(Correction.WIDE_SATURATION)) {
            b.retype(Action.WIDEN, instr, 1, S32);
        } else {
            b.convertResult(instr, 0, ANY32, G_ZEXT);
            instr.changed();
        }
    }
}
