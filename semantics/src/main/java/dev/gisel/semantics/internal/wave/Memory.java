package dev.gisel.semantics.internal.wave;

import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The memory of one run. It keeps what each lane stored apart, so that runs can be compared lane by lane. */
public final class Memory {
    /** A memory of its own: address spaces that alias share one. */
    public record Space(String name, int addressBits, boolean perLane) {}

    public record Place(Space space, long address) {
        @Override
        public String toString() {
            return space.name + "[0x" + Long.toHexString(address) + "]";
        }
    }

    /** A byte that a lane stored, and the one that the same lane had stored there before. */
    public record Stored(
            Value value, boolean isVolatile, @Nullable Stored earlier) {
        /** Returns this and all before it, the latest first. */
        public Stream<Stored> history() {
            return Stream.iterate(this, Objects::nonNull, Stored::earlier);
        }
    }

    /** The loads, or the stores, of one byte. */
    public record Access(Place place, boolean stores) {}

    /** The manner of an access that has no cache policy and no format. */
    public static final String PLAIN = "plain";

    /** The manner of an access whose policy a pass has yet to choose. */
    public static final String ANY_MANNER = "any";

    private final Inputs inputs;
    private final Map<Access, Set<String>> manners = new LinkedHashMap<>();
    private final Set<Access> volatileLoads = new LinkedHashSet<>();
    private final List<Map<Place, Stored>> storedByLane = new ArrayList<>();
    private final Map<Place, Value> latest = new HashMap<>();

    Memory(Inputs inputs, int lanes) {
        this.inputs = inputs;
        for (int lane = 0; lane < lanes; lane++) {
            storedByLane.add(new LinkedHashMap<>());
        }
    }

    private static Place place(Space space, long address) {
        return new Place(space, space.addressBits == Long.SIZE ? address : address & ((1L << space.addressBits) - 1));
    }

    public Value load(Space space, int lane, long address, int count) {
        List<Value> bytes = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            bytes.add(byteAt(place(space, address + index), lane));
        }
        return Value.join(bytes);
    }

    private Value byteAt(Place place, int lane) {
        Stored own = storedByLane.get(lane).get(place);
        Value shared = place.space.perLane ? null : latest.get(place);
        if (own != null && (shared == null || inputs.racesAreUndefined)) {
            return own.value;
        }
        return shared != null ? shared.undefinedIf(inputs.racesAreUndefined) : Value.of(8, initial(place));
    }

    // A quarter of the dwords are small, so that loads of odd widths often find their padding zero.
    private long initial(Place place) {
        Integer given = inputs.bytes.get(place);
        if (given != null || inputs.seed == 0) {
            return given == null ? 0 : given;
        }
        long dword = new SplittableRandom(
                        inputs.seed * 31 + (place.address >>> 2) * 0x9E3779B97F4A7C15L + place.space.name.hashCode())
                .nextLong();
        return (dword >>> 62 == 0 ? dword & 0x00010001 : dword) >>> (8 * (place.address & 3));
    }

    /** Stores a whole number of bytes. */
    public void store(Space space, int lane, long address, Value value, boolean isVolatile) {
        for (int index = 0; index < value.width() / 8; index++) {
            Place place = place(space, address + index);
            Value stored = value.extract(8 * index, 8);
            storedByLane.get(lane).compute(place, (unused, earlier) -> new Stored(stored, isVolatile, earlier));
            latest.put(place, stored);
        }
    }

    void noteAccess(Space space, long address, int count, boolean stores, String manner, boolean isVolatileLoad) {
        Set<String> alone = Set.of(manner);
        for (int index = 0; index < count; index++) {
            Access access = new Access(place(space, address + index), stores);
            manners.merge(access, alone, Memory::union);
            if (isVolatileLoad) {
                volatileLoads.add(access);
            }
        }
    }

    private static Set<String> union(Set<String> some, Set<String> more) {
        return some.containsAll(more)
                ? some
                : Stream.concat(some.stream(), more.stream()).collect(Collectors.toSet());
    }

    /** Returns the cache policies and formats with which any lane has accessed each byte. */
    public Map<Access, Set<String>> manners() {
        return manners;
    }

    public Set<Access> volatileLoads() {
        return volatileLoads;
    }

    int storedBytes() {
        return latest.size();
    }

    public Map<Place, Stored> storedBy(int lane) {
        return storedByLane.get(lane);
    }
}
