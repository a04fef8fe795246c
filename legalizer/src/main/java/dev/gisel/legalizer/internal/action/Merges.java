package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT;
import static dev.gisel.gmir.internal.ir.Generic.G_FREEZE;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Merges and unmerges, and the building and concatenation of vectors. */
final class Merges {
    private Merges() {}

    static void define(ActionTable actions) {
        actions.widen(Merges::widenMerge, G_MERGE_VALUES)
                .lower(
                        (b, instr) -> packByShifts(
                                b, instr, Types.any(LLT.scalar(instr.type(0).size()))),
                        G_MERGE_VALUES)
                .widen(Merges::widenUnmerge, G_UNMERGE_VALUES)
                .lower(Merges::lowerUnmerge, G_UNMERGE_VALUES)
                .fewerElements(Merges::unmergeInTwoSteps, G_UNMERGE_VALUES)
                .widen(Merges::widenElements, G_BUILD_VECTOR)
                .moreElements(Merges::padElements, G_BUILD_VECTOR)
                .fewerElements(Merges::joinInTwoSteps, G_BUILD_VECTOR, G_CONCAT_VECTORS)
                .bitcast(Merges::joinAsScalar, G_BUILD_VECTOR, G_CONCAT_VECTORS)
                .lower(Merges::concatByElements, G_CONCAT_VECTORS);
    }

    private static void requireIntegral(Rewriter b, LLT type) {
        Refusal.unless(
                !type.isPointer() || !b.function().target().isNonIntegral(type.addressSpace()),
                "such a pointer is no integer");
    }

    private static void packByShifts(Rewriter b, Instr merge, LLT wide) {
        Reg result = merge.reg(0);
        requireIntegral(b, result.type());
        int last = merge.operandCount() - 1;
        Reg packed = b.zext(wide, b.asScalar(merge.reg(1)));
        for (int index = 2; index <= last; index++) {
            Reg part = b.zext(wide, b.asScalar(merge.reg(index)));
            Reg next = index == last && wide.plain() == result.type() ? result : b.regFor(wide);
            packed = b.or(
                    next,
                    packed,
                    b.shl(
                            wide,
                            part,
                            b.constant(wide, (index - 1L) * merge.type(1).size())));
        }
        if (packed != result) {
            b.emit(result.type().isPointer() ? G_INTTOPTR : G_TRUNC, result, packed);
        }
        merge.erase();
    }

    private static void widenMerge(Rewriter b, Instr merge, int typeIndex, LLT wide) {
        Refusal.unless(typeIndex == 1 && wide.isScalar(), "only a merge's parts can be widened");
        int size = merge.type(0).size();
        if (wide.size() >= size) {
            packByShifts(b, merge, wide);
            return;
        }
        LLT common = LLT.scalar(TypeMath.gcd(merge.type(1).size(), wide.size()));
        List<Reg> crumbs = new ArrayList<>();
        for (Reg source : merge.sources()) {
            crumbs.addAll(Parts.unmergeOrOnly(b, common, source));
        }
        int covered = TypeMath.roundUp(size, wide.size());
        crumbs.addAll(Collections.nCopies((covered - size) / common.size(), b.undef(common)));
        List<Reg> parts = Parts.group(b, crumbs, wide);
        if (covered == size) {
            b.merge(merge.reg(0), parts);
        } else {
            b.trunc(merge.reg(0), b.merge(LLT.scalar(covered), parts));
        }
        merge.erase();
    }

    private static void unpackByShifts(Rewriter b, Instr unmerge, Reg packed) {
        LLT type = Kinds.of(packed);
        for (int index = 0; index < unmerge.operandCount() - 1; index++) {
            Reg result = unmerge.reg(index);
            Reg low = index == 0
                    ? packed
                    : b.lshr(
                            type,
                            packed,
                            b.constant(type, (long) index * result.type().size()));
            if (result.type().isScalar()) {
                b.trunc(result, low);
            } else {
                b.reinterpret(result, b.trunc(LLT.scalar(result.type().size()), low));
            }
        }
        unmerge.erase();
    }

    private static void lowerUnmerge(Rewriter b, Instr unmerge) {
        requireIntegral(b, unmerge.type(0));
        Reg source = unmerge.reg(unmerge.operandCount() - 1);
        Refusal.unless(
                !wouldComeBack(b, source),
                "nothing takes its source apart: that is no register type, and its definition stays");
        unpackByShifts(b, unmerge, b.asScalar(source));
    }

    /** A vector's bitcast may be lowered to this very unmerge, which only a new definition of the vector can cancel. */
    private static boolean wouldComeBack(Rewriter b, Reg source) {
        if (!source.type().isVector()
                || b.actionFor(Query.of(G_BITCAST, LLT.scalar(source.type().size()), source.type())) != Action.LOWER) {
            return false;
        }
        Instr def = Values.defThroughCopies(source);
        // An extract or insert is taken up before its readers, so one that is still there is stuck.
        return def == null
                || def.is(G_EXTRACT)
                || def.is(G_INSERT)
                || !Query.isAskedAbout(def.opcode())
                || b.actionFor(Query.of(def)) == Action.LEGAL;
    }

    private static void widenUnmerge(Rewriter b, Instr unmerge, int typeIndex, LLT wide) {
        Reg source = unmerge.sources().get(0);
        LLT piece = Kinds.of(unmerge, 0);
        Refusal.unless(
                typeIndex == 0 && piece.isScalar() && !source.type().isVector(),
                "only scalar pieces of a scalar can be widened");
        if (wide.size() >= source.type().size()) {
            Reg bits = b.asScalar(source);
            unpackByShifts(b, unmerge, bits.type() == wide.plain() ? bits : b.anyext(wide, bits));
            return;
        }
        LLT whole = TypeMath.commonWhole(Kinds.of(source), wide);
        List<Reg> parts =
                b.unmerge(wide, whole.plain() == source.type() ? source : b.anyext(whole, b.asScalar(source)));
        List<Reg> results = unmerge.results();
        if (wide.size() % piece.size() == 0) {
            while (results.size() < whole.size() / piece.size()) {
                results.add(b.regFor(piece));
            }
            unmergeEach(b, results, parts);
        } else {
            LLT common = TypeMath.commonPart(wide, piece);
            List<Reg> crumbs = new ArrayList<>();
            for (Reg part : parts) {
                crumbs.addAll(Parts.unmergeOrOnly(b, common, part));
            }
            int step = piece.size() / common.size();
            for (int index = 0; index < results.size(); index++) {
                b.merge(results.get(index), crumbs.subList(index * step, (index + 1) * step));
            }
        }
        unmerge.erase();
    }

    /** Unlike an unmerge that the builder makes into given registers, these can be reused later. */
    private static void unmergeEach(Rewriter b, List<Reg> results, List<Reg> parts) {
        int step = results.size() / parts.size();
        for (int index = 0; index < parts.size(); index++) {
            Instr unmerge = b.instr(G_UNMERGE_VALUES);
            for (Reg result : results.subList(index * step, (index + 1) * step)) {
                unmerge.addDef(result);
            }
            unmerge.addUse(parts.get(index));
        }
    }

    private static void unmergeInTwoSteps(Rewriter b, Instr unmerge, int typeIndex, LLT part) {
        Reg source = unmerge.sources().get(0);
        int pieceSize = unmerge.type(0).size();
        Refusal.unless(
                typeIndex == 1
                        && part.size() > pieceSize
                        && source.type().size() % part.size() == 0
                        && part.size() % pieceSize == 0,
                "that type is no step between its source and its results");
        unmergeEach(b, unmerge.results(), b.unmerge(part, source));
        unmerge.erase();
    }

    private static void widenElements(Rewriter b, Instr vector, int typeIndex, LLT type) {
        Refusal.unless(vector.type(1).isScalar(), "pointers cannot be widened");
        for (int index = 1; index < vector.operandCount(); index++) {
            b.widenSource(vector, index, type.element(), G_ANYEXT);
        }
        if (typeIndex == 1) {
            vector.setOpcode(G_BUILD_VECTOR_TRUNC);
        } else {
            b.widenResult(vector, 0, type);
        }
        vector.changed();
    }

    private static void padElements(Rewriter b, Instr vector, int typeIndex, LLT type) {
        List<Reg> elements = vector.sources();
        elements.addAll(Collections.nCopies(type.count() - elements.size(), b.undef(type.element())));
        b.unpad(vector.reg(0), b.buildVector(type, elements));
        vector.erase();
    }

    private static void joinInTwoSteps(Rewriter b, Instr join, int typeIndex, LLT part) {
        LLT source = join.type(1);
        Refusal.unless(
                part.isVector()
                        && join.type(0).count() % part.count() == 0
                        && (typeIndex == 1
                                ? part.count() < source.count()
                                : part.count() > source.count() && part.count() % source.count() == 0),
                "that type is no step between its sources and its result");
        List<Reg> pieces = typeIndex == 1 ? elementsOf(b, join) : join.sources();
        b.merge(join.reg(0), Parts.group(b, pieces, part));
        join.erase();
    }

    private static void joinAsScalar(Rewriter b, Instr join, int typeIndex, LLT type) {
        Refusal.unless(
                typeIndex == 0 && type.isScalar() && join.type(0).element().isScalar(),
                "only a vector of numbers can be joined as a scalar");
        List<Reg> parts = new ArrayList<>();
        for (Reg source : join.sources()) {
            // What is known of a poison element's high bits is no reason to leave them unmasked among its neighbours.
            parts.add(
                    b.asScalar(Values.constant(source) == null ? b.emit(G_FREEZE, Kinds.of(source), source) : source));
        }
        b.bitcast(join.reg(0), b.merge(type, parts));
        join.erase();
    }

    private static void concatByElements(Rewriter b, Instr concat) {
        b.buildVector(concat.reg(0), elementsOf(b, concat));
        concat.erase();
    }

    private static List<Reg> elementsOf(Rewriter b, Instr concat) {
        List<Reg> elements = new ArrayList<>();
        for (Reg source : concat.sources()) {
            elements.addAll(b.unmerge(Kinds.of(source).element(), source));
        }
        return elements;
    }
}
