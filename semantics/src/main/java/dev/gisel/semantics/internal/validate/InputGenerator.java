package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Abi;
import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws a function's inputs: its registers, a partial exec mask, and for a kernel its launch. */
final class InputGenerator {
    private static final int FEW_LANES = 6;

    /** Physical registers that the original reads as one value, lowest first, and the size of its elements. */
    private record Argument(List<Reg> dwords, int size, int elementSize) {}

    private final MachineFunction function;
    private final boolean needsDispatch;
    private final boolean makesEvents;
    private final List<Abi.Parameter> parameters;
    private final WaveModel model;
    private final Reg exec;
    private final int lanes;
    private final Map<Reg, Long> masks;
    private final InputNumbers numbers;
    private final List<Argument> scalars = new ArrayList<>();
    private final List<Argument> vectors = new ArrayList<>();
    private final Set<Reg> furtherDwords = new LinkedHashSet<>();
    private final Set<Reg> arguments = new HashSet<>();

    /** Every register that either function names is an input, since nobody has set it. */
    InputGenerator(MachineFunction function, MachineFunction other, WaveModel model) {
        this.model = model;
        this.function = function;
        needsDispatch = model.abi().needsDispatch(function);
        parameters =
                needsDispatch && model.abi().isKernel(function) ? model.abi().parameters(function) : List.of();
        makesEvents = Stream.of(function, other).flatMap(Footprint::instrs).anyMatch(model.abi()::leavesTheFunction);
        exec = model.exec(function);
        lanes = model.laneCount(function);
        masks = model.inputMasks(function);
        numbers = new InputNumbers(function, other);
        Footprint.instrs(function).forEach(this::notePair);
        Footprint.instrs(function).forEach(this::noteArguments);
        furtherDwords.addAll(Footprint.dwordsNamedBy(function, model));
        furtherDwords.addAll(Footprint.dwordsNamedBy(other, model));
        model.scratchRegisters().forEach(reg -> furtherDwords.addAll(model.dwordsOf(reg)));
    }

    /** A calling convention passes a double or a pointer in two registers, whose copies are then joined. */
    private void notePair(Instr instr) {
        if (!instr.is(Generic.G_MERGE_VALUES) && !instr.is(Generic.REG_SEQUENCE)) {
            return;
        }
        List<Reg> halves = instr.registersRead().stream()
                .map(part -> part.def(Generic.COPY))
                .filter(Objects::nonNull)
                .map(copy -> copy.reg(1))
                .filter(reg ->
                        Footprint.holdsValue(reg, model) && reg.size() == Integer.SIZE && !arguments.contains(reg))
                .distinct()
                .toList();
        if (halves.size() == 2
                && instr.reg(0).size() == Long.SIZE
                && model.isPerLane(halves.get(0)) == model.isPerLane(halves.get(1))) {
            add(new Argument(halves, Long.SIZE, Long.SIZE));
        }
    }

    private void noteArguments(Instr instr) {
        for (Operand operand : instr.operands()) {
            if (operand.isUse() && !operand.isImplicit() && Footprint.holdsValue(operand.reg(), model)) {
                int size = operand.reg().size();
                int element = instr.is(Generic.COPY) ? instr.type(0).elementSize() : 0;
                add(new Argument(
                        model.dwordsOf(operand.reg()), size, element > 1 && size % element == 0 ? element : size));
            }
        }
    }

    private void add(Argument argument) {
        if (arguments.addAll(argument.dwords)) {
            (model.isPerLane(argument.dwords.get(0)) ? vectors : scalars).add(argument);
        }
    }

    boolean draws(Set<Reg> dwords) {
        return furtherDwords.containsAll(dwords);
    }

    /** Whether the original has this dword as an explicit source. */
    boolean isArgument(Reg dword) {
        return arguments.contains(dword);
    }

    /** Returns the same inputs for the same seed, which must not be 0. */
    Inputs draw(long seed) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong());
        Inputs inputs = new Inputs();
        inputs.seed = seed;
        inputs.racesAreUndefined = true;
        inputs.isOriginal = true;
        inputs.stepLimit = 20_000;
        inputs.nonresidentLanes = random.nextLong();
        long active = seed % 16 == 1 || (numbers.seeksHardFloats(seed) && seed % 16 < 8) ? -1 : 0;
        for (int lane = 0; lane < FEW_LANES; lane++) {
            active |= 1L << random.nextInt(seed % 4 == 0 ? 8 : lanes);
        }
        inputs.callsAreOpaque = makesEvents;
        if (needsDispatch) {
            Dispatch dispatch = LaunchInputs.dispatch(function, model, random, seed);
            inputs.dispatch = dispatch;
            active &= dispatch.occupied(lanes);
            active |= active == 0 || seed % 2 == 0 ? 1 : 0;
            LaunchInputs.arguments(
                    parameters,
                    inputs,
                    random,
                    width -> numbers.element(random, width).bits());
        }
        inputs.registers.put(exec, List.of(Bits.of(lanes, active)));
        drawArguments(inputs, random);
        for (Reg dword : furtherDwords) {
            if (!inputs.registers.containsKey(dword)) {
                Value value =
                        dword.size() == 1 ? Value.of(random.nextBoolean()) : numbers.element(random, dword.size());
                inputs.registers.put(dword, List.of(dwordOf(orConstant(value, seed, random), List.of(dword), dword)));
            }
        }
        return inputs;
    }

    /** A scalar is drawn only once a wave, too seldom to meet a large constant by chance. */
    private Value orConstant(Value drawn, long seed, SplittableRandom random) {
        List<Bits> constants = numbers.largeConstants();
        return seed % 4 == 1 && !constants.isEmpty() && random.nextBoolean()
                ? Value.of(constants.get((int) (seed / 4 % constants.size()))).sext(drawn.width())
                : drawn;
    }

    private void drawArguments(Inputs inputs, SplittableRandom random) {
        long seed = inputs.seed;
        List<Value> shared = row(scalars, random, seed, 0, List.of());
        for (int index = 0; index < scalars.size(); index++) {
            Argument scalar = scalars.get(index);
            Value value = orConstant(shared.get(index), seed, random);
            scalar.dwords.forEach(
                    dword -> inputs.registers.putIfAbsent(dword, List.of(dwordOf(value, scalar.dwords, dword))));
        }
        // Sharing values among lanes makes waterfall loops take several at once.
        int count = seed % 4 == 3 ? 2 : lanes;
        long laneSeed = random.nextLong();
        List<List<Value>> rows =
                onDemand(count, lane -> row(vectors, new SplittableRandom(laneSeed + lane), seed, lane, shared));
        for (int index = 0; index < vectors.size(); index++) {
            Argument vector = vectors.get(index);
            int position = shared.size() + index;
            for (Reg dword : vector.dwords) {
                inputs.registers.putIfAbsent(
                        dword, onDemand(count, lane -> dwordOf(rows.get(lane).get(position), vector.dwords, dword)));
            }
        }
    }

    /** Most lanes are idle, and their values are never drawn. */
    private static <T> List<T> onDemand(int size, IntFunction<T> element) {
        List<@Nullable T> made = new ArrayList<>(Collections.nCopies(size, null));
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                T known = made.get(index);
                if (known == null) {
                    known = element.apply(index);
                    made.set(index, known);
                }
                return known;
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    /** Returns earlier values, and after them one for each of some arguments. */
    private List<Value> row(List<Argument> some, SplittableRandom random, long seed, int lane, List<Value> earlier) {
        List<Value> row = new ArrayList<>(earlier);
        Value last = earlier.isEmpty() ? null : earlier.get(earlier.size() - 1);
        for (Argument argument : some) {
            if (numbers.seeksHardFloats(seed)) {
                row.add(numbers.hardFloats(random, argument.size, seed, lane, row.size()));
                continue;
            }
            List<Value> elements = new ArrayList<>();
            for (int offset = 0; offset < argument.size; offset += argument.elementSize) {
                last = numbers.elementAfter(random, argument.elementSize, last);
                elements.add(last);
            }
            row.add(Value.join(elements));
        }
        return row;
    }

    private Bits dwordOf(Value value, List<Reg> dwords, Reg dword) {
        Value part = value.extract(Integer.SIZE * dwords.indexOf(dword), dword.size());
        return Bits.of(dword.size(), part.asLong() & masks.getOrDefault(dword, -1L));
    }

    /** Returns the same inputs with a few bits in each register. */
    Inputs withSmallRegisters(Inputs inputs) {
        SplittableRandom random = new SplittableRandom(inputs.seed);
        Inputs small = inputs.copy();
        small.registers.replaceAll((reg, values) -> reg == exec
                ? values
                : Stream.generate(() -> Bits.of(
                                reg.size(),
                                (random.nextInt(3) == 0 ? 0 : random.nextInt(13)) & masks.getOrDefault(reg, -1L)))
                        .limit(values.size())
                        .toList());
        return small;
    }

    /** Returns inputs near those of a run, so that they mostly go where one of its lanes went, and then perhaps further. */
    Inputs bredFrom(Wave run, int lane, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Inputs parent = run.inputs();
        Inputs child = draw(seed);
        child.registers.replaceAll((reg, drawn) -> {
            List<Bits> kept = parent.registers.getOrDefault(reg, drawn);
            if (reg == exec) {
                return parent.dispatch == null ? drawn : kept;
            }
            if (!model.isPerLane(reg) || !isArgument(reg)) {
                return random.nextInt(4) == 0 ? drawn : kept;
            }
            long laneSeed = random.nextLong();
            Bits own = kept.get(lane % kept.size());
            return onDemand(lanes, each -> {
                SplittableRandom ofLane = new SplittableRandom(laneSeed + each);
                long stirred = ofLane.nextLong() >>> Integer.SIZE >>> ofLane.nextInt(Integer.SIZE + 8);
                return ofLane.nextInt(4) == 0
                        ? drawn.get(each % drawn.size())
                        : own.xor(Bits.of(own.width(), stirred & masks.getOrDefault(reg, -1L)));
            });
        });
        child.seed = parent.seed;
        child.dispatch = parent.dispatch;
        boolean keepsArguments = random.nextBoolean();
        parent.bytes.forEach(keepsArguments ? child.bytes::put : child.bytes::putIfAbsent);
        List<Memory.Place> loaded = List.copyOf(run.memory().arbitraryDwords());
        if (!loaded.isEmpty() && random.nextBoolean()) {
            Value value = random.nextInt(4) == 0
                    ? Value.of(Integer.SIZE, random.nextInt(2))
                    : numbers.nearConstant(random, Integer.SIZE);
            child.put(loaded.get(random.nextInt(loaded.size())), value.bits());
        }
        return child;
    }
}
