package dev.gisel.rewrite.internal.sample;

import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pattern rule in which each fact has become a variable, named as the fact is written. */
public final class OpenRule {
    private static final Set<String> UNKNOWN_VALUES = Set.of("llvm", "atomic", "volatile", "memory_align");
    private static final Expr FALSE = Expr.leaf(Expr.Kind.TRUTH, Expr.LITERAL, false);

    private final PatternRule written;
    private final Set<Correction> asLlvm;
    private final Set<String> ofProcessor;
    private final Map<String, Expr> facts = new LinkedHashMap<>();
    private final Map<String, Expr> types = new LinkedHashMap<>();
    private final List<MirLine> pattern;
    private final List<MirLine> replacement;
    private final Expr condition;

    /**
     * @param asLlvm the corrections that are switched off
     * @param ofProcessor the facts that the processor alone decides; they stay as they are
     */
    public OpenRule(PatternRule written, Set<Correction> asLlvm, Set<String> ofProcessor) {
        this.ofProcessor = ofProcessor;
        this.written = written;
        this.asLlvm = asLlvm;
        written.types().forEach((name, type) -> types.put(name, opened(type)));
        pattern = written.pattern().stream().map(this::opened).toList();
        condition = opened(written.condition());
        replacement = written.replacement().stream().map(this::opened).toList();
    }

    public PatternRule written() {
        return written;
    }

    public List<MirLine> pattern() {
        return pattern;
    }

    public MirLine root() {
        return pattern.get(pattern.size() - 1);
    }

    public Expr condition() {
        return condition;
    }

    public List<MirLine> replacement() {
        return replacement;
    }

    public Stream<MirLine> lines() {
        return Stream.concat(pattern.stream(), replacement.stream());
    }

    /** Returns the type of each register of the pattern. */
    public Map<String, Expr> types() {
        return types;
    }

    /** Returns what each of the new variables stands for. */
    public Map<String, Expr> facts() {
        return facts;
    }

    /** Whether the lines depend on a fact that the processor decides. */
    public boolean asksTheProcessor() {
        return written.expressions()
                .anyMatch(part ->
                        part.isFact() && ofProcessor.contains(part.atom().toString()));
    }

    public boolean isAsLlvm(Correction correction) {
        return asLlvm.contains(correction);
    }

    /** Returns the matched line that defines a register, if one does. */
    public @Nullable MirLine lineOf(String register) {
        return written.pattern().stream()
                .filter(line ->
                        line.results().stream().anyMatch(result -> result.name().equals(register)))
                .findFirst()
                .orElse(null);
    }

    /** Returns the fact that a register's definition has a flag, in the one form that all its results share. */
    public Expr flag(int flag, String register) {
        MirLine line = lineOf(register);
        if (line != null && (line.marks().flags() & flag) != 0) {
            return Expr.TRUE;
        }
        String first = line == null ? register : line.results().get(0).name();
        return new Expr(
                Expr.Kind.TRUTH,
                Expr.FACT,
                List.of(Expr.leaf(Expr.Kind.REGISTER, Expr.REGISTER, first)),
                Flags.NAMES.get(Integer.numberOfTrailingZeros(flag)));
    }

    /** Returns the register that a fact asks about, or empty. */
    public static String registerOf(Expr fact) {
        return !fact.operands().isEmpty() && fact.operand(0).operator().equals(Expr.REGISTER)
                ? (String) fact.operand(0).atom()
                : "";
    }

    public static String nameOf(Expr expr) {
        if (expr.operator().equals(Expr.REGISTER)) {
            return "%" + expr.atom();
        }
        String head = expr.atom().equals("")
                ? expr.operator()
                : expr.operator().equals(Expr.TYPE_INDEX)
                        ? "type" + expr.atom()
                        : expr.atom().toString();
        return expr.operands().isEmpty()
                ? head
                : expr.operands().stream().map(OpenRule::nameOf).collect(Collectors.joining(", ", head + "(", ")"));
    }

    private Expr opened(Expr expr) {
        if (expr.operator().equals(Expr.AS_LLVM)) {
            return asLlvm.contains((Correction) expr.atom()) ? Expr.TRUE : FALSE;
        }
        String register = expr.operator().equals(Expr.FACT) ? registerOf(expr) : "";
        if (!register.isEmpty() && expr.atom().equals("type")) {
            return Objects.requireNonNull(types.get(register));
        }
        int flag = register.isEmpty() ? Flags.NONE : Flags.named((String) expr.atom());
        Expr whole = flag != Flags.NONE
                ? flag(flag, register)
                : new Expr(
                        expr.kind(),
                        expr.operator(),
                        expr.operands().stream().map(this::opened).toList(),
                        expr.atom());
        if ((whole.isFact() && !ofProcessor.contains(whole.atom().toString()))
                || UNKNOWN_VALUES.contains(whole.operator())
                || whole.operands().stream().anyMatch(operand -> operand.kind() == Expr.Kind.REGISTER)) {
            facts.put(nameOf(whole), whole);
            return Expr.variable(whole.kind(), nameOf(whole));
        }
        return whole;
    }

    private MirLine opened(MirLine line) {
        MirLine.Part part = line.part();
        return new MirLine(
                line.place(),
                line.results().stream().map(this::opened).toList(),
                line.marks(),
                line.opcode(),
                line.constructor(),
                line.sources().stream().map(this::opened).toList(),
                part == null ? null : new MirLine.Part(opened(part.offset()), openedIfAny(part.type())));
    }

    private @Nullable Expr openedIfAny(@Nullable Expr expr) {
        return expr == null ? null : opened(expr);
    }

    private MirLine.Register opened(MirLine.Register register) {
        return new MirLine.Register(register.place(), register.name(), register.bank(), openedIfAny(register.type()));
    }

    private MirLine.Source opened(MirLine.Source source) {
        if (source instanceof MirLine.Numeral number) {
            return new MirLine.Numeral(opened(number.value()), number.width());
        }
        return source instanceof MirLine.Register register
                ? opened(register)
                : source instanceof MirLine.Test test ? new MirLine.Test(opened(test.value())) : source;
    }
}
