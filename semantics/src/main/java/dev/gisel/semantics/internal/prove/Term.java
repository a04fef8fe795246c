package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.semantics.internal.value.ConcreteWord;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.value.Word;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A word as a term of Z3. It remembers being a constant, a join or an extension, and so leaves out what those make
 * needless. It multiplies and divides at the least width that gives the same result: then an operation and its widened
 * form are one term, which Z3 could not show in any useful time.
 */
final class Term implements Word {
    private sealed interface Form {}

    private record Constant(Bits bits) implements Form {}

    private record Extension(Term source, boolean signed) implements Form {}

    private record Join(Word low, Word high) implements Form {}

    private final Context z3;
    private final BitVecExpr expr;
    private final int width;
    private final @Nullable Form form;

    Term(Context z3, BitVecExpr expr, int width) {
        this(z3, expr, width, null);
    }

    private Term(Context z3, BitVecExpr expr, int width, @Nullable Form form) {
        this.z3 = z3;
        this.expr = expr;
        this.width = width;
        this.form = form;
    }

    static Term of(Context z3, Word word) {
        if (word instanceof Term term) {
            return term;
        }
        if (!((ConcreteWord) word).undefined().isZero()) {
            throw Undecided.notModelled("a constant with undefined bits");
        }
        Bits bits = ((ConcreteWord) word).bits();
        return new Term(z3, z3.mkBV(bits.unsigned().toString(), bits.width()), bits.width(), new Constant(bits));
    }

    BitVecExpr expr() {
        return expr;
    }

    /** Reads a term of one bit as a truth. */
    BoolExpr isSet() {
        return z3.mkEq(expr, z3.mkBV(1, 1));
    }

    @Override
    public int width() {
        return width;
    }

    private static @Nullable Bits constantOf(Word word) {
        return word instanceof ConcreteWord concrete
                ? (concrete.undefined().isZero() ? concrete.bits() : null)
                : ((Term) word).form instanceof Constant constant ? constant.bits : null;
    }

    /** Returns the one bit that all of a word's are, if that is known. */
    private static @Nullable Word fillOf(Word word) {
        Bits bits = constantOf(word);
        if (bits != null) {
            return bits.isZero() || bits.isAllOnes() ? ConcreteWord.of(bits.extract(0, 1)) : null;
        }
        return word instanceof Term term
                        && term.form instanceof Extension extension
                        && extension.signed
                        && extension.source.width == 1
                ? extension.source
                : null;
    }

    @Override
    public Word apply(Op op, Word word) {
        Bits own = constantOf(this);
        Bits other = constantOf(word);
        if (own != null && other != null) {
            return ConcreteWord.of(own).apply(op, ConcreteWord.of(other));
        }
        if (own != null && (op == Op.AND || op == Op.OR || op == Op.XOR || op == Op.EQ)) {
            return of(z3, word).apply(op, this);
        }
        Word simple = other == null ? null : withConstant(op, other);
        if (simple != null) {
            return simple;
        }
        boolean multiplies = op == Op.MUL || op == Op.UDIV || op == Op.UREM || op == Op.SDIV || op == Op.SREM;
        return multiplies ? narrowly(op, of(z3, word)) : plain(op, of(z3, word));
    }

    private @Nullable Word withConstant(Op op, Bits other) {
        boolean isNeutral =
                switch (op) {
                    case ADD, SUB, OR, XOR, SHL, LSHR, ASHR -> other.isZero();
                    case AND -> other.isAllOnes();
                    default -> false;
                };
        if (isNeutral) {
            return this;
        }
        if ((op == Op.AND && other.isZero()) || (op == Op.OR && other.isAllOnes())) {
            return ConcreteWord.of(other);
        }
        BigInteger number = other.unsigned();
        if (op == Op.AND && number.bitCount() == number.bitLength()) {
            return extract(0, number.bitLength()).extend(false, width);
        }
        Word fill = op == Op.EQ && other.isZero() ? fillOf(this) : null;
        return fill == null ? null : fill.apply(Op.XOR, Value.TRUE.word());
    }

    private Word narrowly(Op op, Term other) {
        boolean signed = op == Op.MUL ? isSigned() || other.isSigned() : op == Op.SDIV || op == Op.SREM;
        // One more bit holds the quotient of the least number by -1.
        int needed = op == Op.MUL
                ? bitsAs(signed) + other.bitsAs(signed)
                : Math.max(bitsAs(signed), other.bitsAs(signed)) + (signed ? 1 : 0);
        if (needed >= width && (!signed || op == Op.MUL)) {
            return plain(op, other);
        }
        Word result =
                resized(signed, needed).plain(op, other.resized(signed, needed)).resized(signed, width);
        return op == Op.UDIV
                ? other.apply(Op.EQ, Value.of(width, 0).word())
                        .choose(Value.of(width, -1).word(), result)
                : result;
    }

    private boolean isSigned() {
        return form instanceof Extension extension && extension.signed;
    }

    /** Returns how many bits hold the value, read with or without a sign. */
    private int bitsAs(boolean signed) {
        if (!(form instanceof Extension extension) || (extension.signed && !signed)) {
            return width;
        }
        return extension.source.width + (signed == extension.signed ? 0 : 1);
    }

    private Term resized(boolean signed, int newWidth) {
        return of(z3, newWidth <= width ? extract(0, newWidth) : extend(signed, newWidth));
    }

    private Term plain(Op op, Term other) {
        BitVecExpr right = other.expr;
        return new Term(
                z3,
                switch (op) {
                    case ADD -> z3.mkBVAdd(expr, right);
                    case SUB -> z3.mkBVSub(expr, right);
                    case MUL -> z3.mkBVMul(expr, right);
                    case AND -> z3.mkBVAND(expr, right);
                    case OR -> z3.mkBVOR(expr, right);
                    case XOR -> z3.mkBVXOR(expr, right);
                    case SHL -> z3.mkBVSHL(expr, right);
                    case LSHR -> z3.mkBVLSHR(expr, right);
                    case ASHR -> z3.mkBVASHR(expr, right);
                    case UDIV -> z3.mkBVUDiv(expr, right);
                    case SDIV -> z3.mkBVSDiv(expr, right);
                    case UREM -> z3.mkBVURem(expr, right);
                    case SREM -> z3.mkBVSRem(expr, right);
                    case EQ -> asBit(z3.mkEq(expr, right));
                    case ULT -> asBit(z3.mkBVULT(expr, right));
                    case SLT -> asBit(z3.mkBVSLT(expr, right));
                },
                op == Op.EQ || op == Op.ULT || op == Op.SLT ? 1 : width);
    }

    private BitVecExpr asBit(BoolExpr condition) {
        return (BitVecExpr) z3.mkITE(condition, z3.mkBV(1, 1), z3.mkBV(0, 1));
    }

    @Override
    public Word extract(int offset, int count) {
        if (count == width) {
            return this;
        }
        if (form instanceof Constant constant) {
            return ConcreteWord.of(constant.bits.extract(offset, count));
        }
        if (form instanceof Extension extension) {
            Term source = extension.source;
            if (offset + count <= source.width) {
                return source.extract(offset, count);
            }
            if (offset == 0 || fillOf(this) != null) {
                return source.extend(extension.signed, count);
            }
        }
        if (form instanceof Join join && (offset >= join.low.width() || offset + count <= join.low.width())) {
            return offset < join.low.width()
                    ? join.low.extract(offset, count)
                    : join.high.extract(offset - join.low.width(), count);
        }
        return new Term(z3, z3.mkExtract(offset + count - 1, offset, expr), count);
    }

    @Override
    public Word extend(boolean signed, int newWidth) {
        if (newWidth == width) {
            return this;
        }
        if (form instanceof Constant constant) {
            return ConcreteWord.of(constant.bits).extend(signed, newWidth);
        }
        if (form instanceof Extension extension && (signed || !extension.signed)) {
            return extension.source.extend(extension.signed, newWidth);
        }
        return new Term(
                z3,
                signed ? z3.mkSignExt(newWidth - width, expr) : z3.mkZeroExt(newWidth - width, expr),
                newWidth,
                new Extension(this, signed));
    }

    @Override
    public Word below(Word high) {
        return new Term(z3, z3.mkConcat(of(z3, high).expr, expr), width + high.width(), new Join(this, high));
    }

    @Override
    public Word choose(Word ifOne, Word ifZero) {
        if (form instanceof Constant constant) {
            return constant.bits.isZero() ? ifZero : ifOne;
        }
        if (ifOne.equals(ifZero)) {
            return ifOne;
        }
        // Masks of poison are mostly all or nothing.
        Word one = ifOne.width() > 1 ? fillOf(ifOne) : null;
        Word zero = one == null ? null : fillOf(ifZero);
        if (one != null && zero != null) {
            return choose(one, zero).extend(true, ifOne.width());
        }
        if (ifOne.equals(Value.TRUE.word())) {
            return apply(Op.OR, ifZero);
        }
        return new Term(z3, (BitVecExpr) z3.mkITE(isSet(), of(z3, ifOne).expr, of(z3, ifZero).expr), ifOne.width());
    }

    @Override
    public Word lift(ConcreteWord constant) {
        return of(z3, constant);
    }
}
