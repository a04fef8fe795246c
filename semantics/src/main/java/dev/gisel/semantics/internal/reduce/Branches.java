package dev.gisel.semantics.internal.reduce;

import dev.gisel.gmir.internal.analysis.Dominators;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Takes branches and blocks out. */
final class Branches {
    /** Joins a block to the one block that leads to it, if that leads nowhere else. */
    static final Simplification<Block> JOINED = new Simplification<>(
            work -> work.function.blocks().stream().filter(Branches::canJoin).toList(),
            (work, blocks) -> blocks.forEach(block -> join(work, block)));

    /** The instructions that make one decision, or those that make one divergent region, and the blocks that they end. */
    record Decision(List<Instr> instrs, List<Block> forks) {}

    private Branches() {}

    /** Has each fork of a decision always go one way: that of a bit of this number, which has two. */
    static Simplification<Decision> decided(int ways) {
        return new Simplification<>(Branches::decisions, (work, decisions) -> {
            Dominators dominators = work.dominators();
            for (Decision decision : decisions) {
                for (int index = 0; index < decision.forks.size(); index++) {
                    Block fork = decision.forks.get(index);
                    List<Block> onward = fork.successors().stream()
                            .filter(successor -> !dominators.dominates(successor, fork))
                            .toList();
                    List<Block> choices = onward.isEmpty() ? fork.successors() : onward;
                    goOnlyTo(work, fork, choices.get(((ways >> (index % 2)) & 1) % choices.size()));
                }
                decision.instrs.forEach(work::erase);
            }
            dropUnreached(work);
        });
    }

    private static List<Decision> decisions(Workpiece work) {
        List<Decision> decisions = new ArrayList<>();
        Set<Block> steered = new HashSet<>();
        for (List<Instr> web : work.steering.webs()) {
            List<Block> forks = web.stream()
                    .filter(instr ->
                            instr.isTerminator() && !instr.block().successors().isEmpty())
                    .map(Instr::block)
                    .filter(steered::add)
                    .toList();
            decisions.add(new Decision(web, forks));
        }
        for (Block block : work.function.blocks()) {
            if (block.successors().size() > 1 && !steered.contains(block)) {
                decisions.add(new Decision(List.of(), List.of(block)));
            }
        }
        return decisions;
    }

    private static void goOnlyTo(Workpiece work, Block block, Block target) {
        eraseTerminators(work, block);
        List.copyOf(block.successors()).stream()
                .filter(successor -> successor != target)
                .forEach(successor -> dropEdge(work, block, successor));
        // Added anew, it has all the probability.
        block.removeSuccessor(target);
        block.addSuccessor(target);
        new Builder(work.function).moveTo(block, null).instr(Generic.G_BR).add(Operand.of(target));
    }

    private static void eraseTerminators(Workpiece work, Block block) {
        block.instrs().stream().filter(Instr::isTerminator).forEach(work::erase);
    }

    private static void dropEdge(Workpiece work, Block from, Block to) {
        from.removeSuccessor(to);
        for (Instr phi : to.instrs()) {
            for (int index = phi.operandCount() - 1; phi.isPhi() && index >= 2; index -= 2) {
                if (phi.operand(index).block() == from) {
                    work.noteReadersLost(phi);
                    phi.removeOperand(index);
                    phi.removeOperand(index - 1);
                }
            }
        }
    }

    private static void dropUnreached(Workpiece work) {
        Set<Block> reached = new HashSet<>(work.function.postOrder());
        for (Block block : work.function.blocks()) {
            if (!reached.contains(block)) {
                List.copyOf(block.successors()).forEach(successor -> dropEdge(work, block, successor));
                block.instrs().forEach(work::erase);
                work.function.removeBlock(block);
            }
        }
    }

    private static boolean canJoin(Block block) {
        List<Block> before = block.predecessors();
        return block != block.function().entry()
                && before.size() == 1
                && before.get(0) != block
                && before.get(0).successors().size() == 1;
    }

    private static void join(Workpiece work, Block block) {
        if (!canJoin(block)) {
            return;
        }
        Block head = block.predecessors().get(0);
        eraseTerminators(work, head);
        Instr last = block.last();
        Block fallenInto = last != null && last.is(OpcodeInfo.Trait.BARRIER) ? null : block.nextInLayout();
        for (Instr instr : block.instrs()) {
            if (instr.isPhi()) {
                instr.reg(0).replaceUsesWith(instr.reg(1));
                work.erase(instr);
            } else {
                head.move(instr, null);
            }
        }
        head.removeSuccessor(block);
        block.transferSuccessorsTo(head);
        work.function.removeBlock(block);
        if (fallenInto != null
                && fallenInto != head.nextInLayout()
                && head.successors().contains(fallenInto)) {
            new Builder(work.function).moveTo(head, null).instr(Generic.G_BR).add(Operand.of(fallenInto));
        }
    }
}
