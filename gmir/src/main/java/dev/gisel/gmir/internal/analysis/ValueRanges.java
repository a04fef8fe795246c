package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code !range} metadata of a load. */
final class ValueRanges {
    private static final Pattern BOUND = Pattern.compile("\\bi(\\d+)\\s+(-?\\d+)");

    private ValueRanges() {}

    /** Returns what the ranges say of the value in memory, or of each of its elements. */
    static KnownBits bits(Instr load, int width) {
        String range = load.memOperand().range();
        if (range.isEmpty()) {
            return KnownBits.unknown(width);
        }
        String node =
                range.contains("{") ? range : load.function().ir().module().definition(range);
        List<Bits> bounds = new ArrayList<>();
        for (Matcher bound = BOUND.matcher(node); bound.find(); ) {
            if (bound.group(1).equals(Integer.toString(width))) {
                bounds.add(Bits.of(width, new BigInteger(bound.group(2))));
            }
        }
        KnownBits common = null;
        for (int index = 0; index + 1 < bounds.size(); index += 2) {
            Bits low = bounds.get(index);
            Bits high = bounds.get(index + 1).sub(Bits.of(width, 1));
            KnownBits known = Comparison.ULE.holds(low, high) ? KnownBits.between(low, high) : KnownBits.unknown(width);
            common = common == null ? known : common.either(known);
        }
        return common == null ? KnownBits.unknown(width) : common;
    }
}
