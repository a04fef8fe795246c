package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S128;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.LLT.V4S16;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_BR;
import static dev.gisel.gmir.internal.ir.Generic.G_BRCOND;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FREEZE;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_PHI;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.FLAT_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.GLOBAL_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.LOCAL_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.PRIVATE_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.S1024;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.S256;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isClassType;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isSmallOddVector;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.oneMoreElement;
import static dev.gisel.legalizer.internal.rule.Conditions.countNotMultipleOf;
import static dev.gisel.legalizer.internal.rule.Conditions.isPointer;
import static dev.gisel.legalizer.internal.rule.Conditions.isScalar;
import static dev.gisel.legalizer.internal.rule.Conditions.isVector;
import static dev.gisel.legalizer.internal.rule.Conditions.isVectorOf;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.types;
import static dev.gisel.legalizer.internal.rule.TypeChanges.toElement;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Tuples;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.RuleTable;
import java.util.List;

/** Constants, undefined and frozen values, extensions, truncations, bitcasts, selects, phis and branches. */
final class ValueRules {
    private ValueRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        rules.of(G_BR).legal("plain-branch");
        rules.of(G_BRCOND).legalFor("boolean-or-dword", S1, S32);

        rules.of(G_CONSTANT)
                .legalFor("native-widths", S1, S16, S32, S64)
                .legalIf("any-pointer", isPointer(0))
                .clampScalar("dword-or-pair", 0, S32, S64)
                .widenToPow2("whole-registers", 0);
        rules.of(G_FCONSTANT).legalFor("native-widths", S16, S32, S64).clampScalar("half-to-double", 0, S16, S64);

        rules.of(G_IMPLICIT_DEF, G_FREEZE)
                .legalIf("has-a-class", isClassType(gpu, 0))
                .legalFor("boolean-or-half", S1, S16)
                .minCount("next-tuple", 0, S32, 16)
                .maxCount("largest-tuple", 0, S32, 32)
                .moreElementsIf("even-length", isSmallOddVector(0), oneMoreElement(0))
                .minElement("dword-elements", 0, S32)
                .maxElement("fits-a-tuple", 0, S1024)
                .widenToPow2("whole-registers", 0, 32)
                .maxCount("sixteen-dwords", 0, S32, 16)
                .beyondLlvm(Correction.ODD_WIDTHS, query -> true)
                .scalarize("one-element-at-a-time", 0);

        rules.of(G_SEXT, G_ZEXT, G_ANYEXT)
                .legalFor("native-widths", typeIs(0, S32, S64).and(typeIs(1, S1, S16)), types(S64, S32), types(S16, S1))
                .scalarize("one-element-at-a-time", 0)
                .clampScalar("dword-or-pair", 0, S32, S64)
                .widenToPow2("source-in-whole-registers", 1, 32);

        rules.of(G_TRUNC)
                .legalIf("any-scalar", isScalar(0))
                .legalFor("pack-two-halves", types(V2S16, V2S32))
                .maxCount("two-halves-at-a-time", 0, S16, 2)
                .fewerElementsIf(
                        "one-element-at-a-time",
                        isVector(0)
                                .and(Condition.onType(
                                        0, "has elements that registers hold", ValueRules::hasNativeElements)),
                        toElement(0))
                .legal("takes-low-bits");

        rules.of(G_BITCAST)
                .legalIf("between-classes", isClassType(gpu, 0).and(isClassType(gpu, 1)))
                .onlyIf(
                        gpu.release().hasKinds(),
                        list -> list.legalIf(
                                "between-kinds",
                                Condition.of(
                                        "only the kind changes, in part of a register or in whole ones",
                                        query -> query.type(0) == query.type(1)
                                                && (query.type(0) == S16
                                                        || (RegisterShapes.fillsRegisters(gpu, query.type(0))
                                                                && Tuples.hasTuple(query.type(0)
                                                                        .size()))))))
                .lower("through-pieces");

        List<LLT> selectable = List.of(
                S16,
                S32,
                S64,
                V2S16,
                V4S16,
                V2S32,
                GLOBAL_PTR,
                LOCAL_PTR,
                FLAT_PTR,
                PRIVATE_PTR,
                LLT.vector(2, LOCAL_PTR),
                LLT.vector(2, PRIVATE_PTR));
        rules.of(G_SELECT)
                .legalIf("native-widths", typeIs(0, selectable).and(typeIs(1, S1, S32)))
                .clampScalar("half-to-pair", 0, S16, S64)
                .scalarize("one-condition-at-a-time", 1)
                .moreElementsIf("even-length", isSmallOddVector(0), oneMoreElement(0))
                .fewerElementsIf("odd-length", countNotMultipleOf(0, 2), toElement(0))
                .maxCount("two-dwords-at-a-time", 0, S32, 2)
                .maxCount("two-local-pointers-at-a-time", 0, LOCAL_PTR, 2)
                .maxCount("two-private-pointers-at-a-time", 0, PRIVATE_PTR, 2)
                .scalarize("one-element-at-a-time", 0)
                .widenToPow2("whole-registers", 0)
                .legalIf("any-pointer", isPointer(0).and(typeIs(1, S1, S32)));

        rules.of(G_PHI)
                .legalFor("native-widths", S1, S16, S32, S64, S128, S256, V2S16, V4S16)
                .legalIf(
                        "whole-tuple", isVectorOf(0, S32).or(isVectorOf(0, S64)).and(isClassType(gpu, 0)))
                .legalIf("any-pointer", isPointer(0))
                .clampScalar("half-to-eight-dwords", 0, S16, S256)
                .widenToPow2("whole-registers", 0, 32)
                .maxCount("sixteen-dwords", 0, S32, 16)
                .moreElementsIf("even-length", isSmallOddVector(0), oneMoreElement(0))
                .scalarize("one-element-at-a-time", 0);
    }

    private static boolean hasNativeElements(LLT type) {
        return type.element() == S16 || type.elementSize() >= 32;
    }
}
