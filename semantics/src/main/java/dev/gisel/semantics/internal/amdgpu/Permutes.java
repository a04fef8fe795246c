package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Swizzles and permutes, as intrinsics and as selected. */
final class Permutes {
    private static final int ROW = 16;
    private static final int HALF_WAVE = 32;

    private Permutes() {}

    static @Nullable Meaning find(String name) {
        return switch (name) {
            case "ds.swizzle", "DS_SWIZZLE_B32" -> inEachLane(Permutes::swizzle);
            case "ds.bpermute", "DS_BPERMUTE_B32" -> inEachLane(lane -> pull(lane, false));
            case "ds.bpermute.fi.b32", "DS_BPERMUTE_FI_B32" -> inEachLane(lane -> pull(lane, true));
            case "ds.permute", "DS_PERMUTE_B32" -> inEachLane(Permutes::push);
            case "wave.shuffle" -> inEachLane(Permutes::shuffle);
            case "permlane16", "permlane16.var", "V_PERMLANE16_B32_e64", "V_PERMLANE16_VAR_B32_e64" ->
                withinRow(name, 0);
            case "permlanex16", "permlanex16.var", "V_PERMLANEX16_B32_e64", "V_PERMLANEX16_VAR_B32_e64" ->
                withinRow(name, ROW);
            case "permlane64", "V_PERMLANE64_B32" -> inEachLane(Permutes::otherHalf);
            case "permlane16.swap", "V_PERMLANE16_SWAP_B32_e32", "V_PERMLANE16_SWAP_B32_e64" ->
                inEachLane(lane -> swap(lane, ROW));
            case "permlane32.swap", "V_PERMLANE32_SWAP_B32_e32", "V_PERMLANE32_SWAP_B32_e64" ->
                inEachLane(lane -> swap(lane, HALF_WAVE));
            default -> null;
        };
    }

    private static Value fetch(Lane lane, int source, int from, boolean fetchesIdle) {
        return Dpp.from(lane, Operands.source(lane.instr(), source), from, fetchesIdle, true)
                .value();
    }

    private static void swizzle(Lane lane) {
        int pattern = (int) Operands.number(lane, 1) & 0xFFFF;
        int own = lane.index() % HALF_WAVE;
        int mask = pattern & 31;
        int second = pattern >> 5 & 31;
        int from;
        if (pattern < 0x8000) {
            from = ((own & mask) | second) ^ (pattern >> 10);
        } else if (pattern < 0xC000 || Gpu.of(lane.instr()).generation() < 9) {
            from = (own & ~3) | (pattern >> (2 * (own & 3)) & 3);
        } else if (pattern < 0xE000) {
            from = (own & mask) | ((own + ((pattern & 0x400) == 0 ? second : -second)) & ~mask & 31);
        } else {
            from = (own & mask) | (Integer.reverse(own) >>> 27 >> Integer.bitCount(mask));
        }
        lane.out(0, fetch(lane, 0, (lane.index() & HALF_WAVE) | from, false));
    }

    /** Returns the lane that one lane's address names. On GFX10 and GFX11, that lies in its own half of the wave. */
    private static Value addressed(Lane lane, int asking) {
        int generation = Gpu.of(lane.instr()).generation();
        int reach =
                generation == 10 || generation == 11 ? HALF_WAVE : lane.wave().lanes();
        Value address =
                lane.wave().read(Operands.source(lane.instr(), 0), asking).low(8);
        int bits = Integer.numberOfTrailingZeros(reach);
        return Value.of(8, asking)
                .with(
                        0,
                        address.add(address.like(Sources.immediate(lane, "offset", 0xFFFF)))
                                .extract(2, bits));
    }

    private static void pull(Lane lane, boolean fetchesIdle) {
        Value from = addressed(lane, lane.index());
        lane.out(0, fetch(lane, 1, (int) from.asLong(), fetchesIdle).dependingOn(from));
        acceptM0(lane);
    }

    /** These use LDS's wires and not its memory, so its bound does not matter. */
    private static void acceptM0(Lane lane) {
        lane.wave().read(Registers.M0, 0);
    }

    /** Of several lanes that send to one, the highest wins. */
    private static void push(Lane lane) {
        Value received = Value.of(32, 0);
        for (int sender : Wave.lanesIn(lane.wave().running())) {
            received = addressed(lane, sender)
                    .eq(Value.of(8, lane.index()))
                    .select(fetch(lane, 1, sender, false), received);
        }
        lane.out(0, received);
    }

    private static void shuffle(Lane lane) {
        Value from = Operands.value(lane, 1);
        Value value = fetch(lane, 0, (int) (from.asLong() % lane.wave().lanes()), true);
        lane.out(
                0,
                value.dependingOn(from).undefinedIf(from.asLong() >= lane.wave().lanes()));
    }

    /** Each lane picks by a nibble: its own of two scalars, or the lowest of a vector register. */
    private static Meaning withinRow(String name, int otherRow) {
        int selectors = Operands.asOpcode(name).contains("VAR") ? 1 : 2;
        return inEachLane(lane -> {
            Instr instr = lane.instr();
            boolean isGeneric = instr.isGeneric();
            IntFunction<Operand> source =
                    index -> isGeneric ? Operands.source(instr, 1 + index) : Operands.required(instr, "src" + index);
            Value place = selectors == 1
                    ? Sources.read(lane, source.apply(1), 4)
                    : Operands.uniform(lane.wave(), source.apply(1))
                            .below(Operands.uniform(lane.wave(), source.apply(2)))
                            .extract(4 * (lane.index() % ROW), 4);
            IntPredicate flag = index -> isGeneric
                    ? Operands.number(lane, 2 + selectors + index) != 0
                    : Operands.hasModifier(lane, index, Operands.SELECT_HIGH);
            int from = ((lane.index() & -ROW) ^ otherRow) + (int) place.asLong();
            Value old = isGeneric ? Operands.value(lane, 0) : Operands.named(lane, "vdst_in", 32);
            lane.out(
                    0,
                    Dpp.from(lane, source.apply(0), from, flag.test(0), flag.test(1))
                            .or(old)
                            .dependingOn(place));
        });
    }

    /** With 32 lanes the instruction does nothing, and so leaves its result undefined. */
    private static void otherHalf(Lane lane) {
        Value value = fetch(lane, 0, (lane.index() ^ HALF_WAVE) % lane.wave().lanes(), true);
        lane.out(0, value.undefinedIf(lane.wave().lanes() == HALF_WAVE));
    }

    /** The first register's upper rows change places with the second's lower ones. */
    private static void swap(Lane lane, int distance) {
        Instr instr = lane.instr();
        boolean fetchesIdle = instr.isGeneric() ? Operands.number(lane, 2) != 0 : Operands.flag(lane, "fi");
        boolean takesZero = instr.isGeneric() ? Operands.number(lane, 3) != 0 : Operands.flag(lane, "bound_ctrl");
        int changed = (lane.index() & distance) != 0 ? 0 : 1;
        int from = (lane.index() ^ distance) % lane.wave().lanes();
        lane.out(
                changed,
                Dpp.from(lane, Operands.source(instr, 1 - changed), from, fetchesIdle, takesZero)
                        .or(Operands.value(lane, changed)));
        lane.out(1 - changed, Operands.value(lane, 1 - changed));
    }
}
