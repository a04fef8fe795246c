package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds a rule against an instruction, and changes nothing. It tries commutative operands both ways, takes a vector of
 * one constant for that constant, and looks through copies where registers have banks.
 */
public final class Matcher {
    /** Each commutative line may double the work, so a large pattern gives up rather than hang. */
    private static final int MOST_ATTEMPTS = 10_000;

    private final PatternRule rule;
    private final List<MirLine> lines;
    private final Bindings in;
    private final boolean throughCopies;
    private final Instr[] matched;
    private final boolean[] swapped;
    private final Predicate<Bindings> accepts;
    private int attempts;

    private Matcher(PatternRule rule, Bindings in, Predicate<Bindings> accepts) {
        this.rule = rule;
        this.lines = rule.pattern();
        this.in = in;
        this.accepts = accepts;
        throughCopies = in.stage.hasBanks();
        matched = new Instr[lines.size()];
        swapped = new boolean[lines.size()];
    }

    /** Whether the rule applies to the instruction of the bindings. If it does, they hold what it matched. */
    public static boolean matches(RuleTree rule, Bindings in) {
        in.keepFirst(0);
        PatternRule pattern = rule.pattern();
        if (pattern != null) {
            return mayFeed(pattern, in) && matches(pattern, in, rule.condition()::holds);
        }
        boolean asksKind = in.stage == Stage.LEGALIZER && in.query().instr() != null && computesWithBfloat(in.root());
        in.tellsBfloatApart = rule.condition().parts().anyMatch(Expr::isBfloat);
        return (!asksKind || in.tellsBfloatApart) && rule.condition().holds(in);
    }

    /** The line before the last defines an operand of the last. Most rules fail on that, so it is asked before anything is bound. */
    private static boolean mayFeed(PatternRule pattern, Bindings in) {
        int count = pattern.pattern().size();
        if (count < 2 || in.stage == Stage.SELECTOR) {
            return true;
        }
        MirLine feeder = pattern.pattern().get(count - 2);
        Instr root = in.root();
        for (int index = 0; index < root.operandCount(); index++) {
            Operand operand = root.operand(index);
            if (operand.isVirtualReg() && operand.isUse()) {
                Reg reg = operand.reg();
                if (mayBe(feeder, reg.def()) || (in.stage.hasBanks() && mayBe(feeder, Producers.of(reg, true)))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean mayBe(MirLine line, @Nullable Instr def) {
        return def != null && (def.is(line.opcode()) || (def.is(Generic.G_BUILD_VECTOR) && line.isConstant()));
    }

    /** The same for a pattern, with a test in place of its condition. */
    public static boolean matches(PatternRule pattern, Bindings in, Predicate<Bindings> accepts) {
        return new Matcher(pattern, in, accepts).from(pattern.pattern().size() - 1);
    }

    private static boolean computesWithBfloat(Instr instr) {
        for (int index = 0; instr.opcode().floatTypes() != 0 && index < instr.explicitCount(); index++) {
            if (Kinds.isBfloat(instr, index)) {
                return true;
            }
        }
        return false;
    }

    private boolean from(int index) {
        if (index < 0) {
            return valuesAgree() && accepts.test(in);
        }
        MirLine line = lines.get(index);
        Instr instr = index == lines.size() - 1 ? in.root() : producerFor(line);
        if (instr == null || !hasForm(line, instr, index < lines.size() - 1)) {
            return false;
        }
        matched[index] = instr;
        int known = in.size();
        for (int turn = commutes(line, instr) ? 2 : 1; turn > 0 && attempts++ < MOST_ATTEMPTS; turn--) {
            if (binds(index) && from(index - 1)) {
                return true;
            }
            in.keepFirst(known);
            swapped[index] = !swapped[index];
        }
        swapped[index] = false;
        return false;
    }

    private @Nullable Instr producerFor(MirLine line) {
        for (MirLine.Register result : line.results()) {
            Reg reg = in.register(result.name());
            if (reg != null) {
                return Producers.of(
                        reg,
                        throughCopies
                                && (!rule.direct() || line.isConstant())
                                && line.opcode() != Generic.COPY
                                && !(line.opcode() instanceof Generic generic && generic.isHint()));
            }
        }
        return null;
    }

    private boolean hasForm(MirLine line, Instr instr, boolean mayBeSplat) {
        if (mayBeSplat && isFolded(line)) {
            return constantOf(line, instr) != null;
        }
        if (mayBeSplat && line.isConstant() && instr.is(Generic.G_BUILD_VECTOR)) {
            Operand value = Producers.constantOf(instr.reg(0), throughCopies);
            return value != null && value.instr().is(line.opcode());
        }
        int flags = line.marks().flags();
        return instr.is(line.opcode())
                && (instr.flags() & flags) == flags
                && instr.defCount() == line.results().size()
                && instr.explicitCount()
                        == line.results().size() + line.sources().size();
    }

    /** Bank assignment leaves narrow constants as casts of wide ones, and no combiner need come before the selector. */
    private boolean isFolded(MirLine line) {
        return in.stage == Stage.SELECTOR && line.opcode() == Generic.G_CONSTANT && line.isConstant();
    }

    private @Nullable Operand constantOf(MirLine line, Instr instr) {
        return isFolded(line) ? Producers.foldedInteger(instr) : Producers.constantOf(instr.reg(0), throughCopies);
    }

    private static boolean commutes(MirLine line, Instr instr) {
        return !line.marks().ordered()
                && (instr.is(Generic.G_ICMP)
                        || instr.is(Generic.G_FCMP)
                        || (instr.is(OpcodeInfo.Trait.COMMUTABLE)
                                && line.sources().size() >= 2));
    }

    /** Returns the operand that a line's source stands for. Swapping a comparison's sources swaps its predicate too. */
    private Operand source(int index, int position) {
        Instr instr = matched[index];
        if (lines.get(index).isConstant()) {
            return Objects.requireNonNull(constantOf(lines.get(index), instr));
        }
        int results = lines.get(index).results().size();
        int first = instr.is(Generic.G_ICMP) || instr.is(Generic.G_FCMP) ? 1 : 0;
        if (!swapped[index] || position > first + 1) {
            return instr.operand(results + position);
        }
        return position < first
                ? Operand.of(instr.operand(results).comparison().swapped())
                : instr.operand(results + 2 * first + 1 - position);
    }

    /** Binds registers and lone variables. Other expressions may need variables of earlier lines, so they wait. */
    private boolean binds(int index) {
        MirLine line = lines.get(index);
        for (int position = 0; position < line.results().size(); position++) {
            if (!binds(line.results().get(position), matched[index].operand(position), false)) {
                return false;
            }
        }
        for (int position = 0; position < line.sources().size(); position++) {
            MirLine.Source wanted = line.sources().get(position);
            Operand operand = source(index, position);
            Expr expr = expressionOf(wanted);
            Object value = valueOf(wanted, operand);
            boolean fits = wanted instanceof MirLine.Register register
                    ? binds(register, operand, line.marks().manners().contains(MirLine.Manner.TWINS))
                    : wanted instanceof MirLine.Fixed fixed
                            ? fixed.operand().sameAs(operand)
                            : wanted instanceof MirLine.Decimal decimal
                                    ? isDecimal(operand, decimal.value())
                                    : value != null;
            if (!fits) {
                return false;
            }
            bindLone(expr, value);
        }
        return true;
    }

    private boolean binds(MirLine.Register register, Operand operand, boolean mayBeTwin) {
        if (!operand.isVirtualReg()) {
            return false;
        }
        Reg reg = operand.reg();
        Reg known = in.register(register.name());
        if (known == null) {
            in.bind(register.name(), reg);
        } else if (known != reg && !isCopyOf(known, operand) && !(mayBeTwin && Twins.are(known, reg))) {
            return false;
        }
        bindLone(operand.isDef() ? register.type() : null, Kinds.of(reg));
        return register.bank() == null
                || register.bank() == in.subtarget.target().bankOf(reg);
    }

    private boolean isCopyOf(Reg known, Operand operand) {
        return throughCopies
                && (operand.isDef() || !rule.direct())
                && Producers.origin(known, true) == Producers.origin(operand.reg(), true);
    }

    private void bindLone(@Nullable Expr expr, @Nullable Object value) {
        if (expr != null && value != null && !expr.variable().isEmpty() && in.variable(expr.variable()) == null) {
            in.bind(expr.variable(), value);
        }
    }

    private static boolean isDecimal(Operand operand, double value) {
        return operand.kind() == Operand.Kind.FLOAT_CONSTANT
                && operand.floatConstant().doubleBits() == Double.doubleToRawLongBits(value);
    }

    private static @Nullable Expr expressionOf(MirLine.Source source) {
        return source instanceof MirLine.Register register
                ? register.type()
                : source instanceof MirLine.Numeral number
                        ? number.value()
                        : source instanceof MirLine.Test test ? test.value() : null;
    }

    private static @Nullable Object valueOf(MirLine.Source source, Operand operand) {
        if (source instanceof MirLine.Numeral) {
            Bits bits = bitsOf(operand);
            return bits != null ? bits.signed() : operand.isImm() ? BigInteger.valueOf(operand.imm()) : null;
        }
        if (source instanceof MirLine.Test) {
            return operand.kind() == Operand.Kind.COMPARISON ? operand.comparison() : null;
        }
        return operand.isVirtualReg() ? Kinds.of(operand.reg()) : null;
    }

    private static @Nullable Bits bitsOf(Operand operand) {
        return operand.kind() == Operand.Kind.INT_CONSTANT
                ? operand.intConstant()
                : operand.kind() == Operand.Kind.FLOAT_CONSTANT
                        ? operand.floatConstant().bits()
                        : null;
    }

    private boolean valuesAgree() {
        boolean hasKinds = in.root().function().release().hasKinds();
        in.tellsBfloatApart = rule.namesBfloat();
        in.matchedSplat = false;
        try {
            for (int index = 0; index < lines.size(); index++) {
                in.matchedSplat |= lines.get(index).isConstant() && matched[index].is(Generic.G_BUILD_VECTOR);
                if ((hasKinds && !in.tellsBfloatApart && computesWithBfloat(matched[index])) || !valuesAgree(index)) {
                    return false;
                }
            }
            return true;
        } catch (Refusal noValue) {
            return false;
        }
    }

    private boolean valuesAgree(int index) {
        MirLine line = lines.get(index);
        for (int position = 0; position < line.results().size(); position++) {
            if (!agrees(line.results().get(position), matched[index].operand(position))) {
                return false;
            }
        }
        for (int position = 0; position < line.sources().size(); position++) {
            if (!agrees(line.sources().get(position), source(index, position))) {
                return false;
            }
        }
        return true;
    }

    private boolean agrees(MirLine.Source wanted, Operand operand) {
        Bits bits = bitsOf(operand);
        if (wanted instanceof MirLine.Numeral number && bits != null) {
            return (number.width() == 0 || number.width() == bits.width())
                    && Bits.of(bits.width(), number.value().number(in)).equals(bits);
        }
        Expr expr = expressionOf(wanted);
        return expr == null || Builtins.isSame(expr.value(in), Objects.requireNonNull(valueOf(wanted, operand)), in);
    }
}
