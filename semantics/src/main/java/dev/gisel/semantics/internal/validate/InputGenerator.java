package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.wave.Abi;
import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws a function's inputs: edge values, the constants of both its forms and their neighbours, random values, and partial exec masks. */
final class InputGenerator {
    private static final Pattern FLOAT_OPCODE =
            Pattern.compile("G_(STRICT_F|F(?!REEZE|SH|ENCE|RAME)|IS_FP|INTRINSIC_[RT]).*|.*_F(16|32|64).*");
    private static final int FEW_LANES = 6;

    private final MachineFunction function;
    private final boolean needsDispatch;
    private final boolean makesEvents;
    private final List<Abi.Parameter> parameters;
    private final WaveModel model;
    private final Reg exec;
    private final int lanes;
    private final Map<Reg, Long> masks;
    private final Map<Reg, Integer> elementSizes = new LinkedHashMap<>();
    private final Set<Reg> furtherDwords = new LinkedHashSet<>();
    private final Set<Reg> arguments = new HashSet<>();
    private final List<Bits> constants = new ArrayList<>();
    private final List<Bits> largeConstants;
    private final List<Integer> widths = new ArrayList<>();
    private final List<Integer> floatWidths = new ArrayList<>();

    /** Every register that either function names is an input, since nobody has set it. */
    InputGenerator(MachineFunction function, MachineFunction other, WaveModel model) {
        this.model = model;
        this.function = function;
        needsDispatch = model.abi().needsDispatch(function);
        parameters =
                needsDispatch && model.abi().isKernel(function) ? model.abi().parameters(function) : List.of();
        makesEvents = Stream.of(function, other)
                .flatMap(each -> each.blocks().stream())
                .flatMap(block -> block.instrs().stream())
                .anyMatch(model.abi()::leavesTheFunction);
        exec = model.exec(function);
        lanes = model.laneCount(function);
        masks = model.inputMasks(function);
        for (Block block : function.blocks()) {
            block.forEach(this::study);
        }
        elementSizes.keySet().forEach(reg -> arguments.addAll(model.dwordsOf(reg)));
        for (MachineFunction each : List.of(function, other)) {
            furtherDwords.addAll(Footprint.dwordsNamedBy(each, model));
            each.blocks().stream()
                    .flatMap(block -> block.instrs().stream())
                    .flatMap(instr -> instr.operands().stream())
                    .flatMap(InputGenerator::constantIn)
                    .distinct()
                    .forEach(constants::add);
        }
        largeConstants = constants.stream()
                .filter(constant -> constant.signed().bitLength() > 3)
                .distinct()
                .toList();
        model.scratchRegisters().forEach(reg -> furtherDwords.addAll(model.dwordsOf(reg)));
        function.regs().stream()
                .map(reg -> reg.type().elementSize())
                .filter(width -> width > 0)
                .distinct()
                .forEach(widths::add);
    }

    private static Stream<Bits> constantIn(Operand operand) {
        return switch (operand.kind()) {
            case INT_CONSTANT -> Stream.of(operand.intConstant());
            case FLOAT_CONSTANT -> Stream.of(operand.floatConstant().bits());
            case IMM -> Stream.of(Bits.of(Long.SIZE, operand.imm()));
            default -> Stream.of();
        };
    }

    private void study(Instr instr) {
        Matcher floats = FLOAT_OPCODE.matcher(instr.opcode().name());
        boolean hasFloats = floats.matches();
        for (Operand operand : instr.operands()) {
            if (hasFloats && operand.isReg()) {
                int width = floats.group(2) == null
                        ? operand.reg().type().elementSize()
                        : Integer.parseInt(floats.group(2));
                if (FloatInputs.isFormat(width) && !floatWidths.contains(width)) {
                    floatWidths.add(width);
                }
            }
            if (operand.isUse() && !operand.isImplicit() && Footprint.holdsValue(operand.reg(), model)) {
                int size = instr.is(Generic.COPY) ? instr.type(0).elementSize() : 0;
                elementSizes.putIfAbsent(
                        operand.reg(),
                        size > 1 && operand.reg().size() % size == 0
                                ? size
                                : operand.reg().size());
            }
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
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Inputs inputs = new Inputs();
        inputs.seed = seed;
        inputs.racesAreUndefined = true;
        inputs.isOriginal = true;
        inputs.stepLimit = 20_000;
        inputs.nonresidentLanes = random.nextLong();
        boolean seeksTies = !floatWidths.isEmpty() && seed % 8 == 2;
        long active = seed % 16 == 1 || (seeksTies && seed % 16 == 2) ? -1 : 0;
        for (int lane = 0; lane < FEW_LANES; lane++) {
            active |= 1L << random.nextInt(seed % 4 == 0 ? 8 : lanes);
        }
        inputs.callsAreOpaque = makesEvents;
        if (needsDispatch) {
            Dispatch dispatch = LaunchInputs.dispatch(function, model, random, seed);
            inputs.dispatch = dispatch;
            active &= dispatch.occupied(lanes);
            active |= active == 0 || seed % 2 == 0 ? 1 : 0;
            LaunchInputs.arguments(parameters, inputs, random, width -> element(random, width));
        }
        inputs.registers.put(exec, List.of(Bits.of(lanes, active)));
        Map<Reg, List<Bits>> drawn = new LinkedHashMap<>();
        Map<Integer, Bits> lastOfLane = new HashMap<>();
        elementSizes.forEach((reg, elementSize) -> {
            // Sharing values among lanes makes waterfall loops take several at once.
            int count = !model.isPerLane(reg) ? 1 : seed % 4 == 3 ? 2 : lanes;
            drawn.put(
                    reg,
                    IntStream.range(0, count)
                            .mapToObj(lane -> seeksTies
                                    ? partOfNearTie(random, reg.size(), lane + seed / 8, drawn.size())
                                    : register(random, reg.size(), elementSize, lastOfLane, lane))
                            .toList());
        });
        for (Reg dword : furtherDwords) {
            drawn.computeIfAbsent(
                    dword,
                    reg -> List.of(reg.size() == 1 ? Bits.of(1, random.nextInt(2)) : element(random, reg.size())));
        }
        if (seed % 4 == 1 && !largeConstants.isEmpty()) {
            // A scalar is drawn only once a wave, too seldom to meet a large constant by chance.
            Bits constant = largeConstants.get((int) (seed / 4 % largeConstants.size()));
            drawn.replaceAll((reg, values) ->
                    values.size() == 1 && random.nextBoolean() ? List.of(constant.sextOrTrunc(reg.size())) : values);
        }
        drawn.forEach((reg, values) -> {
            for (Reg dword : model.dwordsOf(reg)) {
                Bits mask = Bits.of(dword.size(), masks.getOrDefault(dword, -1L));
                int offset = dword.span().offset() - reg.span().offset();
                inputs.registers.putIfAbsent(
                        dword,
                        values.stream()
                                .map(value ->
                                        value.extract(offset, dword.size()).and(mask))
                                .toList());
            }
        });
        return inputs;
    }

    /** Returns the same inputs with a few bits in each register. */
    Inputs withSmallRegisters(Inputs inputs) {
        Random random = new Random(inputs.seed);
        Inputs small = inputs.copy();
        small.registers.replaceAll((reg, values) -> reg == exec
                ? values
                : values.stream()
                        .map(unused -> Bits.of(
                                reg.size(),
                                (random.nextInt(3) == 0 ? 0 : random.nextInt(13)) & masks.getOrDefault(reg, -1L)))
                        .toList());
        return small;
    }

    /** Returns inputs with some parts from a parent, and the others from a new draw. */
    Inputs mixed(Inputs parent, long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Inputs child = draw(seed);
        child.registers.replaceAll(
                (reg, values) -> random.nextInt(3) == 0 ? values : parent.registers.getOrDefault(reg, values));
        child.seed = random.nextBoolean() ? parent.seed : seed;
        if (random.nextBoolean()) {
            child.bytes.putAll(parent.bytes);
        }
        return child;
    }

    /** Registers take the three parts in turn, and each round starts with another. */
    private Bits partOfNearTie(Random random, int size, long round, int position) {
        int width = floatWidths.get((int) (round / 3 % floatWidths.size()));
        BigInteger value = BigInteger.ZERO;
        for (int offset = 0; offset < size; offset += width) {
            Bits part = FloatInputs.partOfNearTie(random, width, (int) ((round + position) % 3));
            value = value.or(part.unsigned().shiftLeft(offset));
        }
        return Bits.of(size, value);
    }

    private Bits register(Random random, int size, int elementSize, Map<Integer, Bits> lastOfLane, int lane) {
        BigInteger value = BigInteger.ZERO;
        for (int offset = 0; offset < size; offset += elementSize) {
            Bits last = lastOfLane.get(lane);
            Bits element = last != null && random.nextInt(6) == 0
                    ? akinTo(random, last.zextOrTrunc(elementSize))
                    : element(random, elementSize);
            lastOfLane.put(lane, element);
            value = value.or(element.unsigned().shiftLeft(offset));
        }
        return Bits.of(size, value);
    }

    /** Comparisons go wrong on operands that are equal, opposite or neighbours. */
    private static Bits akinTo(Random random, Bits value) {
        return switch (random.nextInt(6)) {
            case 0 -> value.xor(Bits.signedMin(value.width()));
            case 1 -> value.negate();
            case 2 -> value.add(Bits.of(value.width(), random.nextBoolean() ? 1 : -1));
            default -> value;
        };
    }

    // A function may use only the low bits, so these are drawn at one of its widths, under arbitrary others.
    private Bits element(Random random, int size) {
        int width = widths.isEmpty() || random.nextInt(3) == 0
                ? size
                : Math.min(size, widths.get(random.nextInt(widths.size())));
        BigInteger above = new BigInteger(size - width, random).shiftLeft(width);
        return Bits.of(size, above.or(number(random, width).unsigned()));
    }

    private Bits number(Random random, int width) {
        Bits nudge = Bits.of(width, random.nextInt(2) == 0 ? 0 : 2 * random.nextInt(2) - 1);
        if (!floatWidths.isEmpty() && FloatInputs.isFormat(width) && random.nextInt(3) == 0) {
            return FloatInputs.any(random, width).add(nudge);
        }
        return switch (random.nextInt(9)) {
            case 0 -> Bits.zero(width);
            case 1 -> nudge.sub(Bits.of(width, 1));
            case 2 -> Bits.signedMin(width).add(nudge);
            case 3 -> Bits.oneBit(width, random.nextInt(width)).add(nudge);
            case 4 -> Bits.of(width, random.nextInt(random.nextBoolean() ? 8 : width + 2));
            case 5 ->
                constants.isEmpty()
                        ? nudge
                        : constants
                                .get(random.nextInt(constants.size()))
                                .sextOrTrunc(width)
                                .add(nudge);
            case 6 -> Bits.of(width, new BigInteger(1 + random.nextInt(width), random));
            default -> Bits.of(width, new BigInteger(width, random));
        };
    }
}
