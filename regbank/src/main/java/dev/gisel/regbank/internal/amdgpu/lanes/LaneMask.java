package dev.gisel.regbank.internal.amdgpu.lanes;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Types;

/** One boolean for each lane, as a variable in scalar registers to which blocks assign at their ends. */
final class LaneMask {
    private final Instr subject;
    private final RegClass regClass;
    private final LLT type;
    private final Gpu gpu;
    private final SsaVariable variable;

    /** The new instructions stand for the subject. */
    LaneMask(Instr subject, RegClass regClass, LLT type, Uniformity flow) {
        this.type = type;
        this.subject = subject;
        this.regClass = regClass;
        gpu = Gpu.of(subject);
        variable = new SsaVariable(Builder.at(subject), this::newReg, flow);
    }

    static Builder afterDefinition(Instr def) {
        Builder build = Builder.at(def);
        return def.isPhi() ? build.moveTo(def.block(), def.block().firstNonPhi()) : build.after(def);
    }

    private Reg newReg() {
        return newReg(regClass, type);
    }

    private Reg newReg(RegClass ofClass, LLT ofType) {
        Reg reg = subject.function().newReg(ofClass);
        reg.setType(ofType);
        return reg;
    }

    private Builder atEnd(Block block) {
        return Builder.at(subject).moveTo(block, block.firstTerminator());
    }

    /** Says that no lane's bit matters at the block's end. */
    void leaveUndefined(Block block) {
        variable.assign(block, atEnd(block).emit(Generic.IMPLICIT_DEF, newReg()));
    }

    /** Sets the bits of all lanes. */
    void overwrite(Block block, Reg value) {
        variable.assign(block, atEnd(block).copy(newReg(gpu.boolClass(), Types.ANY1), value));
    }

    /** Announces a {@link #merge}. All assignments must be known before the first merge. */
    void reserve(Block block) {
        variable.assign(block, newReg());
    }

    /** Sets the bits of the lanes that are active in the block, keeps the others, and returns the new mask. */
    Reg merge(Block block, Reg value) {
        Reg previous = copyAfterDefinition(variable.onEntry(block), block);
        Reg current = copyAfterDefinition(value, block);
        Builder build = atEnd(block);
        Reg kept = build.emit(gpu.laneMaskOpcode("S_ANDN2"), newReg(), previous, gpu.exec());
        Reg fresh = build.emit(gpu.laneMaskOpcode("S_AND"), newReg(), gpu.exec(), current);
        return build.emit(gpu.laneMaskOpcode("S_OR"), variable.assigned(block), kept, fresh);
    }

    // A mask that is only reserved has no definition yet.
    private Reg copyAfterDefinition(Reg reg, Block reader) {
        Instr def = reg.def();
        return (def == null ? atEnd(reader) : afterDefinition(def)).copy(newReg(), reg);
    }

    Reg onEntry(Block block) {
        return variable.onEntry(block);
    }
}
