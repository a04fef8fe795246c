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
import java.util.function.Predicate;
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
            whole = Expr.of(
                    Expr.Kind.TRUTH,
                    in -> word.equals("and") ? left.truth(in) && right.truth(in) : left.truth(in) || right.truth(in));
        }
        return whole;
    }

    private Expr negation() {
        if (!text.takeWord("not")) {
            return comparison();
        }
        countTerm();
        Expr inner = of(Expr.Kind.TRUTH, this::negation);
        return Expr.of(Expr.Kind.TRUTH, in -> !inner.truth(in));
    }

    private Expr comparison() {
        Place place = text.place();
        Expr left = arithmetic(0);
        if (text.takeWord("is")) {
            require(Expr.Kind.TYPE, left, place);
            Predicate<LLT> shape = Builtins.SHAPES.get(text.peekWord(""));
            if (shape == null) {
                throw text.expected("scalar, vector or pointer", "");
            }
            text.take(text.peekWord(""));
            return Expr.of(Expr.Kind.TRUTH, in -> shape.test(left.type(in)));
        }
        if (text.takeWord("in")) {
            List<Expr> members = new ArrayList<>();
            text.expect("{");
            do {
                members.add(of(left.kind(), () -> arithmetic(0)));
            } while (text.take(","));
            text.expect("}");
            return Expr.of(Expr.Kind.TRUTH, in -> {
                Object value = left.value(in);
                return members.stream().anyMatch(member -> member.value(in).equals(value));
            });
        }
        for (String operator : COMPARISONS) {
            if (text.take(operator)) {
                Expr.Kind kind = Builtins.isEquality(operator) ? left.kind() : Expr.Kind.NUMBER;
                require(kind, left, place);
                Expr right = of(kind, () -> arithmetic(0));
                return Expr.of(Expr.Kind.TRUTH, in -> Builtins.compare(operator, left.value(in), right.value(in)));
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
            whole = Expr.of(Expr.Kind.NUMBER, in -> Builtins.calculate(operator, left, right, in));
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
            return Expr.of(Expr.Kind.NUMBER, in -> inner.number(in).negate());
        }
        if (text.take("<")) {
            Expr count = of(Expr.Kind.NUMBER, () -> arithmetic(0));
            text.expect("x");
            Expr element = of(Expr.Kind.TYPE, this::term);
            text.expect(">");
            return Expr.of(Expr.Kind.TYPE, in -> {
                LLT type = element.type(in).element();
                return type.withCount(count.between(in, 1, Builtins.MAX_BITS / Math.max(1, type.size())));
            });
        }
        if (text.takeWord("feature")) {
            String feature = known("feature", target.names(Target.Vocabulary.FEATURES));
            return Expr.of(Expr.Kind.TRUTH, in -> in.subtarget.has(feature));
        }
        if (text.takeWord("intrinsic")) {
            String name = known("intrinsic", target.names(Target.Vocabulary.INTRINSICS));
            return Expr.of(Expr.Kind.TRUTH, in -> in.query.intrinsic().equals(name));
        }
        if (text.peekWord("").matches("type[0-9]+")) {
            int index = typeIndex();
            return Expr.of(Expr.Kind.TYPE, in -> in.query.type(index));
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
            return Expr.of(literal instanceof LLT ? Expr.Kind.TYPE : Expr.Kind.NUMBER, in -> literal);
        }
        if (call != null) {
            text.expect("(");
            Expr argument = of(call.argument(), this::disjunction);
            text.expect(")");
            return Expr.of(call.result(), in -> call.body().apply(argument, in));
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
