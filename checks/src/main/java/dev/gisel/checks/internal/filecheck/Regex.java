package dev.gisel.checks.internal.filecheck;

import dev.gisel.checks.internal.filecheck.RegexParser.Anchor;
import dev.gisel.checks.internal.filecheck.RegexParser.Choice;
import dev.gisel.checks.internal.filecheck.RegexParser.Node;
import dev.gisel.checks.internal.filecheck.RegexParser.OneOf;
import dev.gisel.checks.internal.filecheck.RegexParser.Repeat;
import dev.gisel.checks.internal.filecheck.RegexParser.Sequence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression as an automaton that tells every place where a match from a given start can end. POSIX wants the
 * longest match, not the first, which rules out java.util.regex. An instance serves one thread.
 */
final class Regex {
    private static final int MAX_STATES = 20_000;

    /** Takes a byte, tests an anchor or forks; the state that does none of these accepts. */
    private static final class State {
        @Nullable
        BitSet bytes;

        @Nullable
        Anchor anchor;

        @Nullable
        State next;

        @Nullable
        State fork;

        int loop = -1;
        long lastRound;
    }

    /** Where each loop has been entered in one search. Entering it there again can find nothing new. */
    static final class Visits {
        private final BitSet[] places;
        private int origin;
        private int furthest = -1;

        private Visits(int loops) {
            places = new BitSet[loops];
            for (int i = 0; i < loops; i++) {
                places[i] = new BitSet();
            }
        }

        /** Tells that no match will start before {@code start} any more, which keeps the sets small. */
        void advanceTo(int start) {
            if (start > furthest) {
                for (BitSet set : places) {
                    set.clear();
                }
                origin = start;
            }
        }

        private boolean isFirst(int loop, int at) {
            boolean first = !places[loop].get(at - origin);
            places[loop].set(at - origin);
            furthest = Math.max(furthest, at);
            return first;
        }
    }

    private final State entry;
    private final ArrayDeque<State> pending = new ArrayDeque<>();
    private final List<State> waiting = new ArrayList<>();
    private int states;
    private int loops;
    private long round;

    Regex(String source, boolean ignoreCase) {
        entry = build(RegexParser.parse(source, ignoreCase), new State());
    }

    Visits newVisits() {
        return new Visits(loops);
    }

    /** Adds the end of each match from {@code start} to {@code ends}, the longest last. */
    void findEnds(Region in, int start, @Nullable Visits visits, IntArrayList ends) {
        pending.push(entry);
        for (int at = start; !pending.isEmpty(); at++) {
            if (settle(in, at, visits)) {
                ends.add(at);
            }
            for (int i = 0; i < waiting.size() && at < in.to(); i++) {
                State state = waiting.get(i);
                if (state.bytes != null && state.next != null && state.bytes.get(in.byteAt(at))) {
                    pending.push(state.next);
                }
            }
            waiting.clear();
        }
    }

    /** Follows the pending states until each waits for a byte, and returns whether one of them accepts. */
    private boolean settle(Region in, int at, @Nullable Visits visits) {
        round++;
        boolean accepts = false;
        for (State state = pending.poll(); state != null; state = pending.poll()) {
            if (state.lastRound == round || (state.loop >= 0 && visits != null && !visits.isFirst(state.loop, at))) {
                continue;
            }
            state.lastRound = round;
            if (state.next == null) {
                accepts = true;
            } else if (state.bytes != null) {
                waiting.add(state);
            } else if (state.anchor == null || holds(state.anchor, in, at)) {
                pending.push(state.next);
                if (state.fork != null) {
                    pending.push(state.fork);
                }
            }
        }
        return accepts;
    }

    private static boolean holds(Anchor anchor, Region in, int at) {
        int before = at == in.from() ? '\n' : in.byteAt(at - 1);
        int after = at == in.to() ? '\n' : in.byteAt(at);
        return switch (anchor) {
            case LINE_START -> before == '\n';
            case LINE_END -> after == '\n';
            case WORD_START -> !Bytes.isWord(before) && Bytes.isWord(after);
            case WORD_END -> Bytes.isWord(before) && !Bytes.isWord(after);
        };
    }

    /** Returns the first state of an automaton that matches {@code node} and goes on to {@code then}. */
    private State build(Node node, State then) {
        if (node instanceof Repeat repeat) {
            return buildRepeat(repeat, then);
        }
        State state = newState(then);
        if (node instanceof Sequence sequence) {
            State first = then;
            for (int i = sequence.parts().size() - 1; i >= 0; i--) {
                first = build(sequence.parts().get(i), first);
            }
            return first;
        } else if (node instanceof Choice choice) {
            state.next = build(choice.first(), then);
            state.fork = build(choice.second(), then);
        } else if (node instanceof OneOf oneOf) {
            state.bytes = oneOf.bytes();
        } else {
            state.anchor = (Anchor) node;
        }
        return state;
    }

    private State buildRepeat(Repeat repeat, State then) {
        State first = then;
        if (repeat.max() == RegexParser.UNBOUNDED) {
            first = newState(then);
            first.loop = loops++;
            first.fork = build(repeat.body(), first);
        }
        for (int i = repeat.min(); i < repeat.max(); i++) {
            State optional = newState(then);
            optional.fork = build(repeat.body(), first);
            first = optional;
        }
        for (int i = 0; i < repeat.min(); i++) {
            first = build(repeat.body(), first);
        }
        return first;
    }

    private State newState(State next) {
        if (++states > MAX_STATES) {
            throw RegexParser.invalid("with its counts written out it has more than " + MAX_STATES + " parts");
        }
        State state = new State();
        state.next = next;
        return state;
    }
}
