package dev.gisel.gmir.internal.pass;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** What a pass gets beside the function. */
public record PassContext(PassOptions options, Trace trace, BooleanSupplier cancelled) {
    public static final PassContext DEFAULT = new PassContext(PassOptions.DEFAULT, Trace.OFF, () -> false);

    /** Passes call this once for each instruction that they take up. */
    public void pollCancellation() {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
    }
}
