package dev.gisel.rewrite.internal.text;

import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.tree.DoClause;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.Place;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one rule. */
final class RuleParser {
    private static final int MOST_EXPANSIONS = 256;
    private static final Set<String> RETYPING = Set.of("widen", "narrow", "fewer-elements", "more-elements", "bitcast");

    private final RuleText whole;
    private final Target target;
    private final Set<Stage> stages = EnumSet.noneOf(Stage.class);
    private RuleText text;
    private String name = "";
    private String unproved = "";
    private Place place;

    RuleParser(RuleText text, Target target) {
        this.whole = text;
        this.text = text;
        this.target = target;
        this.place = text.place();
    }

    List<RuleTree> rule() {
        return rule(null);
    }

    /** Returns a tree for each choice that the rule's {@code each} lines leave. */
    List<RuleTree> rule(@Nullable BiConsumer<String, Place> nameCheck) {
        heading(nameCheck);
        List<RuleTree> trees = new ArrayList<>();
        for (Map<String, String> words : eachLines()) {
            text = whole.withWords(words);
            trees.add(body());
        }
        whole.continueFrom(text);
        return trees;
    }

    /** Reads no further than those lines. */
    List<Map<String, String>> choices() {
        heading(null);
        return eachLines();
    }

    RuleTree choice(Map<String, String> words) {
        choices();
        text = whole.withWords(words);
        return body();
    }

    private void heading(@Nullable BiConsumer<String, Place> nameCheck) {
        text.expect("rule");
        text.stayWithinLine(true);
        Place namePlace = text.place();
        name = text.name("the rule's name");
        text.stayWithinLine(false);
        if (nameCheck != null) {
            nameCheck.accept(name, namePlace);
        }
        if (text.takeWord("in")) {
            do {
                stages.add(stage(text));
            } while (text.take(","));
        } else {
            stages.add(Stage.LEGALIZER);
        }
        if (text.takeWord("unproved")) {
            unproved = text.quoted();
            if (unproved.isEmpty()) {
                throw text.expected("the reason, in double quotes", "");
            }
        }
    }

    private List<Map<String, String>> eachLines() {
        List<Map<String, String>> choices = List.of(Map.of());
        while (text.takeWord("each")) {
            choices = each(choices);
        }
        return choices;
    }

    static Stage stage(RuleText text) {
        Place at = text.place();
        String word = text.name("a stage");
        List<String> names = new ArrayList<>();
        for (Stage stage : Stage.values()) {
            if (stage.toString().equals(word)) {
                return stage;
            }
            names.add(stage.toString());
        }
        String hint = Spelling.hint("", word, names);
        throw at.error(
                "unknown stage '" + word + "'", hint.isEmpty() ? "the stages are " + String.join(", ", names) : hint);
    }

    /** Reads {@code A in {x, y}} or {@code (A, B) in {(x, y), (z, w)}}. */
    private List<Map<String, String>> each(List<Map<String, String>> outer) {
        List<String> names = tuple();
        if (!text.takeWord("in")) {
            throw text.expected("'in'", "");
        }
        text.expect("{");
        List<Map<String, String>> choices = new ArrayList<>();
        do {
            Place at = text.place();
            List<String> words = tuple();
            if (words.size() != names.size() || choices.size() + outer.size() > MOST_EXPANSIONS) {
                throw at.error(
                        words.size() == names.size()
                                ? "'each' may make " + MOST_EXPANSIONS + " rules of one"
                                : "expected " + names.size() + " words here",
                        "");
            }
            for (Map<String, String> earlier : outer) {
                Map<String, String> choice = new HashMap<>(earlier);
                for (int index = 0; index < names.size(); index++) {
                    choice.put(names.get(index), words.get(index));
                }
                choices.add(choice);
            }
        } while (text.take(","));
        text.expect("}");
        return choices;
    }

    private List<String> tuple() {
        List<String> words = new ArrayList<>();
        boolean isBracketed = text.take("(");
        do {
            words.add(text.peek() == '"' ? text.quoted() : text.name("a word"));
        } while (isBracketed && text.take(","));
        if (isBracketed) {
            text.expect(")");
        }
        return words;
    }

    private RuleTree body() {
        ExprParser expressions = new ExprParser(text, target, stages);
        if (text.takeWord("for")) {
            return actionRule(expressions);
        }
        Place at = text.place();
        if (!text.takeWord("match")) {
            throw text.expected("'for' or 'match'", "");
        }
        if (stages.contains(Stage.BANKS)) {
            throw at.error(
                    "a rule in banks chooses a bank, and rewrites nothing",
                    "write 'for OPCODE when CONDITION do bank BANK'");
        }
        return patternRule(expressions);
    }

    private Opcode subject(Opcode opcode, Place at) {
        if (stages.contains(Stage.LEGALIZER) && !Query.isAskedAbout(opcode)) {
            throw at.error(
                    opcode.name() + " is always legal, so no rule is asked about it",
                    "match an instruction that reads it");
        }
        return opcode;
    }

    private RuleTree actionRule(ExprParser expressions) {
        List<Opcode> opcodes = new ArrayList<>();
        Set<String> subjects = new HashSet<>();
        do {
            Place at = text.place();
            if (text.peek() == '@' || text.peekName().startsWith("llvm.")) {
                Intrinsic intrinsic = MirLineParser.intrinsic(text, target);
                subjects.add(intrinsic.name());
                opcodes.add(intrinsic.opcode());
            } else {
                opcodes.add(subject(MirLineParser.opcode(text, target), at));
                subjects.add(opcodes.get(opcodes.size() - 1).name());
            }
        } while (text.take(","));
        expressions.setOpcodes(opcodes);
        boolean conditional = text.takeWord("when");
        Place start = text.place();
        Expr test = conditional ? expressions.expression(Expr.Kind.TRUTH) : Expr.TRUE;
        String words = conditional ? text.since(start) : "always";
        if (!text.takeWord("do")) {
            throw text.expected(conditional ? "'do'" : "'when' or 'do'", "");
        }
        DoClause clause = doClause(expressions);
        return new RuleTree(name, place, stages, opcodes, subjects, test, words, unproved, source(), clause);
    }

    private String source() {
        return whole.linesFrom(place, text);
    }

    private DoClause doClause(ExprParser expressions) {
        Place at = text.place();
        String word = text.name("an action");
        for (Stage stage : stages) {
            if (!stage.actions().contains(word)) {
                String hint = Spelling.hint("", word, stage.actions());
                throw at.error(
                        "unknown action '" + word + "'",
                        hint.isEmpty()
                                ? "the actions in " + stage + " are " + String.join(", ", stage.actions())
                                : hint);
            }
        }
        if (word.equals("scalarize")) {
            int index = expressions.typeIndex();
            return new DoClause(
                    at,
                    word,
                    index,
                    Expr.of(Expr.Kind.TYPE, "element", Expr.leaf(Expr.Kind.TYPE, Expr.TYPE_INDEX, index)),
                    "its element");
        }
        if (RETYPING.contains(word)) {
            int index = expressions.typeIndex();
            Place start = text.place();
            Expr type = expressions.expression(Expr.Kind.TYPE);
            return new DoClause(at, word, index, type, text.since(start));
        }
        String argument =
                switch (word) {
                    case "unsupported" -> text.quoted();
                    case DoClause.BANK -> MirLineParser.bank(text, target).mirName();
                    case DoClause.CALL -> planner();
                    default -> "";
                };
        return new DoClause(at, word, -1, null, argument);
    }

    private String planner() {
        Place at = text.place();
        String called = text.name("the name of a rewrite");
        for (Stage stage : stages) {
            Host host = Host.of(target, stage);
            if (host == null || host.planner(called) == null) {
                throw at.error(stage + " has no rewrite called '" + called + "'", "");
            }
        }
        return called;
    }

    private RuleTree patternRule(ExprParser expressions) {
        MirLineParser lines = new MirLineParser(text, target, stages, expressions);
        boolean direct = text.takeWord("directly");
        List<MirLine> pattern = lines.lines(true);
        MirLine root = pattern.get(pattern.size() - 1);
        List<Opcode> opcodes = List.of(subject(root.opcode(), root.place()));
        expressions.setOpcodes(opcodes);
        expressions.setRegisters(DataFlow.checkPattern(pattern));
        boolean conditional = text.takeWord("when");
        Place start = text.place();
        Expr test = conditional ? expressions.expression(Expr.Kind.TRUTH) : Expr.TRUE;
        String words = "it matches "
                + root.place()
                        .line()
                        .text()
                        .substring(root.place().column() - 1)
                        .strip() + (conditional ? " and " + text.since(start) : "");
        if (!text.takeWord("into")) {
            throw text.expected(conditional ? "'into'" : "'when' or 'into'", "");
        }
        List<MirLine> replacement = text.takeWord("nothing") ? List.of() : lines.lines(false);
        DataFlow.check(pattern, replacement);
        Map<String, Expr> types = DataFlow.typesOf(pattern, expressions);
        if (stages.contains(Stage.LEGALIZER) && remakes(root, replacement)) {
            pattern = pattern.stream().map(MirLine::ordered).toList();
        }
        PatternRule rule = new PatternRule(
                pattern, test, replacement, expressions.variables, types, expressions.namesBfloat, direct);
        Set<String> subjects = Set.of(root.intrinsic().isEmpty() ? root.opcode().name() : root.intrinsic());
        return new RuleTree(name, place, stages, opcodes, subjects, test, words, unproved, source(), rule);
    }

    /** Such a rule is there to reorder operands. Matched both ways, it would undo its own work for ever. */
    private static boolean remakes(MirLine root, List<MirLine> replacement) {
        return !replacement.isEmpty() && replacement.get(replacement.size() - 1).opcode() == root.opcode();
    }
}
