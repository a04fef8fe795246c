package dev.gisel.selector.internal;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a pattern makes of an instruction: the code that would replace it, or why there is none. */
public final class Match {
    private final @Nullable Consumer<Emitter> rewrite;
    private final Object reason;

    private Match(@Nullable Consumer<Emitter> rewrite, Object reason) {
        this.rewrite = rewrite;
        this.reason = reason;
    }

    public static Match yes(Consumer<Emitter> rewrite) {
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

    void applyTo(Emitter out) {
        Objects.requireNonNull(rewrite).accept(out);
    }
}
