package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Reg;
import java.util.List;
import java.util.Locale;

/**
 * How a function hands on control.
 *
 * @param address where to, if a register says so; or empty
 * @param returned the physical registers that the instruction names
 */
public record Ending(Kind kind, String address, List<Reg> returned) {
    public enum Kind {
        /** The code just stops, so anything may follow. */
        NONE,
        END_OF_PROGRAM,
        EPILOG,
        TRAP,
        RETURN
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + (address.isEmpty() ? "" : " to " + address);
    }
}
