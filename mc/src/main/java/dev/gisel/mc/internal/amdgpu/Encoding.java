package dev.gisel.mc.internal.amdgpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A row of {@code encodings.txt}: one way to lay out an instruction.
 *
 * @param size in bytes, without a literal
 */
record Encoding(String name, int size, Prefix prefix, Map<String, BitField> fields) {
    static List<Encoding> of(int generation) {
        List<Encoding> encodings = new ArrayList<>();
        for (String line : Tables.lines("encodings.txt")) {
            String[] row = line.split(" +", -1);
            if (line.startsWith("#")
                    || generation < Integer.parseInt(row[1])
                    || generation > Integer.parseInt(row[2])) {
                continue;
            }
            Map<String, BitField> fields = new HashMap<>();
            for (int index = 5; index < row.length; index++) {
                String[] parts = row[index].split("[=-]", -1);
                int low = Integer.parseInt(parts[1]);
                fields.put(parts[0], new BitField(parts[0], low, Integer.parseInt(parts[2]) - low + 1));
            }
            encodings.add(new Encoding(row[0], Integer.parseInt(row[3]), Prefix.of(row[4]), fields));
        }
        return encodings;
    }

    BitField field(String field) {
        return Objects.requireNonNull(fields.get(field), field);
    }

    /** Returns the mask of a bit such as {@code neg.1}; a dash stands for no bit. */
    long bit(String bit) {
        int dot = bit.indexOf('.');
        return dot < 0 ? 0 : field(bit.substring(0, dot)).holding(1 << Integer.parseInt(bit.substring(dot + 1)));
    }

    boolean isLong() {
        return size == Long.BYTES;
    }
}
