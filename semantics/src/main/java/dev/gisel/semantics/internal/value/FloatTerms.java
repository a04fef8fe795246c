package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.FloatFormat;
import java.util.List;
import java.util.function.Supplier;

/** Computes with floats where they are a solver's terms. Results are rounded to nearest, and a NaN is any. */
public interface FloatTerms {
    /** Returns bits that may be anything. */
    Value choice(int width);

    /** Tells in one bit whether the instruction in hand flushes the denormals that it may but need not. */
    Value flushes();

    /** Goes on to the next instruction. */
    void advance();

    /** Whether an operation on a signaling NaN may give one, as LangRef allows. */
    boolean mayKeepSignaling();

    /** Of a formula that is no {@link Ieee}, all that is known is that it is a function. */
    Value compute(FloatFormat result, Floats.Formula formula, List<FloatBits> operands);

    /**
     * Returns what a step gives. The original may take over the result of a like step of the replacement, since that is one
     * of its own choices.
     *
     * @param kind tells the step from others on the same values
     */
    Value step(List<Object> kind, List<Value> values, Supplier<Value> result);

    /** Tells in one bit whether to take a result that is one of several allowed. */
    Value takes(Value result);

    Value fromInteger(FloatFormat result, boolean signed, Value integer);

    /** Multiplies by a power of two, whose exponent has 16 bits. */
    Value scale(FloatBits number, Value exponent);
}
