package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;

/** A virtual register of a {@link Sketch}. Its type has a kind in every release. */
public final class Drawn {
    private final String name;
    private final LLT type;
    private final boolean uniform;
    private final boolean tame;
    boolean isRead;

    Drawn(String name, LLT type, boolean uniform, boolean tame) {
        this.name = name;
        this.type = type;
        this.uniform = uniform;
        this.tame = tame;
    }

    public LLT type() {
        return type;
    }

    /** Whether all lanes are sure to have the same value. */
    boolean isUniform() {
        return uniform;
    }

    /** Whether all its bits are sure to be defined, so that a branch or an address may depend on it. */
    boolean isTame() {
        return tame;
    }

    /** Returns the register as it is known after lanes have parted. */
    Drawn divergent() {
        Drawn later = new Drawn(name, type, false, tame);
        later.isRead = isRead;
        return later;
    }

    @Override
    public String toString() {
        return name;
    }
}
