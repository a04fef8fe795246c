package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Comparison;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws branches and loops as a structurizer leaves them. The values of a region are read after it. */
final class Regions {
    private final Sketch sketch;
    private final Dice dice;
    private final Repertoire.Divergence divergence;
    private int blocks = 1;
    private int current;

    Regions(Sketch sketch, Repertoire.Divergence divergence) {
        this.sketch = sketch;
        this.dice = sketch.dice;
        this.divergence = divergence;
    }

    /** Adds a branch or a loop, each of whose sides the body fills. */
    void addRegion(Runnable body) {
        boolean uniform = dice.oneIn(3);
        switch (dice.between(0, 2)) {
            case 0 -> loop(uniform, body);
            case 1 -> branch(uniform, body, null);
            default -> branch(uniform, body, body);
        }
    }

    /** What the code of one side left: its last block, and the values that are to leave it. */
    private record Side(int last, List<Drawn> values) {}

    private Side side(int block, Runnable body, int next) {
        begin(block);
        int before = sketch.visible.size();
        body.run();
        List<Drawn> own = sketch.visible.subList(before, sketch.visible.size());
        List<Drawn> leaving = own.stream()
                .filter(value -> !value.isRead && fitsPhi(value.type()))
                .toList();
        own.clear();
        return new Side(jump(next), leaving);
    }

    private boolean fitsPhi(LLT type) {
        return sketch.catalog.repertoire.admits("G_PHI", List.of(type));
    }

    private void branch(boolean uniform, Runnable first, @Nullable Runnable second) {
        int entered = blocks++;
        int between = blocks++;
        Drawn condition = condition(uniform);
        Drawn waiting = null;
        if (!uniform) {
            List<Drawn> split = split(divergence.enter(), condition);
            condition = split.get(0);
            waiting = split.get(1);
        }
        // The values for the lanes that pass a side by must be there before it, but their types are not known yet.
        int fork = fork(condition, entered, between);
        int forkLine = sketch.lines().size() - (uniform ? 2 : 3);
        Side taken = side(entered, first, between);
        List<Drawn> others = othersAt(forkLine, taken.values);
        begin(between);
        List<Drawn> joined = phis(taken, others, fork, uniform);
        if (second != null) {
            int other = blocks++;
            int end = blocks++;
            if (waiting == null) {
                condition = sketch.compute(Sorts.I1, "G_XOR", condition, sketch.operands.number(Sorts.I1, 1));
            } else {
                List<Drawn> split = split(divergence.swap(), waiting);
                condition = split.get(0);
                waiting = split.get(1);
            }
            fork = fork(condition, other, end);
            List<Drawn> sofar = joined;
            List<Drawn> replacements = new ArrayList<>();
            Side rest = side(
                    other,
                    () -> {
                        second.run();
                        sofar.forEach(value -> replacements.add(sketch.operands.any(value.type())));
                    },
                    end);
            begin(end);
            joined = phis(new Side(rest.last, replacements), sofar, fork, uniform);
        }
        if (waiting != null) {
            sketch.perform(divergence.join(), waiting);
        }
        joined.forEach(sketch::offer);
    }

    /** Draws a value of each one's type, in lines that are put at an earlier place. */
    private List<Drawn> othersAt(int line, List<Drawn> values) {
        List<String> lines = sketch.lines();
        int end = lines.size();
        List<Drawn> others = new ArrayList<>();
        for (Drawn value : values) {
            others.add(dice.oneIn(8) ? sketch.operands.undefined(value.type()) : sketch.operands.any(value.type()));
        }
        Collections.rotate(lines.subList(line, lines.size()), lines.size() - end);
        return others;
    }

    private List<Drawn> phis(Side side, List<Drawn> others, int fork, boolean uniform) {
        List<Drawn> joined = new ArrayList<>();
        for (int index = 0; index < others.size(); index++) {
            Drawn value = side.values.get(index);
            List<Object> sources = List.of(value, label(side.last), others.get(index), label(fork));
            joined.addAll(sketch.add(List.of(value.type()), "G_PHI", sources, uniform, true));
        }
        return joined;
    }

    private void loop(boolean uniform, Runnable body) {
        Operands operands = sketch.operands;
        Drawn rounds = sketch.compute(
                Sorts.I32, "G_AND", sketch.ports.input(Sorts.I32, uniform), operands.number(Sorts.I32, 3));
        List<Drawn> starts =
                new ArrayList<>(List.of(operands.number(Sorts.I32, 0), operands.number(divergence.mask(), 0)));
        for (int count = dice.between(0, 2); count > 0; count--) {
            LLT type = dice.oneIn(3) ? Sorts.I1 : sketch.sorts.draw(Sorts.Sort.ANY, sketch.sorts.count());
            if (fitsPhi(type)) {
                starts.add(operands.any(type));
            }
        }
        int header = blocks++;
        int before = jump(header);
        begin(header);
        int firstPhi = sketch.lines().size();
        int firstValue = sketch.visible.size();
        // Until the next round's values are known, only the counter is sure to be uniform.
        List<Drawn> carried = new ArrayList<>();
        for (Drawn start : starts) {
            carried.add(sketch.fresh(start.type(), carried.isEmpty(), carried.isEmpty()));
        }
        carried.subList(2, carried.size()).forEach(sketch::offer);
        sketch.offer(carried.get(0)).isRead = dice.oneIn(2);
        body.run();
        List<Drawn> nexts = new ArrayList<>(
                List.of(sketch.compute(Sorts.I32, "G_ADD", carried.get(0), operands.number(Sorts.I32, 1))));
        carried.subList(2, carried.size()).forEach(value -> nexts.add(operands.any(value.type())));
        Drawn done = sketch.compute(Sorts.I1, "G_ICMP", Comparison.UGE, carried.get(0), rounds);
        if (dice.oneIn(3)) {
            done = sketch.compute(Sorts.I1, "G_OR", done, condition(uniform));
        }
        Drawn left =
                uniform ? carried.get(1) : sketch.obtain(divergence.mask(), divergence.leave(), done, carried.get(1));
        nexts.add(1, left);
        int exit = blocks++;
        int latch = fork(uniform ? done : sketch.obtain(Sorts.I1, divergence.repeat(), left), exit, header);
        for (int index = 0; index < carried.size(); index++) {
            if (index != 1 || !uniform) {
                List<Object> sources = List.of(starts.get(index), label(before), nexts.get(index), label(latch));
                sketch.lines().add(firstPhi, sketch.lineOf(List.of(carried.get(index)), "G_PHI", sources));
            }
        }
        begin(exit);
        List<Drawn> inner = sketch.visible.subList(firstValue, sketch.visible.size());
        inner.replaceAll(value -> uniform ? value : value.divergent());
        inner.replaceAll(value -> !value.isRead && fitsPhi(value.type()) && dice.oneIn(3)
                ? sketch.compute(value.type(), "G_PHI", value, label(latch))
                : value);
        if (!uniform) {
            sketch.perform(divergence.join(), sketch.obtain(divergence.mask(), "G_PHI", left, label(latch)));
        }
    }

    private Drawn condition(boolean uniform) {
        return sketch.with(uniform ? Sketch.Lanes.UNIFORM : Sketch.Lanes.DIVERGENT, () -> {
            if (dice.oneIn(3)) {
                // The branch makes a lane mask of this register, and the interpreter keeps no mask's bits for lanes
                // that wait.
                return sketch.compute(
                        Sorts.I1,
                        dice.pick(List.of("G_AND", "G_OR", "G_XOR")),
                        sketch.operands.tame(Sorts.I1),
                        sketch.operands.input(Sorts.I1));
            }
            boolean ofFloats = dice.oneIn(6);
            LLT type = ofFloats ? Sorts.floating(32) : Sorts.integer(dice.among(32, 32, 32, 64, 16));
            Object test = Immediates.draw(ofFloats ? "floatpred" : "intpred", dice, new LLT[0]);
            Drawn left = sketch.operands.tame(type);
            return sketch.compute(Sorts.I1, ofFloats ? "G_FCMP" : "G_ICMP", test, left, sketch.operands.tame(type));
        });
    }

    private List<Drawn> split(String operation, Drawn source) {
        return sketch.add(List.of(Sorts.I1, divergence.mask()), operation, List.of(source), false, false);
    }

    private void begin(int block) {
        sketch.lines().add("  bb." + block + ":");
        current = block;
    }

    /** Ends the block, and returns its number. */
    private int fork(Drawn condition, int ifTrue, int otherwise) {
        sketch.perform("G_BRCOND", condition, label(ifTrue));
        return jump(otherwise);
    }

    private int jump(int target) {
        sketch.perform("G_BR", label(target));
        return current;
    }

    private static String label(int block) {
        return "%bb." + block;
    }
}
