package dev.gisel.service.internal.daemon;

import dev.gisel.service.internal.Caller;
import dev.gisel.service.internal.Commands;
import dev.gisel.service.internal.Console;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the examples' {@code warmup.jobs} over and over, so that the JVM compiles the passes before they are needed. */
public record WarmUp(Path folder) implements Caller {
    public void runFor(Duration time) {
        // One thread leaves a core to the compiler.
        Console silent = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                1,
                this);
        long start = System.nanoTime();
        int status = 0;
        while (status == 0 && System.nanoTime() - start < time.toNanos()) {
            status = Commands.run(List.of("batch", "warmup.jobs"), silent);
        }
    }

    @Override
    public @Nullable String variable(String name) {
        return null;
    }

    @Override
    public boolean hasTerminal() {
        return false;
    }

    @Override
    public boolean hasLeft() {
        return false;
    }
}
