package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.sample.PatternCases;
import dev.gisel.rewrite.internal.tree.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the instances of a pattern rule in one shape, straight from its tree. */
final class PatternAttempts {
    private static final int MOST_FLAG_SETS = 256;

    private final PatternCases cases;
    private final Subtarget gpu;
    private final Map<String, Object> shape;

    PatternAttempts(PatternCases cases, Subtarget gpu, Map<String, Object> shape) {
        this.cases = cases;
        this.gpu = gpu;
        this.shape = shape;
    }

    /** Returns one for each set of flags that the matched lines may have beside those written, where that matters. */
    List<Attempt> all() {
        PatternCases.Side before = cases.before(gpu, shape);
        if (before == null) {
            return List.of();
        }
        PatternCases.Side after;
        try {
            after = cases.after(before, shape);
        } catch (InputError e) {
            return List.of(unmade(before, "it makes invalid MIR: " + e.getMessage()));
        }
        List<List<Integer>> flagSets = List.of(List.of());
        List<Instr> kept = kept(before, after);
        Set<Instr> needed = needed(after, kept);
        for (Instr instr : kept) {
            List<Integer> choices = (needed.contains(instr) ? Promises.choices(instr.opcode()) : List.of(Flags.NONE))
                    .stream().map(flags -> flags | instr.flags()).distinct().toList();
            flagSets = flagSets.stream()
                    .flatMap(set -> choices.stream()
                            .map(flags -> Stream.concat(set.stream(), Stream.of(flags))
                                    .toList()))
                    .limit(MOST_FLAG_SETS + 1)
                    .toList();
        }
        List<Attempt> attempts =
                flagSets.stream().map(this::withFlags).collect(Collectors.toCollection(ArrayList::new));
        if (flagSets.size() > MOST_FLAG_SETS) {
            attempts.add(new Attempt(
                    words(before),
                    timeout -> new Proof.Open("its lines may have over " + MOST_FLAG_SETS + " sets of flags")));
        }
        return attempts;
    }

    /** A replacement that cannot be made matters only if the condition can hold. */
    private Attempt unmade(PatternCases.Side before, String reason) {
        OpenConstants constants = constants(before, Map.of());
        return new Attempt(
                words(before),
                timeout -> Prover.neverFires(constants, timeout) ? new Proof.Vacuous() : Proof.Open.failing(reason));
    }

    /** Returns the matched lines that stay. */
    private static List<Instr> kept(PatternCases.Side before, PatternCases.Side of) {
        return of.specimen().instrs().subList(0, before.specimen().instrs().size() - 1);
    }

    /** Returns the lines that the results or a kept G_FREEZE depend on. A flag on another only frees the original. */
    private static Set<Instr> needed(PatternCases.Side after, List<Instr> kept) {
        Set<Instr> needed = new HashSet<>();
        List<Reg> waiting = new ArrayList<>(after.results());
        waiting.addAll(frozen(kept));
        while (!waiting.isEmpty()) {
            Instr def =
                    Objects.requireNonNull(waiting.remove(waiting.size() - 1).def());
            if (needed.add(def)) {
                waiting.addAll(Program.readBy(def));
            }
        }
        return needed;
    }

    private static List<Reg> frozen(List<Instr> kept) {
        return kept.stream()
                .filter(instr -> instr.is(Generic.G_FREEZE))
                .map(instr -> instr.reg(0))
                .toList();
    }

    private Attempt withFlags(List<Integer> flags) {
        PatternCases.Side before = Objects.requireNonNull(cases.before(gpu, shape));
        PatternCases.Side after = cases.after(before, shape);
        List<Instr> keptBefore = kept(before, before);
        List<Instr> keptAfter = kept(before, after);
        for (int index = 0; index < flags.size(); index++) {
            keptBefore.get(index).setFlags(flags.get(index));
            keptAfter.get(index).setFlags(flags.get(index));
        }
        String subject = words(before);
        OpenConstants constants = constants(before, after.computed());
        List<Reg> givenBefore = new ArrayList<>(before.computed().keySet());
        givenBefore.addAll(frozen(keptBefore));
        return Attempt.of(
                subject,
                new Claim(
                        new Program(before.specimen(), before.results(), givenBefore),
                        new Program(
                                after.specimen(),
                                after.results(),
                                after.computed().keySet()),
                        Attempt.inputsOf(before.specimen()),
                        frozen(keptAfter),
                        constants));
    }

    private OpenConstants constants(PatternCases.Side before, Map<Reg, Expr> emitted) {
        Bindings known = new Bindings(Query.of(before.specimen().subject()), gpu, shape);
        return new OpenConstants(known, before.widths(), cases.condition(), before.computed(), emitted);
    }

    private static String words(PatternCases.Side before) {
        List<String> lines = new ArrayList<>();
        for (Instr instr : before.specimen().instrs()) {
            Expr value = instr.is(Generic.G_CONSTANT) ? before.computed().get(instr.reg(0)) : null;
            String line = instr.toString();
            lines.add(
                    value == null
                            ? line
                            : line.substring(0, line.lastIndexOf(" i") + 1)
                                    + (value.variable().isEmpty() ? "..." : value.variable()));
        }
        return Attempt.words(lines, before.specimen());
    }
}
