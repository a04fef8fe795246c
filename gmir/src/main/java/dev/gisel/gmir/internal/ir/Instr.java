package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.text.InstrPrinter;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instruction. Its results come first, then its other explicit operands, then the implicit ones. */
public final class Instr {
    private final MachineFunction function;
    private final int id;
    private final SourceLine origin;
    private Operand[] operands;
    private int operandCount;
    private Opcode opcode;
    private Generic generic;
    private OpcodeInfo info;
    private int flags;
    private List<MemOperand> memOperands = List.of();
    private String debugLocation = "";
    private String annotations = "";
    private boolean insideBundle;

    @Nullable
    Block block;

    @Nullable
    Instr previous;

    @Nullable
    Instr next;

    long order;

    Instr(MachineFunction function, int id, Opcode opcode, SourceLine origin) {
        this.function = function;
        this.id = id;
        this.opcode = opcode;
        this.generic = genericOf(opcode);
        this.info = opcode.info(function.release());
        this.origin = origin;
        this.operands = new Operand[info.usualOperandCount()];
        function.noteWork(operands.length + 1, origin);
    }

    public MachineFunction function() {
        return function;
    }

    /** Returns a number below {@link MachineFunction#instrIdLimit()} that no other instruction of the function has. */
    public int id() {
        return id;
    }

    /** Returns the line of the user's instruction that this is, or was made from. */
    public SourceLine origin() {
        return origin;
    }

    public Opcode opcode() {
        return opcode;
    }

    /** Returns what the target facts say of the opcode. */
    public OpcodeInfo info() {
        return info;
    }

    /** Returns the opcode for a {@code switch}: {@link Generic#OTHER} if it is the target's own. */
    public Generic generic() {
        return generic;
    }

    private static Generic genericOf(Opcode opcode) {
        return opcode instanceof Generic generic ? generic : Generic.OTHER;
    }

    public boolean is(Opcode other) {
        return opcode == other;
    }

    public boolean is(OpcodeInfo.Trait trait) {
        return info.is(trait);
    }

    /** Whether this is yet to be selected: a {@code G_} opcode, the target's included. */
    public boolean isGeneric() {
        return is(OpcodeInfo.Trait.GENERIC);
    }

    public boolean isPhi() {
        return opcode == Generic.G_PHI || opcode == Generic.PHI;
    }

    public boolean isTerminator() {
        return is(OpcodeInfo.Trait.TERMINATOR);
    }

    public boolean isDebug() {
        return generic.isDebug();
    }

    /** Changes the opcode and nothing else: see {@link #addImplicitOperands()}. */
    public void setOpcode(Opcode newOpcode) {
        opcode = newOpcode;
        generic = genericOf(newOpcode);
        info = newOpcode.info(function.release());
        if (block != null) {
            block.noteOpcodeOf(this);
        }
    }

    /** Returns the bits of {@link Flags}. */
    public int flags() {
        return flags;
    }

    public boolean hasFlag(int flag) {
        return (flags & flag) != 0;
    }

    /** Like {@link #hasFlag}, but {@code -fp-contract=fast} counts as {@code contract} on each sum and product. */
    public boolean allows(int flag) {
        return hasFlag(flag)
                || ((flag & Flags.CONTRACT) != 0
                        && (is(Generic.G_FADD) || is(Generic.G_FSUB) || is(Generic.G_FMUL))
                        && function.ir().attribute(IrFunction.CONTRACTION).equals("fast"));
    }

    public Instr setFlags(int newFlags) {
        flags = newFlags;
        return this;
    }

    public int operandCount() {
        return operandCount;
    }

    public int explicitCount() {
        int count = operandCount;
        while (count > 0 && operands[count - 1].isImplicit()) {
            count--;
        }
        return count;
    }

    /** Returns the number of explicit results. */
    public int defCount() {
        int count = 0;
        while (count < operandCount && operands[count].isDef() && !operands[count].isImplicit()) {
            count++;
        }
        return count;
    }

    public Operand operand(int index) {
        if (index >= operandCount) {
            throw new IndexOutOfBoundsException(opcode.name() + " has no operand " + index);
        }
        return operands[index];
    }

    /** Returns the operand that the opcode declares under this name, if it has one. */
    public @Nullable Operand operand(String name) {
        int index = info.indexOf(name);
        return index < 0 ? null : operand(index);
    }

    /** Returns a live view of all operands. */
    public List<Operand> operands() {
        return new AbstractList<>() {
            @Override
            public Operand get(int index) {
                return operand(index);
            }

            @Override
            public int size() {
                return operandCount;
            }
        };
    }

    public Reg reg(int index) {
        return operand(index).reg();
    }

    public LLT type(int index) {
        return reg(index).type();
    }

    public long imm(int index) {
        return operand(index).imm();
    }

    /** Returns the registers of the operands from one index up to, and without, another. */
    public List<Reg> regs(int from, int to) {
        List<Reg> regs = new ArrayList<>(to - from);
        for (int index = from; index < to; index++) {
            regs.add(reg(index));
        }
        return regs;
    }

    public List<Reg> results() {
        return regs(0, defCount());
    }

    /** Returns the explicit operands after the results, which must all be registers. */
    public List<Reg> sources() {
        return regs(defCount(), explicitCount());
    }

    /** Like {@link #sources}, for an instruction whose operands need not all be registers. */
    public List<Reg> registersRead() {
        List<Reg> regs = new ArrayList<>();
        for (int index = defCount(); index < explicitCount(); index++) {
            if (operand(index).isReg()) {
                regs.add(reg(index));
            }
        }
        return regs;
    }

    /** Returns the intrinsic that follows the results, if one does. */
    public @Nullable Intrinsic intrinsic() {
        int index = defCount();
        return index < operandCount && operand(index).kind() == Operand.Kind.INTRINSIC
                ? operand(index).intrinsic()
                : null;
    }

    /** Returns the full name of {@link #intrinsic()}, or empty. */
    public String intrinsicName() {
        Intrinsic intrinsic = intrinsic();
        return intrinsic == null ? "" : intrinsic.name();
    }

    public void setReg(int index, Reg reg) {
        operand(index).setReg(reg);
    }

    /** Appends an operand; an explicit one goes before the implicit ones. */
    public Instr add(Operand operand) {
        return insertOperand(
                operand.isImplicit() || opcode == Generic.INLINEASM ? operandCount : explicitCount(), operand);
    }

    public Instr insertOperand(int index, Operand operand) {
        operand.attach(this);
        if (operandCount == operands.length) {
            function.noteWork(operandCount, origin);
            operands = Arrays.copyOf(operands, 2 * operandCount);
        }
        for (int at = operandCount++; at > index; at--) {
            operands[at] = operands[at - 1];
        }
        operands[index] = operand;
        if (info.clobbersEarly(index) && operand.isDef() && !operand.isImplicit()) {
            operand.set(Operand.EARLY_CLOBBER, true);
        }
        if (block != null) {
            operand.link();
        }
        return this;
    }

    public Instr addDef(Reg reg) {
        return add(Operand.def(reg));
    }

    public Instr addUse(Reg reg) {
        return add(Operand.use(reg));
    }

    public Instr addImm(long value) {
        return add(Operand.imm(value));
    }

    public Instr addImplicitUse(Reg reg) {
        return add(Operand.reg(reg, Operand.IMPLICIT));
    }

    public Instr addImplicitDef(Reg reg) {
        return add(Operand.reg(reg, Operand.IMPLICIT | Operand.DEF));
    }

    /** Appends the implicit operands that the opcode declares. */
    public Instr addImplicitOperands() {
        return addImplicitOperands(0);
    }

    /** Like {@link #addImplicitOperands()}, with more flags on the results. */
    public Instr addImplicitOperands(int resultFlags) {
        for (int index = 0; index < info.implicitDefs().size(); index++) {
            add(Operand.reg(info.implicitDefs().get(index), Operand.IMPLICIT | Operand.DEF | resultFlags));
        }
        for (int index = 0; index < info.implicitUses().size(); index++) {
            addImplicitUse(info.implicitUses().get(index));
        }
        return this;
    }

    public void removeOperand(int index) {
        Operand operand = operand(index);
        System.arraycopy(operands, index + 1, operands, index, --operandCount - index);
        if (block != null) {
            operand.unlink();
        }
        operand.detach();
    }

    public void setOperand(int index, Operand operand) {
        removeOperand(index);
        insertOperand(index, operand);
    }

    public List<MemOperand> memOperands() {
        return memOperands;
    }

    /** Returns the first memory operand, which must be there. */
    public MemOperand memOperand() {
        return memOperands.get(0);
    }

    public Instr setMemOperands(List<MemOperand> accesses) {
        memOperands = accesses.isEmpty() ? List.of() : List.copyOf(accesses);
        return this;
    }

    public Instr setMemOperand(MemOperand access) {
        return setMemOperands(List.of(access));
    }

    /** Returns the metadata after {@code debug-location}, or empty. */
    public String debugLocation() {
        return debugLocation;
    }

    public void setDebugLocation(String metadata) {
        debugLocation = metadata;
    }

    /** Returns {@code pcsections !1} and its like, as written, or empty. */
    public String annotations() {
        return annotations;
    }

    public void setAnnotations(String text) {
        annotations = text;
    }

    /** Whether this is bundled with the instruction before it. */
    public boolean isInsideBundle() {
        return insideBundle;
    }

    public void setInsideBundle(boolean inside) {
        insideBundle = inside;
    }

    /** Whether this is in a block: inserted, and not erased since. */
    public boolean isInserted() {
        return block != null;
    }

    public Block block() {
        return Objects.requireNonNull(block, "the instruction is in no block");
    }

    public @Nullable Instr previous() {
        return previous;
    }

    public @Nullable Instr next() {
        return next;
    }

    /** Whether this comes before another instruction of its block. Takes constant time. */
    public boolean isBefore(Instr other) {
        return order < other.order;
    }

    /** Takes this out of its block and its registers' chains. The operands stay readable. */
    public void erase() {
        function.notifyErasing(this);
        block().remove(this);
        for (int index = 0; index < operandCount; index++) {
            operands[index].unlink();
        }
    }

    /** Tells the listeners that this was changed in place. The setters do not, so that a pass decides when. */
    public void changed() {
        function.notifyChanged(this);
    }

    void linkOperands() {
        for (int index = 0; index < operandCount; index++) {
            operands[index].link();
        }
    }

    /** Returns the instruction as MIR spells it. */
    @Override
    public String toString() {
        return InstrPrinter.print(this);
    }
}
