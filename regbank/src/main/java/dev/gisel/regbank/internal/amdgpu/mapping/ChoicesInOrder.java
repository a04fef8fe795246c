package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.regbank.internal.Mapping;
import dev.gisel.regbank.internal.amdgpu.lower.FirstLane;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.BitSet;
import java.util.List;

/**
 * Users' choices in {@code regbankselect}, where a result's bank follows from those of the sources. A uniform value that a
 * choice leaves on the vector unit takes its readers there, and is read back only for those that must have a scalar.
 */
final class ChoicesInOrder implements ChosenBanks.Way {
    private final BitSet uniform = new BitSet();

    ChoicesInOrder(MachineFunction function) {
        Uniformity uniformity = new Uniformity(function);
        for (Reg reg : function.regs()) {
            uniform.set(reg.number(), !uniformity.isDivergent(reg));
        }
        for (Uniformity.LateUse use : uniformity.lateUses()) {
            uniform.clear(use.reg().number());
        }
    }

    @Override
    public List<BankRow> rowsFor(Instr instr) {
        BankRows rows = BankTables.shared(instr);
        return rows == null ? List.of() : rows.usual();
    }

    @Override
    public boolean isUniform(Reg reg) {
        return reg.isVirtual() && uniform.get(reg.number());
    }

    @Override
    public void move(Operand operand, Banks bank) {
        Instr instr = operand.instr();
        Reg reg = operand.reg();
        Banks present = Banks.of(reg);
        if (operand.isDef()) {
            // Only what has no source to follow, such as a constant, needs telling.
            if (present == null && instr.operands().stream().noneMatch(Operand::isUse)) {
                reg.setBank(bank);
            }
        } else if (bank == SGPR) {
            Refusal.unless(reg.type() != S1, reg.asWritten() + " is already a boolean for each lane");
            FirstLane.readOperand(instr, operand.index(), FirstLane::read);
        } else if (present == SGPR) {
            operand.setReg(Builder.at(instr).copy(bank.of(Kinds.of(reg)), reg));
        }
    }

    /** Reads a uniform value back from the vector unit wherever a mapping would copy it to a scalar register. */
    void readBack(Mapping mapping, Instr instr) {
        for (int index = 0; index < instr.explicitCount(); index++) {
            Operand operand = instr.operand(index);
            if (operand.isUse() && mapping.bankAt(index) == SGPR) {
                readBack(operand);
            } else if (operand.isDef() && mapping.bankAt(index) == VGPR && Banks.of(operand.reg()) == SGPR) {
                Reg result = operand.reg();
                operand.setReg(instr.function().newReg(VGPR.of(Kinds.of(result))));
                Builder builder = Builder.at(instr).after(instr);
                builder.copy(result, FirstLane.read(builder, operand.reg()));
            }
        }
    }

    void readBack(Operand source) {
        if (Banks.of(source.reg()) == VGPR && isUniform(source.reg())) {
            FirstLane.readOperand(source.instr(), source.index(), FirstLane::read);
        }
    }
}
