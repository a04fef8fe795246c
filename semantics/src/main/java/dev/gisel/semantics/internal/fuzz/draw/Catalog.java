package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Subtarget;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that may be drawn for one processor. Safe for many threads. */
public final class Catalog {
    private static final int WEIGHT_OF_ACCESSES = 12;

    final Subtarget subtarget;
    final Repertoire repertoire;
    final List<LLT> pointers;
    /** The names of figures, each as often as its weight says. */
    final List<String> weighted = new ArrayList<>();

    private final Map<String, List<Operation>> operations = new HashMap<>();
    private final Map<String, List<Figure>> figures = new HashMap<>();
    private final Set<String> unjudged = new HashSet<>();

    public Catalog(Subtarget subtarget) {
        this.subtarget = subtarget;
        repertoire = subtarget.target().part(FuzzTarget.class).repertoire(subtarget);
        pointers = repertoire.spaces().stream()
                .map(space -> pointerInto(space.number()))
                .toList();
        for (Operation operation :
                Operations.read(rowsBeside(Catalog.class) + repertoire.operations(), subtarget.target())) {
            operations
                    .computeIfAbsent(operation.name, unused -> new ArrayList<>())
                    .add(operation);
            add(operation.name, operation, operation.isUnjudged);
        }
        Accesses.figures().forEach((name, figure) -> add(name, figure, false));
        for (String name : List.of("G_LOAD", "G_STORE")) {
            weighted.addAll(Collections.nCopies(WEIGHT_OF_ACCESSES, name));
        }
        Chains.figures().forEach((name, figure) -> add(name, figure, false));
        new TreeMap<>(repertoire.figures())
                .forEach((name, figure) ->
                        add(name, figure, repertoire.unjudged().contains(name)));
    }

    /** Returns the rows in the file {@code operations.txt} beside a class. */
    public static String rowsBeside(Class<?> owner) {
        try (InputStream rows = Objects.requireNonNull(owner.getResourceAsStream("operations.txt"))) {
            return new String(rows.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void add(String name, Figure figure, boolean isUnjudged) {
        figures.computeIfAbsent(name, unused -> new ArrayList<>()).add(figure);
        weighted.add(name);
        if (isUnjudged) {
            unjudged.add(name);
        }
    }

    Release release() {
        return subtarget.target().release();
    }

    LLT pointerInto(int space) {
        return LLT.pointer(space, subtarget.target().pointerSize(space));
    }

    int stackSpace() {
        return subtarget.target().addressSpaceOf("stack");
    }

    /** Returns one of the rows of an opcode or intrinsic. */
    @Nullable
    Operation operation(String name, Dice dice) {
        List<Operation> rows = operations.get(name);
        return rows == null ? null : dice.pick(rows);
    }

    @Nullable
    Figure figure(String name, Dice dice) {
        List<Figure> all = figures.get(name);
        return all == null ? null : dice.pick(all);
    }

    boolean isUnjudged(String name) {
        return unjudged.contains(name);
    }

    boolean has(String name) {
        return figures.containsKey(name);
    }
}
