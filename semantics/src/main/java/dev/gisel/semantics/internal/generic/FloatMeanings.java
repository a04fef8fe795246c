package dev.gisel.semantics.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.semantics.internal.generic.Element.wise;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.semantics.internal.value.FloatBits;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Ieee;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Meaning;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Floating-point arithmetic, comparisons and conversions. */
final class FloatMeanings {
    private static final Map<Generic, Floats.Formula> FORMULAS = Map.ofEntries(
            Map.entry(G_FADD, Ieee.ADD),
            Map.entry(G_STRICT_FADD, Ieee.ADD),
            Map.entry(G_FMUL, Ieee.MULTIPLY),
            Map.entry(G_STRICT_FMUL, Ieee.MULTIPLY),
            Map.entry(G_FDIV, Ieee.DIVIDE),
            Map.entry(G_STRICT_FDIV, Ieee.DIVIDE),
            Map.entry(G_STRICT_FSQRT, Ieee.ROOT),
            Map.entry(G_STRICT_FREM, x -> x[0] % x[1]),
            Map.entry(G_FREM, x -> x[0] % x[1]),
            Map.entry(G_FSQRT, Ieee.ROOT),
            Map.entry(G_FCANONICALIZE, Ieee.CONVERT),
            Map.entry(G_FPEXT, Ieee.CONVERT),
            Map.entry(G_FPTRUNC, Ieee.CONVERT),
            Map.entry(G_FFLOOR, Ieee.FLOOR),
            Map.entry(G_FCEIL, Ieee.CEILING),
            Map.entry(G_INTRINSIC_TRUNC, Ieee.TRUNCATE),
            Map.entry(G_INTRINSIC_ROUND, Ieee.ROUND_AWAY),
            Map.entry(G_INTRINSIC_ROUNDEVEN, Ieee.ROUND_EVEN),
            Map.entry(G_FRINT, Ieee.ROUND_EVEN),
            Map.entry(G_FNEARBYINT, Ieee.ROUND_EVEN),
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

    private static final Set<Generic> OTHERS_WITH_FLAGS = EnumSet.of(
            G_FPOWI,
            G_FMODF,
            G_FCMP,
            G_STRICT_FCMP,
            G_STRICT_FCMPS,
            G_FMINNUM,
            G_FMAXNUM,
            G_FMINNUM_IEEE,
            G_FMAXNUM_IEEE,
            G_FMINIMUMNUM,
            G_FMAXIMUMNUM,
            G_FMINIMUM,
            G_FMAXIMUM);
    static final List<Generic> MAY_KEEP_SIGNALING = List.of(
            G_FFLOOR,
            G_FCEIL,
            G_INTRINSIC_TRUNC,
            G_FMODF,
            G_FFREXP,
            G_FPOWI,
            G_FMAD,
            G_FADD,
            G_FMUL,
            G_FPEXT,
            G_FPTRUNC,
            G_FSUB,
            G_FMINIMUM,
            G_FMAXIMUM);

    private FloatMeanings() {}

    /** Whether the opcode's meaning goes by {@link FastMath}. */
    static boolean readsFlags(Generic opcode) {
        return FORMULAS.containsKey(opcode) || ARITHMETIC.contains(opcode) || OTHERS_WITH_FLAGS.contains(opcode);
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
        FORMULAS.forEach((opcode, formula) -> table.put(opcode, wise(x -> byFormula(x, formula, floatSources(x)))));
        table.put(
                G_FCONSTANT,
                wise(x -> Value.of(x.instr().operand(1).floatConstant().bits())));
        table.put(G_FNEG, wise(x -> Floats.negate(x.a())));
        table.put(G_FABS, wise(x -> Floats.abs(x.a())));
        table.put(G_FCOPYSIGN, wise(x -> x.a().with(x.width() - 1, x.b().sign())));
        table.put(G_FSUB, flagged(x -> mayStaySignaling(x, floats(x).add(x.a(), Floats.negate(x.b())))));
        table.put(G_STRICT_FSUB, flagged(x -> floats(x).add(x.a(), Floats.negate(x.b()))));
        table.put(G_FMA, flagged(x -> floats(x).fma(x.a(), x.b(), x.c())));
        table.put(G_STRICT_FMA, flagged(x -> floats(x).fma(x.a(), x.b(), x.c())));
        table.put(G_FMAD, flagged(x -> mayStaySignaling(x, floats(x).mad(x.a(), x.b(), x.c()))));
        table.put(G_FPOWI, wise(x -> {
            double exponent = x.b().bits().signed().doubleValue();
            return byFormula(x, v -> power(v[0], exponent), x.a()).dependingOn(x.b());
        }));
        table.put(
                G_FMODF,
                wise(x -> x.pair(
                        relaxed(x, x.floats().compute(x.width(), v -> fractionalPart(v[0]), x.a()), x.a()),
                        relaxed(x, mayStaySignaling(x, x.floats().compute(x.width(), Ieee.TRUNCATE, x.a())), x.a()))));
        table.put(G_INTRINSIC_FPTRUNC_ROUND, wise(FloatMeanings::narrowed));
        table.put(G_FLDEXP, wise(x -> x.floats().ldexp(x.a(), x.b())));
        table.put(G_STRICT_FLDEXP, wise(x -> x.floats().ldexp(x.a(), x.b())));
        table.put(
                G_FFREXP,
                wise(x -> x.pair(
                        mayStaySignaling(x, x.floats().fraction(x.a())),
                        x.floats()
                                .freeIn(
                                        x.floats()
                                                .exponent(
                                                        x.a(), x.instr().type(1).elementSize()),
                                        x.floats()
                                                .bitsOf(x.a())
                                                .isFinite()
                                                .not()
                                                .sext(x.instr().type(1).elementSize())))));
        Meaning comparison = wise(x -> new FastMath(x.wave(), x.instr())
                .promised(
                        x.floats()
                                .order()
                                .compare(x.instr().operand(1).comparison(), x.a(), x.b())
                                .zext(x.width()),
                        x.a(),
                        x.b()));
        List.of(G_FCMP, G_STRICT_FCMP, G_STRICT_FCMPS).forEach(opcode -> table.put(opcode, comparison));
        table.put(
                G_IS_FPCLASS,
                wise(x -> x.floats()
                        .isInClass(x.a(), Value.of(10, x.immediate(2)))
                        .zext(x.width())));
        for (boolean max : List.of(false, true)) {
            table.put(
                    max ? G_FMAXNUM : G_FMINNUM,
                    flagged(x -> eitherZero(x, x.floats().order().minOrMax(max, false, Value.FALSE, x.a(), x.b()))));
            table.put(
                    max ? G_FMAXNUM_IEEE : G_FMINNUM_IEEE,
                    flagged(x ->
                            x.floats().order().minOrMax(max, true, x.floats().ieee(), x.a(), x.b())));
            table.put(
                    max ? G_FMAXIMUMNUM : G_FMINIMUMNUM,
                    flagged(x -> x.floats().order().minOrMax(max, Value.FALSE, x.a(), x.b())));
            table.put(
                    max ? G_FMAXIMUM : G_FMINIMUM,
                    flagged(x -> mayStaySignaling(x, x.floats().order().minimumOrMaximum(max, x.a(), x.b()))));
        }
        for (boolean signed : List.of(false, true)) {
            table.put(
                    signed ? G_SITOFP : G_UITOFP,
                    wise(x -> x.promising(
                            x.floats().integers().fromInteger(signed, x.a(), x.width()), Flags.NNEG, x.a()::sign)));
            table.put(
                    signed ? G_FPTOSI : G_FPTOUI,
                    wise(x -> x.floats().integers().toInteger(signed, false, x.a(), x.width())));
            table.put(
                    signed ? G_FPTOSI_SAT : G_FPTOUI_SAT,
                    wise(x -> x.floats().integers().toInteger(signed, true, x.a(), x.width())));
        }
    }

    /** The modes are numbered as {@code llvm.get.rounding} does. */
    private static Value narrowed(Element x) {
        long mode = x.immediate(2);
        if (mode < 0 || mode > 3) {
            throw Undecided.notModelled("the rounding mode " + mode);
        }
        return mode == 1
                ? x.floats().convert(x.width(), x.a())
                : x.floats()
                        .narrow(
                                x.width(),
                                mode == 0 ? RoundingMode.DOWN : mode == 2 ? RoundingMode.CEILING : RoundingMode.FLOOR,
                                x.a());
    }

    private static Value[] floatSources(Element x) {
        Value[] sources = new Value[x.instr().explicitCount() - 1];
        Arrays.setAll(sources, x::source);
        return sources;
    }

    /** LangRef lets a signaling NaN come back unchanged, which rounding by integer operations and some combines make use of. */
    private static Value mayStaySignaling(Element x, Value result) {
        if (!x.wave().inputs().isOriginal
                || !MAY_KEEP_SIGNALING.contains(x.instr().generic())) {
            return result;
        }
        boolean hasOneFloat = x.instr().defCount() > 1 || x.instr().is(G_FPOWI);
        return signalingLike(x.floats(), result, hasOneFloat ? new Value[] {x.a()} : floatSources(x));
    }

    /** Leaves open whether a result is quiet, if one of its sources may signal. */
    static Value signalingLike(Floats floats, Value result, Value... sources) {
        return floats.terms() == null && Stream.of(sources).anyMatch(source -> maySignal(floats.bitsOf(source), source))
                ? result.undefinedIn(Bits.oneBit(
                        result.width(), floats.bitsOf(result).format().fractionBits() - 1))
                : result;
    }

    private static boolean maySignal(FloatBits number, Value bits) {
        return number.isSignaling().isTrue()
                || (number.isNaN().isTrue()
                        && bits.unreliableBits().bit(number.format().fractionBits() - 1));
    }

    private static Value eitherZero(Element x, Value result) {
        FloatBits a = x.floats().bitsOf(x.a());
        FloatBits b = x.floats().bitsOf(x.b());
        return x.floats().eitherSignIf(a.isZero().and(b.isZero()).and(a.bits().ne(b.bits())), result);
    }

    private static Meaning flagged(Function<Element, Value> operation) {
        return wise(x -> relaxed(x, LooseRounding.instead(x, operation.apply(x), () -> Double.NaN), floatSources(x)));
    }

    private static Value byFormula(Element x, Floats.Formula formula, Value... sources) {
        Value asWritten = mayStaySignaling(x, floats(x).compute(x.width(), formula, sources));
        DoubleSupplier exactly = () -> formula.of(Stream.of(sources)
                .mapToDouble(source -> x.floats().bitsOf(source).number())
                .toArray());
        return relaxed(x, LooseRounding.instead(x, asWritten, exactly), sources);
    }

    private static Value relaxed(Element x, Value result, Value... sources) {
        return new FastMath(x.wave(), x.instr()).relaxed(result, sources);
    }
}
