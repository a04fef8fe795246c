package dev.gisel.semantics.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.semantics.internal.generic.Element.wise;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Meaning;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Floating-point arithmetic, comparisons and conversions. */
final class FloatMeanings {
    private static final Map<Generic, Floats.Formula> FORMULAS = Map.ofEntries(
            Map.entry(G_FADD, x -> x[0] + x[1]),
            Map.entry(G_STRICT_FADD, x -> x[0] + x[1]),
            Map.entry(G_FSUB, x -> x[0] - x[1]),
            Map.entry(G_STRICT_FSUB, x -> x[0] - x[1]),
            Map.entry(G_FMUL, x -> x[0] * x[1]),
            Map.entry(G_STRICT_FMUL, x -> x[0] * x[1]),
            Map.entry(G_FDIV, x -> x[0] / x[1]),
            Map.entry(G_FREM, x -> x[0] % x[1]),
            Map.entry(G_FSQRT, x -> Math.sqrt(x[0])),
            Map.entry(G_FCANONICALIZE, x -> x[0]),
            Map.entry(G_FPEXT, x -> x[0]),
            Map.entry(G_FPTRUNC, x -> x[0]),
            Map.entry(G_FFLOOR, x -> Math.floor(x[0])),
            Map.entry(G_FCEIL, x -> Math.ceil(x[0])),
            Map.entry(G_INTRINSIC_TRUNC, x -> Floats.truncate(x[0])),
            Map.entry(G_INTRINSIC_ROUND, x -> roundHalfAway(x[0])),
            Map.entry(G_INTRINSIC_ROUNDEVEN, x -> Math.rint(x[0])),
            Map.entry(G_FRINT, x -> Math.rint(x[0])),
            Map.entry(G_FNEARBYINT, x -> Math.rint(x[0])),
            Map.entry(G_FEXP, x -> StrictMath.exp(x[0])),
            Map.entry(G_FEXP2, x -> StrictMath.pow(2, x[0])),
            Map.entry(G_FEXP10, x -> StrictMath.pow(10, x[0])),
            Map.entry(G_FLOG, x -> StrictMath.log(x[0])),
            Map.entry(G_FLOG2, x -> StrictMath.log(x[0]) / StrictMath.log(2)),
            Map.entry(G_FLOG10, x -> StrictMath.log10(x[0])),
            Map.entry(G_FSIN, x -> StrictMath.sin(x[0])),
            Map.entry(G_FCOS, x -> StrictMath.cos(x[0])),
            Map.entry(G_FPOW, x -> power(x[0], x[1])));

    /** These always compute. Any other may hand on an operand, flushed or not. */
    private static final Set<Generic> ARITHMETIC = EnumSet.of(
            G_FADD, G_STRICT_FADD, G_FSUB, G_STRICT_FSUB, G_FMUL, G_STRICT_FMUL, G_FMA, G_STRICT_FMA, G_FMAD);

    private static final List<Generic> DIRECTED_ROUNDINGS = List.of(G_FFLOOR, G_FCEIL, G_INTRINSIC_TRUNC, G_FMODF);

    private FloatMeanings() {}

    private static double roundHalfAway(double number) {
        double whole = Floats.truncate(number);
        return Math.abs(number - whole) >= 0.5 ? whole + Math.signum(number) : whole;
    }

    // C's pow gives 1 in the two cases in which Java's gives NaN.
    private static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : StrictMath.pow(base, exponent);
    }

    private static double fractionalPart(double number) {
        return Math.copySign(Double.isInfinite(number) ? 0 : number % 1, number);
    }

    private static Floats floats(Element x) {
        return x.floats()
                .sureOf(
                        x.instr().is(G_FCANONICALIZE)
                                ? Floats.Certainty.BOTH
                                : ARITHMETIC.contains(x.instr().generic())
                                        ? Floats.Certainty.INPUTS
                                        : Floats.Certainty.NONE);
    }

    static void addTo(Map<Generic, Meaning> table) {
        FORMULAS.forEach((opcode, formula) -> table.put(
                opcode, flagged(x -> mayStaySignaling(x, floats(x).compute(x.width(), formula, floatSources(x))))));
        table.put(
                G_FCONSTANT,
                wise(x -> Value.of(x.instr().operand(1).floatConstant().bits())));
        table.put(G_FNEG, wise(x -> Floats.negate(x.a())));
        table.put(G_FABS, wise(x -> Floats.abs(x.a())));
        table.put(G_FCOPYSIGN, wise(x -> x.a().with(x.width() - 1, x.b().sign())));
        table.put(G_FMA, flagged(x -> floats(x).fma(x.a(), x.b(), x.c())));
        table.put(G_STRICT_FMA, flagged(x -> floats(x).fma(x.a(), x.b(), x.c())));
        table.put(G_FMAD, flagged(x -> floats(x).mad(x.a(), x.b(), x.c())));
        table.put(G_FPOWI, wise(x -> {
            double exponent = x.b().bits().signed().doubleValue();
            return relaxed(
                    x,
                    x.floats()
                            .compute(x.width(), v -> power(v[0], exponent), x.a())
                            .dependingOn(x.b()),
                    x.a());
        }));
        table.put(
                G_FMODF,
                wise(x -> x.pair(
                        relaxed(x, x.floats().compute(x.width(), v -> fractionalPart(v[0]), x.a()), x.a()),
                        relaxed(
                                x,
                                mayStaySignaling(x, x.floats().compute(x.width(), v -> Floats.truncate(v[0]), x.a())),
                                x.a()))));
        table.put(G_FLDEXP, wise(x -> x.floats().ldexp(x.a(), x.b())));
        table.put(G_STRICT_FLDEXP, wise(x -> x.floats().ldexp(x.a(), x.b())));
        table.put(
                G_FFREXP,
                wise(x -> x.pair(
                        x.floats().fraction(x.a()),
                        x.floats()
                                .exponent(x.a(), x.instr().type(1).elementSize())
                                .undefinedIf(!Double.isFinite(Floats.read(x.a()))))));
        table.put(
                G_FCMP,
                wise(x -> withFlags(
                        x,
                        x.floats()
                                .compare(x.instr().operand(1).comparison(), x.a(), x.b())
                                .zext(x.width()),
                        x.a(),
                        x.b())));
        table.put(
                G_IS_FPCLASS, wise(x -> Floats.isInClass(x.a(), x.immediate(2)).zext(x.width())));
        for (boolean max : List.of(false, true)) {
            table.put(
                    max ? G_FMAXNUM : G_FMINNUM,
                    flagged(x -> eitherZero(x, x.floats().minOrMax(max, false, x.a(), x.b()))
                            .undefinedIf(anySignaling(x))));
            table.put(
                    max ? G_FMAXNUM_IEEE : G_FMINNUM_IEEE,
                    flagged(x -> x.floats()
                            .minOrMax(max, true, x.a(), x.b())
                            .undefinedIf(anySignaling(x) && !x.floats().ieee())));
            table.put(
                    max ? G_FMAXIMUMNUM : G_FMINIMUMNUM, flagged(x -> x.floats().minOrMax(max, false, x.a(), x.b())));
            table.put(max ? G_FMAXIMUM : G_FMINIMUM, flagged(x -> x.floats().minimumOrMaximum(max, x.a(), x.b())));
        }
        for (boolean signed : List.of(false, true)) {
            table.put(
                    signed ? G_SITOFP : G_UITOFP,
                    wise(x -> x.promising(Floats.fromInteger(signed, x.a(), x.width()), Flags.NNEG, x.a()::sign)));
            table.put(signed ? G_FPTOSI : G_FPTOUI, wise(x -> Floats.toInteger(signed, false, x.a(), x.width())));
            table.put(
                    signed ? G_FPTOSI_SAT : G_FPTOUI_SAT, wise(x -> Floats.toInteger(signed, true, x.a(), x.width())));
        }
    }

    private static Value[] floatSources(Element x) {
        Value[] sources = new Value[x.instr().explicitCount() - 1];
        Arrays.setAll(sources, x::source);
        return sources;
    }

    /** LangRef lets a signaling NaN come back unchanged, which rounding by integer operations makes use of. */
    private static Value mayStaySignaling(Element x, Value result) {
        return x.wave().inputs().isOriginal
                        && DIRECTED_ROUNDINGS.contains(x.instr().generic())
                        && Floats.isSignaling(x.a())
                ? result.undefinedIn(
                        Bits.oneBit(x.width(), Floats.formatOf(x.width()).fractionBits() - 1))
                : result;
    }

    private static boolean anySignaling(Element x) {
        return Floats.isSignaling(x.a()) || Floats.isSignaling(x.b());
    }

    private static Value eitherZero(Element x, Value result) {
        return Floats.read(x.a()) == 0 && Floats.read(x.b()) == 0
                ? result.undefinedIn(x.a().bits().xor(x.b().bits()))
                : result;
    }

    private static Meaning flagged(Function<Element, Value> operation) {
        return wise(x -> relaxed(x, LooseRounding.instead(x, operation.apply(x)), floatSources(x)));
    }

    /** Adds what the fast-math flags give up. */
    private static Value relaxed(Element x, Value result, Value... sources) {
        boolean signIsFree = x.instr().hasFlag(Flags.NSZ) && Floats.read(result) == 0;
        return withFlags(
                x, withFlags(x, signIsFree ? result.undefinedIn(Bits.signedMin(x.width())) : result, result), sources);
    }

    private static Value withFlags(Element x, Value result, Value... floats) {
        Value flagged = result;
        for (Value value : floats) {
            flagged = x.promising(
                    flagged,
                    Flags.NNAN,
                    () -> Value.of(Double.isNaN(Floats.read(value))).dependingOn(value));
            flagged = x.promising(
                    flagged,
                    Flags.NINF,
                    () -> Floats.isSurelyNaN(value)
                            ? Value.of(false)
                            : Value.of(Double.isInfinite(Floats.read(value))).dependingOn(value));
        }
        return flagged;
    }
}
