package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_ABS;
import static dev.gisel.gmir.internal.ir.Generic.G_BSWAP;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_CTTZ;
import static dev.gisel.gmir.internal.ir.Generic.G_CTTZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FCEIL;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_FFLOOR;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG2;
import static dev.gisel.gmir.internal.ir.Generic.G_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAD;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUMNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUMNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEARBYINT;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_FRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_FSQRT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUNDEVEN;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_TRUNC;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Folder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out operations on constants. */
final class Constants {
    /** Larger powers are multiplied out only where size does not matter. */
    private static final int MOST_PRODUCTS_FOR_SIZE = 6;

    private Constants() {}

    static Optional<Plan> foldIntegers(Instr instr, Bindings in) {
        Bits left = bitsOf(instr.reg(1));
        Bits right = left == null ? null : bitsOf(instr.reg(2));
        Bits value = left == null || right == null ? null : Folder.binary(instr.generic(), left, right);
        return value == null ? Optional.empty() : Plans.replacing(instr, b -> b.constant(instr.reg(0), value));
    }

    static Optional<Plan> foldInteger(Instr instr, Bindings in) {
        List<Bits> values = Plans.constants(instr.reg(1));
        if (values.isEmpty()) {
            return Optional.empty();
        }
        LLT type = Kinds.of(instr.reg(0));
        return Plans.replacing(instr, b -> {
            if (type.isVector()) {
                b.buildVector(
                        instr.reg(0),
                        values.stream()
                                .map(x -> b.constant(type.element(), evaluate(instr, x)))
                                .toList());
            } else {
                b.constant(instr.reg(0), evaluate(instr, values.get(0)));
            }
        });
    }

    private static Bits evaluate(Instr instr, Bits x) {
        int width = instr.type(0).elementSize();
        return switch (instr.generic()) {
            case G_ABS -> x.isNegative() ? x.negate() : x;
            case G_CTLZ, G_CTLZ_ZERO_UNDEF -> Bits.of(width, x.leadingZeros());
            case G_CTTZ, G_CTTZ_ZERO_UNDEF -> Bits.of(width, x.trailingZeros());
            case G_CTPOP -> Bits.of(width, x.countOnes());
            default -> reversed(x, instr.is(G_BSWAP) ? Byte.SIZE : 1);
        };
    }

    private static Bits reversed(Bits value, int unit) {
        Bits result = Bits.zero(value.width());
        for (int offset = 0; offset < value.width(); offset += unit) {
            result = result.shl(unit).or(value.extract(offset, unit).zextOrTrunc(value.width()));
        }
        return result;
    }

    private static @Nullable Bits bitsOf(Reg reg) {
        return reg.def(G_CONSTANT) != null || reg.def(G_FCONSTANT) != null ? Values.anyConstant(reg) : null;
    }

    static Optional<Plan> compare(Instr instr, Bindings in) {
        Comparison comparison = instr.operand(1).comparison();
        Bits left = Values.directConstant(instr.reg(2));
        Bits right = Values.directConstant(instr.reg(3));
        FloatValue x = Values.floatConstant(instr.reg(2));
        FloatValue y = Values.floatConstant(instr.reg(3));
        boolean holds;
        if (!comparison.isFloat() && left != null && right != null) {
            holds = comparison.holds(left, right);
        } else if (comparison.isFloat()
                && x != null
                && y != null
                && !Folder.takesForZero(instr.function(), x)
                && !Folder.takesForZero(instr.function(), y)) {
            holds = holds(comparison, x.value(), y.value());
        } else {
            return Optional.empty();
        }
        return Plans.replacing(instr, b -> b.constant(instr.reg(0), holds ? 1 : 0));
    }

    private static boolean holds(Comparison comparison, double left, double right) {
        Comparison outcome = left == right
                ? Comparison.F_OEQ
                : left > right ? Comparison.F_OGT : left < right ? Comparison.F_OLT : Comparison.F_UNO;
        return (comparison.code() & outcome.code()) != 0;
    }

    static Optional<Plan> foldFloats(Instr instr, Bindings in) {
        List<FloatValue> values = new ArrayList<>(3);

        for (Reg source : instr.sources()) {
            FloatValue value = Values.floatConstant(source);
            if (value == null || Folder.flushes(instr.function(), instr.generic(), value)) {
                return Optional.empty();
            }
            values.add(value);
        }
        int size = instr.type(0).size();
        if (size != 16 && size != 32 && size != 64) {
            return Optional.empty();
        }
        FloatFormat format =
                size == instr.type(1).size() ? values.get(0).format() : FloatFormat.of(Kinds.of(instr.reg(0)));
        FloatValue result = evaluateFloat(instr, format, values);
        return Plans.replacing(instr, b -> b.floatConstant(instr.reg(0), result));
    }

    private static FloatValue evaluateFloat(Instr instr, FloatFormat format, List<FloatValue> values) {
        FloatValue first = values.get(0);
        long sign = 1L << (format.size() - 1);
        double x = first.value();
        return switch (instr.generic()) {
            case G_FNEG -> new FloatValue(format, first.bits().asUnsigned() ^ sign);
            case G_FABS -> new FloatValue(format, first.bits().asUnsigned() & ~sign);
            case G_FPEXT, G_FPTRUNC -> first.convertedTo(format);
            case G_FSQRT -> FloatValue.of(format, x < 0 ? Math.copySign(Double.NaN, -1) : Math.sqrt(x));
            case G_FLOG2 -> FloatValue.of(format, log2(x));
            case G_FCEIL -> FloatValue.of(format, Math.ceil(x));
            case G_FFLOOR -> FloatValue.of(format, Math.floor(x));
            case G_INTRINSIC_TRUNC -> FloatValue.of(format, x < 0 ? Math.ceil(x) : Math.floor(x));
            case G_INTRINSIC_ROUND ->
                FloatValue.of(format, Math.abs(x % 1) == 0.5 ? x + Math.copySign(0.5, x) : Math.rint(x));
            case G_FRINT, G_FNEARBYINT, G_INTRINSIC_ROUNDEVEN -> FloatValue.of(format, Math.rint(x));
            case G_FMINIMUMNUM -> quieted(Folder.binary(G_FMINNUM, first, values.get(1)));
            case G_FMAXIMUMNUM -> quieted(Folder.binary(G_FMAXNUM, first, values.get(1)));
            case G_FMA -> fused(format, values);
            case G_FMAD -> {
                FloatValue inTwoSteps =
                        Folder.binary(G_FADD, Folder.binary(G_FMUL, first, values.get(1)), values.get(2));
                FloatValue inOne = fused(format, values);
                yield inOne.equals(inTwoSteps) || instr.function().corrects(Correction.UNFUSED_CONSTANTS)
                        ? inTwoSteps
                        : inOne;
            }
            default -> Folder.binary(instr.generic(), first, values.get(1));
        };
    }

    /** Taking the exponent apart keeps powers of two exact. */
    private static double log2(double x) {
        if (!(x > 0) || Double.isInfinite(x)) {
            return x < 0 ? Double.NaN : Math.log(x);
        }
        int exponent = x > 0.5 && x < 2 && x != 1 ? 0 : Math.getExponent(x);
        return exponent + Math.log(Math.scalb(x, -exponent)) / Math.log(2);
    }

    private static FloatValue quieted(FloatValue value) {
        return value.isSignalingNaN()
                ? new FloatValue(
                        value.format(),
                        value.bits().asUnsigned() | 1L << (value.format().fractionBits() - 1))
                : value;
    }

    private static FloatValue fused(FloatFormat format, List<FloatValue> values) {
        double x = values.get(0).value();
        double y = values.get(1).value();
        double z = values.get(2).value();
        double wide = Math.fma(x, y, z);
        if (!Double.isFinite(wide) || wide == 0) {
            return FloatValue.of(format, Double.isNaN(wide) ? Double.NaN : wide);
        }
        // Going through a double would round twice.
        return FloatValue.nearest(
                format,
                new BigDecimal(x)
                        .multiply(new BigDecimal(y))
                        .add(new BigDecimal(z))
                        .toString());
    }

    /** A power is the product of the repeated squares that the exponent's bits name. */
    static Optional<Plan> multiplyOutPower(Instr power, Bindings in) {
        Bits constant = Values.directConstant(power.reg(2));
        if (constant == null) {
            return Optional.empty();
        }
        BigInteger exponent = constant.signed().abs();
        IrFunction ir = power.function().ir();
        if ((ir.hasAttribute("optsize") || ir.hasAttribute("minsize"))
                && exponent.bitCount() + exponent.bitLength() - 1 > MOST_PRODUCTS_FOR_SIZE) {
            return Optional.empty();
        }
        return Plans.replacing(power, b -> {
            LLT type = Kinds.of(power.reg(0));
            Reg product = null;
            Reg square = power.reg(1);
            for (int bit = 0; bit < exponent.bitLength(); bit++) {
                if (exponent.testBit(bit)) {
                    product = product == null ? square : b.emit(G_FMUL, type, product, square);
                }
                square = b.emit(G_FMUL, type, square, square);
            }
            if (product == null) {
                b.floatConstant(power.reg(0), 1);
            } else {
                b.copy(
                        power.reg(0),
                        constant.isNegative()
                                ? b.emit(G_FDIV, flagsOfReciprocal(power), type, b.floatConstant(type, 1), product)
                                : product);
            }
        });
    }

    /** The product may overflow where its reciprocal is zero. */
    private static int flagsOfReciprocal(Instr power) {
        return power.hasFlag(Flags.NINF) && power.function().corrects(Correction.FAST_MATH_STEPS)
                ? power.flags() & ~Flags.NINF
                : power.flags();
    }
}
