package dev.gisel.gmir.internal.build;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out at build time what an instruction on constants gives. */
public final class Folder {
    private static final int DOUBLE_DIGITS = 53;

    private Folder() {}

    /** Returns the constant's instruction, or null if the operation is not folded. */
    static @Nullable Instr fold(Builder builder, Generic opcode, Destination result, List<Operand> sources) {
        LLT type = Builder.typeOf(result);
        return switch (opcode) {
            case G_ADD,
                    G_PTR_ADD,
                    G_AND,
                    G_ASHR,
                    G_LSHR,
                    G_MUL,
                    G_OR,
                    G_SHL,
                    G_SUB,
                    G_XOR,
                    G_UDIV,
                    G_SDIV,
                    G_UREM,
                    G_SREM,
                    G_SMIN,
                    G_SMAX,
                    G_UMIN,
                    G_UMAX ->
                opcode == G_PTR_ADD && builder.function().target().isNonIntegral(type.addressSpace())
                        ? null
                        : elementwise(
                                builder,
                                result,
                                sources.get(0).reg(),
                                sources.get(1).reg(),
                                Values::anyConstant,
                                (left, right) -> binary(opcode, left, right));
            case G_ICMP ->
                elementwise(
                        builder,
                        result,
                        sources.get(1).reg(),
                        sources.get(2).reg(),
                        Values::directConstant,
                        (left, right) -> Bits.of(
                                type.elementSize(), sources.get(0).comparison().holds(left, right) ? 1 : 0));
            case G_CTLZ, G_CTTZ ->
                elementwise(
                        builder,
                        result,
                        sources.get(0).reg(),
                        sources.get(0).reg(),
                        Values::directConstant,
                        (value, same) -> Bits.of(
                                type.elementSize(), opcode == G_CTLZ ? value.leadingZeros() : value.trailingZeros()));
            case G_SEXT_INREG -> {
                Bits value = Values.directConstant(sources.get(0).reg());
                yield value == null
                        ? null
                        : builder.constant(
                                        result,
                                        value.zextOrTrunc((int) sources.get(1).imm())
                                                .sextOrTrunc(type.size()))
                                .def();
            }
            case G_SITOFP, G_UITOFP ->
                intToFloat(builder, opcode, result, sources.get(0).reg());
            case G_FADD, G_FSUB, G_FMUL, G_FDIV, G_FREM, G_FMINNUM, G_FMAXNUM, G_FMINIMUM, G_FMAXIMUM, G_FCOPYSIGN ->
                floatBinary(
                        builder,
                        opcode,
                        result,
                        sources.get(0).reg(),
                        sources.get(1).reg());
            default -> null;
        };
    }

    private interface Lookup {
        @Nullable
        Bits of(Reg reg);
    }

    private interface Operation {
        @Nullable
        Bits apply(Bits left, Bits right);
    }

    private static @Nullable Instr elementwise(
            Builder builder, Destination result, Reg left, Reg right, Lookup lookup, Operation operation) {
        if (!left.type().isVector()) {
            Bits value = apply(left, right, lookup, operation);
            return value == null ? null : builder.constant(result, value).def();
        }
        Instr lefts = Values.defThroughCopies(left, G_BUILD_VECTOR);
        Instr rights = Values.defThroughCopies(right, G_BUILD_VECTOR);
        if (lefts == null || rights == null) {
            return null;
        }
        List<Bits> values = new ArrayList<>();
        for (int index = 1; index < lefts.operandCount(); index++) {
            Bits value = apply(lefts.reg(index), rights.reg(index), lookup, operation);
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        List<Reg> elements = new ArrayList<>();
        for (Bits value : values) {
            elements.add(builder.constant(Builder.kindedTypeOf(result).element(), value));
        }
        return builder.buildVector(result, elements).def();
    }

    private static @Nullable Bits apply(Reg left, Reg right, Lookup lookup, Operation operation) {
        Bits second = isConstant(right) ? lookup.of(right) : null;
        Bits first = second != null && isConstant(left) ? lookup.of(left) : null;
        return first == null || second == null ? null : operation.apply(first, second);
    }

    private static boolean isConstant(Reg reg) {
        return reg.def(G_CONSTANT) != null || reg.def(G_FCONSTANT) != null;
    }

    /** Returns null for a division by zero, and for an opcode that is not folded. */
    public static @Nullable Bits binary(Generic opcode, Bits left, Bits right) {
        int width = left.width();
        return switch (opcode) {
            case G_ADD, G_PTR_ADD -> left.add(right.sextOrTrunc(width));
            case G_SUB -> left.sub(right);
            case G_MUL -> left.mul(right);
            case G_AND -> left.and(right);
            case G_OR -> left.or(right);
            case G_XOR -> left.xor(right);
            case G_SHL -> left.shl(right.atMost(width));
            case G_LSHR -> left.lshr(right.atMost(width));
            case G_ASHR -> left.ashr(right.atMost(width));
            case G_UDIV ->
                right.isZero() ? null : Bits.of(width, left.unsigned().divide(right.unsigned()));
            case G_SDIV -> right.isZero() ? null : Bits.of(width, left.signed().divide(right.signed()));
            case G_UREM ->
                right.isZero() ? null : Bits.of(width, left.unsigned().remainder(right.unsigned()));
            case G_SREM -> right.isZero() ? null : Bits.of(width, left.signed().remainder(right.signed()));
            case G_SMIN -> Comparison.SLT.holds(left, right) ? left : right;
            case G_SMAX -> Comparison.SGT.holds(left, right) ? left : right;
            case G_UMIN -> Comparison.ULT.holds(left, right) ? left : right;
            case G_UMAX -> Comparison.UGT.holds(left, right) ? left : right;
            default -> null;
        };
    }

    private static @Nullable Instr intToFloat(Builder builder, Generic opcode, Destination result, Reg source) {
        Bits value = Values.directConstant(source);
        int size = Builder.typeOf(result).size();
        if (value == null || (size != 16 && size != 32 && size != 64)) {
            return null;
        }
        BigInteger integer = opcode == G_SITOFP ? value.signed() : value.unsigned();
        // With its last digit set where digits are lost, a double cannot fall on a tie of a narrower format.
        BigInteger magnitude = integer.abs();
        int lost = size == 64 ? 0 : Math.max(0, magnitude.bitLength() - DOUBLE_DIGITS);
        BigInteger kept = magnitude.shiftRight(lost);
        kept = lost > 0 && magnitude.getLowestSetBit() < lost ? kept.setBit(0) : kept;
        return builder.floatConstant(
                        result, integer.signum() * kept.shiftLeft(lost).doubleValue())
                .def();
    }

    private static @Nullable Instr floatBinary(
            Builder builder, Generic opcode, Destination result, Reg left, Reg right) {
        Instr first = left.def(G_FCONSTANT);
        Instr second = right.def(G_FCONSTANT);
        if (first == null
                || second == null
                || flushes(builder.function(), opcode, Values.floatOf(first))
                || flushes(builder.function(), opcode, Values.floatOf(second))) {
            return null;
        }
        return builder.floatConstant(result, binary(opcode, Values.floatOf(first), Values.floatOf(second)))
                .def();
    }

    /** Whether an operation flushes this operand, which folding would then have to leave to it. */
    public static boolean flushes(MachineFunction function, Generic opcode, FloatValue operand) {
        boolean onlySetsSign = opcode == Generic.G_FNEG || opcode == Generic.G_FABS || opcode == Generic.G_FCOPYSIGN;
        return !onlySetsSign && takesForZero(function, operand);
    }

    /** Whether arithmetic in a function flushes this operand. */
    public static boolean takesForZero(MachineFunction function, FloatValue operand) {
        boolean isSingle = operand.format() == FloatFormat.FLOAT || operand.format() == FloatFormat.BFLOAT;
        return operand.isDenormal()
                && !function.target().hasMode(function, isSingle ? "fp32-input-denormals" : "fp64-fp16-input-denormals")
                && function.corrects(Correction.DENORMAL_OPERAND);
    }

    public static FloatValue binary(Generic opcode, FloatValue left, FloatValue right) {
        double a = left.value();
        double b = right.value();
        // A double has over twice the digits of the narrower formats, so rounding its result again is harmless.
        double value =
                switch (opcode) {
                    case G_FADD -> a + b;
                    case G_FSUB -> a - b;
                    case G_FMUL -> a * b;
                    case G_FDIV -> a / b;
                    case G_FREM -> a % b;
                    case G_FMINNUM -> Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.min(a, b);
                    case G_FMAXNUM -> Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.max(a, b);
                    case G_FMINIMUM -> Math.min(a, b);
                    case G_FMAXIMUM -> Math.max(a, b);
                    default -> Math.copySign(a, b);
                };
        boolean newNaN = Double.isNaN(value) && !Double.isNaN(a) && !Double.isNaN(b);
        return FloatValue.of(left.format(), newNaN ? Double.NaN : value);
    }
}
