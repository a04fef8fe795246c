package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import java.util.List;

/** Draws the constants at which rules and arithmetic have their edges. */
final class Numbers {
    private static final List<Double> FLOATS = List.of(
            0.0,
            0.0,
            1.0,
            1.0,
            1.0,
            2.0,
            2.0,
            0.5,
            4.0,
            3.0,
            1.5,
            0.25,
            8.0,
            10.0,
            255.0,
            2049.0,
            65504.0,
            0x1p31,
            0x1p32,
            0x1p-14,
            0x1p-24,
            0x1p-126,
            0x1p-127,
            0x1p127,
            0x1p-1030,
            1 + 0x1p-10,
            1 + 0x1p-23,
            1 - 0x1p-23,
            0.5 / Math.PI,
            Double.POSITIVE_INFINITY,
            Double.NaN);

    private Numbers() {}

    static Bits integer(Dice dice, int width) {
        return switch (dice.between(0, 11)) {
            case 0 -> Bits.zero(width);
            case 1 -> Bits.allOnes(width);
            case 2 -> Bits.of(width, 1);
            case 3 -> Bits.of(width, dice.between(0, width));
            case 4 -> Bits.of(width, dice.among(2, 8, 16, 24, 31, 32, width - 1, width / 2));
            case 5 -> Bits.of(width, dice.between(-66, 66));
            case 6 -> Bits.oneBit(width, position(dice, width) - 1);
            case 7 -> Bits.lowOnes(width, position(dice, width));
            case 8 -> Bits.highOnes(width, position(dice, width));
            case 9 -> Bits.lowOnes(width, position(dice, width)).shl(position(dice, width) % width);
            case 10 ->
                Bits.oneBit(width, position(dice, width) - 1)
                        .sub(Bits.of(width, 1))
                        .xor(Bits.of(width, -dice.between(0, 1)));
            default ->
                Bits.of(width, dice.bits()).xor(Bits.of(width, dice.bits()).shl(width / 2));
        };
    }

    /** Returns a number of bits from 1 up to the width, often whole bytes. */
    private static int position(Dice dice, int width) {
        return dice.oneIn(2) ? dice.between(1, width) : Math.min(width, dice.among(8, 16, 16, 24, 32, width));
    }

    /** Returns the bits of a float. */
    static Bits floating(Dice dice, LLT type) {
        FloatFormat format = FloatFormat.of(type);
        if (dice.oneIn(16)) {
            return Bits.of(format.size(), dice.oneIn(3) ? format.infinityBits() + 1 : dice.bits());
        }
        double value = dice.pick(FLOATS);
        return FloatValue.of(format, dice.oneIn(4) ? -value : value).bits();
    }
}
