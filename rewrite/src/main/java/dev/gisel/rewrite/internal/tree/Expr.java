package dev.gisel.rewrite.internal.tree;

import dev.gisel.gmir.LLT;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Builtins;
import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.match.Refusal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An expression of a rule file, as a tree. Evaluating one that has no value, such as a division by zero, is a
 * {@link Refusal}.
 *
 * @param operator as it is written, or one of the constants here
 * @param atom a literal's value, the number of a type, or the name of a variable, feature or intrinsic; else empty
 */
public record Expr(Kind kind, String operator, List<Expr> operands, Object atom) {
    public static final String LITERAL = "literal";
    public static final String VARIABLE = "variable";
    public static final String TYPE_INDEX = "type";
    /** Its atom names a {@link Fact}. */
    public static final String FACT = "fact";

    public static final String REGISTER = "register";
    /** Its atom is an opcode, and its operands are that opcode's types. */
    public static final String LEGAL = "legal";
    /** Its atom is a correction, and it holds if that is switched off. */
    public static final String AS_LLVM = "as_llvm";

    public static final String FEATURE = "feature";
    public static final String MODE = "mode";
    public static final String NEGATE = "negate";
    public static final String VECTOR_OF = "x";

    public static final Expr TRUE = leaf(Kind.TRUTH, LITERAL, true);

    public enum Kind {
        NUMBER("a number"),
        TYPE("a type"),
        TRUTH("a condition"),
        PREDICATE("a predicate"),
        REGISTER("a register");

        public final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    /** Interned names compare at once. */
    public Expr {
        operator = operator.intern();
        atom = atom instanceof String name ? name.intern() : atom;
    }

    public static Expr of(Kind kind, String operator, Expr... operands) {
        return new Expr(kind, operator, List.of(operands), "");
    }

    public static Expr leaf(Kind kind, String operator, Object atom) {
        return new Expr(kind, operator, List.of(), atom);
    }

    public static Expr literal(long number) {
        return leaf(Kind.NUMBER, LITERAL, BigInteger.valueOf(number));
    }

    public static Expr variable(Kind kind, String name) {
        return leaf(kind, VARIABLE, name);
    }

    /** Joins conditions by halves, which keeps the tree shallow. */
    public static Expr allOf(List<Expr> conditions) {
        int half = conditions.size() / 2;
        if (half == 0) {
            return conditions.isEmpty() ? TRUE : conditions.get(0);
        }
        return of(
                Kind.TRUTH,
                "and",
                allOf(conditions.subList(0, half)),
                allOf(conditions.subList(half, conditions.size())));
    }

    /** Returns the name, if the expression is nothing but a variable, and else empty. */
    public String variable() {
        return operator.equals(VARIABLE) ? (String) atom : "";
    }

    /** Whether the value depends on more than the processor and what the match binds. */
    public boolean isFact() {
        return operator.equals(FACT)
                || operator.equals(LEGAL)
                || operator.equals(AS_LLVM)
                || operator.equals(MODE)
                || operator.equals("optimizing")
                || operator.equals("legalized");
    }

    /** Whether the processor and its release alone decide the value. */
    public boolean isFixed() {
        for (Expr operand : operands) {
            if (!operand.isFixed()) {
                return false;
            }
        }
        return operands.isEmpty()
                ? operator.equals(LITERAL) || operator.equals(FEATURE) || operator.equals("llvm")
                : !isFact();
    }

    public boolean isBfloat() {
        return atom instanceof LLT type && type.kind() == LLT.Kind.BFLOAT;
    }

    public boolean namesBfloat() {
        for (int index = 0; index < operands.size(); index++) {
            if (operands.get(index).namesBfloat()) {
                return true;
            }
        }
        return isBfloat();
    }

    public Expr operand(int index) {
        return operands.get(index);
    }

    /** Returns this expression and all those within it. */
    public Stream<Expr> parts() {
        Stream.Builder<Expr> parts = Stream.builder();
        addPartsTo(parts);
        return parts.build();
    }

    private void addPartsTo(Stream.Builder<Expr> parts) {
        parts.add(this);
        operands.forEach(operand -> operand.addPartsTo(parts));
    }

    public Expr withLeaves(UnaryOperator<Expr> change) {
        if (operands.isEmpty()) {
            return change.apply(this);
        }
        Expr[] changed = new Expr[operands.size()];
        for (int index = 0; index < changed.length; index++) {
            changed[index] = operands.get(index).withLeaves(change);
        }
        return new Expr(kind, operator, List.of(changed), atom);
    }

    /** Puts these in place of the numbered types. */
    public Expr withTypes(List<Expr> types) {
        return withLeaves(leaf -> !leaf.operator.equals(TYPE_INDEX)
                ? leaf
                : (int) leaf.atom < types.size() ? types.get((int) leaf.atom) : leaf(Kind.TYPE, LITERAL, LLT.NONE));
    }

    /** Returns a {@link BigInteger}, an {@link LLT}, a {@link Boolean}, a predicate or a register. */
    public Object value(Bindings bindings) {
        return Builtins.evaluate(this, bindings);
    }

    public BigInteger number(Bindings bindings) {
        return (BigInteger) value(bindings);
    }

    /** Returns a number that must lie in a range. */
    public int between(Bindings bindings, int least, int most) {
        BigInteger number = number(bindings);
        if (number.bitLength() >= Integer.SIZE || number.intValue() < least || number.intValue() > most) {
            throw new Refusal("it needs a number from " + least + " to " + most + " and has " + number);
        }
        return number.intValue();
    }

    public LLT type(Bindings bindings) {
        return (LLT) value(bindings);
    }

    public boolean truth(Bindings bindings) {
        return (Boolean) value(bindings);
    }

    /** A condition with a part that has no value does not hold. */
    public boolean holds(Bindings bindings) {
        try {
            return truth(bindings);
        } catch (Refusal noValue) {
            return false;
        }
    }
}
