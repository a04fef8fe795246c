package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.regbank.internal.Mapping;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the mappings of one run of {@code amdgpu-regbanklegalize}, where a value's bank says whether it is uniform. */
public final class UniformityRules {
    private final @Nullable ChosenBanks chosen;

    /** The mover gives an instruction a stand-in on a bank for one of its registers. */
    public UniformityRules(PassContext context, BiConsumer<Operand, Banks> mover) {
        chosen = ChosenBanks.of(context, () -> new ChosenBanks.Way() {
            @Override
            public List<BankRow> rowsFor(Instr instr) {
                return BankTables.byUniformity(instr);
            }

            @Override
            public boolean isUniform(Reg reg) {
                return Banks.of(reg) == SGPR;
            }

            @Override
            public void move(Operand operand, Banks bank) {
                if (Banks.of(operand.reg()) == SGPR && bank != SGPR) {
                    mover.accept(operand, bank);
                }
            }
        });
    }

    public Mapping mapping(Instr instr) {
        Mapping wanted = chosen == null ? null : chosen.mapping(instr);
        return wanted != null ? wanted : AmdgpuBankRules.firstMapping(BankTables.byUniformity(instr), instr);
    }
}
