package dev.gisel.service.internal.compile;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MIR finds a function's IR by its name, so what has none gets one. */
final class Unnamed {
    /** The first of llc's passes. Before it, the module is as it was read. */
    static final String STOP_AT_ONCE = "-stop-before=pre-isel-intrinsic-lowering";

    private static final Pattern STRING_OR_NUMBERED = Pattern.compile("\"[^\"]*+\"|@([0-9]++)");

    private Unnamed() {}

    /** Returns the IR that llc printed into this MIR, with names in the form of llc's symbols for the numbered globals. */
    static String named(MirText mir) {
        String module = mir.module();
        String ir = module.substring(module.indexOf('\n') + 1, module.lastIndexOf("\n..."));
        String stem = unusedStem(ir);
        return STRING_OR_NUMBERED
                .matcher(ir)
                .replaceAll(match -> match.group(1) == null
                        ? Matcher.quoteReplacement(match.group())
                        : stem + (Long.parseLong(match.group(1)) + 1));
    }

    private static String unusedStem(String ir) {
        String stem = "@__unnamed_";
        while (ir.contains(stem)) {
            stem += "_";
        }
        return stem;
    }
}
