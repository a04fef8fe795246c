package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.math.BigInteger;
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

    private static final int DEPTH_OF_FIRST_LOOK = 3;

    private final Template template;
    private final Bindings in;
    private final Predicate<Bindings> accepts;
    private final Instr[] matched;
    private final Operand[] operands;
    private int attempts;

    private Matcher(Template template, Bindings in, Predicate<Bindings> accepts) {
        this.template = template;
        this.in = in;
        this.accepts = accepts;
        matched = new Instr[template.lines.length];
        operands = new Operand[template.slotCount];
    }

    /** Whether the rule applies to the instruction of the bindings. If it does, they hold what it matched. */
    public static boolean matches(RuleTree rule, Bindings in) {
        PatternRule pattern = rule.pattern();
        if (pattern != null) {
            return mayMatch(pattern.template(), in) && binds(pattern.template(), in, rule.condition()::holds);
        }
        in.keepFirst(0);
        boolean asksKind = in.stage == Stage.LEGALIZER && in.query().instr() != null && computesWithBfloat(in.root());
        in.tellsBfloatApart = rule.condition().namesBfloat();
        return (!asksKind || in.tellsBfloatApart) && rule.condition().holds(in);
    }

    /** The same for a pattern, with a test in place of its condition. */
    public static boolean matches(PatternRule pattern, Bindings in, Predicate<Bindings> accepts) {
        return mayMatch(pattern.template(), in) && binds(pattern.template(), in, accepts);
    }

    /** Most rules fail on an opcode, a type or a bank, so those are looked at before anything is bound. */
    private static boolean mayMatch(Template template, Bindings in) {
        return hasOpcode(template.root, in.root()) && mayFit(template.root, in.root(), in, DEPTH_OF_FIRST_LOOK);
    }

    private static boolean mayFit(Template.Line line, Instr instr, Bindings in, int depth) {
        return mayFit(line, instr, false, in, depth) || (line.commutes && mayFit(line, instr, true, in, depth));
    }

    private static boolean mayFit(Template.Line line, Instr instr, boolean swapped, Bindings in, int depth) {
        for (int position = 0; position < line.slots.length; position++) {
            Template.Slot slot = line.slots[position];
            Operand operand = instr.operand(indexOf(line, position, swapped));
            if (!slot.isRegister) {
                if (!swapped && !line.isConstant && !hasForm(slot.written, operand)) {
                    return false;
                }
                continue;
            }
            if (!fits(slot, operand, in)) {
                return false;
            }
            Template.Line feeder = slot.feeder;
            if (feeder != null && depth > 0) {
                Instr def = Producers.of(operand.reg(), in.throughCopies && feeder.looksThroughCopies);
                if (def == null || !mayFeed(feeder, def, in, depth - 1)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean mayFeed(Template.Line line, Instr def, Bindings in, int depth) {
        if (!line.isConstant) {
            return hasOpcode(line, def) && mayFit(line, def, in, depth);
        }
        Operand constant = constantOf(line, def, in);
        Bits bits = constant == null ? null : bitsOf(constant);
        BigInteger written = line.slots[1].fixedNumber;
        return constant != null
                && (bits == null
                        || written == null
                        || Bits.of(bits.width(), written).equals(bits));
    }

    private static boolean fits(Template.Slot slot, Operand operand, Bindings in) {
        return operand.isVirtualReg()
                && (slot.fixedType == null || slot.fixedType == operand.reg().type())
                && (slot.bank == null || slot.bank == in.subtarget.target().bankOf(operand.reg()));
    }

    private static boolean hasOpcode(Template.Line line, Instr instr) {
        return instr.is(line.opcode)
                && (instr.flags() & line.flags) == line.flags
                && instr.explicitCount() == line.slots.length
                && instr.defCount() == line.results;
    }

    /** Bank assignment leaves narrow constants as casts of wide ones, and no combiner need come before the selector. */
    private static @Nullable Operand constantOf(Template.Line line, Instr instr, Bindings in) {
        if (in.stage == Stage.SELECTOR && line.opcode == Generic.G_CONSTANT) {
            return Producers.foldedInteger(instr);
        }
        if (instr.is(Generic.G_BUILD_VECTOR)) {
            Operand value = Producers.constantOf(instr.reg(0), in.throughCopies);
            return value != null && value.instr().is(line.opcode) ? value : null;
        }
        return hasOpcode(line, instr) ? instr.operand(1) : null;
    }

    /** Returns the index of the operand that a position of a line stands for. */
    private static int indexOf(Template.Line line, int position, boolean swapped) {
        int first = line.results + (line.compares ? 1 : 0);
        return swapped && position >= first && position <= first + 1 ? 2 * first + 1 - position : position;
    }

    private static boolean computesWithBfloat(Instr instr) {
        for (int index = 0; instr.opcode().floatTypes() != 0 && index < instr.explicitCount(); index++) {
            if (Kinds.isBfloat(instr, index)) {
                return true;
            }
        }
        return false;
    }

    private static boolean binds(Template template, Bindings in, Predicate<Bindings> accepts) {
        in.keepFirst(0);
        return new Matcher(template, in, accepts).from(template.lines.length - 1);
    }

    private boolean from(int index) {
        if (index < 0) {
            return valuesAgree() && accepts.test(in);
        }
        Template.Line line = template.lines[index];
        Instr instr = line == template.root
                ? in.root()
                : line.anchor < 0
                        ? null
                        : Producers.of(in.registerAt(line.anchor), in.throughCopies && line.looksThroughCopies);
        Operand constant = instr != null && line.isConstant ? constantOf(line, instr, in) : null;
        if (instr == null || !(line.isConstant ? constant != null : hasOpcode(line, instr))) {
            return false;
        }
        matched[index] = instr;
        int known = in.size();
        for (int turn = 0; turn < (line.commutes ? 2 : 1) && attempts++ < MOST_ATTEMPTS; turn++) {
            if (binds(line, instr, constant, turn == 1) && from(index - 1)) {
                return true;
            }
            in.keepFirst(known);
        }
        return false;
    }

    /** Swapping a comparison's sources swaps its predicate too. */
    private boolean binds(Template.Line line, Instr instr, @Nullable Operand constant, boolean swapped) {
        for (int position = 0; position < line.slots.length; position++) {
            Template.Slot slot = line.slots[position];
            Operand operand =
                    constant != null && position == 1 ? constant : instr.operand(indexOf(line, position, swapped));
            if (swapped && line.compares && position == line.results) {
                operand = Operand.of(operand.comparison().swapped());
            }
            boolean fits = !slot.isRegister
                    ? hasForm(slot.written, operand)
                    : bindsRegister(slot, operand, line.takesTwins && position >= line.results);
            if (!fits) {
                return false;
            }
            operands[slot.number] = operand;
            if (slot.binds != null) {
                in.bind(slot.binds, valueOf(operand));
            }
        }
        return true;
    }

    private boolean bindsRegister(Template.Slot slot, Operand operand, boolean mayBeTwin) {
        if (!fits(slot, operand, in)) {
            return false;
        }
        Reg reg = operand.reg();
        if (slot.boundAt < 0) {
            in.bind(slot.register, reg);
            return true;
        }
        Reg known = in.registerAt(slot.boundAt);
        return known == reg || isCopyOf(known, operand) || (mayBeTwin && Twins.are(known, reg));
    }

    private boolean isCopyOf(Reg known, Operand operand) {
        return in.throughCopies
                && (operand.isDef() || !template.direct)
                && Producers.origin(known, true) == Producers.origin(operand.reg(), true);
    }

    private static boolean hasForm(MirLine.Source wanted, Operand operand) {
        if (wanted instanceof MirLine.Fixed fixed) {
            return fixed.operand().sameAs(operand);
        }
        Operand.Kind kind = operand.kind();
        if (wanted instanceof MirLine.Decimal decimal) {
            return kind == Operand.Kind.FLOAT_CONSTANT
                    && Values.floatOf(operand.instr()).doubleBits() == Double.doubleToRawLongBits(decimal.value());
        }
        return wanted instanceof MirLine.Test
                ? kind == Operand.Kind.COMPARISON
                : kind == Operand.Kind.IMM || kind == Operand.Kind.INT_CONSTANT || kind == Operand.Kind.FLOAT_CONSTANT;
    }

    private static Object valueOf(Operand operand) {
        if (operand.isReg()) {
            return Kinds.of(operand.reg());
        }
        Bits bits = bitsOf(operand);
        return bits != null
                ? bits.signed()
                : operand.isImm() ? BigInteger.valueOf(operand.imm()) : operand.comparison();
    }

    private static @Nullable Bits bitsOf(Operand operand) {
        return operand.kind() == Operand.Kind.INT_CONSTANT
                ? operand.intConstant()
                : operand.kind() == Operand.Kind.FLOAT_CONSTANT
                        ? operand.floatConstant().bits()
                        : null;
    }

    private boolean valuesAgree() {
        boolean barsBfloat =
                !template.namesBfloat && in.root().function().release().hasKinds();
        in.tellsBfloatApart = template.namesBfloat;
        in.matchedSplat = false;
        for (int index = 0; index < matched.length; index++) {
            in.matchedSplat |= template.lines[index].isConstant && matched[index].is(Generic.G_BUILD_VECTOR);
            if (barsBfloat && computesWithBfloat(matched[index])) {
                return false;
            }
        }
        try {
            for (Template.Slot slot : template.compared) {
                if (!agrees(slot, operands[slot.number])) {
                    return false;
                }
            }
            return true;
        } catch (Refusal noValue) {
            return false;
        }
    }

    private boolean agrees(Template.Slot slot, Operand operand) {
        Bits bits = bitsOf(operand);
        if (slot.written instanceof MirLine.Numeral number && bits != null) {
            return (number.width() == 0 || number.width() == bits.width())
                    && Bits.of(bits.width(), number.value().number(in)).equals(bits);
        }
        return Builtins.isSame(Objects.requireNonNull(slot.expr).value(in), valueOf(operand), in);
    }
}
