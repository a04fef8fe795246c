package dev.gisel.regbank.internal.amdgpu.mapping;

import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the passes that assign banks add to the rule language. */
public final class BanksHost implements Host {
    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }

    @Override
    public Set<Stage> stages() {
        return Set.of(Stage.BANKS);
    }

    @Override
    public void check(RuleTree rule, Target target) {
        for (Opcode opcode : rule.opcodes()) {
            if (!ChosenBanks.hasUnit(opcode)) {
                throw rule.place()
                        .error(
                                opcode.name() + " computes no value of its own, so it has no bank to choose",
                                "choose the bank of the instruction that makes its operand");
            }
        }
    }

    @Override
    public List<NamedRule> builtInOrder(
            Stage stage, Subtarget subtarget, Opcode opcode, @Nullable Intrinsic intrinsic) {
        return List.copyOf(
                BankTables.byUniformity(subtarget.target().release(), MappingTable.Subject.of(opcode, intrinsic)));
    }

    @Override
    public Set<String> builtInNames(Target target, String wanted) {
        return RowNames.all();
    }

    @Override
    public String whyNeeded(String builtInRule) {
        return RowNames.canBeDisabled(builtInRule) ? "" : "no other row can take over from it";
    }
}
