package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.selector.internal.ClassRules;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.TargetSelection;
import dev.gisel.selector.internal.amdgpu.alu.AluFamilies;
import dev.gisel.selector.internal.amdgpu.alu.BooleanKinds;
import dev.gisel.selector.internal.amdgpu.intrinsic.IntrinsicFamilies;
import dev.gisel.selector.internal.amdgpu.intrinsic.Symbols;
import dev.gisel.selector.internal.amdgpu.memory.MemoryFamilies;
import dev.gisel.selector.internal.amdgpu.memory.SharedMemory;
import dev.gisel.selector.internal.amdgpu.memory.StackRegisters;
import java.util.ArrayList;
import java.util.List;

/** AMDGPU's share of instruction selection. */
public final class AmdgpuSelection implements TargetSelection {
    /** Loaded when the first pattern is asked for. */
    private static final class Families {
        static final List<Family> ALL = new ArrayList<>(AluFamilies.all());

        static {
            ALL.addAll(MemoryFamilies.all());
            ALL.addAll(IntrinsicFamilies.all());
        }
    }

    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }

    @Override
    public void declare(PatternRows rows) {
        Gpu gpu = (Gpu) rows.subtarget();
        Intrinsic intrinsic = rows.intrinsic();
        for (Family family : Families.ALL) {
            if (intrinsic != null) {
                family.intrinsic(intrinsic.name().replace(Intrinsics.PREFIX, ""), rows, gpu);
            } else if (rows.opcode() instanceof Generic generic) {
                family.generic(generic, rows, gpu);
            } else if (rows.opcode() instanceof AmdgpuOp op) {
                family.amdgpu(op, rows, gpu);
            }
        }
    }

    @Override
    public IrModule declareSymbols(IrModule module) {
        return Symbols.declaredIn(module);
    }

    @Override
    public ClassRules classRules(Subtarget subtarget) {
        return new Classes((Gpu) subtarget);
    }

    @Override
    public Sink sink(InstrWriter out) {
        return new RuleSink(out);
    }

    @Override
    public String lacking(MirLine line, Subtarget subtarget) {
        MnemonicOnGpu found = MnemonicOnGpu.of(line, (Gpu) subtarget);
        return found.isRegisterPart || found.opcode != null ? "" : found.mnemonic.stem();
    }

    @Override
    public String faultOf(Instr made) {
        return OperandLimits.faultOf(made);
    }

    @Override
    public void start(MachineFunction function) {
        BooleanKinds.note(function);
    }

    @Override
    public void giveUp(InstrWriter out) {
        SharedMemory.setBounds(out);
    }

    @Override
    public void finish(MachineFunction function) {
        StackRegisters.assign(function);
        AmdgpuTarget.narrowImplicitVcc(function);
    }
}
