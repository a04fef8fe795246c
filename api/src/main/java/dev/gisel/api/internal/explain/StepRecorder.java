package dev.gisel.api.internal.explain;

import dev.gisel.gmir.internal.ir.ChangeListener;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Records one pass's steps on one function. */
final class StepRecorder implements Trace, ChangeListener {
    private static final int RESULTS_NAMED = 4;

    private record Fold(List<Explanation.Line> into, String reason) {}

    private final Lines lines;
    private final Map<Instr, List<Fold>> folds = new HashMap<>();
    private final List<Explanation.Step> steps = new ArrayList<>();
    private final Set<Instr> made = new LinkedHashSet<>();
    private final Set<Instr> changed = new LinkedHashSet<>();
    private Explanation.@Nullable Step current;
    private @Nullable Instr subject;
    private @Nullable Folding folding;
    private boolean isChoosing;
    private final Set<Correction> ofNextStep = new LinkedHashSet<>();

    StepRecorder(Lines lines) {
        this.lines = lines;
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public void step(NamedRule rule, Instr about) {
        closeStep();
        subject = about;
        current = Explanation.Step.begun(rule.name(), rule.declaredAt(), lines.of(about));
        folding = new Folding(about);
        isChoosing = false;
        ofNextStep.forEach(this::corrected);
        ofNextStep.clear();
    }

    @Override
    public void matched(List<Instr> others) {
        if (folding != null) {
            folding.matched(others);
        }
    }

    @Override
    public void choosing() {
        isChoosing = true;
    }

    @Override
    public void left(Instr about) {
        if (!ofNextStep.isEmpty()) {
            step(NamedRule.of("leave-as-it-is"), about);
        }
        isChoosing = false;
    }

    @Override
    public void note(Instr about, String reason) {
        if (current != null) {
            current.reasons().add(reason);
        }
    }

    @Override
    public void corrected(Correction correction) {
        String reason = "correction " + correction.label() + ": " + correction.summary();
        if (isChoosing) {
            ofNextStep.add(correction);
        } else if (current != null && !current.reasons().contains(reason)) {
            current.reasons().add(reason);
        }
    }

    @Override
    public void inserted(Instr instr) {
        made.add(instr);
    }

    @Override
    public void erasing(Instr instr) {
        changed.remove(instr);
        if (!made.remove(instr) && current != null && folding != null) {
            folding.erasing(instr);
            if (instr != subject) {
                current.erased().add(lines.of(instr));
            }
        }
    }

    @Override
    public void changed(Instr instr) {
        changed.add(instr);
    }

    List<Explanation.Step> finish() {
        closeStep();
        return steps;
    }

    private void closeStep() {
        if (current != null && subject != null && folding != null) {
            made.add(subject);
            List<Instr> result = inProgramOrder(made);
            made.addAll(changed);
            inProgramOrder(made).stream().map(lines::of).forEach(current.after()::add);
            recordFolded(current, folding.into(result), result.isEmpty() ? List.of(subject) : withoutCopies(result));
            boolean onlyDrops = current.after().isEmpty() && folding.droppedItsSubject();
            steps.add(onlyDrops ? asDropOfFolded(current, subject) : current);
        }
        current = null;
        folding = null;
        made.clear();
        changed.clear();
    }

    private void recordFolded(Explanation.Step step, Set<Instr> folded, List<Instr> into) {
        if (folded.isEmpty()) {
            return;
        }
        List<Explanation.Line> result =
                into.stream().limit(RESULTS_NAMED).map(lines::of).toList();
        String names = into.stream()
                .limit(RESULTS_NAMED)
                .map(instr -> instr.opcode().name())
                .distinct()
                .collect(Collectors.joining(", "));
        Fold fold = new Fold(
                result,
                "folded into " + names + (into.size() > RESULTS_NAMED ? " and others" : "") + " of line "
                        + step.before().sourceLine() + " by " + step.rule());
        for (Instr instr : folded) {
            step.folded().add(lines.of(instr));
            folds.computeIfAbsent(instr, unused -> new ArrayList<>()).add(fold);
        }
    }

    /** A pass finds an instruction dead, and does not know that earlier steps took over its work. */
    private Explanation.Step asDropOfFolded(Explanation.Step drop, Instr dropped) {
        List<Fold> earlier = folds.remove(dropped);
        if (earlier == null) {
            return drop;
        }
        for (Fold fold : earlier) {
            drop.foldedInto().addAll(fold.into);
            drop.reasons().add(fold.reason);
        }
        return drop.renamed("drop-folded-instruction");
    }

    private static List<Instr> withoutCopies(List<Instr> instrs) {
        List<Instr> others =
                instrs.stream().filter(instr -> !instr.is(Generic.COPY)).toList();
        return others.isEmpty() ? instrs : others;
    }

    private static List<Instr> inProgramOrder(Set<Instr> instrs) {
        return instrs.stream()
                .filter(Instr::isInserted)
                .sorted(StepRecorder::inProgramOrder)
                .toList();
    }

    private static int inProgramOrder(Instr first, Instr second) {
        if (first.block() != second.block()) {
            return Integer.compare(first.block().number(), second.block().number());
        }
        return first == second ? 0 : first.isBefore(second) ? -1 : 1;
    }
}
