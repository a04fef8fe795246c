package dev.gisel.selector.internal;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A target instruction whose operands are being gathered, by name or in order. */
public final class Draft {
    private final InstrWriter out;
    private final Opcode opcode;
    private final OpcodeInfo info;
    private @Nullable Operand[] operands;
    private List<MemOperand> accesses = List.of();
    private String annotations = "";
    private int flags;
    private int implicitDefFlags;
    private int count;
    private int firstOpen;

    Draft(InstrWriter out, Opcode opcode) {
        this.out = out;
        this.opcode = opcode;
        this.info = opcode.info(out.root().function().release());
        this.operands = new Operand[info.operands().size()];
        this.count = operands.length;
    }

    public InstrWriter writer() {
        return out;
    }

    public Opcode opcode() {
        return opcode;
    }

    /** Whether the opcode has an operand of this name. */
    public boolean has(String name) {
        return info.indexOf(name) >= 0;
    }

    /** Fills the first operand that is still open. An implicit operand goes after the opcode's own implicit ones. */
    public Draft add(Operand operand) {
        while (firstOpen < count && operands[firstOpen] != null) {
            firstOpen++;
        }
        if (firstOpen < count && !operand.isImplicit()) {
            operands[firstOpen] = operand;
            return this;
        }
        if (count == operands.length) {
            operands = Arrays.copyOf(operands, 2 * count + 2);
        }
        operands[count++] = operand;
        return this;
    }

    /** Adds a result: this register, or a new one of a class or type. */
    public Draft def(Destination result) {
        return add(Operand.def(result instanceof Reg reg ? reg : out.newReg(result)));
    }

    /** Adds a new result of the class that the opcode demands. */
    public Draft def() {
        return def(LLT.NONE);
    }

    public Draft use(Reg reg) {
        return add(Operand.use(reg));
    }

    public Draft imm(long value) {
        return add(Operand.imm(value));
    }

    public Draft implicitUse(Reg reg) {
        return add(Operand.reg(reg, Operand.IMPLICIT));
    }

    /** Sets an operand that the opcode must have. */
    public Draft set(String name, Operand operand) {
        int index = info.indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException(opcode.name() + " has no operand " + name);
        }
        operands[index] = operand;
        return this;
    }

    public Draft set(String name, Reg reg) {
        return set(name, Operand.use(reg));
    }

    /** Sets an immediate. The opcode need not have it if the value is 0, which is what its absence means. */
    public Draft set(String name, long value) {
        return value == 0 && !has(name) ? this : set(name, Operand.imm(value));
    }

    /** Sets an immediate that only some opcodes of a family have. */
    public Draft setIfPresent(String name, long value) {
        return has(name) ? set(name, value) : this;
    }

    /** Returns the registers that were given as sources so far. */
    public List<Reg> registersRead() {
        List<Reg> regs = new ArrayList<>();
        for (Operand operand : operands) {
            if (operand != null && operand.isUse()) {
                regs.add(operand.reg());
            }
        }
        return regs;
    }

    /** Returns the immediate that was set under this name, or 0. */
    public long immediate(String name) {
        Operand operand = operands[info.indexOf(name)];
        return operand == null ? 0 : operand.imm();
    }

    public Draft memory(List<MemOperand> memOperands) {
        accesses = memOperands;
        return this;
    }

    public Draft withRootMemory() {
        return memory(out.root().memOperands());
    }

    public Draft flags(int moreFlags) {
        flags |= moreFlags;
        return this;
    }

    /** Takes the root's flags, and {@code nofpexcept} if only the new opcode could raise an exception. From LLVM 23 on, its {@code mmra} too. */
    public Draft withRootFlags() {
        Instr root = out.root();
        annotations = root.function().release().isAtLeast(Release.LLVM_23) ? root.annotations() : "";
        OpcodeInfo.Trait raises = OpcodeInfo.Trait.MAY_RAISE_FP_EXCEPTION;
        return flags(root.flags() | (info.is(raises) && !root.is(raises) ? Flags.NOFPEXCEPT : Flags.NONE));
    }

    public Draft deadImplicitDefs() {
        implicitDefFlags |= Operand.DEAD;
        return this;
    }

    /** Inserts the instruction and gives its registers the classes that the opcode demands. */
    public Instr emit() {
        Instr instr = emitUnconstrained();
        out.constrainOperands(instr);
        return instr;
    }

    /** Emits the instruction and returns its first result. */
    public Reg result() {
        return emit().reg(0);
    }

    public Instr emitUnconstrained() {
        Instr instr = out.detached(opcode).setFlags(flags).setMemOperands(accesses);
        instr.setAnnotations(annotations);
        boolean hasImplicit = false;
        for (int index = 0; index < count; index++) {
            Operand operand = operands[index];
            if (operand != null && operand.isImplicit() && !hasImplicit) {
                instr.addImplicitOperands(implicitDefFlags);
                hasImplicit = true;
            }
            instr.add(operand == null ? defaultFor(index) : operand);
        }
        if (!hasImplicit) {
            instr.addImplicitOperands(implicitDefFlags);
        }
        out.root().block().insert(instr, out.root());
        return instr;
    }

    private Operand defaultFor(int index) {
        if (index < info.defCount()) {
            return Operand.reg(out.newReg(LLT.NONE), Operand.DEF | Operand.DEAD);
        }
        if (!info.operands().get(index).className().isEmpty()) {
            throw new IllegalStateException("operand " + index + " of " + opcode.name() + " was not given");
        }
        return Operand.imm(0);
    }
}
