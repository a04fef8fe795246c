package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.amdgpu.alu.RegisterParts;
import java.util.ArrayList;
import java.util.List;

/** Makes the GPU's instructions of a rule's lines, with their implicit operands and the classes of their registers. */
final class RuleSink implements Sink {
    private final InstrWriter out;
    private final Gpu gpu;
    private final List<Instr> made = new ArrayList<>(2);

    RuleSink(InstrWriter out) {
        this.out = out;
        this.gpu = Gpu.of(out.root());
    }

    @Override
    public List<Reg> emit(Line line) {
        MirLine written = line.written();
        MnemonicOnGpu found = MnemonicOnGpu.of(written, gpu);
        Mnemonic mnemonic = found.mnemonic;
        if (found.isRegisterPart) {
            return List.of(RegisterParts.emit(out, line, mnemonic.stem(), mnemonic.options()));
        }
        Opcode opcode = found.opcode;
        if (opcode == null) {
            throw new Refusal(
                    gpu.processor() + " has no " + mnemonic.stem(),
                    "keep the rule to other GPUs by 'when feature(...)'");
        }
        OpcodeInfo info = opcode.info(gpu.release());
        String misfit = found.misfit(written, info);
        Refusal.unless(misfit.isEmpty(), misfit);
        Draft draft = out.derived(opcode).flags(line.flags()).memory(line.accesses());
        for (int index = 0; index < line.results().size(); index++) {
            draft.def(destination(line.results().get(index), written.results().get(index), opcode));
        }
        if (mnemonic.isSpelledOut(written, info)) {
            for (Operand source : line.sources()) {
                draft.add(source);
            }
        } else {
            found.reading.fill(draft, shared(line));
            if (found.clamps) {
                draft.set(Mnemonic.CLAMP, 1);
            }
        }
        Instr instr = draft.emit();
        for (int index = 0; index < info.implicitUses().size(); index++) {
            keepAlive(info.implicitUses().get(index), instr);
        }
        made.add(instr);
        return instr.regs(0, line.results().size());
    }

    /**
     * The opcode knows better than the replaced result where a new value lives. Its type shows only in a function that
     * fails later, where LLVM gives every scalar literal 16 bits.
     */
    private static Destination destination(Destination result, MirLine.Register written, Opcode opcode) {
        if (!(result instanceof Bank.Typed typed) || written.bank() != null) {
            return result;
        }
        return opcode.name().equals("S_MOV_B32") ? LLT.S16 : typed.type();
    }

    /** Makes one operand of a name that stands twice in a row. */
    private static List<Operand> shared(Line line) {
        List<Operand> sources = line.sources();
        for (int n = 1; n < sources.size(); n++) {
            if (line.written().sources().get(n) instanceof MirLine.Register register
                    && line.written().sources().get(n - 1) instanceof MirLine.Register before
                    && register.name().equals(before.name())) {
                sources = new ArrayList<>(sources);
                sources.set(n, sources.get(n - 1));
            }
        }
        return sources;
    }

    /** A carry or condition that a line reads must come from an earlier line. */
    private void keepAlive(Reg read, Instr reader) {
        if (read == Registers.EXEC
                || read == Registers.MODE
                || !(read.overlaps(Registers.SCC) || read.overlaps(Registers.VCC) || read.overlaps(Registers.M0))) {
            return;
        }
        for (int index = made.size() - 1; index >= 0; index--) {
            for (Operand operand : made.get(index).operands()) {
                if (operand.isDef() && operand.isImplicit() && operand.reg().overlaps(read)) {
                    operand.set(Operand.DEAD, false);
                    return;
                }
            }
        }
        throw new Refusal(reader.opcode().name() + " reads " + read + ", which no earlier line sets");
    }
}
