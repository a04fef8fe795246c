package dev.gisel.semantics.internal.wave;

import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The memory of one run. It keeps what each lane stored apart, so that runs can be compared lane by lane. */
public final class Memory {
    /** A memory of its own: address spaces that alias share one. */
    public record Space(String name, int addressBits, boolean perLane) {
        /** Whether all workgroups share it. */
        public boolean isGlobal() {
            return addressBits == Long.SIZE;
        }
    }

    public record Place(Space space, long address) {
        /** Addresses wrap around. */
        public Place plus(long bytes) {
            long sum = address + bytes;
            return new Place(space, space.addressBits == Long.SIZE ? sum : sum & ((1L << space.addressBits) - 1));
        }

        @Override
        public String toString() {
            return space.name + "[0x" + Long.toHexString(address) + "]";
        }

        // Each byte of each access is looked up, and a record's own methods are slow until they are optimized.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place place && address == place.address && space.name.equals(place.space.name);
        }

        @Override
        public int hashCode() {
            return Long.hashCode(address * 0x9E3779B97F4A7C15L);
        }
    }

    /**
     * A byte that a lane stored, and the one that the same lane had stored there before.
     *
     * @param events how many events the lane had made by then
     * @param barriers how many barriers the wave had passed
     */
    public record Stored(
            Value value,
            boolean isVolatile,
            int events,
            int barriers,
            @Nullable Stored earlier) {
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

    private static final int MOST_NOTED = 8;

    /** The last store to a byte. It is contested if another lane stored something else since the barrier before. */
    private record Latest(Stored stored, int lane, boolean isContested) {}

    private record Provided(long bytes, LongFunction<Value> contents) {}

    private final Inputs inputs;
    private final Map<Space, TreeMap<Long, Provided>> provided = new HashMap<>();
    private final Map<Place, String> owners = new HashMap<>();
    private final List<List<Event>> events = new ArrayList<>();
    private final Map<Place, BitSet> loadedAfter = new HashMap<>();
    private final Map<Access, Set<String>> manners = new LinkedHashMap<>();
    private final Set<Access> volatileLoads = new LinkedHashSet<>();
    private final List<Map<Place, Stored>> storedByLane = new ArrayList<>();
    private final Map<Place, Latest> latest = new HashMap<>();
    private final Set<Place> arbitraryDwords = new LinkedHashSet<>();
    private int barriers;

    Memory(Inputs inputs, int lanes) {
        this.inputs = inputs;
        for (int lane = 0; lane < lanes; lane++) {
            storedByLane.add(new LinkedHashMap<>());
            events.add(new ArrayList<>());
        }
    }

    /** Says what some bytes hold at the start, by their offset. */
    public void provide(Place start, long bytes, LongFunction<Value> contents) {
        provided.computeIfAbsent(start.space, unused -> new TreeMap<>())
                .put(start.address, new Provided(bytes, contents));
    }

    /** Gives a place to a symbol, and tells whether that is new. */
    public boolean claim(Place place, String symbol) {
        String owner = owners.putIfAbsent(place, symbol);
        if (owner != null && !owner.equals(symbol)) {
            throw new Undecided("the model gives @" + owner + " and @" + symbol + " one address");
        }
        return owner == null;
    }

    public Value load(Place start, int lane, int count, boolean isAtomic) {
        List<Value> bytes = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            bytes.add(byteAt(start.plus(index), lane, isAtomic));
        }
        return Value.join(bytes);
    }

    private Value byteAt(Place place, int lane, boolean isAtomic) {
        if (inputs.workgroup != null && !place.space.perLane) {
            Value shared = inputs.workgroup.load(place, isAtomic);
            return shared == null ? initial(place) : shared;
        }
        Stored own = storedByLane.get(lane).get(place);
        Latest shared = latest.get(place);
        if (shared == null) {
            return own == null ? initial(place) : own.value;
        }
        if (!inputs.racesAreUndefined || shared.stored.barriers < barriers) {
            return shared.stored.value.undefinedIf(inputs.racesAreUndefined && shared.isContested);
        }
        return own != null && own.barriers == barriers
                ? own.value.undefinedIf(shared.isContested)
                : shared.stored.value.undefinedIf(true);
    }

    private Map.@Nullable Entry<Long, Provided> regionOf(Place place) {
        TreeMap<Long, Provided> regions = provided.get(place.space);
        Map.Entry<Long, Provided> region = regions == null ? null : regions.floorEntry(place.address);
        return region != null && place.address - region.getKey() < region.getValue().bytes ? region : null;
    }

    private Value initial(Place place) {
        Integer given = inputs.bytes.get(place);
        if (given != null) {
            return Value.of(8, given);
        }
        Map.Entry<Long, Provided> region = regionOf(place);
        if (region != null) {
            return region.getValue().contents.apply(place.address - region.getKey());
        }
        // A launch has only the memory that it was given.
        return Value.of(8, inputs.seed == 0 ? 0 : seeded(place)).undefinedIf(inputs.workgroup != null);
    }

    // A quarter of the dwords are small, so that loads of odd widths often find their padding zero.
    private long seeded(Place place) {
        long dword = new SplittableRandom(
                        inputs.seed * 31 + (place.address >>> 2) * 0x9E3779B97F4A7C15L + place.space.name.hashCode())
                .nextLong();
        Place first = place.plus(-(place.address & 3));
        if (arbitraryDwords.size() < MOST_NOTED) {
            arbitraryDwords.add(first);
        }
        // The first byte of a global is often an option, and most code runs where those are off.
        boolean isOff = dword << 2 >>> 62 != 0 && owners.containsKey(place);
        return isOff ? 0 : (dword >>> 62 == 0 ? dword & 0x00010001 : dword) >>> (8 * (place.address & 3));
    }

    /** Returns the first few dwords that were loaded and that only the seed gives a value. */
    public Set<Place> arbitraryDwords() {
        return arbitraryDwords;
    }

    /** Stores a whole number of bytes. */
    public void store(Place start, int lane, Value value, boolean isVolatile, boolean isAtomic) {
        for (int index = 0; index < value.width() / 8; index++) {
            Place place = start.plus(index);
            Value part = value.extract(8 * index, 8);
            if (inputs.workgroup != null && !place.space.perLane) {
                if (place.space.isGlobal() && regionOf(place) == null) {
                    throw new Undecided("the kernel stores to " + place + ", outside every buffer");
                }
                inputs.workgroup.store(place, part, isAtomic);
                continue;
            }
            Map<Place, Stored> own = storedByLane.get(lane);
            Stored stored = new Stored(
                    part,
                    isVolatile,
                    events.get(lane).size(),
                    barriers,
                    inputs.workgroup == null ? own.get(place) : null);
            own.put(place, stored);
            if (!place.space.perLane) {
                latest.put(place, new Latest(stored, lane, isContested(latest.get(place), lane, part)));
            }
        }
    }

    private boolean isContested(@Nullable Latest before, int lane, Value value) {
        return before != null
                && before.stored.barriers == barriers
                && (before.isContested
                        || (before.lane != lane
                                && !(before.stored.value.isReliable()
                                        && before.stored.value.asLong() == value.asLong())));
    }

    void publish() {
        barriers++;
    }

    /** Notes an event. It may look at memory, so stores and loads must stay on their side of it. */
    public void record(int lane, Event event) {
        events.get(lane).add(event);
    }

    public List<Event> events(int lane) {
        return events.get(lane);
    }

    void noteLoad(Place start, int count, int lane) {
        for (int index = 0; index < count; index++) {
            loadedAfter
                    .computeIfAbsent(start.plus(index), unused -> new BitSet())
                    .set(events.get(lane).size());
        }
    }

    /** Returns, for each byte that an event might change, after how many events it was loaded. */
    public Map<Place, BitSet> loadedAfter() {
        return loadedAfter;
    }

    void noteAccess(Place start, int count, boolean stores, String manner, boolean isVolatileLoad) {
        Set<String> alone = Set.of(manner);
        for (int index = 0; index < count && inputs.workgroup == null; index++) {
            Access access = new Access(start.plus(index), stores);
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
