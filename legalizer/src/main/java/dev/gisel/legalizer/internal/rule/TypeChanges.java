package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.LLT;

/** The type changes that many rules share. */
public final class TypeChanges {
    private TypeChanges() {}

    public static TypeChange to(int index, LLT type) {
        return TypeChange.of(index, type.toString(), query -> type);
    }

    public static TypeChange toElement(int index) {
        return TypeChange.onType(index, "its element", LLT::element);
    }

    public static TypeChange toCount(int index, int count) {
        return TypeChange.onType(index, count + " elements", type -> type.withCount(count));
    }

    public static TypeChange toElementsOf(int index, LLT element) {
        return TypeChange.onType(index, "elements of " + element, type -> type.withElement(element));
    }

    public static TypeChange toElementSizeOf(int index, int other) {
        return TypeChange.of(
                index,
                "the element size of type" + other,
                query -> query.type(index).withElementSize(query.type(other).elementSize()));
    }

    public static TypeChange toPow2Elements(int index, int minBits) {
        return TypeChange.onType(
                index,
                minBits > 1 ? "the next power of two from " + minBits + " bits" : "the next power of two",
                type -> type.withElementSize(Math.max(minBits, TypeMath.ceilPow2(type.elementSize()))));
    }

    public static TypeChange toMultipleOf(int index, int bits) {
        return TypeChange.onType(
                index,
                "the next multiple of " + bits + " bits",
                type -> type.withElementSize(TypeMath.roundUp(type.elementSize(), bits)));
    }

    public static TypeChange toCountMultipleOf(int index, int count) {
        return TypeChange.onType(
                index,
                "the next multiple of " + count + " elements",
                type -> type.withCount(TypeMath.roundUp(type.count(), count)));
    }

    public static TypeChange toPow2Count(int index) {
        return TypeChange.onType(
                index, "a length that is a power of two", type -> type.withCount(TypeMath.ceilPow2(type.count())));
    }

    public static TypeChange toScalar(int index) {
        return TypeChange.onType(index, "a scalar of its size", type -> LLT.scalar(type.size()));
    }
}
