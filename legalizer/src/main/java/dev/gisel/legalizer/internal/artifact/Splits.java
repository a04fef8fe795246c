package dev.gisel.legalizer.internal.artifact;

import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.TypeChange;
import dev.gisel.rewrite.internal.match.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Combines of unmerges and extracts. Each returns whether the artifact is needed no more. */
final class Splits {
    private final Site site;
    private final Rewriter b;
    private final BitOrigins origins;

    Splits(Site site, BitOrigins origins) {
        this.site = site;
        this.b = site.b;
        this.origins = origins;
    }

    boolean extract(Instr extract) {
        Instr join = Values.defThroughCopies(extract.reg(1));
        if (join != null && join.is(G_IMPLICIT_DEF) && b.isSupported(G_IMPLICIT_DEF, extract.type(0))) {
            site.begin("extract-of-undefined", extract);
            site.redefined.add(b.undef(extract.reg(0)));
            return true;
        }
        if (join == null || !join.generic().isJoin()) {
            return false;
        }
        int partSize = join.type(1).size();
        int offset = (int) extract.imm(2);
        if (offset % partSize + extract.type(0).size() > partSize) {
            return false;
        }
        site.begin("extract-of-merge", extract);
        site.redefined.add(b.extract(extract.reg(0), join.reg(1 + offset / partSize), offset % partSize));
        return true;
    }

    boolean unmerge(Instr unmerge) {
        Reg whole = Values.throughCopies(Site.unmerged(unmerge));
        Instr source = whole.def();
        if (source == null) {
            return false;
        }
        if (source.is(G_IMPLICIT_DEF) && b.isSupported(G_IMPLICIT_DEF, unmerge.type(0))) {
            site.begin("unmerge-of-undefined", unmerge);
            b.before(source);
            for (Reg result : unmerge.results()) {
                site.forward(result, b.undef(Kinds.of(result)));
            }
            return true;
        }
        if (resultsToOrigins(unmerge)) {
            return true;
        }
        if (source.is(G_UNMERGE_VALUES)) {
            return unmergeOnce(unmerge, source, whole);
        }
        if (source.generic().isJoin()) {
            return regroup(unmerge, source, null);
        }
        if (!source.is(G_TRUNC) && !source.generic().isExtension()) {
            return false;
        }
        Instr join = Values.defThroughCopies(source.reg(1));
        if (join != null && castsByPart(join, source, unmerge.type(0))) {
            return regroup(unmerge, join, source);
        }
        return source.is(G_TRUNC)
                && (whole.type().isVector() ? truncateLater(unmerge, source) : skipTrunc(unmerge, source));
    }

    private boolean resultsToOrigins(Instr unmerge) {
        boolean begun = false;
        boolean all = true;
        for (int index = 0; index < unmerge.operandCount() - 1; index++) {
            Reg result = unmerge.reg(index);
            if (!result.isUsed()) {
                continue;
            }
            Reg origin = origins.earlierHolderOf(result);
            if (origin == null || (result.regClass() != null && result.regClass() != origin.regClass())) {
                all = false;
                continue;
            }
            if (!begun) {
                site.begin("unmerge-to-origins", unmerge);
                begun = true;
            }
            site.forward(result, origin);
            if (result.isUsed()) {
                unmerge.setReg(index, b.function().newReg(result));
            }
            unmerge.changed();
        }
        return all;
    }

    private boolean unmergeOnce(Instr outer, Instr inner, Reg between) {
        Reg whole = Site.unmerged(inner);
        LLT piece = Kinds.of(outer, 0);
        if (!isWorthOneUnmerge(piece, between.type(), whole.type())) {
            return false;
        }
        site.begin("unmerge-once", outer);
        List<Reg> pieces = b.unmerge(piece, whole);
        int count = outer.operandCount() - 1;
        int first = Site.resultIndex(inner, between) * count;
        for (int index = 0; index < count; index++) {
            site.forward(outer.reg(index), pieces.get(first + index));
        }
        return true;
    }

    // Where the rules split an unmerge's source, they make just such a pair of unmerges.
    private boolean isWorthOneUnmerge(LLT piece, LLT between, LLT whole) {
        Rule rule = b.rules().decide(Query.of(G_UNMERGE_VALUES, between, whole));
        if (rule == null) {
            return true;
        }
        TypeChange change = rule.change();
        return switch (rule.action()) {
            case LEGAL -> between.isVector() && b.isLegal(G_UNMERGE_VALUES, piece, whole);
            case LOWER, UNSUPPORTED -> true;
            case FEWER_ELEMENTS, NARROW -> change != null && change.index() == 0;
            default -> false;
        };
    }

    private static boolean castsByPart(Instr join, Instr cast, LLT piece) {
        LLT whole = cast.type(0);
        if (join.is(G_CONCAT_VECTORS)) {
            return piece.isVector()
                    && (cast.is(G_TRUNC) ? piece.size() <= whole.elementSize() : piece.size() >= whole.elementSize());
        }
        return join.is(G_BUILD_VECTOR) && piece == whole.element();
    }

    /** Makes the results straight from what was joined. A cast between the two is done on each part. */
    private boolean regroup(Instr unmerge, Instr join, @Nullable Instr cast) {
        List<Reg> results = unmerge.results();
        List<Reg> parts = join.sources();
        boolean splits = results.size() % parts.size() == 0;
        if (!splits && (cast != null || parts.size() % results.size() != 0)) {
            return false;
        }
        if (!splits && !canMerge(unmerge.type(0), join.type(1))) {
            return false;
        }
        site.begin("unmerge-of-merge", unmerge);
        if (results.size() == parts.size()) {
            for (int index = 0; index < parts.size(); index++) {
                passOn(results.get(index), parts.get(index), cast);
            }
            return true;
        }
        if (splits) {
            int step = results.size() / parts.size();
            for (int index = 0; index < parts.size(); index++) {
                Reg part = parts.get(index);
                if (cast != null) {
                    part = b.emit(
                            cast.opcode(),
                            b.function()
                                    .newReg(part.type()
                                            .withElement(Kinds.of(cast, 0).element())),
                            part);
                }
                b.unmerge(results.subList(index * step, (index + 1) * step), part);
            }
        } else {
            int step = parts.size() / results.size();
            for (int index = 0; index < results.size(); index++) {
                b.merge(results.get(index), parts.subList(index * step, (index + 1) * step));
            }
        }
        site.redefined.addAll(results);
        return true;
    }

    private static boolean canMerge(LLT result, LLT part) {
        return result.isVector() ? result.element() == part.element() : !part.isVector();
    }

    private void passOn(Reg result, Reg part, @Nullable Instr cast) {
        if (cast == null && Kinds.match(Kinds.of(result), Kinds.of(part))) {
            site.forward(result, part);
        } else if (result.firstUse() != null) {
            site.redefined.add(cast == null ? b.reinterpret(result, part) : b.emit(cast.opcode(), result, part));
        }
    }

    private boolean truncateLater(Instr unmerge, Instr trunc) {
        LLT piece = unmerge.type(0);
        LLT widePiece = Kinds.of(trunc, 1).withCount(piece.count());
        if (piece.element() != trunc.type(0).element()
                || !b.isSupported(G_UNMERGE_VALUES, widePiece, trunc.type(1))
                || b.actionFor(Query.of(G_TRUNC, piece, widePiece)) == Action.MORE_ELEMENTS) {
            return false;
        }
        site.begin("unmerge-before-trunc", unmerge);
        List<Reg> pieces = b.unmerge(widePiece, trunc.reg(1));
        for (int index = 0; index < pieces.size(); index++) {
            site.redefined.add(b.trunc(unmerge.reg(index), pieces.get(index)));
        }
        return true;
    }

    /** Takes pieces that are smaller than the elements of a truncated vector from the elements as they were. */
    boolean splitTruncatedElements(Instr unmerge) {
        Instr trunc = Values.defThroughCopies(Site.unmerged(unmerge), G_TRUNC);
        LLT piece = unmerge.type(0);
        if (trunc == null
                || !trunc.type(0).isVector()
                || piece.size() >= trunc.type(0).elementSize()
                || trunc.type(0).elementSize() % piece.size() != 0
                || !piece.isScalar()
                || !b.corrects(Correction.ODD_WIDTHS)) {
            return false;
        }
        site.begin("split-truncated-elements", unmerge);
        int step = trunc.type(0).elementSize() / piece.size();
        List<Reg> elements = b.unmerge(Kinds.of(trunc, 1).element(), trunc.reg(1));
        for (int index = 0; index < elements.size(); index++) {
            b.unmerge(
                    unmerge.regs(index * step, (index + 1) * step),
                    b.trunc(Kinds.of(trunc, 0).element(), elements.get(index)));
        }
        unmerge.erase();
        return true;
    }

    private boolean skipTrunc(Instr unmerge, Instr trunc) {
        LLT piece = unmerge.type(0);
        LLT wide = trunc.type(1);
        if (piece.isVector() || wide.size() % piece.size() != 0 || !b.isSupported(G_UNMERGE_VALUES, piece, wide)) {
            return false;
        }
        site.begin("unmerge-of-trunc", unmerge);
        List<Destination> results = new ArrayList<>(unmerge.results());
        results.addAll(Collections.nCopies(wide.size() / piece.size() - results.size(), Kinds.of(unmerge, 0)));
        site.redefined.addAll(b.unmerge(results, trunc.reg(1)));
        return true;
    }
}
