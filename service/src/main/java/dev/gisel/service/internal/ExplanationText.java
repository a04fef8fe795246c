package dev.gisel.service.internal;

import dev.gisel.api.internal.explain.Explanation;

/** Prints an explanation for people: each step as a small diff under its rule. */
final class ExplanationText {
    private ExplanationText() {}

    static String of(Explanation explanation) {
        StringBuilder out = new StringBuilder();
        for (Explanation.Story story : explanation.functions()) {
            for (Explanation.Stage stage :
                    story.stages().subList(1, story.stages().size())) {
                out.append(out.isEmpty() ? "" : "\n")
                        .append(story.name())
                        .append(": ")
                        .append(stage.pass());
                out.append(stage.steps().isEmpty() ? " (no steps)\n" : "\n");
                stage.steps().forEach(step -> print(step, out));
            }
        }
        return out.toString();
    }

    private static void print(Explanation.Step step, StringBuilder out) {
        out.append("  line ").append(step.before().sourceLine()).append(": ").append(step.rule());
        out.append(step.declaredAt().isEmpty() ? "\n" : " (" + step.declaredAt() + ")\n");
        if (!step.after().contains(step.before())) {
            out.append("    - ").append(step.before().text()).append('\n');
        }
        step.erased().forEach(line -> out.append("    - ").append(line.text()).append('\n'));
        step.after()
                .forEach(line -> out.append(line.equals(step.before()) ? "      " : "    + ")
                        .append(line.text())
                        .append('\n'));
        step.folded()
                .forEach(line -> out.append("    folded into this, from line ")
                        .append(line.sourceLine())
                        .append(": ")
                        .append(line.text())
                        .append('\n'));
        step.reasons().forEach(reason -> out.append("    why: ").append(reason).append('\n'));
    }
}
