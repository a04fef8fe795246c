package dev.gisel.gmir.internal.ir;

/** An operation. Each is one object, so {@code ==} compares them. */
public interface Opcode {
    String name();

    OpcodeInfo info();
}
