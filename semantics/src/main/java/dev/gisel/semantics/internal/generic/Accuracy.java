package dev.gisel.semantics.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_FDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_FREM;
import static dev.gisel.gmir.internal.ir.Generic.G_FSQRT;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FREM;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.DenormalMode;
import dev.gisel.semantics.internal.value.FloatBits;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Leeway;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How far a float function may be from its exact value. LangRef gives no bounds, so these are OpenCL's, or where a GPU has only
 * an instruction on a rounded argument, what that rounding costs. docs/semantics.md lists them.
 */
public final class Accuracy {
    private static final double USUAL_UNITS = 3;
    private static final double UNITS_OF_A_POWER = 16;

    private Accuracy() {}

    /** Whether a quotient or a root, which is otherwise correctly rounded, may be approximate. */
    public static boolean isRelaxed(Instr instr, WaveModel model) {
        return instr.hasFlag(Flags.AFN)
                || (instr.is(G_FDIV) && instr.hasFlag(Flags.ARCP))
                || (instr.hasFlag(Flags.CONTRACT)
                        && instr.registersRead().stream()
                                .map(Reg::def)
                                .anyMatch(def -> def != null
                                        && def.hasFlag(Flags.CONTRACT)
                                        && model.isApproximate(def)
                                        && def.is(G_FSQRT) != instr.is(G_FSQRT)));
    }

    /** Whether nothing is asked of a result: one of a relaxed quotient or root that leaves the normal numbers. */
    static boolean isOpen(Element x, Value result) {
        Instr instr = x.instr();
        Floats floats = x.floats();
        if ((instr.is(G_FDIV) || instr.is(G_FSQRT)) && isRelaxed(instr, x.wave().model())) {
            return !isWellInside(floats.bitsOf(x.a()))
                    || (instr.is(G_FDIV)
                            && !(isWellInside(floats.bitsOf(x.b())) && isWellInside(floats.bitsOf(result))));
        }
        return !instr.is(G_FDIV)
                && x.width() == Float.SIZE
                && floats.bitsOf(x.a()).isDenormal().isTrue()
                && isDeclaredToFlush(instr)
                && x.wave().model().isApproximate(instr);
    }

    /** Roots, logarithms and exponentials go by the attribute, whatever the mode is. */
    private static boolean isDeclaredToFlush(Instr instr) {
        return DenormalMode.ofFloats(instr.function().ir()).flushesInputs();
    }

    /** Whether a number and its reciprocal are both normal. */
    private static boolean isWellInside(FloatBits number) {
        double magnitude = Math.abs(number.number());
        return magnitude >= leastNormal(number.format()) && magnitude <= 1 / leastNormal(number.format());
    }

    private static double leastNormal(FloatFormat format) {
        return Math.scalb(1.0, 1 - format.bias());
    }

    /** Returns what an operation may give in place of its usual result, or null if it is exact. */
    static @Nullable Leeway of(Element x, Value usual, DoubleSupplier exactly) {
        Instr instr = x.instr();
        if (instr.is(G_FREM) || instr.is(G_STRICT_FREM)) {
            return new Leeway.Unknown(usual);
        }
        FloatFormat format = x.floats().bitsOf(usual).format();
        double exact = exactly.getAsDouble();
        double argument = Math.abs(x.floats().bitsOf(x.a()).number());
        double unit = unitAt(format, exact);
        double error =
                switch (instr.generic()) {
                    case G_FDIV, G_FSQRT -> isRelaxed(instr, x.wave().model()) ? USUAL_UNITS * unit : 0;
                    case G_FLOG, G_FLOG2, G_FLOG10, G_FEXP2 -> USUAL_UNITS * unit;
                    case G_FEXP, G_FEXP10 -> (USUAL_UNITS + (instr.hasFlag(Flags.AFN) ? 2 * scaleOf(exact) : 0)) * unit;
                    case G_FPOW -> (UNITS_OF_A_POWER + 4 * scaleOf(exact)) * unit;
                    // Squaring again and again doubles the first product's error each time.
                    case G_FPOWI ->
                        (UNITS_OF_A_POWER
                                        + 4 * scaleOf(exact)
                                        + Math.abs(x.b().bits().signed().doubleValue()))
                                * unit;
                    case G_FSIN, G_FCOS -> Math.min(2, (8 + 2 * argument) * unitAt(format, 1));
                    default -> 0;
                };
        boolean flushes = x.floats().flushing(x.width()).outputs().isTrue()
                || (x.width() == Float.SIZE && isDeclaredToFlush(instr));
        return error > 0 && Double.isFinite(exact) && usual.hasReliableBit()
                ? within(format, usual, exact, error, flushes)
                : null;
    }

    /** Returns the leeway of an instruction of the hardware's that is relaxed, or null where it has none. */
    public static @Nullable Leeway ofRelaxed(FloatBits usual) {
        double number = usual.number();
        return isWellInside(usual)
                ? within(usual.format(), usual.bits(), number, USUAL_UNITS * unitAt(usual.format(), number), false)
                : null;
    }

    private static Leeway within(FloatFormat format, Value usual, double exact, double error, boolean flushes) {
        boolean mayVanish = flushes && Math.abs(exact) - error < leastNormal(format);
        double least = mayVanish && exact > 0 ? Math.min(0, exact - error) : exact - error;
        double most = mayVanish && exact < 0 ? Math.max(-0.0, exact + error) : exact + error;
        return Leeway.Between.of(format, usual, least, most);
    }

    /** The exponent for base 2 is rounded, and its error grows with it. */
    private static double scaleOf(double power) {
        return Math.abs(Math.getExponent(power)) + 1.0;
    }

    /** Returns the distance between the floats around a number, or 0 for a zero, which is exact. */
    private static double unitAt(FloatFormat format, double number) {
        return number == 0
                ? 0
                : Math.scalb(1.0, Math.max(Math.getExponent(number), 1 - format.bias()) - format.fractionBits());
    }
}
