package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.internal.module.IrText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A basic block. Iterating over it allows erasing the current instruction, and skips what is inserted right after it. */
public final class Block implements Iterable<Instr> {
    /** The probability of an edge that is always taken. */
    public static final long CERTAIN = 1L << 31;

    private static final long UNKNOWN = -1;
    private static final long ORDER_GAP = 1L << 32;

    /** A physical register that is live on entry; {@code lanes} is -1 for all of it. */
    public record LiveIn(Reg reg, long lanes) {}

    private final MachineFunction function;
    private final int number;
    final Neighbours successors = new Neighbours();
    private long[] probabilities = new long[2];
    private final Neighbours predecessors = new Neighbours();
    private final List<LiveIn> liveIns = new ArrayList<>();
    private String label = "";
    private SourceLine origin = SourceLine.NONE;
    private @Nullable Instr first;
    private @Nullable Instr last;
    /** All instructions up to this one are known to be phis. */
    private @Nullable Instr phisUpTo;

    @Nullable
    Block previousInLayout;

    @Nullable
    Block nextInLayout;

    Block(MachineFunction function, int number) {
        this.function = function;
        this.number = number;
    }

    public MachineFunction function() {
        return function;
    }

    /** Returns a number below {@link MachineFunction#blockNumberLimit()}, in the order of creation. */
    public int number() {
        return number;
    }

    /** Returns what follows the number in the block's heading, such as {@code .entry (align 16)}. */
    public String label() {
        return label;
    }

    public SourceLine origin() {
        return origin;
    }

    public void setHeading(String newLabel, SourceLine line) {
        label = newLabel;
        origin = line;
    }

    /** Makes this the rest of a block that was split: it names the same IR block, without attributes such as alignment. */
    public void continues(Block head) {
        int attributes = head.label.indexOf(" (");
        if (attributes < 0) {
            setHeading(head.label, head.origin);
            return;
        }
        String first = IrText.split(head.label.substring(attributes + 2, head.label.length() - 1), ',')
                .get(0);
        setHeading(
                head.label.substring(0, attributes) + (first.startsWith("%ir-block.") ? " (" + first + ")" : ""),
                head.origin);
    }

    public @Nullable Block nextInLayout() {
        return nextInLayout;
    }

    public @Nullable Block previousInLayout() {
        return previousInLayout;
    }

    public @Nullable Instr first() {
        return first;
    }

    public @Nullable Instr last() {
        return last;
    }

    /** Returns the first instruction that is no phi, or null for the block's end. */
    public @Nullable Instr firstNonPhi() {
        Instr instr = phisUpTo == null ? first : phisUpTo.next;
        while (instr != null && instr.isPhi()) {
            phisUpTo = instr;
            instr = instr.next;
        }
        return instr;
    }

    /** Returns the first of the terminators that end the block, or null for the block's end. */
    public @Nullable Instr firstTerminator() {
        Instr found = null;
        for (Instr instr = last; instr != null && (instr.isTerminator() || instr.isDebug()); instr = instr.previous) {
            found = instr.isTerminator() ? instr : found;
        }
        return found;
    }

    /** Returns a snapshot of the instructions. */
    public List<Instr> instrs() {
        List<Instr> instrs = new ArrayList<>();
        for (Instr instr = first; instr != null; instr = instr.next) {
            instrs.add(instr);
        }
        return instrs;
    }

    @Override
    public Iterator<Instr> iterator() {
        return new Iterator<>() {
            private @Nullable Instr coming = first;

            @Override
            public boolean hasNext() {
                return coming != null;
            }

            @Override
            public Instr next() {
                Instr current = coming;
                if (current == null) {
                    throw new NoSuchElementException();
                }
                coming = current.next;
                return current;
            }
        };
    }

    /** Inserts a new instruction before another, or at the end for null. */
    public void insert(Instr instr, @Nullable Instr before) {
        if (instr.block != null) {
            throw new IllegalStateException("already inserted: " + instr);
        }
        place(instr, before);
        instr.linkOperands();
        function.notifyInserted(instr);
    }

    /** Moves an instruction of any block here, before another or to the end for null. Listeners are not told. */
    public void move(Instr instr, @Nullable Instr before) {
        if (instr != before) {
            instr.block().remove(instr);
            place(instr, before);
        }
    }

    private void place(Instr instr, @Nullable Instr before) {
        if (before != null && before.block != this) {
            throw new IllegalStateException("the insertion point is not in " + this + ": " + before);
        }
        instr.block = this;
        join(before == null ? last : before.previous, instr);
        join(instr, before);
        assignOrder(instr);
        noteOpcodeOf(instr);
    }

    void noteOpcodeOf(Instr instr) {
        if (phisUpTo != null && !instr.isPhi() && instr.order <= phisUpTo.order) {
            phisUpTo = instr.previous;
        }
    }

    void remove(Instr instr) {
        if (instr == phisUpTo) {
            phisUpTo = instr.previous;
        }
        join(instr.previous, instr.next);
        instr.block = null;
        instr.previous = null;
        instr.next = null;
    }

    private void join(@Nullable Instr earlier, @Nullable Instr later) {
        if (earlier == null) {
            first = later;
        } else {
            earlier.next = later;
        }
        if (later == null) {
            last = earlier;
        } else {
            later.previous = earlier;
        }
    }

    // Where there is no room, the shortest run with a gap above its length squared is spread out: amortized O(log n).
    private static void assignOrder(Instr instr) {
        long low = instr.previous == null ? 0 : instr.previous.order;
        long count = 1;
        Instr end = instr.next;
        while (end != null && end.order - low <= count * count) {
            end = end.next;
            count++;
        }
        long step = end == null ? ORDER_GAP : (end.order - low) / (count + 1);
        for (Instr at = instr; at != null && at != end; at = at.next) {
            low += step;
            at.order = low;
        }
    }

    /** Returns the list itself, which may be changed. */
    public List<LiveIn> liveIns() {
        return liveIns;
    }

    public boolean hasLiveIn(Reg reg) {
        for (LiveIn liveIn : liveIns) {
            if (liveIn.reg == reg) {
                return true;
            }
        }
        return false;
    }

    public void addLiveIn(Reg reg) {
        liveIns.add(new LiveIn(reg, -1));
    }

    public List<Block> successors() {
        return successors;
    }

    public List<Block> predecessors() {
        return predecessors;
    }

    /** Adds an edge that shares with its like whatever probability the others leave. */
    public void addSuccessor(Block successor) {
        addSuccessor(successor, UNKNOWN);
    }

    public void addSuccessor(Block successor, long probability) {
        if (successors.size() == probabilities.length) {
            probabilities = Arrays.copyOf(probabilities, 2 * probabilities.length);
        }
        probabilities[successors.size()] = probability;
        successors.append(successor);
        successor.predecessors.append(this);
    }

    public void removeSuccessor(Block successor) {
        int index = successors.indexOf(successor);
        successors.drop(index);
        System.arraycopy(probabilities, index + 1, probabilities, index, successors.size() - index);
        successor.predecessors.drop(successor.predecessors.indexOf(this));
    }

    /** Returns the probability of the edge at this index of {@link #successors()}, out of {@link #CERTAIN}. */
    public long probability(int index) {
        if (probabilities[index] != UNKNOWN) {
            return probabilities[index];
        }
        long left = CERTAIN;
        int sharers = 0;
        for (int edge = 0; edge < successors.size(); edge++) {
            long probability = probabilities[edge];
            left -= probability == UNKNOWN ? 0 : probability;
            sharers += probability == UNKNOWN ? 1 : 0;
        }
        return Math.max(0, left) / sharers;
    }

    /** Gives all outgoing edges to another block, and makes the successors' phis name that block. */
    public void transferSuccessorsTo(Block other) {
        while (!successors.isEmpty()) {
            Block successor = successors.get(0);
            other.addSuccessor(successor, probabilities[0]);
            removeSuccessor(successor);
            for (Instr phi = successor.first; phi != null && phi.isPhi(); phi = phi.next) {
                for (int index = 2; index < phi.operandCount(); index += 2) {
                    if (phi.operand(index).block() == this) {
                        phi.setOperand(index, Operand.of(other));
                    }
                }
            }
        }
    }

    /** Returns the successors that the instructions imply: the blocks that they name, then the one fallen into. */
    public List<Block> impliedSuccessors() {
        Set<Block> implied = new LinkedHashSet<>();
        boolean fallsThrough = true;
        for (Instr instr = first; instr != null; instr = instr.next) {
            fallsThrough = instr.isDebug() ? fallsThrough : !instr.is(OpcodeInfo.Trait.BARRIER);
            for (int index = 0; index < instr.operandCount() && !instr.isPhi(); index++) {
                if (instr.operand(index).kind() == Operand.Kind.BLOCK) {
                    implied.add(instr.operand(index).block());
                }
            }
        }
        if (fallsThrough && nextInLayout != null) {
            implied.add(nextInLayout);
        }
        return new ArrayList<>(implied);
    }

    @Override
    public String toString() {
        return "%bb." + number;
    }
}
