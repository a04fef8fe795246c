package dev.gisel.selector.internal;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a pattern makes of an instruction: the code that would replace it, or why there is none. */
public final class Match {
    private final @Nullable Consumer<InstrWriter> rewrite;
    private final Object reason;

    private Match(@Nullable Consumer<InstrWriter> rewrite, Object reason) {
        this.rewrite = rewrite;
        this.reason = reason;
    }

    public static Match yes(Consumer<InstrWriter> rewrite) {
        return new Match(rewrite, "");
    }

    /** The reason says what the pattern needs, such as "a constant offset". It is put in words only for an error. */
    public static Match no(Object needs) {
        return new Match(null, needs);
    }

    public boolean isMatch() {
        return rewrite != null;
    }

    String reason() {
        return reason.toString();
    }

    void applyTo(InstrWriter out) {
        Objects.requireNonNull(rewrite).accept(out);
    }
}
