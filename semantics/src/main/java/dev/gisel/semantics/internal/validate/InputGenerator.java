package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Draws a function's inputs: edge values, its own constants and their neighbours, random values, and partial exec masks. */
final class InputGenerator {
    private static final double[] FLOATS = {
        1,
        -1,
        0.5,
        -0.5,
        1.5,
        2.5,
        -2,
        255,
        65504,
        0x1p31,
        -0x1p31,
        0x1p32,
        0x1p63,
        0x1p64,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN
    };
    private static final int FEW_LANES = 6;

    private final WaveModel model;
    private final Reg exec;
    private final int lanes;
    private final Map<Reg, Long> masks;
    private final Map<Reg, Integer> elementSizes = new LinkedHashMap<>();
    private final List<Bits> constants = new ArrayList<>();
    private final List<Integer> widths = new ArrayList<>();
    private boolean hasFloats;

    InputGenerator(MachineFunction function, WaveModel model) {
        this.model = model;
        exec = model.exec(function);
        lanes = model.laneCount(function);
        masks = model.inputMasks(function);
        for (Block block : function.blocks()) {
            block.forEach(this::study);
        }
        function.regs().stream()
                .map(reg -> reg.type().elementSize())
                .filter(width -> width > 0)
                .distinct()
                .forEach(widths::add);
    }

    private void study(Instr instr) {
        hasFloats |= instr.opcode().name().matches("G_(STRICT_F|F|IS_FP|INTRINSIC_[RT]).*|.*_F(16|32|64).*");
        for (Operand operand : instr.operands()) {
            switch (operand.kind()) {
                case INT_CONSTANT -> constants.add(operand.intConstant());
                case FLOAT_CONSTANT -> constants.add(operand.floatConstant().bits());
                case IMM -> constants.add(Bits.of(Long.SIZE, operand.imm()));
                case REG -> {
                    if (operand.isUse()
                            && !operand.isImplicit()
                            && operand.reg().isPhysical()
                            && !operand.reg().overlaps(exec)) {
                        int size = instr.is(Generic.COPY) ? instr.type(0).elementSize() : 0;
                        elementSizes.putIfAbsent(
                                operand.reg(),
                                size > 1 && operand.reg().size() % size == 0
                                        ? size
                                        : operand.reg().size());
                    }
                }
                default -> {}
            }
        }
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
        long active = seed % 16 == 1 ? -1 : 0;
        for (int lane = 0; lane < FEW_LANES; lane++) {
            active |= 1L << random.nextInt(seed % 4 == 0 ? 8 : lanes);
        }
        inputs.registers.put(exec, List.of(Bits.of(lanes, active)));
        Map<Integer, Bits> lastOfLane = new HashMap<>();
        elementSizes.forEach((reg, elementSize) -> {
            // Sharing values among lanes makes waterfall loops take several at once.
            int count = !model.isPerLane(reg) ? 1 : seed % 4 == 3 ? 2 : lanes;
            List<Bits> values = IntStream.range(0, count)
                    .mapToObj(lane -> register(random, reg.size(), elementSize, lastOfLane, lane))
                    .toList();
            for (Reg dword : model.dwordsOf(reg)) {
                Bits mask = Bits.of(dword.size(), masks.getOrDefault(dword, -1L));
                inputs.registers.putIfAbsent(
                        dword,
                        values.stream()
                                .map(value -> value.extract(
                                                dword.span().offset()
                                                        - reg.span().offset(),
                                                dword.size())
                                        .and(mask))
                                .toList());
            }
        });
        return inputs;
    }

    private Bits register(Random random, int size, int elementSize, Map<Integer, Bits> lastOfLane, int lane) {
        BigInteger value = BigInteger.ZERO;
        for (int offset = 0; offset < size; offset += elementSize) {
            Bits last = lastOfLane.get(lane);
            Bits element = last != null && random.nextInt(10) == 0
                    ? last.zextOrTrunc(elementSize)
                    : element(random, elementSize);
            lastOfLane.put(lane, element);
            value = value.or(element.unsigned().shiftLeft(offset));
        }
        return Bits.of(size, value);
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
        if (hasFloats && (width == 16 || width == 32 || width == 64) && random.nextInt(3) == 0) {
            double number = random.nextBoolean()
                    ? FLOATS[random.nextInt(FLOATS.length)]
                    : Math.scalb(random.nextGaussian(), random.nextInt(width) - 4);
            return Floats.round(width, number).bits().add(nudge);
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
