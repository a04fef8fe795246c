package dev.gisel.api.internal.explain;

import dev.gisel.api.internal.MemoryLimit;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Watches a {@link Pipeline} and gives its {@link Explanation}. */
public final class Explainer implements Pipeline.Observer {
    private final String onlyFunction;
    private final Lines lines;
    private final Map<String, Explanation.Story> stories = new ConcurrentHashMap<>();
    private final Map<MachineFunction, StepRecorder> recorders = new ConcurrentHashMap<>();

    /** Watches the function of this name; for an empty one, all. */
    public Explainer(String onlyFunction, MemoryLimit limit) {
        this.lines = new Lines(limit);
        this.onlyFunction = onlyFunction;
    }

    @Override
    public Trace beforePass(MachineFunction function, String pass) {
        if (!onlyFunction.isEmpty() && !onlyFunction.equals(function.name())) {
            return Trace.OFF;
        }
        stories.computeIfAbsent(
                function.name(),
                name -> new Explanation.Story(
                        name,
                        function.origin().number(),
                        new ArrayList<>(List.of(new Explanation.Stage("input", List.of(), listing(function))))));
        StepRecorder recorder = new StepRecorder(lines);
        recorders.put(function, recorder);
        function.addListener(recorder);
        return recorder;
    }

    @Override
    public void afterPass(MachineFunction function, String pass, long nanoseconds) {
        StepRecorder recorder = recorders.remove(function);
        Explanation.Story story = stories.get(function.name());
        if (recorder != null && story != null) {
            function.removeListener(recorder);
            story.stages().add(new Explanation.Stage(pass, recorder.finish(), listing(function)));
        }
    }

    private List<Explanation.Listing> listing(MachineFunction function) {
        return function.blocks().stream()
                .map(block -> new Explanation.Listing(
                        block.number(),
                        block.successors().stream().map(Block::number).toList(),
                        block.instrs().stream().map(lines::of).toList()))
                .toList();
    }

    /** Returns what was seen, once the pipeline has ended. */
    public Explanation explanation() {
        return new Explanation(stories.values().stream()
                .sorted(Comparator.comparingInt(Explanation.Story::line))
                .toList());
    }
}
