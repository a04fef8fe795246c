package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.sample.OpenRule;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One try at lines that a rule's pattern matches. Types flow from the last line up, and then constants are sought. */
final class Instance {
    private static final int TYPE_TRIES = 12;
    private static final int NUMBER_TRIES = 16;

    /** What is worked out once for a pattern. */
    static final class Plan {
        final List<MirLine> lines;
        final Map<String, Expr> types;
        final Expr condition;
        /** Whether the lines get to the rule only if the legalizer leaves them. */
        final boolean needsLegalTypes;
        /** The condition before any constant is known. */
        final Expr onTypes;
        /** The types and numbers that the condition names. */
        final List<LLT> namedTypes = new ArrayList<>();

        final List<Expr> terms = new ArrayList<>();
        /** The facts that the condition asks of each register. */
        final Map<String, List<String>> facts = new HashMap<>();

        Plan(PatternRule rule, boolean needsLegalTypes) {
            this.needsLegalTypes = needsLegalTypes;
            lines = rule.pattern();
            types = rule.types();
            condition = Hopes.of(rule.condition(), leaf -> !leaf.variable().isEmpty());
            onTypes = Hopes.of(condition, leaf -> leaf.kind() == Expr.Kind.TYPE);
            rule.condition().parts().forEach(part -> {
                if (part.atom() instanceof LLT type) {
                    namedTypes.add(type);
                } else if (part.kind() == Expr.Kind.NUMBER
                        && Hopes.isDecidable(part, leaf -> !leaf.variable().isEmpty())) {
                    terms.add(part);
                } else if (part.operator().equals(Expr.FACT)
                        && !OpenRule.registerOf(part).isEmpty()) {
                    facts.computeIfAbsent(OpenRule.registerOf(part), unused -> new ArrayList<>())
                            .add((String) part.atom());
                }
            });
        }

        Stream<String> names() {
            return lines.stream().map(Instance::nameOf);
        }
    }

    /** A line with the row that it was found to fit. Its registers are in the order of the row's slots. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Typed(Operation operation, LLT[] types) {}

    private final Sketch sketch;
    private final Dice dice;
    private final Plan plan;
    private final Map<String, Object> variables = new HashMap<>();
    private final Map<String, LLT> types = new HashMap<>();
    private final IdentityHashMap<MirLine, Typed> typed = new IdentityHashMap<>();
    private final Map<String, Drawn> values = new HashMap<>();

    private Instance(Sketch sketch, Plan plan) {
        this.sketch = sketch;
        this.dice = sketch.dice;
        this.plan = plan;
    }

    /** Returns false, and adds nothing, if it finds no types for the lines. */
    static boolean addTo(Sketch sketch, Plan plan) {
        if (!sketch.isUnjudged && plan.names().anyMatch(sketch.catalog::isUnjudged)) {
            return false;
        }
        boolean wereOdd = sketch.sorts.areOdd;
        sketch.sorts.areOdd &= !plan.needsLegalTypes;
        Instance found = null;
        for (int tries = 0; found == null && tries < TYPE_TRIES; tries++) {
            Instance instance = new Instance(sketch, plan);
            found = instance.findsTypes() && instance.findsNumbers() ? instance : null;
        }
        sketch.sorts.areOdd = wereOdd;
        if (found != null) {
            sketch.with(found.lanes(), found::write).forEach(sketch::offer);
        }
        return found != null;
    }

    private static String nameOf(MirLine line) {
        return line.intrinsic().isEmpty() ? line.opcode().name() : line.intrinsic();
    }

    private Bindings bindings() {
        return new Bindings(Query.of(Generic.OTHER), sketch.catalog.subtarget, variables).tellingBfloatApart(true);
    }

    /** Returns null if a variable in it has no value yet, or it has none itself. */
    private @Nullable Object valueOf(Expr expr) {
        if (!Hopes.isDecidable(expr, leaf -> variables.containsKey(leaf.variable()))) {
            return null;
        }
        try {
            return expr.value(bindings());
        } catch (Refusal noValue) {
            return null;
        }
    }

    private boolean findsTypes() {
        for (int index = plan.lines.size() - 1; index >= 0; index--) {
            MirLine line = plan.lines.get(index);
            boolean takesAnyType = line.isConstant() || line.touchesMemory();
            if (!(takesAnyType ? findsResultType(line) : findsTypes(line))) {
                return false;
            }
        }
        return types.entrySet().stream()
                        .allMatch(entry -> valueOf(typeOf(entry.getKey())) instanceof LLT type
                                && type.plain() == entry.getValue().plain())
                && plan.onTypes.holds(bindings());
    }

    private Expr typeOf(String register) {
        return Objects.requireNonNull(plan.types.get(register));
    }

    /** Returns the register's type, if a line or the rule has decided it. */
    private @Nullable LLT knownType(String register) {
        Expr written = typeOf(register);
        if (!types.containsKey(register) && written.variable().isEmpty()) {
            written.parts()
                    .filter(part -> !part.variable().isEmpty())
                    .forEach(part -> variables.computeIfAbsent(
                            part.variable(),
                            unused -> part.kind() == Expr.Kind.TYPE
                                    ? sketch.sorts.draw(Sorts.Sort.INT, 1)
                                    : BigInteger.valueOf(sketch.sorts.length())));
        }
        return types.containsKey(register) ? types.get(register) : (LLT) valueOf(written);
    }

    private void settle(String register, LLT type) {
        types.putIfAbsent(register, type);
        if (!typeOf(register).variable().isEmpty()) {
            variables.putIfAbsent(typeOf(register).variable(), type);
        }
    }

    /** A constant or a load takes any type that its readers ask for. */
    private boolean findsResultType(MirLine line) {
        if (line.results().size() != 1 || (line.touchesMemory() && (line.opcode() != Generic.G_LOAD || isRoot(line)))) {
            return false;
        }
        String name = line.results().get(0).name();
        Sorts.Sort sort = line.opcode() == Generic.G_FCONSTANT
                ? Sorts.Sort.FLOAT
                : line.isConstant() ? Sorts.Sort.INT : Sorts.Sort.ANY;
        LLT known = knownType(name);
        LLT type = known == null
                ? sketch.sorts.draw(sort, 1)
                : known.isPointer() && sort == Sorts.Sort.INT ? known : sort.adopt(known);
        if (type != null) {
            settle(name, type);
            types.put(name, type);
        }
        return type != null;
    }

    private boolean isRoot(MirLine line) {
        return plan.lines.indexOf(line) == plan.lines.size() - 1;
    }

    private static int slotOf(Operation.Row row, MirLine line, int register) {
        int results = line.results().size();
        int slot = register < results ? Math.min(register, row.results() - 1) : row.results() + register - results;
        return Math.min(slot, row.slots().size() - 1);
    }

    private boolean findsTypes(MirLine line) {
        Operation operation = sketch.catalog.operation(nameOf(line), dice);
        if (operation == null) {
            return false;
        }
        List<MirLine.Register> registers = line.registers();
        @Nullable LLT[] known = operation.unknownTypes();
        for (int index = 0; index < registers.size(); index++) {
            LLT type = knownType(registers.get(index).name());
            int slot = slotOf(operation.row, line, index);
            known[slot] = type == null ? known[slot] : type;
        }
        LLT[] found = null;
        int hinted = dice.between(0, known.length - 1);
        if (known[hinted] == null && !plan.namedTypes.isEmpty() && !dice.oneIn(3)) {
            known[hinted] = dice.pick(plan.namedTypes);
            found = operation.types(sketch, known);
            known[hinted] = null;
        }
        for (int tries = 0; tries < 4 && (found == null || countOf(operation, found) != registers.size()); tries++) {
            found = operation.types(sketch, known);
            if (found == null) {
                return false;
            }
        }
        if (found == null || countOf(operation, found) != registers.size()) {
            return false;
        }
        typed.put(line, new Typed(operation, found));
        for (int index = 0; index < registers.size(); index++) {
            String name = registers.get(index).name();
            LLT type = found[slotOf(operation.row, line, index)];
            settle(name, type);
            if (Objects.requireNonNull(types.get(name)).plain() != type.plain()) {
                return false;
            }
        }
        return true;
    }

    private static int countOf(Operation operation, LLT[] types) {
        return IntStream.range(0, types.length)
                .map(slot -> operation.repeats(slot, types))
                .sum();
    }

    /** Returns the operands of a line that stand for the sources of its row. */
    private static List<MirLine.Source> sourcesOf(MirLine line) {
        return line.sources()
                .subList(line.intrinsic().isEmpty() ? 0 : 1, line.sources().size());
    }

    private static @Nullable Expr exprOf(MirLine.Source source) {
        return source instanceof MirLine.Numeral number
                ? number.value()
                : source instanceof MirLine.Test test ? test.value() : null;
    }

    /** Now and then it keeps constants that just miss the condition, where a rule must not fire. */
    private boolean findsNumbers() {
        Set<String> ofTypes = Set.copyOf(variables.keySet());
        for (int tries = 0; tries < NUMBER_TRIES; tries++) {
            variables.keySet().retainAll(ofTypes);
            boolean areValid = plan.lines.stream()
                    .allMatch(line -> line.isConstant() ? bindsConstant(line) : bindsImmediates(line));
            if (areValid && (holds() || dice.oneIn(16 * NUMBER_TRIES))) {
                return true;
            }
        }
        return false;
    }

    private boolean holds() {
        return Hopes.of(plan.condition, leaf -> variables.containsKey(leaf.variable()))
                .holds(bindings());
    }

    private boolean bindsConstant(MirLine line) {
        Expr number = exprOf(line.sources().get(0));
        LLT type = Objects.requireNonNull(types.get(line.results().get(0).name()));
        if (number != null && !number.variable().isEmpty() && !variables.containsKey(number.variable())) {
            Bits bits = Sorts.isFloat(type) ? Numbers.floating(dice, type) : Numbers.integer(dice, type.elementSize());
            BigInteger term = !Sorts.isFloat(type) && dice.oneIn(2) ? term() : null;
            variables.put(number.variable(), (term == null ? bits : Bits.of(bits.width(), term)).signed());
        }
        return number == null || valueOf(number) != null;
    }

    /** Returns a number of the condition, its neighbour, or the difference of two, as an equation may need. */
    private @Nullable BigInteger term() {
        if (plan.terms.isEmpty() || !(valueOf(dice.pick(plan.terms)) instanceof BigInteger first)) {
            return null;
        }
        if (dice.oneIn(3) && valueOf(dice.pick(plan.terms)) instanceof BigInteger second) {
            return first.subtract(second);
        }
        return first.add(BigInteger.valueOf(dice.among(0, 0, 0, -1, 1)));
    }

    private boolean bindsImmediates(MirLine line) {
        Typed row = typed.get(line);
        List<MirLine.Source> sources = sourcesOf(line);
        for (int index = 0; row != null && index < sources.size(); index++) {
            Expr expr = exprOf(sources.get(index));
            if (expr == null) {
                continue;
            }
            String kind = row.operation.row.sources().get(index);
            if (!expr.variable().isEmpty()) {
                Object drawn = Immediates.draw(kind, dice, row.types);
                variables.putIfAbsent(
                        expr.variable(), drawn instanceof Comparison ? drawn : new BigInteger(drawn.toString()));
            }
            Object value = valueOf(expr);
            if (value == null || !Immediates.allows(kind, value, row.types)) {
                return false;
            }
        }
        return true;
    }

    /** Returns the lanes that put the last line's result on the bank that the rule asks for. */
    private Sketch.Lanes lanes() {
        List<MirLine.Register> results = plan.lines.get(plan.lines.size() - 1).results();
        Bank bank = results.isEmpty() ? null : results.get(0).bank();
        return bank == null || dice.oneIn(8)
                ? sketch.lanes
                : sketch.catalog.repertoire.isUniform(bank) ? Sketch.Lanes.UNIFORM : Sketch.Lanes.DIVERGENT;
    }

    private List<Drawn> write() {
        List<Drawn> results = List.of();
        for (MirLine line : plan.lines) {
            Typed row = typed.get(line);
            results = row != null ? write(line, row) : List.of(constantOrLoad(line));
            for (int index = 0; index < results.size(); index++) {
                values.put(line.results().get(index).name(), results.get(index));
            }
            if (!isRoot(line) && !line.isConstant() && dice.oneIn(12)) {
                // A second reader.
                results.forEach(sketch.ports::keep);
            }
        }
        return results;
    }

    private Drawn constantOrLoad(MirLine line) {
        LLT type = Objects.requireNonNull(types.get(line.results().get(0).name()));
        if (!line.isConstant()) {
            Drawn loaded = Accesses.load(sketch, type);
            return loaded == null ? sketch.operands.any(type) : loaded;
        }
        MirLine.Source source = line.sources().get(0);
        Expr number = exprOf(source);
        if (number != null) {
            return sketch.operands.splat(type, Bits.of(type.elementSize(), number.number(bindings())));
        }
        double value = source instanceof MirLine.Decimal decimal
                ? decimal.value()
                : ((MirLine.Fixed) source).operand().floatConstant().value();
        return sketch.operands.splat(
                type, FloatValue.of(FloatFormat.of(type), value).bits());
    }

    private List<Drawn> write(MirLine line, Typed row) {
        List<Object> sources = new ArrayList<>();
        int register = line.results().size();
        for (MirLine.Source source : sourcesOf(line)) {
            Expr expr = exprOf(source);
            if (source instanceof MirLine.Register read) {
                int slot = slotOf(row.operation.row, line, register++);
                Drawn value = values.computeIfAbsent(read.name(), name -> leaf(name, row, slot));
                sources.add(sketch.as(row.types[slot], value));
            } else {
                sources.add(expr != null ? expr.value(bindings()) : predicateOf((MirLine.Fixed) source));
            }
        }
        Set<String> flags = row.operation.drawFlags(dice, row.types, 5);
        for (int bit = 0; bit < Flags.NAMES.size(); bit++) {
            String flag = Flags.NAMES.get(bit);
            boolean isAsked = factsOf(line.results().get(0).name()).contains(flag) && row.operation.takesFlag(flag);
            if ((line.marks().flags() >> bit & 1) != 0 || (isAsked && !dice.oneIn(4))) {
                flags.add(flag);
            }
        }
        if (factsOf(line.results().get(0).name()).contains("never_nan")
                && row.operation.takesFlag("nnan")
                && dice.oneIn(2)) {
            flags.add("nnan");
        }
        return row.operation.write(sketch, row.types, flags, sources);
    }

    private static Comparison predicateOf(MirLine.Fixed source) {
        return source.operand().comparison();
    }

    private List<String> factsOf(String register) {
        return plan.facts.getOrDefault(register, List.of());
    }

    private Drawn leaf(String name, Typed row, int slot) {
        LLT type = row.types[slot];
        if (!factsOf(name).isEmpty() && !dice.oneIn(4)) {
            return dice.oneIn(4) ? sketch.operands.constant(type) : sketch.operands.known(type);
        }
        boolean hasRole = !row.operation.row.slots().get(slot).role().isEmpty();
        return hasRole || dice.oneIn(3) ? row.operation.operand(sketch, slot, row.types) : sketch.operands.input(type);
    }
}
