package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.rewrite.internal.match.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One opcode or intrinsic with the sorts of its operands. It finds types that fit, and writes the instruction. */
final class Operation implements Figure {
    private static final int TRIES = 24;

    /**
     * A result or operand that is a register.
     *
     * @param name slots of one name have one type
     * @param fixed its only type, if it has but one
     * @param role what its value should be like, or empty
     * @param repeats whether there are as many as make up the other type
     */
    record Slot(String name, Sorts.Sort sort, @Nullable LLT fixed, String role, boolean repeats) {}

    /**
     * What several opcodes share.
     *
     * @param slots the registers, results first
     * @param sources for each operand, empty for a register, or else which kind of immediate it is
     */
    record Row(List<Slot> slots, int results, List<String> sources, Relation relation) {}

    final String name;
    final Row row;
    /** Whether the interpreter gives no verdict on it. */
    final boolean isUnjudged;

    private final Opcode opcode;
    private final String text;
    private final boolean isTotal;
    private final boolean isCostly;
    private final List<String> flags;

    /** The text is how MIR writes it. A total operation gives defined bits for all defined operands. */
    Operation(String name, Opcode opcode, String text, Row row, boolean isTotal, boolean isUnjudged, boolean isCostly) {
        this.isCostly = isCostly;
        this.name = name;
        this.opcode = opcode;
        this.text = text;
        this.row = row;
        this.isTotal = isTotal;
        this.isUnjudged = isUnjudged;
        flags = Operations.flagsOf(name, opcode, row);
    }

    @Nullable
    LLT[] unknownTypes() {
        return new LLT[row.slots.size()];
    }

    /** Returns types for all slots, in which those that are known differ at most in kind; or null if it finds none. */
    LLT @Nullable [] types(Sketch sketch, @Nullable LLT[] known) {
        Map<String, LLT> given = new LinkedHashMap<>();
        for (int index = 0; index < known.length; index++) {
            Slot slot = row.slots.get(index);
            LLT type = known[index];
            LLT adopted = slot.fixed != null ? slot.fixed : type == null ? null : slot.sort.adopt(type);
            if (adopted != null) {
                given.putIfAbsent(slot.name, adopted);
            }
            if (type != null
                    && (adopted == null
                            || !isModest(adopted)
                            || Objects.requireNonNull(given.get(slot.name)).plain() != type.plain())) {
                return null;
            }
        }
        for (int tries = 0; tries < TRIES; tries++) {
            LLT[] types = complete(sketch, new LinkedHashMap<>(given));
            if (types != null && row.relation.holds(types) && sketch.catalog.repertoire.admits(name, List.of(types))) {
                return types;
            }
        }
        return null;
    }

    private LLT @Nullable [] complete(Sketch sketch, Map<String, LLT> chosen) {
        LLT[] types = new LLT[row.slots.size()];
        for (int index = 0; index < types.length; index++) {
            Slot slot = row.slots.get(index);
            LLT type = chosen.get(slot.name);
            if (type == null) {
                type = slot.sort.adopt(beside(sketch, slot, firstOf(chosen)));
                if (type == null || !isModest(type)) {
                    return null;
                }
                chosen.put(slot.name, type);
            }
            types[index] = type;
        }
        return types;
    }

    /** An index says nothing of the other types. */
    private @Nullable LLT firstOf(Map<String, LLT> chosen) {
        for (Slot slot : row.slots) {
            if (!slot.role.equals("index") && chosen.containsKey(slot.name)) {
                return chosen.get(slot.name);
            }
        }
        return null;
    }

    private boolean isModest(LLT type) {
        if (isCostly) {
            return type.count() <= 3 && type.size() <= (type.isVector() ? 128 : 200);
        }
        boolean computes = row.relation.isLanewise && row.slots.get(0).sort != Sorts.Sort.ANY;
        return computes ? type.size() <= 384 && type.count() <= 9 : Sorts.isModest(type);
    }

    private LLT beside(Sketch sketch, Slot slot, @Nullable LLT other) {
        Sorts sorts = sketch.sorts;

        if (other == null) {
            return sorts.draw(
                    slot.sort, row.relation.isLanewise || sketch.dice.oneIn(3) ? sorts.count() : sorts.length());
        }
        if (!row.relation.isLanewise) {
            return sketch.dice.oneIn(8) ? sorts.draw(slot.sort, 1) : sorts.reshaped(other);
        }
        return sketch.dice.oneIn(2) || other.elementSize() == 1 || slot.sort == Sorts.Sort.BOOL
                ? sorts.draw(slot.sort, other.count())
                : sorts.resized(other);
    }

    /** Mostly reads a value that nothing has read yet, so that chains grow. */
    @Override
    public void addTo(Sketch sketch) {
        List<Drawn> unread = new ArrayList<>(sketch.visible);
        unread.removeIf(value -> value.isRead || !sketch.operands.suits(value));
        if (!unread.isEmpty() && row.slots.size() > row.results && !sketch.dice.oneIn(5)) {
            Drawn value = sketch.dice.pickLate(unread);
            for (int tries = 0; tries < 2; tries++) {
                int slot = sketch.dice.between(row.results, row.slots.size() - 1);
                @Nullable LLT[] known = unknownTypes();
                known[slot] = value.type();
                LLT[] types = row.slots.get(slot).role.isEmpty() ? types(sketch, known) : null;
                if (types != null) {
                    write(sketch, types, slot, value).forEach(sketch::offer);
                    return;
                }
            }
        }
        addIf(sketch, types -> true);
    }

    /** Adds it with types that meet a condition, if it finds some. */
    void addIf(Sketch sketch, Predicate<LLT[]> condition) {
        for (int tries = 0; tries < TRIES; tries++) {
            LLT[] types = types(sketch, unknownTypes());
            if (types != null && condition.test(types)) {
                write(sketch, types, -1, null).forEach(sketch::offer);
                return;
            }
        }
    }

    @Nullable
    Drawn giving(Sketch sketch, LLT type) {
        @Nullable LLT[] known = unknownTypes();
        known[0] = type;
        LLT[] types = types(sketch, known);
        if (types == null) {
            return null;
        }
        List<Drawn> results = write(sketch, types, -1, null);
        return results.get(row.slots.get(0).repeats ? sketch.dice.between(0, results.size() - 1) : 0);
    }

    /** Returns how many registers a slot stands for. */
    int repeats(int slot, LLT[] types) {
        return !row.slots.get(slot).repeats
                ? 1
                : row.relation == Relation.PACKS ? types[0].count() : types[1 - slot].size() / types[slot].size();
    }

    private List<Drawn> write(Sketch sketch, LLT[] types, int pinnedSlot, @Nullable Drawn pinned) {
        List<Object> sources = new ArrayList<>();
        int slot = row.results;
        for (String immediate : row.sources) {
            if (!immediate.isEmpty()) {
                sources.add(Immediates.draw(immediate, sketch.dice, types));
                continue;
            }
            int times = repeats(slot, types);
            int pinnedAt = slot == pinnedSlot ? sketch.dice.between(0, times - 1) : -1;
            for (int time = 0; time < times; time++) {
                sources.add(
                        pinned != null && time == pinnedAt
                                ? sketch.as(types[slot], pinned)
                                : times > 4 && !sketch.dice.oneIn(4)
                                        ? sketch.operands.tame(types[slot])
                                        : operand(sketch, slot, types));
            }
            slot++;
        }
        return write(sketch, types, drawFlags(sketch.dice, types, 6), sources);
    }

    List<Drawn> write(Sketch sketch, LLT[] types, Set<String> chosenFlags, List<Object> sources) {
        List<LLT> results = new ArrayList<>();
        for (int slot = 0; slot < row.results; slot++) {
            results.addAll(Collections.nCopies(repeats(slot, types), types[slot]));
        }
        String operation = chosenFlags.isEmpty() ? text : String.join(" ", chosenFlags) + " " + text;
        boolean keepsUniform = opcode instanceof Generic generic && !generic.isIntrinsic() && !isUnjudged;
        return sketch.add(results, operation, sources, keepsUniform, isTotal && chosenFlags.isEmpty());
    }

    /** Returns a value that suits a slot's role. */
    Drawn operand(Sketch sketch, int slot, LLT[] types) {
        Operands operands = sketch.operands;
        LLT type = types[slot];
        return switch (row.slots.get(slot).role) {
            case "amount" -> operands.below(type, types[0].elementSize());
            case "field" -> operands.below(type, types[0].elementSize() / 2 + 1);
            case "index" -> operands.below(type, Math.max(types[0].count(), types[1].count()));
            case "divisor" -> sketch.dice.oneIn(2) ? operands.constant(type) : operands.tame(type);
            case "nonzero" ->
                sketch.compute(
                        type,
                        "G_OR",
                        operands.any(type),
                        operands.splat(
                                type, Bits.oneBit(type.elementSize(), sketch.dice.between(0, type.elementSize() - 1))));
            case "tame" -> operands.tame(type);
            case "uniform" -> sketch.with(Sketch.Lanes.UNIFORM, () -> operands.tame(type));
            default -> operands.any(type);
        };
    }

    /** Returns some flags, once in so many times. */
    Set<String> drawFlags(Dice dice, LLT[] types, int odds) {
        Set<String> chosen = new LinkedHashSet<>();
        // Passes pack small elements by logic, through which one's poison would seem to reach the next.
        if (flags.isEmpty() || (types[0].isVector() && types[0].elementSize() < 32 && !Sorts.isFloat(types[0]))) {
            return chosen;
        }
        if (dice.oneIn(odds) && (opcode != Generic.G_SELECT || Sorts.isFloat(types[0]))) {
            for (int count = dice.between(1, (flags.size() + 1) / 2); count > 0; count--) {
                chosen.add(dice.pick(flags));
            }
        }
        return chosen;
    }

    boolean takesFlag(String flag) {
        return flags.contains(flag) || (flags.contains("contract") && Operations.LOOSE_FLAGS.contains(flag));
    }

    /** Returns what a rule's condition may ask of it, or null for an intrinsic or an opcode of the target. */
    @Nullable
    Query query(LLT[] types) {
        if (!(opcode instanceof Generic generic) || generic.isIntrinsic()) {
            return null;
        }
        Map<String, LLT> distinct = new LinkedHashMap<>();
        for (int slot = 0; slot < types.length; slot++) {
            distinct.put(row.slots.get(slot).name, types[slot]);
        }
        return Query.of(generic, distinct.values().toArray(new LLT[0]));
    }
}
