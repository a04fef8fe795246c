package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.S1024;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.S512;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isClassType;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isRegisterType;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isSmallOddVector;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isWholeDwords;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isWideVectorOf16;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.lacksTuple;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.oneMoreElement;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.padToTuple;
import static dev.gisel.legalizer.internal.rule.Conditions.elementNarrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.isVector;
import static dev.gisel.legalizer.internal.rule.Conditions.sizeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.TypeChanges.to;
import static dev.gisel.legalizer.internal.rule.TypeChanges.toPow2Elements;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Query;

/** Merges and unmerges, extracts and inserts of bits, and the building and concatenation of vectors. */
final class MergeRules {
    private MergeRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        wholeAndPieces(rules.of(G_MERGE_VALUES), gpu, 0, 1);
        wholeAndPieces(rules.of(G_UNMERGE_VALUES), gpu, 1, 0);
        bitRanges(rules.of(G_INSERT), gpu, 0, 1);
        bitRanges(rules.of(G_EXTRACT), gpu, 1, 0);

        RuleList vectors = rules.of(G_BUILD_VECTOR)
                .legalIf("whole-tuple", typeIs(1, S32, S64).and(isClassType(gpu, 0)))
                .legalIf(
                        "read-whole",
                        lacksTuple(gpu, 0).and(typeIs(1, S32, S64)).and(hasLegalReaders(rules)))
                .minCount("next-tuple", 0, S32, 16)
                .maxCount("largest-tuple", 0, S32, 32)
                .maxCount("largest-tuple", 0, S64, 16)
                .fewerElementsIf(
                        "two-halves-at-a-time",
                        isWideVectorOf16(0),
                        to(0, V2S16).ofAnyKind())
                .moreElementsIf("next-tuple", lacksTuple(gpu, 0), padToTuple(0));
        RuleList truncating = rules.of(G_BUILD_VECTOR_TRUNC);
        if (gpu.has("gfx9-insts")) {
            vectors.minElement("half-elements", 0, S16);
            truncating.legalFor("pack-instruction", V2S16);
        } else {
            vectors.customFor("pack-by-merge", MergeRules::packHalves, V2S16).minElement("dword-elements", 0, S32);
            truncating.customFor("pack-by-merge", MergeRules::packHalves, V2S16);
        }
        vectors.legalIf("whole-registers", isRegisterType(gpu, 0));

        rules.of(G_CONCAT_VECTORS)
                .legalIf("whole-registers", isRegisterType(gpu, 0).and(isRegisterType(gpu, 1)))
                .maxCount("largest-tuple", 0, S32, 32)
                .maxCount("two-halves-at-a-time", 1, S16, 2)
                .maxCount("largest-tuple", 0, S16, 64);
    }

    /** Padding would only make the same vector again for them. Selection puts it in the next tuple. */
    private static Condition hasLegalReaders(RuleTable rules) {
        return Condition.of("it has readers, and all are legal", query -> {
            Instr vector = query.instr();
            return vector != null && isReadLegally(rules, vector.reg(0));
        });
    }

    private static boolean isReadLegally(RuleTable rules, Reg vector) {
        return vector.isUsed()
                && vector.uses().stream().map(Operand::instr).allMatch(reader -> {
                    if (reader.is(Generic.COPY)) {
                        return reader.reg(0).isVirtual() && isReadLegally(rules, reader.reg(0));
                    }
                    Rule rule = Query.isAskedAbout(reader) ? rules.decide(Query.of(reader)) : null;
                    return rule != null && rule.action() == Action.LEGAL;
                });
    }

    private static void wholeAndPieces(RuleList list, Gpu gpu, int whole, int piece) {
        list.legalIf("whole-registers", isRegisterType(gpu, 0).and(isRegisterType(gpu, 1)))
                .lowerIf("within-a-dword", sizeIs(whole, 32))
                .minScalar("half-pieces", piece, S16)
                .widenToPow2("even-pieces", piece, 16)
                .moreElementsIf("even-length", isSmallOddVector(whole), oneMoreElement(whole))
                .onlyIf(
                        whole == 1,
                        more -> more.fewerElementsIf(
                                "two-halves-at-a-time",
                                typeIs(0, S16).and(isWideVectorOf16(1)),
                                to(1, V2S16).ofAnyKind()))
                .clampScalar("dword-pieces", piece, S32, S512)
                .clampScalar("fits-a-tuple", whole, S32, S1024)
                .scalarize("one-element-at-a-time", 0)
                .scalarize("one-element-at-a-time", 1);
    }

    private static void bitRanges(RuleList list, Gpu gpu, int whole, int part) {
        boolean byDwords = Revision.RANGES_BY_DWORDS.isIn(gpu.release());
        Condition subregister =
                isWholeDwords(whole).and(Condition.onType(part, "is whole halves", type -> type.size() % 16 == 0));
        list.lowerIf("half-of-a-dword", typeIs(part, S16).and(sizeIs(whole, 32)))
                .lowerIf("by-elements", isVector(whole))
                .onlyIf(byDwords, more -> more.customIf("by-dwords", subregister, DwordRanges::lower))
                .onlyIf(!byDwords, more -> more.legalIf("subregister", subregister))
                .widenIf("at-least-a-half", elementNarrowerThan(whole, 16), toPow2Elements(whole, 16))
                .onlyIf(
                        whole == 0,
                        more -> more.lowerIf(
                                "by-shifts",
                                elementNarrowerThan(part, 16).and(Condition.corrected(Correction.ODD_WIDTHS))))
                .widenIf(
                        "part-at-least-a-half",
                        whole == 0
                                ? elementNarrowerThan(part, 16)
                                        .and(Condition.corrected(Correction.ODD_WIDTHS)
                                                .negate())
                                : elementNarrowerThan(part, 16),
                        toPow2Elements(part, 16))
                .widenToPow2("whole-registers", whole, 32)
                .lower("by-shifts");
    }

    private static void packHalves(Rewriter b, Instr instr) {
        Reg low = instr.type(1) == S16 ? instr.reg(1) : b.trunc(S16, instr.reg(1));
        Reg high = instr.type(2) == S16 ? instr.reg(2) : b.trunc(S16, instr.reg(2));
        b.bitcast(instr.reg(0), b.merge(S32, low, high));
        instr.erase();
    }
}
