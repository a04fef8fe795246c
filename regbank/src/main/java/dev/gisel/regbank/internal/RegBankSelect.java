package dev.gisel.regbank.internal;

import static dev.gisel.gmir.internal.ir.Generic.COPY;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The pass {@code regbankselect}. It visits definitions before their uses, so an instruction's mapping follows from the
 * banks of its sources. A register that is already on another bank than its mapping wants is repaired by a copy.
 */
public final class RegBankSelect implements Pass {
    private static final int IMPOSSIBLE = Integer.MAX_VALUE;

    private final Target target;
    private final BankRules rules;

    public RegBankSelect(Target target) {
        this.target = target;
        this.rules = target.part(BankRules.class);
    }

    public static PassFailure cannotMap(Instr instr, String reason, String hint) {
        return new PassFailure(instr, "unable to map instruction", reason, hint);
    }

    /** Returns the options of the run that is mapping an instruction. */
    public static PassOptions optionsFor(Instr instr) {
        return instr.function().attachment(PassOptions.class, unused -> PassOptions.DEFAULT);
    }

    @Override
    public void preload(Subtarget subtarget) {
        rules.preload();
    }

    @Override
    public void run(MachineFunction function, PassContext context) {
        boolean greedy =
                context.options().isOn("regbankselect-greedy") && !function.ir().hasAttribute("optnone");
        function.attachment(PassOptions.class, unused -> context.options());
        rules.start(function, context);
        // As in LLVM, a repair gets the debug location of the instruction before the one that needs it.
        String location = "";
        int reachable = function.reversePostOrder().size();
        for (Block block : function.flowOrder()) {
            // Flow order ends in the unreachable blocks, which LLVM leaves without banks.
            if (reachable-- <= 0 && block.first() != null) {
                context.trace().choosing();
                if (!function.corrects(Correction.MORE_MAPPINGS)) {
                    break;
                }
            }
            for (Instr instr : block.instrs()) {
                context.pollCancellation();
                if (instr.isInserted() && needsMapping(instr)) {
                    rules.prepare(instr, context.trace());
                    context.trace().choosing();
                    Mapping chosen = rules.chosen(instr);
                    Mapping mapping = chosen != null ? chosen : greedy ? cheapest(instr) : rules.mapping(instr);
                    apply(mapping, instr, location, context.trace());
                }
                location = (instr.isGeneric() && !instr.generic().isHint()) || instr.is(COPY)
                        ? instr.debugLocation()
                        : location;
            }
        }
        rules.finish(function, context);
        function.set(MachineFunction.Property.REG_BANK_SELECTED);
    }

    private boolean needsMapping(Instr instr) {
        boolean generic = instr.isGeneric();
        if (!generic && (instr.generic() == Generic.OTHER || instr.isDebug() || instr.is(Generic.INLINEASM))) {
            return false;
        }
        for (int index = 0; index < instr.operandCount(); index++) {
            Operand operand = instr.operand(index);
            if (operand.isVirtualReg() && (generic || instr.is(COPY) || target.bankOf(operand.reg()) == null)) {
                return true;
            }
        }
        return false;
    }

    /** Of equally cheap mappings, the first wins. */
    private Mapping cheapest(Instr instr) {
        Mapping best = rules.mapping(instr);
        int lowest = repairCount(best, instr);
        for (Mapping alternative : lowest == 0 ? List.<Mapping>of() : rules.alternatives(instr)) {
            int repairs = repairCount(alternative, instr);
            if (repairs < lowest) {
                best = alternative;
                lowest = repairs;
            }
        }
        return best;
    }

    private int repairCount(Mapping mapping, Instr instr) {
        int repairs = 0;
        for (int index = 0; index < instr.operandCount(); index++) {
            Bank wanted = mapping.bankAt(index);
            Bank present = wanted == null ? null : target.bankOf(instr.reg(index));
            if (wanted != null && present != null && present != wanted) {
                if (!canRepair(instr.operand(index), wanted, present)) {
                    return IMPOSSIBLE;
                }
                repairs++;
            }
        }
        return repairs;
    }

    private boolean canRepair(Operand operand, Bank wanted, Bank present) {
        LLT type = operand.reg().type();
        return operand.isDef() ? rules.canCopy(present, wanted, type) : rules.canCopy(wanted, present, type);
    }

    private void apply(Mapping mapping, Instr instr, String repairLocation, Trace trace) {
        trace.step(mapping.rule(), instr);
        String reason = trace.isOn() ? mapping.reason() : "";
        rules.adapt(mapping, instr);
        for (int index = 0; index < instr.operandCount(); index++) {
            Bank wanted = mapping.bankAt(index);
            if (wanted == null) {
                continue;
            }
            Reg reg = instr.reg(index);
            Bank present = target.bankOf(reg);
            if (present == wanted) {
                continue;
            }
            if (present == null) {
                reg.setBank(wanted);
            } else {
                repair(instr.operand(index), wanted).setDebugLocation(repairLocation);
            }
            if (trace.isOn()) {
                String copied = present == null ? "" : ", in place of " + reg + " on " + present.mirName();
                trace.note(instr, instr.reg(index) + " gets " + wanted.mirName() + copied + ": " + reason);
            }
        }
        instr.changed();
        int firstMade = instr.function().regs().size();
        mapping.lower();
        if (trace.isOn()) {
            noteMadeRegisters(instr, firstMade, trace);
        }
    }

    private void noteMadeRegisters(Instr instr, int firstMade, Trace trace) {
        List<Reg> regs = instr.function().regs();
        Map<String, List<String>> byBank = new LinkedHashMap<>();
        for (Reg made : regs.subList(firstMade, regs.size())) {
            Bank bank = target.bankOf(made);
            if (bank != null) {
                byBank.computeIfAbsent(bank.mirName(), unused -> new ArrayList<>())
                        .add(made.toString());
            }
        }
        byBank.forEach(
                (bank, names) -> trace.note(instr, "the lowering makes " + String.join(", ", names) + " on " + bank));
    }

    private static Instr repair(Operand operand, Bank wanted) {
        Instr instr = operand.instr();
        Reg original = operand.reg();
        Reg standIn = instr.function().newReg(wanted.of(Kinds.of(original)));
        Builder builder = Builder.at(instr);
        operand.setReg(standIn);
        if (operand.isDef()) {
            builder.moveTo(instr.block(), instr.isPhi() ? instr.block().firstNonPhi() : instr.next());
            return builder.instr(COPY).addDef(original).addUse(standIn);
        }
        builder.moveTo(instr.block(), instr.isTerminator() ? instr.block().firstTerminator() : instr);
        return builder.instr(COPY).addDef(standIn).addUse(original);
    }
}
