package dev.gisel.semantics.internal.prove;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Ordered binary decision diagrams. A diagram is the number of its root, and equal functions have equal numbers. */
final class Diagrams {
    static final int FALSE = 0;
    static final int TRUE = 1;

    /** The diagrams have outgrown their limit. */
    static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooLarge() {
            super(null, null, false, false);
        }
    }

    private static final int FIRST_SIZE = 1 << 10;

    /** Of the steps, only a few make a node. */
    private static final int STEPS_A_NODE = 8;

    private final int mostNodes;
    private long stepsLeft;

    /** For each node: its level, and the nodes for a clear and a set bit. Lower levels lie nearer the root. */
    private int[] nodes = new int[3 * FIRST_SIZE];

    private int[] table = new int[2 * FIRST_SIZE];

    /** Recent questions to {@link #choose}, each with its answer. */
    private int[] recent = new int[4 * FIRST_SIZE];

    private int count = 2;

    Diagrams(int mostNodes) {
        this.mostNodes = mostNodes;
        stepsLeft = (long) STEPS_A_NODE * mostNodes;
        nodes[3 * FALSE] = Integer.MAX_VALUE;
        nodes[3 * TRUE] = Integer.MAX_VALUE;
    }

    int variable(int level) {
        return node(level, FALSE, TRUE);
    }

    int level(int node) {
        return nodes[3 * node];
    }

    /** Returns what is left of a diagram once a variable, which lies no deeper than its root, has a value. */
    int given(int node, int level, boolean isSet) {
        return level(node) == level ? nodes[3 * node + (isSet ? 2 : 1)] : node;
    }

    private static int hash(int a, int b, int c) {
        int mixed = a * 0x9E3779B1 + b * 0x85EBCA77 + c * 0xC2B2AE3D;
        return mixed ^ mixed >>> 15;
    }

    private int slotOf(int level, int low, int high) {
        int slot = hash(level, low, high) & (table.length - 1);
        for (int at;
                (at = 3 * table[slot]) != 0
                        && (nodes[at] != level || nodes[at + 1] != low || nodes[at + 2] != high); ) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    private int node(int level, int low, int high) {
        if (low == high) {
            return low;
        }
        if (3 * count == nodes.length) {
            grow();
        }
        int slot = slotOf(level, low, high);
        if (table[slot] == 0) {
            nodes[3 * count] = level;
            nodes[3 * count + 1] = low;
            nodes[3 * count + 2] = high;
            table[slot] = count++;
        }
        return table[slot];
    }

    private void grow() {
        if (count >= mostNodes) {
            throw new TooLarge();
        }
        nodes = Arrays.copyOf(nodes, 4 * nodes.length);
        table = new int[4 * table.length];
        recent = new int[Math.min(4 * recent.length, 1 << 20)];
        for (int node = 2; node < count; node++) {
            table[slotOf(nodes[3 * node], nodes[3 * node + 1], nodes[3 * node + 2])] = node;
        }
    }

    int choose(int condition, int ifSet, int ifClear) {
        if (condition <= TRUE || ifSet == ifClear) {
            return condition == FALSE ? ifClear : ifSet;
        }
        if ((ifSet == TRUE || ifSet == condition) && (ifClear == FALSE || ifClear == condition)) {
            return condition;
        }
        int hash = hash(condition, ifSet, ifClear);
        int at = 4 * hash & (recent.length - 1);
        if (recent[at] == condition && recent[at + 1] == ifSet && recent[at + 2] == ifClear) {
            return recent[at + 3];
        }
        if (--stepsLeft < 0) {
            throw new TooLarge();
        }
        int top = Math.min(level(condition), Math.min(level(ifSet), level(ifClear)));
        int result = node(
                top,
                choose(given(condition, top, false), given(ifSet, top, false), given(ifClear, top, false)),
                choose(given(condition, top, true), given(ifSet, top, true), given(ifClear, top, true)));
        recent[at] = condition;
        recent[at + 1] = ifSet;
        recent[at + 2] = ifClear;
        recent[at + 3] = result;
        return result;
    }

    int not(int a) {
        return choose(a, FALSE, TRUE);
    }

    int and(int a, int b) {
        return choose(Math.min(a, b), Math.max(a, b), FALSE);
    }

    int or(int a, int b) {
        return choose(Math.min(a, b), TRUE, Math.max(a, b));
    }

    int xor(int a, int b) {
        return a == b ? FALSE : choose(Math.min(a, b), not(Math.max(a, b)), Math.max(a, b));
    }

    /** Whether any of some diagrams has a variable at one of some levels. */
    boolean dependOn(List<Integer> diagrams, Predicate<Integer> isAmong) {
        Deque<Integer> waiting = new ArrayDeque<>(diagrams);
        BitSet seen = new BitSet();
        while (!waiting.isEmpty()) {
            int node = waiting.pop();
            if (node > TRUE && !seen.get(node)) {
                if (isAmong.test(level(node))) {
                    return true;
                }
                seen.set(node);
                waiting.push(nodes[3 * node + 1]);
                waiting.push(nodes[3 * node + 2]);
            }
        }
        return false;
    }

    /** Returns where a diagram holds for all values of the variables at some levels, or else for any. */
    int quantified(boolean forAll, int diagram, BitSet levels) {
        int[] done = new int[count];
        Arrays.fill(done, -1);
        return quantified(forAll, diagram, levels, done);
    }

    private int quantified(boolean forAll, int node, BitSet levels, int[] done) {
        if (node <= TRUE) {
            return node;
        }
        if (done[node] < 0) {
            int level = level(node);
            int low = quantified(forAll, given(node, level, false), levels, done);
            int high = quantified(forAll, given(node, level, true), levels, done);
            done[node] = !levels.get(level) ? node(level, low, high) : forAll ? and(low, high) : or(low, high);
        }
        return done[node];
    }
}
