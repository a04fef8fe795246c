package dev.gisel.rewrite.internal.sample;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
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
 * others only give constants their values, and stay open.
 */
public final class PatternCases {
    private static final Set<Generic> JOINING =
            Set.of(G_MERGE_VALUES, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC, G_CONCAT_VECTORS);

    /**
     * The matched lines, or those of them that stay and then the replacement.
     *
     * @param computed the constants that depend on open variables; their instructions hold zeros
     * @param widths the width of the constant that binds each open variable
     */
    public record Side(Specimen specimen, List<Reg> results, Map<Reg, Expr> computed, Map<String, Integer> widths) {}

    private final PatternRule rule;
    private final Map<String, Expr.Kind> shapeVariables = new LinkedHashMap<>();

    /** For each number, the register whose constant binds it; null if an immediate does. */
    private final Map<String, MirLine.@Nullable Register> binders = new LinkedHashMap<>();

    public PatternCases(PatternRule rule) {
        this.rule = rule;
        rule.variables().forEach((name, kind) -> {
            if (kind == Expr.Kind.TYPE) {
                shapeVariables.put(name, kind);
            }
        });
        Stream.concat(rule.pattern().stream(), rule.replacement().stream())
                .flatMap(line -> Stream.concat(
                        line.registers().stream().flatMap(register -> Stream.ofNullable(register.type())),
                        line.opcode() == G_CONSTANT ? Stream.empty() : line.numbers().stream()))
                .flatMap(Expr::parts)
                .filter(part -> !part.variable().isEmpty())
                .forEach(part -> shapeVariables.put(part.variable(), part.kind()));
        // Matching starts at the last line, so that is the one that binds.
        for (MirLine line : rule.pattern()) {
            for (Expr number : line.numbers()) {
                if (!number.variable().isEmpty()) {
                    binders.put(number.variable(), line.opcode() == G_CONSTANT ? line.registerAt(0) : null);
                }
            }
        }
    }

    public Domain domain(Target target) {
        List<Expr> demands = new ArrayList<>();
        for (MirLine line : rule.pattern()) {
            List<Expr> types = indexedTypes(line, demands);
            Map<String, Expr> numbers = new HashMap<>();
            numbers.put(
                    WellFormed.PARTS,
                    Expr.literal(Math.max(line.results().size(), line.sources().size())));
            line.numbers().forEach(number -> numbers.put(WellFormed.IMMEDIATE, number));
            if (types.size() >= Query.typeCount(line.opcode() instanceof Generic generic ? generic : COPY)) {
                demands.add(WellFormed.of(line.opcode(), types, numbers, target));
            }
        }
        List<Expr> constantTypes = new ArrayList<>();
        binders.forEach((name, register) -> {
            if (register != null && shapeVariables.containsKey(name)) {
                demands.add(fits(Expr.variable(Expr.Kind.NUMBER, name), typeOf(register)));
                constantTypes.add(typeOf(register));
            }
        });
        demands.add(rule.condition().withTypes(indexedTypes(rule.root(), new ArrayList<>())));
        return new Domain((Generic) rule.root().opcode(), shapeVariables, Expr.allOf(demands), constantTypes);
    }

    private static Expr fits(Expr number, Expr type) {
        Expr signBit = Expr.of(Expr.Kind.NUMBER, "-", Expr.of(Expr.Kind.NUMBER, "size", type), Expr.literal(1));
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
            int index = line.opcode() instanceof Generic generic && generic.isIntrinsic()
                    ? registers++
                    : typeIndex(line, operand);
            if (index == types.size()) {
                types.add(type);
            } else if (index >= 0 && index < types.size()) {
                demands.add(Expr.of(Expr.Kind.TRUTH, "=", types.get(index), type));
            }
        }
        return types;
    }

    private static int typeIndex(MirLine line, int operand) {
        if (!(line.opcode() instanceof Generic opcode)) {
            return -1;
        }
        if (opcode == G_UNMERGE_VALUES || JOINING.contains(opcode)) {
            return operand < line.results().size() ? 0 : 1;
        }
        List<OpcodeInfo.OperandInfo> declared = opcode.info().operands();
        return opcode == COPY
                ? 0
                : operand < declared.size() ? declared.get(operand).typeIndex() : -1;
    }

    public Expr condition() {
        return rule.condition();
    }

    /** Returns the matched lines in a shape, or null if they are ill formed in it. */
    public @Nullable Side before(Subtarget subtarget, Map<String, Object> shape) {
        try {
            return side(rule.pattern(), subtarget, shape, Query.of((Generic)
                    rule.root().opcode()));
        } catch (InputError | Refusal illFormed) {
            return null;
        }
    }

    /**
     * Returns what the rule makes of the matched lines.
     *
     * @throws InputError if that is ill formed
     */
    public Side after(Side before, Map<String, Object> shape) {
        List<MirLine> lines =
                new ArrayList<>(rule.pattern().subList(0, rule.pattern().size() - 1));
        lines.addAll(rule.replacement());
        return side(lines, before.specimen.function().subtarget(), shape, Query.of(before.specimen.subject()));
    }

    private Side side(List<MirLine> lines, Subtarget subtarget, Map<String, Object> shape, Query query) {
        Bindings in = new Bindings(query, subtarget, shape);
        Specimen specimen = Instances.declare(rule, in);
        Map<Reg, Expr> computed = new LinkedHashMap<>();
        for (MirLine line : lines) {
            boolean isOpen = line.opcode() == G_CONSTANT
                    && line.results().size() == 1
                    && line.numbers().stream().flatMap(Expr::parts).anyMatch(part -> isOpen(part.variable(), shape));
            Instances.emitChecked(isOpen ? line.withZeros() : line, specimen, in);
            if (isOpen) {
                computed.put(reg(line.results().get(0), in), line.numbers().get(0));
            }
        }
        Map<String, Integer> widths = new LinkedHashMap<>();
        binders.forEach((name, register) -> {
            if (register != null && isOpen(name, shape)) {
                widths.put(name, reg(register, in).size());
            }
        });
        return new Side(
                specimen,
                rule.root().results().stream().map(result -> reg(result, in)).toList(),
                computed,
                widths);
    }

    private static boolean isOpen(String variable, Map<String, Object> shape) {
        return !variable.isEmpty() && !shape.containsKey(variable);
    }

    private static Reg reg(MirLine.Register register, Bindings in) {
        return Objects.requireNonNull(in.register(register.name()));
    }
}
