package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Ending;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Probe;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares two runs on the same inputs: wherever the original gives a defined bit, the other must give that bit. */
final class Refinement {
    /** Where two runs part. */
    record Mismatch(Probe probe, int lane) {}

    private final Wave original;
    private final Wave other;
    private final WaveModel model;
    private final Footprint footprint;
    private final long started;
    private final long meaningful;
    private boolean comparedAnything;

    Refinement(Footprint footprint, Wave original, Wave other) {
        this.footprint = footprint;
        this.original = original;
        this.other = other;
        model = original.model();
        List<Bits> exec = original.inputs().registers.get(model.exec(original.function()));
        started = exec == null ? original.allLanes() : exec.get(0).asUnsigned();
        meaningful = original.allLanes() & ~original.undefinedBehaviour();
    }

    /** Whether the original had a defined result: a store, a kept value, a register that it wrote or returned. */
    boolean comparedAnything() {
        return comparedAnything;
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
        Set<Reg> results = footprint.results(original.endings());
        for (int lane : Wave.lanesIn(meaningful)) {
            Probe probe = (started >>> lane & 1) != 0 ? inRegisters(results, lane, true) : null;
            probe = probe == null ? inKeptValues(lane) : probe;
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
        long counted = original.allLanes() & ~model.helperLanes(original.function(), started | original.exec());
        long changed = (original.exec() ^ other.exec()) & counted;
        if (changed != 0) {
            return new Mismatch(
                    Probe.register(model.exec(original.function()), true), Long.numberOfTrailingZeros(changed));
        }
        Set<Reg> preserved = footprint.preserved(original.endings());
        for (int lane : Wave.lanesIn(counted)) {
            Probe probe = (started >>> lane & 1) == 0 ? inRegisters(results, lane, false) : null;
            probe = probe == null ? inRegisters(preserved, lane, false) : probe;
            if (probe != null) {
                return new Mismatch(probe, lane);
            }
        }
        Probe probe = inManners();
        return probe == null ? null : new Mismatch(probe, 0);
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

    private @Nullable Probe inMemory(int lane) {
        Map<Memory.Place, Memory.Stored> expected = original.memory().storedBy(lane);
        Map<Memory.Place, Memory.Stored> found = other.memory().storedBy(lane);
        for (Map.Entry<Memory.Place, Memory.Stored> store : expected.entrySet()) {
            if (!refines(store.getValue(), found.get(store.getKey()))) {
                return Probe.stored(store.getKey());
            }
        }
        return found.keySet().stream()
                .filter(place -> !expected.containsKey(place))
                .findFirst()
                .map(Probe::stored)
                .orElse(null);
    }

    /** The last store counts, and so does each volatile one before it. */
    private boolean refines(Memory.Stored expected, Memory.@Nullable Stored found) {
        if (found == null
                ? !expected.value().unreliableBits().isAllOnes()
                : differ(expected.value(), found.value(), true)) {
            return false;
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
        Map<Memory.Access, Set<String>> found = other.memory().manners();
        for (Map.Entry<Memory.Access, Set<String>> expected :
                original.memory().manners().entrySet()) {
            Set<String> manners = found.get(expected.getKey());
            if (manners == null
                    ? original.memory().volatileLoads().contains(expected.getKey())
                    : !expected.getValue().contains(Memory.ANY_MANNER)
                            && !expected.getValue().containsAll(manners)) {
                return Probe.manners(expected.getKey());
            }
        }
        return null;
    }

    private boolean differ(Value expected, Value found, boolean counts) {
        Bits defined = expected.unreliableBits().not();
        Value fitted = found.zext(expected.width());
        comparedAnything |= counts && !defined.isZero();
        return !expected.bits()
                .xor(fitted.bits())
                .or(fitted.poisonBits())
                .and(defined)
                .isZero();
    }
}
