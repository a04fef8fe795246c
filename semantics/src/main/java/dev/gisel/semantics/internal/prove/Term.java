package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.semantics.internal.value.ConcreteWord;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.value.Word;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A word that depends on unknowns, as the operations that make it; Z3's term is made only when it is asked for. It leaves
 * out what constants, joins and extensions make needless. It multiplies and divides at the least width that gives the same
 * result: then an operation and its widened form are one term, which Z3 could not show in any useful time.
 */
final class Term implements Word {
    sealed interface Form {}

    record Unknown() implements Form {}

    record Constant(Bits bits) implements Form {}

    record Binary(Op op, Term left, Term right) implements Form {}

    record Part(Term source, int offset) implements Form {}

    record Extension(Term source, boolean signed) implements Form {}

    record Join(Term low, Term high) implements Form {}

    record Choice(Term condition, Term ifOne, Term ifZero) implements Form {}

    /** A function of its arguments, which {@code what} tells from all others. */
    record Call(Object what, List<Term> arguments, Supplier<BitVecExpr> maker) implements Form {}

    /** A term that Z3 has made. */
    record Foreign(BitVecExpr expr) implements Form {}

    private final Context z3;
    private final int width;
    private final Form form;
    private @Nullable BitVecExpr expr;

    Term(Context z3, BitVecExpr expr, int width) {
        this(z3, width, new Foreign(expr));
    }

    Term(Context z3, int width, Form form) {
        this.z3 = z3;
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
        return new Term(z3, word.width(), new Constant(((ConcreteWord) word).bits()));
    }

    Form form() {
        return form;
    }

    List<Term> operands() {
        if (form instanceof Binary binary) {
            return List.of(binary.left, binary.right);
        } else if (form instanceof Part part) {
            return List.of(part.source);
        } else if (form instanceof Extension extension) {
            return List.of(extension.source);
        } else if (form instanceof Join join) {
            return List.of(join.low, join.high);
        } else if (form instanceof Choice choice) {
            return List.of(choice.ifOne, choice.ifZero, choice.condition);
        }
        return form instanceof Call call ? call.arguments : List.of();
    }

    BitVecExpr expr() {
        if (expr == null) {
            expr = makeExpr();
        }
        return expr;
    }

    private BitVecExpr makeExpr() {
        if (form instanceof Constant constant) {
            return z3.mkBV(constant.bits.unsigned().toString(), width);
        } else if (form instanceof Binary binary) {
            return makeExpr(binary.op, binary.left.expr(), binary.right.expr());
        } else if (form instanceof Part part) {
            return z3.mkExtract(part.offset + width - 1, part.offset, part.source.expr());
        } else if (form instanceof Extension extension) {
            int added = width - extension.source.width;
            return extension.signed
                    ? z3.mkSignExt(added, extension.source.expr())
                    : z3.mkZeroExt(added, extension.source.expr());
        } else if (form instanceof Join join) {
            return z3.mkConcat(join.high.expr(), join.low.expr());
        } else if (form instanceof Choice choice) {
            return (BitVecExpr) z3.mkITE(choice.condition.isSet(), choice.ifOne.expr(), choice.ifZero.expr());
        } else if (form instanceof Call call) {
            return call.maker.get();
        }
        return form instanceof Foreign foreign
                ? foreign.expr
                : (BitVecExpr) z3.mkFreshConst("unknown", z3.mkBitVecSort(width));
    }

    private BitVecExpr makeExpr(Op op, BitVecExpr left, BitVecExpr right) {
        return switch (op) {
            case ADD -> z3.mkBVAdd(left, right);
            case SUB -> z3.mkBVSub(left, right);
            case MUL -> z3.mkBVMul(left, right);
            case AND -> z3.mkBVAND(left, right);
            case OR -> z3.mkBVOR(left, right);
            case XOR -> z3.mkBVXOR(left, right);
            case SHL -> z3.mkBVSHL(left, right);
            case LSHR -> z3.mkBVLSHR(left, right);
            case ASHR -> z3.mkBVASHR(left, right);
            case UDIV -> z3.mkBVUDiv(left, right);
            case SDIV -> z3.mkBVSDiv(left, right);
            case UREM -> z3.mkBVURem(left, right);
            case SREM -> z3.mkBVSRem(left, right);
            case EQ -> asBit(z3.mkEq(left, right));
            case ULT -> asBit(z3.mkBVULT(left, right));
            case SLT -> asBit(z3.mkBVSLT(left, right));
        };
    }

    /** Reads a term of one bit as a truth. */
    BoolExpr isSet() {
        return z3.mkEq(expr(), z3.mkBV(1, 1));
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
        if (own != null && (op == Op.AND || op == Op.OR || op == Op.XOR || op == Op.EQ || op == Op.MUL)) {
            return of(z3, word).apply(op, this);
        }
        if (own != null && own.isZero() && op == Op.UDIV) {
            return of(z3, word).apply(Op.EQ, this).choose(ConcreteWord.of(own.not()), this);
        }
        if (own != null && own.isZero() && (op == Op.UREM || op == Op.SHL || op == Op.LSHR || op == Op.ASHR)) {
            return ConcreteWord.of(own);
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
        Word byShifts = byShifts(op, other);
        if (byShifts != null) {
            return byShifts;
        }
        Word fill = op == Op.EQ && other.isZero() ? fillOf(this) : null;
        return fill == null ? null : fill.apply(Op.XOR, Value.TRUE.word());
    }

    /** Multiplies by zero or by a power of two of either sign, or divides by such a power. */
    private @Nullable Word byShifts(Op op, Bits other) {
        boolean isNegated = other.countOnes() != 1 && op != Op.UDIV && op != Op.UREM;
        Bits size = isNegated ? other.negate() : other;
        if (size.countOnes() != 1) {
            return op == Op.MUL && other.isZero() ? ConcreteWord.of(other) : null;
        }
        Value number = Value.of(this);
        Value amount = Value.of(width, size.trailingZeros());
        Value mask = Value.of(size).sub(number.like(1));
        return switch (op) {
            case MUL -> (isNegated ? number.shl(amount).negate() : number.shl(amount)).word();
            case UDIV -> number.lshr(amount).word();
            case UREM -> number.and(mask).word();
            case SDIV, SREM -> {
                Value magnitude = Integers.abs(number);
                Value result = op == Op.SDIV ? magnitude.lshr(amount) : magnitude.and(mask);
                Value isNegative = number.sign().xor(Value.of(op == Op.SDIV && other.isNegative()));
                yield isNegative.select(result.negate(), result).word();
            }
            default -> null;
        };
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
        return new Term(z3, op == Op.EQ || op == Op.ULT || op == Op.SLT ? 1 : width, new Binary(op, this, other));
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
        if (form instanceof Binary binary && binary.op == Op.MUL && offset == 0) {
            return binary.left.extract(0, count).apply(Op.MUL, binary.right.extract(0, count));
        }
        return new Term(z3, count, new Part(this, offset));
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
        return new Term(z3, newWidth, new Extension(this, signed));
    }

    @Override
    public Word below(Word high) {
        return new Term(z3, width + high.width(), new Join(this, of(z3, high)));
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
        return new Term(z3, ifOne.width(), new Choice(this, of(z3, ifOne), of(z3, ifZero)));
    }

    @Override
    public Word lift(ConcreteWord constant) {
        return of(z3, constant);
    }
}
