package dev.gisel.regbank.internal.amdgpu.mapping;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.regbank.internal.Mapping;
import dev.gisel.regbank.internal.RegBankSelect;
import dev.gisel.regbank.internal.amdgpu.lower.FirstLane;
import dev.gisel.regbank.internal.amdgpu.lower.WaterfallLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A row, applied to one instruction. */
final class RowMapping implements Mapping {
    private final BankRow row;
    private final Instr instr;
    private final @Nullable Placement[] places;
    private final @Nullable Banks[] banks;

    RowMapping(BankRow row, Instr instr) {
        this.row = row;
        this.instr = instr;
        int operandCount = instr.explicitCount();
        places = new Placement[operandCount];
        banks = new Banks[operandCount];
        int registerCount = 0;
        for (int index = 0; index < operandCount; index++) {
            registerCount += instr.operand(index).isReg() ? 1 : 0;
        }
        if (!row.shape().fits(registerCount)) {
            throw RegBankSelect.cannotMap(
                    instr, "the mapping '" + row.name() + "' does not take " + registerCount + " registers", "");
        }
        Banks joined = null;
        int position = 0;
        for (int index = 0; index < operandCount; index++) {
            Placement place = instr.operand(index).isReg() ? row.shape().at(position++, registerCount) : null;
            if (place != null && instr.operand(index).isVirtualReg()) {
                places[index] = place;
                banks[index] =
                        place == Placement.JOINED && joined != null ? joined : place.bankFor(instr, instr.reg(index));
                joined = place == Placement.JOINED ? banks[index] : joined;
            }
        }
    }

    /** Returns the name by which the table knows an instruction. */
    static String subject(Instr instr) {
        return instr.generic().isIntrinsic()
                ? instr.intrinsicName()
                : instr.opcode().name();
    }

    @Override
    public NamedRule rule() {
        return row;
    }

    @Override
    public @Nullable Bank bankAt(int index) {
        return index < banks.length ? banks[index] : null;
    }

    @Override
    public boolean readsFirstLane(int index) {
        return index < places.length && places[index] == Placement.FIRST_LANE;
    }

    @Override
    public String reason() {
        List<Placement> used = Arrays.asList(places);
        if (!used.contains(Placement.LIKE_SOURCE) && !used.contains(Placement.JOINED)) {
            BankCondition decisive = row.decisive();
            return decisive == null ? subject(instr) + " always has it there" : decisive.explain(instr);
        }
        List<String> sources = new ArrayList<>();
        for (Operand operand : instr.operands()) {
            if (operand.isUse()) {
                sources.add(BankCondition.whereIs(operand.reg()));
            }
        }
        return String.join(", ", sources);
    }

    @Override
    public void lower() {
        List<Operand> looped = null;
        for (int index = 0; index < places.length; index++) {
            if (places[index] == Placement.FIRST_LANE) {
                FirstLane.readOperand(instr, index, FirstLane::read);
            } else if (places[index] == Placement.WATERFALL) {
                looped = looped == null ? new ArrayList<>(2) : looped;
                looped.add(instr.operand(index));
            }
        }
        if (looped != null) {
            WaterfallLoop.request(instr, instr, looped);
        }
        Consumer<Instr> lowering = row.lowering();
        if (lowering != null) {
            lowering.accept(instr);
        }
    }
}
