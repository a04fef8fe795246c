package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which values can differ between the active lanes of a wave. Divergence starts where the target says, and spreads to
 * the users of a value, to the phis where lanes meet after a divergent branch, and to what reads a value outside a cycle
 * that lanes leave at different times. Registers made after the analysis count as uniform.
 */
public final class Uniformity {
    /** A read, outside a cycle that lanes leave at different times, of a register that is defined inside. */
    public record LateUse(Reg reg, Instr user, Cycle cycle) {}

    private final MachineFunction function;
    private final TargetUniformity target;
    private final BitSet divergentRegs = new BitSet();
    private final BitSet settledInstrs = new BitSet();
    private final BitSet correctedInstrs = new BitSet();
    private final BitSet divergentBranches = new BitSet();
    private final Deque<Reg> newRegs = new ArrayDeque<>();
    private final Deque<Block> newBranches = new ArrayDeque<>();
    private @Nullable ControlDivergence control;

    public Uniformity(MachineFunction function) {
        this.function = function;
        target = function.target().uniformity();
        List<Instr> disputed = new ArrayList<>(0);
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                switch (target.behaviour(instr)) {
                    case ALWAYS_UNIFORM -> settledInstrs.set(instr.id());
                    case ALWAYS_DIVERGENT -> diverge(instr);
                    case DIVERGENT_BY_CORRECTION -> disputed.add(instr);
                    case FOLLOWS_OPERANDS -> {}
                }
            }
        }
        spread();
        for (Instr instr : disputed) {
            if (!settledInstrs.get(instr.id()) && function.corrects(Correction.DIVERGENT_SOURCES)) {
                correctedInstrs.set(instr.id());
                diverge(instr);
                spread();
            }
        }
    }

    private void spread() {
        while (!newRegs.isEmpty() || !newBranches.isEmpty()) {
            if (newRegs.isEmpty()) {
                control().partLanesAt(newBranches.pop());
                continue;
            }
            for (Operand use = newRegs.pop().firstUse(); use != null; use = use.nextOfRegister()) {
                diverge(use.instr());
            }
        }
    }

    // Most functions have no divergent branch, and need none of the graphs.
    private ControlDivergence control() {
        if (control == null) {
            control = new ControlDivergence(function, this);
        }
        return control;
    }

    void diverge(Instr instr) {
        if (settledInstrs.get(instr.id())) {
            return;
        }
        settledInstrs.set(instr.id());
        if (instr.isTerminator()) {
            Block block = instr.block();
            if (!hasDivergentBranch(block) && block.successors().size() > 1) {
                divergentBranches.set(block.number());
                newBranches.push(block);
            }
            return;
        }
        for (int index = 0; index < instr.operandCount(); index++) {
            Operand result = instr.operand(index);
            if (result.isDef() && result.isVirtualReg() && !target.holdsOneValue(result.reg())) {
                divergentRegs.set(result.reg().number());
                newRegs.push(result.reg());
            }
        }
    }

    public boolean isDivergent(Reg reg) {
        return reg.isVirtual() && divergentRegs.get(reg.number());
    }

    /** Whether LLVM takes the instruction for uniform, though it is a source of divergence. */
    public boolean isCorrected(Instr instr) {
        return correctedInstrs.get(instr.id());
    }

    public boolean hasDivergentBranch(Block block) {
        return divergentBranches.get(block.number());
    }

    /** Returns the reads that see, in each lane, the value of the round in which that lane left a cycle. */
    public List<LateUse> lateUses() {
        return control == null ? List.of() : control.lateUses();
    }

    /** Like {@link #lateUses}, with the phis of a cycle's exits even where they alone read the value. */
    public List<LateUse> readsAfterCycles() {
        return control == null ? List.of() : control.readsAfterCycles();
    }

    /** Whether lanes come to the phi by different ways, which give it different values. */
    public boolean choosesByLane(Instr phi) {
        return control != null && control.choosesByLane(phi);
    }

    /** Whether lanes come to the block by different ways. */
    public boolean joinsLanes(Block block) {
        return control != null && control.joinsLanes(block);
    }

    public Cycles cycles() {
        return control().cycles;
    }

    public Dominators dominators() {
        return control().dominators;
    }
}
