package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.semantics.internal.value.FloatOrder;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Ieee;
import dev.gisel.semantics.internal.value.Value;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The floating-point ALU, by the part of a mnemonic between its unit and its type. */
final class FloatOperations {

    private static final Map<String, Function<Sources, Value>> TABLE = new HashMap<>();

    static {
        unary("FLOOR", Ieee.FLOOR);
        unary("CEIL", Ieee.CEILING);
        unary("TRUNC", Ieee.TRUNCATE);
        unary("RNDNE", Ieee.ROUND_EVEN);
        for (Approximations approximation : Approximations.values()) {
            define(approximation.name(), approximation::compute);
        }
        define("RCP_IFLAG", Approximations.RCP::compute);
        define("DIV_SCALE", DivisionSteps::scale);
        define("DIV_FMAS", DivisionSteps::fuse);
        define("DIV_FIXUP", DivisionSteps::fixUp);
        define("TRIG_PREOP", TwoOverPi::lookUp);
        define("FRACT", x -> x.floats().compute(x.width(), new Fraction(Floats.formatOf(x.width())), x.a()));
        define("ADD", x -> x.arithmetic().add(x.a(), x.b()));
        define("SUB", x -> x.arithmetic().add(x.a(), Floats.negate(x.b())));
        define("SUBREV", x -> x.arithmetic().add(x.b(), Floats.negate(x.a())));
        define("MUL", x -> x.arithmetic().mul(x.a(), x.b()));
        define("MUL_LEGACY", x -> x.floats().legacyMul(x.a(), x.b()));
        define("FMA FMAC", x -> x.arithmetic().fma(x.a(), x.b(), x.c()));
        define("MAD MAC", x -> unfused(x, x.width() == 32, floats -> floats.mad(x.a(), x.b(), x.c())));
        define(
                "MAD_LEGACY MAC_LEGACY",
                x -> unfused(x, false, floats -> floats.add(floats.legacyMul(x.a(), x.b()), x.c())));
        defineMixed("FMA", x -> x.floats().fma(x.mixed(0), x.mixed(1), x.mixed(2)));
        defineMixed("MAD", x -> x.floats().flushingAll().mad(x.mixed(0), x.mixed(1), x.mixed(2)));
        define("LDEXP", x -> x.floats().ldexp(x.a(), x.integer(1, Math.min(32, x.width()))));
        define("FREXP_MANT", x -> x.floats().fraction(x.a()));
        define("FREXP_EXP_I32", x -> x.floats().exponent(x.a(), 32));
        define("FREXP_EXP_I16", x -> x.floats().exponent(x.a(), 16));
        define("MIN MIN_NUM", x -> extreme(x, false, x.a(), x.b()));
        define("MAX MAX_NUM", x -> extreme(x, true, x.a(), x.b()));
        define("MIN3 MIN3_NUM", x -> extreme(x, false, extreme(x, false, x.a(), x.b()), x.c()));
        define("MAX3 MAX3_NUM", x -> extreme(x, true, extreme(x, true, x.a(), x.b()), x.c()));
        define("MINMAX MINMAX_NUM", x -> bounded(x, true));
        define("MAXMIN MAXMIN_NUM", x -> bounded(x, false));
        define("MINIMUM", x -> x.floats().order().minimumOrMaximum(false, x.a(), x.b()));
        define("MAXIMUM", x -> x.floats().order().minimumOrMaximum(true, x.a(), x.b()));
        define("MINIMUM3", x -> extremeOfThree(x, false, false));
        define("MAXIMUM3", x -> extremeOfThree(x, true, true));
        define("MINIMUMMAXIMUM", x -> extremeOfThree(x, false, true));
        define("MAXIMUMMINIMUM", x -> extremeOfThree(x, true, false));
        define("CVT_PKRTZ_F16 CVT_PK_RTZ_F16", x -> pair(x, a -> x.floats().narrow(16, RoundingMode.DOWN, a)));
        define("CVT_PK_BF16", x -> pair(x, a -> x.floats().inBfloat().convert(16, a)));
        define("CVT_PK_I16", x -> pair(x, a -> x.floats().integers().toInteger(true, true, a, 16)));
        define("CVT_PK_U16", x -> pair(x, a -> x.floats().integers().toInteger(false, true, a, 16)));
        define(
                "MIN_LEGACY",
                x -> x.floats().order().compare(Comparison.F_OLT, x.a(), x.b()).select(x.a(), x.b()));
        define(
                "MAX_LEGACY",
                x -> x.floats().order().compare(Comparison.F_OGE, x.a(), x.b()).select(x.a(), x.b()));
        define("MED3 MED3_NUM", x -> x.floats().order().median(x.a(), x.b(), x.c()));
        define("PACK_B32", x -> x.a().below(x.b()));
        define("CVT_PK_F16", x -> pair(x, a -> x.floats().convert(16, a)));
        define("CVT_HI_F32", x -> x.floats().convert(32, x.integer(0, 32).extract(16, 16)));
        for (int width : List.of(16, 32, 64)) {
            define("CVT_F" + width, x -> x.floats().convert(width, x.a()));
            define("CVT_I" + width, x -> x.floats().integers().toInteger(true, true, x.a(), width));
            define("CVT_U" + width, x -> x.floats().integers().toInteger(false, true, x.a(), width));
        }
    }

    /** What lies above the floor, kept below one. */
    private record Fraction(FloatFormat format) implements Floats.Formula {
        @Override
        public double of(double[] x) {
            return Math.min(x[0] - Math.floor(x[0]), 1 - Math.scalb(1.0, -1 - format.fractionBits()));
        }
    }

    private FloatOperations() {}

    static @Nullable Function<Sources, Value> find(String stem) {
        return TABLE.get(stem);
    }

    private static void define(String stems, Function<Sources, Value> operation) {
        for (String stem : stems.split(" ", -1)) {
            TABLE.put(stem, operation);
        }
    }

    /** The forms with a half for a result round the float once more. */
    private static void defineMixed(String stem, Function<Sources, Value> operation) {
        define(stem + "_MIX", x -> x.width() == 16 ? x.floats().convert(16, operation.apply(x)) : operation.apply(x));
        define(stem + "_MIXLO " + stem + "_MIXHI", x -> x.floats().convert(16, operation.apply(x)));
    }

    private static void unary(String stems, Floats.Formula formula) {
        define(stems, x -> x.floats().compute(x.width(), formula, x.a()));
    }

    /** The manuals say that the plain 32-bit one flushes whatever the mode. The others surely do only where it does. */
    private static Value unfused(Sources x, boolean alwaysFlushes, Function<Floats, Value> operation) {
        Floats.Flushing mode = x.floats().flushing(x.width());
        Value perhaps = operation.apply(x.floats().flushingAll());
        Value isSure = alwaysFlushes ? Value.TRUE : mode.inputs().and(mode.outputs());
        return isSure.select(operation.apply(x.arithmetic().flushingAll()), perhaps);
    }

    private static Value pair(Sources x, UnaryOperator<Value> conversion) {
        return conversion.apply(x.a()).below(conversion.apply(x.b()));
    }

    private static Value bounded(Sources x, boolean endsInMax) {
        return extreme(x, endsInMax, extreme(x, !endsInMax, x.a(), x.b()), x.c());
    }

    /** From GFX9 on, a minimum or maximum flushes as the mode says. */
    private static Value extreme(Sources x, boolean max, Value a, Value b) {
        Floats floats = Gpu.of(x.lane().instr()).generation() >= 9 ? x.arithmetic() : x.floats();
        return floats.order().minOrMax(max, floats.ieee(), a, b);
    }

    /** Takes the minimum or maximum of the first two sources, and then of that and the third. Any NaN is passed on. */
    private static Value extremeOfThree(Sources x, boolean firstMax, boolean thenMax) {
        FloatOrder order = x.floats().order();
        return order.minimumOrMaximum(thenMax, order.minimumOrMaximum(firstMax, x.a(), x.b()), x.c());
    }
}
