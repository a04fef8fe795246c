package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.semantics.internal.value.Word;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Works a term out bit by bit, as diagrams. That settles most questions about sums, logic and shifts in a fraction of the
 * time that Z3 needs to start, whatever the quantifiers. A product or a call is any value, the same for equal operands.
 *
 * <p>Each method throws {@link Diagrams.TooLarge} where it cannot tell.
 */
final class Blasting {
    /** Each level costs a frame on the stack. */
    private static final int MOST_BITS = 2048;

    /** A call or a product, with the bits that it has where it is like no earlier one, and those that it has in all. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Application(Term term, Object what, List<int[]> arguments, int[] fresh, int[] bits) {}

    private final Diagrams logic;
    private final BitOrder order;
    private final Map<Term, int[]> done = new HashMap<>();
    private final List<Application> applications = new ArrayList<>();
    private final int root;

    /**
     * @param implied set wherever the bit is; the bits of unknowns that it settles are taken as known
     * @param anchors as for {@link BitOrder}; the calls of the first ones serve as models for later ones
     */
    Blasting(Term bit, Term implied, List<Term> anchors, int mostNodes) {
        logic = new Diagrams(mostNodes);
        order = new BitOrder(bit, anchors);
        if (order.size() > MOST_BITS) {
            throw new Diagrams.TooLarge();
        }
        if (order.includes(implied)) {
            settle(bitsOf(implied)[0]);
        }
        anchors.stream().filter(order::includes).forEach(this::bitsOf);
        root = bitsOf(bit)[0];
    }

    /** Most bits of an amount can only be clear, and many single bits have one value. They would lengthen every diagram. */
    private void settle(int premise) {
        done.keySet().removeIf(term -> !(term.form() instanceof Term.Unknown));
        applications.clear();
        done.replaceAll((unknown, bits) -> order.isAmount(unknown) || bits.length == 1
                ? each(bits.length, index -> settled(premise, bits[index]))
                : bits);
    }

    private int settled(int premise, int bit) {
        int ifSet = logic.and(premise, bit);
        return ifSet == Diagrams.FALSE ? Diagrams.FALSE : ifSet == premise ? Diagrams.TRUE : bit;
    }

    /** Whether nothing was taken for any value. */
    boolean isExact() {
        return applications.isEmpty();
    }

    private BitSet levelsOf(List<Term> unknowns) {
        BitSet levels = new BitSet();
        unknowns.forEach(unknown -> Arrays.stream(order.levelsOf(unknown)).forEach(levels::set));
        return levels;
    }

    /**
     * Whether the bit may be set whatever some unknowns are. Unless that is exact, only a no can be relied on.
     *
     * <p>The value of a call on those unknowns may be another for each choice of them.
     */
    boolean mayBeSet(List<Term> whatever) {
        if (root == Diagrams.FALSE || whatever.isEmpty()) {
            return root != Diagrams.FALSE;
        }
        BitSet levels = levelsOf(whatever);
        BitSet dependent = new BitSet();
        for (Application application : applications) {
            List<Integer> read = application.arguments.stream()
                    .flatMapToInt(Arrays::stream)
                    .boxed()
                    .toList();
            if (logic.dependOn(read, level -> levels.get(level) || dependent.get(level))) {
                Arrays.stream(application.fresh).map(logic::level).forEach(dependent::set);
            }
        }
        return logic.quantified(true, logic.quantified(false, root, dependent), levels) != Diagrams.FALSE;
    }

    /** Lists the values of an unknown with which the bit may be set, or returns null if they exceed a limit. */
    @Nullable
    List<Bits> values(Term unknown, int limit) {
        int[] levels = order.levelsOf(unknown);
        if (levels.length == 0) {
            return null;
        }
        BitSet others = levelsOf(List.of(unknown));
        others.flip(0, order.size());
        List<Bits> found = new ArrayList<>();
        list(logic.quantified(false, root, others), levels, levels.length - 1, BigInteger.ZERO, found, limit);
        return found.size() > limit ? null : found;
    }

    private void list(int diagram, int[] levels, int index, BigInteger value, List<Bits> found, int limit) {
        if (diagram == Diagrams.FALSE || found.size() > limit) {
            return;
        }
        if (index < 0) {
            found.add(Bits.of(levels.length, value));
        } else {
            list(logic.given(diagram, levels[index], false), levels, index - 1, value, found, limit);
            list(logic.given(diagram, levels[index], true), levels, index - 1, value.setBit(index), found, limit);
        }
    }

    private static int[] each(int width, IntUnaryOperator bit) {
        int[] bits = new int[width];
        Arrays.setAll(bits, bit);
        return bits;
    }

    private int[] bitsOf(Term term) {
        int[] bits = done.get(term);
        if (bits == null) {
            bits = BitOrder.isUnknown(term) ? unknown(term) : compute(term);
            done.put(term, bits);
        }
        return bits;
    }

    private int[] unknown(Term term) {
        int[] fresh = Arrays.stream(order.levelsOf(term)).map(logic::variable).toArray();
        if (term.form() instanceof Term.Unknown) {
            return fresh;
        }
        Object what = term.form() instanceof Term.Call call ? call.what() : ((Term.Binary) term.form()).op();
        List<int[]> arguments = term.operands().stream().map(this::bitsOf).toList();
        int[] bits = fresh;
        for (Application earlier : applications) {
            if (earlier.what.equals(what)
                    && earlier.fresh.length == fresh.length
                    && order.areSideBySide(earlier.term, term)) {
                int isSame = areSame(what, earlier.arguments, arguments);
                if (isSame == Diagrams.TRUE) {
                    return earlier.bits;
                }
                bits = choose(isSame, earlier.bits, bits);
            }
        }
        applications.add(new Application(term, what, arguments, fresh, bits));
        return bits;
    }

    private int areSame(Object what, List<int[]> some, List<int[]> others) {
        int all = Diagrams.TRUE;
        for (int index = 0; index < some.size(); index++) {
            all = logic.and(all, equal(some.get(index), others.get(index)));
        }
        return all != Diagrams.TRUE && (what == Word.Op.MUL || FloatTheory.commutes(what))
                ? logic.or(all, logic.and(equal(some.get(0), others.get(1)), equal(some.get(1), others.get(0))))
                : all;
    }

    private int[] compute(Term term) {
        int width = term.width();
        if (term.form() instanceof Term.Constant constant) {
            BigInteger number = constant.bits().unsigned();
            return each(width, index -> number.testBit(index) ? Diagrams.TRUE : Diagrams.FALSE);
        }
        if (term.operands().isEmpty()) {
            throw new Diagrams.TooLarge();
        }
        int[] a = bitsOf(term.operands().get(0));
        if (term.form() instanceof Term.Part part) {
            return Arrays.copyOfRange(a, part.offset(), part.offset() + width);
        }
        if (term.form() instanceof Term.Extension extension) {
            return each(
                    width,
                    index -> index < a.length ? a[index] : extension.signed() ? a[a.length - 1] : Diagrams.FALSE);
        }
        int[] b = bitsOf(term.operands().get(1));
        if (term.form() instanceof Term.Choice choice) {
            return choose(bitsOf(choice.condition())[0], a, b);
        }
        return term.form() instanceof Term.Binary binary
                ? compute(binary.op(), a, b)
                : each(width, index -> index < a.length ? a[index] : b[index - a.length]);
    }

    private int[] compute(Word.Op op, int[] a, int[] b) {
        return switch (op) {
            case AND -> each(a.length, index -> logic.and(a[index], b[index]));
            case OR -> each(a.length, index -> logic.or(a[index], b[index]));
            case XOR -> each(a.length, index -> logic.xor(a[index], b[index]));
            case ADD, SUB -> sum(op == Word.Op.SUB, a, b);
            case SHL, LSHR, ASHR -> shift(op, a, b);
            case EQ -> new int[] {equal(a, b)};
            case ULT, SLT -> new int[] {less(op == Word.Op.SLT, a, b)};
            case UDIV, UREM -> divide(op == Word.Op.UREM, a, b);
            case SDIV, SREM -> {
                int sign = a[a.length - 1];
                int[] result = divide(op == Word.Op.SREM, choose(sign, negate(a), a), b);
                yield choose(sign, negate(result), result);
            }
            case MUL -> throw new Diagrams.TooLarge();
        };
    }

    private int[] choose(int condition, int[] ifSet, int[] ifClear) {
        return each(ifSet.length, index -> logic.choose(condition, ifSet[index], ifClear[index]));
    }

    private int[] negate(int[] a) {
        return sum(true, new int[a.length], a);
    }

    private int[] sum(boolean subtracts, int[] a, int[] b) {
        int[] sum = new int[a.length];
        int carry = Diagrams.FALSE;
        for (int index = 0; index < a.length; index++) {
            int differs = logic.xor(a[index], b[index]);
            sum[index] = logic.xor(differs, carry);
            carry = subtracts ? logic.choose(differs, b[index], carry) : logic.choose(differs, carry, a[index]);
        }
        return sum;
    }

    private int equal(int[] a, int[] b) {
        int all = Diagrams.TRUE;
        for (int index = 0; index < a.length; index++) {
            all = logic.choose(logic.xor(a[index], b[index]), Diagrams.FALSE, all);
        }
        return all;
    }

    private int less(boolean signed, int[] a, int[] b) {
        int less = Diagrams.FALSE;
        for (int index = 0; index < a.length; index++) {
            less = logic.choose(
                    logic.xor(a[index], b[index]), signed && index == a.length - 1 ? a[index] : b[index], less);
        }
        return less;
    }

    private int[] shift(Word.Op op, int[] a, int[] amount) {
        int fill = op == Word.Op.ASHR ? a[a.length - 1] : Diagrams.FALSE;
        int[] shifted = a;
        int isTooFar = Diagrams.FALSE;
        for (int stage = 0; stage < amount.length; stage++) {
            if (stage >= Integer.SIZE - 1 || 1 << stage >= a.length) {
                isTooFar = logic.or(isTooFar, amount[stage]);
            } else {
                int[] from = shifted;
                int step = op == Word.Op.SHL ? -(1 << stage) : 1 << stage;
                shifted = choose(
                        amount[stage],
                        each(
                                a.length,
                                index -> index + step >= 0 && index + step < a.length ? from[index + step] : fill),
                        from);
            }
        }
        return choose(isTooFar, each(a.length, index -> fill), shifted);
    }

    /** Divides by a positive constant of at most a byte. */
    private int[] divide(boolean givesRemainder, int[] a, int[] b) {
        int[] divisor = Arrays.copyOf(b, Byte.SIZE + 1);
        int[] quotient = new int[a.length];
        int[] rest = new int[divisor.length];
        for (int index = a.length - 1; index >= 0; index--) {
            System.arraycopy(rest, 0, rest, 1, rest.length - 1);
            rest[0] = a[index];
            quotient[index] = logic.not(less(false, rest, divisor));
            rest = choose(quotient[index], sum(true, rest, divisor), rest);
        }
        return givesRemainder ? Arrays.copyOf(rest, a.length) : quotient;
    }
}
