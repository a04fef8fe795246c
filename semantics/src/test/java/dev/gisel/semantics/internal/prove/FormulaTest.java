package dev.gisel.semantics.internal.prove;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.Passes;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.semantics.internal.value.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The solver's reading of a condition is the matcher's. */
class FormulaTest {
    private static final Target TARGET = Passes.target("");
    private static final List<String> OPERATORS = List.of("|", "^", "&", "<<", ">>", "+", "-", "*", "/", "%");
    private static final List<String> FUNCTIONS =
            List.of("-(#)", "log2(#)", "next_pow2(#)", "size(s(#))", "count(<# x s16>)");
    private static final List<String> TESTS =
            List.of("# < #", "# <= #", "# > #", "# >= #", "# = #", "# != #", "# in {#, #}", "is_pow2(#)");

    private final Random random = new Random(14);

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String filled(String form, int depth) {
        return Pattern.compile("#").matcher(form).replaceAll(hole -> number(depth));
    }

    private String number(int depth) {
        if (depth == 0) {
            return pick(List.of("A", "B", "A", "B", "0", "1", "3", "64"));
        }
        return filled(random.nextInt(3) == 0 ? pick(FUNCTIONS) : "(# " + pick(OPERATORS) + " #)", depth - 1);
    }

    private static Expr parse(String condition) {
        String rule =
                "rule r\n match\n %a:_(s8) = G_CONSTANT A\n %b:_(s8) = G_CONSTANT B\n %r:_(s8) = G_ADD %a, %b\n when "
                        + condition + "\n into %r = COPY %a";
        return new UserRules().withFile("", rule, TARGET).trees().get(0).condition();
    }

    @Test
    void randomConditionsHoldAlike() {
        Subtarget gpu = TARGET.subtarget(TARGET.architecture(), "gfx900", "");
        int compared = 0;
        try (Solving solving = new Solving(60_000)) {
            List<Value> unknowns = List.of(solving.unknown(8), solving.unknown(8));
            for (int round = 0; round < 200; round++) {
                String text = filled(pick(TESTS), 1)
                        + pick(List.of(" and ", " or ", " or not "))
                        + filled(pick(TESTS), random.nextInt(3));
                Expr condition = parse(text);
                Formula formula = Formula.exact(
                        new Bindings(Query.of(Generic.G_ADD), gpu), Map.of("A", unknowns.get(0), "B", unknowns.get(1)));
                Value holds = formula.value(condition, Value.TRUE)
                        .and(formula.lacksValue().not());
                for (int trial = 0; trial < 4; trial++) {
                    int a = random.nextInt(256) - 128;
                    int b = random.nextInt(12) - 3;
                    List<Value> values = List.of(Value.of(8, a), Value.of(8, b));
                    if (!solving.isPossible(solving.substituted(formula.shiftsTooFar(), unknowns, values))) {
                        Bindings known = new Bindings(
                                Query.of(Generic.G_ADD),
                                gpu,
                                Map.of("A", BigInteger.valueOf(a), "B", BigInteger.valueOf(b)));
                        assertThat(solving.isPossible(solving.substituted(holds, unknowns, values)))
                                .as("%s with A = %d, B = %d", text, a, b)
                                .isEqualTo(holds(condition, known));
                        compared++;
                    }
                }
            }
        }
        assertThat(compared).isGreaterThan(700);
    }

    private static boolean holds(Expr condition, Bindings known) {
        try {
            return (Boolean) condition.value(known);
        } catch (Refusal noValue) {
            return false;
        }
    }
}
