package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import org.jspecify.annotations.Nullable;

/** Draws types. Half of all functions keep to those that programs mostly have. */
public final class Sorts {
    public static final LLT I1 = integer(1);
    public static final LLT I16 = integer(16);
    public static final LLT I32 = integer(32);
    public static final LLT I64 = integer(64);

    private static final int MOST_BITS = 1024;

    /** What the elements of a type may be. */
    enum Sort {
        INT,
        BOOL,
        FLOAT,
        POINTER,
        /** No pointer. */
        NUMBER,
        ANY;

        /** Returns the type as one of this sort, or null if it cannot be one. */
        @Nullable
        LLT adopt(LLT type) {
            boolean isPointer = type.element().isPointer();
            int bits = type.elementSize();
            if (isPointer || this == POINTER) {
                return isPointer && (this == POINTER || this == ANY) ? type : null;
            }
            if (this == BOOL) {
                return bits == 1 ? integerLike(type) : null;
            }
            if (this == FLOAT) {
                return bits != 16 && bits != 32 && bits != 64
                        ? null
                        : type.kind() == LLT.Kind.BFLOAT ? type : type.withKind(LLT.Kind.FLOAT);
            }
            return this != INT && isFloat(type) ? type : integerLike(type);
        }
    }

    private final Dice dice;
    private final Catalog catalog;
    boolean areOdd;

    Sorts(Dice dice, Catalog catalog) {
        this.dice = dice;
        this.catalog = catalog;
        areOdd = dice.oneIn(2);
    }

    public static LLT integer(int bits) {
        return LLT.scalar(bits).withKind(LLT.Kind.INTEGER);
    }

    public static LLT floating(int bits) {
        return LLT.scalar(bits).withKind(LLT.Kind.FLOAT);
    }

    static LLT integerLike(LLT type) {
        return type.withElement(integer(type.elementSize()));
    }

    static boolean isFloat(LLT type) {
        return type.kind() == LLT.Kind.FLOAT || type.kind() == LLT.Kind.BFLOAT;
    }

    static boolean isModest(LLT type) {
        return type.size() <= MOST_BITS
                && type.elementSize() <= 300
                && type.count() <= (Integer.bitCount(type.elementSize()) == 1 ? 32 : 9);
    }

    /** Returns 1 for a scalar, or a vector's length. */
    int count() {
        return dice.oneIn(areOdd ? 3 : 5) ? length() : 1;
    }

    int length() {
        return !areOdd
                ? dice.among(2, 2, 2, 2, 3, 4)
                : dice.oneIn(12) ? dice.between(6, dice.oneIn(2) ? 16 : 32) : dice.among(2, 2, 2, 3, 3, 4, 4, 5, 8);
    }

    LLT draw(Sort sort, int count) {
        LLT element =
                switch (sort) {
                    case INT -> integer(Math.min(width(count), MOST_BITS / count));
                    case BOOL -> I1;
                    case FLOAT ->
                        catalog.release().hasKinds() && dice.oneIn(16)
                                ? LLT.BF16
                                : floating(count == 2 && dice.oneIn(2) ? 16 : dice.among(16, 32, 32, 64));
                    case POINTER -> catalog.pointers.isEmpty() ? I32 : dice.pick(catalog.pointers);
                    case NUMBER ->
                        draw(dice.oneIn(4) ? Sort.FLOAT : Sort.INT, count).element();
                    case ANY ->
                        draw(dice.oneIn(10) ? Sort.POINTER : Sort.NUMBER, count).element();
                };
        return element.withCount(Math.min(count, MOST_BITS / element.size()));
    }

    private int width(int count) {
        if (!areOdd || count > 9 || dice.oneIn(3)) {
            return count == 2 && dice.oneIn(2) ? 16 : dice.among(32, 32, 32, 32, 32, 64, 64, 64, 16, 16, 16, 8, 1);
        }
        return dice.oneIn(2)
                ? dice.among(1, 1, 8, 8, 8, 24, 24, 48, 96, 128, dice.oneIn(3) ? 256 : 128)
                : dice.between(1, dice.oneIn(24) ? 300 : dice.oneIn(4) ? 130 : 64);
    }

    /** Returns a type with as many elements, as wide or wider or narrower. */
    LLT resized(LLT type) {
        int bits = type.elementSize();
        return switch (dice.between(0, 4)) {
            case 0 -> type.withElement(integer(2 * bits));
            case 1 -> type.withElement(integer(Math.max(1, bits / 2)));
            case 2 -> type.withElement(I32);
            default -> type;
        };
    }

    /** Returns a part of the type, a multiple of it, or another shape of its bits. */
    LLT reshaped(LLT type) {
        int factor = dice.oneIn(2) ? 2 : length();
        return switch (dice.between(0, 6)) {
            case 0 -> type.element();
            case 1 -> type.withCount(type.count() * factor);
            case 2 -> type.withCount(Math.max(1, type.count() / factor));
            case 3 -> integer(type.size() * (dice.oneIn(2) ? 1 : factor));
            case 4 -> integer(Math.max(1, type.size() / factor));
            case 5 -> integer(Math.max(1, type.size() / factor)).withCount(factor);
            default -> type.withCount(length());
        };
    }
}
