package dev.gisel.service.internal.compile;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MIR has no field for the number of user SGPRs, so llc adds up the arguments that it lists. This makes the sum right. */
final class UserSgprs {
    private static final String ARGUMENTS = "\n  argumentInfo:\n";
    private static final String NO_PRELOAD = "\n  numKernargPreloadSGPRs: 0\n";
    private static final Pattern ARGUMENT = Pattern.compile("^    (\\w+): +\\{ reg: '\\$sgpr(\\d+)", Pattern.MULTILINE);
    private static final Map<String, Integer> SIZES = Map.of(
            "privateSegmentBuffer", 4,
            "dispatchPtr", 2,
            "queuePtr", 2,
            "kernargSegmentPtr", 2,
            "dispatchID", 2,
            "flatScratchInit", 2,
            "implicitBufferPtr", 2,
            "privateSegmentSize", 1,
            "LDSKernelId", 1);

    private UserSgprs() {}

    static String restored(String function) {
        int list = function.indexOf(ARGUMENTS);
        if (list < 0) {
            return function;
        }
        int start = list + ARGUMENTS.length();
        int end = start;
        while (function.startsWith("    ", end)) {
            end = function.indexOf('\n', end) + 1;
        }
        if (function.contains("\n  isEntryFunction: false\n")) {
            // It has none, and llc knows from the calling convention where its arguments are.
            return function.substring(0, list + 1) + function.substring(end);
        }
        int listed = 0;
        int firstSystemSgpr = 0;
        for (Matcher argument = ARGUMENT.matcher(function).region(start, end); argument.find(); ) {
            listed += SIZES.getOrDefault(argument.group(1), 0);
            firstSystemSgpr =
                    argument.group(1).equals("workGroupIDX") ? Integer.parseInt(argument.group(2)) : firstSystemSgpr;
        }
        if (firstSystemSgpr <= listed) {
            return function;
        }
        // Some GPUs need padding up to the work-group's id. They preload no arguments, so that count is free to hold
        // it.
        String padding = "    firstKernArgPreloadReg: { reg: '$sgpr" + listed + "' }\n";
        return (function.substring(0, start) + padding + function.substring(start))
                .replace(NO_PRELOAD, NO_PRELOAD.replace("0", Integer.toString(firstSystemSgpr - listed)));
    }
}
