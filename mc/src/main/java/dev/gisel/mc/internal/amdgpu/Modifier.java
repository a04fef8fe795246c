package dev.gisel.mc.internal.amdgpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What may follow the operands, such as {@code clamp} or {@code op_sel:[0,1]}.
 *
 * @param masks for each entry of a list or each bit of a number, the instruction's bit; 0 where it has none
 */
record Modifier(String name, List<Long> masks) {
    enum Syntax {
        FLAG,
        LIST,
        NUMBER,
        /** {@code mul:2}, {@code mul:4} or {@code div:2}. */
        SCALE
    }

    static final List<String> SCALES = List.of("mul:1", "mul:2", "mul:4", "div:2");
    private static final int MOST_IN_DECIMAL = 10;

    static Modifier parse(String text, Encoding encoding) {
        String[] parts = text.split(":", -1);
        List<Long> masks = new ArrayList<>();
        for (int index = 1; index < parts.length; index++) {
            masks.add(encoding.bit(parts[index]));
        }
        return new Modifier(parts[0], masks);
    }

    static @Nullable Syntax syntaxOf(String name) {
        return switch (name) {
            case "clamp", "high" -> Syntax.FLAG;
            case "op_sel", "op_sel_hi", "neg_lo", "neg_hi" -> Syntax.LIST;
            case "byte_sel", "index_key", "bitop3", "fi", "bound_ctrl" -> Syntax.NUMBER;
            case "omod" -> Syntax.SCALE;
            default -> null;
        };
    }

    /** Returns the modifier's value in an instruction; a list's first entry is the lowest bit. */
    int in(long word) {
        int value = 0;
        for (int index = 0; index < masks.size(); index++) {
            value |= (word & masks.get(index)) == 0 ? 0 : 1 << index;
        }
        return value;
    }

    long bitsOf(int value) {
        long word = 0;
        for (int index = 0; index < masks.size(); index++) {
            word |= (value >> index & 1) == 0 ? 0 : masks.get(index);
        }
        return word;
    }

    long mask() {
        return bitsOf(-1);
    }

    String text(int value) {
        return switch (Objects.requireNonNull(syntaxOf(name))) {
            case FLAG -> name;
            case SCALE -> SCALES.get(value);
            case NUMBER -> name + ":" + (value <= MOST_IN_DECIMAL ? "" + value : "0x" + Integer.toHexString(value));
            case LIST -> {
                StringJoiner entries = new StringJoiner(",", name + ":[", "]");
                for (int index = 0; index < masks.size(); index++) {
                    entries.add(Integer.toString(value >> index & 1));
                }
                yield entries.toString();
            }
        };
    }
}
