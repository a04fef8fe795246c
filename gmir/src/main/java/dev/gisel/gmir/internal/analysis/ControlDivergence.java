package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/** The divergence that branches cause: at joins, after cycles, and within cycles that have several entries. */
final class ControlDivergence implements Joins.Listener {
    final Cycles cycles;
    final Dominators dominators;

    private final Uniformity values;
    private final Joins joins;
    /** For each cycle, the reads outside it of what it defines. */
    private final List<List<Uniformity.LateUse>> escapes = new ArrayList<>();

    private final BitSet joinBlocks = new BitSet();
    private final BitSet cyclesLeftApart = new BitSet();
    private final BitSet cyclesOutOfStep = new BitSet();
    private boolean anyIrreducible;

    ControlDivergence(MachineFunction function, Uniformity values) {
        this.values = values;
        cycles = new Cycles(function);
        dominators = new Dominators(function);
        joins = new Joins(function, cycles);
        for (Cycle cycle : cycles.all()) {
            escapes.add(new ArrayList<>(0));
            anyIrreducible |= !cycle.isReducible();
        }
        for (Block block : cycles.blocks()) {
            for (Instr instr : block) {
                for (Operand result : instr.operands()) {
                    if (result.isDef()) {
                        findEscapes(result.reg(), block);
                    }
                }
            }
        }
    }

    private void findEscapes(Reg reg, Block home) {
        for (Operand use = reg.firstUse(); use != null; use = use.nextOfRegister()) {
            Instr user = use.instr();
            for (Cycle left = cycles.innermost(home);
                    left != null && !left.contains(user.block()) && !user.isDebug();
                    left = left.parent) {
                escapes.get(left.index).add(new Uniformity.LateUse(reg, user, left));
            }
        }
    }

    void partLanesAt(Block branch) {
        if (cycles.isReachable(branch)) {
            joins.follow(branch, this);
        }
    }

    @Override
    public void meetAt(Block join, Block branch) {
        if (anyIrreducible) {
            putOutOfStep(join, branch);
        }
        if (joinBlocks.get(join.number())) {
            return;
        }
        joinBlocks.set(join.number());
        for (Instr phi = join.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            if (hasChoice(phi)) {
                values.diverge(phi);
            }
        }
    }

    /** Whether the phi has two different values to choose from. Its own and an undefined one are no choice. */
    private static boolean hasChoice(Instr phi) {
        Reg only = null;
        for (int index = 1; index < phi.operandCount(); index += 2) {
            Reg value = phi.reg(index);
            boolean undefined = value.def(Generic.G_IMPLICIT_DEF) != null || value.def(Generic.IMPLICIT_DEF) != null;
            if (phi.is(Generic.PHI) || (value != phi.reg(0) && !undefined)) {
                if (only != null && only != value) {
                    return true;
                }
                only = value;
            }
        }
        return false;
    }

    // Lanes that come to a join by different entries of a cycle may be in different rounds, so nothing there is
    // uniform.
    private void putOutOfStep(Block join, Block branch) {
        Cycle affected = null;
        Cycle cycle = cycles.innermost(join);
        for (; cycle != null && !cycle.contains(branch); cycle = cycle.parent) {
            affected = cycle.isReducible() ? null : cycle;
        }
        if (cycle != null && !cycle.isReducible() && !strictlyDominates(branch, join)) {
            for (; cycle != null && !strictlyDominates(cycle.header(), join); cycle = cycle.parent) {
                affected = cycle;
            }
        }
        if (affected != null) {
            divergeThroughout(affected);
        }
    }

    private void divergeThroughout(Cycle affected) {
        if (cyclesOutOfStep.get(affected.index)) {
            return;
        }
        cyclesOutOfStep.set(affected.index);
        for (Block block : affected.blocks()) {
            for (Instr instr = block.first(); instr != null && !instr.isTerminator(); instr = instr.next()) {
                values.diverge(instr);
            }
        }
    }

    private boolean strictlyDominates(Block first, Block second) {
        return first != second && dominators.dominates(first, second);
    }

    @Override
    public void leaveApart(Cycle cycle) {
        if (!cyclesLeftApart.get(cycle.index)) {
            cyclesLeftApart.set(cycle.index);
            // With another entry as the outer header, those that left would meet the others inside.
            if (!cycle.isReducible() && cycle.parent != null && !cycle.parent.isReducible()) {
                divergeThroughout(cycle.parent);
            }
            for (Uniformity.LateUse escape : escapes.get(cycle.index)) {
                values.diverge(escape.user());
            }
        }
    }

    boolean joinsLanes(Block block) {
        return joinBlocks.get(block.number());
    }

    boolean choosesByLane(Instr phi) {
        return joinBlocks.get(phi.block().number()) && hasChoice(phi);
    }

    List<Uniformity.LateUse> readsAfterCycles() {
        List<Uniformity.LateUse> uses = new ArrayList<>();
        for (int index = cyclesLeftApart.nextSetBit(0); index >= 0; index = cyclesLeftApart.nextSetBit(index + 1)) {
            uses.addAll(escapes.get(index));
        }
        return uses;
    }

    List<Uniformity.LateUse> lateUses() {
        List<Uniformity.LateUse> uses = readsAfterCycles();
        uses.removeIf(use -> use.user().isPhi() && !reachesPastAnExit(use));
        return uses;
    }

    // Otherwise only the phis of the exits read the value, and they read it on the way out, in time.
    private boolean reachesPastAnExit(Uniformity.LateUse escape) {
        Block home = Objects.requireNonNull(escape.reg().def()).block();
        for (Block exit : escape.cycle().exits) {
            if (dominators.dominates(home, exit)) {
                return true;
            }
        }
        return false;
    }
}
