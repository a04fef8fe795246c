package dev.gisel.regbank.internal.amdgpu.uniform;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_COPY_VCC_SCC;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_READANYLANE;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.Trace;
import dev.gisel.regbank.internal.amdgpu.lower.AnyLane;
import dev.gisel.regbank.internal.amdgpu.lower.BankBuilder;
import java.util.List;

/** Cancels the moves that undo each other, and with them the scalar one-bit values, which no register holds. */
final class NeedlessMoves {
    private static final NamedRule DEAD = NamedRule.of("cleanup/unused-truncation");
    private static final NamedRule ROUND_TRIP = NamedRule.of("cleanup/vector-to-scalar-and-back");
    private static final NamedRule TO_LANE_MASK = NamedRule.of("cleanup/scalar-boolean-to-lane-mask");
    private static final NamedRule WIDENED_BOOLEAN = NamedRule.of("cleanup/scalar-boolean-widened-again");
    private static final NamedRule HIGH_BITS = NamedRule.of("cleanup/scalar-boolean-with-high-bits");

    private NeedlessMoves() {}

    /** Instructions from the id {@code firstNewInstr} on are those that the pass made. */
    static void run(MachineFunction function, int firstNewInstr, PassContext context) {
        Trace trace = context.trace();
        for (Block block : function.blocks()) {
            for (Instr instr : block.instrs()) {
                context.pollCancellation();
                if (!instr.isInserted()) {
                    continue;
                }
                if (instr.is(G_TRUNC) && narrowsScalarResult(instr, firstNewInstr) && DeadCode.isDead(instr)) {
                    trace.step(DEAD, instr);
                    instr.erase();
                } else if (instr.is(COPY) && instr.reg(1).bank() == SGPR) {
                    copyOfScalar(instr, trace);
                } else if (instr.is(G_ANYEXT) && instr.type(1) == S1) {
                    widenedBoolean(instr, trace);
                }
            }
        }
        clearHighBits(function, firstNewInstr, trace);
    }

    private static boolean narrowsScalarResult(Instr truncation, int firstNewInstr) {
        return truncation.type(0) == S1
                || (truncation.id() >= firstNewInstr && truncation.reg(1).def(G_AMDGPU_READANYLANE) == null);
    }

    /** A lane mask is made by testing a whole dword, of which a scalar boolean defines only the low bit. */
    private static void clearHighBits(MachineFunction function, int firstNewInstr, Trace trace) {
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                if (instr.is(G_AMDGPU_COPY_VCC_SCC)
                        && instr.id() >= firstNewInstr
                        && KnownBits.of(instr.reg(1)).maxActiveBits() > 1) {
                    trace.step(HIGH_BITS, instr);
                    if (function.corrects(Correction.TRUNCATED_CONDITION)) {
                        instr.setReg(1, BankBuilder.before(instr, SGPR).zextInReg(S32, instr.reg(1), 1));
                        instr.changed();
                    }
                }
            }
        }
    }

    private static void copyOfScalar(Instr copy, Trace trace) {
        Reg result = copy.reg(0);
        Reg source = copy.reg(1);
        Instr narrowing = source.def(G_TRUNC);
        if (Banks.of(result) == VGPR) {
            roundTrip(copy, trace);
        } else if (Banks.of(result) == VCC
                && narrowing != null
                && narrowing.type(1).isScalar()) {
            trace.step(TO_LANE_MASK, copy);
            BankBuilder builder = BankBuilder.before(copy, SGPR);
            Reg wide = narrowing.reg(1);
            Reg dword = wide.type() == S32 ? wide : builder.extOrTrunc(G_ANYEXT, S32, wide);
            builder.emit(G_AMDGPU_COPY_VCC_SCC, result, builder.zextInReg(Types.ANY32, dword, 1));
            DeadCode.eraseWithFeeders(copy);
        }
    }

    private static void roundTrip(Instr copy, Trace trace) {
        Instr cast = copy.reg(1).def(G_BITCAST);
        Reg scalar = cast == null ? copy.reg(1) : cast.reg(1);
        boolean looksFurther = copy.function().release().isAtLeast(Release.LLVM_23);
        Reg origin = AnyLane.origin(scalar);
        origin = origin == null && looksFurther ? AnyLane.originOfExtended(scalar) : origin;
        List<Reg> parts = origin == null && looksFurther ? AnyLane.originsOfParts(scalar) : List.of();
        // A copy that reads exec keeps values for lanes that leave a loop, and must stay.
        if ((origin == null && parts.isEmpty()) || copy.operandCount() > 2) {
            return;
        }
        trace.step(ROUND_TRIP, copy);
        BankBuilder builder = BankBuilder.before(copy, VGPR);
        origin = origin == null ? builder.merge(Kinds.of(scalar), parts) : origin;
        Reg value = cast == null ? origin : builder.bitcast(Kinds.of(copy.reg(1)), origin);
        if (copy.reg(0).bank() == null) {
            builder.copy(copy.reg(0), value);
        } else {
            copy.reg(0).replaceUsesWith(value);
        }
        DeadCode.eraseWithFeeders(copy);
    }

    private static void widenedBoolean(Instr extension, Trace trace) {
        Instr narrowing = extension.reg(1).def(G_TRUNC);
        Reg result = extension.reg(0);
        if (narrowing == null || result.bank() != SGPR || !narrowing.type(1).isScalar()) {
            return;
        }
        trace.step(WIDENED_BOOLEAN, extension);
        BankBuilder builder = BankBuilder.before(extension, SGPR);
        Reg wide = narrowing.reg(1);
        if (wide.type() == result.type()) {
            result.replaceUsesWith(wide);
        } else if (wide.type() == S64 && result.type() == S32) {
            result.replaceUsesWith(builder.unmerge(S32, wide).get(0));
        } else if (wide.type() == S32 && result.type() == S64) {
            builder.merge(result, wide, builder.undef(Types.ANY32));
        } else {
            builder.extOrTrunc(G_ANYEXT, result, wide);
        }
        DeadCode.eraseWithFeeders(extension);
    }
}
