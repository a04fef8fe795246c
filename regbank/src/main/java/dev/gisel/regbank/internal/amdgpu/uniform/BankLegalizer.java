package dev.gisel.regbank.internal.amdgpu.uniform;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.build.ReuseTable;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.gmir.internal.pass.Trace;
import dev.gisel.regbank.internal.Mapping;
import dev.gisel.regbank.internal.RegBankSelect;
import dev.gisel.regbank.internal.amdgpu.lower.AnyLane;
import dev.gisel.regbank.internal.amdgpu.lower.BankBuilder;
import dev.gisel.regbank.internal.amdgpu.lower.FirstLane;
import dev.gisel.regbank.internal.amdgpu.lower.WaterfallLoop;
import dev.gisel.regbank.internal.amdgpu.mapping.UniformityRules;
import java.util.ArrayList;
import java.util.List;

/**
 * The pass {@code amdgpu-regbanklegalize}. Each instruction's row says where the hardware wants its operands. Values
 * that are elsewhere are moved, so a uniform result may be computed on the vector unit and read back from any lane.
 */
public final class BankLegalizer implements Pass {
    @Override
    public void run(MachineFunction function, PassContext context) {
        function.attachment(PassOptions.class, unused -> context.options());
        List<Instr> generic = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                if (instr.isGeneric()) {
                    requireBanks(instr);
                    generic.add(instr);
                }
            }
        }
        UniformityRules rules = new UniformityRules(
                context,
                (operand, bank) -> Repairs.move(operand, bank, operand.instr().next()));
        int firstNewInstr = function.instrIdLimit();
        try (ReuseTable reuse = new ReuseTable(function, context.options().optLevel() > 0)) {
            BankBuilder.reuseFrom(function, reuse);
            for (Instr instr : generic) {
                context.pollCancellation();
                if (instr.isInserted() && hasVirtualRegs(instr)) {
                    context.trace().choosing();
                    apply(rules.mapping(instr), instr, context.trace());
                }
            }
            WaterfallLoop.buildRequested(function, context, new WaterfallLoop.Style(AnyLane::readFirst, false));
            NeedlessMoves.run(function, firstNewInstr, context);
        } finally {
            BankBuilder.reuseFrom(function, null);
        }
    }

    private static void requireBanks(Instr instr) {
        for (Operand operand : instr.operands()) {
            if (operand.isVirtualReg() && Banks.of(operand.reg()) == null) {
                throw RegBankSelect.cannotMap(instr, operand.reg() + " has no bank", "run amdgpu-regbankselect first");
            }
        }
    }

    private static boolean hasVirtualRegs(Instr instr) {
        for (Operand operand : instr.operands()) {
            if (operand.isVirtualReg()) {
                return true;
            }
        }
        return false;
    }

    private static void apply(Mapping mapping, Instr instr, Trace trace) {
        trace.step(mapping.rule(), instr);
        String reason = trace.isOn() ? mapping.reason() : "";
        Instr following = instr.next();
        boolean moved = false;
        for (int index = 0; index < instr.operandCount(); index++) {
            if (mapping.readsFirstLane(index)) {
                FirstLane.readOperand(instr, index, AnyLane::readFirst);
            } else if (mapping.bankAt(index) instanceof Banks wanted && wanted != Banks.of(instr.reg(index))) {
                if (trace.isOn()) {
                    trace.note(instr, instr.reg(index) + " is needed on " + wanted.mirName() + ": " + reason);
                }
                Repairs.move(instr.operand(index), wanted, following);
                moved = true;
            }
        }
        if (moved) {
            instr.changed();
        }
        mapping.lower();
    }
}
