package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.NamedRule;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One named way to select an instruction. */
interface Pattern extends NamedRule {
    Match UNMET = Match.no("");
    Predicate<Instr> WITHIN_LLVM = instr -> false;

    /**
     * Why a pattern did not match.
     *
     * @param unmet how many of its demands the instruction is known not to meet
     */
    record Miss(String pattern, String demand, int unmet) {}

    Match match(Instr instr);

    /** Returns what is left to test where the first operand has this type and bank, or null if that rules the pattern out. */
    @Nullable
    Pattern narrowedTo(LLT type, @Nullable Bank bank);

    boolean isBeyondLlvm(Instr instr);

    Miss explain(Instr instr);
}
