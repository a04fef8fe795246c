package dev.gisel.api.internal.explain;

import dev.gisel.gmir.internal.ir.ChangeListener;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records one pass's steps on one function. */
final class StepRecorder implements Trace, ChangeListener {
    private final List<Explanation.Step> steps = new ArrayList<>();
    private final Set<Instr> made = new LinkedHashSet<>();
    private final Set<Instr> changed = new LinkedHashSet<>();
    private Explanation.@Nullable Step current;
    private @Nullable Instr subject;
    private boolean isChoosing;
    private final Set<Correction> ofNextStep = new LinkedHashSet<>();

    static Explanation.Line lineOf(Instr instr) {
        return new Explanation.Line(instr.id(), instr.origin().number(), instr.toString());
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public void step(NamedRule rule, Instr about) {
        closeStep();
        subject = about;
        current = new Explanation.Step(
                rule.name(), rule.declaredAt(), lineOf(about), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        isChoosing = false;
        ofNextStep.forEach(this::corrected);
        ofNextStep.clear();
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
        if (!made.remove(instr) && instr != subject && current != null) {
            current.erased().add(lineOf(instr));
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
        if (current != null && subject != null) {
            made.addAll(changed);
            made.add(subject);
            made.stream()
                    .filter(Instr::isInserted)
                    .sorted(StepRecorder::inProgramOrder)
                    .map(StepRecorder::lineOf)
                    .forEach(current.after()::add);
            steps.add(current);
        }
        current = null;
        made.clear();
        changed.clear();
    }

    private static int inProgramOrder(Instr first, Instr second) {
        if (first.block() != second.block()) {
            return Integer.compare(first.block().number(), second.block().number());
        }
        return first == second ? 0 : first.isBefore(second) ? -1 : 1;
    }
}
