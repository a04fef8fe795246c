package dev.gisel.legalizer.internal.action;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.rewrite.internal.match.Refusal;

/** Where the fields of an IEEE number lie, for lowerings that read it as an integer. */
record FloatLayout(int width, int fractionBits) {
    static FloatLayout of(LLT type) {
        int width = type.elementSize();
        return switch (width) {
            case 16, 32, 64 -> new FloatLayout(width, FloatFormat.ofSize(width).fractionBits());
            case 128 -> new FloatLayout(width, 112);
            default -> throw new Refusal("no floating-point format has " + width + " bits");
        };
    }

    int bias() {
        return (1 << (width - fractionBits - 2)) - 1;
    }

    Bits signMask() {
        return Bits.signedMin(width);
    }

    Bits fractionMask() {
        return Bits.lowOnes(width, fractionBits);
    }

    /** This is also the mask of the exponent. */
    Bits infinity() {
        return signMask().or(fractionMask()).not();
    }

    Bits smallestNormal() {
        return Bits.oneBit(width, fractionBits);
    }

    Bits quietNaN() {
        return infinity().or(Bits.oneBit(width, fractionBits - 1));
    }
}
