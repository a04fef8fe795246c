package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One lane's access through a buffer descriptor. Dwords beyond the buffer's records read as zero and are not stored.
 * Formats are not decoded: each component is a dword in memory, of which d16 keeps the low half.
 *
 * @param index the record, or null for an access by offset alone
 * @param offset the sum of the vector, scalar and immediate offsets
 */
record BufferAccess(Lane lane, Value descriptor, @Nullable Value index, Value offset) {
    /**
     * How the data lies in registers.
     *
     * @param bytes how many are accessed in memory
     * @param componentBits for d16, the distance between components in registers: 16 or 32; or else 0
     */
    record Layout(int bytes, int componentBits, boolean signed, boolean tfe) {}

    /** The top bit of an intrinsic's policy, with its sign. The memory operand says the same. */
    private static final long VOLATILE = -1L << 31;

    private static final int SWIZZLE_BITS = 62;
    private static final int ADD_LANE_BIT = 119;

    /** Masks that keep a descriptor's dwords within what is modelled. */
    static final List<Long> PLAIN_DESCRIPTOR =
            List.of(-1L, ~(3L << (SWIZZLE_BITS - 32)), -1L, ~(1L << (ADD_LANE_BIT - 96)));

    BufferAccess {
        Value swizzles = descriptor.extract(SWIZZLE_BITS, 2).below(descriptor.bit(ADD_LANE_BIT));
        if (swizzles.isReliable() && swizzles.isTrue()) {
            throw Undecided.ofInput("a swizzled buffer is not modelled");
        }
        if (Gpu.of(lane.instr()).has("45-bit-num-records-buffer-resource")) {
            throw Undecided.notModelled("this GPU's buffer descriptor");
        }
    }

    /**
     * Reads the cache policy, and notes it with the format for the lane's accesses.
     *
     * @param policy the operand that holds it, or null
     * @param format words for the format, or empty
     */
    static void setManner(Lane lane, @Nullable Operand policy, String format) {
        boolean hasScopes = Gpu.of(lane.instr()).generation() >= 12;
        long bits = policy == null ? 0 : lane.wave().immediate(policy, hasScopes ? 0x1f : 0x17);
        // An atomic's lowest bit only says whether it returns a value.
        bits &= AmdgpuModel.nameOf(lane.instr()).matches("(?i).*atomic(?!.buffer).*") ? ~1 : -1;
        // This bit only keeps the compiler from merging accesses; the descriptor says whether a buffer is swizzled.
        boolean keptApart = Sources.immediate(lane, "swz", 1) != 0;
        if (policy != null && lane.instr().isGeneric()) {
            keptApart = lane.wave().immediate(policy, hasScopes ? 0x40 : 0x8) != 0;
            lane.wave().immediate(policy, VOLATILE);
        }
        String words =
                (format + (bits == 0 ? "" : " policy 0x" + Long.toHexString(bits)) + (keptApart ? " swz" : "")).strip();
        lane.setManner(words.isEmpty() ? Memory.PLAIN : words);
    }

    /** Words the format: the one in an operand, or else the descriptor's. */
    static String format(Lane lane, @Nullable Operand own, boolean d16) {
        return (d16 ? "d16 " : "") + "format"
                + (own == null ? "" : " " + lane.wave().immediate(own));
    }

    private Value stride() {
        return descriptor.extract(48, 14).zext(64);
    }

    private Value address(int at) {
        Value start =
                descriptor.low(48).zext(64).add(offset.add(offset.like(at)).zext(64));
        start = start.dependingOn(descriptor.extract(SWIZZLE_BITS, 2)).dependingOn(descriptor.bit(ADD_LANE_BIT));
        return index == null ? start : start.add(index.zext(64).mul(stride()));
    }

    private Value isInside(int at, int bytes) {
        Value records = descriptor.extract(64, 32);
        Value fits = records.zext(33)
                .less(false, offset.add(offset.like(at)).zext(33).add(Value.of(33, bytes)))
                .not();
        return index == null ? fits : stride().isZero().select(fits, index.less(false, records));
    }

    /** Returns the registers' contents: whole dwords, with the status last if there is one. */
    Value load(Layout layout) {
        boolean resident = !layout.tfe || (lane.wave().inputs().nonresidentLanes >>> lane.index() & 1) == 0;
        List<Value> parts = new ArrayList<>();
        for (int at = 0; at < layout.bytes; at += 4) {
            int bytes = Math.min(4, layout.bytes - at);
            Value data = isInside(at, bytes)
                    .and(Value.of(resident))
                    .select(lane.load(AmdgpuModel.GLOBAL, address(at), bytes), Value.of(8 * bytes, 0));
            parts.add(
                    layout.componentBits == 0
                            ? data.resize(layout.signed, 32)
                            : lane.wave().fit(data.low(16), layout.componentBits));
        }
        Value data = Value.join(parts);
        Value dwords = lane.wave().fit(data, (data.width() + 31) / 32 * 32);
        return layout.tfe ? dwords.below(Value.of(32, resident ? 0 : 1)) : dwords;
    }

    /** Changes a value atomically, and returns the old one. */
    Value update(int bytes, UnaryOperator<Value> change) {
        Value inside = isInside(0, bytes);
        lane.undefinedBehaviourIf(!inside.isReliable());
        if (!inside.isTrue()) {
            return Value.of(8 * bytes, 0);
        }
        Value old = lane.load(AmdgpuModel.GLOBAL, address(0), bytes);
        lane.store(AmdgpuModel.GLOBAL, address(0), change.apply(old));
        return old;
    }

    void store(Layout layout, Value data) {
        for (int at = 0; at < layout.bytes; at += 4) {
            int bytes = Math.min(4, layout.bytes - at);
            Value inside = isInside(at, bytes);
            lane.undefinedBehaviourIf(!inside.isReliable());
            int from = layout.componentBits == 0 ? 8 * at : at / 4 * layout.componentBits;
            Value padded = lane.wave().fit(data, Math.max(data.width(), from + 32));
            if (inside.isTrue()) {
                lane.store(
                        AmdgpuModel.GLOBAL,
                        address(at),
                        layout.componentBits == 0
                                ? padded.extract(from, 8 * bytes)
                                : padded.extract(from, 16).zext(32));
            }
        }
    }
}
