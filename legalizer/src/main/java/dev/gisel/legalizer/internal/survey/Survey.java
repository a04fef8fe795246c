package dev.gisel.legalizer.internal.survey;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.gmir.internal.pass.Trace;
import dev.gisel.legalizer.internal.LegalizerPass;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.legalizer.internal.rule.TypeChange;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.sample.Instances;
import dev.gisel.rewrite.internal.sample.Specimen;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds out what a processor's rules do, by trying them on made-up instructions. */
public final class Survey {
    /**
     * What becomes of one instruction.
     *
     * @param types such as {@code s32, s64}
     * @param firstStep the action and the name of the rule that takes the instruction up
     * @param failure why it cannot be legalized to the end, or empty
     */
    public record Row(String types, String firstStep, String failure, boolean endless) {}

    /** A rule that holds for some instruction, but never is the first that does. */
    public record Hidden(Generic opcode, Rule rule, Rule by) {}

    private static final int PATTERN_INSTANCES = 20;

    private final Subtarget subtarget;
    private final @Nullable UserRules users;
    private final Set<Correction> asLlvm;
    private final RuleSource rules;
    private final LegalizerPass pass = new LegalizerPass();
    private final PassContext context;

    public Survey(Subtarget subtarget, @Nullable UserRules users) {
        this(subtarget, users, Set.of());
    }

    /** Surveys the rules with some corrections switched off. */
    public Survey(Subtarget subtarget, @Nullable UserRules users, Set<Correction> asLlvm) {
        this.asLlvm = asLlvm;
        this.subtarget = subtarget;
        this.users = users;
        rules = LegalizerPass.rulesFor(subtarget, users);
        context = new PassContext(
                new PassOptions(PassOptions.DEFAULT.optLevel(), Map.of(), users), Trace.OFF, () -> false);
    }

    /** Returns the opcodes that rules are asked about, without those that call intrinsics. */
    public static List<Generic> opcodes() {
        return Arrays.stream(Generic.values())
                .filter(opcode -> Query.isAskedAbout(opcode) && !opcode.isIntrinsic())
                .toList();
    }

    /** Returns the rules in order. The intrinsic's name may be empty. */
    public List<Rule> rulesFor(Generic opcode, String intrinsic) {
        return List.of(rules.rulesFor(opcode, intrinsic));
    }

    /** Legalizes an instruction of each type of a grid, and instances of the users' patterns. */
    public List<Row> table(Generic opcode) {
        List<Row> rows = new ArrayList<>();
        for (Query query : TypeGrid.queries(opcode, TypeGrid.coarse(subtarget.target()))) {
            Specimen specimen = Sense.makesSense(query) ? Specimens.of(subtarget, query) : null;
            if (specimen != null) {
                rows.add(tryOut(specimen, query.typeList()));
            }
        }
        for (Specimen instance : patternInstances(opcode)) {
            if (instance.lines().size() > 1) {
                rows.add(tryOut(instance, String.join("; ", instance.lines())));
            }
        }
        return rows;
    }

    private List<Specimen> patternInstances(Generic opcode) {
        List<Specimen> instances = new ArrayList<>();
        if (users != null) {
            for (RuleTree tree : users.in(Stage.LEGALIZER)) {
                if (tree.opcodes().contains(opcode) && tree.body() instanceof PatternRule pattern) {
                    instances.addAll(Instances.of(pattern, subtarget, Specimen.TYPES, PATTERN_INSTANCES));
                }
            }
        }
        return instances;
    }

    /** Returns the rule that takes the specimen's instruction up. */
    public @Nullable Rule ruleFor(Specimen specimen) {
        specimen.function().setCorrections(correction -> !asLlvm.contains(correction));
        return rules.decide(Query.of(specimen.subject()));
    }

    /** Legalizes the specimen, which is changed by it. */
    public Row tryOut(Specimen specimen, String label) {
        Instr subject = specimen.subject();
        Query query = Query.of(subject);
        String firstStep = describe(ruleFor(specimen), query);
        Specimens.embed(specimen);
        try {
            pass.run(specimen.function(), context);
            return new Row(label, firstStep, "", false);
        } catch (PassFailure failure) {
            return new Row(
                    label,
                    firstStep,
                    failure.getMessage().replaceFirst("^[^:]*: ", ""),
                    LegalizerPass.isEndless(failure));
        }
    }

    private static String describe(@Nullable Rule rule, Query query) {
        if (rule == null) {
            return "no rule";
        }
        TypeChange change = rule.change();
        String target;
        try {
            target = change == null ? "" : " type" + change.index() + " to " + change.newType(query);
        } catch (Refusal noValue) {
            target = "";
        }
        return rule.action() + target + " (" + rule.name() + ")";
    }

    /** Sweeps a fine grid of types. Rules of one name and list count as one, and so does a list of several opcodes. */
    public List<Hidden> hiddenRules(List<Generic> opcodes) {
        Map<Rule, Hidden> shadowed = new LinkedHashMap<>();
        Set<Rule> deciding = new HashSet<>();
        List<LLT> types = TypeGrid.fine(subtarget.target());
        for (Generic opcode : opcodes) {
            List<Rule> list = rulesFor(opcode, "");
            List<Query> queries = new ArrayList<>();
            if (!list.isEmpty()) {
                TypeGrid.queries(opcode, types).forEach(query -> queries.addAll(TypeGrid.accesses(query)));
            }
            patternInstances(opcode).forEach(instance -> queries.add(Query.of(instance.subject())));
            Set<String> names = new HashSet<>();
            for (Query query : queries) {
                Rule first = null;
                for (Rule rule : list) {
                    if (first == null && rule.condition().holds(query)) {
                        first = rule;
                        names.add(rule.name());
                    } else if (first != null
                            && !shadowed.containsKey(rule)
                            && rule.condition().holds(query)) {
                        shadowed.put(rule, new Hidden(opcode, rule, first));
                    }
                }
            }
            list.stream().filter(rule -> names.contains(rule.name())).forEach(deciding::add);
        }
        shadowed.keySet().removeAll(deciding);
        return List.copyOf(shadowed.values());
    }
}
