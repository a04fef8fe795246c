package dev.gisel.service.internal;

import dev.gisel.semantics.internal.prove.Proof;
import dev.gisel.semantics.internal.prove.RuleProver;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers proofs by rule, and words them. */
final class ProofTally {
    private final Map<String, List<RuleProver.Instance>> byRule = new LinkedHashMap<>();

    private final List<String> remarks = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();

    void add(RuleProver.Instance instance) {
        byRule.computeIfAbsent(instance.rule() + " (" + instance.declaredAt() + ")", unused -> new ArrayList<>())
                .add(instance);
    }

    /** Notes what the proofs of a file's rule leave unsaid: that there were none, or that they are a sample. */
    void account(String rule, boolean keptAny, boolean exhaustive) {
        boolean changedAny = all().stream().anyMatch(instance -> instance.rule().equals(rule));
        if (changedAny && !exhaustive) {
            doubts.add(rule + ": undecided: its constants or types are too many, so the instances are a sample\n");
        } else if (!changedAny) {
            (keptAny ? remarks : doubts)
                    .add(rule
                            + (keptAny
                                    ? ": changes no instruction, so it keeps the meaning\n"
                                    : ": undecided: it fires on none of the instructions tried\n"));
        }
    }

    private static List<RuleProver.Instance> with(Class<? extends Proof> kind, List<RuleProver.Instance> instances) {
        return instances.stream()
                .filter(instance -> kind.isInstance(instance.proof()))
                .toList();
    }

    private List<RuleProver.Instance> all() {
        return byRule.values().stream().flatMap(List::stream).toList();
    }

    int status() {
        return !with(Proof.Fails.class, all()).isEmpty()
                ? Command.FAILED
                : with(Proof.Open.class, all()).isEmpty() && doubts.isEmpty() ? Command.DONE : Command.UNDECIDED;
    }

    String text() {
        StringBuilder out = new StringBuilder();
        byRule.forEach((rule, instances) -> out.append(rule).append(": ").append(verdict(instances)));
        remarks.forEach(out::append);
        doubts.forEach(out::append);
        return out
                + (with(Proof.Holds.class, all()).size() + " instances proved, "
                        + with(Proof.Fails.class, all()).size() + " wrong, "
                        + with(Proof.Open.class, all()).size() + " undecided\n");
    }

    private static String verdict(List<RuleProver.Instance> instances) {
        List<RuleProver.Instance> wrong = with(Proof.Fails.class, instances);
        List<RuleProver.Instance> open = with(Proof.Open.class, instances);
        String ofAll = instances.size() + (instances.size() == 1 ? " instance" : " instances");
        if (!wrong.isEmpty()) {
            Proof.Fails failure = (Proof.Fails) wrong.get(0).proof();
            return "wrong for " + wrong.size() + " of " + ofAll + "\n  on:       "
                    + wrong.get(0).subject() + ", for " + wrong.get(0).processor()
                    + "\n  input:    " + (failure.inputs().isEmpty() ? "any" : String.join(", ", failure.inputs()))
                    + "\n  expected: " + failure.expected() + "\n  found:    " + failure.found() + "\n";
        }
        if (!open.isEmpty()) {
            return "undecided for " + open.size() + " of " + ofAll + ": "
                    + ((Proof.Open) open.get(0).proof()).reason() + "\n  on:       "
                    + open.get(0).subject() + "\n";
        }
        return "proved for " + ofAll + "\n";
    }
}
