package dev.gisel.service.internal;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.audit.Overlaps;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code gisel rules} prints of the rules that are trees, stage by stage. */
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
        StringBuilder out = new StringBuilder();
        bySubject(stage, only).forEach((subject, rules) -> {
            out.append(subject).append(" in ").append(stage).append('\n');
            Set<String> seen = new HashSet<>();
            for (RuleTree rule : rules) {
                if (seen.add(rule.label())) {
                    out.append(String.format(
                            "  %2d. %s: %s [%s]\n", seen.size(), rule.name(), rule.words(), rule.declaredAt()));
                }
            }
        });
        return out.toString();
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
