package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.tree.Expr;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A function that rules call by name, and that Java answers. It changes nothing.
 *
 * @param answer takes and gives a {@link BigInteger}, an {@link LLT}, a {@link Boolean}, a {@link Reg} or a {@link
 *     Comparison}, as the kinds say
 */
public record Fact(List<Expr.Kind> parameters, Expr.Kind result, BiFunction<List<Object>, Bindings, Object> answer) {
    public static Fact ofValue(Predicate<Reg> test) {
        return new Fact(List.of(Expr.Kind.REGISTER), Expr.Kind.TRUTH, (values, in) -> test.test((Reg) values.get(0)));
    }

    public static Fact measure(Function<Reg, BigInteger> measure) {
        return new Fact(
                List.of(Expr.Kind.REGISTER), Expr.Kind.NUMBER, (values, in) -> measure.apply((Reg) values.get(0)));
    }
}
