package dev.gisel.semantics.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Copies, the opcodes that only move bits about, and branches. */
public final class StructureMeanings {
    private static final Map<Generic, Generic> REDUCTIONS = Map.of(
            G_VECREDUCE_ADD,
            G_ADD,
            G_VECREDUCE_MUL,
            G_MUL,
            G_VECREDUCE_AND,
            G_AND,
            G_VECREDUCE_OR,
            G_OR,
            G_VECREDUCE_XOR,
            G_XOR,
            G_VECREDUCE_SMIN,
            G_SMIN,
            G_VECREDUCE_SMAX,
            G_SMAX,
            G_VECREDUCE_UMIN,
            G_UMIN,
            G_VECREDUCE_UMAX,
            G_UMAX);

    private StructureMeanings() {}

    static void addTo(Map<Generic, Meaning> table) {
        for (Generic opcode : List.of(COPY, G_BITCAST, G_CONSTANT_FOLD_BARRIER)) {
            table.put(opcode, (wave, instr) -> copy(wave, instr, 1));
        }
        table.put(G_ASSERT_ALIGN, (wave, instr) -> {
            wave.accept(instr.operand(2));
            copy(wave, instr, 1);
        });
        for (Generic opcode : List.of(G_IMPLICIT_DEF, IMPLICIT_DEF)) {
            table.put(opcode, inEachLane(lane -> lane.out(0, undefined(lane))));
        }
        for (Generic opcode : List.of(G_MERGE_VALUES, G_BUILD_VECTOR, G_CONCAT_VECTORS, G_BUILD_VECTOR_TRUNC)) {
            table.put(opcode, inEachLane(StructureMeanings::merge));
        }
        for (Generic opcode : List.of(LIFETIME_START, LIFETIME_END, FAKE_USE, G_PREFETCH)) {
            table.put(opcode, Meaning.NO_EFFECT);
        }
        table.put(G_FENCE, (wave, instr) -> wave.synchronize(instr, "fence"));
        table.put(
                G_FREEZE,
                inEachLane(lane -> lane.out(
                        0, lane.in(1).frozen(undefined(lane).low(lane.in(1).width())))));
        table.put(G_UNMERGE_VALUES, inEachLane(lane -> {
            List<Value> parts =
                    lane.in(lane.instr().defCount()).split(lane.instr().type(0).size());
            for (int index = 0; index < parts.size(); index++) {
                lane.out(index, parts.get(index));
            }
        }));
        table.put(
                G_EXTRACT,
                inEachLane(lane -> lane.out(
                        0,
                        lane.in(1)
                                .extract(
                                        (int) lane.immediate(2),
                                        lane.instr().type(0).size()))));
        table.put(G_INSERT, inEachLane(lane -> lane.out(0, lane.in(1).with((int) lane.immediate(3), lane.in(2)))));
        table.put(G_EXTRACT_SUBVECTOR, inEachLane(lane -> {
            LLT part = lane.instr().type(0);
            lane.out(0, lane.in(1).extract((int) lane.immediate(2) * part.elementSize(), part.size()));
        }));
        table.put(
                G_INSERT_SUBVECTOR,
                inEachLane(lane -> lane.out(
                        0,
                        lane.in(1)
                                .with(
                                        (int) lane.immediate(3)
                                                * lane.instr().type(0).elementSize(),
                                        lane.in(2)))));
        table.put(G_EXTRACT_VECTOR_ELT, inEachLane(StructureMeanings::extractElement));
        table.put(G_INSERT_VECTOR_ELT, inEachLane(StructureMeanings::insertElement));
        table.put(G_SHUFFLE_VECTOR, inEachLane(StructureMeanings::shuffle));
        REDUCTIONS.forEach((opcode, step) -> table.put(
                opcode,
                inEachLane(lane -> lane.out(
                        0,
                        elements(lane, 1).stream()
                                .reduce((a, b) -> combine(step, a, b))
                                .orElseThrow()))));
        table.put(REG_SEQUENCE, inEachLane(StructureMeanings::sequence));
        table.put(
                INSERT_SUBREG,
                inEachLane(lane -> lane.out(
                        0,
                        withPart(
                                lane,
                                lane.wave().fit(lane.in(1), lane.instr().reg(0).size()),
                                2))));
        table.put(G_BR, (wave, instr) -> wave.jump(instr.operand(0).block()));
        table.put(G_BRCOND, StructureMeanings::branch);
    }

    /** Each element has bits of its own, which lets a proof take them one by one. */
    private static Value undefined(Lane lane) {
        int count = lane.instr().type(0).isVector() ? lane.instr().type(0).count() : 1;
        int width = lane.wave().widthOf(lane.instr().operand(0)) / count;
        return Value.join(
                Stream.generate(() -> lane.wave().undefined(width)).limit(count).toList());
    }

    /** Applies an integer opcode of two operands that needs no flags, as reductions do. */
    private static Value combine(Generic opcode, Value a, Value b) {
        return switch (opcode) {
            case G_ADD -> a.add(b);
            case G_MUL -> a.mul(b);
            case G_AND -> a.and(b);
            case G_OR -> a.or(b);
            case G_XOR -> a.xor(b);
            case G_SMIN, G_UMIN -> Integers.min(opcode == G_SMIN, a, b);
            default -> Integers.max(opcode == G_SMAX, a, b);
        };
    }

    /** Copies an operand to the result. A boolean becomes a lane mask, or the reverse, where the registers differ so. */
    public static void copy(Wave wave, Instr instr, int source) {
        Operand to = instr.operand(0);
        Operand from = instr.operand(source);
        boolean fromMask = holdsMask(wave, from, to);
        boolean toMask = holdsMask(wave, to, from);
        Lane.run(
                wave,
                instr,
                fromMask == toMask
                        ? !wave.model().isPerLane(to.reg())
                        : !toMask && !wave.model().isPerLane(to.reg()),
                lane -> {
                    Value value = wave.read(from, lane.index());
                    if (fromMask == toMask) {
                        boolean isCondition = !fromMask && from.reg().isPhysical() && value.width() == 1;
                        Value moved = instr.is(G_BITCAST) && wave.inputs().isOriginal
                                ? fillPoison(value, instr.type(0))
                                : value;
                        lane.outWhole(to, isCondition ? value.zext(wave.widthOf(to)) : moved);
                    } else if (toMask) {
                        lane.outBit(to, value.low(1));
                    } else {
                        lane.outWhole(to, value.bit(lane.index()));
                    }
                });
    }

    private static Value fillPoison(Value value, LLT type) {
        return value.isReliable()
                ? value
                : Value.join(value.split(type.elementSize()).stream()
                        .map(element -> element.poisonIf(element.isPoison()))
                        .toList());
    }

    /** An untyped scalar of the wave's size holds a mask if it is copied to or from a boolean that each lane has. */
    private static boolean holdsMask(Wave wave, Operand operand, Operand other) {
        WaveModel model = wave.model();
        boolean otherIsBoolean = model.isLaneMask(other.reg())
                || (other.reg().type() == LLT.S1
                        && model.isPerLane(other.reg())
                        && other.reg().bank() == null
                        && operand.reg().isPhysical()
                        && !operand.reg().name().matches("[a-z]+[0-9]+"));
        return model.isLaneMask(operand.reg())
                || (otherIsBoolean
                        && !operand.reg().type().isValid()
                        && !model.isPerLane(operand.reg())
                        && wave.widthOf(operand) >= wave.lanes());
    }

    private static void merge(Lane lane) {
        int count = lane.instr().explicitCount() - 1;
        List<Value> parts = new ArrayList<>(count);
        for (int index = 1; index <= count; index++) {
            parts.add(lane.in(index).low(lane.instr().type(0).size() / count));
        }
        lane.out(0, Value.join(parts));
    }

    private static List<Value> elements(Lane lane, int operand) {
        return lane.in(operand).split(lane.instr().type(operand).elementSize());
    }

    private static Value isAt(Value index, int position) {
        return index.isBelow(position + 1).and(index.isBelow(position).not());
    }

    private static void extractElement(Lane lane) {
        List<Value> elements = elements(lane, 1);
        Value index = lane.in(2);
        Value picked = elements.get(0);
        for (int position = 1; position < elements.size(); position++) {
            picked = isAt(index, position).select(elements.get(position), picked);
        }
        lane.out(0, picked.poisonIf(index.isBelow(elements.size()).not()));
    }

    private static void insertElement(Lane lane) {
        List<Value> elements = elements(lane, 1);
        Value element = lane.wave().fit(lane.in(2), elements.get(0).width());
        Value index = lane.in(3);
        for (int position = 0; position < elements.size(); position++) {
            elements.set(position, isAt(index, position).select(element, elements.get(position)));
        }
        lane.out(0, Value.join(elements).poisonIf(index.isBelow(elements.size()).not()));
    }

    private static void shuffle(Lane lane) {
        List<Value> elements = elements(lane, 1);
        elements.addAll(elements(lane, 2));
        lane.out(
                0,
                Value.join(Arrays.stream(lane.instr().operand(3).shuffleMask())
                        .mapToObj(index -> index < 0
                                ? lane.wave().undefined(elements.get(0).width())
                                : elements.get(index))
                        .toList()));
    }

    private static void sequence(Lane lane) {
        RegClass regClass = lane.instr().reg(0).regClass();
        Value whole =
                lane.wave().undefined(regClass == null ? lane.instr().reg(0).size() : regClass.size());
        for (int index = 1; index + 1 < lane.instr().explicitCount(); index += 2) {
            whole = withPart(lane, whole, index);
        }
        lane.out(0, whole);
    }

    private static Value withPart(Lane lane, Value whole, int operand) {
        lane.wave().accept(lane.instr().operand(operand + 1));
        SubRegIndex part = lane.instr().operand(operand + 1).subRegIndex();
        return whole.with(
                part.offset(),
                lane.wave().fit(lane.wave().read(lane.instr().operand(operand), lane.index()), part.size()));
    }

    private static void branch(Wave wave, Instr instr) {
        long[] taken = {0};
        Lane.run(
                wave,
                instr,
                !wave.model().isPerLane(instr.reg(0)) && !wave.model().isLaneMask(instr.reg(0)),
                lane -> {
                    Value condition = lane.in(0).low(1);
                    lane.undefinedBehaviourIf(!condition.isReliable());
                    taken[0] |= !condition.isTrue()
                            ? 0
                            : wave.model().isPerLane(instr.reg(0))
                                            || wave.model().isLaneMask(instr.reg(0))
                                    ? 1L << lane.index()
                                    : -1;
                });
        if (taken[0] != 0
                && (wave.exec() & ~taken[0]) != 0
                && wave.function().is(MachineFunction.Property.REG_BANK_SELECTED)) {
            throw new Undecided("lanes part at a plain branch, which has no meaning once banks are assigned");
        }
        if (taken[0] != 0) {
            wave.jump(instr.operand(1).block(), taken[0]);
        }
    }
}
