package dev.gisel.rewrite.internal.text;

import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.Place;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the lines of MIR in a rule. */
final class MirLineParser {
    private static final int MAX_LINES = 500;
    private static final Set<String> MATCHING_MARKS = Set.of("ordered", "twins");
    private static final Set<String> MAKING_MARKS = Set.of("flags", "without", "stale", "fresh");
    private static final Map<String, Integer> FLOAT_SIZES = Map.of("half", 16, "float", 32, "double", 64);

    private final RuleText text;
    private final Target target;
    private final ExprParser expressions;
    private final Set<Stage> stages;
    private boolean matching;

    MirLineParser(RuleText text, Target target, Set<Stage> stages, ExprParser expressions) {
        this.stages = stages;
        this.text = text;
        this.target = target;
        this.expressions = expressions;
    }

    /** Reads one or more lines. In those to be matched, new variables may appear. */
    List<MirLine> lines(boolean toBeMatched) {
        matching = toBeMatched;
        List<MirLine> lines = new ArrayList<>();
        while (text.peek() == '%' || Character.isUpperCase(text.peek()) || seesMark()) {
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
        MirLine.Marks marks = marks();
        boolean selects = !matching && stages.equals(Set.of(Stage.SELECTOR));
        String constructor = selects && constructs(text.peekName()) ? text.name("") : "";
        Opcode opcode = !constructor.isEmpty() ? Generic.OTHER : selects ? anyOpcode() : opcode(text, target);
        List<MirLine.Source> sources = new ArrayList<>();
        while (!text.atEnd() && text.peek() != ':') {
            if (!sources.isEmpty() && !text.take(",")) {
                throw text.expected("',' or the end of the line", "");
            }
            sources.add(source(opcode));
        }
        MirLine.Part part = text.atEnd() ? null : part();
        return new MirLine(place, results, marks, opcode, constructor, sources, part);
    }

    private boolean seesMark() {
        String word = text.peekName();
        return Flags.named(word) != Flags.NONE || (matching ? MATCHING_MARKS : MAKING_MARKS).contains(word);
    }

    private MirLine.Marks marks() {
        int flags = Flags.NONE;
        int without = Flags.NONE;
        Set<MirLine.Manner> manners = EnumSet.noneOf(MirLine.Manner.class);
        List<String> flagsOf = new ArrayList<>(0);
        List<String> staleOf = new ArrayList<>(0);
        while (seesMark()) {
            String word = text.name("a flag");
            switch (word) {
                case "ordered" -> manners.add(MirLine.Manner.ORDERED);
                case "twins" -> manners.add(MirLine.Manner.TWINS);
                case "fresh" -> manners.add(MirLine.Manner.FRESH);
                case "flags" -> readRegisters(flagsOf);
                case "stale" -> readRegisters(staleOf);
                case "without" -> without |= flagInBrackets();
                default -> flags |= Flags.named(word);
            }
        }
        return new MirLine.Marks(flags, flagsOf, without, staleOf, manners);
    }

    private void readRegisters(List<String> names) {
        text.expect("(");
        do {
            names.add((String) expressions.register().atom());
        } while (text.take(","));
        text.expect(")");
    }

    private int flagInBrackets() {
        text.expect("(");
        if (Flags.named(text.peekName()) == Flags.NONE) {
            throw text.expected("a flag", "such as nuw");
        }
        int flag = Flags.named(text.name(""));
        text.expect(")");
        return flag;
    }

    private MirLine.Part part() {
        Place place = text.place();
        if (matching || !text.take("::") || !text.takeWord("part")) {
            throw place.error(
                    "expected ',' or the end of the line, not ':'",
                    "a memory access keeps the memory operand of the matched one; after 'into', ':: part(OFFSET)' takes some of its bytes");
        }
        text.expect("(");
        MirLine.Part part =
                new MirLine.Part(expression(Expr.Kind.NUMBER), text.take(",") ? expression(Expr.Kind.TYPE) : null);
        text.expect(")");
        if (!text.atEnd()) {
            throw text.expected("the end of the line", "");
        }
        return part;
    }

    private boolean constructs(String name) {
        Host host = name.startsWith("G_") ? null : Host.of(target, Stage.SELECTOR);
        return host != null && host.constructs(name);
    }

    private Opcode anyOpcode() {
        Place place = text.place();
        String name = text.name("an opcode");
        Opcode opcode = OpcodeNames.findAny(name, target);
        if (opcode == null) {
            throw place.error(
                    "unknown opcode '" + name + "'", Spelling.hint("", name, target.names(Target.Vocabulary.OPCODES)));
        }
        return opcode;
    }

    static Bank bank(RuleText text, Target target) {
        Bank bank = target.bank(text.peekName());
        if (bank == null) {
            throw text.expected("a bank", "");
        }
        text.name("");
        return bank;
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
        Bank bank = null;
        if (!text.sees("::") && text.take(":") && !text.takeWord("_")) {
            if (!Stage.WITH_BANKS.containsAll(stages)) {
                throw text.expected(
                        "'_'",
                        "registers have no bank or class before legalization, and have banks in bank-combiner and selector");
            }
            bank = bank(text, target);
        }
        Expr type = null;
        if (text.take("(")) {
            type = expression(Expr.Kind.TYPE);
            text.expect(")");
        }
        return new MirLine.Register(place, name, bank, type);
    }

    private Expr expression(Expr.Kind kind) {
        return matching ? expressions.pattern(kind) : expressions.expression(kind);
    }

    private MirLine.Source source(Opcode opcode) {
        if (text.peek() == '%') {
            return register();
        }
        String word = text.peekWord("");
        if (word.equals("intpred") || word.equals("floatpred")) {
            Expr predicate = expressions.predicate(matching);
            return predicate.atom() instanceof Comparison fixed
                    ? new MirLine.Fixed(Operand.of(fixed))
                    : new MirLine.Test(predicate);
        }
        if (text.takeWord("intrinsic")) {
            text.expect("(");
            Operand operand = Operand.of(intrinsic(text, target));
            text.expect(")");
            return new MirLine.Fixed(operand);
        }
        if (opcode == Generic.G_FCONSTANT && text.peekWord("-.").contains(".")) {
            return new MirLine.Decimal(decimal());
        }
        Integer floatSize = FLOAT_SIZES.get(word);
        if (floatSize != null) {
            text.take(word);
            return new MirLine.Fixed(Operand.of(FloatValue.of(FloatFormat.ofSize(floatSize), decimal())));
        }
        int width = Literals.isNumbered(word, "i", 4) && text.take(word) ? Integer.parseInt(word.substring(1)) : 0;
        if (text.peekWord("").equals("true") || text.peekWord("").equals("false")) {
            return new MirLine.Numeral(Expr.literal(text.name("").equals("true") ? 1 : 0), width);
        }
        return new MirLine.Numeral(expression(Expr.Kind.NUMBER), width);
    }

    static Intrinsic intrinsic(RuleText text, Target target) {
        text.take("@");
        Place place = text.place();
        String name = text.name("an intrinsic");
        Intrinsic intrinsic = OpcodeNames.intrinsic(name, target);
        if (intrinsic == null) {
            throw place.error(
                    "unknown intrinsic '" + name + "'",
                    Spelling.hint("", name, target.names(Target.Vocabulary.INTRINSICS)));
        }
        return intrinsic;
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
