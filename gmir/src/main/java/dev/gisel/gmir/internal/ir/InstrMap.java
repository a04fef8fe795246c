package dev.gisel.gmir.internal.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A value for some instructions of one function, found by their dense ids. */
public final class InstrMap<T> {
    private @Nullable Object[] values = {};

    @SuppressWarnings("unchecked")
    public @Nullable T get(Instr instr) {
        return instr.id() < values.length ? (T) values[instr.id()] : null;
    }

    public void put(Instr instr, T value) {
        if (instr.id() >= values.length) {
            values = Arrays.copyOf(values, instr.function().instrIdLimit() * 3 / 2 + 8);
        }
        values[instr.id()] = value;
    }

    public void remove(Instr instr) {
        if (instr.id() < values.length) {
            values[instr.id()] = null;
        }
    }
}
