package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import java.util.Collections;
import java.util.List;

/** Integer operations that generic and selected instructions share. */
public final class Integers {
    private Integers() {}

    public static Value compare(Comparison comparison, Value left, Value right) {
        boolean signed = comparison.isSigned();
        return switch (comparison.unsigned()) {
            case EQ -> left.eq(right);
            case NE -> left.ne(right);
            case ULT -> left.less(signed, right);
            case UGT -> right.less(signed, left);
            case ULE -> right.less(signed, left).not();
            case UGE -> left.less(signed, right).not();
            default -> throw Undecided.notModelled(comparison + " on integers");
        };
    }

    public static Value min(boolean signed, Value left, Value right) {
        return left.less(signed, right).select(left, right);
    }

    public static Value max(boolean signed, Value left, Value right) {
        return left.less(signed, right).select(right, left);
    }

    public static Value median(boolean signed, Value a, Value b, Value c) {
        return max(signed, min(signed, a, b), min(signed, max(signed, a, b), c));
    }

    public static Value abs(Value value) {
        return value.sign().select(value.negate(), value);
    }

    /** Returns a sum or difference with a carry, exactly: as a signed number two bits wider. */
    public static Value exactSum(boolean signed, boolean subtract, Value left, Value right, Value carry) {
        int width = left.width() + 2;
        Value other = right.resize(signed, width).add(carry.zext(width));
        return subtract
                ? left.resize(signed, width).sub(other)
                : left.resize(signed, width).add(other);
    }

    /** Returns the product at twice the width. */
    public static Value exactProduct(boolean signed, Value left, Value right) {
        return left.resize(signed, 2 * left.width()).mul(right.resize(signed, 2 * left.width()));
    }

    /** Tells whether an exact result is beyond a width. */
    public static Value overflows(boolean signed, Value exact, int width) {
        return exact.low(width).resize(signed, exact.width()).ne(exact);
    }

    /** Clamps an exact, signed result to a width. */
    public static Value saturate(boolean signed, Value exact, int width) {
        Value least = Value.of(signed ? Bits.signedMin(width) : Bits.zero(width));
        return overflows(signed, exact, width).select(exact.sign().select(least, least.not()), exact.low(width));
    }

    /** Counts from the top or the bottom, by halves. Zero gives its width. */
    public static Value countZeros(boolean leading, Value value, int resultWidth) {
        int width = value.width();
        if (width == 1) {
            return value.not().zext(resultWidth);
        }
        Value low = value.low(width / 2);
        Value high = value.extract(width / 2, width - width / 2);
        Value near = leading ? high : low;
        Value empty = near.isZero();
        if (empty.isReliable() && !empty.isTrue()) {
            return countZeros(leading, near, resultWidth);
        }
        Value beyond = countZeros(leading, leading ? low : high, resultWidth).add(Value.of(resultWidth, near.width()));
        return empty.isReliable() ? beyond : empty.select(beyond, countZeros(leading, near, resultWidth));
    }

    /** Counts as the hardware does: zero gives -1. */
    public static Value findFirstBit(boolean leading, Value value) {
        return value.isZero().select(Value.of(32, -1), countZeros(leading, value, 32));
    }

    public static Value countOnes(Value value, int resultWidth) {
        int width = value.width();
        if (width == 1) {
            return value.zext(resultWidth);
        }
        // Narrow partial sums keep the solver's adders small.
        int needed = Integer.SIZE - Integer.numberOfLeadingZeros(width);
        return countOnes(value.low(width / 2), needed)
                .add(countOnes(value.extract(width / 2, width - width / 2), needed))
                .zext(resultWidth);
    }

    /** Reverses the order of the parts of a width. */
    public static Value reverse(Value value, int partWidth) {
        List<Value> parts = value.split(partWidth);
        Collections.reverse(parts);
        return Value.join(parts);
    }

    /** Returns a field of the value. One that reaches past the top is filled as a shift fills it; an empty one is 0. */
    public static Value field(boolean signed, Value value, Value offset, Value count) {
        Value shifted = signed ? value.ashr(offset) : value.lshr(offset);
        Value above = value.like(-1).shl(count);
        Value top = above.not().xor(above.not().lshr(Value.TRUE));
        Value field = shifted.and(above.not());
        return signed ? shifted.and(top).isZero().select(field, field.or(above)) : field;
    }
}
