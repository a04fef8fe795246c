package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.action.GenericActions;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Query;
import dev.gisel.legalizer.internal.rule.Refusal;
import dev.gisel.legalizer.internal.rule.Rewrite;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.TypeChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads a rule file, and finds the mistakes in it that show without an input. */
final class RuleFileParser {
    private final RuleText text;
    private final Target target;
    private final Map<String, Place> taken;
    private final ActionTable actions = GenericActions.table();
    private final RuleFile file = new RuleFile();

    /** @param taken where each name of an earlier rule was declared; this file's are added */
    RuleFileParser(String fileName, String source, Target target, Map<String, Place> taken) {
        this.text = new RuleText(fileName, source);
        this.target = target;
        this.taken = taken;
    }

    RuleFile parse() {
        while (!text.atEnd()) {
            Place place = text.place();
            if (text.takeWord("rule")) {
                file.entries.add(rule(place));
            } else if (text.takeWord("disable")) {
                disable();
            } else {
                throw text.expected(
                        "'rule' or 'disable'", Spelling.hint("", text.peekName(), List.of("rule", "disable")));
            }
        }
        return file;
    }

    private void disable() {
        do {
            Place place = text.place();
            String name = text.name("the name of a built-in rule, or 'all'");
            if (!name.equals(RuleOverlay.ALL)) {
                BuiltInNames.require(name, target, place);
            }
            file.disabled.put(name, place);
        } while (text.take(","));
    }

    private RuleFile.Entry rule(Place place) {
        text.stayWithinLine(true);
        Place namePlace = text.place();
        String name = text.name("the rule's name");
        text.stayWithinLine(false);
        Place earlier = taken.putIfAbsent(name, place);
        if (earlier != null) {
            throw namePlace.error("the name '" + name + "' is used twice", "the other rule is at " + earlier);
        }
        ExprParser expressions = new ExprParser(text, target);
        if (text.takeWord("for")) {
            return actionRule(name, place, expressions);
        }
        if (text.takeWord("match")) {
            return patternRule(name, place, expressions);
        }
        throw text.expected("'for' or 'match'", "");
    }

    private static Generic subject(Opcode opcode, Place place) {
        if (!Query.isAskedAbout(opcode)) {
            throw place.error(
                    opcode.name() + " is always legal, so no rule is asked about it",
                    "match an instruction that reads it");
        }
        return (Generic) opcode;
    }

    private RuleFile.Entry actionRule(String name, Place place, ExprParser expressions) {
        List<Generic> opcodes = new ArrayList<>();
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
        BiFunction<RuleOverlay, Condition, Rule> action = action(name, place.toString(), opcodes, expressions);
        return new RuleFile.Entry(
                name,
                place,
                opcodes,
                overlay -> action.apply(
                        overlay,
                        Condition.of(
                                words,
                                query -> (subjects.contains(query.opcode().name())
                                                || subjects.contains(query.intrinsic()))
                                        && test.holds(new Bindings(query, overlay.subtarget())))),
                test,
                null);
    }

    private BiFunction<RuleOverlay, Condition, Rule> action(
            String name, String declaredAt, List<Generic> opcodes, ExprParser expressions) {
        Place place = text.place();
        String word = text.name("an action");
        boolean scalarizes = word.equals("scalarize");
        List<String> words =
                Arrays.stream(Action.values()).map(Action::toString).toList();
        if (!scalarizes && !words.contains(word)) {
            String hint = Spelling.hint("", word, words);
            throw place.error(
                    "unknown action '" + word + "'",
                    hint.isEmpty() ? "the actions are " + String.join(", ", words) + " and scalarize" : hint);
        }
        Action action = scalarizes ? Action.FEWER_ELEMENTS : Action.values()[words.indexOf(word)];
        for (Generic opcode : opcodes) {
            if ((action.changesType() || action == Action.LOWER) && actions.find(action, opcode) == null) {
                throw place.error(
                        opcode + " has no action '" + word + "'", "say what it becomes with 'match' and 'into'");
            }
        }
        if (!action.changesType()) {
            String reason = action == Action.UNSUPPORTED ? text.quoted() : "";
            return (overlay, condition) ->
                    new Rule(name, condition, action, null, rewrite(action, reason, overlay), () -> declaredAt);
        }
        int index = expressions.typeIndex();
        Place start = text.place();
        Expr type = scalarizes
                ? Expr.of(Expr.Kind.TYPE, "element", Expr.leaf(Expr.Kind.TYPE, Expr.TYPE_INDEX, index))
                : expressions.expression(Expr.Kind.TYPE);
        String typeWords = scalarizes ? "its element" : text.since(start);
        return (overlay, condition) -> Guard.retyping(
                name,
                condition,
                action,
                TypeChange.of(index, typeWords, query -> type.type(new Bindings(query, overlay.subtarget()))),
                declaredAt);
    }

    private static @Nullable Rewrite rewrite(Action action, String reason, RuleOverlay overlay) {
        return switch (action) {
            case LOWER -> Guard.around(Rewriter::lower);
            case CUSTOM -> Guard.around(overlay::applyBuiltInCustom);
            default ->
                reason.isEmpty()
                        ? null
                        : (b, instr) -> {
                            throw new Refusal(reason);
                        };
        };
    }

    private RuleFile.Entry patternRule(String name, Place place, ExprParser expressions) {
        MirLineParser lines = new MirLineParser(text, target, expressions);
        List<MirLine> pattern = lines.lines(true);
        MirLine root = pattern.get(pattern.size() - 1);
        List<Generic> opcodes = List.of(subject(root.opcode(), root.place()));
        expressions.setOpcodes(opcodes);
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
        List<MirLine> replacement = lines.lines(false);
        DataFlow.check(pattern, replacement);
        Map<String, Expr> types = DataFlow.typesOf(pattern, expressions);
        PatternRule rule = new PatternRule(pattern, test, replacement, expressions.variables, types);
        rule.checkTypes(target.subtarget(target.architecture(), "", ""));
        return new RuleFile.Entry(
                name,
                place,
                opcodes,
                overlay -> new Rule(
                        name,
                        Condition.of(words, query -> rule.match(query, overlay.subtarget()) != null),
                        Action.CUSTOM,
                        null,
                        Guard.around(rule::replace),
                        place::toString),
                test,
                rule);
    }
}
