package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Reads the {@code !range} metadata of a load. */
final class ValueRanges {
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
        for (String bound : node.substring(node.indexOf('{') + 1).split("[,}]", -1)) {
            String[] typeAndValue = bound.strip().split("\\s+", -1);
            if (typeAndValue.length == 2 && typeAndValue[0].equals("i" + width) && typeAndValue[1].matches("-?\\d+")) {
                bounds.add(Bits.of(width, new BigInteger(typeAndValue[1])));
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
