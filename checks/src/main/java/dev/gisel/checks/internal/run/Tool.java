package dev.gisel.checks.internal.run;

import java.io.IOException;
import java.util.List;

/** A program that RUN lines can call. */
public interface Tool {
    /** A tool with its arguments. */
    interface Job {
        /** Returns the exit status. Unless that is 0, it tells {@code call} why. */
        int run(Call call) throws IOException;
    }

    /**
     * Reads the arguments, before anything of the line runs.
     *
     * @throws Unsupported if they ask for something that the tool lacks
     */
    Job prepare(List<String> arguments, TestFile test);
}
