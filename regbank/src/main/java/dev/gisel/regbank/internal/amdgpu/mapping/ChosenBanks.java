package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_SI_CALL;
import static dev.gisel.gmir.internal.amdgpu.Banks.AGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_PHI;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.regbank.internal.Mapping;
import dev.gisel.regbank.internal.RegBankSelect;
import dev.gisel.rewrite.internal.match.AddedRules;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Matcher;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.match.RuleIndex;
import dev.gisel.rewrite.internal.match.RuleShelf;
import dev.gisel.rewrite.internal.tree.DoClause;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows users' rules in the stage {@code banks}. A rule never names a row. It moves the instruction's values to the
 * bank, and the row that then applies must agree, so that a choice is only ever made of what the tables hold.
 */
final class ChosenBanks {
    /** What differs between the two ways of assigning banks. */
    interface Way {
        List<BankRow> rowsFor(Instr instr);

        boolean isUniform(Reg reg);

        /** Gives the instruction a stand-in on a bank for one of its registers, if this way needs one there. */
        void move(Operand operand, Banks bank);
    }

    private final AddedRules added;
    private final RuleIndex rules;
    private final PassContext context;
    private final Way way;
    private boolean anyFollowed;

    private ChosenBanks(AddedRules added, PassContext context, Way way) {
        this.added = added;
        this.rules = new RuleIndex(Stage.BANKS, context.options(), new RuleShelf((opcode, intrinsic) -> List.of()));
        this.context = context;
        this.way = way;
    }

    /** Returns null where users have added no rule file. */
    static @Nullable ChosenBanks of(PassContext context, Supplier<Way> way) {
        AddedRules added = AddedRules.of(context.options());
        return added == null ? null : new ChosenBanks(added, context, way.get());
    }

    /** Whether a user's choice has so far been followed. */
    boolean anyFollowed() {
        return anyFollowed;
    }

    /** Whether an opcode computes a value on one unit, so that there is a bank to choose. */
    static boolean hasUnit(Opcode opcode) {
        OpcodeInfo info = opcode.info();
        return (opcode instanceof Generic generic && generic.isIntrinsic())
                || (info.is(OpcodeInfo.Trait.GENERIC)
                        && (info.defCount() > 0 || opcode == G_UNMERGE_VALUES)
                        && opcode != G_PHI
                        && opcode != G_SI_CALL);
    }

    /** Returns the mapping that the users ask for, or null if they leave the instruction to the tables. */
    @Nullable
    Mapping mapping(Instr instr) {
        if (!hasUnit(instr.opcode())) {
            return null;
        }
        for (RuleTree rule : rules.rulesFor(instr)) {
            try {
                if (Matcher.matches(rule, new Bindings(instr, Stage.BANKS, context.options()))) {
                    Banks bank =
                            Banks.valueOf(((DoClause) rule.body()).argument().toUpperCase(Locale.ROOT));
                    context.trace().step(rule, instr);
                    context.trace().note(instr, "the rule chooses " + bank.mirName());
                    Mapping mapping = on(bank, instr);
                    rules.noteFired(rule);
                    return mapping;
                }
            } catch (Refusal refusal) {
                throw RegBankSelect.cannotMap(
                        instr, "the rule " + rule.label() + " applies, but " + refusal.reason(), refusal.hint());
            }
        }
        BankRow usual = firstApplying(instr);
        if (usual == null || !isDisabled(usual)) {
            return null;
        }
        try {
            context.trace().step(NamedRule.of("disabled-row"), instr);
            context.trace().note(instr, usual.name() + " is disabled, so the vector unit takes over");
            return on(VGPR, instr);
        } catch (Refusal refusal) {
            throw RegBankSelect.cannotMap(instr, usual.name() + " is disabled, but " + refusal.reason(), "");
        }
    }

    private boolean isDisabled(BankRow row) {
        return added.disables(row.name(), Stage.BANKS) && RowNames.canBeDisabled(row.name());
    }

    private Mapping on(Banks bank, Instr instr) {
        Refusal.unless(instr.defCount() > 0, "the instruction has no result");
        Mapping mapping = rowOn(bank, instr);
        if (mapping == null && bank != AGPR && (bank != VCC || instr.type(0) == S1)) {
            moveOperands(bank, instr);
            mapping = rowOn(bank, instr);
        }
        if (mapping == null) {
            throw new Refusal(
                    "this GPU cannot compute " + RowMapping.subject(instr) + " of " + instr.type(0) + " on "
                            + bank.mirName() + " here",
                    "leave this instruction out of the rule's condition");
        }
        anyFollowed = true;
        return mapping;
    }

    private void moveOperands(Banks bank, Instr instr) {
        List<Operand> registers = new ArrayList<>();
        for (int index = 0; index < instr.explicitCount(); index++) {
            Operand operand = instr.operand(index);
            if (operand.isVirtualReg() && (bank != SGPR || Banks.of(operand.reg()) != SGPR)) {
                registers.add(operand);
            }
        }
        for (Operand operand : bank == SGPR ? registers : List.<Operand>of()) {
            if (!way.isUniform(operand.reg())) {
                throw new Refusal(
                        operand.reg().asWritten() + " may differ between lanes, and sgpr holds one value",
                        "a value that may differ between lanes needs vgpr");
            }
        }
        for (Operand operand : registers) {
            way.move(operand, bank == SGPR ? SGPR : operand.reg().type() == S1 ? VCC : VGPR);
        }
        instr.changed();
    }

    private @Nullable Mapping rowOn(Banks bank, Instr instr) {
        BankRows shared = BankTables.shared(instr);
        List<@Nullable BankRow> candidates = new ArrayList<>();
        candidates.add(firstApplying(instr));
        candidates.addAll(shared == null ? List.of() : shared.choices());
        for (BankRow row : candidates) {
            if (row != null && row.appliesTo(instr) && !(bank != SGPR && isDisabled(row))) {
                Mapping mapping = new RowMapping(row, instr);
                Bank result = mapping.bankAt(0) == null ? Banks.of(instr.reg(0)) : mapping.bankAt(0);
                if (result == bank || (bank == VGPR && result == VCC)) {
                    return mapping;
                }
            }
        }
        return null;
    }

    private @Nullable BankRow firstApplying(Instr instr) {
        for (BankRow row : way.rowsFor(instr)) {
            if (row.appliesTo(instr)) {
                return row;
            }
        }
        return null;
    }
}
