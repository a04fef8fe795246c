package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Bits;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * What a register holds in one lane: a word, and which of its bits are poison.
 *
 * <p>Arithmetic on any poison gives poison throughout, as in LLVM IR. Logic and shifts keep it bit by bit, because MIR
 * packs separate elements into one register with them.
 */
public final class Value {
    public static final Value FALSE = new Value(ConcreteWord.of(1, 0), null);
    public static final Value TRUE = new Value(ConcreteWord.of(1, 1), null);

    private final int width;
    private final Word word;
    private final @Nullable Word poison;

    private Value(Word word, @Nullable Word poison) {
        width = word.width();
        this.word = word;
        this.poison = poison instanceof ConcreteWord mask && mask.isZero() && mask.isDefined() ? null : poison;
    }

    public static Value of(Word word) {
        return word == TRUE.word ? TRUE : word == FALSE.word ? FALSE : new Value(word, null);
    }

    public static Value of(Bits bits) {
        return of(ConcreteWord.of(bits));
    }

    public static Value of(int width, long value) {
        return of(ConcreteWord.of(width, value));
    }

    public static Value of(boolean truth) {
        return truth ? TRUE : FALSE;
    }

    /** Joins parts, lowest first. */
    public static Value join(List<Value> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        int width = 0;
        long value = 0;
        long open = 0;
        for (Value part : parts) {
            if (part.poison != null || !(part.word instanceof MachineWord word) || width + word.width > Long.SIZE) {
                int half = parts.size() / 2;
                return join(parts.subList(0, half)).below(join(parts.subList(half, parts.size())));
            }
            value |= word.value << width;
            open |= word.open << width;
            width += word.width;
        }
        return of(MachineWord.of(width, value, open));
    }

    /** Draws bits, all equally likely. */
    public static Value arbitrary(SplittableRandom random, int width) {
        return width <= Long.SIZE
                ? of(width, random.nextLong())
                : arbitrary(random, Long.SIZE).below(arbitrary(random, width - Long.SIZE));
    }

    /** Returns a constant of this value's width. */
    public Value like(long value) {
        return of(width(), value);
    }

    public int width() {
        return width;
    }

    public Word word() {
        return word;
    }

    /** Returns a mask of the poison bits. */
    public Word poison() {
        return poison == null ? filled(0) : poison;
    }

    private Word filled(long fill) {
        return ConcreteWord.of(width, fill);
    }

    public boolean isConcrete() {
        return word instanceof ConcreteWord && (poison == null || poison instanceof ConcreteWord);
    }

    /** Returns the bits, whether or not they are defined. */
    public Bits bits() {
        if (word instanceof ConcreteWord concrete) {
            return concrete.bits();
        }
        throw new Undecided("the solver's terms do not cover such an operation");
    }

    /** Returns the bits as if all were defined. */
    public Value plain() {
        if (isReliable()) {
            return this;
        }
        return word instanceof MachineWord known
                ? of(width, known.value)
                : word instanceof WideWord known ? of(known.bits()) : of(word);
    }

    /** Whether it is certain that no bit is set. */
    public boolean isFalse() {
        return this == FALSE || (isReliable() && !isTrue());
    }

    public long asLong() {
        return word instanceof MachineWord known ? known.value : bits().asUnsigned();
    }

    public boolean isTrue() {
        return word instanceof MachineWord known ? known.value != 0 : !bits().isZero();
    }

    /** Returns the bits of a concrete value that may be poison. */
    public Bits poisonBits() {
        ConcreteWord mask = (ConcreteWord) poison();
        return mask.bits().or(mask.undefined());
    }

    /** Whether a concrete value has a dword of which only a part is poison. */
    public boolean sharesDwordWithPoison() {
        for (int offset = 0; poison != null && isConcrete() && offset < width; offset += Integer.SIZE) {
            Bits part = poisonBits().extract(offset, Math.min(Integer.SIZE, width - offset));
            if (!part.isZero() && !part.isAllOnes()) {
                return true;
            }
        }
        return false;
    }

    /** Returns the bits of a concrete value that are undefined or poison. */
    public Bits unreliableBits() {
        Bits undefined = ((ConcreteWord) word).undefined();
        return poison == null ? undefined : undefined.or(poisonBits());
    }

    public boolean isReliable() {
        return poison == null
                && (word instanceof MachineWord known
                        ? known.open == 0
                        : word instanceof WideWord wide && wide.isDefined());
    }

    /** Whether a concrete value has a bit that is neither undefined nor poison. */
    public boolean hasReliableBit() {
        return (poison == null && word instanceof MachineWord known)
                ? known.open != MachineWord.ones(width)
                : !unreliableBits().isAllOnes();
    }

    /**
     * Whether another concrete value of this width has each of this one's reliable bits, and no poison there. The other
     * counts as its undefined bits fell out in its run, since what might depend on them is overstated.
     */
    public boolean isRefinedBy(Value other) {
        if (poison == null && other.poison == null && word instanceof MachineWord known) {
            return ((known.value ^ other.asLong()) & ~known.open) == 0;
        }
        return bits().xor(other.bits())
                .or(((ConcreteWord) other.poison()).bits())
                .and(unreliableBits().not())
                .isZero();
    }

    /** Keeps a concrete value's bits, and marks some of them as undefined. */
    public Value undefinedIn(Bits mask) {
        return new Value(
                ConcreteWord.of(bits(), ((ConcreteWord) word).undefined().or(mask)), poison);
    }

    public Value undefinedIf(boolean condition) {
        if (!condition) {
            return this;
        }
        return word instanceof MachineWord known
                ? new Value(MachineWord.of(width, known.value, -1), poison)
                : undefinedIn(Bits.allOnes(width));
    }

    /** Returns this result, as unreliable as a value that it was computed from outside this class. */
    public Value dependingOn(Value source) {
        if (source.isReliable()) {
            return this;
        }
        return undefinedIf(source.word instanceof ConcreteWord concrete && !concrete.isDefined())
                .poisonIf(source.isPoison());
    }

    /** Tells in one bit whether any bit is poison. */
    public Value isPoison() {
        return poison == null ? FALSE : of(poison).ne(like(0));
    }

    public Value poisonIf(Value condition) {
        return condition.isFalse()
                ? this
                : new Value(
                        word, of(condition.word).or(condition.isPoison()).word.choose(filled(-1), poison()));
    }

    public Value withoutPoison() {
        return poison == null ? this : of(word);
    }

    /** Returns the value with arbitrary bits in place of poison. */
    public Value frozen(Value arbitrary) {
        return poison == null ? this : of(word).xor(of(word).xor(arbitrary).and(of(poison)));
    }

    private Value strict(Word.Op op, Value other) {
        Value result = of(word.apply(op, other.word));
        return poison == null && other.poison == null
                ? result
                : result.poisonIf(isPoison().or(other.isPoison()));
    }

    public Value add(Value other) {
        return strict(Word.Op.ADD, other);
    }

    public Value sub(Value other) {
        return strict(Word.Op.SUB, other);
    }

    public Value mul(Value other) {
        return strict(Word.Op.MUL, other);
    }

    public Value udiv(Value other) {
        return strict(Word.Op.UDIV, other);
    }

    public Value sdiv(Value other) {
        return strict(Word.Op.SDIV, other);
    }

    public Value urem(Value other) {
        return strict(Word.Op.UREM, other);
    }

    public Value srem(Value other) {
        return strict(Word.Op.SREM, other);
    }

    public Value eq(Value other) {
        return strict(Word.Op.EQ, other);
    }

    public Value ne(Value other) {
        return eq(other).not();
    }

    public Value less(boolean signed, Value other) {
        return strict(signed ? Word.Op.SLT : Word.Op.ULT, other);
    }

    public Value isZero() {
        return eq(like(0));
    }

    public Value negate() {
        return like(0).sub(this);
    }

    public Value not() {
        return this == TRUE ? FALSE : this == FALSE ? TRUE : new Value(word.apply(Word.Op.XOR, filled(-1)), poison);
    }

    public Value and(Value other) {
        Word result = word.apply(Word.Op.AND, other.word);
        if (poison == null && other.poison == null) {
            return of(result);
        }
        Word notMasked =
                word.apply(Word.Op.OR, poison()).apply(Word.Op.AND, other.word.apply(Word.Op.OR, other.poison()));
        return new Value(result, poison().apply(Word.Op.OR, other.poison()).apply(Word.Op.AND, notMasked));
    }

    public Value or(Value other) {
        return poison == null && other.poison == null
                ? of(word.apply(Word.Op.OR, other.word))
                : not().and(other.not()).not();
    }

    public Value xor(Value other) {
        return new Value(
                word.apply(Word.Op.XOR, other.word),
                poison == null ? other.poison : poison.apply(Word.Op.OR, other.poison()));
    }

    /** The amount of a shift may have any width. From this value's width on, all bits are shifted out. */
    public Value shl(Value amount) {
        return shift(Word.Op.SHL, amount);
    }

    public Value lshr(Value amount) {
        return shift(Word.Op.LSHR, amount);
    }

    public Value ashr(Value amount) {
        return shift(Word.Op.ASHR, amount);
    }

    private Value shift(Word.Op op, Value amount) {
        Word fitted = (amount.width() <= width()
                        ? amount
                        : amount.isBelow(width()).select(amount, amount.like(-1)))
                .resize(false, width())
                .word;
        Value result = new Value(word.apply(op, fitted), poison == null ? null : poison.apply(op, fitted));
        return amount.poison == null ? result : result.poisonIf(amount.isPoison());
    }

    /** Compares without sign against a limit that this width may be too small to hold. */
    public Value isBelow(int limit) {
        return width() < Integer.SIZE && limit >= 1L << width() ? TRUE : less(false, like(limit));
    }

    /** Picks by this value, which has one bit. Poison in what is not picked does no harm. */
    public Value select(Value ifTrue, Value ifFalse) {
        if (this == TRUE || this == FALSE) {
            return this == TRUE ? ifTrue : ifFalse;
        }
        Value result = new Value(
                word.choose(ifTrue.word, ifFalse.word),
                ifTrue.poison == null && ifFalse.poison == null
                        ? null
                        : word.choose(ifTrue.poison(), ifFalse.poison()));
        return poison == null ? result : result.poisonIf(isPoison());
    }

    public Value extract(int offset, int count) {
        if (count == width) {
            return this;
        }
        return poison == null
                ? of(word.extract(offset, count))
                : new Value(word.extract(offset, count), poison.extract(offset, count));
    }

    public Value low(int count) {
        return extract(0, count);
    }

    public Value bit(int index) {
        return extract(index, 1);
    }

    public Value sign() {
        return bit(width() - 1);
    }

    /** Cuts this into parts of a width, lowest first. */
    public List<Value> split(int partWidth) {
        List<Value> parts = new ArrayList<>(width() / partWidth);
        for (int offset = 0; offset + partWidth <= width(); offset += partWidth) {
            parts.add(extract(offset, partWidth));
        }
        return parts;
    }

    /** Returns this value with another above it. */
    public Value below(Value high) {
        return new Value(
                word.below(high.word), poison == null && high.poison == null ? null : poison().below(high.poison()));
    }

    /** Replaces the bits from an offset on. */
    public Value with(int offset, Value part) {
        int end = offset + part.width();
        Value lower = offset == 0 ? part : low(offset).below(part);
        return end == width() ? lower : lower.below(extract(end, width() - end));
    }

    /** Extends or truncates. */
    public Value resize(boolean signed, int newWidth) {
        if (newWidth <= width()) {
            return low(newWidth);
        }
        return new Value(word.extend(signed, newWidth), poison == null ? null : poison.extend(signed, newWidth));
    }

    public Value zext(int newWidth) {
        return resize(false, newWidth);
    }

    public Value sext(int newWidth) {
        return resize(true, newWidth);
    }
}
