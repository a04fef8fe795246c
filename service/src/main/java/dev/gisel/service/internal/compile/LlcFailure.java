package dev.gisel.service.internal.compile;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A run of {@code llc} failed. */
public final class LlcFailure extends InputError {
    private static final long serialVersionUID = 1;
    private static final int MOST_LINES = 20;
    private static final Pattern DUMP = Pattern.compile("^(PLEASE submit a bug report|Stack dump:)", Pattern.MULTILINE);
    private static final Pattern RUNNING = Pattern.compile("Running pass '.*' on function '@(.*)'");

    private final String messages;
    private final int status;

    LlcFailure(String task, Llc.Ending ending) {
        super(SourceLine.NONE, describe(task, ending), "");
        messages = ending.messages();
        status = ending.status();
    }

    int status() {
        return status;
    }

    /** Returns all that llc wrote. */
    public String messages() {
        return messages;
    }

    private static String describe(String task, Llc.Ending ending) {
        Matcher running = RUNNING.matcher(ending.messages());
        String complaint = DUMP.split(ending.messages(), 2)[0];
        // LLVM's verifier prints the whole function before its complaint.
        List<String> shown = complaint
                .substring(Math.max(0, complaint.indexOf("*** Bad machine code")))
                .strip()
                .lines()
                .limit(MOST_LINES)
                .toList();
        return "llc could not " + task + (running.find() ? ", in function '" + running.group(1) + "'" : "")
                + (shown.isEmpty()
                        ? ": it ended with status " + ending.status()
                        : ":\n  " + String.join("\n  ", shown));
    }
}
