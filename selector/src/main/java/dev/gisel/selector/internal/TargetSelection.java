package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.IrModule;

/** A target's share of instruction selection. */
public interface TargetSelection extends Target.Part {
    /** Adds the patterns for the opcode or intrinsic that the rows are for. */
    void declare(Rows rows);

    /** Returns the module with the symbols that selected code may name. */
    IrModule declareSymbols(IrModule module);

    ClassRules classRules(Subtarget subtarget);

    /** Looks at a function while its registers still have their banks. */
    void start(MachineFunction function);

    /** Emits what LLVM has emitted by the time that it gives up on an instruction, since tests pin that. */
    void giveUp(Emitter out);

    /** Makes the last changes to a function of which every instruction is selected. */
    void finish(MachineFunction function);
}
