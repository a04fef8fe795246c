package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Types;

/** Arithmetic on sizes and types. */
public final class TypeMath {
    private TypeMath() {}

    public static boolean isPow2(int number) {
        return Integer.bitCount(number) == 1;
    }

    public static int ceilPow2(int number) {
        return number <= 1 ? 1 : Integer.highestOneBit(number - 1) << 1;
    }

    public static int log2(int number) {
        return 31 - Integer.numberOfLeadingZeros(number);
    }

    public static int ceilDiv(int number, int divisor) {
        return (number + divisor - 1) / divisor;
    }

    public static int roundUp(int number, int multiple) {
        return ceilDiv(number, multiple) * multiple;
    }

    public static int gcd(int first, int second) {
        return second == 0 ? first : gcd(second, first % second);
    }

    public static int lcm(int first, int second) {
        return first / gcd(first, second) * second;
    }

    /** Returns the largest type into which both split evenly, made of the first one's elements where it can be. */
    public static LLT commonPart(LLT original, LLT other) {
        if (original.size() == other.size()) {
            return original;
        }
        if (original.isVector() && other.isVector()) {
            int bits = gcd(original.size(), other.size());
            return bits < original.elementSize()
                    ? Types.like(original, LLT.scalar(bits))
                    : original.withCount(bits / original.elementSize());
        }
        return original.elementSize() == other.elementSize()
                ? original.element()
                : Types.like(original, LLT.scalar(gcd(original.elementSize(), other.elementSize())));
    }

    /** Returns the smallest type that splits evenly into either, made of the first one's elements where it can be. */
    public static LLT commonWhole(LLT original, LLT other) {
        int bits = lcm(original.size(), other.size());
        if (original.size() == other.size()) {
            return original;
        }
        if (original.isVector() || other.isVector()) {
            return original.withCount(bits / original.elementSize());
        }
        return bits == original.size() ? original : bits == other.size() ? other : Types.any(LLT.scalar(bits));
    }

    /** Returns the smallest type that holds the original and splits evenly into parts. */
    public static LLT cover(LLT original, LLT part) {
        return original.isVector() && part.isVector() && original.elementSize() == part.elementSize()
                ? original.withCount(roundUp(original.count(), part.count()))
                : commonWhole(original, part);
    }
}
