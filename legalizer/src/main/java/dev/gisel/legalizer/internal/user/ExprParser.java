package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.rule.Query;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the expressions of one rule, and knows that rule's variables. */
final class ExprParser {
    private static final int MAX_TERMS = 400;
    private static final List<String> COMPARISONS = List.of("!=", "<=", ">=", "==", "=", "<", ">");

    final Map<String, Expr.Kind> variables = new LinkedHashMap<>();

    private final RuleText text;
    private final Target target;
    private List<Generic> opcodes = List.of();
    private int terms;

    ExprParser(RuleText text, Target target) {
        this.text = text;
        this.target = target;
    }

    /** Sets the opcodes whose types {@code type0} and so on mean. */
    void setOpcodes(List<Generic> subjects) {
        opcodes = subjects;
    }

    Expr expression(Expr.Kind kind) {
        terms = 0;
        return of(kind, this::disjunction);
    }

    /** Like {@link #expression}, but a new variable that stands alone is declared. */
    Expr pattern(Expr.Kind kind) {
        String word = text.peekWord("");
        if (!word.isEmpty() && Character.isUpperCase(word.charAt(0)) && !variables.containsKey(word)) {
            text.take(word);
            return declare(kind, word);
        }
        return expression(kind);
    }

    Expr declare(Expr.Kind kind, String name) {
        variables.put(name, kind);
        return Expr.variable(kind, name);
    }

    /** Reads {@code typeN} and returns N. */
    int typeIndex() {
        Place place = text.place();
        String word = text.peekWord("");
        if (!word.matches("type[0-9]{1,2}")) {
            throw text.expected("type0, type1 or type2", "");
        }
        text.take(word);
        int index = Integer.parseInt(word.substring("type".length()));
        for (Generic opcode : opcodes) {
            int count = Query.typeCount(opcode);
            if (!opcode.isIntrinsic() && index >= count) {
                throw place.error(
                        opcode + " has no " + word, count == 0 ? "it has no types" : "its last is type" + (count - 1));
            }
        }
        return index;
    }

    private Expr of(Expr.Kind kind, Supplier<Expr> reader) {
        Place place = text.place();
        return require(kind, reader.get(), place);
    }

    private static Expr require(Expr.Kind kind, Expr expr, Place place) {
        if (expr.kind() != kind) {
            throw place.error(
                    "type mismatch: expected " + kind.words + ", not " + expr.kind().words,
                    expr.kind() == Expr.Kind.TYPE
                            ? "size(...) gives a type's bits, and '= s32' compares it"
                            : kind == Expr.Kind.TYPE ? "s(...) makes a scalar of so many bits" : "");
        }
        return expr;
    }

    private Expr disjunction() {
        return junction("or", () -> junction("and", this::negation));
    }

    private Expr junction(String word, Supplier<Expr> part) {
        Place place = text.place();
        Expr whole = part.get();
        while (text.takeWord(word)) {
            Expr left = require(Expr.Kind.TRUTH, whole, place);
            Expr right = of(Expr.Kind.TRUTH, part);
            whole = Expr.of(Expr.Kind.TRUTH, word, left, right);
        }
        return whole;
    }

    private Expr negation() {
        if (!text.takeWord("not")) {
            return comparison();
        }
        countTerm();
        Expr inner = of(Expr.Kind.TRUTH, this::negation);
        return Expr.of(Expr.Kind.TRUTH, "not", inner);
    }

    private Expr comparison() {
        Place place = text.place();
        Expr left = arithmetic(0);
        if (text.takeWord("is")) {
            require(Expr.Kind.TYPE, left, place);
            String shape = text.peekWord("");
            if (!Builtins.SHAPES.contains(shape)) {
                throw text.expected("scalar, vector or pointer", "");
            }
            text.take(shape);
            return Expr.of(Expr.Kind.TRUTH, shape, left);
        }
        if (text.takeWord("in")) {
            List<Expr> members = new ArrayList<>(List.of(left));
            text.expect("{");
            do {
                members.add(of(left.kind(), () -> arithmetic(0)));
            } while (text.take(","));
            text.expect("}");
            return new Expr(Expr.Kind.TRUTH, "in", members, "");
        }
        for (String operator : COMPARISONS) {
            if (text.take(operator)) {
                Expr.Kind kind = Builtins.isEquality(operator) ? left.kind() : Expr.Kind.NUMBER;
                require(kind, left, place);
                Expr right = of(kind, () -> arithmetic(0));
                return Expr.of(Expr.Kind.TRUTH, operator.equals("==") ? "=" : operator, left, right);
            }
        }
        return left;
    }

    private Expr arithmetic(int level) {
        if (level == Builtins.OPERATORS.size()) {
            return term();
        }
        Place place = text.place();
        Expr whole = arithmetic(level + 1);
        while (true) {
            String operator = Builtins.OPERATORS.get(level).stream()
                    .filter(text::take)
                    .findFirst()
                    .orElse("");
            if (operator.isEmpty()) {
                return whole;
            }
            Expr left = require(Expr.Kind.NUMBER, whole, place);
            Expr right = of(Expr.Kind.NUMBER, () -> arithmetic(level + 1));
            whole = Expr.of(Expr.Kind.NUMBER, operator, left, right);
        }
    }

    private void countTerm() {
        if (++terms > MAX_TERMS) {
            throw text.place().error("this expression has over " + MAX_TERMS + " terms", "split the rule in two");
        }
    }

    private Expr term() {
        countTerm();
        if (text.take("(")) {
            Expr inner = disjunction();
            text.expect(")");
            return inner;
        }
        if (text.take("-")) {
            Expr inner = of(Expr.Kind.NUMBER, this::term);
            return Expr.of(Expr.Kind.NUMBER, Expr.NEGATE, inner);
        }
        if (text.take("<")) {
            Expr count = of(Expr.Kind.NUMBER, () -> arithmetic(0));
            text.expect("x");
            Expr element = of(Expr.Kind.TYPE, this::term);
            text.expect(">");
            return Expr.of(Expr.Kind.TYPE, Expr.VECTOR_OF, count, element);
        }
        if (text.takeWord("feature")) {
            String feature = known("feature", target.names(Target.Vocabulary.FEATURES));
            return Expr.leaf(Expr.Kind.TRUTH, Expr.FEATURE, feature);
        }
        if (text.takeWord("intrinsic")) {
            String name = known("intrinsic", target.names(Target.Vocabulary.INTRINSICS));
            return Expr.leaf(Expr.Kind.TRUTH, "intrinsic", name);
        }
        if (text.peekWord("").matches("type[0-9]+")) {
            int index = typeIndex();
            return Expr.leaf(Expr.Kind.TYPE, Expr.TYPE_INDEX, index);
        }
        return word();
    }

    /** Reads a name in brackets, which must be one of these. */
    private String known(String what, List<String> names) {
        text.expect("(");
        text.take("@");
        Place place = text.place();
        String name = text.name("a name");
        if (!names.contains(name)) {
            throw place.error("unknown " + what + " '" + name + "'", Spelling.hint("", name, names));
        }
        text.expect(")");
        return name;
    }

    private Expr word() {
        Place place = text.place();
        String word = text.peekWord("");
        if (word.isEmpty()) {
            throw text.expected("a number, a type or a condition", "");
        }
        text.take(word);
        Object literal = literal(word);
        Builtins.Call call = Builtins.FUNCTIONS.get(word);
        if (literal != null) {
            return Expr.leaf(literal instanceof LLT ? Expr.Kind.TYPE : Expr.Kind.NUMBER, Expr.LITERAL, literal);
        }
        if (call != null) {
            text.expect("(");
            Expr argument = of(call.argument(), this::disjunction);
            text.expect(")");
            return Expr.of(call.result(), word, argument);
        }
        Expr.Kind kind = variables.get(word);
        Expr named = kind != null ? Expr.variable(kind, word) : Builtins.VALUES.get(word);
        if (named == null) {
            Set<String> names = new TreeSet<>(List.of("type0", "type1", "feature", "intrinsic"));
            names.addAll(Builtins.FUNCTIONS.keySet());
            names.addAll(Builtins.VALUES.keySet());
            throw place.error(
                    "unknown name '" + word + "'",
                    Character.isUpperCase(word.charAt(0))
                            ? "a variable first stands alone in a line of 'match'"
                            : Spelling.hint("", word, names));
        }
        return named;
    }

    private @Nullable Object literal(String word) {
        if (word.matches("[0-9]{1,400}|0x[0-9a-fA-F]{1,400}")) {
            return word.startsWith("0x") ? new BigInteger(word.substring(2), 16) : new BigInteger(word);
        }
        if (word.matches("s[1-9][0-9]{0,3}")) {
            return LLT.scalar(Integer.parseInt(word.substring(1)));
        }
        if (word.matches("p[0-9]{1,6}")) {
            int space = Integer.parseInt(word.substring(1));
            return LLT.pointer(space, target.pointerSize(space));
        }
        return null;
    }
}
