package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;

/** {@code G_EXTRACT} and {@code G_INSERT}: a range of bits at a fixed offset. */
final class BitRanges {
    private BitRanges() {}

    static void define(ActionTable actions) {
        actions.widen(BitRanges::widenExtract, G_EXTRACT)
                .widen(BitRanges::widenInsert, G_INSERT)
                .moreElements(BitRanges::pad, G_EXTRACT, G_INSERT)
                .lower(BitRanges::lowerExtract, G_EXTRACT)
                .lower(BitRanges::lowerInsert, G_INSERT);
    }

    private static void widenExtract(Rewriter b, Instr extract, int typeIndex, LLT wide) {
        Refusal.unless(!extract.type(1).isVector(), "its source is a vector");
        if (typeIndex == 1) {
            Refusal.unless(extract.type(1).isScalar(), "pointers cannot be widened");
            b.widenSource(extract, 1, wide, G_ANYEXT);
            extract.changed();
            return;
        }
        if (!extract.type(0).isScalar()) {
            lowerExtract(b, extract);
            return;
        }
        Reg source = b.asScalar(extract.reg(1));
        if (extract.imm(2) == 0 || wide.size() > source.type().size()) {
            source = b.extOrTrunc(G_ANYEXT, wide, source);
        }
        shiftDown(b, extract, source);
    }

    private static void shiftDown(Rewriter b, Instr extract, Reg source) {
        LLT type = Kinds.of(source);
        Reg low = extract.imm(2) == 0 ? source : b.lshr(type, source, b.constant(type, extract.imm(2)));
        if (extract.type(0).isScalar()) {
            b.trunc(extract.reg(0), low);
        } else {
            b.reinterpret(
                    extract.reg(0),
                    b.trunc(Types.like(low, LLT.scalar(extract.type(0).size())), low));
        }
        extract.erase();
    }

    private static void widenInsert(Rewriter b, Instr insert, int typeIndex, LLT wide) {
        Refusal.unless(
                typeIndex == 0 && insert.type(0).isScalar(), "only a scalar that is inserted into can be widened");
        b.widenSource(insert, 1, wide, G_ANYEXT);
        b.widenResult(insert, 0, wide);
        insert.changed();
    }

    private static void pad(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Refusal.unless(typeIndex == (instr.is(G_EXTRACT) ? 1 : 0), "only the larger vector can be padded");
        b.padSource(instr, 1, type);
        if (instr.is(G_INSERT)) {
            b.padResult(instr, 0, type);
        }
        instr.changed();
    }

    private static boolean coversWholeElements(LLT whole, LLT part, int offset) {
        return whole.isVector() && offset % whole.elementSize() == 0 && part.size() % whole.elementSize() == 0;
    }

    // Shifts could do more, but LLVM's tests pin what is left of a function when it stops here.
    private static void requireScalarOrElement(LLT whole, LLT part) {
        Refusal.unless(!whole.isVector() || part == whole.element(), "the range is not whole elements of the vector");
    }

    private static void lowerExtract(Rewriter b, Instr extract) {
        LLT whole = extract.type(1);
        LLT part = extract.type(0);
        int offset = (int) extract.imm(2);
        if (!coversWholeElements(whole, part, offset)) {
            requireScalarOrElement(whole, part);
            shiftDown(b, extract, b.asScalar(extract.reg(1)));
            return;
        }
        int first = offset / whole.elementSize();
        List<Reg> elements = b.unmerge(Kinds.of(extract, 1).element(), extract.reg(1))
                .subList(first, first + part.size() / whole.elementSize());
        if (part.isVector() && part.element() != whole.element()) {
            b.reinterpret(extract.reg(0), Parts.mergeOrOnly(b, whole.withCount(elements.size()), elements));
        } else {
            Parts.join(b, extract.reg(0), elements);
        }
        extract.erase();
    }

    private static void lowerInsert(Rewriter b, Instr insert) {
        LLT whole = insert.type(0);
        Reg part = insert.reg(2);
        int offset = (int) insert.imm(3);
        if (coversWholeElements(whole, part.type(), offset)) {
            List<Reg> elements = new ArrayList<>(b.unmerge(Kinds.of(insert, 1).element(), insert.reg(1)));
            int index = offset / whole.elementSize();
            for (Reg element : asElements(b, part, Kinds.of(insert, 1).element())) {
                elements.set(index++, element);
            }
            b.merge(insert.reg(0), elements);
        } else {
            requireScalarOrElement(whole, part.type());
            Reg old = b.asScalar(insert.reg(1));
            LLT type = Kinds.of(old);
            Reg placed = b.zext(type, b.asScalar(part));
            placed = offset == 0 ? placed : b.shl(type, placed, b.constant(type, offset));
            Reg kept = b.and(
                    type,
                    old,
                    b.constant(
                            type,
                            Bits.lowOnes(type.size(), part.type().size())
                                    .shl(offset)
                                    .not()));
            b.reinterpret(insert.reg(0), b.or(type, kept, placed));
        }
        insert.erase();
    }

    private static List<Reg> asElements(Rewriter b, Reg value, LLT element) {
        LLT type = element.withCount(value.type().size() / element.size());
        boolean fits = value.type() == type.plain()
                || (type.isVector() && !value.type().isVector());
        return Parts.unmergeOrOnly(b, element, fits ? value : b.reinterpret(type, value));
    }
}
