package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import dev.gisel.semantics.internal.value.ConcreteWord;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.value.Word;
import java.math.BigInteger;

/**
 * A word as a term of Z3. It remembers being an extension, and multiplies and divides at the least width that gives the
 * same result: then an operation and its widened form are one term, which Z3 could not show in any useful time.
 */
final class Term implements Word {
    private final Context z3;
    private final BitVecExpr expr;
    private final BitVecExpr unextended;
    private final boolean signExtended;

    Term(Context z3, BitVecExpr expr) {
        this(z3, expr, expr, false);
    }

    private Term(Context z3, BitVecExpr expr, BitVecExpr unextended, boolean signExtended) {
        this.z3 = z3;
        this.expr = expr;
        this.unextended = unextended;
        this.signExtended = signExtended;
    }

    static Term of(Context z3, Word word) {
        if (word instanceof Term term) {
            return term;
        }
        if (!((ConcreteWord) word).undefined().isZero()) {
            throw Undecided.notModelled("a constant with undefined bits");
        }
        return new Term(z3, z3.mkBV(((ConcreteWord) word).bits().unsigned().toString(), word.width()));
    }

    BitVecExpr expr() {
        return expr;
    }

    BoolExpr isZero() {
        return z3.mkEq(expr, z3.mkBV(0, width()));
    }

    @Override
    public int width() {
        return expr.getSortSize();
    }

    @Override
    public Word apply(Op op, Word word) {
        Term other = of(z3, word);
        int maskWidth = op == Op.AND ? other.lowMaskWidth() : 0;
        if (maskWidth > 0) {
            return extract(0, maskWidth).extend(false, width());
        }
        if (op == Op.MUL || op == Op.UDIV || op == Op.UREM || op == Op.SDIV || op == Op.SREM) {
            boolean signed = op == Op.MUL ? isSigned() || other.isSigned() : op == Op.SDIV || op == Op.SREM;
            // One more bit holds the quotient of the least number by -1.
            int needed = op == Op.MUL
                    ? bitsAs(signed) + other.bitsAs(signed)
                    : Math.max(bitsAs(signed), other.bitsAs(signed)) + (signed ? 1 : 0);
            if (needed < width() || (signed && op != Op.MUL)) {
                Word result = resized(signed, needed)
                        .plain(op, other.resized(signed, needed))
                        .resized(signed, width());
                return op == Op.UDIV
                        ? other.plain(Op.EQ, of(z3, Value.of(width(), 0).word()))
                                .choose(Value.of(width(), -1).word(), result)
                        : result;
            }
        }
        return plain(op, other);
    }

    private boolean isSigned() {
        return signExtended && unextended.getSortSize() < width();
    }

    /** Returns how many bits hold the value, read with or without a sign. */
    private int bitsAs(boolean signed) {
        return signed == signExtended
                ? unextended.getSortSize()
                : signed ? Math.min(width(), unextended.getSortSize() + 1) : width();
    }

    private Term resized(boolean signed, int newWidth) {
        return newWidth <= width() ? extract(0, newWidth) : extend(signed, newWidth);
    }

    private int lowMaskWidth() {
        BigInteger value = expr instanceof BitVecNum number ? number.getBigInteger() : BigInteger.ZERO;
        return value.bitCount() == value.bitLength() ? value.bitLength() : 0;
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
                });
    }

    private BitVecExpr asBit(BoolExpr condition) {
        return (BitVecExpr) z3.mkITE(condition, z3.mkBV(1, 1), z3.mkBV(0, 1));
    }

    @Override
    public Term extract(int offset, int count) {
        int inner = unextended.getSortSize();
        if (offset == 0 && count >= inner) {
            return new Term(z3, unextended).extend(signExtended, count);
        }
        return new Term(z3, z3.mkExtract(offset + count - 1, offset, offset + count <= inner ? unextended : expr));
    }

    @Override
    public Term extend(boolean signed, int newWidth) {
        if (newWidth == width()) {
            return this;
        }
        boolean isExtension = unextended.getSortSize() < width() && (signed || !signExtended);
        BitVecExpr source = isExtension ? unextended : expr;
        boolean withSign = isExtension ? signExtended : signed;
        int added = newWidth - source.getSortSize();
        return new Term(z3, withSign ? z3.mkSignExt(added, source) : z3.mkZeroExt(added, source), source, withSign);
    }

    @Override
    public Word below(Word high) {
        return new Term(z3, z3.mkConcat(of(z3, high).expr, expr));
    }

    @Override
    public Word choose(Word ifOne, Word ifZero) {
        return new Term(z3, (BitVecExpr) z3.mkITE(isZero(), of(z3, ifZero).expr, of(z3, ifOne).expr));
    }

    @Override
    public Word lift(ConcreteWord constant) {
        return of(z3, constant);
    }
}
