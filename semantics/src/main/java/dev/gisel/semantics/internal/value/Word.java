package dev.gisel.semantics.internal.value;

/** A bit vector: a concrete one or a solver's term. Every operation of MIR is defined over these few. */
public interface Word {
    /** Both operands have one width. A comparison gives one bit. Shifts and divisions are total, as in SMT-LIB. */
    enum Op {
        ADD,
        SUB,
        MUL,
        AND,
        OR,
        XOR,
        SHL,
        LSHR,
        ASHR,
        UDIV,
        SDIV,
        UREM,
        SREM,
        EQ,
        ULT,
        SLT
    }

    int width();

    Word apply(Op op, Word other);

    Word extract(int offset, int count);

    /** Extends to a width no less than its own. */
    Word extend(boolean signed, int newWidth);

    /** Returns this word with another above it. */
    Word below(Word high);

    /** Picks by this word, which has one bit. */
    Word choose(Word ifOne, Word ifZero);

    /** Returns a constant in this word's own form. */
    Word lift(ConcreteWord constant);
}
