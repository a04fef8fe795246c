package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Facts;
import dev.gisel.rewrite.internal.sample.OpenRule;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.semantics.internal.value.FloatBits;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What the answer to a fact tells of a value. An analysis may know less than is true, and says nothing of poison. A fact
 * that is not named here may be anything.
 */
final class FactMeanings {
    private static final Set<String> COUNTS = Set.of("leading_zeros", "trailing_zeros", "sign_bits");
    private static final Set<String> MASKS = Set.of("known_zeros", "known_ones");

    private FactMeanings() {}

    private static Reg subject(Expr fact, int position, Bindings known) {
        return (Reg) fact.operand(position).value(known);
    }

    private static boolean isJava(Expr fact) {
        return fact.operator().equals(Expr.FACT) && Facts.named((String) fact.atom()) == null;
    }

    /** Whether only the Java of a pass knows what the fact means. */
    static boolean isOpaque(Expr fact) {
        return isJava(fact) && !JavaFacts.isListed((String) fact.atom());
    }

    /** Whether the answer narrows down a register's bits, unless they are poison. */
    static boolean tellsOfBits(Expr fact) {
        String name = fact.atom().toString();
        return COUNTS.contains(name)
                || MASKS.contains(name)
                || name.equals("never_nan")
                || name.equals("never_snan")
                || name.equals("single_bit")
                || name.equals("is_canonical");
    }

    /** Returns the bits of a signed number that holds any answer, given those of the widest number around. */
    static int widthOf(Expr fact, Bindings known, int widest) {
        if (fact.kind() == Expr.Kind.TRUTH) {
            return 1;
        }
        String name = fact.atom().toString();
        if (OpenRule.registerOf(fact).isEmpty() || (!COUNTS.contains(name) && !MASKS.contains(name))) {
            return widest + 2;
        }
        int bits = subject(fact, 0, known).type().elementSize();
        return MASKS.contains(name) ? bits : Formula.number(bits).width();
    }

    static Value isInRange(Expr fact, Value answer, Bindings known) {
        String name = fact.atom().toString();
        return COUNTS.contains(name) && !OpenRule.registerOf(fact).isEmpty()
                ? Formula.isBetween(
                        answer,
                        name.equals("sign_bits") ? 1 : 0,
                        subject(fact, 0, known).type().elementSize())
                : Value.TRUE;
    }

    /** Tells whether an answer is true of the values that a run has left. */
    static Value isTrue(Expr fact, Value answer, Bindings known, Wave wave) {
        if (isJava(fact)) {
            return isOpaque(fact) ? Value.TRUE : isTrueOfJava(fact, answer, known, wave);
        }
        if (OpenRule.registerOf(fact).isEmpty()) {
            return Value.TRUE;
        }
        Reg reg = subject(fact, 0, known);
        Value value = wave.read(reg, 0).low(reg.type().size());
        if (!fact.operator().equals(Expr.FACT)) {
            return isSame(fact, answer, value, known, wave);
        }
        return value.split(reg.type().elementSize()).stream()
                .map(element -> isTrue((String) fact.atom(), answer, element, reg))
                .reduce(Value.TRUE, Value::and);
    }

    private static Value isTrueOfJava(Expr fact, Value answer, Bindings known, Wave wave) {
        LLT type = OpenRule.registerOf(fact).isEmpty() ? LLT.S1 : Kinds.of(subject(fact, 0, known));
        Floats floats = type.kind() == LLT.Kind.BFLOAT ? wave.floats().inBfloat() : wave.floats();
        Value all = Value.TRUE;
        for (int index = 0; index < type.count(); index++) {
            List<Object> arguments = new ArrayList<>();
            for (Expr operand : fact.operands()) {
                if (operand.operator().equals(Expr.REGISTER)) {
                    Reg reg = (Reg) operand.value(known);
                    int bits = reg.type().elementSize();
                    arguments.add(
                            wave.read(reg, 0).extract(bits * (index % reg.type().count()), bits));
                } else {
                    boolean isKnown = operand.parts()
                            .allMatch(part -> part.variable().isEmpty() || part.kind() == Expr.Kind.TYPE);
                    arguments.add(isKnown ? operand.value(known) : operand);
                }
            }
            all = all.and(JavaFacts.isTrue((String) fact.atom(), new JavaFacts.Answer(answer, arguments, floats)));
        }
        return all;
    }

    /** One register has one value. */
    private static Value isSame(Expr fact, Value answer, Value value, Bindings known, Wave wave) {
        if (fact.operands().size() != 2 || !fact.operand(1).operator().equals(Expr.REGISTER)) {
            return Value.TRUE;
        }
        Value other = wave.read(subject(fact, 1, known), 0);
        Value same = other.width() == value.width()
                ? value.withoutPoison()
                        .eq(other.withoutPoison())
                        .and(Value.of(value.poison()).eq(Value.of(other.poison())))
                : Value.FALSE;
        return (fact.operator().equals("!=") ? answer : answer.not()).or(same);
    }

    private static Value isTrue(String name, Value answer, Value element, Reg reg) {
        Value bits = element.withoutPoison();
        Value all = bits.like(-1);
        Value isSound =
                switch (name) {
                    case "leading_zeros" -> bits.and(all.lshr(answer).not()).isZero();
                    case "trailing_zeros" -> bits.and(all.shl(answer).not()).isZero();
                    case "sign_bits" ->
                        bits.xor(bits.sign().sext(bits.width()))
                                .and(all.lshr(answer).not())
                                .isZero();
                    case "known_zeros" -> bits.and(answer.sext(bits.width())).isZero();
                    case "known_ones" ->
                        bits.not().and(answer.sext(bits.width())).isZero();
                    case "never_nan", "nnan" -> isNever(answer, bits, reg, FloatBits::isNaN);
                    case "never_snan" -> isNever(answer, bits, reg, FloatBits::isSignaling);
                    case "ninf" -> isNever(answer, bits, reg, FloatBits::isInfinite);
                    default -> Value.TRUE;
                };
        return name.equals("is_constant") ? answer.and(element.isPoison()).not() : isSound.or(element.isPoison());
    }

    private static Value isNever(Value answer, Value bits, Reg reg, Function<FloatBits, Value> test) {
        return Trials.isFloat(bits.width())
                ? answer.and(test.apply(FloatBits.of(FloatFormat.of(Kinds.of(reg)), bits))
                                .dependingOn(bits))
                        .not()
                : Value.TRUE;
    }
}
