package dev.gisel.service.internal;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.survey.Survey;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.sample.Specimen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The text that {@code gisel rules} prints. */
final class RulesReport {
    private static final int DEAD_ENDS_SHOWN = 4;

    private final Survey survey;
    private final StringBuilder out = new StringBuilder();

    RulesReport(Survey survey) {
        this.survey = survey;
    }

    String text() {
        return out.toString();
    }

    void rules(Generic opcode, String intrinsic) {
        List<Rule> rules = survey.rulesFor(opcode, intrinsic);
        out.append(intrinsic.isEmpty() ? opcode.name() : intrinsic).append(rules.isEmpty() ? ": no rules\n" : "\n");
        for (int index = 0; index < rules.size(); index++) {
            out.append(String.format("  %2d. %s%s\n", index + 1, rules.get(index), place(rules.get(index))));
        }
    }

    private static String place(Rule rule) {
        return rule.declaredAt().isEmpty() ? "" : " [" + rule.declaredAt() + "]";
    }

    void table(Generic opcode) {
        List<Survey.Row> rows = survey.table(opcode);
        int width = rows.stream().mapToInt(row -> row.types().length()).max().orElse(0) + 2;
        out.append(rows.isEmpty() ? "" : "\n");
        rows.forEach(row -> out.append(String.format("  %-" + width + "s%s\n", row.types(), outcome(row))));
    }

    void answer(Specimen specimen) {
        Query query = Query.of(specimen.subject());
        out.append(specimen.subject()).append('\n');
        Rule rule = survey.ruleFor(specimen);
        if (rule != null) {
            int number = survey.rulesFor(query.opcode(), "").indexOf(rule) + 1;
            out.append("  rule:    " + number + ". " + rule + place(rule) + "\n");
        }
        Survey.Row row = survey.tryOut(specimen, query.typeList());
        out.append("  step:    ").append(outcome(row)).append('\n');
        if (!row.failure().isEmpty()) {
            out.append("  failure: ").append(row.failure()).append('\n');
            return;
        }
        out.append("  in the end, with IMPLICIT_DEF for its inputs and FAKE_USE of its results:\n");
        specimen.function()
                .blocks()
                .forEach(block -> block.instrs().forEach(instr -> out.append("    " + instr + "\n")));
    }

    private static String outcome(Survey.Row row) {
        return row.firstStep()
                + (row.endless() ? ", then a cycle" : row.failure().isEmpty() ? "" : ", a dead end");
    }

    void compare(List<Generic> opcodes, String gpu, String otherGpu, Survey other) {
        int differences = 0;
        for (Generic opcode : opcodes) {
            Map<String, String> theirs = new HashMap<>();
            other.table(opcode).forEach(row -> theirs.put(row.types(), outcome(row)));
            for (Survey.Row row : survey.table(opcode)) {
                String outcome = theirs.getOrDefault(row.types(), "no such instruction");
                if (!outcome.equals(outcome(row))) {
                    out.append(String.format(
                            "%s %s\n  %s: %s\n  %s: %s\n", opcode, row.types(), gpu, outcome(row), otherGpu, outcome));
                    differences++;
                }
            }
        }
        out.append("differences: ").append(differences).append('\n');
    }

    /** Returns false if there is a cycle. */
    boolean audit(List<Generic> opcodes) {
        List<String> cycles = new ArrayList<>();
        List<String> withoutRules = new ArrayList<>();
        int deadEnds = 0;
        for (Generic opcode : opcodes) {
            if (survey.rulesFor(opcode, "").isEmpty()) {
                withoutRules.add(opcode.name());
                continue;
            }
            List<Survey.Row> failed = survey.table(opcode).stream()
                    .filter(row -> !row.failure().isEmpty())
                    .toList();
            failed.stream()
                    .filter(Survey.Row::endless)
                    .findFirst()
                    .ifPresent(row -> cycles.add("cycle: " + opcode + " " + row.types() + ": " + row.failure()));
            List<String> dead = failed.stream()
                    .filter(row -> !row.endless())
                    .map(row -> "(" + row.types() + ")")
                    .toList();
            deadEnds += dead.size();
            if (!dead.isEmpty()) {
                int shown = opcodes.size() == 1 ? dead.size() : Math.min(DEAD_ENDS_SHOWN, dead.size());
                out.append("dead end: " + opcode + " " + String.join(" ", dead.subList(0, shown))
                        + (shown < dead.size() ? " and " + (dead.size() - shown) + " more\n" : "\n"));
            }
        }
        out.append(withoutRules.isEmpty() ? "" : "no rules: " + String.join(" ", withoutRules) + "\n");
        List<Survey.Hidden> hidden = survey.hiddenRules(opcodes);
        for (Survey.Hidden each : hidden) {
            out.append("hidden: " + each.opcode() + " '" + each.rule().name() + "'" + place(each.rule()) + " by '"
                    + each.by().name() + "'" + place(each.by()) + "\n");
        }
        cycles.forEach(cycle -> out.append(cycle).append('\n'));
        out.append("dead ends: " + deadEnds + ", hidden rules: " + hidden.size() + ", opcodes that reach a cycle: "
                + cycles.size() + "\n");
        return cycles.isEmpty();
    }
}
