package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.tree.MirLine;

/** A target's share of instruction selection. */
public interface TargetSelection extends Target.Part {
    /** Adds the patterns for the opcode or intrinsic that the rows are for. */
    void declare(PatternRows rows);

    /** Returns the module with the symbols that selected code may name. */
    default IrModule declareSymbols(IrModule module) {
        return module;
    }

    ClassRules classRules(Subtarget subtarget);

    /** Returns the maker of the lines of a rule that are the target's own instructions. */
    Sink sink(InstrWriter out);

    /** Returns the name of the instruction of a rule's line if the processor lacks it, and else empty. */
    String lacking(MirLine line, Subtarget subtarget);

    /** Says why the processor could not run an instruction that a user's rule made, or returns empty. */
    default String faultOf(Instr made) {
        return "";
    }

    /** Looks at a function while its registers still have their banks. */
    void start(MachineFunction function);

    /** Emits what LLVM has emitted by the time that it gives up on an instruction, since tests pin that. */
    default void giveUp(InstrWriter out) {}

    /** Makes the last changes to a function of which every instruction is selected. */
    void finish(MachineFunction function);
}
