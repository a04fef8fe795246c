package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CLAMP;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_UMED3;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_STACKRESTORE;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.Trace;
import dev.gisel.regbank.internal.BankRules;
import dev.gisel.regbank.internal.Mapping;
import dev.gisel.regbank.internal.RegBankSelect;
import dev.gisel.regbank.internal.amdgpu.lanes.DivergentFlow;
import dev.gisel.regbank.internal.amdgpu.lower.Booleans;
import dev.gisel.regbank.internal.amdgpu.lower.FirstLane;
import dev.gisel.regbank.internal.amdgpu.lower.WaterfallLoop;
import dev.gisel.rewrite.internal.match.AddedRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** AMDGPU's mappings: one table for all GPUs, whose rows ask for the features that they need. */
public final class AmdgpuBankRules implements BankRules {
    /** Users' rules in one run, if they added any. */
    private static final class Choices {
        @Nullable
        ChoicesInOrder way;

        @Nullable
        ChosenBanks banks;

        @Nullable
        ChoicesInOrder onceFollowed() {
            return banks != null && banks.anyFollowed() ? way : null;
        }
    }

    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }

    @Override
    public void start(MachineFunction function, PassContext context) {
        DivergentFlow.of(function).start(function, context);
        Choices choices = choicesIn(function);
        choices.way = AddedRules.of(context.options()) == null ? null : new ChoicesInOrder(function);
        choices.banks = ChosenBanks.of(context, () -> Objects.requireNonNull(choices.way));
    }

    @Override
    public void preload() {
        BankTables.OPCODES.table();
    }

    private static Choices choicesIn(MachineFunction function) {
        return function.attachment(Choices.class, unused -> new Choices());
    }

    @Override
    public @Nullable Mapping chosen(Instr instr) {
        Choices choices = choicesIn(instr.function());
        ChoicesInOrder way = choices.onceFollowed();
        if (way != null && instr.is(COPY) && Banks.of(instr.reg(0)) == SGPR) {
            way.readBack(instr.operand(1));
        }
        return choices.banks == null ? null : choices.banks.mapping(instr);
    }

    @Override
    public void adapt(Mapping mapping, Instr instr) {
        ChoicesInOrder way = choicesIn(instr.function()).onceFollowed();
        if (way != null) {
            way.readBack(mapping, instr);
        }
    }

    @Override
    public void prepare(Instr instr, Trace trace) {
        DivergentFlow.of(instr.function()).keepLateReads(instr, trace);
    }

    @Override
    public Mapping mapping(Instr instr) {
        if (instr.is(COPY)) {
            requirePossibleCopy(instr);
        }
        if (llvmLacksMapping(instr) && !instr.function().corrects(Correction.MORE_MAPPINGS)) {
            throw RegBankSelect.cannotMap(instr, "LLVM has no mapping for it", "gisel has one, without --as-llvm");
        }
        BankRows rows = BankTables.shared(instr);
        return firstMapping(rows == null ? List.of() : rows.usual(), instr);
    }

    static Mapping firstMapping(List<BankRow> rows, Instr instr) {
        for (int index = 0; index < rows.size(); index++) {
            if (rows.get(index).appliesTo(instr)) {
                return new RowMapping(rows.get(index), instr);
            }
        }
        if (rows.isEmpty()) {
            throw RegBankSelect.cannotMap(
                    instr,
                    RowMapping.subject(instr) + " has no register bank mapping",
                    "banks are assigned to what the legalizer leaves; run it first");
        }
        throw RegBankSelect.cannotMap(
                instr, "no bank computes " + instr.opcode().name() + " on these types", "");
    }

    @Override
    public List<Mapping> alternatives(Instr instr) {
        List<Mapping> mappings = new ArrayList<>(0);
        for (BankRow row : Objects.requireNonNull(BankTables.shared(instr)).alternatives()) {
            if (row.appliesTo(instr)) {
                mappings.add(new RowMapping(row, instr));
            }
        }
        return mappings;
    }

    private static boolean llvmLacksMapping(Instr instr) {
        if (instr.is(COPY)) {
            return instr.type(1) == S1
                    && instr.reg(1).bank() == SGPR
                    && instr.reg(0).isVirtual()
                    && instr.reg(0).regClass() == null
                    && (instr.reg(0).bank() == null || instr.reg(0).bank() == SGPR);
        }
        return instr.is(G_STACKRESTORE)
                || instr.is(G_AMDGPU_CLAMP)
                || instr.is(G_AMDGPU_UMED3)
                || (instr.generic().isIntrinsic() && instr.intrinsicName().endsWith(".mfma.f32.32x32x16.bf16"));
    }

    private void requirePossibleCopy(Instr copy) {
        Banks to = Banks.of(copy.reg(0));
        Banks from = Banks.of(copy.reg(1));
        // A physical register has no type, and takes a boolean as a lane mask.
        boolean toLaneMask = copy.reg(0).isPhysical() && copy.type(1) == S1;
        if (to != null && from != null && !toLaneMask && !canCopy(to, from, copy.type(1))) {
            throw RegBankSelect.cannotMap(
                    copy,
                    BankCondition.whereIs(copy.reg(1)) + ", with a value for each lane, and " + copy.reg(0)
                            + " is scalar",
                    "if all lanes agree, read it with llvm.amdgcn.readfirstlane");
        }
    }

    @Override
    public boolean canCopy(Bank to, Bank from, LLT type) {
        return to != SGPR || from == SGPR;
    }

    @Override
    public void finish(MachineFunction function, PassContext context) {
        Booleans.finishPhis(function, context.trace());
        WaterfallLoop.buildRequested(function, context, new WaterfallLoop.Style(FirstLane::read, true));
    }
}
