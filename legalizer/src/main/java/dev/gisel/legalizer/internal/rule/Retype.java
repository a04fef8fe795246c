package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Instr;

/** Does an instruction's work with another type in place of the one of an index. */
@FunctionalInterface
public interface Retype {
    void apply(Rewriter b, Instr instr, int typeIndex, LLT type);
}
