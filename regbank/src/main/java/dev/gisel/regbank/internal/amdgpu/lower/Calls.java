package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.COPY;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls through a pointer that differs between lanes. */
public final class Calls {
    private static final int CALLEE = 1;

    private Calls() {}

    /** Each round of the loop needs the arguments in their registers and saves its results, so those copies go inside. */
    public static void loopOverCallees(Instr call) {
        if (Banks.of(call.reg(CALLEE)) != SGPR) {
            WaterfallLoop.request(gatherArguments(call), gatherResults(call), List.of(call.operand(CALLEE)));
        }
    }

    /** The same, with all of the call's frame in the loop. */
    public static void loopOverCallFrames(Instr call) {
        if (Banks.of(call.reg(CALLEE)) == SGPR) {
            return;
        }
        Instr setup = nearest(call, "ADJCALLSTACKUP", Instr::previous);
        Instr destroy = nearest(call, "ADJCALLSTACKDOWN", Instr::next);
        Instr callee = call.reg(CALLEE).def();
        if (setup == null
                || destroy == null
                || (callee != null && callee.block() == call.block() && setup.isBefore(callee))) {
            loopOverCallees(call);
        } else {
            WaterfallLoop.request(setup, destroy, List.of(call.operand(CALLEE)));
        }
    }

    private static @Nullable Instr nearest(Instr call, String name, Function<Instr, @Nullable Instr> step) {
        Opcode wanted = Opcodes.get(name);
        Instr instr = step.apply(call);
        while (instr != null && !instr.is(wanted)) {
            instr = instr.is(OpcodeInfo.Trait.CALL) ? null : step.apply(instr);
        }
        return instr;
    }

    private static Instr gatherArguments(Instr call) {
        Opcode frameSetup = Opcodes.get("ADJCALLSTACKUP");
        Reg scratch = FunctionInfo.of(call.function()).register("scratchRSrcReg", "private_rsrc_reg");
        Instr first = call;
        Instr instr = call.previous();
        while (instr != null && !instr.is(frameSetup) && !instr.is(OpcodeInfo.Trait.CALL)) {
            Instr earlier = instr.previous();
            if (instr.is(COPY)
                    && (reads(call, instr.reg(0))
                            || (instr.reg(1) == scratch && isUsedOnlyFrom(first, instr.reg(0))))) {
                call.block().move(instr, first);
                first = instr;
            }
            instr = earlier;
        }
        return first;
    }

    private static boolean reads(Instr call, Reg reg) {
        for (Operand operand : call.operands()) {
            if (reg.isPhysical() && operand.isUse() && operand.reg().overlaps(reg)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isUsedOnlyFrom(Instr first, Reg reg) {
        for (Operand use : reg.uses()) {
            if (use.instr().block() != first.block() || use.instr().isBefore(first)) {
                return false;
            }
        }
        return reg.isVirtual();
    }

    private static Instr gatherResults(Instr call) {
        Opcode frameDestroy = Opcodes.get("ADJCALLSTACKDOWN");
        Instr last = call;
        Instr instr = call.next();
        while (instr != null && !instr.is(frameDestroy) && !instr.is(OpcodeInfo.Trait.CALL)) {
            Instr later = instr.next();
            if (instr.is(COPY) && instr.reg(1).isPhysical()) {
                call.block().move(instr, last.next());
                last = instr;
            }
            instr = later;
        }
        return last;
    }
}
