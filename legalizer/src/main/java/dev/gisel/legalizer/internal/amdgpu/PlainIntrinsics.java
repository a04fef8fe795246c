package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Query;

/** The intrinsics that stand for a generic instruction. */
final class PlainIntrinsics {
    /** The number of the predicate {@code ne}. */
    private static final int NOT_EQUAL = 33;

    private PlainIntrinsics() {}

    static void define(RuleTable rules, Gpu gpu) {
        if (Revision.BOOLEAN_BALLOT.isIn(gpu.release())) {
            rules.ofIntrinsics(Intrinsics.PREFIX + "icmp")
                    .customIf(
                            "boolean-ballot",
                            Condition.of("it tests a boolean for being true", PlainIntrinsics::isBallot),
                            (b, call) -> {
                                b.intrinsic(Intrinsics.amdgcn("ballot"), call.reg(0))
                                        .addUse(call.reg(2));
                                call.erase();
                            })
                    .legal("plain-intrinsic");
        }
        if (Revision.MONITORED_LOADS.isIn(gpu.release())) {
            load(rules, "global.load.monitor.", AmdgpuOp.G_AMDGPU_GLOBAL_LOAD_MONITOR);
            load(rules, "flat.load.monitor.", AmdgpuOp.G_AMDGPU_FLAT_LOAD_MONITOR);
        }
        rules.ofIntrinsics(Intrinsics.PREFIX + "dead").custom("undefined-values", (b, call) -> {
            for (Reg result : call.results()) {
                b.undef(result);
            }
            call.erase();
        });
        load(rules, "cooperative.atomic.load.", G_LOAD);
        load(rules, "av.load.", G_LOAD);
        store(rules, "cooperative.atomic.store.");
        store(rules, "av.store.");
    }

    private static boolean isBallot(Query query) {
        Instr call = query.instr();
        Bits other =
                call != null && call.type(2) == S1 && call.imm(4) == NOT_EQUAL ? Values.constant(call.reg(3)) : null;
        return other != null && other.isZero();
    }

    private static void load(RuleTable rules, String prefix, Opcode opcode) {
        rules.ofIntrinsicsStartingWith(Intrinsics.PREFIX + prefix).customIf("plain-load", hasMemory(), (b, call) -> {
            b.load(opcode, call.reg(0), call.reg(2), call.memOperand());
            call.erase();
        });
    }

    private static void store(RuleTable rules, String prefix) {
        rules.ofIntrinsicsStartingWith(Intrinsics.PREFIX + prefix).customIf("plain-store", hasMemory(), (b, call) -> {
            b.store(call.reg(2), call.reg(1), call.memOperand());
            call.erase();
        });
    }

    private static Condition hasMemory() {
        return Condition.of("it has a memory operand", Query::hasMemory);
    }
}
