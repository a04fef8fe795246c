package dev.gisel.semantics.internal.launch;

import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Memory;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The memory that waves share. It notes who touched each byte, and so finds data races. */
final class SharedBytes {
    /** An access, after so many barriers of its workgroup. */
    record Touch(int group, int wave, int barriers, boolean isAtomic) {
        boolean isOrderedWith(Touch other) {
            return group == other.group && (wave == other.wave || barriers != other.barriers);
        }

        boolean racesWith(@Nullable Touch other) {
            return other != null && !(isAtomic && other.isAtomic) && !isOrderedWith(other);
        }

        @Override
        public String toString() {
            return "wave " + wave + " of workgroup " + group;
        }
    }

    private static final class Cell {
        @Nullable
        Value value;

        @Nullable
        Touch store;

        @Nullable
        Touch load;
    }

    private final Map<Memory.Place, Cell> cells = new HashMap<>();

    @Nullable
    Value load(Memory.Place place, Touch touch) {
        Cell cell = cells.computeIfAbsent(place, unused -> new Cell());
        refuseRace(place, touch, "loads", cell.store, "stores");
        // Waves run in turn, so the earliest load that is not ordered is the one that a later store may race with.
        if (cell.load == null
                || cell.load.isAtomic
                || (cell.load.group == touch.group && cell.load.barriers < touch.barriers)) {
            cell.load = touch;
        }
        return cell.value;
    }

    void store(Memory.Place place, Value value, Touch touch) {
        Cell cell = cells.computeIfAbsent(place, unused -> new Cell());
        refuseRace(place, touch, "stores", cell.load, "loads");
        if (cell.value == null || cell.value.asLong() != value.asLong()) {
            refuseRace(place, touch, "stores", cell.store, "stores too");
        }
        cell.value = value;
        cell.store = touch;
    }

    private static void refuseRace(
            Memory.Place place, Touch touch, String verb, @Nullable Touch earlier, String earlierVerb) {
        if (touch.racesWith(earlier)) {
            throw Undecided.hazard("data race: " + touch + " " + verb + " " + place + ", which " + earlier + " "
                    + earlierVerb + ", with no barrier between them");
        }
    }

    @Nullable
    Value stored(Memory.Place place) {
        Cell cell = cells.get(place);
        return cell == null ? null : cell.value;
    }
}
