package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the lines of MIR in a rule. */
final class MirLineParser {
    private static final int MAX_LINES = 500;
    private static final Map<String, Integer> FLOAT_SIZES = Map.of("half", 16, "float", 32, "double", 64);

    private final RuleText text;
    private final Target target;
    private final ExprParser expressions;
    private boolean matching;

    MirLineParser(RuleText text, Target target, ExprParser expressions) {
        this.text = text;
        this.target = target;
        this.expressions = expressions;
    }

    /** Reads one or more lines. In those to be matched, new variables may appear. */
    List<MirLine> lines(boolean toBeMatched) {
        matching = toBeMatched;
        List<MirLine> lines = new ArrayList<>();
        while (text.peek() == '%' || Character.isUpperCase(text.peek()) || Flags.named(text.peekName()) != Flags.NONE) {
            if (lines.size() == MAX_LINES) {
                throw text.place().error("a rule may have " + MAX_LINES + " lines of MIR in a row", "");
            }
            text.stayWithinLine(true);
            lines.add(line());
            text.stayWithinLine(false);
        }
        if (lines.isEmpty()) {
            throw text.expected("a line of MIR", "such as: %r:_(s32) = G_ADD %x, %y");
        }
        return lines;
    }

    private MirLine line() {
        Place place = text.place();
        List<MirLine.Register> results = new ArrayList<>();
        if (text.peek() == '%') {
            do {
                results.add(register());
            } while (text.take(","));
            text.expect("=");
        }
        int flags = Flags.NONE;
        while (Flags.named(text.peekName()) != Flags.NONE) {
            flags |= Flags.named(text.name("a flag"));
        }
        Opcode opcode = opcode(text, target);
        List<MirLine.Source> sources = new ArrayList<>();
        while (!text.atEnd()) {
            if (!sources.isEmpty() && !text.take(",")) {
                throw text.expected(
                        "',' or the end of the line",
                        text.peek() == ':' ? "a memory access keeps the memory operand of the matched one" : "");
            }
            sources.add(source());
        }
        return new MirLine(place, results, flags, opcode, sources);
    }

    /** Reads the name of a {@code G_} opcode or of {@code COPY}. */
    static Opcode opcode(RuleText text, Target target) {
        Place place = text.place();
        String name = text.name("an opcode");
        Opcode opcode = OpcodeNames.find(name, target);
        if (opcode == null) {
            throw place.error("unknown opcode '" + name + "'", OpcodeNames.hint(name, target));
        }
        return opcode;
    }

    private MirLine.Register register() {
        Place place = text.place();
        text.expect("%");
        String name = text.name("a register's name");
        if (text.take(":") && !text.takeWord("_")) {
            throw text.expected("'_'", "registers have no bank or class before legalization");
        }
        Expr type = null;
        if (text.take("(")) {
            type = expression(Expr.Kind.TYPE);
            text.expect(")");
        }
        return new MirLine.Register(place, name, type);
    }

    private Expr expression(Expr.Kind kind) {
        return matching ? expressions.pattern(kind) : expressions.expression(kind);
    }

    private MirLine.Source source() {
        if (text.peek() == '%') {
            return register();
        }
        String word = text.peekWord("");
        if (word.equals("intpred") || word.equals("floatpred") || word.equals("intrinsic")) {
            text.take(word);
            text.expect("(");
            Operand operand = word.equals("intrinsic")
                    ? Operand.of(intrinsic(text, target))
                    : predicate(word.equals("floatpred"));
            text.expect(")");
            return new MirLine.Fixed(operand);
        }
        Integer floatSize = FLOAT_SIZES.get(word);
        if (floatSize != null) {
            text.take(word);
            return new MirLine.Fixed(Operand.of(FloatValue.of(FloatFormat.ofSize(floatSize), decimal())));
        }
        int width = word.matches("i[1-9][0-9]{0,3}") && text.take(word) ? Integer.parseInt(word.substring(1)) : 0;
        if (text.peekWord("").matches("true|false")) {
            return new MirLine.Numeral(Expr.literal(text.name("").equals("true") ? 1 : 0), width);
        }
        return new MirLine.Numeral(expression(Expr.Kind.NUMBER), width);
    }

    static Intrinsic intrinsic(RuleText text, Target target) {
        text.take("@");
        Place place = text.place();
        String name = text.name("an intrinsic");
        Intrinsic intrinsic = target.intrinsic(name);
        if (intrinsic == null) {
            throw place.error(
                    "unknown intrinsic '" + name + "'",
                    Spelling.hint("", name, target.names(Target.Vocabulary.INTRINSICS)));
        }
        return intrinsic;
    }

    private Operand predicate(boolean ofFloats) {
        Comparison comparison = OpcodeNames.comparison(ofFloats, text.peekName());
        if (comparison == null) {
            throw text.expected("a predicate", ofFloats ? "such as oeq or ult" : "such as eq, ult or sge");
        }
        text.name("");
        return Operand.of(comparison);
    }

    private double decimal() {
        String digits = text.peekWord("+-.");
        if (!digits.matches("-?[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]+)?")) {
            throw text.expected("a decimal number", "");
        }
        text.take(digits);
        return Double.parseDouble(digits);
    }
}
