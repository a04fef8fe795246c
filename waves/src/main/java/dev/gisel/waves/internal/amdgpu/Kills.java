package dev.gisel.waves.internal.amdgpu;

import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.analysis.Liveness;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.PassFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Lowers kills and demotes: they take lanes out of the live mask, end the wave if none is left, and update exec. */
final class Kills {
    /**
     * By the code of the condition under which a lane lives, the compare that finds the dying lanes, with the operands
     * swapped. Codes from 17 on are those from 1 on for values that are no NaNs.
     */
    private static final List<String> DYING =
            List.of("", "NEQ", "NLT", "NLE", "NGT", "NGE", "NLG", "U", "O", "LG", "GE", "GT", "LE", "LT", "EQ");

    private static final int ORDERED = 7;
    private static final int UNORDERED = 8;
    private static final int WITHOUT_NANS = 16;
    private static final int LAST_WITHOUT_NANS = 22;

    /** The write of exec that must end its block, and the block for what follows it. */
    private record Cut(Instr last, Block rest) {}

    private final MachineFunction function;
    private final Gpu gpu;
    private final Reg liveMask;
    private final List<Cut> cuts = new ArrayList<>();

    Kills(MachineFunction function, Reg liveMask) {
        this.function = function;
        this.liveMask = liveMask;
        gpu = Gpu.of(function);
    }

    void lower(Instr kill, Mode mode) {
        Builder builder = Builder.at(kill);
        Operand condition = kill.operand(0);
        if (Role.of(kill) == Role.KILL_BY_COMPARE) {
            compare(builder, kill);
            endLanes(builder, Operand.use(gpu.vcc()));
            setExec(builder, "S_ANDN2").addUse(gpu.exec()).addUse(gpu.vcc());
        } else if (condition.isReg() || condition.imm() == kill.imm(1)) {
            killByMask(builder, kill, mode);
        } else {
            if (kill.next() == null
                    && kill.isTerminator()
                    && kill.block().successors().size() == 1) {
                builder.instr(Opcodes.get("S_BRANCH"))
                        .add(Operand.of(kill.block().successors().get(0)));
            }
            kill.erase();
            return;
        }
        Instr last = Objects.requireNonNull(kill.previous());
        kill.erase();
        if (last.next() != null) {
            Cut earlier = cuts.isEmpty() ? null : cuts.get(cuts.size() - 1);
            Block before = earlier != null && earlier.last.block() == last.block() ? earlier.rest : last.block();
            cuts.add(new Cut(last, function.newBlockAfter(before)));
        }
    }

    private void compare(Builder builder, Instr kill) {
        long code = kill.imm(2);
        long ordered = code > WITHOUT_NANS && code <= LAST_WITHOUT_NANS ? code - WITHOUT_NANS : code;
        if (ordered < 1 || ordered >= DYING.size()) {
            throw new PassFailure(kill, "cannot lower", code + " is the code of no floating-point comparison");
        }
        boolean isSwapped =
                (ordered == ORDERED || ordered == UNORDERED) && !function.corrects(Correction.KILL_ON_ORDERED);
        String stem = "V_CMP_" + DYING.get((int) (isSwapped ? ORDERED + UNORDERED - ordered : ordered)) + "_F32";
        Operand value = kill.operand(0).copy();
        Operand limit = kill.operand(1).copy();
        if (value.isReg() && Banks.of(value.reg()) == VGPR) {
            builder.instr(Opcodes.get(stem + "_e32")).add(limit).add(value);
        } else {
            builder.instr(Opcodes.get(stem + "_e64"))
                    .addDef(gpu.vcc())
                    .addImm(0)
                    .add(limit)
                    .addImm(0)
                    .add(value)
                    .addImm(0);
        }
    }

    private void killByMask(Builder builder, Instr kill, Mode mode) {
        Operand condition = kill.operand(0);
        boolean setBitsDie = kill.imm(1) != 0;
        if (!condition.isReg()) {
            endLanes(builder, Operand.use(gpu.exec()));
        } else if (setBitsDie) {
            endLanes(builder, condition.copy());
        } else {
            Reg dying = builder.regFor(gpu.boolClass());
            builder.instr(gpu.laneMaskOpcode("S_ANDN2"))
                    .addDef(dying)
                    .addUse(gpu.exec())
                    .add(condition.copy());
            endLanes(builder, Operand.use(dying));
        }
        if (mode == Mode.WQM && Role.of(kill) == Role.DEMOTE) {
            // A demoted lane goes on as a helper while its quad has a live one.
            Reg quads = builder.emit(gpu.laneMaskOpcode("S_WQM"), gpu.boolClass(), liveMask);
            setExec(builder, "S_AND").addUse(gpu.exec()).addUse(quads);
        } else if (!condition.isReg()) {
            setExec(builder, "S_MOV").addImm(0);
        } else if (mode != Mode.WQM) {
            setExec(builder, "S_AND").addUse(gpu.exec()).addUse(liveMask);
        } else {
            setExec(builder, setBitsDie ? "S_ANDN2" : "S_AND")
                    .addUse(gpu.exec())
                    .add(condition.copy());
        }
    }

    private void endLanes(Builder builder, Operand dying) {
        builder.instr(gpu.laneMaskOpcode("S_ANDN2"))
                .addDef(liveMask)
                .addUse(liveMask)
                .add(dying);
        builder.instr(Opcodes.get("SI_EARLY_TERMINATE_SCC0"));
    }

    private Instr setExec(Builder builder, String stem) {
        return builder.instr(ModeSwitches.asTerminator(gpu.laneMaskOpcode(stem)))
                .addDef(gpu.exec());
    }

    /** Ends a block after each kill. Going backwards moves each instruction once. */
    void cutBlocks() {
        for (int index = cuts.size() - 1; index >= 0; index--) {
            Instr last = cuts.get(index).last;
            Block rest = cuts.get(index).rest;
            Block block = last.block();
            for (Instr moved = last.next(); moved != null; moved = last.next()) {
                rest.move(moved, null);
            }
            rest.continues(block);
            block.transferSuccessorsTo(rest);
            block.addSuccessor(rest);
            for (Reg reg : Liveness.physicalLiveIns(rest, Registers::at)) {
                if (LivenessFlags.isTracked(reg)) {
                    rest.addLiveIn(reg);
                }
            }
        }
    }
}
