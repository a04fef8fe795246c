package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Interpreter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws numbers that suit a function: edge values, the constants of both its forms and their neighbours, and random ones. */
final class InputNumbers {
    private static final Pattern FLOAT_OPCODE =
            Pattern.compile("G_(STRICT_F|F(?!REEZE|SH|ENCE|RAME)|IS_FP|INTRINSIC_[RT]).*|.*_F(16|32|64).*");

    private static final Pattern QUOTIENT = Pattern.compile("FDIV|div\\.fixup|DIV_FIXUP");
    private static final Pattern ROOT = Pattern.compile("SQRT|sqrt|RSQ|rsq");

    private final List<Bits> constants;
    private final List<Bits> largeConstants;
    private final List<Integer> widths;
    private final boolean divides;
    private final boolean takesRoots;
    private final List<Integer> floatWidths = new ArrayList<>();

    InputNumbers(MachineFunction function, MachineFunction other) {
        constants = Stream.of(function, other)
                .flatMap(each -> Footprint.instrs(each)
                        .flatMap(instr -> instr.operands().stream())
                        .flatMap(InputNumbers::constantIn)
                        .distinct())
                .toList();
        largeConstants = constants.stream()
                .filter(constant -> constant.signed().bitLength() > 3)
                .distinct()
                .toList();
        widths = function.regs().stream()
                .map(reg -> reg.type().elementSize())
                .filter(width -> width > 0)
                .distinct()
                .toList();
        Footprint.instrs(function).forEach(this::noteFloatWidths);
        Set<String> names = Footprint.instrs(function).map(Interpreter::nameOf).collect(Collectors.toSet());
        divides = names.stream().anyMatch(QUOTIENT.asPredicate());
        takesRoots = names.stream().anyMatch(ROOT.asPredicate());
    }

    private static Stream<Bits> constantIn(Operand operand) {
        return switch (operand.kind()) {
            case INT_CONSTANT -> Stream.of(operand.intConstant());
            case FLOAT_CONSTANT -> Stream.of(operand.floatConstant().bits());
            case IMM -> Stream.of(Bits.of(Long.SIZE, operand.imm()));
            default -> Stream.of();
        };
    }

    private void noteFloatWidths(Instr instr) {
        Matcher floats = FLOAT_OPCODE.matcher(instr.opcode().name());
        for (Operand operand : floats.matches() ? instr.operands() : List.<Operand>of()) {
            if (operand.isReg()) {
                int width = floats.group(2) == null
                        ? operand.reg().type().elementSize()
                        : Integer.parseInt(floats.group(2));
                if (FloatInputs.isFormat(width) && !floatWidths.contains(width)) {
                    floatWidths.add(width);
                }
            }
        }
    }

    private boolean hasFloats() {
        return !floatWidths.isEmpty();
    }

    List<Bits> largeConstants() {
        return largeConstants;
    }

    /** Draws a number at or next to one that the function names. */
    Value nearConstant(SplittableRandom random, int width) {
        return largeConstants.isEmpty()
                ? Value.of(width, random.nextInt(4))
                : Value.of(largeConstants.get(random.nextInt(largeConstants.size())))
                        .sext(width)
                        .add(Value.of(width, random.nextBoolean() ? 0 : random.nextInt(-1, 2)));
    }

    /** Whether the input of this seed is made of floats that are special, or whose sums, quotients or roots lie next to a tie. */
    boolean seeksHardFloats(long seed) {
        return hasFloats() && (seed % 16 == 5 || seed % 8 == 2 || ((divides || takesRoots) && seed % 8 == 6));
    }

    /** Registers take the parts in turn, and each lane starts with another. */
    Value hardFloats(SplittableRandom random, int size, long seed, int lane, int position) {
        long round = lane + seed / 8;
        int width = floatWidths.get((int) (round / 3 % floatWidths.size()));
        List<Value> parts = new ArrayList<>();
        for (int offset = 0; offset < size; offset += width) {
            if (seed % 16 == 5) {
                parts.add(FloatInputs.special(random, width));
            } else if (seed % 8 == 2) {
                parts.add(FloatInputs.partOfNearTie(random, width, (int) ((round + position) % 3)));
            } else if (divides && (!takesRoots || round % 4 < 2)) {
                parts.add(FloatInputs.nearTieQuotient(new SplittableRandom(Long.SIZE * seed + lane), width)
                        .get((int) ((round + position) % 2)));
            } else {
                parts.add(FloatInputs.nearTieRadicand(random, width));
            }
        }
        return Value.join(parts).low(size);
    }

    /** Comparisons go wrong on operands that are equal, opposite or neighbours, so some elements are akin to the last. */
    Value elementAfter(SplittableRandom random, int size, @Nullable Value last) {
        if (last == null || random.nextInt(6) != 0) {
            return element(random, size);
        }
        Value value = last.zext(size);
        return switch (random.nextInt(6)) {
            case 0 -> Floats.negate(value);
            case 1 -> value.negate();
            case 2 -> value.add(value.like(random.nextBoolean() ? 1 : -1));
            default -> value;
        };
    }

    /** Fills a size with floats, some of them around the function's constants, which are often its thresholds. */
    private Value floats(SplittableRandom random, int width, int size) {
        Value number = random.nextInt(5) == 0
                ? FloatInputs.signed(random, nearConstant(random, width))
                : FloatInputs.any(random, width);
        Value nudged = random.nextInt(3) == 0 ? number.add(number.like(random.nextBoolean() ? 1 : -1)) : number;
        return size == width ? nudged : nudged.below(floats(random, width, size - width));
    }

    /** A function may use only the low bits, so these are drawn at one of its widths, under arbitrary others. */
    Value element(SplittableRandom random, int size) {
        int floatWidth = hasFloats() && random.nextBoolean() ? floatWidths.get(random.nextInt(floatWidths.size())) : 0;
        if (floatWidth > 0 && size % floatWidth == 0) {
            return floats(random, floatWidths.contains(size) && random.nextBoolean() ? size : floatWidth, size);
        }
        int width = widths.isEmpty() || random.nextInt(3) == 0
                ? size
                : Math.min(size, widths.get(random.nextInt(widths.size())));
        Value low = number(random, width);
        return width == size ? low : low.below(Value.arbitrary(random, size - width));
    }

    private Value number(SplittableRandom random, int width) {
        Value nudge = Value.of(width, random.nextInt(2) == 0 ? 0 : 2 * random.nextInt(2) - 1);
        if (hasFloats() && FloatInputs.isFormat(width) && random.nextInt(6) == 0) {
            return FloatInputs.any(random, width).add(nudge);
        }
        return switch (random.nextInt(9)) {
            case 0 -> nudge.like(0);
            case 1 -> nudge.sub(nudge.like(1));
            case 2 -> Floats.negate(nudge);
            case 3 -> nudge.like(1).shl(nudge.like(random.nextInt(width))).add(nudge);
            case 4 -> nudge.like(random.nextInt(random.nextBoolean() ? 8 : width + 2));
            case 5 ->
                constants.isEmpty()
                        ? nudge
                        : Value.of(constants.get(random.nextInt(constants.size())))
                                .sext(width)
                                .add(nudge);
            case 6 -> Value.arbitrary(random, 1 + random.nextInt(width)).zext(width);
            default -> Value.arbitrary(random, width);
        };
    }
}
