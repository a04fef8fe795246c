package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.NamedRule;

/** One named way to select an instruction. */
interface Pattern extends NamedRule {
    Match UNMET = Match.no("");

    /**
     * Why a pattern did not match.
     *
     * @param unmet how many of its demands the instruction is known not to meet
     */
    record Miss(String pattern, String demand, int unmet) {}

    Match match(Instr instr);

    boolean isBeyondLlvm(Instr instr);

    Miss explain(Instr instr);
}
