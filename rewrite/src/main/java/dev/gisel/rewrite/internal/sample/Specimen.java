package dev.gisel.rewrite.internal.sample;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S128;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.S8;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.LLT.V3S32;
import static dev.gisel.gmir.LLT.V4S16;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.verify.Verifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function made up to try rules on: a few instructions, whose inputs nothing is known of. */
public final class Specimen {
    /** A few types of each kind, the commonest first. */
    public static final List<LLT> TYPES = List.of(
            S32,
            S64,
            S16,
            S8,
            S1,
            LLT.scalar(7),
            LLT.scalar(24),
            LLT.scalar(48),
            LLT.scalar(96),
            S128,
            LLT.vector(4, S8),
            V2S16,
            LLT.vector(3, S16),
            V4S16,
            V2S32,
            V3S32,
            LLT.vector(2, S64),
            LLT.vector(2, S1));

    private final MachineFunction function;
    private final Builder builder;
    private final Map<String, Reg> inputs = new LinkedHashMap<>();

    public Specimen(Subtarget subtarget) {
        function = new MachineFunction(SourceLine.NONE, IrFunction.plain("specimen"), subtarget, new Fields());
        builder = new Builder(function).moveTo(function.newBlock(), null);
    }

    public MachineFunction function() {
        return function;
    }

    public Builder builder() {
        return builder;
    }

    public Reg result(String name, LLT type) {
        Reg reg = function.newNamedReg(name);
        reg.setType(type);
        return reg;
    }

    public Reg input(String name, LLT type) {
        Reg reg = result(name, type);
        builder.instr(Generic.IMPLICIT_DEF).addDef(reg);
        inputs.put("%" + name, reg);
        return reg;
    }

    /** Returns each input, by its name with the sigil. */
    public Map<String, Reg> inputs() {
        return inputs;
    }

    /** Makes a constant of an input. */
    public void fix(Reg input, Bits value) {
        Instr placeholder = Objects.requireNonNull(input.def());
        new Builder(function).before(placeholder).constant(input, value);
        placeholder.erase();
        inputs.values().remove(input);
    }

    /** Returns the instructions, without those that stand for the inputs. */
    public List<Instr> instrs() {
        return function.entry().instrs().stream()
                .filter(instr -> !instr.is(Generic.IMPLICIT_DEF))
                .toList();
    }

    /** Returns those instructions as MIR. */
    public List<String> lines() {
        return instrs().stream().map(Instr::toString).toList();
    }

    /** Returns the last instruction. */
    public Instr subject() {
        return Objects.requireNonNull(function.entry().last());
    }

    /**
     * Gives the last instruction a plain memory operand if it needs one.
     *
     * @throws InputError if it is ill formed
     */
    public void completeAndVerifyLast() {
        complete(subject(), null);
        Verifier.verifyOperands(subject());
    }

    /** The same for any instruction, without the check, and with a type in memory unless the usual one will do. */
    void complete(Instr instr, @Nullable LLT inMemory) {
        int access = (instr.is(OpcodeInfo.Trait.MAY_LOAD) ? MemOperand.LOAD : 0)
                | (instr.is(OpcodeInfo.Trait.MAY_STORE) ? MemOperand.STORE : 0);
        if (access != 0
                && instr.memOperands().isEmpty()
                && instr.operandCount() > 0
                && instr.operand(0).isReg()) {
            LLT type = inMemory != null ? inMemory : instr.is(G_SEXTLOAD) || instr.is(G_ZEXTLOAD) ? S8 : instr.type(0);
            int space = 0;
            for (Operand operand : instr.operands()) {
                space = operand.isUse() && operand.reg().type().isPointer()
                        ? operand.reg().type().addressSpace()
                        : space;
            }
            instr.setMemOperand(MemOperand.of(
                    access, type, MemOperand.Pointer.unknown(space), Integer.highestOneBit(2 * type.bytes() - 1)));
        }
    }
}
