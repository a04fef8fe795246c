package dev.gisel.semantics.internal.reduce;

import dev.gisel.gmir.internal.analysis.Dominators;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** A function that one attempt changes, and what was known of it before. */
final class Workpiece {
    final MachineFunction function;
    final Steering steering;
    final Ports ports;
    private final Uniformity uniformity;

    private final Deque<Reg> lostReaders = new ArrayDeque<>();

    Workpiece(MachineFunction function) {
        this.function = function;
        ReductionTarget target = function.target().part(ReductionTarget.class);
        steering = new Steering(instrs(), target);
        uniformity = new Uniformity(function);
        ports = new Ports(this, target);
    }

    List<Instr> instrs() {
        return instrsOf(function);
    }

    static List<Instr> instrsOf(MachineFunction function) {
        return function.blocks().stream()
                .flatMap(block -> block.instrs().stream())
                .toList();
    }

    /** Returns the instructions that may change or go by themselves. */
    Stream<Instr> loose() {
        return instrs().stream().filter(instr -> !instr.isTerminator() && !steering.needs(instr));
    }

    boolean isUniform(Reg reg) {
        return (reg.bank() == null && reg.regClass() == null)
                ? !uniformity.isDivergent(reg)
                : !function.target().part(WaveModel.class).isPerLane(reg);
    }

    Dominators dominators() {
        return uniformity.dominators();
    }

    /** Erases an instruction, and no longer has the rest of its block name the physical registers that it set. */
    void erase(Instr instr) {
        if (!instr.isInserted()) {
            return;
        }
        for (Reg result : instr.results()) {
            for (Instr later = instr.next(); result.isPhysical() && later != null; later = later.next()) {
                forgetImplicitUse(later, result);
            }
        }
        noteReadersLost(instr);
        instr.erase();
    }

    private static void forgetImplicitUse(Instr instr, Reg physical) {
        if (instr.isTerminator() || instr.is(OpcodeInfo.Trait.CALL)) {
            for (int index = instr.operandCount() - 1; index >= instr.explicitCount(); index--) {
                Operand operand = instr.operand(index);
                if (operand.isUse()
                        && operand.reg().isPhysical()
                        && operand.reg().overlaps(physical)) {
                    instr.removeOperand(index);
                }
            }
        }
    }

    /** To be told before an instruction stops reading some of its operands. */
    void noteReadersLost(Instr instr) {
        instr.operands().stream()
                .filter(operand -> operand.isUse() && operand.isVirtualReg())
                .forEach(operand -> lostReaders.add(operand.reg()));
    }

    /** Returns the values that have lost their last reader. */
    List<Reg> orphans() {
        return lostReaders.stream()
                .filter(reg -> reg.def() != null && !reg.isUsed())
                .distinct()
                .toList();
    }

    /** Erases what only served the instructions that have gone. */
    void finish() {
        while (!lostReaders.isEmpty()) {
            Instr def = lostReaders.pop().def();
            if (def != null && DeadCode.isDead(def)) {
                erase(def);
            }
        }
        ports.dropUnread();
    }

    /** Counts the branches on which lanes may disagree, although nothing turns any off. */
    long strayBranches() {
        return instrs().stream()
                .filter(instr -> instr.is(Generic.G_BRCOND) && !steering.contains(instr))
                .filter(branch -> uniformity.isDivergent(branch.reg(0)))
                .count();
    }
}
