package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Hex;
import dev.gisel.semantics.internal.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Something that a finished run shows, under the name that {@code gisel run --print} takes. The validator words each
 * difference as one, so what it reports is what {@code run} prints.
 */
public final class Probe {
    public static final String ALL_LANES = "all:";
    public static final String STORED = "stored:";
    public static final String LOADS = "loads:";
    public static final String STORES = "stores:";
    public static final String KEPT = "kept:";
    public static final String EVENT = "event:";

    /** How the function ended. */
    public static final Probe ENDING = new Probe(
            "ending",
            true,
            (wave, lane) -> wave.endings().stream()
                    .map(Ending::toString)
                    .sorted()
                    .distinct()
                    .collect(Collectors.joining(", ")));

    public static final Probe BEHAVIOUR = new Probe(
            "behaviour", true, (wave, lane) -> (wave.undefinedBehaviour() >>> lane & 1) == 0 ? "defined" : "undefined");

    private final String name;
    private final boolean showsIdleLanes;
    private final BiFunction<Wave, Integer, String> reader;

    private Probe(String name, boolean showsIdleLanes, BiFunction<Wave, Integer, String> reader) {
        this.name = name;
        this.showsIdleLanes = showsIdleLanes;
        this.reader = reader;
    }

    /** Returns the same under another name. */
    public Probe named(String other) {
        return new Probe(other, showsIdleLanes, reader);
    }

    public static Probe register(Reg reg, boolean inAllLanes) {
        return new Probe(
                (inAllLanes ? ALL_LANES : "") + reg.name(), inAllLanes, (wave, lane) -> Hex.of(wave.read(reg, lane)));
    }

    /** What memory holds in the end. */
    public static Probe memory(String name, Memory.Place place, int bytes) {
        return new Probe(name, false, (wave, lane) -> Hex.of(wave.memory().load(place, lane, bytes, false)));
    }

    /** What each lane stored in a byte, the latest first, whichever lane came after it. */
    public static Probe stored(Memory.Place place) {
        return new Probe(STORED + place, true, (wave, lane) -> {
            Memory.Stored stored = wave.memory().storedBy(lane).get(place);
            return stored == null
                    ? "not stored"
                    : stored.history()
                            .map(each -> Hex.of(each.value())
                                    + (each.events() == 0 ? "" : "@event" + each.events())
                                    + (each.barriers() == 0 ? "" : "@barrier" + each.barriers()))
                            .collect(Collectors.joining(","));
        });
    }

    /** The cache policies and formats with which a byte was loaded or stored. */
    public static Probe manners(Memory.Access access) {
        return new Probe(
                (access.stores() ? STORES : LOADS) + access.place(),
                true,
                (wave, lane) ->
                        String.join("; ", new TreeSet<>(wave.memory().manners().getOrDefault(access, Set.of("none")))));
    }

    /** A value that a sink keeps alive, by its position in the function from 0. */
    public static Probe kept(int position) {
        return new Probe(KEPT + (position + 1), true, (wave, lane) -> {
            Value kept = wave.observed().getOrDefault(position, Map.of()).get(lane);
            return kept == null ? "not reached" : Hex.of(kept);
        });
    }

    /** A lane's call or inline assembly, by its position in time from 0. */
    public static Probe event(int position) {
        return new Probe(EVENT + (position + 1), true, (wave, lane) -> {
            List<Event> events = wave.memory().events(lane);
            return position < events.size() ? events.get(position).toString() : "not made";
        });
    }

    public String name() {
        return name;
    }

    /** Returns what is printed for a lane: a dash for one that ended idle, unless all did. */
    public String in(Wave wave, int lane) {
        return showsIdleLanes || wave.exec() == 0 || (wave.exec() >>> lane & 1) != 0 ? reader.apply(wave, lane) : "-";
    }

    /** Returns one value if the lanes agree, or else one for each lane. */
    public String line(Wave wave) {
        List<String> values = IntStream.range(0, wave.lanes())
                .mapToObj(lane -> in(wave, lane))
                .toList();
        List<String> distinct =
                values.stream().filter(value -> !value.equals("-")).distinct().toList();
        return name + " = "
                + (distinct.size() == 1
                        ? distinct.get(0)
                        : values.stream()
                                .map(value -> value.startsWith("not ") ? "-" : value)
                                .collect(Collectors.joining(" ")));
    }
}
