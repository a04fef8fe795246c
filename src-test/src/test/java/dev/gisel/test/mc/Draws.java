package dev.gisel.test.mc;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Draws instructions, right and wrong, as text and as bytes. It knows nothing of gisel's tables. */
final class Draws {
    private static final Pattern REGISTER = Pattern.compile("([vs])(?:\\d+(\\.[lh])?|\\[(\\d+):(\\d+)])");
    private static final List<String> NAMED = words("""
            vcc vcc_lo vcc_hi exec exec_lo exec_hi m0 null ttmp3 ttmp15 ttmp[4:5] flat_scratch flat_scratch_hi xnack_mask
            xnack_mask_lo tba tma_hi src_shared_base private_limit src_pops_exiting_wave_id vccz src_execz scc lds_direct
            s101 s105 s[104:105] s[3:4] [s2,s3] [v4,v5] [exec_lo,exec_hi] v[7] attr32.w p0""");
    private static final List<String> INLINE = words("""
            0 1 64 -1 -16 0.5 -0.5 1.0 -1.0 2.0 -2.0 4.0 -4.0 0.0 0.15915494 0.15915494309189532""");
    private static final List<String> NUMBERS = words("""
            65 -17 -0.0 1.5 0.1 -3e4 1e5 1e-7 1e39 1e-40 6e-8 0x1.8p1 017 0b101 0xffff 0xfff0 0x8000 -32768 -32769 0x10000 0x3c00
            0x3800 0x3118 0x3f80 0x3e22 0x3c003c00 0x10001 0xffffffff 0xfffffff0 0x80000000 0x3f800000 0xbf000000 0x3e22f983
            0x3ff00000 0x3ff0000000000000 0x3fc45f306dc9c882 0x100000000 0xffffffffffffffff -2147483649 0x12345678 0x1234
            lit(1) lit(1.0) lit(-1) lit(0x1234) lit(0.1)""");
    private static final List<String> SIGNS = words("-% |%| -|%| neg(%) abs(%) neg(abs(%)) -abs(%)");

    /** In their order. A # stands for a list. */
    private static final List<String> MODIFIERS = words("""
            high bitop3:7|bitop3:0x96 op_sel:# op_sel_hi:# index_key:1|index_key:3 neg_lo:# neg_hi:# clamp|clamp|noclamp
            mul:2|mul:4|div:2|mul:1 byte_sel:1|byte_sel:2 bound_ctrl:1|bound_ctrl:0 fi:1""");

    private static final long OP_SEL_HI = 1L << 14 | 3L << 59;

    private final Random random;

    Draws(long seed) {
        random = new Random(seed);
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+", -1));
    }

    /** Returns bytes for every opcode number of each encoding, with several fillings of the other fields. */
    static List<String> everyOpcode(int generation) {
        List<String> all = new ArrayList<>();
        long vop3 = generation < 10 ? 0xd0000000L : 0xd4000000L;
        long vop3p = generation < 10 ? 0xd3800000L : 0xcc000000L;
        for (long first : new long[] {0, 0x108}) {
            for (long opcode = 0; opcode < 256; opcode++) {
                all.add(bytes(0x7e000000L | opcode << 9 | first, 4));
                all.add(bytes(0x7c000000L | opcode << 17 | first, 4));
            }
            for (long opcode = 0; opcode < 62; opcode++) {
                all.add(bytes(opcode << 25 | first, 4));
                all.add(bytes(opcode << 25 | first | 0x1234L << 32, 8));
            }
        }
        long[][] sources = {{0, 0, 0}, {264, 0, 0}, {264, 272, 0}, {264, 272, 280}, {0, 272, 0}, {0, 272, 280}};
        for (long[] each : sources) {
            long fields = each[0] << 32 | each[1] << 41 | each[2] << 50;
            for (long opcode = 0; opcode < 1024; opcode++) {
                all.add(bytes(vop3 | opcode << 16 | fields, 8));
            }
            for (long opcode = 0; opcode < 128; opcode++) {
                all.add(bytes(vop3p | opcode << 16 | fields | OP_SEL_HI, 8));
            }
        }
        return all;
    }

    private static String bytes(long word, int count) {
        return LongStream.range(0, count)
                .mapToObj(index -> "0x" + Long.toHexString(word >>> (8 * index) & 0xff))
                .collect(Collectors.joining(",", "[", "]"));
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns an instruction like this one, with some operands replaced and some modifiers added. */
    String variantOf(String instruction) {
        String[] parts = instruction.split(" ", 2);
        String mnemonic = parts[0].replaceFirst("_e(32|64)$", "");
        String name = any(List.of(
                parts[0], parts[0], parts[0], mnemonic, mnemonic, mnemonic, mnemonic + "_e64", mnemonic + "_e32"));
        List<String> operands = new ArrayList<>();
        for (String operand : parts.length == 1 ? new String[0] : parts[1].split(", ", -1)) {
            if (!operand.startsWith("vcc") || random.nextInt(10) > 0) {
                operands.add(operandLike(operand, operands.isEmpty()));
            }
        }
        StringBuilder text = new StringBuilder(name + " " + String.join(", ", operands));
        for (String choices : MODIFIERS) {
            boolean isLikely = choices.startsWith("clamp")
                    || choices.startsWith("op_sel:")
                    || choices.startsWith("mul")
                    || (choices.endsWith("#") && mnemonic.matches("v_(pk|dot|s?wmma|..._mix).*"));
            if (random.nextInt(isLikely ? 6 : 80) == 0) {
                String list = random.ints(1 + random.nextInt(4), 0, 2)
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(",", "[", "]"));
                text.append(' ').append(any(List.of(choices.split("\\|", -1))).replace("#", list));
            }
        }
        return text.toString();
    }

    private String operandLike(String operand, boolean isFirst) {
        Matcher register = REGISTER.matcher(operand);
        if (!register.matches()) {
            return operand.startsWith("0x") ? any(random.nextBoolean() ? INLINE : NUMBERS) : operand;
        }
        int count = register.group(3) == null
                ? 1
                : Integer.parseInt(register.group(4)) - Integer.parseInt(register.group(3)) + 1;
        String half = register.group(2) == null ? "" : any(List.of(".l", ".h", ".l", ".h", ".l", ".h", ""));
        String drawn =
                switch (random.nextInt(isFirst ? 60 : 12)) {
                    case 0 -> any(NAMED);
                    case 1 -> any(INLINE);
                    case 2 -> any(NUMBERS);
                    case 3 -> register("s", 2 * random.nextInt(3), count);
                    case 4 -> register("v", random.nextInt(256), count) + half;
                    default ->
                        register.group(1).equals("s")
                                ? register("s", 2 * random.nextInt(51), count)
                                : register("v", random.nextInt(140), count) + half;
                };
        return random.nextInt(isFirst ? 100 : 8) == 0 ? any(SIGNS).replace("%", drawn) : drawn;
    }

    private static String register(String file, int first, int count) {
        return count == 1 ? file + first : file + "[" + first + ":" + (first + count - 1) + "]";
    }

    /** Returns these bytes with one bit or one byte changed. */
    String damaged(String bytes) {
        String[] each = bytes.substring(1, bytes.length() - 1).split(",", -1);
        int index = random.nextInt(each.length);
        int change = random.nextBoolean() ? 1 << random.nextInt(8) : random.nextInt(256);
        each[index] = "0x" + Integer.toHexString(Integer.decode(each[index]) ^ change);
        return "[" + String.join(",", each) + "]";
    }

    String arbitraryBytes() {
        return random.ints(random.nextInt(4) == 0 ? 1 + random.nextInt(12) : 4 + 4 * random.nextInt(2), 0, 256)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(",", "[", "]"));
    }
}
