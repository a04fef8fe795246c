package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Comparison;
import java.math.BigInteger;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Draws the operands that are no registers, by the word that a row has for them. */
final class Immediates {
    private static final List<Comparison> OF_INTEGERS =
            Stream.of(Comparison.values()).filter(test -> !test.isFloat()).toList();
    private static final List<Comparison> OF_FLOATS =
            Stream.of(Comparison.values()).filter(Comparison::isFloat).toList();

    private Immediates() {}

    /** Any other word lists the choices, with bars between them. */
    static Object draw(String kind, Dice dice, LLT[] types) {
        return switch (kind) {
            case "bits" -> {
                int most = types[0].elementSize() - 1;
                yield dice.oneIn(2) ? dice.between(1, most) : Math.min(most, dice.among(1, 8, 16, 24, 32));
            }
            case "class" ->
                dice.oneIn(2) ? dice.between(0, 1023) : dice.among(3, 0x204, 0x1f8, 0x60, 0x90, 0xf0, 0x3fc, 1, 2);
            case "intpred" -> dice.pick(OF_INTEGERS);
            case "floatpred" -> dice.pick(OF_FLOATS);
            case "offset" -> offset(dice, types[1], types[types.length == 2 ? 0 : 2]);
            case "mask" -> mask(dice, types[0].count(), types[1].count());
            default -> dice.pick(List.of(kind.split("\\|", -1)));
        };
    }

    /** Whether a value that a rule asks for is one that the operand may have. */
    static boolean allows(String kind, Object value, LLT[] types) {
        return switch (kind) {
            case "bits" -> isBetween(value, 1, types[0].elementSize() - 1);
            case "class" -> isBetween(value, 0, 1023);
            case "intpred" -> OF_INTEGERS.contains(value);
            case "floatpred" -> OF_FLOATS.contains(value);
            case "offset" -> isBetween(value, 0, types[1].size() - types[types.length == 2 ? 0 : 2].size());
            default -> true;
        };
    }

    private static boolean isBetween(Object value, int least, int most) {
        return value instanceof BigInteger number
                && number.bitLength() < Integer.SIZE
                && number.intValue() >= least
                && number.intValue() <= most;
    }

    private static int offset(Dice dice, LLT whole, LLT part) {
        int unit = whole.isVector() ? whole.elementSize() : dice.among(1, 16, 32, 32);
        return unit * dice.between(0, (whole.size() - part.size()) / unit);
    }

    /** Elements come in runs, since whole parts and whole sources have rules of their own. */
    private static String mask(Dice dice, int length, int sourceLength) {
        int run = dice.among(1, 1, 2, sourceLength);
        int choices = (dice.oneIn(3) ? 1 : 2) * sourceLength;
        StringJoiner mask = new StringJoiner(", ", "shufflemask(", ")");
        int start = 0;
        for (int index = 0; index < length; index++) {
            if (index % run == 0) {
                start = dice.oneIn(8) ? -1 : dice.between(0, choices / run - 1) * run;
            }
            mask.add(start < 0 ? "undef" : Integer.toString(start + index % run));
        }
        return mask.toString();
    }
}
