package dev.gisel.semantics.internal.judge;

import dev.gisel.api.internal.FunctionsOf;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.text.FunctionParser;
import dev.gisel.gmir.internal.verify.Verifier;
import dev.gisel.semantics.internal.validate.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Judges LLVM's passes. Many functions go through one process. Only the last form of each is validated. Those with a finding
 * go through ever more of the passes until it shows, unless llc tells the pass.
 */
public final class LlcJudge implements Judge {
    private static final int BATCH = 128;
    private static final Pattern FUNCTION_START = Pattern.compile("^(?=---$)", Pattern.MULTILINE);
    private static final Pattern FAILED = Pattern.compile("^failedISel: +true", Pattern.MULTILINE);

    private final Settings settings;
    private final OtherCompiler llc;
    private final List<String> passes;
    private final int inputs;
    private final long seed;

    /** The settings choose the passes, and how gisel reads the functions. Their release is that of the llc. */
    public LlcJudge(Settings settings, OtherCompiler llc, int inputs, long seed) {
        this.settings = settings.copy();
        this.llc = llc;
        this.passes = Passes.chosen(settings, Objects.requireNonNull(settings.release));
        this.inputs = inputs;
        this.seed = seed;
    }

    @Override
    public int batchSize() {
        return BATCH;
    }

    @Override
    public Judgement judge(String mir) {
        return judgeAll(List.of(mir)).get(0);
    }

    @Override
    public List<Judgement> judgeAll(List<String> mirs) {
        List<Outcome> outcomes = new ArrayList<>(
                after(passes, mirs, false).stream().map(Supplier::get).toList());
        List<Integer> open = IntStream.range(0, mirs.size())
                .filter(index -> outcomes.get(index) instanceof Finding found && !namesItsPass(found))
                .boxed()
                .toList();
        for (int count = 1; count <= passes.size() && !open.isEmpty(); count++) {
            List<Supplier<Outcome>> early =
                    after(passes.subList(0, count), open.stream().map(mirs::get).toList(), true);
            List<Integer> still = new ArrayList<>();
            for (int at = 0; at < open.size(); at++) {
                if (early.get(at).get() instanceof Finding found) {
                    outcomes.set(open.get(at), found);
                } else {
                    still.add(open.get(at));
                }
            }
            open = still;
        }
        return outcomes.stream()
                .map(outcome -> new Judgement(outcome, Set.of()))
                .toList();
    }

    private static boolean namesItsPass(Finding finding) {
        return finding.kind() == Finding.Kind.CRASH
                || finding.kind() == Finding.Kind.HANG
                || finding.pass().equals(LlcMessages.passThatSays(finding.message()));
    }

    @Override
    public boolean shows(String mir, Finding finding) {
        return firstShowing(List.of(mir), finding) == 0;
    }

    @Override
    public int firstShowing(List<String> mirs, Finding finding) {
        if (mirs.size() > 1 && (finding.kind() == Finding.Kind.HANG || finding.kind() == Finding.Kind.CRASH)) {
            // Each that shows it would cost a process anyway, though only the first is wanted.
            return Judge.super.firstShowing(mirs, finding);
        }
        List<String> upToFault = finding.passes();
        List<Supplier<Outcome>> outcomes = after(upToFault, mirs, false);
        for (int index = 0; index < mirs.size(); index++) {
            if (outcomes.get(index).get() instanceof Finding found
                    && found.signature().equals(finding.signature())
                    && (upToFault.size() == 1
                            || namesItsPass(found)
                            || !hasFinding(mirs.get(index), upToFault.subList(0, upToFault.size() - 1)))) {
                return index;
            }
        }
        return -1;
    }

    private boolean hasFinding(String mir, List<String> run) {
        return after(run, List.of(mir), false).get(0).get() instanceof Finding;
    }

    /** Returns each function's outcome after these passes, with any finding laid to the last. It is validated when asked for. */
    private List<Supplier<Outcome>> after(List<String> run, List<String> mirs, boolean shrinks) {
        List<Supplier<Outcome>> outcomes =
                new ArrayList<>(Collections.nCopies(mirs.size(), () -> new Outcome.Undecided("llc did not run")));
        List<Entry> joinable = new ArrayList<>();
        for (int index = 0; index < mirs.size(); index++) {
            try {
                Entry entry = new Entry(index, mirs.get(index), onlyFunction(mirs.get(index)));
                if (JoinedFile.canTake(entry.mir)) {
                    joinable.add(entry);
                } else {
                    new Batch(run, shrinks, outcomes).compile(List.of(entry));
                }
            } catch (InputError e) {
                outcomes.set(index, () -> new Outcome.BadInput(e));
            }
        }
        new Batch(run, shrinks, outcomes).compile(joinable);
        return outcomes;
    }

    private MachineFunction onlyFunction(String mir) {
        Map<String, MachineFunction> functions = FunctionsOf.text(mir, settings);
        if (functions.size() != 1) {
            throw new InputError(SourceLine.NONE, "one function is judged at a time");
        }
        return functions.values().iterator().next();
    }

    private record Entry(int index, String mir, MachineFunction function) {}

    private final class Batch {
        private final List<String> run;
        private final boolean shrinks;
        private final List<Supplier<Outcome>> outcomes;

        Batch(List<String> run, boolean shrinks, List<Supplier<Outcome>> outcomes) {
            this.run = List.copyOf(run);
            this.shrinks = shrinks;
            this.outcomes = outcomes;
        }

        /** A crash loses the output of all. Those before it are put by, and get one more process in the end. */
        void compile(List<Entry> entries) {
            List<Entry> putBy = new ArrayList<>();
            for (List<Entry> rest = entries; !rest.isEmpty(); ) {
                rest = attempt(rest, putBy);
            }
            if (!putBy.isEmpty()) {
                compile(putBy);
            }
        }

        /** Returns the functions that llc did not get to. */
        private List<Entry> attempt(List<Entry> entries, List<Entry> putBy) {
            boolean isAlone = entries.size() == 1;
            OtherCompiler.Run result = llc.run(
                    isAlone
                            ? entries.get(0).mir
                            : JoinedFile.of(entries.stream().map(Entry::mir).toList()),
                    run);
            LlcMessages messages = new LlcMessages(result.messages());
            // The module comes first, if there is one, and the functions follow in their order.
            List<String> parts = List.of(FUNCTION_START.split(result.output(), -1));
            int first = parts.size() - entries.size();
            if (result.end() == OtherCompiler.End.DONE && first >= 0) {
                for (int at = 0; at < entries.size(); at++) {
                    Entry entry = entries.get(at);
                    String output = parts.get(first + at);
                    String name = isAlone ? entry.function.name() : JoinedFile.nameAt(at);
                    outcomes.set(entry.index, () -> outcomeOf(entry, output, messages, name));
                }
            } else if (isAlone) {
                outcomes.set(entries.get(0).index, () -> failureOf(result.end(), messages));
            } else {
                int culprit = JoinedFile.indexOf(messages.culprit());
                if (culprit < 0) {
                    compile(entries.subList(0, entries.size() / 2));
                    return entries.subList(entries.size() / 2, entries.size());
                }
                Entry entry = entries.get(culprit);
                if (result.end() == OtherCompiler.End.OVER_ITS_CAP) {
                    // Those before it may have used up the time.
                    compile(List.of(entry));
                } else {
                    outcomes.set(entry.index, () -> failureOf(result.end(), messages));
                }
                putBy.addAll(entries.subList(0, culprit));
                return entries.subList(culprit + 1, entries.size());
            }
            return List.of();
        }

        private Outcome failureOf(OtherCompiler.End end, LlcMessages messages) {
            String complaint = messages.complaint();
            List<String> begun = messages.passesBegun(run);
            if (begun.isEmpty()) {
                return new Outcome.BadInput(
                        new InputError(SourceLine.NONE, "llc does not take the function: " + complaint));
            }
            if (end == OtherCompiler.End.OVER_ITS_CAP) {
                return new Finding(
                        Finding.Kind.HANG,
                        begun,
                        "",
                        "",
                        "the pass does not end within the cap on time and memory",
                        null);
            }
            return messages.blamesTheMir()
                    ? finding(Finding.Kind.INVALID_OUTPUT, Finding.generalized(complaint), complaint)
                    : new Finding(Finding.Kind.CRASH, begun, "", Finding.generalized(complaint), complaint, null);
        }

        private Outcome outcomeOf(Entry entry, String output, LlcMessages messages, String name) {
            MachineFunction original = entry.function;
            MachineFunction compiled;
            try {
                if (FAILED.matcher(output).find()) {
                    String refusal = messages.refusalOf(name);
                    int pass = run.indexOf(LlcMessages.passThatSays(refusal));
                    return new Finding(
                            Finding.Kind.REFUSAL,
                            pass < 0 ? run : run.subList(0, pass + 1),
                            "",
                            LlcMessages.causeOf(refusal),
                            refusal,
                            null);
                }
                compiled = FunctionParser.read(output, original.ir(), original.subtarget());
                Verifier.verify(compiled);
            } catch (InputError e) {
                return finding(Finding.Kind.INVALID_OUTPUT, Finding.generalized(e.getMessage()), e.getMessage());
            }
            Original held = new Original(original, inputs, seed);
            Verdict verdict = held.check(compiled, shrinks);
            if (!(verdict instanceof Verdict.Differs differs)) {
                return Original.outcomeOf(verdict);
            }
            return Finding.difference(new Verdict.Differs(differs.inputs(), differs.difference(), run, ""), "")
                    .causedBy(new KnownCauses(settings, run, entry.mir, held.reference(), differs.inputs()).find());
        }

        private Finding finding(Finding.Kind kind, String cause, String message) {
            return new Finding(kind, run, "", cause, message, null);
        }
    }
}
