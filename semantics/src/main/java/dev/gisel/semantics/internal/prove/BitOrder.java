package dev.gisel.semantics.internal.prove;

import dev.gisel.semantics.internal.value.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An order of the bits of unknowns in which diagrams stay small. Bits that meet in sums and comparisons lie side by side,
 * the highest first. Whatever decides the amount of a shift lies above all others. A call counts as unknown.
 */
final class BitOrder {
    /** Where a term's lowest bit lies. */
    private record Place(boolean isAbove, int offset) {
        Place plus(int bits) {
            return new Place(isAbove, offset + bits);
        }
    }

    private record Bit(Term of, int index, int tier, int position) {}

    private final Set<Term> all = new LinkedHashSet<>();
    private final Map<Term, Place> places = new HashMap<>();
    private final Map<Term, Integer> heights = new HashMap<>();
    private final List<Term> unknowns = new ArrayList<>();
    private final Map<Term, int[]> levels = new HashMap<>();

    /** @param anchors words whose bits should lie as they stand */
    BitOrder(Term root, List<Term> anchors) {
        collect(root, all);
        for (Term term : all) {
            if (isShift(term)) {
                Set<Term> amount = new LinkedHashSet<>();
                collect(term.operands().get(1), amount);
                amount.forEach(part -> places.putIfAbsent(part, new Place(true, 0)));
            }
        }
        anchors.stream().filter(all::contains).forEach(anchor -> place(anchor, new Place(false, 0)));
        // From the results back, the operands of a call go where its value is.
        List<Term> calls = new ArrayList<>(
                all.stream().filter(term -> term.form() instanceof Term.Call).toList());
        Collections.reverse(calls);
        calls.forEach(call -> placeOperands(call, places.get(call)));
        for (boolean isLastPass : List.of(false, true)) {
            all.stream()
                    .filter(BitOrder::startsAnew)
                    .forEach(term -> placeOperands(term, isLastPass ? new Place(false, 0) : null));
        }
        all.stream().filter(BitOrder::isUnknown).forEach(unknowns::add);
        all.forEach(this::placeCondition);
        number();
    }

    static boolean isUnknown(Term term) {
        return term.form() instanceof Term.Unknown
                || term.form() instanceof Term.Call
                || (term.form() instanceof Term.Binary binary && isHard(binary));
    }

    private static boolean isHard(Term.Binary binary) {
        return switch (binary.op()) {
            case MUL -> true;
            case UDIV, SDIV, UREM, SREM ->
                !(binary.right().form() instanceof Term.Constant divisor)
                        || divisor.bits().isZero()
                        || divisor.bits().unsigned().bitLength() > Byte.SIZE
                        || divisor.bits().isNegative();
            default -> false;
        };
    }

    private static boolean isShift(Term term) {
        return term.form() instanceof Term.Binary binary
                && (binary.op() == Word.Op.SHL || binary.op() == Word.Op.LSHR || binary.op() == Word.Op.ASHR);
    }

    /** Whether the place of a term says nothing of where its operands belong. */
    private static boolean startsAnew(Term term) {
        return term.form() instanceof Term.Call
                || (term.form() instanceof Term.Binary binary && binary.left().width() != term.width());
    }

    private static void collect(Term term, Set<Term> found) {
        if (!found.contains(term)) {
            term.operands().forEach(operand -> collect(operand, found));
            found.add(term);
        }
    }

    /** Returns how far above a term's lowest bit that of an operand lies. */
    private static int offsetOf(Term term, int operand) {
        if (term.form() instanceof Term.Binary shift
                && isShift(term)
                && shift.right().form() instanceof Term.Constant amount) {
            return (shift.op() == Word.Op.SHL ? 1 : -1) * amount.bits().atMost(term.width());
        }
        return term.form() instanceof Term.Part part
                ? -part.offset()
                : term.form() instanceof Term.Join join ? operand * join.low().width() : 0;
    }

    /** Single bits are left to the comparisons that make them. */
    private static List<Term> aligned(Term term) {
        return startsAnew(term) || term.width() == 1 ? List.of() : term.operands();
    }

    private void place(Term term, Place place) {
        if (places.putIfAbsent(term, place) == null) {
            List<Term> operands = aligned(term);
            for (int index = 0; index < operands.size(); index++) {
                place(operands.get(index), place.plus(offsetOf(term, index)));
            }
        }
    }

    private void placeOperands(Term term, @Nullable Place otherwise) {
        Set<Term> seen = new HashSet<>();
        Place place = null;
        for (Term operand : term.operands()) {
            place = lowerOf(place, implied(operand, seen));
        }
        Place chosen = place == null ? otherwise : place;
        if (chosen != null) {
            term.operands().forEach(operand -> place(operand, chosen));
        }
    }

    private static @Nullable Place lowerOf(@Nullable Place first, @Nullable Place second) {
        return first == null || (second != null && first.isAbove && !second.isAbove) ? second : first;
    }

    /** Returns the place that a term has, or that its parts give it. */
    private @Nullable Place implied(Term term, Set<Term> seen) {
        if (term.width() == 1 || term.form() instanceof Term.Constant || !seen.add(term)) {
            return null;
        }
        Place place = places.get(term);
        List<Term> operands = place != null
                ? List.of()
                : isShift(term) ? List.of(term.operands().get(0)) : aligned(term);
        for (int index = 0; index < operands.size(); index++) {
            Place inner = implied(operands.get(index), seen);
            place = lowerOf(place, inner == null ? null : inner.plus(-offsetOf(term, index)));
        }
        return place;
    }

    /** A single bit lies right above the highest word that it picks, so that elements stay apart. */
    private void placeCondition(Term term) {
        Place place = places.get(term);
        if (place != null && !place.isAbove && term.width() > 1) {
            term.operands().forEach(operand -> raise(operand, place.offset + term.width()));
        }
    }

    private void raise(Term bit, int position) {
        if (bit.width() == 1 && !isAmount(bit) && heights.getOrDefault(bit, Integer.MIN_VALUE) < position) {
            heights.put(bit, position);
            bit.operands().forEach(operand -> raise(operand, position));
        }
    }

    private void number() {
        List<Bit> bits = new ArrayList<>();
        for (Term unknown : unknowns) {
            Place place = places.getOrDefault(unknown, new Place(false, 0));
            levels.put(unknown, new int[unknown.width()]);
            Integer height = heights.get(unknown);
            for (int index = 0; index < unknown.width(); index++) {
                // Doubling leaves room between two bits of the words.
                bits.add(
                        height != null
                                ? new Bit(unknown, index, 2, 2 * height - 1)
                                : new Bit(
                                        unknown,
                                        index,
                                        unknown.width() == 1 ? 0 : place.isAbove ? 1 : 2,
                                        2 * (place.offset + index)));
            }
        }
        bits.sort(Comparator.comparingInt(Bit::tier).thenComparingInt(bit -> -bit.position));
        for (int level = 0; level < bits.size(); level++) {
            levelsOf(bits.get(level).of)[bits.get(level).index] = level;
        }
    }

    boolean includes(Term term) {
        return all.contains(term);
    }

    /** Whether the operands of two calls can be compared in a small diagram. */
    boolean areSideBySide(Term one, Term other) {
        return Objects.equals(places.get(one), places.get(other))
                && Objects.equals(
                        places.get(one.operands().get(0)),
                        places.get(other.operands().get(0)));
    }

    boolean isAmount(Term unknown) {
        Place place = places.get(unknown);
        return place != null && place.isAbove;
    }

    int size() {
        return unknowns.stream().mapToInt(Term::width).sum();
    }

    /** Returns the level of each bit; none, if the unknown plays no part. */
    int[] levelsOf(Term unknown) {
        return levels.getOrDefault(unknown, new int[0]);
    }
}
