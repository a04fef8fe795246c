package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Bits;
import org.jspecify.annotations.Nullable;

/** A concrete word of up to 64 bits. It computes just what a {@link WideWord} of its width would. */
final class MachineWord implements ConcreteWord {
    private static final MachineWord FALSE = new MachineWord(1, 0, 0);
    private static final MachineWord TRUE = new MachineWord(1, 1, 0);

    final int width;
    /** This and the mask are zero above the width. */
    final long value;

    final long open;

    private MachineWord(int width, long value, long open) {
        this.width = width;
        this.value = value;
        this.open = open;
    }

    /** Takes the low bits of a value, and of the mask of its undefined bits. */
    static MachineWord of(int width, long value, long open) {
        if (width == 1 && (open & 1) == 0) {
            return (value & 1) == 0 ? FALSE : TRUE;
        }
        long all = ones(width);
        return new MachineWord(width, value & all, open & all);
    }

    static long ones(int count) {
        return count == Long.SIZE ? -1 : (1L << count) - 1;
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public Bits bits() {
        return Bits.of(width, value);
    }

    @Override
    public Bits undefined() {
        return Bits.of(width, open);
    }

    @Override
    public boolean isDefined() {
        return open == 0;
    }

    @Override
    public boolean isZero() {
        return value == 0;
    }

    private WideWord wide() {
        return new WideWord(bits(), undefined());
    }

    private long signed(long number) {
        return number << -width >> -width;
    }

    @Override
    public Word apply(Op op, Word other) {
        if (!(other instanceof MachineWord right)) {
            return wide().apply(op, other);
        }
        return of(
                op == Op.EQ || op == Op.ULT || op == Op.SLT ? 1 : width,
                compute(op, value, right.value),
                (open | right.open) == 0 ? 0 : undefinedAfter(op, right));
    }

    private long compute(Op op, long left, long right) {
        return switch (op) {
            case ADD -> left + right;
            case SUB -> left - right;
            case MUL -> left * right;
            case AND -> left & right;
            case OR -> left | right;
            case XOR -> left ^ right;
            case SHL -> shiftsAllOut(right) ? 0 : left << right;
            case LSHR -> shiftsAllOut(right) ? 0 : left >>> right;
            case ASHR -> signed(left) >> (shiftsAllOut(right) ? Long.SIZE - 1 : right);
            case UDIV -> right == 0 ? -1 : Long.divideUnsigned(left, right);
            case SDIV -> right == 0 ? (signed(left) < 0 ? 1 : -1) : signed(left) / signed(right);
            case UREM -> right == 0 ? left : Long.remainderUnsigned(left, right);
            case SREM -> right == 0 ? left : signed(left) % signed(right);
            case EQ -> left == right ? 1 : 0;
            case ULT -> Long.compareUnsigned(left, right) < 0 ? 1 : 0;
            case SLT -> signed(left) < signed(right) ? 1 : 0;
        };
    }

    private boolean shiftsAllOut(long amount) {
        return amount < 0 || amount >= width;
    }

    private long undefinedAfter(Op op, MachineWord right) {
        long either = open | right.open;
        return switch (op) {
            case AND -> either & (value | open) & (right.value | right.open);
            case OR -> either & (~value | open) & (~right.value | right.open);
            case XOR -> either;
            case ADD, SUB, MUL -> either | -either;
            case SHL, LSHR, ASHR -> right.open == 0 ? compute(op, open, right.value) : -1;
            case EQ -> ((value ^ right.value) & ~either) == 0 ? 1 : 0;
            case ULT, SLT -> Long.numberOfLeadingZeros(value ^ right.value) < Long.numberOfLeadingZeros(either) ? 0 : 1;
            case UDIV, SDIV, UREM, SREM -> -1;
        };
    }

    @Override
    public Word extract(int offset, int count) {
        return count > Long.SIZE || offset >= Long.SIZE
                ? wide().extract(offset, count)
                : of(count, value >>> offset, open >>> offset);
    }

    @Override
    public Word extend(boolean signed, int newWidth) {
        if (newWidth > Long.SIZE) {
            return wide().extend(signed, newWidth);
        }
        return signed ? of(newWidth, signed(value), signed(open)) : of(newWidth, value, open);
    }

    @Override
    public Word below(Word other) {
        return other instanceof MachineWord high && width + high.width <= Long.SIZE
                ? of(width + high.width, value | high.value << width, open | high.open << width)
                : wide().below(other);
    }

    @Override
    public Word choose(Word ifOne, Word ifZero) {
        if (open == 0) {
            return value == 0 ? ifZero : ifOne;
        }
        return ifOne instanceof MachineWord one && ifZero instanceof MachineWord zero
                ? of(one.width, value == 0 ? zero.value : one.value, (one.value ^ zero.value) | one.open | zero.open)
                : wide().choose(ifOne, ifZero);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MachineWord word && width == word.width && value == word.value && open == word.open;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(31 * value + open);
    }
}
