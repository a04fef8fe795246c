package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import java.math.BigDecimal;

/**
 * The instructions around the refinement of a quotient. In three places the manuals' pseudocode cannot do what their text says,
 * and the text is followed: a huge divisor is scaled down and not up, {@code V_DIV_FMAS} undoes the scaling in whichever
 * direction it went, and {@code V_DIV_FIXUP} takes a quotient that is no number for an overflow.
 */
final class DivisionSteps {
    private DivisionSteps() {}

    private static int scaleOf(FloatFormat format) {
        return format == FloatFormat.DOUBLE ? 128 : 64;
    }

    private static int exponentField(FloatFormat format, double number) {
        return Math.max(0, Math.getExponent(number) + format.bias());
    }

    /** By what powers of two the operands move away from the ends of the range. */
    private record Scaling(int divisor, int dividend) {
        static Scaling of(FloatFormat format, double divisor, double dividend) {
            int scale = scaleOf(format);
            double leastNormal = Math.scalb(1.0, 1 - format.bias());
            boolean quotientIsTiny = Math.abs(dividend / divisor) < leastNormal;
            int spread = exponentField(format, dividend) - exponentField(format, divisor);
            if (spread >= (format == FloatFormat.DOUBLE ? 768 : 96)) {
                return new Scaling(scale, 0);
            }
            if (Math.abs(divisor) < leastNormal) {
                return new Scaling(scale, scale);
            }
            if (Math.abs(divisor) > 1 / leastNormal) {
                return new Scaling(-scale, quotientIsTiny ? 0 : -scale);
            }
            if (quotientIsTiny) {
                return new Scaling(0, scale);
            }
            boolean dividendIsTiny = exponentField(format, dividend) <= (format == FloatFormat.DOUBLE ? 53 : 23);
            return dividendIsTiny ? new Scaling(scale, scale) : new Scaling(0, 0);
        }
    }

    /** The sources are the one to scale, the divisor and the dividend. */
    private record Scaled(FloatFormat format) implements Floats.Formula {
        @Override
        public double of(double[] x) {
            Scaling scaling = Scaling.of(format, x[1], x[2]);
            return x[1] == 0 || x[2] == 0
                    ? Double.NaN
                    : Math.scalb(
                            x[0],
                            x[0] == x[1] || scaling.divisor == scaling.dividend
                                    ? scaling.divisor
                                    : x[0] == x[2] ? scaling.dividend : 0);
        }
    }

    /** Gives 1 if the quotient must be scaled back, and else 0. */
    private record Uneven(FloatFormat format) implements Floats.Formula {
        @Override
        public double of(double[] x) {
            Scaling scaling = Scaling.of(format, x[0], x[1]);
            return x[0] != 0 && x[1] != 0 && scaling.divisor != scaling.dividend && !Double.isNaN(x[0] / x[1]) ? 1 : 0;
        }
    }

    /** The intrinsic takes the dividend, the divisor, and which of them to scale. */
    static Value scale(Sources x) {
        boolean isIntrinsic = x.lane().instr().isGeneric();
        Value divisor = x.b();
        Value dividend = isIntrinsic ? x.a() : x.c();
        Value subject = isIntrinsic && x.lane().immediate(x.lane().instr().explicitCount() - 1) == 0 ? divisor : x.a();
        Floats floats = x.arithmetic();
        FloatFormat format = Floats.formatOf(x.width());
        return x.withCarry(
                floats.compute(x.width(), new Scaled(format), subject, divisor, dividend),
                floats.compute(x.width(), new Uneven(format), divisor, dividend)
                        .isZero()
                        .not());
    }

    /** Rounds once. A quotient that was scaled down is still large, and one that was scaled up still small. */
    private record ScaledBack(FloatFormat format) implements Floats.Formula {
        @Override
        public double of(double[] x) {
            int scale = Math.abs(x[2]) >= 1 ? scaleOf(format) : -scaleOf(format);
            if (format != FloatFormat.DOUBLE) {
                return Math.scalb(Floats.sumRoundedToOdd(x[0] * x[1], x[2]), scale);
            }
            double sum = Math.fma(x[0], x[1], x[2]);
            if (scale > 0 || sum == 0 || !Double.isFinite(sum)) {
                return Math.scalb(sum, scale);
            }
            BigDecimal exact =
                    new BigDecimal(x[0]).multiply(new BigDecimal(x[1])).add(new BigDecimal(x[2]));
            return Math.copySign(
                    exact.multiply(new BigDecimal(Math.scalb(1.0, scale))).doubleValue(), sum);
        }
    }

    static Value fuse(Sources x) {
        Lane lane = x.lane();
        Value wasScaled = lane.instr().isGeneric()
                ? lane.in(lane.instr().explicitCount() - 1).low(1)
                : lane.wave().read(Gpu.of(lane.instr()).vcc(), 0).bit(lane.index());
        Floats floats = x.arithmetic().keepingOperands();
        Value sum = floats.fma(x.a(), x.b(), x.c());
        return wasScaled.isFalse()
                ? sum
                : wasScaled.select(
                        floats.compute(x.width(), new ScaledBack(Floats.formatOf(x.width())), x.a(), x.b(), x.c()),
                        sum);
    }

    /** The sources are the quotient, the divisor and the dividend. */
    private record Fixed(FloatFormat format) implements Floats.Formula {
        @Override
        public double of(double[] x) {
            double exact = x[2] / x[1];
            if (isSpecial(x[1]) || isSpecial(x[2])) {
                return exact;
            }
            int spread = exponentField(format, x[2]) - exponentField(format, x[1]);
            double magnitude = format != FloatFormat.HALF && spread < -format.bias() - format.fractionBits()
                    ? 0
                    : Double.isNaN(x[0]) && format != FloatFormat.HALF ? Double.POSITIVE_INFINITY : x[0];
            return Math.copySign(magnitude, exact);
        }
    }

    private static boolean isSpecial(double number) {
        return number == 0 || !Double.isFinite(number);
    }

    static Value fixUp(Sources x) {
        Floats floats = x.arithmetic();
        Value quotient = x.a();
        // Where the operands decide alone, the steps have left anything.
        boolean isIgnored = floats.terms() == null
                && (isSpecial(floats.bitsOf(x.b()).number())
                        || isSpecial(floats.bitsOf(x.c()).number()));
        return floats.compute(
                x.width(),
                new Fixed(Floats.formatOf(x.width())),
                isIgnored ? quotient.like(0) : quotient,
                x.b(),
                x.c());
    }
}
