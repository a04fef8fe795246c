package dev.gisel.rewrite.internal.text;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Builtins;
import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.match.Facts;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.Place;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Reads the expressions of one rule, and knows that rule's variables. */
public final class ExprParser {
    private static final int MAX_TERMS = 400;

    private static final List<String> COMPARISONS = List.of("!=", "<=", ">=", "==", "=", "<", ">");

    final Map<String, Expr.Kind> variables = new LinkedHashMap<>();

    private final RuleText text;
    private final Target target;
    private final Set<Stage> stages;
    boolean namesBfloat;
    private List<Opcode> opcodes = List.of();
    private Set<String> registers = Set.of();
    private int terms;

    ExprParser(RuleText text, Target target, Set<Stage> stages) {
        this.stages = stages;
        this.text = text;
        this.target = target;
    }

    /** Sets the opcodes whose types {@code type0} and so on mean. */
    void setOpcodes(List<Opcode> subjects) {
        opcodes = subjects;
    }

    /** Sets the matched registers, which facts may be asked about. */
    void setRegisters(Set<String> names) {
        registers = names;
    }

    Expr expression(Expr.Kind kind) {
        terms = 0;
        return nested(kind);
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
        if (!Literals.isNumbered(word, "type", 2)) {
            throw text.expected("type0, type1 or type2", "");
        }
        text.take(word);
        int index = Integer.parseInt(word.substring("type".length()));
        for (Opcode opcode : opcodes) {
            int count = Query.typeCount(opcode);
            if (!(opcode instanceof Generic generic && generic.isIntrinsic()) && index >= count) {
                throw place.error(
                        opcode + " has no " + word, count == 0 ? "it has no types" : "its last is type" + (count - 1));
            }
        }
        return index;
    }

    private Expr nested(Expr.Kind kind) {
        Place place = text.place();
        return require(kind, disjunction(), place);
    }

    private Expr arithmetic(Expr.Kind kind, int level) {
        Place place = text.place();
        return require(kind, arithmetic(level), place);
    }

    private Expr term(Expr.Kind kind) {
        Place place = text.place();
        return require(kind, term(), place);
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
        return junction("or");
    }

    private Expr junction(String word) {
        Place place = text.place();
        Expr whole = partOf(word);
        while (text.takeWord(word)) {
            Expr left = require(Expr.Kind.TRUTH, whole, place);
            Place start = text.place();
            whole = Expr.of(Expr.Kind.TRUTH, word, left, require(Expr.Kind.TRUTH, partOf(word), start));
        }
        return whole;
    }

    private Expr partOf(String junction) {
        return junction.equals("or") ? junction("and") : negation();
    }

    private Expr negation() {
        if (!text.takeWord("not")) {
            return comparison();
        }
        countTerm();
        Place place = text.place();
        Expr inner = require(Expr.Kind.TRUTH, negation(), place);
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
                members.add(arithmetic(left.kind(), 0));
            } while (text.take(","));
            text.expect("}");
            return new Expr(Expr.Kind.TRUTH, "in", members, "");
        }
        for (String operator : COMPARISONS) {
            if (text.take(operator)) {
                Expr.Kind kind = Builtins.isEquality(operator) ? left.kind() : Expr.Kind.NUMBER;
                require(kind, left, place);
                Expr right = arithmetic(kind, 0);
                return Expr.of(Expr.Kind.TRUTH, operator.equals("==") ? "=" : operator, left, right);
            }
        }
        return left;
    }

    private Expr arithmetic(int loosest) {
        Place place = text.place();
        Expr whole = term();
        while (true) {
            char next = text.peek();
            String operator = next == '<' || next == '>'
                    ? (text.sees("<<") ? "<<" : text.sees(">>") ? ">>" : "")
                    : String.valueOf(next);
            int level = Builtins.LEVELS.getOrDefault(operator, -1);
            if (level < loosest) {
                return whole;
            }
            text.take(operator);
            Expr left = require(Expr.Kind.NUMBER, whole, place);
            whole = Expr.of(Expr.Kind.NUMBER, operator, left, arithmetic(Expr.Kind.NUMBER, level + 1));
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
            Expr inner = term(Expr.Kind.NUMBER);
            return Expr.of(Expr.Kind.NUMBER, Expr.NEGATE, inner);
        }
        if (text.take("<")) {
            Expr count = arithmetic(Expr.Kind.NUMBER, 0);
            text.expect("x");
            Expr element = term(Expr.Kind.TYPE);
            text.expect(">");
            return Expr.of(Expr.Kind.TYPE, Expr.VECTOR_OF, count, element);
        }
        if (text.peek() == '%') {
            return register();
        }
        if (text.peekWord("").equals("intpred") || text.peekWord("").equals("floatpred")) {
            return predicate(false);
        }
        if (text.takeWord(Expr.LEGAL)) {
            return legal();
        }
        if (text.takeWord("allowed")) {
            return allowed();
        }
        if (text.takeWord(Expr.AS_LLVM)) {
            return correction();
        }
        if (text.peekWord("").equals("true") || text.peekWord("").equals("false")) {
            return Expr.leaf(Expr.Kind.TRUTH, Expr.LITERAL, text.name("").equals("true"));
        }
        if (text.takeWord(Expr.MODE)) {
            Target.Vocabulary modes = Target.Vocabulary.FLOAT_MODES;
            return Expr.leaf(
                    Expr.Kind.TRUTH,
                    Expr.MODE,
                    known("mode", modes, (each, wanted) -> each.names(modes).contains(wanted)));
        }
        if (text.takeWord("feature")) {
            String feature = known("feature", Target.Vocabulary.FEATURES, Target::knowsFeature);
            return Expr.leaf(Expr.Kind.TRUTH, Expr.FEATURE, feature);
        }
        if (text.takeWord("intrinsic")) {
            String name =
                    known("intrinsic", Target.Vocabulary.INTRINSICS, (each, wanted) -> each.intrinsic(wanted) != null);
            return Expr.leaf(Expr.Kind.TRUTH, "intrinsic", name);
        }
        if (Literals.isNumbered(text.peekWord(""), "type", Literals.MOST_DIGITS)) {
            int index = typeIndex();
            return Expr.leaf(Expr.Kind.TYPE, Expr.TYPE_INDEX, index);
        }
        return word();
    }

    Expr register() {
        Place place = text.place();
        text.expect("%");
        String name = text.name("a register's name");
        if (!registers.contains(name)) {
            throw place.error("no line of 'match' has %" + name, Spelling.hint("%", name, new TreeSet<>(registers)));
        }
        return Expr.leaf(Expr.Kind.REGISTER, Expr.REGISTER, name);
    }

    /** Reads {@code intpred(...)} or {@code floatpred(...)} around a predicate's name, or around an expression. */
    Expr predicate(boolean mayDeclare) {
        boolean ofFloats = text.name("").equals("floatpred");
        text.expect("(");
        String word = text.peekWord("");
        Comparison comparison = OpcodeNames.comparison(ofFloats, word);
        Expr predicate;
        if (comparison != null && !variables.containsKey(word)) {
            text.take(word);
            predicate = Expr.leaf(Expr.Kind.PREDICATE, Expr.LITERAL, comparison);
        } else if (!word.isEmpty() && (Character.isUpperCase(word.charAt(0)) || Builtins.FUNCTIONS.containsKey(word))) {
            predicate = mayDeclare ? pattern(Expr.Kind.PREDICATE) : term(Expr.Kind.PREDICATE);
        } else {
            throw text.expected("a predicate", ofFloats ? "such as oeq or ult" : "such as eq, ult or sge");
        }
        text.expect(")");
        return predicate;
    }

    private Expr legal() {
        text.expect("(");
        Place place = text.place();
        Opcode opcode = MirLineParser.opcode(text, target);
        List<Expr> types = new ArrayList<>();
        while (text.take(",")) {
            types.add(nested(Expr.Kind.TYPE));
        }
        text.expect(")");
        if (types.size() != Query.typeCount(opcode)) {
            throw place.error(opcode.name() + " has " + Query.typeCount(opcode) + " type(s), not " + types.size(), "");
        }
        return new Expr(Expr.Kind.TRUTH, Expr.LEGAL, types, opcode);
    }

    /** Before the legalizer anything may be made. After it, a vector of constants needs two legal instructions. */
    private Expr allowed() {
        Expr legal = legal();
        if (legal.atom() == Generic.G_CONSTANT || legal.atom() == Generic.G_FCONSTANT) {
            legal = expand(
                    "legal(" + legal.atom()
                            + ", element(T)) and (not T is vector or legal(G_BUILD_VECTOR, T, element(T)))",
                    Expr.Kind.TRUTH,
                    Map.of("T", legal.operand(0)));
        }
        Expr early = Expr.of(Expr.Kind.TRUTH, "not", Expr.of(Expr.Kind.TRUTH, "legalized"));
        return Expr.of(Expr.Kind.TRUTH, "or", early, legal);
    }

    private Expr shorthand(Shorthands.Definition definition) {
        Place place = text.place();
        Map<String, Expr> arguments = new HashMap<>();
        text.expect("(");
        for (String parameter : definition.parameters()) {
            if (!arguments.isEmpty()) {
                text.expect(",");
            }
            arguments.put(parameter, nested(Objects.requireNonNull(Shorthands.PARAMETERS.get(parameter))));
        }
        text.expect(")");
        Expr written = expand(definition.text(), definition.result(), arguments);
        if (termsOf(written) > MAX_TERMS) {
            throw place.error("written out, this has over " + MAX_TERMS + " terms", "nest fewer functions");
        }
        return written;
    }

    private static int termsOf(Expr expr) {
        int count = 1;
        for (Expr operand : expr.operands()) {
            count += termsOf(operand);
        }
        return count;
    }

    private Expr expand(String source, Expr.Kind kind, Map<String, Expr> arguments) {
        ExprParser parser = new ExprParser(new RuleText("", List.of(source), 0), target, stages);
        for (Map.Entry<String, Expr> argument : arguments.entrySet()) {
            parser.declare(argument.getValue().kind(), argument.getKey());
        }
        return parser.expression(kind).withLeaves(leaf -> arguments.getOrDefault(leaf.variable(), leaf));
    }

    private Expr correction() {
        text.expect("(");
        Place place = text.place();
        String name = text.name("the name of a correction");
        text.expect(")");
        try {
            return Expr.leaf(
                    Expr.Kind.TRUTH,
                    Expr.AS_LLVM,
                    Correction.named(List.of(name)).iterator().next());
        } catch (InputError e) {
            throw place.error(e.getMessage(), e.hint());
        }
    }

    /** Returns a fact that every stage of the rule knows. */
    private @Nullable Fact factNamed(String name) {
        Fact fact = Facts.named(name);
        for (Stage stage : fact == null ? stages : Set.<Stage>of()) {
            Host host = Host.of(target, stage);
            fact = host == null ? null : host.fact(name);
            if (fact == null) {
                break;
            }
        }
        return fact;
    }

    private Expr call(String name, Fact fact) {
        List<Expr> arguments = new ArrayList<>();
        text.expect("(");
        for (Expr.Kind kind : fact.parameters()) {
            if (!arguments.isEmpty()) {
                text.expect(",");
            }
            arguments.add(nested(kind));
        }
        text.expect(")");
        return new Expr(fact.result(), Expr.FACT, arguments, name);
    }

    /** Reads a name in brackets, which some release must know. */
    private String known(String what, Target.Vocabulary vocabulary, BiPredicate<Target, String> knows) {
        text.expect("(");
        text.take("@");
        Place place = text.place();
        String name = text.name("a name");
        if (!knows.test(target, name)
                && Release.ALL.stream().noneMatch(release -> knows.test(target.in(release), name))) {
            throw place.error("unknown " + what + " '" + name + "'", Spelling.hint("", name, target.names(vocabulary)));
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
        Object literal = Literals.read(word, target);
        Builtins.Call call = Builtins.FUNCTIONS.get(word);
        if (literal != null) {
            namesBfloat |= word.equals("bf16");
            return Expr.leaf(literal instanceof LLT ? Expr.Kind.TYPE : Expr.Kind.NUMBER, Expr.LITERAL, literal);
        }
        if (call != null) {
            text.expect("(");
            Expr argument = nested(call.argument());
            text.expect(")");
            return Expr.of(call.result(), word, argument);
        }
        Shorthands.Definition shorthand = Shorthands.ALL.get(word);
        if (shorthand != null) {
            return shorthand(shorthand);
        }
        Expr.Kind kind = variables.get(word);
        Expr named = kind != null ? Expr.variable(kind, word) : Builtins.VALUES.get(word);
        Fact fact = named == null ? factNamed(word) : null;
        if (fact != null) {
            return call(word, fact);
        }
        if (named == null) {
            Set<String> names = new TreeSet<>(List.of("type0", "type1", "feature", "intrinsic", Expr.LEGAL));
            names.addAll(Facts.NAMES);
            names.addAll(Shorthands.ALL.keySet());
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

    /** Reads a condition on its own, over these numbers. */
    public static Expr condition(String source, Target target, List<String> numbers) {
        ExprParser parser = new ExprParser(new RuleText("", source), target, Set.of(Stage.LEGALIZER));
        numbers.forEach(name -> parser.declare(Expr.Kind.NUMBER, name));
        return parser.expression(Expr.Kind.TRUTH);
    }
}
