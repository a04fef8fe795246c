package dev.gisel.semantics.internal.fuzz.draw;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws one function. */
public final class Drawer {
    private static final int DEEPEST = 3;

    private final Sketch sketch;
    private final Dice dice;
    private final @Nullable Regions regions;
    private final @Nullable Aim aim;
    private final List<String> used = new ArrayList<>();
    private int regionsLeft;

    private Drawer(Catalog catalog, Dice dice, @Nullable Aim aim, boolean isUnjudged) {
        this.dice = dice;
        this.aim = aim;
        sketch = new Sketch(catalog, dice);
        sketch.isUnjudged = isUnjudged;
        Repertoire.Divergence divergence = catalog.repertoire.divergence();
        regions = divergence == null ? null : new Regions(sketch, divergence);
        regionsLeft = regions != null && dice.oneIn(aim == null ? 3 : 10) ? dice.among(1, 1, 2, 2, 3, 4) : 0;
    }

    /**
     * Returns the MIR of a function.
     *
     * @param isUnjudged whether it may hold what the interpreter gives no verdict on
     */
    public static String draw(String name, Catalog catalog, Dice dice, @Nullable Aim aim, boolean isUnjudged) {
        return new Drawer(catalog, dice, aim, isUnjudged).function(name);
    }

    private String function(String name) {
        if (regionsLeft == 0) {
            steps(dice.between(aim == null ? 1 : 0, aim == null ? 3 : 1));
            if (aim != null) {
                aim.addTo(sketch);
            }
            steps(aim == null || dice.oneIn(3) ? dice.between(1, 2) : 0);
        }
        while (regionsLeft > 0) {
            sequence(0);
        }
        for (int tries = 0; tries < 8 && sketch.visible.stream().allMatch(value -> value.isRead); tries++) {
            steps(1);
        }
        List.copyOf(sketch.visible).stream().filter(value -> !value.isRead).forEach(sketch.ports::output);
        sketch.perform(sketch.ports.ending());
        String module = sketch.declarations.isEmpty()
                ? ""
                : "--- |\n"
                        + (String.join("\n", sketch.declarations) + "\ndefine void @" + name + "() { unreachable }")
                                .indent(2)
                        + "...\n";
        return module + "---\nname: " + name + "\ntracksRegLiveness: true\n" + sketch.catalog.repertoire.heading(dice)
                + (sketch.hasStackObject
                        ? "stack:\n  - { id: 0, size: " + Accesses.STACK_OBJECT_BYTES + ", alignment: 16 }\n"
                        : "")
                + "body: |\n  bb.0:\n"
                + Stream.concat(sketch.ports.prologue().stream(), sketch.lines().stream())
                        .collect(Collectors.joining("\n", "", "\n...\n"));
    }

    private void sequence(int depth) {
        steps(dice.between(0, 1));
        if (regions != null && regionsLeft > 0 && depth < DEEPEST && (depth == 0 || dice.oneIn(2))) {
            regionsLeft--;
            regions.addRegion(() -> sequence(depth + 1));
            steps(dice.between(0, 1));
        } else if (aim != null && dice.oneIn(2)) {
            aim.addTo(sketch);
        } else {
            steps(1);
        }
    }

    /** Rules join like operations, so one that the function has is likelier to come again. */
    private void steps(int count) {
        Catalog catalog = sketch.catalog;
        for (int done = 0; done < count; ) {
            String name = dice.pick(!used.isEmpty() && dice.oneIn(5) ? used : catalog.weighted);
            if (sketch.isUnjudged || !catalog.isUnjudged(name)) {
                used.add(name);
                Objects.requireNonNull(catalog.figure(name, dice)).addTo(sketch);
                done++;
            }
        }
    }
}
