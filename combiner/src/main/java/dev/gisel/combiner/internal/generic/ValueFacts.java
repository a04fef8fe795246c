package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT_FOLD_BARRIER;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_STORE;
import static dev.gisel.rewrite.internal.tree.Expr.Kind.NUMBER;
import static dev.gisel.rewrite.internal.tree.Expr.Kind.REGISTER;
import static dev.gisel.rewrite.internal.tree.Expr.Kind.TRUTH;
import static dev.gisel.rewrite.internal.tree.Expr.Kind.TYPE;
import static java.util.Map.entry;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.match.Fact;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** The facts that the generic rule files ask for, beyond those of every stage. */
public final class ValueFacts {
    public static final Map<String, Fact> ALL = Map.ofEntries(
            entry("constant_like", Fact.ofValue(reg -> isConstant(reg, true))),
            entry("all_constant", Fact.ofValue(reg -> isConstant(reg, false))),
            entry(
                    "fixed_integer",
                    Fact.ofValue(reg -> reg.def(G_CONSTANT) != null || reg.def(G_CONSTANT_FOLD_BARRIER) != null)),
            entry("float_bits", Fact.measure(ValueFacts::floatBits)),
            entry("single_bit", Fact.ofValue(ValueFacts::hasSingleBit)),
            entry("unread", Fact.ofValue(reg -> !reg.isUsed())),
            entry("is_stored", Fact.ofValue(reg -> Plans.readers(reg).stream().anyMatch(reader -> reader.is(G_STORE)))),
            entry("never_poison", Fact.ofValue(Freezes::isNeverPoison)),
            entry("always_defined", Fact.ofValue(Freezes::isAlwaysDefined)),
            entry("free_truncation", ofTwoTypes(costs -> costs::isFreeTruncation)),
            entry("free_extension", ofTwoTypes(costs -> costs::isFreeZeroExtension)),
            entry(
                    "amount_type",
                    new Fact(
                            List.of(TYPE),
                            TYPE,
                            (values, in) -> Costs.of(in.subtarget()).amountType(in.subtarget(), (LLT) values.get(0)))),
            entry(
                    "integral",
                    new Fact(
                            List.of(TYPE),
                            TRUTH,
                            (values, in) -> !in.subtarget()
                                    .target()
                                    .isNonIntegral(
                                            ((LLT) values.get(0)).element().addressSpace()))),
            entry(
                    "spoils_offset",
                    new Fact(
                            List.of(REGISTER, NUMBER, NUMBER),
                            TRUTH,
                            (values, in) -> spoilsOffset(
                                    (Reg) values.get(0),
                                    (BigInteger) values.get(1),
                                    (BigInteger) values.get(2),
                                    in.subtarget()))));

    private ValueFacts() {}

    private static Fact ofTwoTypes(Function<Costs, BiPredicate<LLT, LLT>> test) {
        return new Fact(
                List.of(TYPE, TYPE),
                TRUTH,
                (values, in) -> test.apply(Costs.of(in.subtarget())).test((LLT) values.get(0), (LLT) values.get(1)));
    }

    /** Whether each element is an integer or a float. */
    private static boolean isConstant(Reg reg, boolean orUndefined) {
        List<Reg> elements = Plans.elements(reg);
        for (Reg element : elements) {
            if (element.def(G_CONSTANT) == null
                    && element.def(G_FCONSTANT) == null
                    && !(orUndefined && Plans.isUndefined(element))) {
                return false;
            }
        }
        return !elements.isEmpty();
    }

    /** Returns the bits of the float that every defined element is, and else -1. */
    private static BigInteger floatBits(Reg reg) {
        FloatValue shared = null;
        Instr truncating = reg.def(G_BUILD_VECTOR_TRUNC);
        for (Reg element : truncating == null ? Plans.elements(reg) : truncating.sources()) {
            Instr extension = truncating == null ? null : element.def(G_ANYEXT);
            FloatValue value = Values.floatConstant(extension == null ? element : extension.reg(1));
            if (value == null ? !Plans.isUndefined(element) : shared != null && !shared.equals(value)) {
                return BigInteger.ONE.negate();
            }
            shared = value == null ? shared : value;
        }
        return shared == null ? BigInteger.ONE.negate() : shared.bits().unsigned();
    }

    /** A bit that is shifted out leaves poison, so a shifted end bit counts. */
    private static boolean hasSingleBit(Reg reg) {
        Instr def = reg.def();
        if (def != null && def.is(G_BUILD_VECTOR)) {
            return def.sources().stream().allMatch(ValueFacts::hasSingleBit);
        }
        if (def != null && def.is(G_BUILD_VECTOR_TRUNC)) {
            return def.sources().stream()
                    .map(Values::directConstant)
                    .allMatch(value -> value != null
                            && value.zextOrTrunc(reg.type().elementSize()).countOnes() == 1);
        }
        if (def != null && (def.is(G_SHL) || def.is(G_LSHR))) {
            int width = reg.type().elementSize();
            if (Bits.oneBit(width, def.is(G_SHL) ? 0 : width - 1).equals(Values.directConstant(def.reg(1)))) {
                return true;
            }
        }
        KnownBits known = KnownBits.of(reg);
        return known.isConstant() && known.ones().countOnes() == 1;
    }

    /** Whether the first access through an address has room for the one offset, and not for the other. */
    private static boolean spoilsOffset(Reg address, BigInteger before, BigInteger after, Subtarget subtarget) {
        for (Instr reader : Plans.readers(address)) {
            if (reader.is(G_STORE) || Loads.isLoad(reader)) {
                Costs costs = Costs.of(subtarget);
                int space = address.type().addressSpace();
                return costs.foldsOffset(subtarget, space, reader.type(0), before.longValue())
                        && !costs.foldsOffset(
                                subtarget,
                                space,
                                reader.type(0),
                                Bits.of(address.size(), after).asSigned());
            }
        }
        return false;
    }
}
