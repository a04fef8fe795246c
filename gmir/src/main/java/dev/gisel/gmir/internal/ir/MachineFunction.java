package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.module.Yaml;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A function in MIR. One thread at a time works on it. */
public final class MachineFunction {
    /** The flags of a function's heading that passes read or set. */
    public enum Property {
        LEGALIZED("legalized"),
        REG_BANK_SELECTED("regBankSelected"),
        SELECTED("selected"),
        FAILED_ISEL("failedISel"),
        TRACKS_REG_LIVENESS("tracksRegLiveness");

        private final String key;

        Property(String key) {
            this.key = key;
        }

        public String key() {
            return key;
        }
    }

    /** A physical register that the function receives, and the virtual one that holds it, if one does. */
    public record LiveIn(Reg physical, @Nullable Reg virtual) {}

    /** How many operands are made or gone through between two reports to the growth watch. */
    public static final int SLOTS_BETWEEN_REPORTS = 1 << 13;

    private final SourceLine origin;
    private final IrFunction ir;
    private final Subtarget subtarget;
    private final Release release;
    private final Fields fields;
    private final Set<Property> properties = EnumSet.noneOf(Property.class);
    private final List<Reg> regs = new ArrayList<>();
    private final List<LiveIn> liveIns = new ArrayList<>();
    private final Map<Reg, Yaml> regDetails = new HashMap<>();
    /** Each class, followed by its object. They are too few to hash. */
    private Object[] attachments = {};

    private ChangeListener[] listeners = {};
    private @Nullable Block firstBlock;
    private @Nullable Block lastBlock;
    private boolean optimized = true;
    private Predicate<Correction> corrections = correction -> true;
    private int blockCount;
    private int instrCount;
    private @Nullable Consumer<SourceLine> growthWatch;
    private int unreportedSlots;

    public MachineFunction(SourceLine origin, IrFunction ir, Subtarget subtarget, Fields fields) {
        this.origin = origin;
        this.ir = ir;
        this.subtarget = subtarget;
        this.release = subtarget.target().release();
        this.fields = fields;
    }

    public String name() {
        return ir.name();
    }

    /** Returns the line that names the function. */
    public SourceLine origin() {
        return origin;
    }

    /** Returns the function of this name in the file's IR module; a plain one if the file has no module. */
    public IrFunction ir() {
        return ir;
    }

    public Subtarget subtarget() {
        return subtarget;
    }

    public Release release() {
        return release;
    }

    public Target target() {
        return subtarget.target();
    }

    /** Returns the heading's fields that have no accessor here: frame, stack, machine function info and so on. */
    public Fields fields() {
        return fields;
    }

    public boolean is(Property property) {
        return properties.contains(property);
    }

    public void set(Property property) {
        properties.add(property);
    }

    /** False under {@code -O0}, where analyses look less far. */
    public boolean isOptimized() {
        return optimized;
    }

    public void setOptimized(boolean on) {
        optimized = on;
    }

    /** Whether to differ from LLVM here. A yes is reported to the user, so ask last, where the two results do differ. */
    public boolean corrects(Correction correction) {
        return corrections.test(correction);
    }

    public void setCorrections(Predicate<Correction> decider) {
        corrections = decider;
    }

    /** Returns the function's one object of a class, which the maker makes on first use. */
    public <T> T attachment(Class<T> kind, Function<MachineFunction, T> maker) {
        for (int index = 0; index < attachments.length; index += 2) {
            if (attachments[index] == kind) {
                return kind.cast(attachments[index + 1]);
            }
        }
        T made = maker.apply(this);
        attachments = Arrays.copyOf(attachments, attachments.length + 2);
        attachments[attachments.length - 2] = kind;
        attachments[attachments.length - 1] = made;
        return made;
    }

    /** Returns all virtual registers ever made, by number. */
    public List<Reg> regs() {
        return Collections.unmodifiableList(regs);
    }

    /** Whether each virtual register is defined at most once, and as a whole. */
    public boolean isSsa() {
        for (Reg reg : regs) {
            if (!reg.isSsa()) {
                return false;
            }
        }
        return true;
    }

    public Reg newNamedReg(String name) {
        Reg reg = new Reg(regs.size(), name, null);
        regs.add(reg);
        return reg;
    }

    /** Makes a register of a type, a class, or a bank and a type; given a register, one like it. */
    public Reg newReg(Destination kind) {
        Reg reg = newNamedReg("");
        if (kind instanceof LLT type) {
            reg.setType(release().hasKinds() ? type : type.plain());
        } else if (kind instanceof RegClass regClass) {
            reg.setRegClass(regClass);
        } else if (kind instanceof Bank.Typed typed) {
            reg.setType(typed.type());
            reg.setBank(typed.bank());
        } else {
            Reg model = (Reg) kind;
            reg.setType(Kinds.of(model));
            reg.setBank(model.bank());
            RegClass regClass = model.regClass();
            if (regClass != null) {
                reg.setRegClass(regClass);
            }
        }
        return reg;
    }

    /** Returns the entries under {@code registers:} that have a preferred register or flags. The map may be changed. */
    public Map<Reg, Yaml> regDetails() {
        return regDetails;
    }

    /** Returns the list itself, which may be changed. */
    public List<LiveIn> liveIns() {
        return liveIns;
    }

    /** Makes an instruction without operands, in no block. */
    public Instr newInstr(Opcode opcode, SourceLine from) {
        return new Instr(this, instrCount++, opcode, from);
    }

    /** The watch hears now and then on behalf of which line the function is growing, and may throw. */
    public void setGrowthWatch(@Nullable Consumer<SourceLine> watch) {
        growthWatch = watch;
    }

    /** Counts operands that were made, or that a costly question went through. */
    public void noteWork(int operandSlots, SourceLine from) {
        unreportedSlots += operandSlots;
        if (unreportedSlots >= SLOTS_BETWEEN_REPORTS) {
            unreportedSlots = 0;
            if (growthWatch != null) {
                growthWatch.accept(from);
            }
        }
    }

    public int instrIdLimit() {
        return instrCount;
    }

    /** Makes a block and lays it out last. */
    public Block newBlock() {
        return newBlockAfter(lastBlock);
    }

    /** Makes a block and lays it out after another, or first for null. */
    public Block newBlockAfter(@Nullable Block before) {
        Block block = new Block(this, blockCount++);
        Block after = before == null ? firstBlock : before.nextInLayout;
        block.previousInLayout = before;
        block.nextInLayout = after;
        if (before == null) {
            firstBlock = block;
        } else {
            before.nextInLayout = block;
        }
        if (after == null) {
            lastBlock = block;
        } else {
            after.previousInLayout = block;
        }
        return block;
    }

    /** Takes a block out of the layout. It must be empty, and not the entry. Analyses need the function read anew. */
    public void removeBlock(Block block) {
        Block before = Objects.requireNonNull(block.previousInLayout);
        before.nextInLayout = block.nextInLayout;
        if (block.nextInLayout == null) {
            lastBlock = before;
        } else {
            block.nextInLayout.previousInLayout = before;
        }
    }

    public int blockNumberLimit() {
        return blockCount;
    }

    public Block entry() {
        return Objects.requireNonNull(firstBlock, "the function has no blocks");
    }

    /** Returns a snapshot of the blocks in layout order. */
    public List<Block> blocks() {
        List<Block> blocks = new ArrayList<>(blockCount);
        for (Block block = firstBlock; block != null; block = block.nextInLayout) {
            blocks.add(block);
        }
        return blocks;
    }

    /** Returns the blocks that the entry reaches, each after its successors but for back edges. */
    public List<Block> postOrder() {
        List<Block> order = new ArrayList<>(blockCount);
        int[] successorsSeen = new int[blockCount];
        boolean[] reached = new boolean[blockCount];
        Deque<Block> path = new ArrayDeque<>();
        if (firstBlock != null) {
            path.push(firstBlock);
            reached[firstBlock.number()] = true;
        }
        while (!path.isEmpty()) {
            Block block = path.element();
            if (successorsSeen[block.number()] == block.successors.size()) {
                order.add(path.pop());
                continue;
            }
            Block successor = block.successors.get(successorsSeen[block.number()]++);
            if (!reached[successor.number()]) {
                reached[successor.number()] = true;
                path.push(successor);
            }
        }
        return order;
    }

    public List<Block> reversePostOrder() {
        List<Block> order = postOrder();
        Collections.reverse(order);
        return order;
    }

    /** Returns the blocks in reverse post-order, and then those that the entry does not reach. */
    public List<Block> flowOrder() {
        List<Block> order = reversePostOrder();
        boolean[] reached = new boolean[blockCount];
        for (Block block : order) {
            reached[block.number()] = true;
        }
        for (Block block = firstBlock; block != null; block = block.nextInLayout) {
            if (!reached[block.number()]) {
                order.add(block);
            }
        }
        return order;
    }

    public void addListener(ChangeListener listener) {
        listeners = Arrays.copyOf(listeners, listeners.length + 1);
        listeners[listeners.length - 1] = listener;
    }

    public void removeListener(ChangeListener listener) {
        int index = Arrays.asList(listeners).indexOf(listener);
        ChangeListener[] rest = Arrays.copyOf(listeners, listeners.length - 1);
        System.arraycopy(listeners, index + 1, rest, index, rest.length - index);
        listeners = rest;
    }

    void notifyInserted(Instr instr) {
        for (ChangeListener listener : listeners) {
            listener.inserted(instr);
        }
    }

    void notifyErasing(Instr instr) {
        for (ChangeListener listener : listeners) {
            listener.erasing(instr);
        }
    }

    void notifyChanged(Instr instr) {
        for (ChangeListener listener : listeners) {
            listener.changed(instr);
        }
    }
}
