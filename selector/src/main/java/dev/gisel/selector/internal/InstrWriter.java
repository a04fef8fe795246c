package dev.gisel.selector.internal;

import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.REG_SEQUENCE;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.gmir.internal.pass.PassOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the instructions that replace one generic instruction, the root. They go just before it. */
public final class InstrWriter {
    private final Instr root;
    private final PatternTable table;
    private final ClassRules classes;
    private final PassOptions options;
    private boolean keepsRoot;
    private boolean emittedGeneric;

    InstrWriter(Instr root, PatternTable table, PassOptions options) {
        this.options = options;
        this.root = root;
        this.table = table;
        this.classes = table.classRules();
    }

    public Instr root() {
        return root;
    }

    public PassOptions options() {
        return options;
    }

    /** Starts an instruction without flags. */
    public Draft plain(Opcode opcode) {
        return new Draft(this, opcode);
    }

    /** Starts an instruction that has the root's flags and whose implicit results nothing reads. */
    public Draft derived(Opcode opcode) {
        return plain(opcode).withRootFlags().deadImplicitDefs();
    }

    /** Leaves the root in place, for a pattern that changes it instead of replacing it. */
    public Instr keepRoot() {
        keepsRoot = true;
        return root;
    }

    /** Returns a builder for generic instructions with banks, which are then selected like any others. */
    public Builder generic() {
        emittedGeneric = true;
        return Builder.at(root);
    }

    boolean emittedGeneric() {
        return emittedGeneric;
    }

    boolean keepsRoot() {
        return keepsRoot;
    }

    /** Makes a register of a class, of a type (its class then follows from its first instruction), or like another. */
    public Reg newReg(Destination kind) {
        return root.function().newReg(kind);
    }

    /** Emits a copy and constrains neither side. */
    public Reg copy(Destination to, Reg from) {
        return copy(to, from, null);
    }

    /** Emits a copy of a part and constrains neither side. */
    public Reg copy(Destination to, Reg from, @Nullable SubRegIndex part) {
        return plain(COPY).def(to).add(Operand.use(from, part)).emit().reg(0);
    }

    /** Emits a {@code REG_SEQUENCE} of equal parts, low part first, and constrains nothing. */
    public Reg sequence(Destination to, List<Reg> parts, List<SubRegIndex> places) {
        Draft draft = plain(REG_SEQUENCE).def(to);
        for (int index = 0; index < parts.size(); index++) {
            draft.use(parts.get(index)).add(Operand.of(places.get(index)));
        }
        return draft.emit().reg(0);
    }

    /** Returns the class that the register has, or else the usual one for its bank and type. */
    public RegClass usualClass(Reg reg) {
        RegClass usual = classes.usualClass(reg);
        if (usual == null) {
            throw failure("no register class holds " + reg + " of type " + reg.type());
        }
        return usual;
    }

    /** Narrows a virtual register to a class, unless its bank or present class rules that out. */
    public boolean tryConstrain(Reg reg, RegClass wanted) {
        if (!reg.isVirtual()) {
            return true;
        }
        RegClass present = reg.regClass();
        if (present == wanted) {
            return true;
        }
        Bank bank = reg.bank();
        RegClass narrowed = present != null
                ? classes.common(present, wanted)
                : bank == null || classes.covers(bank, wanted) ? wanted : null;
        if (narrowed != null) {
            reg.setRegClass(narrowed);
        }
        return narrowed != null;
    }

    /** Narrows a register to a class, or gives up on the root. */
    public Reg constrain(Reg reg, RegClass wanted) {
        if (!tryConstrain(reg, wanted)) {
            throw failure(reg + " cannot be of class " + wanted);
        }
        return reg;
    }

    /** Gives a register the usual class of its bank and type. */
    public Reg constrain(Reg reg) {
        return reg.isVirtual() ? constrain(reg, usualClass(reg)) : reg;
    }

    /** Gives each register of an instruction the class that its opcode demands. */
    public void constrainOperands(Instr instr) {
        @Nullable RegClass[] demands = table.operandClasses(instr);
        for (int index = 0, count = Math.min(demands.length, instr.explicitCount()); index < count; index++) {
            Operand operand = instr.operand(index);
            RegClass demanded = demands[index];
            if (demanded != null && operand.isVirtualReg() && operand.subReg() == null) {
                // An operand that takes several banks leaves the register on its own.
                RegClass usual = classes.usualClass(operand.reg());
                RegClass both = usual == null ? null : classes.common(demanded, usual);
                RegClass wanted = classes.allocatable(both == null ? demanded : both);
                if (wanted != null) {
                    constrainOrCopy(operand, wanted);
                }
            }
        }
    }

    /** Narrows an operand's register to a class; where that cannot be, the value goes through a copy. */
    public void constrainOrCopy(Operand operand, RegClass wanted) {
        Reg reg = operand.reg();
        if (tryConstrain(reg, wanted)) {
            return;
        }
        Reg repaired = newReg(wanted);
        Instr user = operand.instr();
        operand.setReg(repaired);
        Instr copy = detached(COPY).addDef(operand.isDef() ? reg : repaired).addUse(operand.isDef() ? repaired : reg);
        user.block().insert(copy, operand.isDef() ? user.next() : user);
    }

    /** Makes the error to throw when the root turns out not to be selectable after all. */
    public PassFailure failure(String reason) {
        return new PassFailure(root, InstructionSelect.CANNOT_SELECT, reason);
    }

    /** Makes the error to throw where only {@code --as-llvm} stands in the way. */
    public PassFailure llvmsFailure() {
        return new PassFailure(
                root,
                InstructionSelect.CANNOT_SELECT,
                "LLVM has no pattern for `" + root + "`",
                "gisel has one, without --as-llvm");
    }

    Instr detached(Opcode opcode) {
        Instr instr = root.function().newInstr(opcode, root.origin());
        instr.setDebugLocation(root.debugLocation());
        return instr;
    }
}
