package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.LLT;

/**
 * Types with a kind, for results whose kind is not {@linkplain Kinds the usual one}. They are for making registers: no
 * {@link Reg#type()} equals one, and a release without kinds ignores the kind.
 */
public final class Types {
    public static final LLT I1 = integer(LLT.S1);
    public static final LLT I16 = integer(LLT.S16);
    public static final LLT I32 = integer(LLT.S32);
    public static final LLT I64 = integer(LLT.S64);
    public static final LLT F16 = floating(LLT.S16);
    public static final LLT F32 = floating(LLT.S32);
    public static final LLT F64 = floating(LLT.S64);
    public static final LLT ANY1 = any(LLT.S1);
    public static final LLT ANY32 = any(LLT.S32);

    private Types() {}

    public static LLT integer(LLT type) {
        return type.withKind(LLT.Kind.INTEGER);
    }

    public static LLT floating(LLT type) {
        return type.withKind(LLT.Kind.FLOAT);
    }

    public static LLT any(LLT type) {
        return type.withKind(LLT.Kind.ANY);
    }

    /** Returns the type with the kind of a register. */
    public static LLT like(Reg model, LLT type) {
        return like(Kinds.of(model), type);
    }

    /** Returns the type with the kind of another, as far as its elements' size allows that kind. */
    public static LLT like(LLT model, LLT type) {
        int size = type.elementSize();
        boolean fits =
                switch (model.kind()) {
                    case BFLOAT -> size == 16;
                    case FLOAT -> size == 16 || size == 32 || size == 64 || size == 128;
                    default -> !model.element().isPointer();
                };
        return type.withKind(fits ? model.kind() : LLT.Kind.ANY);
    }
}
