package dev.gisel.semantics.internal.judge;

import java.util.List;

/** LLVM's {@code llc} with its flags, under a cap on time and memory. Threads share it. */
public interface OtherCompiler {
    enum End {
        /** It wrote its output. A function that a pass refused is marked {@code failedISel} there. */
        DONE,
        FAILED,
        OVER_ITS_CAP
    }

    /** Its messages are all that it wrote beside the output, with a remark on each refusal and the log of {@code -debug-pass=Executions}. */
    record Run(End end, String output, String messages) {}

    /** Runs these passes, or none, on a MIR file. */
    Run run(String mir, List<String> passes);
}
