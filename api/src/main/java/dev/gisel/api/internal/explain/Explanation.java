package dev.gisel.api.internal.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What each pass did to each function, and why. An instruction keeps its id while it lives; ids are per function. */
public record Explanation(List<Story> functions) {
    /** One function's way through the passes. The first stage, named {@code input}, has no steps. */
    public record Story(String name, int line, List<Stage> stages) {}

    /** A pass's steps, and the function as the pass left it. */
    public record Stage(String pass, List<Step> steps, List<Listing> blocks) {}

    /** A block and its instructions. */
    public record Listing(int number, List<Integer> successors, List<Line> instructions) {}

    /** An instruction, and the line of the input that it came from. */
    public record Line(int id, int sourceLine, String text) {}

    /**
     * One rule at work.
     *
     * @param declaredAt the rule's {@code FILE:LINE}, or empty
     * @param before the instruction that the rule took up
     * @param after what the rule made or changed, and that instruction if it stayed
     * @param erased the other instructions that went
     * @param folded the other instructions that the rule matched, and whose work is now part of its result
     * @param foldedInto if the step drops an instruction that earlier ones folded, their results
     */
    public record Step(
            String rule,
            String declaredAt,
            Line before,
            List<Line> after,
            List<Line> erased,
            List<Line> folded,
            List<Line> foldedInto,
            List<String> reasons) {
        static Step begun(String rule, String declaredAt, Line before) {
            return new Step(
                    rule,
                    declaredAt,
                    before,
                    new ArrayList<>(),
                    new ArrayList<>(),
                    new ArrayList<>(),
                    new ArrayList<>(),
                    new ArrayList<>());
        }

        Step renamed(String name) {
            return new Step(name, declaredAt, before, after, erased, folded, foldedInto, reasons);
        }

        private boolean concerns(int line) {
            return before.sourceLine == line
                    || Stream.concat(folded.stream(), erased.stream()).anyMatch(other -> other.sourceLine == line);
        }
    }

    /** Keeps, with all its steps, the function that has an instruction on this line. Line 0 keeps all. */
    public Explanation around(int line) {
        return new Explanation(functions.stream()
                .filter(story -> line == 0 || hasLine(story, line))
                .toList());
    }

    /** Keeps the function of this name, and the steps on what came of this line. An empty name and line 0 keep all. */
    public Explanation narrowed(String function, int line) {
        List<Story> kept = new ArrayList<>();
        for (Story story : around(line).functions) {
            if (function.isEmpty() || story.name.equals(function)) {
                kept.add(new Story(
                        story.name,
                        story.line,
                        story.stages.stream()
                                .map(stage -> narrowed(stage, line))
                                .toList()));
            }
        }
        return new Explanation(kept);
    }

    private static Stage narrowed(Stage stage, int line) {
        return new Stage(
                stage.pass,
                stage.steps.stream()
                        .filter(step -> line == 0 || step.concerns(line))
                        .toList(),
                stage.blocks);
    }

    private static boolean hasLine(Story story, int line) {
        return story.stages.get(0).blocks.stream()
                .flatMap(block -> block.instructions.stream())
                .anyMatch(instr -> instr.sourceLine == line);
    }
}
