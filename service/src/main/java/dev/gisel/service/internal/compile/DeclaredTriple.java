package dev.gisel.service.internal.compile;

import dev.gisel.checks.internal.run.LlvmIr;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the triple that a module declares, in IR, MIR or bitcode, as LLVM's manual of the bitcode format lays it out. */
final class DeclaredTriple {
    private static final Pattern IN_TEXT =
            Pattern.compile("^(?:\u00ef\u00bb\u00bf)?[ \\t]*target\\s+triple\\s*=\\s*\"([^\"]*)", Pattern.MULTILINE);
    private static final int WORD = 32;
    private static final int ENTER_BLOCK = 1;
    private static final int PLAIN_RECORD = 3;
    private static final int MODULE_BLOCK = 8;
    private static final int TRIPLE_RECORD = 2;

    private final byte[] bytes;
    private long position = WORD;

    private DeclaredTriple(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns it, or empty for none. Of broken input, llc will complain. */
    static String in(byte[] input) {
        if (LlvmIr.isBitcode(input)) {
            return new DeclaredTriple(input).inBitcode();
        }
        Matcher declared = IN_TEXT.matcher(new String(input, StandardCharsets.ISO_8859_1));
        return declared.find() ? declared.group(1) : "";
    }

    /** Writers put the triple before the module's first abbreviation, so only blocks and plain records are passed over. */
    private String inBitcode() {
        int idWidth = 2;
        while (hasMore()) {
            long id = fixed(idWidth);
            if (id == ENTER_BLOCK) {
                boolean isModule = variable(8) == MODULE_BLOCK;
                int innerWidth = (int) Math.min(WORD, variable(4));
                position = (position + WORD - 1) / WORD * WORD;
                long length = fixed(WORD) * WORD;
                idWidth = isModule ? innerWidth : idWidth;
                position += isModule ? 0 : length;
            } else if (id == PLAIN_RECORD) {
                long code = variable(6);
                StringBuilder text = new StringBuilder();
                for (long left = variable(6); left > 0 && hasMore(); left--) {
                    text.append((char) variable(6));
                }
                if (code == TRIPLE_RECORD) {
                    return text.toString();
                }
            } else {
                break;
            }
        }
        return "";
    }

    private boolean hasMore() {
        return position / Byte.SIZE < bytes.length;
    }

    private long fixed(int width) {
        long value = 0;
        for (int bit = 0; bit < width && hasMore(); bit++, position++) {
            value |= (bytes[(int) (position / Byte.SIZE)] >> (position % Byte.SIZE) & 1L) << bit;
        }
        return value;
    }

    private long variable(int width) {
        long value = 0;
        for (int shift = 0; ; shift += width - 1) {
            value |= fixed(width - 1) << shift;
            if (fixed(1) == 0) {
                return value;
            }
        }
    }
}
