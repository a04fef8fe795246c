package dev.gisel.rewrite.internal.sample;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Builtins;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the cases of a pattern rule, for proving it. The variables that decide types and immediates make up a shape. The
 * others give constants and facts their values, and stay open.
 */
public final class PatternCases {
    private static final Set<Opcode> JOINING =
            Set.of(G_MERGE_VALUES, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC, G_CONCAT_VECTORS);

    private static final Set<String> COUNTS = Set.of("leading_zeros", "trailing_zeros", "sign_bits");

    private final OpenRule rule;
    private final Stage stage;
    private final Map<String, Expr.Kind> shapeVariables = new LinkedHashMap<>();

    /** For each number that a constant binds, its register. */
    private final Map<String, MirLine.Register> binders = new LinkedHashMap<>();

    public PatternCases(OpenRule rule, Stage stage) {
        this.rule = rule;
        this.stage = stage;
        Stream.of(
                        rule.types().values().stream(),
                        rule.condition().parts().filter(part -> part.kind() == Expr.Kind.TYPE),
                        rule.lines().flatMap(PatternCases::deciding))
                .flatMap(expressions -> expressions)
                .flatMap(Expr::parts)
                .filter(part -> !part.variable().isEmpty())
                .forEach(part -> shapeVariables.put(part.variable(), part.kind()));
        // Matching starts at the last line, so that is the one that binds.
        for (MirLine line : rule.pattern()) {
            for (Expr number : line.numbers()) {
                binders.remove(number.variable());
                if (line.isConstant() && rule.written().variables().containsKey(number.variable())) {
                    binders.put(number.variable(), line.results().get(0));
                }
            }
        }
    }

    /** Returns the expressions that a line cannot be made without. */
    private static Stream<Expr> deciding(MirLine line) {
        MirLine.Part part = line.part();
        return Stream.of(
                        line.registers().stream().flatMap(register -> Stream.ofNullable(register.type())),
                        line.numbers().stream()
                                .flatMap(number -> line.isConstant() || line.isSelected()
                                        ? number.parts().filter(inner -> inner.kind() == Expr.Kind.TYPE)
                                        : Stream.of(number)),
                        part == null
                                ? Stream.<Expr>empty()
                                : Stream.concat(Stream.of(part.offset()), Stream.ofNullable(part.type())))
                .flatMap(expressions -> expressions);
    }

    public OpenRule rule() {
        return rule;
    }

    public Domain domain(Target target) {
        List<Expr> demands = new ArrayList<>();
        List<Expr> senses = new ArrayList<>();
        for (MirLine line : rule.pattern()) {
            List<Expr> types = indexedTypes(line, demands);
            Map<String, Expr> numbers = new HashMap<>();
            numbers.put(
                    WellFormed.PARTS,
                    Expr.literal(Math.max(line.results().size(), line.sources().size())));
            line.numbers().forEach(number -> numbers.put(WellFormed.IMMEDIATE, number));
            if (types.size() >= Query.typeCount(line.opcode())) {
                demands.add(WellFormed.of(line.opcode(), types, numbers, target));
                senses.add(WellFormed.sense(line.opcode(), types, target));
            }
        }
        List<Expr> constantTypes = new ArrayList<>();
        shapeVariables.keySet().forEach(name -> {
            Expr number = Expr.variable(Expr.Kind.NUMBER, name);
            MirLine.Register binder = binders.get(name);
            Expr fact = rule.facts().get(name);
            if (binder != null) {
                demands.add(fits(number, typeOf(binder)));
                constantTypes.add(typeOf(binder));
            } else if (fact != null && COUNTS.contains(fact.atom().toString())) {
                Expr type = Objects.requireNonNull(rule.types().get(OpenRule.registerOf(fact)));
                demands.add(Expr.of(Expr.Kind.TRUTH, ">=", number, Expr.literal(0)));
                demands.add(Expr.of(Expr.Kind.TRUTH, "<=", number, Expr.of(Expr.Kind.NUMBER, "size", type)));
            }
        });
        Expr condition = rule.condition().withTypes(indexedTypes(rule.root(), new ArrayList<>()));
        demands.add(target.release().hasKinds() || rule.written().namesBfloat() ? bySize(condition) : condition);
        return new Domain(
                rule.root().opcode() instanceof Generic generic ? generic : OTHER,
                shapeVariables,
                Expr.allOf(demands),
                Expr.allOf(senses),
                constantTypes);
    }

    /** Whether it compares types that may both have a kind. */
    static boolean comparesKinds(Expr expr) {
        return (Builtins.isEquality(expr.operator()) || expr.operator().equals("in"))
                && expr.operand(0).kind() == Expr.Kind.TYPE
                && expr.operands().stream().filter(PatternCases::mayHaveKind).count() > 1;
    }

    private static boolean mayHaveKind(Expr type) {
        return type.operator().equals(Expr.VECTOR_OF)
                ? mayHaveKind(type.operand(1))
                : !(type.atom() instanceof LLT literal && literal.lacksKind())
                        && !type.operator().equals("s");
    }

    /** Shapes have no kinds, so two types that look alike there may yet differ. */
    private static Expr bySize(Expr expr) {
        if (!comparesKinds(expr)) {
            return new Expr(
                    expr.kind(),
                    expr.operator(),
                    expr.operands().stream().map(PatternCases::bySize).toList(),
                    expr.atom());
        }
        Expr same = Expr.allOf(List.of(
                new Expr(Expr.Kind.TRUTH, "in", expr.operands(), ""), Expr.variable(Expr.Kind.TRUTH, "?kinds")));
        return expr.operator().equals("!=") ? Expr.of(Expr.Kind.TRUTH, "not", same) : same;
    }

    private static Expr fits(Expr number, Expr type) {
        Expr signBit = Expr.of(
                Expr.Kind.NUMBER,
                "-",
                Expr.of(Expr.Kind.NUMBER, "size", Expr.of(Expr.Kind.TYPE, "element", type)),
                Expr.literal(1));
        return Expr.of(
                Expr.Kind.TRUTH,
                "in",
                Expr.of(Expr.Kind.NUMBER, ">>", number, signBit),
                Expr.literal(0),
                Expr.literal(-1));
    }

    private Expr typeOf(MirLine.Register register) {
        return Objects.requireNonNull(rule.types().get(register.name()));
    }

    /** Returns a line's type0 and so on, and demands that all which stands for one type is the same. */
    private List<Expr> indexedTypes(MirLine line, List<Expr> demands) {
        List<Expr> types = new ArrayList<>();
        int registers = 0;
        for (int operand = 0; operand < line.results().size() + line.sources().size(); operand++) {
            MirLine.Register register = line.registerAt(operand);
            if (register == null) {
                continue;
            }
            Expr type = typeOf(register);
            Expr written = register.type();
            if (written != null && !written.equals(type)) {
                demands.add(Expr.of(Expr.Kind.TRUTH, "=", written, type));
            }
            int index = !line.intrinsic().isEmpty() ? registers++ : typeIndex(line, operand);
            if (index == types.size()) {
                types.add(type);
            } else if (index >= 0 && index < types.size()) {
                demands.add(Expr.of(Expr.Kind.TRUTH, "=", types.get(index), type));
            }
        }
        return types;
    }

    private static int typeIndex(MirLine line, int operand) {
        Opcode opcode = line.opcode();
        if (opcode == G_UNMERGE_VALUES || JOINING.contains(opcode)) {
            return operand < line.results().size() ? 0 : 1;
        }
        List<OpcodeInfo.OperandInfo> declared = opcode.info().operands();
        return opcode == COPY
                ? 0
                : operand < declared.size() ? declared.get(operand).typeIndex() : -1;
    }

    /** Returns a shape with each choice of predicates, kinds and types in memory; without {@code every}, a few of these. */
    public List<Map<String, Object>> variants(Subtarget subtarget, Map<String, Object> shape, boolean every) {
        try {
            return Variants.of(rule, subtarget, shape, every);
        } catch (Refusal noSuchType) {
            return List.of();
        }
    }

    /** Returns the matched lines in a shape, or null if they are ill formed in it or the matcher passes over them. */
    public @Nullable Side before(Subtarget subtarget, Map<String, Object> shape) {
        try {
            return new Side(rule, stage, subtarget, shape);
        } catch (InputError | Refusal illFormed) {
            return null;
        }
    }

    /** Returns the bits of each constant that binds an open variable. */
    public Map<String, Integer> widths(Side side) {
        Map<String, Integer> widths = new LinkedHashMap<>();
        binders.forEach((name, register) -> {
            if (!shapeVariables.containsKey(name)) {
                widths.put(name, side.register(register.name()).type().elementSize());
            }
        });
        return widths;
    }
}
