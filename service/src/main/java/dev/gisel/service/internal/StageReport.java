package dev.gisel.service.internal;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.legalizer.internal.survey.Survey;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.audit.Overlaps;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.text.OpcodeNames;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code gisel rules} prints of the stages beside the legalizer, and of the rules that are trees. */
final class StageReport {
    private final Subtarget subtarget;
    private final Target target;
    private final @Nullable UserRules users;

    StageReport(Subtarget subtarget, @Nullable UserRules users) {
        this.subtarget = subtarget;
        this.target = subtarget.target();
        this.users = users;
    }

    private List<RuleTree> own(Stage stage) {
        return users == null ? List.of() : users.in(stage);
    }

    private boolean isOn(String builtIn, Stage stage) {
        return users == null || !users.disables(builtIn, stage);
    }

    /** Returns a stage's rules in order, by the opcode or intrinsic that they are for; all of them for an empty name. */
    private Map<String, List<RuleTree>> bySubject(Stage stage, String only) {
        Host host = Host.of(target, stage);
        List<RuleTree> builtIn = host == null ? List.of() : host.builtInRules(stage, target);
        Map<String, List<RuleTree>> lists = new TreeMap<>();
        Stream.concat(own(stage).stream(), builtIn.stream().filter(rule -> isOn(rule.name(), stage)))
                .forEach(rule -> rule.subjects().stream()
                        .filter(subject -> only.isEmpty() || subject.equals(only))
                        .forEach(subject -> lists.computeIfAbsent(subject, unused -> new ArrayList<>())
                                .add(rule)));
        return lists;
    }

    String listing(Stage stage, String only) {
        Map<String, List<RuleTree>> trees = bySubject(stage, only);
        Set<String> subjects = new TreeSet<>(trees.keySet());
        if (only.isEmpty()) {
            Survey.opcodes().stream()
                    .filter(opcode -> opcode.isIn(target.release()))
                    .forEach(opcode -> subjects.add(opcode.name()));
        } else {
            subjects.add(only);
        }
        StringBuilder out = new StringBuilder();
        for (String subject : subjects) {
            List<String> rows = rows(stage, subject, trees.getOrDefault(subject, List.of()));
            if (!rows.isEmpty()) {
                out.append(subject).append(" in ").append(stage).append('\n');
            }
            for (int i = 0; i < rows.size(); i++) {
                out.append(String.format("  %2d. %s\n", i + 1, rows.get(i)));
            }
        }
        return out.toString();
    }

    /** Describes a subject's trees, with the stage's rules in Java at their places among them. */
    private List<String> rows(Stage stage, String subject, List<RuleTree> trees) {
        Map<String, String> rows = new LinkedHashMap<>();
        Map<String, String> ofTrees = new LinkedHashMap<>();
        for (RuleTree rule : trees) {
            (own(stage).contains(rule) ? rows : ofTrees)
                    .putIfAbsent(
                            rule.name() + rule.declaredAt(),
                            rule.name() + ": " + rule.words() + " [" + rule.declaredAt() + "]");
        }
        for (NamedRule rule : builtInOrder(stage, subject)) {
            String key = rule.name() + rule.declaredAt();
            String place = rule.declaredAt().isEmpty() ? "" : " [" + rule.declaredAt() + "]";
            if (isOn(rule.name(), stage)) {
                rows.putIfAbsent(key, ofTrees.getOrDefault(key, rule.name() + ": in Java" + place));
            }
        }
        ofTrees.forEach(rows::putIfAbsent);
        return List.copyOf(rows.values());
    }

    private List<NamedRule> builtInOrder(Stage stage, String subject) {
        Host host = Host.of(target, stage);
        Intrinsic intrinsic = target.intrinsic(subject);
        Opcode opcode = intrinsic == null ? OpcodeNames.find(subject, target) : intrinsic.opcode();
        return host == null || opcode == null ? List.of() : host.builtInOrder(stage, subtarget, opcode, intrinsic);
    }

    /** Returns the rule of a name as its file has it. */
    String source(String name) {
        List<RuleTree> all = Stream.of(Stage.values())
                .flatMap(stage -> bySubject(stage, "").values().stream())
                .flatMap(List::stream)
                .toList();
        return all.stream()
                .filter(rule -> rule.name().equals(name))
                .findFirst()
                .map(rule -> "# " + rule.declaredAt() + "\n" + rule.source())
                .orElseThrow(() -> new InputError(
                        SourceLine.NONE,
                        "no rule in a rule file is called '" + name + "'",
                        Spelling.hint("", name, all.stream().map(RuleTree::name).toList())));
    }

    /** Built-in rules overlap by design, so among them only a hidden one is told of. */
    String audit(List<Stage> stages, String only) {
        Set<String> hidden = new LinkedHashSet<>();
        Set<String> overlapping = new LinkedHashSet<>();
        for (Stage stage : stages) {
            Set<String> own = own(stage).stream().map(RuleTree::label).collect(Collectors.toSet());
            bySubject(stage, only).forEach((subject, rules) -> {
                for (Overlaps.Pair pair : new Overlaps(subtarget)
                        .among(rules, (first, second) -> !first.label().equals(second.label()))) {
                    String where = subject + " in " + stage + ": " + named(pair.later());
                    if (pair.hides()) {
                        hidden.add("hidden: " + where + " by " + named(pair.earlier()) + "\n");
                    } else if (own.contains(pair.earlier().label())) {
                        overlapping.add("overlap: " + where + " may lose to " + named(pair.earlier()) + "\n");
                    }
                }
            });
        }
        return String.join("", hidden) + String.join("", overlapping) + "by their trees: " + hidden.size() + " hidden, "
                + overlapping.size() + " overlapping\n";
    }

    private static String named(RuleTree rule) {
        return "'" + rule.name() + "' [" + rule.declaredAt() + "]";
    }
}
