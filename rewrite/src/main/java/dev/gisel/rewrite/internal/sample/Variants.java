package dev.gisel.rewrite.internal.sample;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What sets apart the cases of one choice of types and immediates: predicates, kinds, and types in memory. */
final class Variants {
    private static final Set<Opcode> PLAIN_ACCESSES =
            Set.of(Generic.G_LOAD, Generic.G_STORE, Generic.G_SEXTLOAD, Generic.G_ZEXTLOAD);
    private static final Set<Integer> FLOAT_SIZES = Set.of(16, 32, 64);

    private final OpenRule rule;
    private final Subtarget subtarget;
    private List<Map<String, Object>> shapes;

    private Variants(OpenRule rule, Subtarget subtarget, Map<String, Object> shape) {
        this.rule = rule;
        this.subtarget = subtarget;
        shapes = List.of(shape);
    }

    /** Without {@code every}, only a few of the narrower types in memory are taken. */
    static List<Map<String, Object>> of(OpenRule rule, Subtarget subtarget, Map<String, Object> shape, boolean every) {
        Variants variants = new Variants(rule, subtarget, shape);
        variants.addPredicates();
        if (subtarget.target().release().hasKinds() && tellsKindsApart(rule)) {
            shape.forEach(variants::addKinds);
        }
        variants.addMemoryTypes(shape, every);
        return variants.shapes;
    }

    static boolean tellsKindsApart(OpenRule rule) {
        return rule.written().namesBfloat()
                || rule.pattern().stream().anyMatch(line -> line.opcode() == Generic.G_BITCAST)
                || rule.written().expressions().anyMatch(PatternCases::comparesKinds);
    }

    private void vary(String name, List<?> values) {
        shapes = shapes.stream()
                .flatMap(shape -> values.stream().map(value -> {
                    Map<String, Object> varied = new LinkedHashMap<>(shape);
                    varied.put(name, value);
                    return varied;
                }))
                .toList();
    }

    private void addPredicates() {
        Map<String, Boolean> isOfFloats = new LinkedHashMap<>();
        for (MirLine line : rule.lines().toList()) {
            line.sources().stream()
                    .flatMap(source ->
                            source instanceof MirLine.Test test ? test.value().parts() : Stream.empty())
                    .filter(part -> part.kind() == Expr.Kind.PREDICATE
                            && !part.variable().isEmpty())
                    .forEach(part -> isOfFloats.putIfAbsent(part.variable(), line.opcode() == Generic.G_FCMP));
        }
        rule.facts().forEach((name, fact) -> {
            if (fact.kind() == Expr.Kind.PREDICATE && isOfFloats.putIfAbsent(name, false) == null) {
                isOfFloats.remove(name);
                vary(name, List.of(Comparison.values()));
            }
        });
        isOfFloats.forEach((name, floats) -> vary(
                name,
                Stream.of(Comparison.values())
                        .filter(test -> test.isFloat() == floats)
                        .toList()));
    }

    private void addKinds(String name, Object value) {
        if (value instanceof LLT type && !type.element().isPointer()) {
            List<LLT.Kind> kinds = new ArrayList<>(List.of(LLT.Kind.INTEGER, LLT.Kind.ANY));
            if (FLOAT_SIZES.contains(type.elementSize())) {
                kinds.add(LLT.Kind.FLOAT);
            }
            if (type.elementSize() == 16 && rule.written().namesBfloat()) {
                kinds.add(LLT.Kind.BFLOAT);
            }
            vary(name, kinds.stream().map(type::withKind).toList());
        }
    }

    private void addMemoryTypes(Map<String, Object> shape, boolean every) {
        Bindings known = new Bindings(Query.of(Generic.OTHER), subtarget, shape);
        for (int index = 0; index < rule.pattern().size(); index++) {
            MirLine line = rule.pattern().get(index);
            if (PLAIN_ACCESSES.contains(line.opcode()) && !line.registers().isEmpty()) {
                Expr written = rule.types().get(line.registers().get(0).name());
                LLT value = Objects.requireNonNull(written).type(known).plain();
                int whole = value.elementSize();
                vary(
                        Side.memoryOf(index),
                        IntStream.iterate(whole, bits -> bits > 0, bits -> bits - 1)
                                .filter(bits -> every || bits >= whole - 1 || Integer.bitCount(bits) == 1)
                                .mapToObj(bits -> bits == whole ? value : value.withElementSize(bits))
                                .toList());
            }
        }
    }
}
