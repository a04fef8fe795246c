package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_SHUFFLE_VECTOR;
import static dev.gisel.gmir.internal.ir.Types.ANY32;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** Bitcasts and shuffles, lowered to their pieces. */
final class Reshaping {
    private Reshaping() {}

    static void define(ActionTable actions) {
        actions.lower(Reshaping::bitcastByPieces, G_BITCAST).lower(Reshaping::shuffleByElements, G_SHUFFLE_VECTOR);
    }

    private static void bitcastByPieces(Rewriter b, Instr bitcast) {
        LLT to = Kinds.of(bitcast, 0);
        LLT from = Kinds.of(bitcast, 1);
        Refusal.unless(to.isVector() || from.isVector(), "neither side has elements");
        int groups = TypeMath.gcd(to.count(), from.count());
        if (to.element().isPointer() != from.element().isPointer() && groups == 1) {
            LLT pointers = to.element().isPointer() ? to : from;
            b.reinterpret(
                    bitcast.reg(0), b.reinterpret(pointers.withElementSize(pointers.elementSize()), bitcast.reg(1)));
        } else if (!to.isVector() || !from.isVector()) {
            b.merge(bitcast.reg(0), b.unmerge((from.isVector() ? from : to).element(), bitcast.reg(1)));
        } else if (groups == 1) {
            b.bitcast(bitcast.reg(0), b.bitcast(LLT.scalar(to.size()), bitcast.reg(1)));
        } else {
            List<Reg> pieces = new ArrayList<>();
            for (Reg piece : b.unmerge(from.withCount(from.count() / groups), bitcast.reg(1))) {
                LLT type = to.withCount(to.count() / groups);
                boolean atOnce = Rewriter.castsInTwoSteps(piece.type(), type) && !b.corrects(Correction.VALID_CASTS);
                pieces.add(atOnce ? b.bitcast(type, piece) : b.reinterpret(type, piece));
            }
            b.merge(bitcast.reg(0), pieces);
        }
        bitcast.erase();
    }

    private static void shuffleByElements(Rewriter b, Instr shuffle) {
        LLT element = Kinds.of(shuffle, 0).element();
        int length = shuffle.type(1).count();
        List<Reg> elements = new ArrayList<>();
        IntObjectHashMap<Reg> chosen = new IntObjectHashMap<>();
        for (int choice : shuffle.operand(3).shuffleMask()) {
            Reg source = shuffle.reg(choice < length ? 1 : 2);
            if (!chosen.containsKey(choice)) {
                chosen.put(
                        choice,
                        choice < 0
                                ? b.undef(element)
                                : length == 1
                                        ? source
                                        : b.emit(
                                                G_EXTRACT_VECTOR_ELT,
                                                element,
                                                source,
                                                b.constant(ANY32, choice % length)));
            }
            elements.add(chosen.get(choice));
        }
        Parts.join(b, shuffle.reg(0), elements);
        shuffle.erase();
    }
}
