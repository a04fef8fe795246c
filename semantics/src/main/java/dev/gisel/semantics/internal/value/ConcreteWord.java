package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Bits;

/**
 * Known bits, some of which may be undefined. An undefined bit still has a value, as it has on hardware; the mask
 * follows what depends on it, and may err towards undefined.
 */
public sealed interface ConcreteWord extends Word permits MachineWord, WideWord {
    static ConcreteWord of(Bits bits) {
        return bits.width() <= Long.SIZE
                ? MachineWord.of(bits.width(), bits.asUnsigned(), 0)
                : new WideWord(bits, Bits.zero(bits.width()));
    }

    static ConcreteWord of(Bits bits, Bits undefined) {
        return bits.width() <= Long.SIZE
                ? MachineWord.of(bits.width(), bits.asUnsigned(), undefined.asUnsigned())
                : new WideWord(bits, undefined);
    }

    /** Sign-extends or truncates a number to the width. */
    static ConcreteWord of(int width, long number) {
        return width <= Long.SIZE ? MachineWord.of(width, number, 0) : of(Bits.of(width, number));
    }

    Bits bits();

    Bits undefined();

    /** Whether no bit is undefined. */
    boolean isDefined();

    /** Whether no bit is set, defined or not. */
    boolean isZero();

    @Override
    default Word lift(ConcreteWord constant) {
        return constant;
    }
}
