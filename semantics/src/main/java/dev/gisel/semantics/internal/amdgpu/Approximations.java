package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.generic.Accuracy;
import dev.gisel.semantics.internal.value.FloatBits;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Leeway;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Rounding;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * What the hardware only approximates. Without a seed each result is correctly rounded. With one, the reciprocals and roots of
 * floats and doubles, which code goes on to refine, err as far as the manuals allow, and alike wherever the operand is the same.
 */
enum Approximations implements Floats.Formula {
    RCP,
    RSQ,
    SQRT,
    EXP,
    LOG,
    SIN,
    COS;

    /** The manuals give a double 2^29 units in the last place. */
    private static final long UNITS_OF_A_DOUBLE = 1L << 29;

    private static final double MOST_TURNS = 256;

    static boolean include(String stem) {
        return Stream.of(values()).anyMatch(each -> each.name().equals(stem.replace("_IFLAG", "")));
    }

    @Override
    public double of(double[] x) {
        return switch (this) {
            case RCP -> 1 / x[0];
            case RSQ -> 1 / Math.sqrt(x[0]);
            case SQRT -> Math.sqrt(x[0]);
            case EXP -> StrictMath.pow(2, x[0]);
            case LOG -> StrictMath.log(x[0]) / StrictMath.log(2);
            case SIN -> StrictMath.sin(2 * Math.PI * (x[0] % 1));
            case COS -> StrictMath.cos(2 * Math.PI * (x[0] % 1));
        };
    }

    Value compute(Sources x) {
        boolean isPeriodic = this == SIN || this == COS;
        Floats floats = x.width() == Float.SIZE && !isPeriodic ? x.arithmetic().flushingAll() : x.floats();
        Value operand = x.a();
        Value nearest = floats.compute(x.width(), this, operand);
        if (floats.terms() != null || !nearest.isReliable()) {
            return nearest;
        }
        double number = floats.bitsOf(operand).number();
        if (isPeriodic) {
            boolean isBeyond =
                    Math.abs(number) > MOST_TURNS && Gpu.of(x.lane().instr()).has("trig-reduced-range");
            return isBeyond ? x.lane().wave().undefined(x.width()) : nearest;
        }
        if (this == EXP || this == LOG) {
            return nearest;
        }
        Wave wave = x.lane().wave();
        Value usual = wave.inputs().seed == 0 || x.width() == Short.SIZE
                ? nearest
                : erring(floats.bitsOf(nearest), number, wave.inputs().seed);
        Rounding rounding = wave.inputs().rounding;
        if (rounding == null) {
            return usual;
        }
        // A pass may put the exact value in its place.
        Instr instr = x.lane().instr();
        Leeway leeway = instr.isGeneric() && Accuracy.isRelaxed(instr, wave.model())
                ? Accuracy.ofRelaxed(floats.bitsOf(nearest))
                : null;
        return rounding.pick(
                instr,
                x.lane().index(),
                leeway != null && x.width() < Double.SIZE
                        ? leeway
                        : new Leeway.Among(Stream.of(usual, nearest).distinct().toList()));
    }

    /**
     * The manuals promise that Newton's method leads from these results to correctly rounded ones. Next to a power of two it
     * does so only from the nearest, so they do not err there.
     */
    private Value erring(FloatBits nearest, double operand, long seed) {
        double fraction = Math.scalb(Math.abs(operand), -Floats.exponentOf(operand));
        double exact = of(new double[] {operand});
        if (Math.min(fraction - 0.5, 1 - fraction) < 0x1p-20) {
            return nearest.bits();
        }
        // Neither the sign nor the exponent has a part in the error.
        SplittableRandom random = new SplittableRandom(seed ^ (Double.doubleToLongBits(exact) << 12));
        long units = nearest.format() == FloatFormat.DOUBLE
                ? random.nextLong(-UNITS_OF_A_DOUBLE, UNITS_OF_A_DOUBLE)
                : random.nextInt(2) * (long) Math.signum(Math.abs(exact) - Math.abs(nearest.number()));
        FloatBits erring = new FloatBits(
                nearest.format(), nearest.bits().add(nearest.bits().like(units)));
        return isNormal(nearest) && isNormal(erring) ? erring.bits() : nearest.bits();
    }

    private static boolean isNormal(FloatBits number) {
        return number.isFinite().isTrue()
                && !number.isZero().isTrue()
                && !number.isDenormal().isTrue();
    }
}
