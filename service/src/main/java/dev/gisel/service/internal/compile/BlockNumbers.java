package dev.gisel.service.internal.compile;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whoever reads MIR numbers its blocks from 0. This gives them the numbers that they have in one run of llc. */
final class BlockNumbers {
    private static final Pattern HEADING = Pattern.compile("^  bb\\.(\\d+)", Pattern.MULTILINE);
    private static final Pattern STRING_OR_BLOCK =
            Pattern.compile("\"[^\"\n]*\"|(^  bb\\.|%bb\\.)(\\d+)", Pattern.MULTILINE);

    private BlockNumbers() {}

    /** Takes a function's text as it was handed to some passes, and as they printed it. */
    static String restored(String before, String after) {
        int[] numbers = HEADING.matcher(before)
                .results()
                .mapToInt(heading -> Integer.parseInt(heading.group(1)))
                .toArray();
        int firstNew = Arrays.stream(numbers).max().orElse(-1) + 1;
        return STRING_OR_BLOCK.matcher(after).replaceAll(match -> {
            if (match.group(1) == null) {
                return Matcher.quoteReplacement(match.group());
            }
            int read = Integer.parseInt(match.group(2));
            return match.group(1) + (read < numbers.length ? numbers[read] : firstNew + read - numbers.length);
        });
    }
}
