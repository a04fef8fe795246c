package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;

import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Query;

/** The intrinsics that stand for a generic instruction. */
final class PlainIntrinsics {
    private PlainIntrinsics() {}

    static void define(RuleTable rules) {
        rules.ofIntrinsics(Intrinsics.PREFIX + "dead").custom("undefined-values", (b, call) -> {
            for (Reg result : call.results()) {
                b.undef(result);
            }
            call.erase();
        });
        rules.ofIntrinsicsStartingWith(Intrinsics.PREFIX + "cooperative.atomic.load.")
                .customIf("plain-load", hasMemory(), (b, call) -> {
                    b.load(G_LOAD, call.reg(0), call.reg(2), call.memOperand());
                    call.erase();
                });
        rules.ofIntrinsicsStartingWith(Intrinsics.PREFIX + "cooperative.atomic.store.")
                .customIf("plain-store", hasMemory(), (b, call) -> {
                    b.store(call.reg(2), call.reg(1), call.memOperand());
                    call.erase();
                });
    }

    private static Condition hasMemory() {
        return Condition.of("it has a memory operand", Query::hasMemory);
    }
}
