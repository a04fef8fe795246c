package dev.gisel.service.internal;

import java.io.IOException;
import java.util.List;

/** One of the program's commands. */
interface Command {
    int DONE = 0;
    int FAILED = 1;
    int WRONG_USAGE = 2;
    int UNDECIDED = 3;

    /**
     * Runs with the arguments after the command's name, and returns the exit status.
     *
     * @throws UsageError for wrong arguments
     */
    int run(List<String> arguments, Console console) throws IOException;

    /**
     * Whether the daemon may run this for another process. It must then reach files and the environment only through
     * the console, run no other program and no user's code, and stop when interrupted. If this throws, it may not.
     */
    default boolean fitsDaemon(List<String> arguments, Console console) throws IOException {
        return false;
    }

    /** Returns the usage and the flags. */
    String help();
}
