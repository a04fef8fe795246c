package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.G_BR;
import static dev.gisel.gmir.internal.ir.Generic.G_BRCOND;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Refusal;

/** Joins a structured control-flow intrinsic and the branch on its result into one pseudo instruction. */
final class DivergentBranches {
    private DivergentBranches() {}

    static void define(RuleTable rules) {
        rules.ofIntrinsics(Intrinsics.PREFIX + "if").custom("branch-on-lanes", (b, call) -> join(b, call, "SI_IF"));
        rules.ofIntrinsics(Intrinsics.PREFIX + "else").custom("branch-on-lanes", (b, call) -> join(b, call, "SI_ELSE"));
        rules.ofIntrinsics(Intrinsics.PREFIX + "loop").custom("branch-on-lanes", (b, call) -> join(b, call, "SI_LOOP"));
    }

    private static void join(Rewriter b, Instr call, String pseudo) {
        Instr user = onlyUser(call.reg(0));
        Instr negation = isNegation(user) ? user : null;
        Instr branch = negation == null ? user : onlyUser(negation.reg(0));
        Refusal.unless(
                branch.is(G_BRCOND) && branch.block() == call.block(), "no branch of its block takes its result");
        Instr jump = branch.next();
        Refusal.unless(jump == null || jump.is(G_BR), "something other than a G_BR follows its branch");
        Block otherwise =
                jump == null ? call.block().nextInLayout() : jump.operand(0).block();
        if (otherwise == null) {
            throw new Refusal("its branch has no block to fall into");
        }
        Block taken = branch.operand(1).block();

        // The pseudo instruction jumps where the condition is false.
        Instr joined = b.before(branch).instr(Opcodes.get(pseudo));
        Reg source = call.reg(call.defCount() + 1);
        source.setRegClass(Gpu.of(call).waveMaskClass());
        if (call.defCount() == 2) {
            call.reg(1).setRegClass(Gpu.of(call).waveMaskClass());
            joined.addDef(call.reg(1));
        }
        joined.addUse(source).add(Operand.of(negation == null ? otherwise : taken));
        Operand target = Operand.of(negation == null ? taken : otherwise);
        if (jump == null) {
            b.instr(G_BR).add(target);
        } else {
            jump.setOperand(0, target);
        }
        branch.erase();
        if (negation != null) {
            DeadCode.eraseWithFeeders(negation);
        }
        call.erase();
    }

    private static Instr onlyUser(Reg condition) {
        for (Operand use : condition.uses()) {
            if (condition.hasOneUse() && !use.instr().isDebug()) {
                return use.instr();
            }
        }
        throw new Refusal("its condition must have one use, a branch");
    }

    private static boolean isNegation(Instr instr) {
        Bits mask = instr.is(G_XOR) ? Values.directConstant(instr.reg(2)) : null;
        return mask != null && mask.isAllOnes();
    }
}
