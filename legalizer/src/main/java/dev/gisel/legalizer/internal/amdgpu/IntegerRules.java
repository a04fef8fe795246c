package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.LLT.V4S16;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_ABS;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_ICMP;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBO;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBO;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isSmallOddVector;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.oneMoreElement;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.toPiecesOf64Bits;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.vectorWiderThan;
import static dev.gisel.legalizer.internal.rule.Conditions.elementNarrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.isPointer;
import static dev.gisel.legalizer.internal.rule.Conditions.narrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarNarrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarWiderThan;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.types;
import static dev.gisel.legalizer.internal.rule.TypeChanges.to;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;
import java.util.List;

/** Logic, sums, shifts, compares, minimum and maximum. */
final class IntegerRules {
    private IntegerRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        rules.of(G_AND, G_OR, G_XOR)
                .legalFor("up-to-a-pair", S32, S1, S64, V2S32, S16, V2S16, V4S16)
                .clampScalar("dword-or-pair", 0, S32, S64)
                .moreElementsIf("even-length", isSmallOddVector(0), oneMoreElement(0))
                .fewerElementsIf(
                        "a-pair-at-a-time", vectorWiderThan(0, 64).and(elementNarrowerThan(0, 64)), toPiecesOf64Bits(0))
                .widenToPow2("whole-registers", 0)
                .scalarize("one-element-at-a-time", 0);

        wholeDwords(
                        rules.of(G_ADD, G_SUB)
                                .onlyIf(
                                        gpu.has("packed-u64-ops"),
                                        list -> list.legalFor("packed-pairs", AmdgpuTypes.V2S64)
                                                .exactCount("two-pairs-at-a-time", 0, S64, 2)),
                        gpu)
                .maxScalar("carry-chain", 0, S32);
        rules.of(G_UADDO, G_USUBO, G_UADDE, G_USUBE, G_SADDE, G_SSUBE)
                .legalFor("dword-with-carry", types(S32, S1), types(S32, S32))
                .clampScalar("a-dword-at-a-time", 0, S32, S32)
                .scalarize("one-element-at-a-time", 0);
        rules.of(G_SADDO, G_SSUBO).lower("overflow-by-compares");

        saturating(rules.of(G_UADDSAT, G_USUBSAT), gpu, gpu.has("int-clamp-insts"));
        saturating(rules.of(G_SADDSAT, G_SSUBSAT), gpu, gpu.has("add-no-carry-insts"));
        shifts(rules.of(G_SHL, G_LSHR, G_ASHR), gpu);

        rules.of(G_SEXT_INREG)
                .legalFor("dword-or-pair", S32, S64)
                .onlyIf(
                        gpu.has("vop3p"),
                        list -> list.lowerFor("packed-shifts", V2S16).exactCount("pairs-of-halves", 0, S16, 2))
                .scalarize("one-element-at-a-time", 0)
                .clampScalar("dword-to-pair", 0, S32, S64)
                .lower("two-shifts");

        rules.of(G_ICMP)
                .legalIf(
                        "native-widths",
                        typeIs(0, S1, S32).and(typeIs(1, S32, S64).or(isPointer(1))))
                .onlyIf(gpu.has("16-bit-insts"), list -> list.legalFor("halves", types(S1, S16)))
                .widenToPow2("power-of-two", 1)
                .clampScalar("dword-or-pair", 1, S32, S64)
                .scalarize("one-element-at-a-time", 0);

        minMax(
                rules.of(G_SMIN, G_SMAX, G_UMIN, G_UMAX)
                        .onlyIf(
                                gpu.has(gpu.release() == Release.LLVM_22 ? "gfx1250-insts" : "min-max-i64-insts"),
                                list -> list.legalFor("pair", S64)),
                gpu);
        minMax(rules.of(G_ABS), gpu);
    }

    /** Returns the dword, and the 16-bit types for which the GPU has instructions. */
    static List<LLT> nativeTypes(Gpu gpu) {
        return gpu.has("vop3p") ? List.of(S32, S16, V2S16) : gpu.has("16-bit-insts") ? List.of(S32, S16) : List.of(S32);
    }

    /** Returns the smallest type on which the GPU computes. */
    static LLT narrowest(Gpu gpu) {
        return gpu.has("16-bit-insts") ? S16 : S32;
    }

    /** Leaves only scalars of several whole dwords to the rules that follow. */
    static RuleList wholeDwords(RuleList list, Gpu gpu) {
        return list.legalFor("native-widths", nativeTypes(gpu))
                .onlyIf(gpu.generation() >= 12, more -> more.legalFor("scalar-pair", S64))
                .onlyIf(gpu.has("vop3p"), more -> more.exactCount("pairs-of-halves", 0, S16, 2))
                .scalarize("one-element-at-a-time", 0)
                .minScalar("at-least-native", 0, narrowest(gpu))
                .widenToMultiple("whole-dwords", 0, 32);
    }

    private static void saturating(RuleList list, Gpu gpu, boolean clamps) {
        boolean packed = gpu.has("vop3p");
        list.onlyIf(clamps, more -> more.legalFor("clamp-bit", nativeTypes(gpu)))
                .onlyIf(
                        packed,
                        more -> more.minElement("half-elements", 0, S16).exactCount("pairs-of-halves", 0, S16, 2))
                .onlyIf(!packed, more -> more.minScalar("at-least-native", 0, narrowest(gpu)))
                .scalarize("one-element-at-a-time", 0)
                .onlyIf(clamps, more -> more.widenToPow2("power-of-two", 0, 32))
                .lower("clamp-explicitly");
    }

    private static void shifts(RuleList list, Gpu gpu) {
        list.legalFor("dword-or-pair", types(S32, S32), types(S64, S32))
                .onlyIf(
                        gpu.has("vop3p"),
                        more -> more.legalFor("packed", types(V2S16, V2S16)).maxCount("pairs-of-halves", 0, S16, 2))
                .onlyIf(
                        gpu.has("16-bit-insts"),
                        more -> more.legalFor("half", types(S16, S16))
                                .widenIf(
                                        "amount-fills-a-half",
                                        scalarNarrowerThan(0, 17).and(narrowerThan(1, 16)),
                                        to(1, S16).ofAnyKind())
                                .narrowIf("amount-fits-a-half", typeIs(0, S16).and(scalarWiderThan(1, 16)), to(1, S16)))
                .clampScalar("amount-is-a-dword", 1, S32, S32)
                .widenToPow2("power-of-two", 0, narrowest(gpu).size())
                .clampScalar("native-to-pair", 0, narrowest(gpu), S64)
                .scalarize("one-element-at-a-time", 0);
    }

    private static void minMax(RuleList list, Gpu gpu) {
        list.legalFor("native-widths", nativeTypes(gpu))
                .onlyIf(gpu.has("vop3p"), more -> more.maxCount("pairs-of-halves", 0, S16, 2))
                .minScalar("at-least-native", 0, narrowest(gpu))
                .widenToPow2("power-of-two", 0)
                .scalarize("one-element-at-a-time", 0)
                .lower("by-simpler-operations");
    }
}
