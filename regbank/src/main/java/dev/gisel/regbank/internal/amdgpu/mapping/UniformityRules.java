package dev.gisel.regbank.internal.amdgpu.mapping;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.regbank.internal.Mapping;

/** Finds the mappings of {@code amdgpu-regbanklegalize}. */
public final class UniformityRules {
    private UniformityRules() {}

    public static Mapping mapping(Instr instr) {
        return AmdgpuBankRules.firstMapping(BankTables.byUniformity(instr), instr);
    }
}
