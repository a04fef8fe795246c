package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import java.util.function.Predicate;

/** What must hold among the types of an operation's registers, results first. */
enum Relation {
    LANEWISE(true, types -> true),
    WIDER(true, types -> types[0].size() > types[1].size()),
    NARROWER(true, types -> types[0].size() < types[1].size()),
    SAME_SIZE(true, types -> types[0].size() == last(types).size()),
    /** The last one is an amount of the first one's bits. */
    AMOUNT(true, types -> counts(last(types), types[0])),
    COUNT(true, types -> counts(types[0], types[1])),
    OVER_A_BIT(true, types -> types[0].elementSize() > 1),
    HALFWORDS(true, types -> types[0].elementSize() % 16 == 0),
    SCALAR(true, types -> !types[0].isVector()),
    ONE_CONDITION(false, types -> types[0].isVector() && !types[1].isVector()),
    CAST(false, types -> types[0].size() == types[1].size() && types[0].plain() != types[1].plain()),
    MERGES(false, types -> types[0].isScalar() && types[1].isScalar() && isPart(types[1], types[0])),
    LISTS(false, types -> types[0].isVector() && types[1] == types[0].element()),
    PACKS(false, types -> types[0].plain() == LLT.V2S16 && types[1] == Sorts.I32),
    CONCATENATES(
            false,
            types -> types[1].isVector() && types[0].element() == types[1].element() && isPart(types[1], types[0])),
    SPLITS(
            false,
            types -> isPart(types[0], types[1])
                    && (types[1].isVector()
                            ? types[0].element() == types[1].element()
                            : types[0] == Sorts.integerLike(types[0].element())
                                    && types[1] == Sorts.integerLike(types[1]))),
    PICKS(false, types -> last(types).isVector() && types[0] == last(types).element()),
    PICKS_AT(false, types -> types[1].isVector() && types[0] == types[1].element()),
    PLACES(false, types -> types[0].isVector() && types[2] == types[0].element()),
    SHUFFLES(false, types -> types[0].isVector() && types[1].isVector() && types[0].element() == types[1].element()),
    EXTRACTS(false, types -> isField(types[0], types[1])),
    INSERTS(false, types -> isField(types[2], types[0]));

    /** Whether all the types have as many elements. */
    final boolean isLanewise;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a lambda without state.
    private final Predicate<LLT[]> test;

    Relation(boolean isLanewise, Predicate<LLT[]> test) {
        this.isLanewise = isLanewise;
        this.test = test;
    }

    boolean holds(LLT[] types) {
        for (LLT type : types) {
            if (isLanewise && type.count() != types[0].count()) {
                return false;
            }
        }
        return test.test(types);
    }

    private static LLT last(LLT[] types) {
        return types[types.length - 1];
    }

    private static boolean counts(LLT count, LLT of) {
        int bits = count.elementSize();
        return bits == of.elementSize() || bits == 16 || bits == 32 || bits == 64;
    }

    private static boolean isPart(LLT part, LLT whole) {
        return part.size() < whole.size() && whole.size() % part.size() == 0 && whole.size() / part.size() <= 33;
    }

    private static boolean isField(LLT part, LLT whole) {
        return part.size() < whole.size() && (whole.isVector() ? part.element() == whole.element() : part.isScalar());
    }
}
