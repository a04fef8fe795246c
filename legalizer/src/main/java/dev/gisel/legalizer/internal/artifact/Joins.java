package dev.gisel.legalizer.internal.artifact;

import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import java.util.ArrayList;
import java.util.List;

/** Combines of merges, build-vectors and concatenations that put unmerged pieces together again. */
final class Joins {
    private final Site site;
    private final Rewriter b;
    private final BitOrigins origins;

    Joins(Site site, BitOrigins origins) {
        this.site = site;
        this.b = site.b;
        this.origins = origins;
    }

    /** Returns whether the artifact is needed no more. */
    boolean join(Instr join) {
        Reg first = origins.holderOf(join.reg(1));
        Instr unmerge = first == null ? null : first.def(G_UNMERGE_VALUES);
        if (first == null || unmerge == null) {
            return false;
        }
        int position = Site.resultIndex(unmerge, first);
        int count = join.operandCount() - 1;
        LLT type = Kinds.of(join, 0);
        Reg whole = Site.unmerged(unmerge);
        if (Kinds.match(type, Kinds.of(whole)) && position == 0) {
            if (!takesRun(join, 0, count, unmerge, 0, type.isVector())) {
                return false;
            }
            site.begin("merge-of-unmerge", join);
            site.forward(join.reg(0), whole);
            return true;
        }
        if (type.isVector() != whole.type().isVector()
                || (type.isVector()
                        && !Kinds.match(type.element(), Kinds.of(whole).element()))) {
            return false;
        }
        if (position % count == 0 && TypeMath.cover(whole.type(), type.plain()) == whole.type()) {
            if (!takesRun(join, 0, count, unmerge, position, false)
                    || (whole.def(G_IMPLICIT_DEF) != null && !b.corrects(Correction.WIDE_UNDEFINED))) {
                return false;
            }
            site.begin("unmerge-into-larger-pieces", join);
            site.forward(
                    join.reg(0),
                    type.size() == whole.type().size()
                            ? b.reinterpret(type, whole)
                            : b.unmerge(type, whole).get(position / count));
            return true;
        }
        return type.size() % whole.type().size() == 0 && joinWholes(join, unmerge);
    }

    /** Shortens a merge of which only the low end is read, such as one to a common multiple that no register holds. */
    boolean dropUnreadParts(Instr merge) {
        int partSize = merge.type(1).size();
        int count = 2;
        for (Operand use : merge.reg(0).uses()) {
            if (!use.instr().is(G_TRUNC)) {
                return false;
            }
            count = Math.max(count, use.instr().type(0).size() / partSize + 1);
        }
        if (count >= merge.operandCount() - 1 || !b.corrects(Correction.ODD_WIDTHS)) {
            return false;
        }
        site.begin("drop-unread-parts", merge);
        Reg shorter = b.merge(LLT.scalar(count * partSize), merge.regs(1, 1 + count));
        for (Operand use : merge.reg(0).uses()) {
            use.setReg(shorter);
            use.instr().changed();
        }
        merge.erase();
        return true;
    }

    private boolean joinWholes(Instr join, Instr firstUnmerge) {
        int step = firstUnmerge.operandCount() - 1;
        List<Reg> wholes = new ArrayList<>();
        for (int from = 0; from < join.operandCount() - 1; from += step) {
            Reg piece = origins.holderOf(join.reg(1 + from));
            Instr unmerge = piece == null ? null : piece.def(G_UNMERGE_VALUES);
            if (unmerge == null
                    || Site.unmerged(unmerge).type()
                            != Site.unmerged(firstUnmerge).type()
                    || !takesRun(join, from, step, unmerge, 0, false)) {
                return false;
            }
            wholes.add(Site.unmerged(unmerge));
        }
        site.begin("merge-larger-pieces", join);
        b.merge(join.reg(0), wholes);
        return true;
    }

    /** Whether so many of the join's sources are the unmerge's results, in order from a position. */
    private boolean takesRun(Instr join, int from, int count, Instr unmerge, int position, boolean orUndefined) {
        for (int index = 0; index < count; index++) {
            Reg source = join.reg(1 + from + index);
            boolean matches = position + index < unmerge.operandCount() - 1
                    && origins.holderOf(source) == unmerge.reg(position + index);
            if (!matches && !(orUndefined && source.def(G_IMPLICIT_DEF) != null)) {
                return false;
            }
        }
        return true;
    }
}
