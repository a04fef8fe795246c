package dev.gisel.semantics.internal.reduce;

import dev.gisel.api.internal.FunctionsOf;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.analysis.Cycles;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.judge.Finding;
import dev.gisel.semantics.internal.judge.Judge;
import dev.gisel.semantics.internal.validate.Reference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Shrinks a function while a judge still has the same finding. Each simplification is tried on long runs of places first,
 * and at last on each place, until none helps.
 */
public final class Reducer {
    /** Those that shrink a large function fast. */
    private static final List<Simplification<?>> BOLD = List.of(
            Branches.decided(0),
            Branches.decided(3),
            Branches.JOINED,
            Cuts.WITH_FEEDERS,
            Cuts.BETWEEN_PORTS,
            Cuts.TO_FIRST_OPERAND);

    private static final List<Simplification<?>> FINE = List.of(
            Branches.decided(1),
            Branches.decided(2),
            Cuts.TO_LAST_OPERAND,
            Cuts.TO_ZERO,
            Cuts.TO_ONE,
            Details.FEWER_FLAGS,
            Details.PLAIN_ACCESS,
            Retyping.SIMPLER);

    private static final int INPUTS_FOR_LOOPS = 8;

    /** The reduced file, what the judge says of it, and how many instructions it has. */
    public record Reduced(String mir, Finding finding, int instructions) {}

    /** A file with its function as it reads. */
    private record Candidate(FunctionFile file, MachineFunction function, long weight) {
        boolean isSimplerThan(Candidate other) {
            return weight != other.weight
                    ? weight < other.weight
                    : file.text().length() < other.file.text().length();
        }
    }

    private final Judge judge;
    private final Settings settings;
    private final Finding finding;
    private final IntConsumer progress;
    private final Set<String> refuted = new HashSet<>();
    /** An endless loop would cost each later candidate all its steps on each input. */
    private final boolean keepsLoopsShort;

    private Candidate best;
    private int successes;

    private Reducer(Judge judge, Settings settings, FunctionFile file, Finding finding, IntConsumer progress) {
        this.judge = judge;
        this.settings = settings.copy();
        this.settings.warned = warning -> {};
        this.finding = finding;
        this.progress = progress;
        best = read(file);
        keepsLoopsShort = finding.kind() == Finding.Kind.DIFFERENCE && !loopsLong(best.function);
    }

    public static Reduced reduce(Judge judge, Settings settings, String mir, Finding finding) {
        return reduce(judge, settings, mir, finding, instructions -> {});
    }

    /**
     * Reduces a file with one function.
     *
     * @param settings those of the judge. They must name the release, since what tells it may go
     * @param finding what the judge says of the file
     * @param progress hears how many instructions are left
     */
    public static Reduced reduce(Judge judge, Settings settings, String mir, Finding finding, IntConsumer progress) {
        FunctionFile file =
                FunctionFile.allIn(mir, settings).values().iterator().next();
        Reducer reducer = new Reducer(judge, settings, file, finding, progress);
        int before = reducer.instructions();
        reducer.run();
        String reduced = reducer.best.file.text();
        // Only a whole judgement has small inputs, and is sure that no earlier pass is at fault.
        return judge.judge(reduced).outcome() instanceof Finding found
                        && found.signature().equals(finding.signature())
                ? new Reduced(reduced, found, reducer.instructions())
                : new Reduced(mir, finding, before);
    }

    private int instructions() {
        return Workpiece.instrsOf(best.function).size();
    }

    private void run() {
        shrinkSurroundings(1);
        for (int length = instructions() / 2; length > 1; length = Math.min(length, instructions()) / 2) {
            for (Simplification<?> simplification : BOLD) {
                sweep(simplification, length);
            }
        }
        for (boolean helped = true; helped; ) {
            int before = successes;
            BOLD.forEach(simplification -> sweep(simplification, 1));
            if (successes == before) {
                FINE.forEach(simplification -> sweep(simplification, 1));
                shrinkSurroundings(Integer.MAX_VALUE);
            }
            helped = successes > before;
        }
        FunctionFile renumbered = best.file.with(read(best.file.with(read(best.file).function)).function);
        if (judge.shows(renumbered.text(), finding)) {
            best = read(renumbered);
        }
    }

    /** Tries so many ways for each, from the boldest on. */
    private void shrinkSurroundings(int ways) {
        sweep(Details.UNNAMED, 1);
        takeAll(() -> Surroundings.withLessIr(best.file, best.function.name()), Math.max(3, ways));
        takeAll(() -> Surroundings.withFewerFields(best.file), ways);
    }

    private void takeAll(Supplier<List<FunctionFile>> smaller, int ways) {
        int from = 0;
        for (List<FunctionFile> files = smaller.get(); from < Math.min(ways, files.size()); ) {
            int to = Math.min(from + judge.batchSize(), Math.min(ways, files.size()));
            int taken = takeFirst(
                    files.subList(from, to).stream().map(this::readIfValid).toList());
            files = taken < 0 ? files : smaller.get();
            from = taken < 0 ? to : from + taken;
        }
    }

    /** Goes from the last place to the first, so that a success leaves the places to come where they were. */
    private void sweep(Simplification<?> simplification, int length) {
        int end = simplification.siteCount(new Workpiece(best.function));
        while (end > 0) {
            List<Optional<Candidate>> batch = new ArrayList<>();
            for (int to = end; to > 0 && batch.size() < judge.batchSize(); to -= length) {
                batch.add(changed(simplification, Math.max(0, to - length), to));
            }
            int taken = takeFirst(batch);
            end -= length * (taken < 0 ? batch.size() : taken + 1);
            end = taken < 0 ? end : Math.min(end, simplification.siteCount(new Workpiece(best.function)));
        }
    }

    private Optional<Candidate> changed(Simplification<?> simplification, int from, int to) {
        Workpiece work = new Workpiece(read(best.file).function);
        long strayBranches = work.strayBranches();
        simplification.apply(work, from, to);
        work.finish();
        return readIfValid(best.file.with(work.function))
                .filter(made -> ends(made.function) || !ends(best.function))
                .filter(made -> new Workpiece(made.function).strayBranches() <= strayBranches);
    }

    private static boolean ends(MachineFunction function) {
        return function.postOrder().stream()
                .anyMatch(block -> block.successors().isEmpty());
    }

    private static boolean loopsLong(MachineFunction function) {
        return !new Cycles(function).all().isEmpty() && new Reference(function, INPUTS_FOR_LOOPS, 1).passesALimit();
    }

    /** Goes on from the first that is simpler and shows the finding. Returns its index, or -1. */
    private int takeFirst(List<Optional<Candidate>> batch) {
        Map<String, Integer> indices = new LinkedHashMap<>();
        for (int index = 0; index < batch.size(); index++) {
            Candidate candidate = batch.get(index).orElse(best);
            if (!candidate.isSimplerThan(best) || refuted.contains(candidate.file.text())) {
                continue;
            }
            if (keepsLoopsShort && loopsLong(candidate.function)) {
                refuted.add(candidate.file.text());
            } else {
                indices.putIfAbsent(candidate.file.text(), index);
            }
        }
        List<String> texts = List.copyOf(indices.keySet());
        int first = judge.firstShowing(texts, finding);
        refuted.addAll(first < 0 ? texts : texts.subList(0, first));
        if (first < 0) {
            return -1;
        }
        int index = Objects.requireNonNull(indices.get(texts.get(first)));
        best = batch.get(index).orElseThrow();
        refuted.removeIf(text -> text.length() > 2 * texts.get(first).length());
        successes++;
        progress.accept(instructions());
        return index;
    }

    private Candidate read(FunctionFile file) {
        MachineFunction function =
                FunctionsOf.text(file.text(), settings).values().iterator().next();
        return new Candidate(file, function, Weight.of(function));
    }

    private Optional<Candidate> readIfValid(FunctionFile file) {
        try {
            return Optional.of(read(file));
        } catch (InputError invalid) {
            return Optional.empty();
        }
    }
}
