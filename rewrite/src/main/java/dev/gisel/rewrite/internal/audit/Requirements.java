package dev.gisel.rewrite.internal.audit;

import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * All that a rule asks of an instruction, as a set of conditions. Its own names give way to paths from the root, so that
 * two rules which ask the same say it in the same words.
 */
final class Requirements {
    private static final int MOST_SWAPS = 6;

    private final Set<Expr> conditions = new LinkedHashSet<>();
    private final Map<String, Expr> paths = new HashMap<>();
    private final Map<String, MirLine> producers = new HashMap<>();
    private final int swaps;
    private int commutativeLines;

    private Requirements(RuleTree rule, int swaps) {
        this.swaps = swaps;
        PatternRule pattern = rule.pattern();
        if (pattern != null) {
            pattern.pattern().forEach(line -> line.results().forEach(result -> producers.put(result.name(), line)));
            addLine(pattern.root(), "", index -> Expr.variable(Expr.Kind.TYPE, "type" + index));
        }
        addConjuncts(rule.condition());
    }

    /** Returns the conditions for each way in which commutative operands may stand. */
    static List<Set<Expr>> of(RuleTree rule) {
        Requirements asWritten = new Requirements(rule, 0);
        return IntStream.range(0, 1 << Math.min(MOST_SWAPS, asWritten.commutativeLines))
                .mapToObj(swaps -> new Requirements(rule, swaps).inPaths())
                .toList();
    }

    private Set<Expr> inPaths() {
        return conditions.stream()
                .map(condition -> condition.withLeaves(this::pathOf))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private Expr pathOf(Expr leaf) {
        return switch (leaf.operator()) {
            case Expr.VARIABLE -> paths.getOrDefault(leaf.variable(), leaf);
            case Expr.REGISTER -> paths.getOrDefault("%" + leaf.atom(), leaf);
            case Expr.TYPE_INDEX -> Expr.variable(Expr.Kind.TYPE, "type" + leaf.atom());
            default -> leaf;
        };
    }

    private void addConjuncts(Expr condition) {
        if (condition.operator().equals("and")) {
            condition.operands().forEach(this::addConjuncts);
        } else if (!condition.equals(Expr.TRUE)) {
            conditions.add(condition);
        }
    }

    private void addLine(MirLine line, String path, IntFunction<Expr> typeOfIndex) {
        int flags = line.marks().flags();
        for (int bit = 0; flags >> bit != 0; bit++) {
            if ((flags >> bit & 1) != 0) {
                demand(path + " " + Flags.NAMES.get(bit), true);
            }
        }
        if (!path.isEmpty()) {
            demand(path + " opcode", line.opcode().name());
        }
        int results = line.results().size();
        boolean swapped = !line.marks().ordered()
                && line.opcode().info().is(OpcodeInfo.Trait.COMMUTABLE)
                && (swaps >> commutativeLines++ & 1) != 0;
        for (int index = 0; index < results + line.sources().size(); index++) {
            int place = swapped && index >= results && index < results + 2 ? 2 * results + 1 - index : index;
            String at = path + "/" + place;
            int typeIndex = typeIndex(line, index);
            Expr type = typeIndex < 0 ? Expr.variable(Expr.Kind.TYPE, at + " type") : typeOfIndex.apply(typeIndex);
            MirLine.Source operand =
                    index < results ? line.results().get(index) : line.sources().get(index - results);
            addOperand(operand, at, type, index < results);
        }
    }

    private static int typeIndex(MirLine line, int operand) {
        List<OpcodeInfo.OperandInfo> declared = line.opcode().info().operands();
        return operand < declared.size() && line.opcode() != Generic.G_UNMERGE_VALUES
                ? declared.get(operand).typeIndex()
                : -1;
    }

    private void addOperand(MirLine.Source operand, String at, Expr type, boolean isResult) {
        if (operand instanceof MirLine.Register register) {
            addRegister(register, at, type, isResult);
        } else if (operand instanceof MirLine.Numeral number) {
            bind(number.value(), Expr.variable(Expr.Kind.NUMBER, at));
        } else if (operand instanceof MirLine.Test test) {
            bind(test.value(), Expr.variable(Expr.Kind.PREDICATE, at));
        } else if (operand instanceof MirLine.Fixed fixed && fixed.operand().kind() == Operand.Kind.COMPARISON) {
            bind(
                    Expr.leaf(Expr.Kind.PREDICATE, Expr.LITERAL, fixed.operand().comparison()),
                    Expr.variable(Expr.Kind.PREDICATE, at));
        } else if (operand instanceof MirLine.Fixed fixed && fixed.operand().kind() == Operand.Kind.INTRINSIC) {
            demand(at + " intrinsic", fixed.operand().intrinsic().name());
        } else {
            demand(
                    at + " float",
                    operand instanceof MirLine.Fixed fixed
                            ? fixed.operand().floatConstant().value()
                            : ((MirLine.Decimal) operand).value());
        }
    }

    private void addRegister(MirLine.Register register, String at, Expr type, boolean isResult) {
        Expr written = register.type();
        if (written != null) {
            bind(written, type);
        }
        Bank bank = register.bank();
        if (bank != null) {
            demand(at + " bank", bank);
        }
        Expr here = Expr.variable(Expr.Kind.REGISTER, at);
        Expr first = paths.putIfAbsent("%" + register.name(), here);
        MirLine producer = producers.get(register.name());
        if (first != null && !isResult) {
            conditions.add(Expr.of(Expr.Kind.TRUTH, "=", first, here));
        } else if (producer != null && !isResult) {
            addLine(
                    producer,
                    at,
                    index -> index == 0 && producer.results().size() == 1
                            ? type
                            : Expr.variable(Expr.Kind.TYPE, at + " type" + index));
        }
    }

    private void bind(Expr written, Expr path) {
        if (written.variable().isEmpty() || paths.putIfAbsent(written.variable(), path) != null) {
            conditions.add(Expr.of(Expr.Kind.TRUTH, "=", path, written));
        }
    }

    private void demand(String path, Object value) {
        conditions.add(Expr.of(
                Expr.Kind.TRUTH,
                "=",
                Expr.variable(Expr.Kind.NUMBER, path),
                Expr.leaf(Expr.Kind.NUMBER, Expr.LITERAL, value)));
    }
}
