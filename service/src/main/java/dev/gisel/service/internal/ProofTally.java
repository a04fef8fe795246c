package dev.gisel.service.internal;

import dev.gisel.api.internal.OrderedWork;
import dev.gisel.api.internal.Settings;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.semantics.internal.prove.Coverage;
import dev.gisel.semantics.internal.prove.Gpus;
import dev.gisel.semantics.internal.prove.Proof;
import dev.gisel.semantics.internal.prove.RuleProver;
import dev.gisel.semantics.internal.prove.SampleTypes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers proofs by rule, and words them. */
public final class ProofTally {
    private static final Set<Stage> COMBINERS = Set.of(Stage.PRE_COMBINER, Stage.POST_COMBINER, Stage.BANK_COMBINER);

    /**
     * What came of one rule.
     *
     * @param verdict {@code proved}, {@code wrong} or {@code undecided}
     */
    public record Finding(String rule, String verdict, String text) {}

    private record Verdict(int status, String words) {}

    private final Map<String, List<RuleProver.Instance>> byRule = new LinkedHashMap<>();
    private final Map<String, Coverage> coverages = new LinkedHashMap<>();
    private final List<Coverage> builtIn = new ArrayList<>();
    private final Set<String> worded = new HashSet<>();
    private String limit = "";
    private boolean isPartial;
    private int javaPatterns;

    /** Proves a user's rules on this thread, for the processor of the settings or else for all. */
    public static ProofTally of(UserRules rules, Settings settings, List<Integer> widths, int timeoutMillis)
            throws IOException {
        ProofTally tally = new ProofTally();
        Gpus gpus = new Gpus(settings, settings.processor);
        try (OrderedWork<List<RuleProver.Instance>> work =
                new OrderedWork<>(1, instances -> instances.forEach(tally::add))) {
            new RuleProver(settings, gpus, new SampleTypes(gpus.target(), widths), timeoutMillis, work)
                    .prove(rules)
                    .forEach(tally::account);
        }
        tally.limitTo(settings.processor);
        return tally;
    }

    /** Notes the one GPU that the verdicts are for, unless its name is empty. */
    void limitTo(String gpu) {
        if (!gpu.isEmpty()) {
            limit("These verdicts are for " + gpu + " alone", false);
        }
    }

    void add(RuleProver.Instance instance) {
        if (!(instance.proof() instanceof Proof.Vacuous)) {
            byRule.computeIfAbsent(instance.rule(), unused -> new ArrayList<>()).add(instance);
        }
    }

    void account(Coverage coverage) {
        coverages.put(coverage.rule(), coverage);
    }

    void accountBuiltIn(Coverage coverage) {
        account(coverage);
        builtIn.add(coverage);
    }

    /** Notes how many of the selector's ALU patterns are in no file. */
    void accountJavaPatterns(int count) {
        javaPatterns = count;
    }

    /** Notes what holds of all the verdicts, and whether that is less than was asked for. */
    void limit(String words, boolean isLessThanAsked) {
        limit += words + "\n";
        isPartial |= isLessThanAsked;
    }

    private static List<RuleProver.Instance> with(Class<? extends Proof> kind, List<RuleProver.Instance> instances) {
        return instances.stream()
                .filter(instance -> kind.isInstance(instance.proof()))
                .toList();
    }

    private Stream<String> rules() {
        return Stream.concat(coverages.keySet().stream(), byRule.keySet().stream())
                .distinct();
    }

    int status() {
        List<Integer> statuses = rules().map(rule -> verdict(rule).status).toList();
        if (statuses.contains(Command.FAILED)) {
            return Command.FAILED;
        }
        return isPartial || statuses.contains(Command.UNDECIDED) ? Command.UNDECIDED : Command.DONE;
    }

    private Finding finding(String rule) {
        Verdict verdict = verdict(rule);
        String word =
                verdict.status == Command.DONE ? "proved" : verdict.status == Command.FAILED ? "wrong" : "undecided";
        return new Finding(rule, word, rule + ": " + verdict.words + "\n");
    }

    public List<Finding> findings() {
        return rules().map(this::finding).toList();
    }

    /** Words the rules that no earlier call has. All their instances must be in. */
    String newVerdicts() {
        StringBuilder text = new StringBuilder();
        for (String rule : rules().toList()) {
            if (worded.add(rule)) {
                text.append(finding(rule).text);
            }
        }
        return text.toString();
    }

    public String text() {
        List<RuleProver.Instance> all =
                byRule.values().stream().flatMap(List::stream).toList();
        return newVerdicts()
                + limit
                + (with(Proof.Holds.class, all).size() + " instances proved, "
                        + with(Proof.Fails.class, all).size() + " wrong, "
                        + with(Proof.Open.class, all).size() + " undecided\n")
                + shares();
    }

    private boolean isOff(Coverage coverage) {
        return coverage.idle() == Coverage.Idle.AS_LLVM && !byRule.containsKey(coverage.rule());
    }

    /** A rule over unbounded types counts once it holds on the sample. */
    private boolean counts(Coverage coverage) {
        List<RuleProver.Instance> instances = byRule.getOrDefault(coverage.rule(), List.of());
        return coverage.lacksOnlyTypes()
                && !instances.isEmpty()
                && with(Proof.Holds.class, instances).size() == instances.size();
    }

    private String shares() {
        return share("Patterns in .rules files", 0, coverage -> coverage.idle() != Coverage.Idle.JAVA)
                + share("With the rules in Java", javaPatterns, coverage -> true)
                + share(
                        "The three combiners, with their rules in Java",
                        0,
                        coverage -> !Collections.disjoint(coverage.stages(), COMBINERS));
    }

    private String share(String title, int others, Predicate<Coverage> isAmong) {
        List<Coverage> among = builtIn.stream()
                .filter(isAmong)
                .filter(coverage -> !isOff(coverage))
                .toList();
        long proved = among.stream().filter(this::counts).count();
        int all = among.size() + others;
        return among.isEmpty() ? "" : title + ": " + proved + " of " + all + " proved (" + 100 * proved / all + "%)\n";
    }

    private Verdict verdict(String rule) {
        List<RuleProver.Instance> instances = byRule.getOrDefault(rule, List.of());
        List<RuleProver.Instance> wrong = with(Proof.Fails.class, instances);
        List<RuleProver.Instance> open = with(Proof.Open.class, instances);
        String ofAll = instances.size() + (instances.size() == 1 ? " instance" : " instances");
        if (!wrong.isEmpty()) {
            Proof.Fails failure = (Proof.Fails) wrong.get(0).proof();
            return new Verdict(
                    Command.FAILED,
                    "wrong for " + wrong.size() + " of " + ofAll + "\n  on:       "
                            + wrong.get(0).subject() + ", for " + wrong.get(0).processor()
                            + "\n  input:    "
                            + (failure.inputs().isEmpty() ? "any" : String.join(", ", failure.inputs()))
                            + "\n  expected: " + failure.expected() + "\n  found:    " + failure.found());
        }
        Coverage coverage = coverages.get(rule);
        String gaps = coverage == null
                ? ""
                : coverage.gaps().stream().map(gap -> "\n  covered:  " + gap).collect(Collectors.joining());
        String excuse = coverage == null || coverage.unproved().isEmpty() ? "" : "\n  it says:  " + coverage.unproved();
        if (!open.isEmpty()) {
            return new Verdict(
                    Command.UNDECIDED,
                    "undecided for " + open.size() + " of " + ofAll + ": "
                            + ((Proof.Open) open.get(0).proof()).reason() + "\n  on:       "
                            + open.get(0).subject() + gaps + excuse);
        }
        if (coverage == null) {
            return new Verdict(Command.DONE, "holds for " + ofAll);
        }
        if (instances.isEmpty()) {
            return switch (coverage.idle()) {
                case KEEPS -> new Verdict(Command.DONE, "changes no instruction, so it keeps the meaning");
                case AS_LLVM ->
                    new Verdict(
                            builtIn.contains(coverage) ? Command.DONE : Command.UNDECIDED,
                            "fires on nothing without --as-llvm");
                case JAVA -> new Verdict(Command.UNDECIDED, "undecided: it calls Java" + excuse);
                case NO_REASON ->
                    new Verdict(
                            Command.UNDECIDED, "undecided: it fires on none of the instructions tried" + gaps + excuse);
            };
        }
        if (builtIn.contains(coverage) && !gaps.isEmpty() && coverage.lacksOnlyTypes()) {
            return new Verdict(Command.DONE, "holds for " + ofAll);
        }
        return gaps.isEmpty()
                ? new Verdict(Command.DONE, "proved for " + ofAll)
                : new Verdict(
                        Command.UNDECIDED, "undecided: it holds for " + ofAll + ", but admits more" + gaps + excuse);
    }
}
