package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.internal.facts.PerRelease;

/** An operation. Each is one object for all the releases that have it, so {@code ==} compares them. */
public interface Opcode {
    /** Returns the name in the oldest release that has it: see {@link Release#spelling}. */
    String name();

    PerRelease<OpcodeInfo> facts();

    default boolean isIn(Release release) {
        return facts().find(release) != null;
    }

    default OpcodeInfo info(Release release) {
        return facts().in(release);
    }

    /** Returns a bit for each of a generic opcode's type indices whose bits it reads or writes as floats. */
    default int floatTypes() {
        return 0;
    }

    /** Returns the facts of the oldest release that has it. A generic opcode's are the same in all. */
    default OpcodeInfo info() {
        return facts().oldest();
    }
}
