package dev.gisel.regbank.internal.r600;

import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.r600.R600Part;
import dev.gisel.gmir.internal.r600.R600Target;
import dev.gisel.regbank.internal.BankRules;
import dev.gisel.regbank.internal.Mapping;
import org.jspecify.annotations.Nullable;

/** R600 has one kind of register, so there is nothing to choose or repair. */
public final class OneBank implements BankRules, R600Part {
    private record Everything(Instr instr) implements Mapping {
        @Override
        public NamedRule rule() {
            return NamedRule.of("one-bank");
        }

        @Override
        public @Nullable Bank bankAt(int index) {
            return instr.operand(index).isVirtualReg() ? R600Target.GPR : null;
        }

        @Override
        public boolean readsFirstLane(int index) {
            return false;
        }

        @Override
        public String reason() {
            return "there is no other";
        }

        @Override
        public void lower() {}
    }

    @Override
    public Mapping mapping(Instr instr) {
        return new Everything(instr);
    }
}
