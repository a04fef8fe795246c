package dev.gisel.checks.internal.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;

/** Tells LLVM IR from MIR, which may both come through a pipe. */
public final class LlvmIr {
    private static final String BITCODE_MAGIC = "BC\u00c0\u00de";
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final Pattern FIRST_OF_IR =
            Pattern.compile("[@%!$^]|(define|declare|target|source_filename|module|attributes)\\b");

    private LlvmIr() {}

    public static boolean isBitcode(byte[] input) {
        return new String(input, 0, Math.min(input.length, BITCODE_MAGIC.length()), ISO_8859_1).equals(BITCODE_MAGIC);
    }

    /** Whether this is bitcode, or a text whose first line, comments apart, is one of IR. */
    public static boolean is(byte[] input) {
        String text = new String(input, ISO_8859_1);
        return isBitcode(input)
                || text.lines()
                        .map(line -> line.replace(BYTE_ORDER_MARK, "").strip())
                        .filter(line -> !line.isEmpty() && !line.startsWith(";"))
                        .findFirst()
                        .map(line -> FIRST_OF_IR.matcher(line).lookingAt())
                        .orElseGet(() -> !text.isBlank());
    }
}
