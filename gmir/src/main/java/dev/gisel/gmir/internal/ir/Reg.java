package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A register. Each is one object, so {@code ==} compares them. A virtual register belongs to one function and knows
 * its definitions and uses. A physical one is shared, never changes, and has no type, bank, definitions or uses.
 */
public final class Reg implements Destination {
    /** The absent register, {@code $noreg}. */
    public static final Reg NONE = physical("noreg", new Span("", 0, 0));

    private final int number;
    private final String name;
    private final @Nullable Span span;
    private long writtenNumber = -1;
    private LLT type = LLT.NONE;
    private LLT givenType = LLT.NONE;
    private @Nullable Bank bank;
    private @Nullable RegClass regClass;
    private @Nullable Operand firstDef;
    private @Nullable Operand firstUse;

    Reg(int number, String name, @Nullable Span span) {
        this.number = number;
        this.name = name;
        this.span = span;
    }

    /** For the target, which makes each physical register once. */
    public static Reg physical(String name, Span span) {
        return new Reg(-1, name, new Span(span.file().intern(), span.offset(), span.size()));
    }

    public boolean isVirtual() {
        return span == null;
    }

    public boolean isPhysical() {
        return span != null && this != NONE;
    }

    /** Returns a virtual register's index in {@link MachineFunction#regs()}. */
    public int number() {
        return number;
    }

    /** Returns the name without its sigil; empty for a virtual register that goes by its number. */
    public String name() {
        return name;
    }

    /** Returns where a physical register lies. */
    public Span span() {
        return Objects.requireNonNull(span, "a virtual register lies nowhere");
    }

    /** Records the number that the input gave this register; {@link #number()} goes by first appearance. */
    public void setWrittenNumber(long written) {
        writtenNumber = written;
    }

    /** Returns the number that the input gave this register, or -1. */
    public long writtenNumber() {
        return writtenNumber;
    }

    /** Returns the register as the user spelled it, for messages. */
    public String asWritten() {
        return writtenNumber < 0 ? toString() : "%" + writtenNumber;
    }

    public boolean overlaps(Reg other) {
        return this == other || (span != null && other.span != null && span.overlaps(other.span));
    }

    /** Returns the type as it was set, with its kind if it was given one. */
    LLT givenType() {
        return givenType;
    }

    /** Returns the type by size alone, or {@link LLT#NONE}. {@link Kinds#of} gives it with its kind. */
    public LLT type() {
        return type;
    }

    /** Returns the size in bits, by the type, or else by the class or the physical register. */
    public int size() {
        return type.isValid() ? type.size() : regClass != null ? regClass.size() : span != null ? span.size() : 0;
    }

    /** Returns the bank that was set. A register has a bank, a class or neither; the target knows a class's bank. */
    public @Nullable Bank bank() {
        return bank;
    }

    public @Nullable RegClass regClass() {
        return regClass;
    }

    public void setType(LLT newType) {
        requireVirtual();
        type = newType.plain();
        givenType = newType;
    }

    /** Sets the bank in place of any class. */
    public void setBank(@Nullable Bank newBank) {
        requireVirtual();
        bank = newBank;
        regClass = null;
    }

    /** Sets the class in place of any bank. */
    public void setRegClass(RegClass newClass) {
        requireVirtual();
        regClass = newClass;
        bank = null;
    }

    private void requireVirtual() {
        if (span != null) {
            throw new IllegalStateException(this + " is a physical register");
        }
    }

    /** Returns the defining instruction; while there are several, the one added last. */
    public @Nullable Instr def() {
        return firstDef == null ? null : firstDef.instr();
    }

    /** Returns the defining instruction if it has this opcode. */
    public @Nullable Instr def(Opcode opcode) {
        Instr def = def();
        return def != null && def.opcode() == opcode ? def : null;
    }

    /** Returns a snapshot of the defining operands, newest first. */
    public List<Operand> defs() {
        return chain(firstDef);
    }

    /** Returns a snapshot of the reading operands, oldest first. */
    public List<Operand> uses() {
        return chain(firstUse);
    }

    /** Starts a walk of the uses without a snapshot; {@link Operand#nextOfRegister()} goes on. */
    public @Nullable Operand firstUse() {
        return firstUse;
    }

    public boolean hasOneDef() {
        return firstDef != null && firstDef.next == null;
    }

    boolean isSsa() {
        return firstDef == null || (firstDef.next == null && firstDef.subReg() == null);
    }

    /** Whether anything but debug information reads the register. */
    public boolean isUsed() {
        return skipDebug(firstUse) != null;
    }

    /** Whether exactly one operand, debug information aside, reads the register. */
    public boolean hasOneUse() {
        Operand use = skipDebug(firstUse);
        return use != null && skipDebug(use.next) == null;
    }

    private static @Nullable Operand skipDebug(@Nullable Operand from) {
        Operand use = from;
        while (use != null && use.instr().isDebug()) {
            use = use.next;
        }
        return use;
    }

    /** Makes every use read the other register. Listeners are not told: see {@link Instr#changed()}. */
    public void replaceUsesWith(Reg other) {
        while (firstUse != null && other != this) {
            firstUse.setReg(other);
        }
    }

    /** Puts the other register in every definition and use of this one. */
    public void replaceWith(Reg other) {
        while (firstDef != null && other != this) {
            firstDef.setReg(other);
        }
        replaceUsesWith(other);
    }

    private static List<Operand> chain(@Nullable Operand first) {
        List<Operand> operands = new ArrayList<>(4);
        for (Operand operand = first; operand != null; operand = operand.next) {
            operands.add(operand);
        }
        return operands;
    }

    // In both chains the head's previous link is the tail.
    void link(Operand operand) {
        if (span != null) {
            return;
        }
        Operand head = operand.isDef() ? firstDef : firstUse;
        operand.next = null;
        if (head == null) {
            operand.previous = operand;
            setHead(operand, operand);
            return;
        }
        Operand tail = Objects.requireNonNull(head.previous);
        operand.previous = tail;
        head.previous = operand;
        if (operand.isDef()) {
            operand.next = head;
            firstDef = operand;
        } else {
            tail.next = operand;
        }
    }

    void unlink(Operand operand) {
        if (span != null) {
            return;
        }
        Operand head = Objects.requireNonNull(operand.isDef() ? firstDef : firstUse);
        Operand previous = Objects.requireNonNull(operand.previous);
        if (operand == head) {
            setHead(operand, operand.next);
        } else {
            previous.next = operand.next;
        }
        (operand.next == null ? head : operand.next).previous = previous;
        operand.next = null;
        operand.previous = null;
    }

    private void setHead(Operand ofSameChain, @Nullable Operand head) {
        if (ofSameChain.isDef()) {
            firstDef = head;
        } else {
            firstUse = head;
        }
    }

    @Override
    public String toString() {
        return span != null ? "$" + name : name.isEmpty() ? "%" + number : "%" + name;
    }
}
