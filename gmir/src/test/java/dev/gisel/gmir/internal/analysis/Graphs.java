package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.IrFunction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** Functions for the analyses' tests. */
final class Graphs {
    private Graphs() {}

    static MachineFunction emptyFunction() {
        Subtarget gpu = new AmdgpuTarget().subtarget("amdgcn", "gfx900", "");
        return new MachineFunction(SourceLine.NONE, IrFunction.plain("f"), gpu, new Fields());
    }

    /** Makes empty blocks with up to two random successors each, never the entry. */
    static MachineFunction random(Random random, int blockCount) {
        MachineFunction function = emptyFunction();
        for (int index = 0; index < blockCount; index++) {
            function.newBlock();
        }
        List<Block> blocks = function.blocks();
        for (Block block : blocks) {
            for (int edge = random.nextInt(8) == 0 ? 2 : random.nextInt(4) / 3; edge < 2; edge++) {
                Block successor = blocks.get(1 + random.nextInt(blockCount - 1));
                if (!block.successors().contains(successor)) {
                    block.addSuccessor(successor);
                }
            }
        }
        return function;
    }

    /** Returns the blocks on paths from a start, which is among them, that stay within a set. */
    static Set<Block> reachable(Block start, Predicate<Block> within) {
        Set<Block> reached = new HashSet<>();
        Deque<Block> waiting = new ArrayDeque<>(List.of(start));
        while (!waiting.isEmpty()) {
            Block block = waiting.pop();
            if (within.test(block) && reached.add(block)) {
                waiting.addAll(block.successors());
            }
        }
        return reached;
    }
}
