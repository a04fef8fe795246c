package dev.gisel.regbank.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a target tells {@link RegBankSelect}. One instance serves all threads. */
public interface BankRules extends Target.Part {
    /** Looks at a function before any instruction is mapped. */
    default void start(MachineFunction function, PassContext context) {}

    /** May change what an instruction reads, just before it is mapped. */
    default void prepare(Instr instr, Trace trace) {}

    /** Returns the mapping that a user's rule asks for, if any. It may change what the instruction reads. */
    default @Nullable Mapping chosen(Instr instr) {
        return null;
    }

    /** May change the operands whose banks no plain copy can repair, once the mapping is known. */
    default void adapt(Mapping mapping, Instr instr) {}

    /**
     * Returns the usual way to map an instruction, given the banks that its registers have so far.
     *
     * @throws PassFailure if there is none: see {@link RegBankSelect#cannotMap}
     */
    Mapping mapping(Instr instr);

    /** Returns the other ways, which the greedy mode weighs against the usual one. */
    default List<Mapping> alternatives(Instr instr) {
        return List.of();
    }

    /** Whether a plain copy can move a value of this type between the banks. */
    default boolean canCopy(Bank to, Bank from, LLT type) {
        return true;
    }

    /** Does what the lowerings put off until every instruction had its banks. */
    default void finish(MachineFunction function, PassContext context) {}

    /** See {@link dev.gisel.gmir.internal.pass.Pass#preload}. */
    default void preload() {}
}
