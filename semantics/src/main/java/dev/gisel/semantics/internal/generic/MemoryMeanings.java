package dev.gisel.semantics.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.analysis.ValueRanges;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Loads, stores and copies. Alignment is not checked. */
public final class MemoryMeanings {
    private static final int LONGEST_COPY = 1 << 12;

    private MemoryMeanings() {}

    static void addTo(Map<Generic, Meaning> table) {
        table.put(
                G_LOAD,
                inEachLane(lane -> lane.out(
                        0,
                        extended(
                                lane,
                                value -> lane.wave()
                                        .fit(value, lane.instr().type(0).elementSize())))));
        table.put(
                G_ZEXTLOAD,
                inEachLane(lane -> lane.out(
                        0,
                        extended(lane, value -> value.zext(lane.instr().type(0).elementSize())))));
        table.put(
                G_SEXTLOAD,
                inEachLane(lane -> lane.out(
                        0,
                        extended(lane, value -> value.sext(lane.instr().type(0).elementSize())))));
        table.put(G_STORE, inEachLane(lane -> store(lane, Value::low)));
        table.put(
                G_FPEXTLOAD,
                inEachLane(lane -> lane.out(
                        0,
                        extended(
                                lane,
                                value -> floatsIn(lane)
                                        .convert(lane.instr().type(0).elementSize(), value)))));
        table.put(
                G_FPTRUNCSTORE,
                inEachLane(lane -> store(lane, (value, bits) -> floatsIn(lane).convert(bits, value))));
        for (Generic opcode : List.of(G_MEMCPY, G_MEMCPY_INLINE, G_MEMMOVE, G_MEMSET, G_MEMSET_INLINE)) {
            table.put(opcode, inEachLane(MemoryMeanings::copyOrFill));
        }
    }

    private static Floats floatsIn(Lane lane) {
        Floats floats = lane.wave().floats();
        return lane.instr().memOperand().typeWithKind().kind() == LLT.Kind.BFLOAT ? floats.inBfloat() : floats;
    }

    private static boolean fills(Instr instr) {
        return instr.is(G_MEMSET) || instr.is(G_MEMSET_INLINE);
    }

    static Memory.Space space(Lane lane, int pointer) {
        return lane.wave().model().space(lane.instr().type(pointer).addressSpace());
    }

    /** An access that wraps around its address space is undefined behaviour. */
    static Value address(Lane lane, int pointer, int bytes) {
        Value address = lane.in(pointer);
        // A pass may give the original's undefined bits any value.
        Value highest = lane.wave().inputs().isOriginal && address.isConcrete() && !address.isReliable()
                ? Value.of(address.bits().or(address.unreliableBits()))
                : address.plain();
        lane.undefinedBehaviourIf(highest.add(address.like(bytes)).less(false, highest));
        return address;
    }

    /** Loads from the pointer in an operand. */
    public static Value load(Lane lane, int pointer, int bytes) {
        return lane.load(space(lane, pointer), address(lane, pointer, bytes), bytes);
    }

    /** A vector's elements are extended one by one, and are packed in memory whether or not it is said to hold a vector. */
    private static Value extended(Lane lane, UnaryOperator<Value> extension) {
        LLT stored = storedType(lane.instr());
        Value bytes = load(lane, 1, stored.bytes());
        Value value = Value.join(bytes.low(stored.size()).split(stored.elementSize()).stream()
                .map(element -> inRange(lane, element))
                .map(extension)
                .toList());
        // Padding that no store of this type left behind makes the load undefined.
        return stored.size() == bytes.width() ? value : value.poisonIf(Integers.overflows(false, bytes, stored.size()));
    }

    /** A pass may rely on a load's {@code !range}: any other value is poison. */
    private static Value inRange(Lane lane, Value element) {
        List<Bits> bounds =
                lane.wave().inputs().isOriginal ? ValueRanges.bounds(lane.instr(), element.width()) : List.of();
        Value isInside = Value.of(bounds.isEmpty());
        for (int index = 0; index + 1 < bounds.size(); index += 2) {
            Value start = Value.of(bounds.get(index));
            isInside = isInside.or(element.plain()
                    .sub(start)
                    .less(false, Value.of(bounds.get(index + 1)).sub(start)));
        }
        return element.poisonIf(isInside.not());
    }

    private static LLT storedType(Instr instr) {
        LLT value = instr.type(0);
        LLT stored = instr.memOperand().type();
        if (stored.bytes() == value.bytes() && stored.size() >= value.size()) {
            return value;
        }
        if (!stored.isValid() || (value.isVector() && stored.count() != value.count())) {
            throw Undecided.notModelled(
                    "an access of " + value + " as " + (stored.isValid() ? stored : "an unknown size"));
        }
        return value.withElementSize(stored.size() / value.count());
    }

    private static void store(Lane lane, BiFunction<Value, Integer, Value> narrowing) {
        LLT stored = storedType(lane.instr());
        Value value = Value.join(lane.in(0).split(lane.instr().type(0).elementSize()).stream()
                .map(element -> narrowing.apply(element, stored.elementSize()))
                .toList());
        Value padded = lane.wave()
                .floats()
                .freeIn(
                        value.zext(8 * stored.bytes()),
                        Value.of(Bits.lowOnes(8 * stored.bytes(), stored.size()).not()));
        lane.store(space(lane, 1), address(lane, 1, stored.bytes()), padded);
    }

    /** A copy need not be done in one step: lanes race, and only a move may overlap its own source. */
    private static boolean readsWhatIsWritten(Lane lane, int bytes) {
        if (fills(lane.instr())) {
            return false;
        }
        long source = lane.in(1).asLong();
        return Arrays.stream(Wave.lanesIn(lane.wave().running()))
                .filter(other -> other != lane.index() || !lane.instr().is(G_MEMMOVE))
                .mapToLong(other -> lane.wave().read(lane.instr().reg(0), other).asLong() - source)
                .anyMatch(distance -> distance > -bytes && distance < bytes);
    }

    private static void copyOrFill(Lane lane) {
        int bytes = lane.in(2).bits().atMost(LONGEST_COPY + 1);
        if (bytes > LONGEST_COPY) {
            throw Undecided.ofInput("copying more than " + LONGEST_COPY + " bytes is not modelled");
        }
        // The last operand only allows a tail call, and an empty copy needs no pointers.
        lane.instr().operands().subList(0, lane.instr().explicitCount()).forEach(lane.wave()::accept);
        if (bytes > 0) {
            lane.undefinedBehaviourIf(lane.wave().inputs().racesAreUndefined && readsWhatIsWritten(lane, bytes));
            Value data = fills(lane.instr())
                    ? Value.join(Collections.nCopies(bytes, lane.in(1).low(8)))
                    : load(lane, 1, bytes);
            lane.store(space(lane, 0), address(lane, 0, bytes), data);
        }
    }
}
