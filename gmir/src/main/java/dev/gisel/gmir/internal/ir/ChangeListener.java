package dev.gisel.gmir.internal.ir;

/** Hears of changes to a function's instructions. */
public interface ChangeListener {
    /** The instruction has entered a block. It may not have its operands yet. */
    void inserted(Instr instr);

    /** The instruction is about to leave its block. */
    void erasing(Instr instr);

    /** Whoever changed the instruction in place has finished: see {@link Instr#changed()}. */
    void changed(Instr instr);
}
