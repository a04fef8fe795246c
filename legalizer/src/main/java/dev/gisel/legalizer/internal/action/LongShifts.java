package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shifts of many words. Each word of the result comes straight from two of the source: halving would nest too deep. */
final class LongShifts {
    private static final int LEAST_WORDS = 8;

    private final Rewriter b;
    private final Generic opcode;
    private final LLT word;
    private final LLT amountType;
    private final List<Reg> words;
    /** The step from a word of the result toward the words that it comes from. */
    private final int direction;

    private LongShifts(Rewriter b, Instr instr, LLT word) {
        this.b = b;
        this.word = word;
        opcode = instr.generic();
        amountType = instr.type(2);
        words = Parts.splitEvenly(b, instr.reg(1), word);
        direction = opcode == G_SHL ? -1 : 1;
    }

    static boolean suit(LLT type, LLT word) {
        return TypeMath.isPow2(word.size())
                && type.size() % word.size() == 0
                && type.size() >= LEAST_WORDS * word.size();
    }

    static void narrow(Rewriter b, Instr instr, LLT word) {
        Bits amount = Values.constant(instr.reg(2));
        if (amount != null && amount.isZero()) {
            b.copy(instr.reg(0), instr.reg(1));
        } else {
            LongShifts shifts = new LongShifts(b, instr, word);
            b.merge(
                    instr.reg(0),
                    amount == null
                            ? shifts.byVariable(instr.reg(2))
                            : shifts.byConstant(amount.atMost(instr.type(0).size())));
        }
        instr.erase();
    }

    private List<Reg> byConstant(int amount) {
        int bits = amount % word.size();
        Reg within = b.constant(amountType, bits);
        Reg across = b.constant(amountType, word.size() - bits);
        Reg filler = filler();
        List<Reg> result = new ArrayList<>();
        for (int index = 0; index < words.size(); index++) {
            int from = index + direction * (amount / word.size());
            Reg value = exists(from) ? words.get(from) : filler;
            if (exists(from) && bits != 0) {
                boolean isTop = from == words.size() - 1;
                value = b.emit(isTop ? opcode : forward(), word, value, within);
                Reg neighbour = neighbourOf(from, filler);
                value = neighbour == null ? value : b.or(word, value, b.emit(backward(), word, neighbour, across));
            }
            result.add(value);
        }
        return result;
    }

    private List<Reg> byVariable(Reg amount) {
        Reg stays = is(amount, 0);
        Reg wordBits = b.constant(amountType, TypeMath.log2(word.size()));
        Reg lastBit = b.constant(amountType, word.size() - 1);
        Reg wholeWords = b.lshr(amountType, amount, wordBits);
        Reg bits = b.and(amountType, amount, lastBit);
        Reg filler = filler();
        List<Reg> result = new ArrayList<>();
        for (int index = 0; index < words.size(); index++) {
            Reg chosen = filler;
            for (int distance = 0; distance < words.size(); distance++) {
                Reg isDistance = is(wholeWords, distance);
                int from = index + direction * distance;
                chosen = b.select(word, isDistance, exists(from) ? shifted(from, bits, filler) : filler, chosen);
            }
            result.add(b.select(word, stays, words.get(index), chosen));
        }
        return result;
    }

    private Reg shifted(int from, Reg bits, Reg filler) {
        Reg own = b.emit(forward(), word, words.get(from), bits);
        Reg neighbour = neighbourOf(from, filler);
        if (neighbour == null) {
            return own;
        }
        Reg nothingCrosses = is(bits, 0);
        Reg across = b.sub(amountType, b.constant(amountType, word.size()), bits);
        return b.or(
                word,
                own,
                b.select(word, nothingCrosses, b.constant(word, 0), b.emit(backward(), word, neighbour, across)));
    }

    /** Returns the word whose bits follow those of another, unless they are all zeros. */
    private @Nullable Reg neighbourOf(int index, Reg filler) {
        return exists(index + direction) ? words.get(index + direction) : opcode == G_ASHR ? filler : null;
    }

    private Reg filler() {
        Reg zero = b.constant(word, 0);
        return opcode == G_ASHR
                ? b.ashr(word, words.get(words.size() - 1), b.constant(amountType, word.size() - 1))
                : zero;
    }

    private boolean exists(int index) {
        return index >= 0 && index < words.size();
    }

    private Generic forward() {
        return opcode == G_SHL ? G_SHL : G_LSHR;
    }

    private Generic backward() {
        return opcode == G_SHL ? G_LSHR : G_SHL;
    }

    private Reg is(Reg value, int constant) {
        return b.compare(EQ, S1, value, b.constant(amountType, constant));
    }
}
