package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.ir.Generic.G_DEBUGTRAP;
import static dev.gisel.gmir.internal.ir.Generic.G_TRAP;
import static dev.gisel.gmir.internal.ir.Generic.G_UBSANTRAP;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.CONSTANT_PTR;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.PassWarning;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** Traps: through the runtime's handler where there is one, and else by ending the wave. */
final class Traps {
    private static final int TRAP_ID = 2;
    private static final int DEBUG_TRAP_ID = 3;
    private static final int QUEUE_OFFSET = 200;
    private static final int GET_DOORBELL = 128;
    private static final int DOORBELL_MASK = 0x3ff;
    private static final int ABORT_WAVES = 0x400;
    private static final int INTERRUPT = 1;
    private static final int HALT_FATALLY = 5;

    private Traps() {}

    static void define(RuleTable rules, Gpu gpu) {
        boolean hasHandler = gpu.isHsa() && gpu.has("trap-handler");
        RuleList traps = rules.of(G_TRAP);
        if (!hasHandler) {
            traps.custom("end-the-wave", Traps::endWave);
        } else if (gpu.generation() < 9) {
            // The handler cannot find the queue itself.
            traps.custom("trap-with-queue", Traps::trapWithQueue);
        } else if (gpu.has("priv-enabled-trap2-nop-bug")) {
            // A privileged wave ignores the trap.
            traps.custom("do-the-handlers-work", Traps::abortQueue);
        } else {
            traps.custom("call-the-handler", (b, instr) -> trap(b, instr, TRAP_ID));
        }
        rules.of(G_UBSANTRAP).legal("no-types");
        if (hasHandler) {
            rules.of(G_DEBUGTRAP).custom("call-the-handler", (b, instr) -> trap(b, instr, DEBUG_TRAP_ID));
        } else {
            rules.of(G_DEBUGTRAP).custom("no-debugger", (b, instr) -> {
                PassWarning.raise(instr, "debugtrap handler not supported", "the trap is left out");
                instr.erase();
            });
        }
    }

    private static Instr emit(Rewriter b, String opcode) {
        return b.instr(Opcodes.get(opcode));
    }

    private static void trap(Rewriter b, Instr instr, int id) {
        emit(b, "S_TRAP").addImm(id);
        instr.erase();
    }

    private static void trapWithQueue(Rewriter b, Instr instr) {
        Reg pair = Registers.get("sgpr0_sgpr1");
        b.copy(
                pair,
                Preloaded.hasFullImplicitArguments(b)
                        ? Preloaded.loadImplicit(b, S64, QUEUE_OFFSET)
                        : Preloaded.read(b, CONSTANT_PTR, Preloaded.QUEUE));
        emit(b, "S_TRAP").addImm(TRAP_ID).addImplicitUse(pair);
        instr.erase();
    }

    private static void endWave(Rewriter b, Instr instr) {
        leaveFlow(b, instr);
        emit(b, "S_ENDPGM").addImm(0);
    }

    /** Erases the trap, and points the builder to the end of a block that nothing follows, where active lanes go. */
    private static void leaveFlow(Rewriter b, Instr trap) {
        Block block = trap.block();
        Block exit = block;
        if (trap.next() != null || !block.successors().isEmpty()) {
            boolean endsBlock = trap.next() == null;
            if (!endsBlock) {
                Block rest = b.function().newBlockAfter(block);
                rest.continues(block);
                block.transferSuccessorsTo(rest);
                block.addSuccessor(rest);
                for (Instr next = trap.next(); next != null; next = trap.next()) {
                    rest.move(next, null);
                }
            }
            exit = b.function().newBlock();
            emit(b, "S_CBRANCH_EXECNZ").add(Operand.of(exit));
            if (endsBlock) {
                block.addSuccessor(exit, 0);
            } else {
                block.addSuccessor(exit);
            }
        }
        trap.erase();
        b.moveTo(exit, null);
    }

    /** Tells the queue to abort its waves, and halts until it does. */
    private static void abortQueue(Rewriter b, Instr instr) {
        leaveFlow(b, instr);
        Reg saved = Registers.get("ttmp2");
        emit(b, "S_TRAP").addImm(TRAP_ID);
        Reg doorbell = scalar(b, "S_SENDMSG_RTN_B32").addImm(GET_DOORBELL).reg(0);
        emit(b, "S_MOV_B32").addDef(saved).addUse(Registers.M0);
        Reg id = scalar(b, "S_AND_B32").addUse(doorbell).addImm(DOORBELL_MASK).reg(0);
        Reg message = scalar(b, "S_OR_B32").addUse(id).addImm(ABORT_WAVES).reg(0);
        emit(b, "S_MOV_B32").addDef(Registers.M0).addUse(message);
        emit(b, "S_SENDMSG").addImm(INTERRUPT);
        emit(b, "S_MOV_B32").addDef(Registers.M0).addUse(saved);
        Block halt = b.function().newBlock();
        jump(b, halt);
        b.moveTo(halt, null);
        emit(b, "S_SETHALT").addImm(HALT_FATALLY);
        jump(b, halt);
    }

    private static Instr scalar(Rewriter b, String opcode) {
        return emit(b, opcode).addDef(b.regFor(RegClasses.get("sreg_32")));
    }

    private static void jump(Rewriter b, Block target) {
        emit(b, "S_BRANCH").add(Operand.of(target));
        b.block().addSuccessor(target);
    }
}
