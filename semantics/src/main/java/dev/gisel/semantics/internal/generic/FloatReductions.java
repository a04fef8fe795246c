package dev.gisel.semantics.internal.generic;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.FloatBits;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Ieee;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What folds floats into one value: reductions of a vector, and rounding to an integer. */
public final class FloatReductions {
    private static final Map<Generic, Generic> STEPS = Map.of(
            Generic.G_VECREDUCE_FMIN, Generic.G_FMINNUM,
            Generic.G_VECREDUCE_FMAX, Generic.G_FMAXNUM,
            Generic.G_VECREDUCE_FMINIMUM, Generic.G_FMINIMUM,
            Generic.G_VECREDUCE_FMAXIMUM, Generic.G_FMAXIMUM,
            Generic.G_VECREDUCE_FADD, Generic.G_FADD,
            Generic.G_VECREDUCE_FMUL, Generic.G_FMUL,
            Generic.G_VECREDUCE_SEQ_FADD, Generic.G_FADD,
            Generic.G_VECREDUCE_SEQ_FMUL, Generic.G_FMUL);
    private static final Map<Generic, Ieee> ROUNDINGS = Map.of(
            Generic.G_INTRINSIC_LRINT, Ieee.ROUND_EVEN,
            Generic.G_INTRINSIC_LLRINT, Ieee.ROUND_EVEN,
            Generic.G_LROUND, Ieee.ROUND_AWAY,
            Generic.G_LLROUND, Ieee.ROUND_AWAY);

    private FloatReductions() {}

    static void addTo(Map<Generic, Meaning> table) {
        STEPS.forEach((opcode, step) -> table.put(opcode, inEachLane(lane -> reduce(lane, step))));
        ROUNDINGS.forEach((opcode, rounding) -> table.put(
                opcode,
                Element.wise(x -> x.floats()
                        .integers()
                        .toInteger(true, false, x.floats().compute(x.a().width(), rounding, x.a()), x.width()))));
    }

    private static void reduce(Lane lane, Generic step) {
        Instr instr = lane.instr();
        List<Value> elements = new ArrayList<>();
        for (int source = 1; source < instr.explicitCount(); source++) {
            elements.addAll(lane.in(source).split(instr.type(source).elementSize()));
        }
        if (elements.size() > 2 && (instr.is(Generic.G_VECREDUCE_FADD) || instr.is(Generic.G_VECREDUCE_FMUL))) {
            throw new Undecided(instr.opcode().name() + " may round in any order");
        }
        Floats floats = lane.wave().floats(instr);
        FastMath flags = new FastMath(lane.wave(), instr);
        Value result = elements.stream()
                .reduce((a, b) -> flags.relaxed(combine(step, floats, a, b), a, b))
                .orElseThrow();
        boolean mayKeepSignaling = lane.wave().inputs().isOriginal && FloatMeanings.MAY_KEEP_SIGNALING.contains(step);
        lane.out(
                0,
                mayKeepSignaling
                        ? FloatMeanings.signalingLike(floats, result, elements.toArray(Value[]::new))
                        : result);
    }

    /** Applies a float opcode of two operands without its flags, as reductions and atomics do. */
    public static Value combine(Generic opcode, Floats floats, Value a, Value b) {
        return switch (opcode) {
            case G_FADD -> floats.add(a, b);
            case G_FSUB -> floats.add(a, Floats.negate(b));
            case G_FMUL -> floats.mul(a, b);
            case G_FMINIMUM, G_FMAXIMUM -> floats.order().minimumOrMaximum(opcode == Generic.G_FMAXIMUM, a, b);
            case G_FMINIMUMNUM, G_FMAXIMUMNUM ->
                floats.order().minOrMax(opcode == Generic.G_FMAXIMUMNUM, Value.FALSE, a, b);
            default -> {
                FloatBits x = floats.bitsOf(a);
                FloatBits y = floats.bitsOf(b);
                yield floats.eitherSignIf(
                        x.isZero().and(y.isZero()).and(x.bits().ne(y.bits())),
                        floats.order().minOrMax(opcode == Generic.G_FMAXNUM, false, Value.FALSE, a, b));
            }
        };
    }
}
