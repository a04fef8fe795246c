package dev.gisel.legalizer.internal.rule;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value in pieces, lowest first: whole parts, then perhaps one smaller leftover. The static methods split and join.
 *
 * @param leftover null if the parts fill the value
 */
public record Parts(List<Reg> whole, @Nullable Reg leftover) {
    /** No register holds a longer merge. */
    private static final int LONGEST_JOIN = 1024;

    public List<Reg> all() {
        List<Reg> all = new ArrayList<>(whole);
        if (leftover != null) {
            all.add(leftover);
        }
        return all;
    }

    /** Splits evenly into new registers. Unlike {@link Builder#unmerge}, this neither reuses nor is reused. */
    public static List<Reg> splitEvenly(Builder b, Reg value, LLT part) {
        int count = value.type().size() / part.size();
        if (count == 1) {
            return List.of(value.type() == part.plain() ? value : b.cast(part, value));
        }
        List<Reg> parts = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            parts.add(b.function().newReg(part));
        }
        b.unmerge(parts, value);
        return parts;
    }

    /** Splits into as many parts as fit, and what is left. */
    public static Parts split(Builder b, Reg value, LLT part) {
        LLT type = Kinds.of(value);
        int spare = type.size() % part.size();
        if (spare == 0) {
            return new Parts(splitEvenly(b, value, part), null);
        }
        List<Reg> pieces;
        if (part.isVector()) {
            int rest = type.count() % part.count();
            boolean restDivides = rest > 1 && part.count() % rest == 0 && type.elementSize() == part.elementSize();
            pieces = restDivides
                    ? group(b, splitEvenly(b, value, type.withCount(rest)), part)
                    : splitVector(b, value, part.count());
        } else {
            pieces = new ArrayList<>();
            for (int offset = 0; offset < type.size(); offset += part.size()) {
                pieces.add(b.extract(offset + part.size() > type.size() ? LLT.scalar(spare) : part, value, offset));
            }
        }
        return new Parts(pieces.subList(0, pieces.size() - 1), pieces.get(pieces.size() - 1));
    }

    /** Splits a vector into pieces of so many elements; the last may have fewer. */
    public static List<Reg> splitVector(Builder b, Reg vector, int count) {
        LLT type = Kinds.of(vector);
        return type.count() % count == 0
                ? splitEvenly(b, vector, type.withCount(count))
                : group(b, splitEvenly(b, vector, type.element()), type.withCount(count));
    }

    /** Merges so many equal pieces at a time into a type, or into a shorter vector at the end. */
    public static List<Reg> group(Builder b, List<Reg> pieces, LLT type) {
        int perGroup = type.size() / pieces.get(0).type().size();
        List<Reg> groups = new ArrayList<>();
        for (int from = 0; from < pieces.size(); from += perGroup) {
            List<Reg> members = pieces.subList(from, Math.min(pieces.size(), from + perGroup));
            groups.add(mergeOrOnly(b, type.withCount(type.count() * members.size() / perGroup), members));
        }
        return groups;
    }

    /** Merges several pieces, and returns a single one as it is. */
    public static Reg mergeOrOnly(Builder b, LLT type, List<Reg> pieces) {
        return pieces.size() == 1 ? pieces.get(0) : b.merge(type, pieces);
    }

    /** Undoes {@link #split} or {@link #splitVector}: only the last piece may be of another type. */
    public static void join(Builder b, Reg result, List<Reg> pieces) {
        LLT part = Kinds.of(pieces.get(0));
        LLT last = Kinds.of(pieces.get(pieces.size() - 1));
        if (pieces.size() == 1) {
            b.cast(result, pieces.get(0));
        } else if (part.plain() == last.plain()) {
            b.merge(result, pieces);
        } else if (result.type().isVector()) {
            List<Reg> elements = new ArrayList<>();
            for (Reg piece : pieces) {
                elements.addAll(splitEvenly(b, piece, Kinds.of(piece).element()));
            }
            b.merge(result, elements);
        } else if (result.type().isScalar()
                && TypeMath.lcm(result.type().size(), last.size())
                        > Math.max(LONGEST_JOIN, 2 * result.type().size())
                && b.function().corrects(Correction.ODD_WIDTHS)) {
            List<Reg> whole = new ArrayList<>(pieces);
            whole.set(whole.size() - 1, b.anyext(part, whole.get(whole.size() - 1)));
            b.trunc(result, b.merge(LLT.scalar(part.size() * whole.size()), whole));
        } else {
            LLT common = TypeMath.commonPart(TypeMath.commonPart(Kinds.of(result), last), part);
            List<Reg> crumbs = new ArrayList<>();
            for (Reg piece : pieces) {
                crumbs.addAll(unmergeOrOnly(b, common, piece));
            }
            joinLow(b, result, last, regroup(b, Kinds.of(result), last, crumbs, G_ANYEXT));
        }
    }

    /** Unmerges, with reuse, a value that is not of the part's type already. */
    public static List<Reg> unmergeOrOnly(Builder b, LLT part, Reg value) {
        return value.type() == part.plain() ? List.of(value) : b.unmerge(part, value);
    }

    /** Splits into the largest pieces from which both parts and a result can be put together. */
    public static List<Reg> splitToCommon(Builder b, Reg value, LLT part, LLT result) {
        return unmergeOrOnly(b, TypeMath.commonPart(TypeMath.commonPart(Kinds.of(value), part), result), value);
    }

    /**
     * Merges equal pieces into enough parts for the {@linkplain TypeMath#commonWhole common whole} of result and part.
     *
     * @param extension fills what the pieces do not: {@code G_ANYEXT}, {@code G_ZEXT} or {@code G_SEXT}
     */
    public static List<Reg> regroup(Builder b, LLT result, LLT part, List<Reg> pieces, Generic extension) {
        LLT first = Kinds.of(pieces.get(0));
        LLT piece = first.kind() == LLT.Kind.ANY && part.isScalar() ? Types.integer(first) : first;
        int partCount = TypeMath.commonWhole(result, part).size() / part.size();
        int perPart = part.size() / piece.size();
        int partsWithData = TypeMath.ceilDiv(pieces.size(), perPart);
        List<Reg> padded = new ArrayList<>(pieces);
        if (pieces.size() < partCount * perPart) {
            Reg filler = extension == G_SEXT
                    ? b.ashr(piece, pieces.get(pieces.size() - 1), b.constant(LLT.S64, piece.size() - 1))
                    : blank(b, piece, extension);
            padded.addAll(Collections.nCopies((partsWithData + 1) * perPart - pieces.size(), filler));
        }
        List<Reg> parts = new ArrayList<>(partCount);
        for (int index = 0; index < Math.min(partCount, partsWithData + 1); index++) {
            parts.add(
                    index == partsWithData && extension != G_SEXT
                            ? blank(b, part, extension)
                            : mergeOrOnly(b, part, padded.subList(index * perPart, (index + 1) * perPart)));
        }
        parts.addAll(Collections.nCopies(partCount - parts.size(), parts.get(parts.size() - 1)));
        return parts;
    }

    private static Reg blank(Builder b, LLT type, Generic extension) {
        return extension == G_ZEXT ? b.constant(type, 0) : b.undef(type);
    }

    /** Merges what {@link #regroup} gave, and defines the result as the low end of that. */
    public static void joinLow(Builder b, Reg result, LLT part, List<Reg> parts) {
        LLT whole = TypeMath.commonWhole(Kinds.of(result), part);
        if (whole.plain() == result.type()) {
            b.merge(result, parts);
            return;
        }
        Reg merged = mergeOrOnly(b, whole, parts);
        if (!whole.isVector()) {
            b.trunc(result, merged);
            return;
        }
        List<Destination> results =
                new ArrayList<>(Collections.nCopies(whole.size() / result.type().size(), Kinds.of(result)));
        results.set(0, result);
        b.unmerge(results, merged);
    }
}
