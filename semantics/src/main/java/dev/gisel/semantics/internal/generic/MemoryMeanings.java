package dev.gisel.semantics.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.LLT;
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
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Loads, stores and atomics. Alignment is not checked. */
public final class MemoryMeanings {
    private static final int LONGEST_COPY = 1 << 12;
    private static final Map<Generic, Generic> SIMPLE_ATOMICS = Map.of(
            G_ATOMICRMW_ADD,
            G_ADD,
            G_ATOMICRMW_AND,
            G_AND,
            G_ATOMICRMW_OR,
            G_OR,
            G_ATOMICRMW_XOR,
            G_XOR,
            G_ATOMICRMW_MIN,
            G_SMIN,
            G_ATOMICRMW_MAX,
            G_SMAX,
            G_ATOMICRMW_UMIN,
            G_UMIN,
            G_ATOMICRMW_UMAX,
            G_UMAX);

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
        SIMPLE_ATOMICS.forEach((opcode, step) ->
                table.put(opcode, atomic((old, operand) -> StructureMeanings.combine(step, old, operand))));
        table.put(G_ATOMICRMW_XCHG, atomic((old, operand) -> operand));
        table.put(G_ATOMICRMW_SUB, atomic(Value::sub));
        table.put(
                G_ATOMICRMW_USUB_COND,
                atomic((old, step) -> old.less(false, step).select(old, old.sub(step))));
        table.put(
                G_ATOMICRMW_USUB_SAT,
                atomic((old, step) -> old.less(false, step).select(old.like(0), old.sub(step))));
        table.put(G_ATOMICRMW_NAND, atomic((old, operand) -> old.and(operand).not()));
        table.put(
                G_ATOMICRMW_UINC_WRAP,
                atomic((old, limit) -> old.less(false, limit).select(old.add(old.like(1)), old.like(0))));
        table.put(
                G_ATOMICRMW_UDEC_WRAP,
                atomic((old, limit) -> old.isZero().or(limit.less(false, old)).select(limit, old.sub(old.like(1)))));
        table.put(G_ATOMIC_CMPXCHG, inEachLane(lane -> lane.out(0, exchange(lane, 1, lane.in(2), lane.in(3)))));
        table.put(G_ATOMIC_CMPXCHG_WITH_SUCCESS, inEachLane(lane -> {
            Value old = exchange(lane, 2, lane.in(3), lane.in(4));
            lane.out(0, old);
            lane.out(1, old.eq(lane.in(3)));
        }));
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

    private static Memory.Space space(Lane lane, int pointer) {
        return lane.wave().model().space(lane.instr().type(pointer).addressSpace());
    }

    /** An access that wraps around its address space is undefined behaviour. */
    private static Value address(Lane lane, int pointer, int bytes) {
        Value address = lane.in(pointer);
        lane.undefinedBehaviourIf(address.plain().add(address.like(bytes)).less(false, address.plain()));
        return address;
    }

    /** A vector's elements are extended one by one, and are packed in memory whether or not it is said to hold a vector. */
    private static Value extended(Lane lane, UnaryOperator<Value> extension) {
        LLT stored = storedType(lane.instr());
        Value bytes = lane.load(space(lane, 1), address(lane, 1, stored.bytes()), stored.bytes());
        Value value = Value.join(bytes.low(stored.size()).split(stored.elementSize()).stream()
                .map(extension)
                .toList());
        // Padding that no store of this type left behind makes the load undefined.
        return stored.size() == bytes.width() ? value : value.poisonIf(Integers.overflows(false, bytes, stored.size()));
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

    private static Meaning atomic(BinaryOperator<Value> change) {
        return inEachLane(lane ->
                lane.out(0, update(lane, 1, lane.in(2).width(), old -> change.apply(old, lane.in(2)))));
    }

    /** Compares and exchanges at the pointer in an operand, and returns the old value. */
    public static Value exchange(Lane lane, int pointer, Value expected, Value replacement) {
        return update(lane, pointer, expected.width(), old -> old.eq(expected).select(replacement, old));
    }

    private static Value update(Lane lane, int pointer, int width, UnaryOperator<Value> change) {
        if (width % 8 != 0) {
            throw Undecided.notModelled("an atomic of " + width + " bits");
        }
        Value address = address(lane, pointer, width / 8);
        Value old = lane.load(space(lane, pointer), address, width / 8);
        lane.store(space(lane, pointer), address, change.apply(old));
        return old;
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
                    : lane.load(space(lane, 1), address(lane, 1, bytes), bytes);
            lane.store(space(lane, 0), address(lane, 0, bytes), data);
        }
    }
}
