package dev.gisel.semantics.internal.generic;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Atomics: what each makes of the value in memory, for generic code and for a target's own instructions. */
public final class AtomicMeanings {
    private static final Map<Generic, BinaryOperator<Value>> INTEGERS = Map.ofEntries(
            Map.entry(Generic.G_ATOMICRMW_XCHG, (old, operand) -> operand),
            Map.entry(Generic.G_ATOMICRMW_ADD, Value::add),
            Map.entry(Generic.G_ATOMICRMW_SUB, Value::sub),
            Map.entry(Generic.G_ATOMICRMW_AND, Value::and),
            Map.entry(Generic.G_ATOMICRMW_OR, Value::or),
            Map.entry(Generic.G_ATOMICRMW_XOR, Value::xor),
            Map.entry(
                    Generic.G_ATOMICRMW_NAND, (old, operand) -> old.and(operand).not()),
            Map.entry(Generic.G_ATOMICRMW_MIN, (old, operand) -> Integers.min(true, old, operand)),
            Map.entry(Generic.G_ATOMICRMW_MAX, (old, operand) -> Integers.max(true, old, operand)),
            Map.entry(Generic.G_ATOMICRMW_UMIN, (old, operand) -> Integers.min(false, old, operand)),
            Map.entry(Generic.G_ATOMICRMW_UMAX, (old, operand) -> Integers.max(false, old, operand)),
            Map.entry(
                    Generic.G_ATOMICRMW_USUB_COND,
                    (old, step) -> old.less(false, step).select(old, old.sub(step))),
            Map.entry(
                    Generic.G_ATOMICRMW_USUB_SAT,
                    (old, step) -> old.less(false, step).select(old.like(0), old.sub(step))),
            Map.entry(
                    Generic.G_ATOMICRMW_UINC_WRAP,
                    (old, limit) -> old.less(false, limit).select(old.add(old.like(1)), old.like(0))),
            Map.entry(
                    Generic.G_ATOMICRMW_UDEC_WRAP,
                    (old, limit) -> old.isZero().or(limit.less(false, old)).select(limit, old.sub(old.like(1)))));
    private static final Map<Generic, Generic> FLOATS = Map.of(
            Generic.G_ATOMICRMW_FADD, Generic.G_FADD,
            Generic.G_ATOMICRMW_FSUB, Generic.G_FSUB,
            Generic.G_ATOMICRMW_FMIN, Generic.G_FMINNUM,
            Generic.G_ATOMICRMW_FMAX, Generic.G_FMAXNUM,
            Generic.G_ATOMICRMW_FMINIMUM, Generic.G_FMINIMUM,
            Generic.G_ATOMICRMW_FMAXIMUM, Generic.G_FMAXIMUM,
            Generic.G_ATOMICRMW_FMINIMUMNUM, Generic.G_FMINIMUMNUM,
            Generic.G_ATOMICRMW_FMAXIMUMNUM, Generic.G_FMAXIMUMNUM);

    private AtomicMeanings() {}

    static void addTo(Map<Generic, Meaning> table) {
        Stream.concat(INTEGERS.keySet().stream(), FLOATS.keySet().stream())
                .forEach(opcode -> table.put(opcode, modify(opcode, 1)));
        table.put(Generic.G_ATOMIC_CMPXCHG, inEachLane(lane -> lane.out(0, exchange(lane, 1, lane.in(2), lane.in(3)))));
        table.put(Generic.G_ATOMIC_CMPXCHG_WITH_SUCCESS, inEachLane(lane -> {
            Value old = exchange(lane, 2, lane.in(3), lane.in(4));
            lane.out(0, old);
            lane.out(1, old.eq(lane.in(3)));
        }));
    }

    /** Returns the meaning of an instruction that does what an opcode does, with the operand after its pointer. */
    public static Meaning modify(Generic opcode, int pointer) {
        return inEachLane(lane -> {
            Value operand = lane.in(pointer + 1);
            Floats floats = lane.wave().floats(lane.instr());
            int element = lane.instr().type(0).elementSize();
            lane.out(0, update(lane, pointer, operand.width(), old -> changed(opcode, floats, element, old, operand)));
        });
    }

    /** Returns the new value. Memory has its own ways with denormals, whatever the mode, so they give undefined results. */
    public static Value changed(Generic opcode, Floats floats, int elementBits, Value old, Value operand) {
        Generic step = FLOATS.get(opcode);
        if (step == null) {
            return Objects.requireNonNull(INTEGERS.get(opcode)).apply(old, operand);
        }
        List<Value> elements = old.split(elementBits);
        List<Value> operands = operand.split(elementBits);
        return Value.join(IntStream.range(0, elements.size())
                .mapToObj(index ->
                        FloatReductions.combine(step, floats.flushingAll(), elements.get(index), operands.get(index)))
                .toList());
    }

    /** Compares and exchanges at the pointer in an operand, and returns the old value. */
    public static Value exchange(Lane lane, int pointer, Value expected, Value replacement) {
        return update(lane, pointer, expected.width(), old -> old.eq(expected).select(replacement, old));
    }

    private static Value update(Lane lane, int pointer, int width, UnaryOperator<Value> change) {
        if (width % 8 != 0) {
            throw Undecided.notModelled("an atomic of " + width + " bits");
        }
        Memory.Space space = MemoryMeanings.space(lane, pointer);
        Value address = MemoryMeanings.address(lane, pointer, width / 8);
        Value old = lane.load(space, address, width / 8);
        lane.store(space, address, change.apply(old));
        return old;
    }
}
