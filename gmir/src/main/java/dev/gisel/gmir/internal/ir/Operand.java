package dev.gisel.gmir.internal.ir;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One operand of one instruction. To give it to another instruction, {@link #copy()} it. */
public final class Operand {
    public static final int DEF = 1;
    public static final int IMPLICIT = 1 << 1;
    public static final int DEAD = 1 << 2;
    public static final int KILLED = 1 << 3;
    public static final int UNDEF = 1 << 4;
    public static final int EARLY_CLOBBER = 1 << 5;
    public static final int INTERNAL = 1 << 6;
    public static final int RENAMABLE = 1 << 7;
    public static final int DEBUG_USE = 1 << 8;

    public enum Kind {
        REG,
        IMM,
        INT_CONSTANT,
        FLOAT_CONSTANT,
        BLOCK,
        INTRINSIC,
        COMPARISON,
        SUBREG_INDEX,
        SHUFFLE_MASK,
        /** {@code @name}, with an offset and a target flag. */
        GLOBAL,
        /** {@code &name}, with an offset and a target flag. */
        EXTERNAL_SYMBOL,
        /** {@code %stack.N} or {@code %fixed-stack.N}. */
        FRAME_INDEX,
        REGISTER_MASK,
        /** Metadata, a block address, a jump table and the like, kept as written. */
        OTHER
    }

    private Kind kind;
    private Object value;
    private long number;
    private int flags;
    private int tiedDef = -1;
    private @Nullable SubRegIndex subReg;
    private String targetFlag = "";
    private @Nullable Instr instr;

    @Nullable
    Operand previous;

    @Nullable
    Operand next;

    private Operand(Kind kind, Object value, long number) {
        this.kind = kind;
        this.value = value;
        this.number = number;
    }

    public static Operand reg(Reg reg, int flags) {
        Operand operand = new Operand(Kind.REG, reg, 0);
        operand.flags = flags;
        return operand;
    }

    public static Operand use(Reg reg) {
        return reg(reg, 0);
    }

    public static Operand use(Reg reg, @Nullable SubRegIndex subReg) {
        Operand operand = use(reg);
        operand.subReg = subReg;
        return operand;
    }

    public static Operand def(Reg reg) {
        return reg(reg, DEF);
    }

    public static Operand imm(long value) {
        return new Operand(Kind.IMM, "", value);
    }

    public static Operand of(Bits constant) {
        return new Operand(Kind.INT_CONSTANT, constant, 0);
    }

    public static Operand of(FloatValue constant) {
        return new Operand(Kind.FLOAT_CONSTANT, constant, 0);
    }

    public static Operand of(Block block) {
        return new Operand(Kind.BLOCK, block, 0);
    }

    public static Operand of(Intrinsic intrinsic) {
        return new Operand(Kind.INTRINSIC, intrinsic, 0);
    }

    public static Operand of(Comparison comparison) {
        return new Operand(Kind.COMPARISON, comparison, 0);
    }

    public static Operand of(SubRegIndex index) {
        return new Operand(Kind.SUBREG_INDEX, index, index.number());
    }

    /** Makes a shuffle mask, in which -1 is an undefined element. */
    public static Operand shuffleMask(int[] elements) {
        return new Operand(Kind.SHUFFLE_MASK, elements.clone(), 0);
    }

    /** Makes an operand of a kind that is kept as its text, sigil included. */
    public static Operand symbol(Kind kind, String text, long offset, String targetFlag) {
        Operand operand = new Operand(kind, text, offset);
        operand.targetFlag = targetFlag;
        return operand;
    }

    public Operand copy() {
        Operand copy = new Operand(kind, value, number);
        copy.flags = flags;
        copy.subReg = subReg;
        copy.targetFlag = targetFlag;
        return copy;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isReg() {
        return kind == Kind.REG;
    }

    public boolean isVirtualReg() {
        return kind == Kind.REG && reg().isVirtual();
    }

    public boolean is(Reg reg) {
        return value == reg;
    }

    public boolean isImm() {
        return kind == Kind.IMM;
    }

    public boolean isDef() {
        return (flags & DEF) != 0;
    }

    public boolean isUse() {
        return isReg() && !isDef();
    }

    public boolean isImplicit() {
        return (flags & IMPLICIT) != 0;
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public int flags() {
        return flags;
    }

    /** Sets or clears any flag but {@link #DEF}. */
    public void set(int flag, boolean on) {
        flags = on ? flags | (flag & ~DEF) : flags & ~(flag & ~DEF);
    }

    public Reg reg() {
        return (Reg) value;
    }

    public long imm() {
        if (kind != Kind.IMM && kind != Kind.SUBREG_INDEX) {
            throw new IllegalStateException(this + " is no immediate");
        }
        return number;
    }

    public Bits intConstant() {
        return (Bits) value;
    }

    public FloatValue floatConstant() {
        return (FloatValue) value;
    }

    public Block block() {
        return (Block) value;
    }

    public Intrinsic intrinsic() {
        return (Intrinsic) value;
    }

    public Comparison comparison() {
        return (Comparison) value;
    }

    public SubRegIndex subRegIndex() {
        return (SubRegIndex) value;
    }

    public int[] shuffleMask() {
        return ((int[]) value).clone();
    }

    /** Returns the text of a global, symbol, frame index, register mask or other operand, sigil included. */
    public String symbol() {
        return (String) value;
    }

    /** Returns what is added to a global or a symbol. */
    public long offset() {
        return number;
    }

    public String targetFlag() {
        return targetFlag;
    }

    public void setTargetFlag(String flag) {
        targetFlag = flag;
    }

    /** Returns the part of the register that is read or written, or null for all of it. */
    public @Nullable SubRegIndex subReg() {
        return subReg;
    }

    public void setSubReg(@Nullable SubRegIndex index) {
        subReg = index;
    }

    /** Returns the operand to which the input tied this one, beyond the ties that the opcode declares, or -1. */
    public int tiedDef() {
        return tiedDef;
    }

    public void setTiedDef(int index) {
        tiedDef = index;
    }

    public Instr instr() {
        return Objects.requireNonNull(instr, "the operand is in no instruction");
    }

    /** Returns the operand's position in its instruction. */
    public int index() {
        Instr owner = instr();
        int index = 0;
        while (owner.operand(index) != this) {
            index++;
        }
        return index;
    }

    public @Nullable Operand nextOfRegister() {
        return next;
    }

    public void setReg(Reg reg) {
        if (reg != reg()) {
            boolean linked = previous != null || (instr != null && instr.isInserted());
            if (linked) {
                unlink();
            }
            value = reg;
            if (linked) {
                link();
            }
        }
    }

    public void setImm(long immediate) {
        if (instr != null && instr.isInserted()) {
            unlink();
        }
        kind = Kind.IMM;
        value = "";
        flags = 0;
        subReg = null;
        number = immediate;
    }

    /** Whether both have the same kind and value. Of a register's flags, only {@link #DEF} counts. */
    public boolean sameAs(Operand other) {
        return kind == other.kind
                && number == other.number
                && isDef() == other.isDef()
                && subReg == other.subReg
                && targetFlag.equals(other.targetFlag)
                && Objects.deepEquals(value, other.value);
    }

    /** Returns a hash that agrees with {@link #sameAs}. */
    public int valueHash() {
        int ofValue = value instanceof Reg reg
                ? reg.number()
                : value instanceof int[] mask ? Arrays.hashCode(mask) : value.hashCode();
        return ofValue * 31 + Long.hashCode(number);
    }

    void attach(Instr owner) {
        if (instr != null) {
            throw new IllegalStateException("an operand belongs to one instruction; copy it");
        }
        instr = owner;
    }

    void detach() {
        instr = null;
    }

    void link() {
        if (isReg()) {
            reg().link(this);
        }
    }

    void unlink() {
        if (isReg()) {
            reg().unlink(this);
        }
    }

    /** Returns the value as MIR spells it, without a register's flags, class or type. */
    @Override
    public String toString() {
        return switch (kind) {
            case IMM -> Long.toString(number);
            case SHUFFLE_MASK ->
                "shufflemask("
                        + Arrays.toString((int[]) value).replace("-1", "undef").replaceAll("[\\[\\]]", "") + ")";
            case BLOCK, SUBREG_INDEX -> value.toString();
            default -> number == 0 ? value.toString() : value + (number < 0 ? " - " : " + ") + Math.abs(number);
        };
    }
}
