package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws loads, stores, atomics and block moves, with the sums of which addressing modes are made. */
final class Accesses {
    static final int STACK_OBJECT_BYTES = 256;

    private static final List<String> ATOMICS =
            List.of("XCHG", "ADD", "SUB", "AND", "OR", "XOR", "MAX", "MIN", "UMAX", "UMIN", "UINC_WRAP", "UDEC_WRAP");
    private static final List<String> FLOAT_ATOMICS =
            List.of("G_ATOMICRMW_FADD", "G_ATOMICRMW_FMAX", "G_ATOMICRMW_FMIN");

    private final Sketch sketch;
    private final Dice dice;
    private final Repertoire.Space space;
    private final LLT pointer;

    private Accesses(Sketch sketch, Repertoire.Space space) {
        this.sketch = sketch;
        this.dice = sketch.dice;
        this.space = space;
        pointer = sketch.catalog.pointerInto(space.number());
    }

    static Map<String, Figure> figures() {
        Map<String, Figure> figures = new TreeMap<>();
        figures.put("G_LOAD", reading(access -> access.load(access.valueType())));
        figures.put("G_SEXTLOAD", reading(access -> access.extendingLoad("G_SEXTLOAD")));
        figures.put("G_ZEXTLOAD", reading(access -> access.extendingLoad("G_ZEXTLOAD")));
        figures.put("G_STORE", writing(Repertoire.Space::isWritable, Accesses::store));
        Stream.of(
                        ATOMICS.stream().map("G_ATOMICRMW_"::concat),
                        FLOAT_ATOMICS.stream(),
                        Stream.of("G_ATOMIC_CMPXCHG", "G_ATOMIC_CMPXCHG_WITH_SUCCESS"))
                .flatMap(names -> names)
                .forEach(opcode ->
                        figures.put(opcode, writing(Repertoire.Space::hasAtomics, access -> access.atomic(opcode))));
        for (String opcode : List.of("G_MEMCPY", "G_MEMCPY_INLINE", "G_MEMMOVE", "G_MEMSET")) {
            figures.put(opcode, writing(Repertoire.Space::isWritable, access -> access.move(opcode)));
        }
        return figures;
    }

    static @Nullable Drawn load(Sketch sketch, LLT type) {
        Accesses access = in(sketch, space -> space.isWritable() || !sketch.stores);
        return access == null ? null : access.load(type);
    }

    /** Returns a value made of the loads of its parts, which lie side by side. */
    static @Nullable Drawn loadInParts(Sketch sketch) {
        Accesses access = in(sketch, space -> space.isWritable() || !sketch.stores);
        return access == null ? null : access.joinedLoads();
    }

    private static Figure reading(Function<Accesses, @Nullable Drawn> drawing) {
        return sketch -> {
            Accesses access = in(sketch, space -> space.isWritable() || !sketch.stores);
            Drawn value = access == null ? null : drawing.apply(access);
            if (value != null) {
                sketch.offer(value);
            }
        };
    }

    private static Figure writing(Predicate<Repertoire.Space> suits, Consumer<Accesses> drawing) {
        return sketch -> {
            Accesses access = sketch.stores ? in(sketch, suits) : null;
            if (access != null) {
                drawing.accept(access);
            }
        };
    }

    private static @Nullable Accesses in(Sketch sketch, Predicate<Repertoire.Space> suits) {
        List<Repertoire.Space> spaces =
                sketch.catalog.repertoire.spaces().stream().filter(suits).toList();
        return spaces.isEmpty() ? null : new Accesses(sketch, sketch.dice.pick(spaces));
    }

    private LLT valueType() {
        return sketch.sorts.draw(Sorts.Sort.ANY, dice.oneIn(6) ? sketch.sorts.length() : sketch.sorts.count());
    }

    private boolean admits(String opcode, LLT type) {
        return sketch.catalog.repertoire.admits(opcode, List.of(type, pointer));
    }

    private @Nullable Drawn load(LLT type) {
        return admits("G_LOAD", type) ? read("G_LOAD", type, inMemory(type)) : null;
    }

    /** Now and then an access is narrower than its value. */
    private LLT inMemory(LLT type) {
        return type.isScalar() && !Sorts.isFloat(type) && type.size() > 16 && type.size() <= 64 && dice.oneIn(6)
                ? Sorts.integer(dice.among(8, 16))
                : type;
    }

    private @Nullable Drawn extendingLoad(String opcode) {
        LLT type = Sorts.integer(dice.among(32, 32, 32, 64, 16));
        LLT memory = Sorts.integer(sketch.sorts.areOdd && dice.oneIn(3) ? dice.between(1, 32) : dice.among(8, 16));
        return memory.size() < type.size() && admits(opcode, type) ? read(opcode, type, memory) : null;
    }

    private Drawn read(String opcode, LLT type, LLT memory) {
        int align = alignment(memory);
        List<String> marks = sketch.catalog.repertoire.readOnlyMarks();
        String manner = !sketch.stores && dice.oneIn(2)
                ? (marks.isEmpty() || dice.oneIn(2) ? "invariant" : dice.pick(marks)) + " load"
                : manner("load", memory, align);
        Drawn address = address(align);
        if (memory.bytes() % align != 0) {
            // A pass may read on to the next multiple of the alignment, which must not be the end of memory.
            address = sketch.compute(
                    pointer,
                    "G_PTRMASK",
                    address,
                    sketch.operands.number(Sorts.integerLike(pointer), -align & ~(1L << 30)));
        }
        // Passes take an access for uniform only if it names a constant or an argument as its pointer.
        String source =
                !sketch.stores && address.isUniform() ? " from `ptr addrspace(" + space.number() + ") poison`" : "";
        return sketch.obtain(type, opcode, address, suffix(access(manner, memory, source, align)));
    }

    private @Nullable Drawn joinedLoads() {
        LLT part = Sorts.integer(dice.among(8, 8, 16));
        LLT whole = Sorts.integer(part.size() * dice.among(2, 2, 4));
        if (!admits("G_ZEXTLOAD", whole)) {
            return null;
        }
        Drawn base = base();
        int stride = dice.oneIn(4) ? 1 : part.bytes();
        int count = whole.size() / part.size();
        boolean isReversed = dice.oneIn(4);
        Drawn joined = null;
        for (int index = 0; index < count; index++) {
            Drawn address = index == 0
                    ? base
                    : plus(base, sketch.operands.number(Sorts.integerLike(pointer), (long) index * stride));
            Drawn value = sketch.obtain(
                    whole, "G_ZEXTLOAD", address, suffix(access("load", part, index == 0 ? whole.bytes() : 1)));
            long position = (isReversed ? count - 1 - index : index) * (long) part.size();
            value = position == 0
                    ? value
                    : sketch.compute(whole, "G_SHL", value, sketch.operands.number(whole, position));
            joined = joined == null ? value : sketch.compute(whole, "G_OR", joined, value);
        }
        return joined;
    }

    private void store() {
        List<Drawn> unread =
                sketch.visible.stream().filter(value -> !value.isRead).toList();
        Drawn value = unread.isEmpty() ? sketch.operands.any(valueType()) : dice.pickLate(unread);
        if (admits("G_STORE", value.type())) {
            LLT memory = inMemory(value.type());
            int align = alignment(memory);
            sketch.perform(
                    "G_STORE", value, address(align), suffix(access(manner("store", memory, align), memory, align)));
        }
    }

    private void atomic(String opcode) {
        int bits = dice.among(32, 32, 64);
        LLT type = FLOAT_ATOMICS.contains(opcode) ? Sorts.floating(bits) : Sorts.integer(bits);
        if (!admits(opcode, type)) {
            return;
        }
        boolean compares = opcode.startsWith("G_ATOMIC_");
        List<Object> sources = new ArrayList<>(List.of(address(type.bytes()), sketch.operands.tame(type)));
        if (compares) {
            sources.add(sketch.operands.tame(type));
        }
        sources.add(
                suffix(access(compares ? "load store seq_cst monotonic" : "load store monotonic", type, type.bytes())));
        List<LLT> results = opcode.endsWith("SUCCESS") ? List.of(type, Sorts.I1) : List.of(type);
        List<Drawn> values = sketch.add(results, opcode, sources, false, false);
        if (!dice.oneIn(4)) {
            values.forEach(sketch::offer);
        }
    }

    private void move(String opcode) {
        if (!admits(opcode, pointer)) {
            return;
        }
        LLT bytes = Sorts.integer(8);
        boolean sets = opcode.equals("G_MEMSET");
        Accesses from = Objects.requireNonNull(in(sketch, Repertoire.Space::isWritable));
        List<Object> sources = new ArrayList<>(List.of(
                base(),
                !sets
                        ? from.base()
                        : sketch.dice.oneIn(2) ? sketch.operands.constant(bytes) : sketch.operands.tame(bytes),
                sketch.operands.number(Sorts.integerLike(pointer), dice.between(0, dice.oneIn(4) ? 70 : 20))));
        if (!opcode.endsWith("INLINE")) {
            sources.add(0);
        }
        sources.add(suffix(access("store", bytes, 1 << dice.between(0, 4))
                + (sets ? "" : ", " + from.access("load", bytes, 1 << dice.between(0, 4)))));
        sketch.perform(opcode, sources.toArray());
    }

    private int alignment(LLT memory) {
        int least = memory.bytes() > 24 ? 2 : 0;
        return dice.oneIn(2)
                ? Math.min(16, Integer.highestOneBit(2 * memory.bytes() - 1))
                : 1 << dice.between(least, 4);
    }

    private String manner(String verb, LLT memory, int align) {
        if (!dice.oneIn(6)) {
            return verb;
        }
        boolean canBeAtomic = space.hasAtomics()
                && !memory.isVector()
                && List.of(8, 16, 32, 64).contains(memory.size())
                && align >= memory.bytes();
        return canBeAtomic && dice.oneIn(2)
                ? verb + " monotonic"
                : (dice.oneIn(4) ? "non-temporal " : "volatile ") + verb;
    }

    private String access(String manner, LLT memory, int align) {
        return access(manner, memory, "", align);
    }

    private String access(String manner, LLT memory, String source, int align) {
        return "(" + manner + " (" + sketch.spell(memory) + ")" + source + ", align " + align + ", addrspace "
                + space.number() + ")";
    }

    private static Sketch.Suffix suffix(String accesses) {
        return new Sketch.Suffix(":: " + accesses);
    }

    private Drawn base() {
        if (space.number() == sketch.catalog.stackSpace() && dice.oneIn(4)) {
            sketch.hasStackObject = true;
            return sketch.compute(pointer, "G_FRAME_INDEX", "%stack.0");
        }
        return dice.oneIn(24) ? sketch.operands.constant(pointer) : sketch.operands.tame(pointer);
    }

    private Drawn address(int align) {
        LLT offset = Sorts.integerLike(pointer);
        boolean isIndexed = dice.oneIn(3);
        Drawn address = isIndexed && dice.oneIn(2) ? sketch.with(Sketch.Lanes.UNIFORM, this::base) : base();
        if (isIndexed) {
            Drawn index = dice.oneIn(2)
                    ? sketch.operands.tame(Sorts.I32)
                    : sketch.operands.below(Sorts.I32, 1 << dice.among(4, 16, 31 - 1));
            index = offset == Sorts.I32 ? index : sketch.compute(offset, dice.oneIn(4) ? "G_SEXT" : "G_ZEXT", index);
            if (align > 1 && dice.oneIn(2)) {
                index = sketch.compute(
                        offset,
                        "G_SHL",
                        index,
                        sketch.operands.number(Sorts.I32, Integer.numberOfTrailingZeros(align)));
            }
            address = plus(address, index);
        }
        if (dice.oneIn(2)) {
            // An encoding's field ends at a power of two.
            long edge = (1L << dice.among(2, 4, 8, 10, 11, 12, 13, 16, 20, 23, 24, 31, 32))
                    + (long) align * dice.between(-2, 1);
            address = plus(address, sketch.operands.number(offset, (dice.oneIn(5) ? -edge : edge) & -align));
        }
        return address;
    }

    private Drawn plus(Drawn address, Drawn offset) {
        return sketch.compute(pointer, "G_PTR_ADD", address, offset);
    }
}
