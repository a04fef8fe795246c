package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.facts.Interned;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.tree.Expr;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What rules of every stage may ask about a value. A count is a lower bound, and holds for each element of a vector. */
public final class Facts {
    public static final List<String> NAMES = List.of(
            "leading_zeros",
            "trailing_zeros",
            "sign_bits",
            "known_zeros",
            "known_ones",
            "is_constant",
            "one_use",
            "never_nan",
            "never_snan",
            "uniform",
            "type");

    private static final Interned<Fact> ALL = new Interned<>() {
        @Override
        protected @Nullable Fact make(String name) {
            return switch (name) {
                case "leading_zeros" -> ofBits(known -> BigInteger.valueOf(known.minLeadingZeros()));
                case "trailing_zeros" -> ofBits(known -> BigInteger.valueOf(known.minTrailingZeros()));
                case "sign_bits" ->
                    ofNumber((reg, in) -> BigInteger.valueOf(in.bitQuery(reg).signBits(reg)));
                case "known_zeros" -> ofBits(known -> known.zeros().signed());
                case "known_ones" -> ofBits(known -> known.ones().signed());
                case "is_constant" -> Fact.ofValue(reg -> Producers.constantOf(reg, true) != null);
                case "never_nan" -> Fact.ofValue(KnownBits::isNeverNaN);
                case "never_snan" -> Fact.ofValue(KnownBits::isNeverSignalingNaN);
                case "one_use" -> ofMatched((reg, in) -> hasOneUse(reg, in.stage.hasBanks()));
                case "uniform" -> ofMatched((reg, in) -> isUniform(reg, in));
                case "type" ->
                    new Fact(
                            List.of(Expr.Kind.REGISTER), Expr.Kind.TYPE, (values, in) -> Kinds.of((Reg) values.get(0)));
                default ->
                    Flags.named(name) == Flags.NONE
                            ? null
                            : ofMatched((reg, in) -> hasFlag(reg, Flags.named(name), in));
            };
        }
    };

    private Facts() {}

    /** Each flag is a fact too: {@code nnan(%x)} asks whether the definition of %x has it. */
    public static @Nullable Fact named(String name) {
        return ALL.find(name);
    }

    private static Fact ofBits(Function<KnownBits, BigInteger> measure) {
        return ofNumber((reg, in) -> measure.apply(in.knownBits(reg)));
    }

    private static Fact ofNumber(BiFunction<Reg, Bindings, BigInteger> measure) {
        return new Fact(
                List.of(Expr.Kind.REGISTER), Expr.Kind.NUMBER, (values, in) -> measure.apply((Reg) values.get(0), in));
    }

    private static Fact ofMatched(BiPredicate<Reg, Bindings> test) {
        return new Fact(
                List.of(Expr.Kind.REGISTER), Expr.Kind.TRUTH, (values, in) -> test.test((Reg) values.get(0), in));
    }

    private static boolean hasFlag(Reg reg, int flag, Bindings in) {
        Instr def = Producers.of(reg, in.stage.hasBanks());
        return def != null && def.allows(flag);
    }

    private static boolean hasOneUse(Reg reg, boolean throughCopies) {
        Reg value = reg;
        while (throughCopies && value.hasOneUse() && Producers.copied(value) != value) {
            value = Producers.copied(value);
        }
        return value.hasOneUse();
    }

    private static boolean isUniform(Reg reg, Bindings in) {
        Instr def = reg.def();
        return def != null
                && def.function()
                        .attachment(UniformValues.class, UniformValues::new)
                        .includes(reg, in.stage);
    }
}
