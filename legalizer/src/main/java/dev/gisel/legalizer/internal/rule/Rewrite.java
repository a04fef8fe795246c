package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.internal.ir.Instr;

/** Lowers an instruction, or does a custom rule's work. */
@FunctionalInterface
public interface Rewrite {
    void apply(Rewriter b, Instr instr);
}
