package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Ending;
import dev.gisel.semantics.internal.wave.Event;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Probe;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares two runs on the same inputs: wherever the original gives a defined bit, the other must give that bit. */
final class Refinement {
    private static final int WIDEST_LOAD = 128;

    /** Where two runs part. */
    record Mismatch(Probe probe, int lane) {}

    private final Wave original;
    private final Wave other;
    private final WaveModel model;
    private final Footprint footprint;
    private final long started;
    private final long meaningful;
    private final boolean barriersMatch;
    private final boolean isLeftOut;
    private boolean comparedAnything;
    private @Nullable String doubt;

    Refinement(Footprint footprint, Wave original, Wave other) {
        this.footprint = footprint;
        this.original = original;
        this.other = other;
        model = original.model();
        started = original.started();
        barriersMatch = original.synchronizations().equals(other.synchronizations());
        isLeftOut = reachesAddedObject();
        comparedAnything = !isLeftOut && meaningfulTrap(original);
        meaningful = original.allLanes() & ~original.undefinedBehaviour();
    }

    private static boolean meaningfulTrap(Wave wave) {
        return wave.undefinedBehaviour() == 0
                && wave.endings().stream().anyMatch(ending -> ending.kind() == Ending.Kind.TRAP);
    }

    /** Whether the other run loads a byte on another side of a call than the original does. */
    boolean movesLoadPastEvent() {
        return original.undefinedBehaviour() == 0
                && other.memory().loadedAfter().entrySet().stream().anyMatch(found -> {
                    BitSet expected = original.memory().loadedAfter().get(found.getKey());
                    return expected != null && !found.getValue().stream().allMatch(expected::get);
                });
    }

    /** Whether the original had a defined result: a store, an event, a kept value, a register that it wrote or returned. */
    boolean comparedAnything() {
        return comparedAnything;
    }

    /** Returns what {@link #mismatch} let pass though it cannot tell that it is right, or null. */
    @Nullable
    String doubt() {
        return doubt;
    }

    /** Returns a barrier, fence or wait of the original that the other run lacks at that point, or null. */
    @Nullable
    String lostSynchronization() {
        Iterator<String> found = other.synchronizations().iterator();
        for (String expected : original.undefinedBehaviour() == 0 ? original.synchronizations() : List.<String>of()) {
            boolean isThere = false;
            while (!isThere && found.hasNext()) {
                isThere = found.next().equals(expected);
            }
            if (!isThere) {
                return expected;
            }
        }
        return null;
    }

    @Nullable
    Mismatch mismatch() {
        if (isLeftOut) {
            return null;
        }
        Set<Reg> results = footprint.results(original.endings());
        for (int lane : Wave.lanesIn(meaningful)) {
            Probe probe = (started >>> lane & 1) != 0 ? inRegisters(results, lane, true) : null;
            probe = probe == null ? inKeptValues(lane) : probe;
            probe = probe == null ? inEvents(lane) : probe;
            probe = probe == null ? inMemory(lane) : probe;
            if (probe != null) {
                return new Mismatch(probe, lane);
            }
        }
        // What belongs to the whole wave may depend on any lane.
        return original.undefinedBehaviour() == 0 ? inWave(results) : null;
    }

    private @Nullable Mismatch inWave(Set<Reg> results) {
        if (other.undefinedBehaviour() != 0) {
            return new Mismatch(Probe.BEHAVIOUR, Long.numberOfTrailingZeros(other.undefinedBehaviour()));
        }
        if (!endsAlike()) {
            return new Mismatch(Probe.ENDING, 0);
        }
        for (Reg mode : model.modeRegisters()) {
            if (differ(original.read(mode, 0), other.read(mode, 0), false)) {
                return new Mismatch(Probe.register(mode, true), 0);
            }
        }
        long counted = original.allLanes() & ~model.helperLanes(original.function(), started | original.exec());
        long changed = (original.exec() ^ other.exec()) & counted;
        if (changed != 0) {
            return new Mismatch(
                    Probe.register(model.exec(original.function()), true), Long.numberOfTrailingZeros(changed));
        }
        Set<Reg> preserved = footprint.preserved(original.endings());
        for (int lane : Wave.lanesIn(suspects(results, counted & ~started) | suspects(preserved, counted))) {
            Probe probe = (started >>> lane & 1) == 0 ? inRegisters(results, lane, false) : null;
            probe = probe == null ? inRegisters(preserved, lane, false) : probe;
            if (probe != null) {
                return new Mismatch(probe, lane);
            }
        }
        Probe probe = inManners();
        return probe == null ? null : new Mismatch(probe, 0);
    }

    /** Returns those of some lanes that stand for all in which the registers may differ. */
    private long suspects(Set<Reg> regs, long lanes) {
        long suspects = 0;
        for (Reg reg : regs) {
            long written = (original.writtenLanes(reg) | other.writtenLanes(reg)) & lanes;
            suspects |= model.isPerLane(reg) ? written : Long.lowestOneBit(written);
        }
        return suspects;
    }

    private boolean endsAlike() {
        return original.endings().stream().anyMatch(ending -> ending.kind() == Ending.Kind.NONE)
                || other.endings().stream()
                        .allMatch(found -> original.endings().stream()
                                .anyMatch(expected -> expected.kind() == found.kind()
                                        && (expected.address().isEmpty()
                                                || expected.address().equals(found.address()))));
    }

    private @Nullable Probe inRegisters(Set<Reg> regs, int lane, boolean counts) {
        for (Reg reg : regs) {
            boolean isPerLane = model.isPerLane(reg);
            if ((isPerLane || original.undefinedBehaviour() == 0)
                    && differ(original.read(reg, lane), other.read(reg, lane), counts)) {
                return Probe.register(reg, ((original.exec() & other.exec()) >>> lane & 1) == 0);
            }
        }
        return null;
    }

    private @Nullable Probe inKeptValues(int lane) {
        for (Map.Entry<Integer, Map<Integer, Value>> kept : original.observed().entrySet()) {
            Value expected = kept.getValue().get(lane);
            Value found = other.observed().getOrDefault(kept.getKey(), Map.of()).get(lane);
            // After selection, nothing tells a boolean in a lane mask from one in the lowest bit.
            if (expected != null
                    && (found == null
                            || (differ(expected, found, true)
                                    && (expected.width() > 1
                                            || found.width() != original.lanes()
                                            || differ(expected, found.bit(lane), true))))) {
                return Probe.kept(kept.getKey());
            }
        }
        return null;
    }

    private @Nullable Probe inEvents(int lane) {
        List<Event> expected = original.memory().events(lane);
        List<Event> found = other.memory().events(lane);
        for (int position = 0; position < Math.max(expected.size(), found.size()); position++) {
            if (position >= Math.min(expected.size(), found.size())
                    || !refines(expected.get(position), found.get(position))) {
                return Probe.event(position);
            }
            comparedAnything = true;
        }
        return null;
    }

    private boolean refines(Event expected, Event found) {
        return expected.what().equals(found.what())
                && expected.operands().size() == found.operands().size()
                && IntStream.range(0, expected.operands().size())
                        .noneMatch(index -> differ(
                                expected.operands().get(index), found.operands().get(index), true));
    }

    /** Whether the original strays beyond its frame, to where a pass has put an object. Nothing is compared then. */
    private boolean reachesAddedObject() {
        return other.frame().end() > original.frame().end()
                && original.memory().manners().keySet().stream().anyMatch(access -> isInAddedObject(access.place()));
    }

    /** A pass may add objects to the frame. */
    private boolean isInAddedObject(Memory.Place place) {
        return place.space().perLane()
                && place.address() >= original.frame().end()
                && place.address() < other.frame().end();
    }

    private @Nullable Probe inMemory(int lane) {
        Map<Memory.Place, Memory.Stored> expected = original.memory().storedBy(lane);
        Map<Memory.Place, Memory.Stored> found = other.memory().storedBy(lane);
        if (expected.isEmpty() && found.isEmpty()) {
            return null;
        }
        for (Map.Entry<Memory.Place, Memory.Stored> store : expected.entrySet()) {
            if (!refines(store.getValue(), found.get(store.getKey()))) {
                return Probe.stored(store.getKey());
            }
        }
        return found.keySet().stream()
                .filter(place -> !expected.containsKey(place) && !isInAddedObject(place))
                .findFirst()
                .map(Probe::stored)
                .orElse(null);
    }

    private boolean areInOnePeriod(Memory.Stored one, Memory.Stored another) {
        return one.events() == another.events() && (!barriersMatch || one.barriers() == another.barriers());
    }

    /** The last store before each event or barrier counts, as do the very last and each volatile one. */
    private boolean refines(Memory.Stored expected, Memory.@Nullable Stored found) {
        Memory.Stored later = null;
        Memory.Stored match = found;
        for (Memory.Stored each = expected; each != null; later = each, each = each.earlier()) {
            if (later != null && areInOnePeriod(each, later)) {
                continue;
            }
            while (later != null
                    && match != null
                    && !areInOnePeriod(each, match)
                    && match.events() >= each.events()
                    && (!barriersMatch || match.barriers() >= each.barriers())) {
                match = match.earlier();
            }
            if ((match == null || !areInOnePeriod(each, match))
                    ? each.value().hasReliableBit()
                    : differ(each.value(), match.value(), true)) {
                return false;
            }
        }
        Memory.Stored candidate = found;
        for (Memory.Stored each = expected; each != null; each = each.earlier()) {
            if (each.isVolatile()) {
                while (candidate != null && differ(each.value(), candidate.value(), true)) {
                    candidate = candidate.earlier();
                }
                if (candidate == null) {
                    return false;
                }
                candidate = candidate.earlier();
            }
        }
        return true;
    }

    /** A load may be dropped unless it is volatile, or widened, but no byte may be accessed in a new manner. */
    private @Nullable Probe inManners() {
        for (Map.Entry<Memory.Access, Set<String>> entry :
                original.memory().manners().entrySet()) {
            Memory.Access access = entry.getKey();
            Set<String> expected = entry.getValue();
            Set<String> found = other.memory().manners().get(access);
            if (found == null) {
                if (original.memory().volatileLoads().contains(access)) {
                    return Probe.manners(access);
                }
            } else if (!expected.contains(Memory.ANY_MANNER) && !expected.containsAll(found)) {
                if (!mayBeWidenedOver(access, expected, found)) {
                    return Probe.manners(access);
                }
                doubt = "a byte is also loaded in the manner of a load beside it, which may have been widened";
            }
        }
        return null;
    }

    /** Whether a loaded byte keeps its manners, and the original loads a byte nearby in each of its new ones. */
    private boolean mayBeWidenedOver(Memory.Access access, Set<String> expected, Set<String> found) {
        if (access.stores() || !found.containsAll(expected)) {
            return false;
        }
        Set<String> nearby = new HashSet<>();
        for (int offset = 1 - WIDEST_LOAD; offset < WIDEST_LOAD; offset++) {
            nearby.addAll(original.memory()
                    .manners()
                    .getOrDefault(new Memory.Access(access.place().plus(offset), false), Set.of()));
        }
        return nearby.containsAll(found);
    }

    private boolean differ(Value expected, Value found, boolean counts) {
        comparedAnything = comparedAnything || (counts && expected.hasReliableBit());
        Value fitted = found.zext(expected.width());
        if (expected.isRefinedBy(fitted)) {
            return false;
        }
        if (!expected.isRefinedBy(fitted.withoutPoison())) {
            return true;
        }
        if (original.hasPackedPoison()) {
            // Passes compute on whole dwords, and no manual says how far poison then reaches.
            doubt = "a poison element reaches others in its dword";
            return false;
        }
        if (original.undefinedBehaviour() != 0 && !expected.isReliable()) {
            // A phi with an undefined operand may be uniform, and then all lanes share it.
            doubt = "an undefined value may take poison from a lane whose behaviour is undefined";
            return false;
        }
        return true;
    }
}
