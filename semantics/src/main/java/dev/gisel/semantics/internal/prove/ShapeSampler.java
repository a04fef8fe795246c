package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.sample.Domain;
import dev.gisel.rewrite.internal.tree.Expr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks shapes from a domain that has too many. Each type variable takes each of the sample's types that it can, with the
 * others at some size that suits it. At the commonest types, the others take a few sizes, and each number many values.
 */
final class ShapeSampler {
    private static final int MOST_STEPS = 4000;

    /** Making the instructions costs as much as this many steps. */
    private static final int STEPS_TO_ACCEPT = 5;

    /** No rule means to name these. */
    private static final List<List<LLT>> FAR_TYPES = List.of(
            List.of(LLT.scalar(3001), LLT.scalar(3002)),
            List.of(LLT.scalar(3072), LLT.scalar(3264)),
            List.of(LLT.vector(1001, LLT.S32), LLT.vector(1002, LLT.S32)),
            List.of(LLT.vector(1001, LLT.S16), LLT.vector(1002, LLT.S16)));

    private record Demand(Expr condition, Set<String> variables) {}

    private final Domain domain;
    private final Subtarget gpu;
    private final Predicate<Map<String, Object>> isWellFormed;
    private final List<Demand> demands = new ArrayList<>();
    private final Set<Object> literals = new LinkedHashSet<>();
    private int steps;
    private int turn;

    ShapeSampler(Domain domain, Subtarget gpu, Predicate<Map<String, Object>> isWellFormed) {
        this.domain = domain;
        this.gpu = gpu;
        this.isWellFormed = isWellFormed;
        add(domain.condition());
        add(domain.sense());
        domain.condition()
                .parts()
                .filter(part -> part.operator().equals(Expr.LITERAL))
                .forEach(part -> literals.add(part.atom() instanceof LLT type ? type.plain() : part.atom()));
    }

    private void add(Expr condition) {
        if (condition.operator().equals("and")) {
            condition.operands().forEach(this::add);
        } else {
            demands.add(new Demand(
                    condition,
                    condition
                            .parts()
                            .map(Expr::variable)
                            .filter(domain.variables()::containsKey)
                            .collect(Collectors.toSet())));
        }
    }

    private List<String> typeVariables() {
        return domain.variables().keySet().stream()
                .filter(name -> !isNumber(name))
                .toList();
    }

    private boolean isNumber(String name) {
        return domain.variables().get(name) != Expr.Kind.TYPE;
    }

    /** Whether the domain looks endless, which spares the solver an attempt to list it. */
    boolean findsNoBound() {
        return typeVariables().stream()
                .anyMatch(name -> FAR_TYPES.stream()
                        .anyMatch(types ->
                                types.stream().allMatch(type -> completed(Map.of(name, type), shape -> true) != null)));
    }

    List<Map<String, Object>> sample(SampleTypes types) {
        Set<Map<String, Object>> shapes = new LinkedHashSet<>();
        for (LLT type : types.swept()) {
            for (String name : typeVariables()) {
                if (shapes.stream().noneMatch(shape -> type.equals(shape.get(name)))) {
                    turn++;
                    addCompleted(Map.of(name, type), shapes);
                }
            }
        }
        turn = 0;
        for (LLT type : types.commonest()) {
            for (String name : typeVariables()) {
                Map<String, Object> start = Map.of(name, type);
                Map<String, Object> any = completed(start, isWellFormed);
                if (any != null) {
                    vary(start, any, types.otherSizes(), shapes);
                    break;
                }
            }
        }
        Map<String, Object> any = shapes.isEmpty() ? completed(Map.of(), isWellFormed) : null;
        if (any != null) {
            vary(Map.of(), any, types.otherSizes(), shapes);
        }
        return List.copyOf(shapes);
    }

    private void vary(
            Map<String, Object> start, Map<String, Object> any, List<Integer> sizes, Set<Map<String, Object>> shapes) {
        shapes.add(any);
        int widest = any.values().stream()
                .mapToInt(value -> value instanceof LLT type ? type.size() : 0)
                .max()
                .orElse(0);
        any.forEach((name, value) -> {
            Stream<?> others = value instanceof LLT type
                    ? Stream.concat(sizes.stream().map(type::withElementSize), Stream.of(type.element()))
                    : IntStream.rangeClosed(0, Math.min(widest, Long.SIZE)).mapToObj(BigInteger::valueOf);
            others.filter(other -> !start.containsKey(name)).forEach(other -> {
                Map<String, Object> pair = new LinkedHashMap<>(start);
                pair.put(name, other);
                addCompleted(pair, shapes);
            });
        });
    }

    private void addCompleted(Map<String, Object> start, Set<Map<String, Object>> shapes) {
        Map<String, Object> shape = completed(start, isWellFormed);
        if (shape != null) {
            shapes.add(shape);
        }
    }

    private @Nullable Map<String, Object> completed(Map<String, Object> start, Predicate<Map<String, Object>> accepts) {
        steps = 0;
        return start.keySet().stream().allMatch(name -> mayHold(start, name))
                ? extended(new LinkedHashMap<>(start), accepts)
                : null;
    }

    private boolean mayHold(Map<String, Object> known, String latest) {
        Bindings bindings = new Bindings(Query.of(domain.opcode()), gpu, known);
        for (Demand demand : demands) {
            if ((demand.variables.contains(latest) || demand.variables.isEmpty())
                    && known.keySet().containsAll(demand.variables)
                    && !Shapes.mayHold(domain, demand.condition, bindings)) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Map<String, Object> extended(Map<String, Object> known, Predicate<Map<String, Object>> accepts) {
        String next = domain.variables().keySet().stream()
                .filter(name -> !known.containsKey(name))
                .max(Comparator.comparingLong(name -> settledBy(known, name)))
                .orElse(null);
        if (next == null) {
            Map<String, Object> shape = new LinkedHashMap<>();
            domain.variables().keySet().forEach(name -> shape.put(name, Objects.requireNonNull(known.get(name))));
            steps += STEPS_TO_ACCEPT;
            return accepts.test(shape) ? shape : null;
        }
        for (Object value : isNumber(next) ? numbers(known) : types(known)) {
            known.put(next, value);
            Map<String, Object> shape = ++steps < MOST_STEPS && mayHold(known, next) ? extended(known, accepts) : null;
            if (shape != null) {
                return shape;
            }
            known.remove(next);
        }
        return null;
    }

    /** Counts the demands that tie a variable to the known ones. Types come before numbers. */
    private long settledBy(Map<String, Object> known, String name) {
        return isNumber(name)
                ? -1
                : demands.stream()
                        .filter(demand -> demand.variables.size() > 1
                                && demand.variables.contains(name)
                                && demand.variables.stream()
                                        .allMatch(other -> other.equals(name) || known.containsKey(other)))
                        .count();
    }

    private static Stream<LLT> typesAmong(Collection<Object> values) {
        return values.stream().filter(LLT.class::isInstance).map(LLT.class::cast);
    }

    private Collection<LLT> types(Map<String, Object> known) {
        Set<LLT> types = new LinkedHashSet<>();
        typesAmong(known.values()).forEach(types::add);
        typesAmong(known.values()).forEach(type -> {
            int bits = type.elementSize();
            IntStream.of(bits - 1, bits + 1, 32, 1, 64, 16, bits / 2, 2 * bits, 8, bits - 2, bits + 2)
                    .filter(size -> size > 0)
                    .forEach(size -> types.add(type.withElementSize(size)));
            types.addAll(List.of(type.element(), LLT.scalar(type.size())));
            for (int parts = 2; parts <= 4; parts++) {
                types.addAll(List.of(type.withCount(parts * type.count()), LLT.scalar(parts * type.size())));
                if (type.size() % parts == 0) {
                    types.addAll(List.of(
                            LLT.scalar(type.size() / parts), LLT.vector(parts, LLT.scalar(type.size() / parts))));
                }
                if (type.count() % parts == 0) {
                    types.add(type.withCount(type.count() / parts));
                }
            }
            IntStream.of(1, 3)
                    .forEach(space -> types.add(
                            type.withElement(LLT.pointer(space, gpu.target().pointerSize(space)))));
        });
        typesAmong(literals).forEach(types::add);
        types.addAll(List.of(
                LLT.S32,
                LLT.S64,
                LLT.S16,
                LLT.S1,
                LLT.V2S16,
                LLT.pointer(1, gpu.target().pointerSize(1))));
        return types;
    }

    /** The likeliest values take turns, so that a sweep meets each. */
    private Collection<BigInteger> numbers(Map<String, Object> known) {
        List<Integer> near = new ArrayList<>();
        typesAmong(known.values())
                .forEach(type ->
                        near.addAll(List.of(type.elementSize() / 2, type.elementSize() - 1, 1, type.elementSize())));
        Collections.rotate(near, turn);
        Set<BigInteger> numbers = new LinkedHashSet<>();
        Stream.concat(near.stream(), Stream.of(0, 1, 2, 8, 16))
                .forEach(number -> numbers.add(BigInteger.valueOf(number)));
        near.forEach(bits -> numbers.add(Bits.lowOnes(bits + 1, bits).unsigned()));
        Stream.concat(known.values().stream(), literals.stream())
                .filter(BigInteger.class::isInstance)
                .forEach(number -> numbers.add((BigInteger) number));
        return numbers;
    }
}
