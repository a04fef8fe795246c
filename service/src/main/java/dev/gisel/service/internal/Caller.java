package dev.gisel.service.internal;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The process that gave a command. In the daemon it is another than the one that runs it. */
public interface Caller {
    /** Returns what relative names start from: the empty path for this process's own folder. */
    Path folder();

    /** Returns a variable of the environment, or null. */
    @Nullable
    String variable(String name);

    /** Whether standard input and output are a terminal. */
    boolean hasTerminal();

    /** Whether it was interrupted, so that nothing more may be written in its name. */
    boolean hasLeft();
}
