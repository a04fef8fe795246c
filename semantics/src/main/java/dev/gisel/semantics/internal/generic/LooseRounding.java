package dev.gisel.semantics.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_FSUB;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.FloatTerms;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Leeway;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Rounding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** The other results that fast-math flags and approximate operations allow, among which a {@link Rounding} picks. */
public final class LooseRounding {
    private static final int FLAGS = Flags.CONTRACT | Flags.REASSOC | Flags.AFN;

    private static final int MOST_PASSED = 3;

    private LooseRounding() {}

    public static boolean isAllowedBy(Instr instr) {
        return instr.allows(FLAGS);
    }

    /** The last argument computes the result in doubles, if the operation has a formula. */
    static Value instead(Element x, Value asWritten, DoubleSupplier exactly) {
        FloatTerms terms = x.floats().terms();
        if (terms != null) {
            Value result = asWritten;
            for (int term = 0; term < 2; term++) {
                Fused fused = fused(x, term, terms);
                result = fused == null
                        ? result
                        : fused.isAllowed.and(terms.takes(fused.sum)).select(fused.sum, result);
            }
            return result;
        }
        if (x.wave().inputs().isOriginal && Accuracy.isOpen(x, asWritten)) {
            return asWritten.undefinedIf(true);
        }
        Rounding rounding = x.wave().inputs().rounding;
        Leeway leeway = rounding == null ? null : leewayOf(x, asWritten, exactly);
        return rounding == null || leeway == null ? asWritten : rounding.pick(x.instr(), x.laneIndex(), leeway);
    }

    private static @Nullable Leeway leewayOf(Element x, Value asWritten, DoubleSupplier exactly) {
        Instr instr = x.instr();
        if (isRegrouped(instr) || (instr.is(G_FPTRUNC) && instr.hasFlag(Flags.AFN) && x.a().width() > 2 * x.width())) {
            return new Leeway.Unknown(asWritten);
        }
        if (x.wave().model().isApproximate(instr)) {
            return Accuracy.of(x, asWritten, exactly);
        }
        List<Fused> all = new ArrayList<>();
        for (int term = 0; term < 2 && (instr.is(G_FADD) || instr.is(G_FSUB)) && instr.allows(Flags.CONTRACT); term++) {
            Fused direct = fused(x, term, null);
            if (direct != null) {
                all.add(direct);
            }
            addFusedBehind(x, term, instr.reg(1 + term), MOST_PASSED, all);
        }
        List<Value> results = new ArrayList<>(List.of(asWritten));
        for (Fused fused : all) {
            if (results.stream().noneMatch(result -> result.isRefinedBy(fused.sum) && fused.sum.isRefinedBy(result))) {
                results.add(fused.sum);
            }
        }
        return results.size() > 1 ? new Leeway.Among(results) : null;
    }

    private record Fused(Value isAllowed, Value sum) {}

    private static boolean isRegrouped(Instr instr) {
        return instr.hasFlag(Flags.REASSOC)
                && instr.sources().stream()
                        .map(Reg::def)
                        .anyMatch(def -> def != null
                                && (def.hasFlag(Flags.REASSOC)
                                        || def.is(Generic.G_FMA)
                                        || def.is(Generic.G_FMAD)
                                        || def.is(G_FPEXT)));
    }

    /** Returns a sum with one of its terms left unrounded, or null if that term is no product that may be fused. */
    private static @Nullable Fused fused(Element x, int term, @Nullable FloatTerms terms) {
        Instr sum = x.instr();
        if (!(sum.is(G_FADD) || sum.is(G_FSUB)) || contracts(x, sum).isFalse()) {
            return null;
        }
        boolean negated = sum.is(G_FSUB) && term == 1;
        Instr product = definition(sum.reg(1 + term));
        while (product != null && (product.is(G_FNEG) || product.is(G_FPEXT) || product.is(Generic.COPY))) {
            negated ^= product.is(G_FNEG);
            product = definition(product.reg(1));
        }
        return product == null || !product.is(G_FMUL) || contracts(x, product).isFalse()
                ? null
                : fused(x, term, product, negated, terms);
    }

    /** A combiner may first drop what only hands a product on, such as a factor of 1. The term's value shows that it does. */
    private static void addFusedBehind(Element x, int term, Reg reg, int depth, List<Fused> all) {
        Instr def = definition(reg);
        if (def == null || !def.isGeneric() || def.isPhi()) {
            return;
        }
        LLT type = reg.type();
        if (depth < MOST_PASSED
                && def.is(G_FMUL)
                && def.allows(Flags.CONTRACT)
                && type.count() == x.instr().type(0).count()
                && type.elementSize() <= x.width()) {
            Value product = widened(x, reg);
            Value given = x.source(term);
            if (product.isReliable()
                    && Floats.abs(product).asLong() == Floats.abs(given).asLong()) {
                all.add(fused(
                        x,
                        term,
                        def,
                        (product.asLong() != given.asLong()) != (x.instr().is(G_FSUB) && term == 1),
                        null));
            }
        }
        for (Reg source : depth == 0 ? List.<Reg>of() : def.registersRead()) {
            addFusedBehind(x, term, source, depth - 1, all);
        }
    }

    private static Fused fused(Element x, int term, Instr product, boolean negated, @Nullable FloatTerms terms) {
        Instr sum = x.instr();
        Value first = widened(x, product.reg(1));
        Value factor = negated ? Floats.negate(first) : first;
        Value other = widened(x, product.reg(2));
        Value addend = sum.is(G_FSUB) && term == 0 ? Floats.negate(x.source(1)) : x.source(1 - term);
        Floats floats = x.floats().sureOf(Floats.Certainty.INPUTS);
        Value fused = floats.fma(factor, other, addend);
        if (terms != null && product.type(0).elementSize() < x.width()) {
            // It is enough to leave out the rounding to the narrow format.
            Value rounded = floats.mad(factor, other, addend);
            fused = terms.takes(rounded).select(rounded, fused);
        }
        return new Fused(
                contracts(x, sum).and(contracts(x, product)),
                fused.poisonIf(x.source(term).isPoison()));
    }

    private static Value contracts(Element x, Instr instr) {
        return instr.allows(Flags.CONTRACT) ? Value.TRUE : x.wave().flag(instr, Flags.CONTRACT);
    }

    private static Value widened(Element x, Reg factor) {
        Value value = x.of(factor);
        if (value.width() == x.width()) {
            return value;
        }
        return (Kinds.of(factor).kind() == LLT.Kind.BFLOAT ? x.floats().inBfloat() : x.floats())
                .convert(x.width(), value);
    }

    private static @Nullable Instr definition(Reg reg) {
        return reg.isVirtual() && reg.hasOneDef() ? reg.def() : null;
    }
}
