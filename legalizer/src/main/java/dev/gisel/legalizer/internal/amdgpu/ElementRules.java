package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Tuples.hasTuple;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_SHUFFLE_VECTOR;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isWholeDwords;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.lacksTuple;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.padToTuple;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.toDwords;
import static dev.gisel.legalizer.internal.rule.Conditions.all;
import static dev.gisel.legalizer.internal.rule.Conditions.elementNarrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.elementWiderThan;
import static dev.gisel.legalizer.internal.rule.Conditions.isPointer;
import static dev.gisel.legalizer.internal.rule.Conditions.sizeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.widerThan;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.legalizer.internal.rule.TypeChange;
import java.util.List;

/** Extracting and inserting an element, and shuffles. The hardware can index registers by dwords and by pairs. */
final class ElementRules {
    private ElementRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        indexing(rules.of(G_EXTRACT_VECTOR_ELT), gpu, 1, 0);
        indexing(rules.of(G_INSERT_VECTOR_ELT), gpu, 0, 1);
        rules.of(G_SHUFFLE_VECTOR).lower("one-element-at-a-time");
    }

    private static void indexing(RuleList list, Gpu gpu, int vector, int element) {
        Condition isTuple = Condition.onType(vector, "is a register tuple", type -> hasTuple(type.size()));
        list.customIf(
                        "long-pointers-as-integers",
                        isPointer(element).and(widerThan(element, 64)),
                        ElementRules::asIntegers)
                .customIf(
                        "indexed-registers",
                        all(sizeIs(element, 32).or(sizeIs(element, 64)), isTuple, sizeIs(2, 32)),
                        ElementRules::resolveConstantIndex)
                .bitcastIf(
                        "small-elements-in-dwords",
                        isWholeDwords(vector).and(elementNarrowerThan(vector, 32)),
                        toDwords(vector))
                .bitcastIf(
                        "large-elements-in-pieces",
                        isWholeDwords(vector).and(elementWiderThan(vector, 64)),
                        TypeChange.onType(vector, "pairs or dwords", ElementRules::inIndexablePieces)
                                .ofAnyKind())
                .clampScalar("dword-or-pair", element, S32, S64)
                .clampScalar("dword-index", 2, S32, S32)
                .maxCount("largest-tuple", vector, S32, 32)
                .moreElementsIf("next-tuple", lacksTuple(gpu, vector), padToTuple(vector))
                .lower("through-the-stack");
    }

    private static LLT inIndexablePieces(LLT type) {
        LLT piece = type.elementSize() % 64 == 0 ? S64 : S32;
        return piece.withCount(type.size() / piece.size());
    }

    private static void asIntegers(Rewriter b, Instr instr) {
        LLT integers = instr.type(1).withElementSize(instr.type(1).elementSize());
        Reg vector = b.cast(integers, instr.reg(1));
        b.cast(
                instr.reg(0),
                instr.is(G_EXTRACT_VECTOR_ELT)
                        ? b.emit(G_EXTRACT_VECTOR_ELT, integers.element(), vector, instr.reg(2))
                        : b.emit(
                                G_INSERT_VECTOR_ELT,
                                integers,
                                vector,
                                b.cast(integers.element(), instr.reg(2)),
                                instr.reg(3)));
        instr.erase();
    }

    private static void resolveConstantIndex(Rewriter b, Instr instr) {
        Bits index = Values.constant(instr.reg(instr.operandCount() - 1));
        if (index == null) {
            return;
        }
        LLT type = instr.type(1);
        int position = index.atMost(type.count());
        if (position == type.count()) {
            b.undef(instr.reg(0));
        } else if (instr.is(G_EXTRACT_VECTOR_ELT)) {
            b.copy(
                    instr.reg(0),
                    b.unmerge(Kinds.of(instr, 1).element(), instr.reg(1)).get(position));
        } else {
            List<Reg> elements = Parts.splitEvenly(b, instr.reg(1), type.element());
            elements.set(position, instr.reg(2));
            b.merge(instr.reg(0), elements);
        }
        instr.erase();
    }
}
