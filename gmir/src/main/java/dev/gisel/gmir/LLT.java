package dev.gisel.gmir;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A low-level type: a scalar, a pointer, or a vector of either. Equal types are one object, so {@code ==} compares
 * them. Rules see types {@linkplain #plain() by size alone}, so {@code S32} is also LLVM 23's {@code i32} and {@code f32}.
 */
public final class LLT implements Destination {
    /** What the bits of a scalar, or of a vector's elements, stand for. LLVM has kinds from release 23 on. */
    public enum Kind {
        /** Only the size is said. A new register of such a type gets the kind that its definition usually has. */
        NONE("s"),
        /** {@code s32} in a release that has kinds. It goes with each of them. */
        ANY("s"),
        /** {@code i32}. */
        INTEGER("i"),
        /** {@code f32}: the IEEE format of that size. */
        FLOAT("f"),
        /** {@code bf16}. */
        BFLOAT("bf");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }
    }

    private static final int NOT_A_POINTER = -1;
    private static final int KIND_COUNT = Kind.values().length;
    private static final Map<Shape, LLT> INTERNED = new ConcurrentHashMap<>();
    private static final LLT[] COMMON_SCALARS = commonScalars();

    /** The type of what has none, such as a physical register. Its size is 0. */
    public static final LLT NONE = scalar(0);

    public static final LLT S1 = scalar(1);
    public static final LLT S8 = scalar(8);
    public static final LLT S16 = scalar(16);
    public static final LLT S32 = scalar(32);
    public static final LLT S64 = scalar(64);
    public static final LLT S128 = scalar(128);
    public static final LLT V2S16 = vector(2, S16);
    public static final LLT V4S16 = vector(4, S16);
    public static final LLT V2S32 = vector(2, S32);
    public static final LLT V3S32 = vector(3, S32);
    public static final LLT V4S32 = vector(4, S32);

    /** What rules see in place of {@link #S16} where an instruction computes with the 16 bits as {@code bf16}. */
    public static final LLT BF16 = S16.withKind(Kind.BFLOAT);

    // Not a record: a record's equals and hashCode are linked at run time, which slows start-up.
    private static final class Shape {
        final int count;
        final int bits;
        final int addressSpace;

        Shape(int count, int bits, int addressSpace) {
            this.count = count;
            this.bits = bits;
            this.addressSpace = addressSpace;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Shape shape
                    && count == shape.count
                    && bits == shape.bits
                    && addressSpace == shape.addressSpace;
        }

        @Override
        public int hashCode() {
            return (count * 4099 + bits) * 31 + addressSpace;
        }
    }

    private final int count;
    private final int scalarSize;
    private final int addressSpace;
    private final LLT element;
    private final String text;
    private final Kind kind;
    private final LLT plain;
    /** A plain type's twins, by kind. */
    private final AtomicReferenceArray<LLT> kinds;

    private LLT(int count, int scalarSize, int addressSpace, @Nullable LLT element) {
        this(count, scalarSize, addressSpace, element, Kind.NONE, null);
    }

    private LLT(int count, int scalarSize, int addressSpace, @Nullable LLT element, Kind kind, @Nullable LLT plain) {
        this.kind = kind;
        this.plain = plain == null ? this : plain;
        this.kinds = plain == null ? new AtomicReferenceArray<>(KIND_COUNT) : plain.kinds;
        this.count = count;
        this.scalarSize = scalarSize;
        this.addressSpace = addressSpace;
        this.element = element == null ? this : element;
        if (element != null) {
            text = "<" + count + " x " + element + ">";
        } else {
            text = addressSpace == NOT_A_POINTER ? kind.prefix + scalarSize : "p" + addressSpace;
        }
    }

    private static LLT[] commonScalars() {
        LLT[] scalars = new LLT[129];
        for (int bits = 0; bits < scalars.length; bits++) {
            scalars[bits] = new LLT(1, bits, NOT_A_POINTER, null);
        }
        return scalars;
    }

    private static LLT intern(int count, int bits, int addressSpace, @Nullable LLT element) {
        if (count < 1 || bits < 0) {
            throw new IllegalArgumentException("no type has " + count + " elements of " + bits + " bits");
        }
        Shape shape = new Shape(count, bits, addressSpace);
        LLT known = INTERNED.get(shape);
        if (known != null) {
            return known;
        }
        LLT made = new LLT(count, bits, addressSpace, element);
        return Objects.requireNonNullElse(INTERNED.putIfAbsent(shape, made), made);
    }

    /** Returns the scalar of this many bits. */
    public static LLT scalar(int bits) {
        return bits >= 0 && bits < COMMON_SCALARS.length ? COMMON_SCALARS[bits] : intern(1, bits, NOT_A_POINTER, null);
    }

    /** Returns the pointer of this many bits into an address space. */
    public static LLT pointer(int addressSpace, int bits) {
        return intern(1, bits, addressSpace, null);
    }

    /** Returns the vector of a scalar or pointer; for a count of one, that is the element itself. */
    public static LLT vector(int count, LLT element) {
        if (element.isVector()) {
            throw new IllegalArgumentException("a vector cannot hold " + element);
        }
        return count == 1
                ? element
                : intern(count, element.scalarSize, element.addressSpace, element.plain)
                        .withKind(element.kind);
    }

    /** Returns the kind, which is {@link Kind#NONE} for pointers and their vectors. */
    public Kind kind() {
        return kind;
    }

    /** Returns the type without its kind. */
    public LLT plain() {
        return plain;
    }

    /** Returns the type of the same shape with another kind. Pointers and their vectors stay as they are. */
    public LLT withKind(Kind newKind) {
        if (newKind == Kind.NONE || !plain.lacksKind()) {
            return plain;
        }
        if (kinds.get(newKind.ordinal()) == null) {
            LLT newElement = isVector() ? element.withKind(newKind) : null;
            kinds.compareAndSet(
                    newKind.ordinal(), null, new LLT(count, scalarSize, addressSpace, newElement, newKind, plain));
        }
        return kinds.get(newKind.ordinal());
    }

    /** Whether this could have a kind and has none. */
    public boolean lacksKind() {
        return kind == Kind.NONE && addressSpace == NOT_A_POINTER && scalarSize != 0;
    }

    /** Whether this is any type but {@link #NONE}. */
    public boolean isValid() {
        return scalarSize != 0;
    }

    /** Whether this is a plain scalar: no pointer and no vector. */
    public boolean isScalar() {
        return count == 1 && addressSpace == NOT_A_POINTER && isValid();
    }

    /** Whether this is a single pointer. */
    public boolean isPointer() {
        return count == 1 && addressSpace != NOT_A_POINTER;
    }

    /** Whether this has two or more elements. */
    public boolean isVector() {
        return count > 1;
    }

    /** Returns the size in bits. */
    public int size() {
        return count * scalarSize;
    }

    /** Returns the size in bytes, rounded up. */
    public int bytes() {
        return (size() + 7) / 8;
    }

    /** Returns the number of elements, which is 1 for a scalar or pointer. */
    public int count() {
        return count;
    }

    /** Returns a vector's element type, or else this type. */
    public LLT element() {
        return element;
    }

    /** Returns the size of {@link #element()} in bits. */
    public int elementSize() {
        return scalarSize;
    }

    /** Returns the address space of a pointer or a vector of pointers, or else -1. */
    public int addressSpace() {
        return addressSpace;
    }

    /** Returns the type with as many elements as this, of another type. */
    public LLT withElement(LLT newElement) {
        return vector(count, newElement);
    }

    /** Returns the type with as many elements as this, each a scalar of this many bits. A float loses its kind. */
    public LLT withElementSize(int bits) {
        return vector(count, scalar(bits).withKind(kind == Kind.INTEGER || kind == Kind.ANY ? kind : Kind.NONE));
    }

    /** Returns the type with another number of this type's elements. */
    public LLT withCount(int newCount) {
        return vector(newCount, element);
    }

    /** Returns the type as MIR spells it. */
    @Override
    public String toString() {
        return text;
    }
}
