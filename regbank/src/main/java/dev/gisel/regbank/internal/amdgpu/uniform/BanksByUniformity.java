package dev.gisel.regbank.internal.amdgpu.uniform;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_SI_CALL;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.Trace;
import dev.gisel.regbank.internal.amdgpu.lanes.LateUses;
import dev.gisel.regbank.internal.amdgpu.lanes.WaveMasks;
import java.util.Objects;

/**
 * The pass {@code amdgpu-regbankselect}. A value that all lanes share is scalar, and any other is a lane mask or a VGPR,
 * whether or not that unit can compute it: {@link BankLegalizer} sees to that.
 */
public final class BanksByUniformity implements Pass {
    private static final NamedRule RULE = NamedRule.of("bank-by-uniformity");

    @Override
    public void run(MachineFunction function, PassContext context) {
        Assignment assignment = new Assignment(function, context.trace());
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                context.pollCancellation();
                if (instr.isGeneric()) {
                    assignment.assignOperands(instr);
                } else if (instr.defCount() > 0
                        && instr.reg(0).isVirtual()
                        && instr.reg(0).regClass() == null) {
                    context.trace().step(RULE, instr);
                    assignment.assign(instr.reg(0), instr.reg(0), instr);
                }
            }
        }
        function.set(MachineFunction.Property.REG_BANK_SELECTED);
    }

    private static final class Assignment {
        private final Uniformity uniformity;
        private final WaveMasks waveMasks;
        private final Trace trace;

        Assignment(MachineFunction function, Trace trace) {
            uniformity = new Uniformity(function);
            waveMasks = new WaveMasks(function);
            this.trace = trace;
        }

        /** Generic instructions get registers with banks, which copies connect to those with classes. */
        void assignOperands(Instr instr) {
            trace.step(RULE, instr);
            for (int index = 0; index < instr.operandCount(); index++) {
                Operand operand = instr.operand(index);
                if (!operand.isVirtualReg() || !operand.reg().type().isValid()) {
                    continue;
                }
                Reg reg = operand.reg();
                Instr def = reg.def();
                if (operand.isDef() && reg.regClass() == null) {
                    assign(reg, reg, instr);
                } else if (operand.isDef()) {
                    defineStandIn(operand);
                } else if (reg.regClass() != null && def != null && !def.isGeneric()) {
                    Builder builder = instr.isPhi() ? Repairs.after(def, SGPR) : Builder.at(instr);
                    operand.setReg(builder.copy(standIn(reg, instr), reg));
                }
            }
            instr.changed();
        }

        private void defineStandIn(Operand result) {
            Reg reg = result.reg();
            Reg standIn = standIn(reg, result.instr());
            result.setReg(standIn);
            for (Operand use : reg.uses()) {
                if (use.instr().isGeneric()) {
                    use.setReg(standIn);
                }
            }
            Builder builder = Repairs.after(result.instr(), SGPR);
            // As in LLVM, the copy does not part a callee's address from its call.
            Instr next = builder.insertionPoint();
            (next != null && next.is(G_SI_CALL) ? builder.after(next) : builder).copy(reg, standIn);
        }

        private Reg standIn(Reg reg, Instr subject) {
            Reg standIn = subject.function().newReg(Kinds.of(reg));
            assign(standIn, reg, subject);
            return standIn;
        }

        void assign(Reg reg, Reg value, Instr subject) {
            Banks perLane = value.type() == S1 ? VCC : VGPR;
            if (LateUses.isForActiveLanes(value.def())) {
                place(reg, perLane, subject, "lanes leave its loop at different times");
            } else if (waveMasks.contains(value)
                    && (!isExitMask(value) || subject.function().corrects(Correction.EXIT_MASK_PHI))) {
                place(reg, SGPR, subject, "it is a set of lanes");
            } else if (uniformity.isDivergent(value)) {
                place(reg, perLane, subject, trace.isOn() ? whyDivergent(value) : "");
            } else {
                place(reg, SGPR, subject, "all lanes have the same value");
            }
        }

        private boolean isExitMask(Reg value) {
            return uniformity.isDivergent(value) && waveMasks.isOnlyPassedOn(value);
        }

        private String whyDivergent(Reg value) {
            Instr def = Objects.requireNonNull(value.def());
            if (uniformity.isCorrected(def)) {
                trace.corrected(Correction.DIVERGENT_SOURCES);
            }
            for (Operand operand : def.operands()) {
                if (operand.isUse() && uniformity.isDivergent(operand.reg())) {
                    return operand.reg() + " differs between lanes";
                }
            }
            return def.isPhi() ? "lanes come here by different paths" : "its value differs between lanes";
        }

        private void place(Reg reg, Banks bank, Instr subject, String reason) {
            reg.setBank(bank);
            if (trace.isOn()) {
                trace.note(subject, reg + " gets " + bank.mirName() + ": " + reason);
            }
        }
    }
}
