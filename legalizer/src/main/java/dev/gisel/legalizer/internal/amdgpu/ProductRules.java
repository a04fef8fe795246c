package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.S8;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_SDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_SDIVREM;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULO;
import static dev.gisel.gmir.internal.ir.Generic.G_SREM;
import static dev.gisel.gmir.internal.ir.Generic.G_UDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_UDIVREM;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULO;
import static dev.gisel.gmir.internal.ir.Generic.G_UREM;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.V2S8;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isWholeDwords;
import static dev.gisel.legalizer.internal.rule.Conditions.isScalar;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarWiderThan;
import static dev.gisel.legalizer.internal.rule.TypeChanges.to;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** Products, quotients and remainders of integers. */
final class ProductRules {
    private ProductRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        IntegerRules.wholeDwords(rules.of(G_MUL), gpu)
                .onlyIf(gpu.generation() >= 7, list -> list.customIf("mad-chains", isScalar(0), MadChains::multiply))
                .onlyIf(gpu.generation() < 7, list -> list.maxScalar("long-multiplication", 0, S32));
        highHalf(
                rules.of(G_UMULH)
                        .narrowIf("long-multiplication", scalarWiderThan(0, 32).and(isWholeDwords(0)), to(0, S32)),
                gpu);
        highHalf(rules.of(G_SMULH), gpu);
        rules.of(G_UMULO, G_SMULO)
                .scalarize("one-element-at-a-time", 0)
                .minScalar("at-least-a-dword", 0, S32)
                .lower("check-the-high-half");
        rules.of(G_UDIV, G_UREM, G_UDIVREM, G_SDIV, G_SREM, G_SDIVREM)
                .customFor("by-reciprocal", IntegerDivision::lower, S32, S64)
                .unsupportedIf("at-most-a-pair", scalarWiderThan(0, 64), "division takes at most 64 bits")
                .minScalar("at-least-a-dword", 0, S32)
                .widenToPow2("power-of-two", 0, 32)
                .scalarize("one-element-at-a-time", 0);
    }

    private static void highHalf(RuleList list, Gpu gpu) {
        list.legalFor("dword", S32)
                .onlyIf(
                        gpu.has("vop3p"),
                        more -> more.maxCount("pairs-of-bytes", 0, S8, 2).lowerFor("packed-product", V2S8))
                .beyondLlvm(Correction.MORE_ARITHMETIC, scalarWiderThan(0, 32)::holds)
                .scalarize("one-element-at-a-time", 0)
                .lower("double-width-product");
    }
}
