package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code !range} metadata of a load. */
public final class ValueRanges {
    private static final Pattern BOUND = Pattern.compile("\\bi(\\d{1,5})\\s+(-?\\d+)");

    private static final class Parsed {
        final Map<String, List<Bits>> byRange = new HashMap<>();
    }

    private ValueRanges() {}

    /** Returns what the ranges say of the value in memory, or of each of its elements. */
    static KnownBits bits(Instr load, int width) {
        List<Bits> bounds = bounds(load, width);
        KnownBits common = null;
        for (int index = 0; index + 1 < bounds.size(); index += 2) {
            Bits low = bounds.get(index);
            Bits high = bounds.get(index + 1).sub(Bits.of(width, 1));
            KnownBits known = Comparison.ULE.holds(low, high) ? KnownBits.between(low, high) : KnownBits.unknown(width);
            common = common == null ? known : common.either(known);
        }
        return common == null ? KnownBits.unknown(width) : common;
    }

    /** Returns how many of its highest bits equal the sign, in a scalar in memory. */
    static int signBits(Instr load, int width) {
        List<Bits> bounds = bounds(load, width);
        int least = bounds.size() < 2 ? 1 : width;
        for (int index = 0; index + 1 < bounds.size(); index += 2) {
            BigInteger low = bounds.get(index).signed();
            BigInteger high = bounds.get(index + 1).sub(Bits.of(width, 1)).signed();
            int shared = low.compareTo(high) > 0 ? 1 : width - Math.max(low.bitLength(), high.bitLength());
            least = Math.min(least, shared);
        }
        return least;
    }

    /** Returns the first value of each range, and the first one past it. */
    public static List<Bits> bounds(Instr load, int width) {
        String range = load.memOperand().range();
        if (range.isEmpty()) {
            return List.of();
        }
        Map<String, List<Bits>> known = load.function().attachment(Parsed.class, unused -> new Parsed()).byRange;
        List<Bits> bounds = known.computeIfAbsent(
                range,
                unused -> parse(
                        range.contains("{")
                                ? range
                                : load.function().ir().module().definition(range)));
        return bounds.isEmpty() || bounds.get(0).width() == width ? bounds : List.of();
    }

    private static List<Bits> parse(String node) {
        List<Bits> bounds = new ArrayList<>();
        for (Matcher bound = BOUND.matcher(node); bound.find(); ) {
            int width = Integer.parseInt(bound.group(1));
            if (width > 0 && (bounds.isEmpty() || bounds.get(0).width() == width)) {
                bounds.add(Bits.of(width, new BigInteger(bound.group(2))));
            }
        }
        return bounds;
    }
}
