package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Limits;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.sample.Domain;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Shapes of a {@link Domain}: values for its variables.
 *
 * @param areAll whether the domain has no others
 */
record Shapes(List<Map<String, Object>> list, boolean areAll) {
    private static final int MOST = 4096;

    /** A variable's number has at most this many bits. */
    private static final int NUMBER_BITS = 128;

    private static final int PICKED = 16;
    private static final int USUAL_BITS = 256;
    private static final int HUGE_BITS = 2048;
    private static final int MOST_HUGE = 64;

    /** The target tells only the address spaces below this one apart. */
    private static final int FIRST_PLAIN_SPACE = 10;

    /**
     * Has the solver list them. If they are too many, returns a sample, for which it may pick a few.
     *
     * @param isWellFormed tells the shapes that are worth a place in a sample
     */
    static Shapes of(
            Domain domain,
            Subtarget gpu,
            SampleTypes types,
            Predicate<Map<String, Object>> isWellFormed,
            int timeoutMillis) {
        if (domain.variables().isEmpty()) {
            return new Shapes(mayHold(domain, gpu, Map.of()) ? List.of(Map.of()) : List.of(), true);
        }
        ShapeSampler sampler = new ShapeSampler(domain, gpu, isWellFormed);
        if (sampler.findsNoBound()) {
            return new Shapes(sampler.sample(types), false);
        }
        Set<Map<String, Object>> sample = new LinkedHashSet<>();
        try (Solving solving = new Solving(timeoutMillis)) {
            Unknowns unknowns = new Unknowns(domain, gpu, solving);
            Shapes all = unknowns.where(unknowns.areWithin(HUGE_BITS).not(), MOST_HUGE).areAll
                    ? unknowns.where(Value.TRUE, MOST)
                    : new Shapes(List.of(), false);
            if (all.areAll && !hasLongNumbers(domain, gpu, all)) {
                return all;
            }
            sample.addAll(sampler.sample(types));
            sample.addAll(unknowns.where(unknowns.areWithin(USUAL_BITS).and(unknowns.makeSense), PICKED).list);
            if (sample.isEmpty()) {
                sample.addAll(unknowns.where(Value.TRUE, 1).list);
            }
        } catch (Undecided | Refusal e) {
            sample.addAll(sampler.sample(types));
        }
        return new Shapes(List.copyOf(sample), false);
    }

    /** Whether a constant that binds a number may be wider than those that the solver listed. */
    private static boolean hasLongNumbers(Domain domain, Subtarget gpu, Shapes listed) {
        return listed.list.stream()
                .map(shape -> new Bindings(Query.of(domain.opcode()), gpu, shape))
                .anyMatch(known -> domain.constantTypes().stream()
                        .anyMatch(type -> ((LLT) type.value(known)).size() > NUMBER_BITS));
    }

    static boolean mayHold(Domain domain, Subtarget gpu, Map<String, Object> shape) {
        return mayHold(domain, domain.condition(), new Bindings(Query.of(domain.opcode()), gpu, shape));
    }

    /** Whether a condition may hold where all the domain's variables that it names are known. */
    static boolean mayHold(Domain domain, Expr condition, Bindings known) {
        Formula formula = Formula.ofShape(domain, known, Map.of(), () -> Value.FALSE.undefinedIf(true));
        Value holds =
                formula.value(condition, Value.TRUE).and(formula.lacksValue().not());
        return !holds.isReliable() || holds.isTrue();
    }

    /** A domain's variables as the solver's unknowns. */
    private static final class Unknowns {
        private static final Comparator<List<Bits>> SMALLEST_FIRST = (one, other) -> Arrays.compare(
                one.stream().map(Bits::signed).toArray(BigInteger[]::new),
                other.stream().map(Bits::signed).toArray(BigInteger[]::new));

        private final Solving solving;
        private final Map<String, Object> variables = new LinkedHashMap<>();
        private final List<Value> numbers = new ArrayList<>();
        private final Value makeSense;
        private Value admitted = Value.TRUE;

        Unknowns(Domain domain, Subtarget gpu, Solving solving) {
            this.solving = solving;
            int lastSpace = lastSpace(domain);
            domain.variables()
                    .forEach((name, kind) -> variables.put(
                            name, kind == Expr.Kind.TYPE ? type(gpu.target(), lastSpace) : number(NUMBER_BITS)));
            Formula formula = Formula.ofShape(
                    domain, new Bindings(Query.of(domain.opcode()), gpu), variables, () -> solving.unknown(1));
            Value holds = formula.value(domain.condition(), Value.TRUE);
            admitted = admitted.and(holds.and(formula.lacksValue().not()).or(formula.shiftsTooFar()));
            makeSense = formula.value(domain.sense(), Value.TRUE);
        }

        /** Unless a rule looks at their numbers, one plain address space for each variable stands for them all. */
        private static int lastSpace(Domain domain) {
            return domain.namesAddressSpaceFrom(FIRST_PLAIN_SPACE)
                    ? Limits.ADDRESS_SPACE
                    : FIRST_PLAIN_SPACE + domain.variables().size() - 1;
        }

        private Value number(int width) {
            Value number = solving.unknown(width);
            numbers.add(number);
            return number;
        }

        private Value between(int least, int most) {
            Value number = number(Formula.number(most).width());
            admitted = admitted.and(Formula.isBetween(number, least, most));
            return number;
        }

        private Formula.Type type(Target target, int lastSpace) {
            Value count = between(1, Limits.VECTOR_ELEMENTS);
            Value space = between(-1, lastSpace);
            Value bits = between(1, Limits.TYPE_BITS);
            Value pointerBits = bits.like(target.pointerSize(FIRST_PLAIN_SPACE));
            for (int special = 0; special < FIRST_PLAIN_SPACE; special++) {
                pointerBits = Formula.equal(space, Formula.number(special))
                        .select(bits.like(target.pointerSize(special)), pointerBits);
            }
            Formula.Type type = new Formula.Type(count, bits, space);
            admitted = admitted.and(space.sign().or(bits.eq(pointerBits)))
                    .and(Formula.isBetween(type.size(), 1, Limits.TYPE_BITS));
            return type;
        }

        Value areWithin(int limit) {
            return variables.values().stream()
                    .map(variable -> variable instanceof Formula.Type type
                            ? Formula.isBetween(type.size(), 1, limit).and(Formula.isBetween(type.space(), -1, limit))
                            : Formula.isBetween((Value) variable, -limit, limit))
                    .reduce(Value.TRUE, Value::and);
        }

        Shapes where(Value condition, int limit) {
            Solving.Solutions solutions = solving.solutions(admitted.and(condition), numbers, limit);
            return new Shapes(
                    solutions.found().stream()
                            .sorted(SMALLEST_FIRST)
                            .map(this::shape)
                            .toList(),
                    solutions.areAll());
        }

        private Map<String, Object> shape(List<Bits> solution) {
            Function<Value, BigInteger> valueOf =
                    number -> solution.get(numbers.indexOf(number)).signed();
            Map<String, Object> shape = new LinkedHashMap<>();
            variables.forEach((name, variable) -> {
                if (variable instanceof Formula.Type type) {
                    int bits = valueOf.apply(type.bits()).intValue();
                    int space = valueOf.apply(type.space()).intValue();
                    shape.put(
                            name,
                            LLT.vector(
                                    valueOf.apply(type.count()).intValue(),
                                    space < 0 ? LLT.scalar(bits) : LLT.pointer(space, bits)));
                } else {
                    shape.put(name, valueOf.apply((Value) variable));
                }
            });
            return shape;
        }
    }
}
