package dev.gisel.regbank.internal.amdgpu.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.analysis.Cycles;
import dev.gisel.gmir.internal.analysis.Dominators;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.IrFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReturnsTest {
    @Test
    void keptAnswersAreThoseOfTheDefinitionInAnyOrderOfAsking() {
        Random random = new Random(21);
        int laterTurns = 0;
        for (int round = 0; round < 500; round++) {
            MachineFunction function = draw(random);
            Dominators dominators = new Dominators(function);
            Dominators post = Dominators.post(function);
            Returns returns = new Returns(function, new Cycles(function), dominators, post);
            List<Block> blocks = new ArrayList<>(function.blocks());
            blocks.removeIf(block -> !dominators.isReachable(block));
            Collections.shuffle(blocks, random);
            for (Block block : blocks) {
                Block turn = block;
                while (turn != null && !reachedFrom(turn, post).contains(block)) {
                    turn = post.immediateDominator(turn);
                }

                assertThat((Object) returns.turnOf(block)).isSameAs(turn);
                if (turn != null) {
                    assertThat(returns.loopOf(turn).blocks()).isEqualTo(reachedFrom(turn, post));
                    laterTurns += turn == block ? 0 : 1;
                }
            }
        }
        assertThat(laterTurns).isGreaterThan(1000);
    }

    /** Over one edge or more, up to the next post-dominator. */
    private static Set<Block> reachedFrom(Block start, Dominators post) {
        Set<Block> reached = new HashSet<>();
        Deque<Block> waiting = new ArrayDeque<>(start.successors());
        while (!waiting.isEmpty()) {
            Block block = waiting.pop();
            if (reached.add(block) && block != post.immediateDominator(start)) {
                waiting.addAll(block.successors());
            }
        }
        return reached;
    }

    /** A row of blocks with short leaps forwards and back, of which a few are the only way on. */
    private static MachineFunction draw(Random random) {
        MachineFunction function = new MachineFunction(
                SourceLine.NONE,
                IrFunction.plain("f"),
                new AmdgpuTarget().subtarget("amdgcn", "gfx900", ""),
                new Fields());
        int count = 3 + random.nextInt(25);
        while (function.blockNumberLimit() < count) {
            function.newBlock();
        }
        List<Block> blocks = function.blocks();
        for (int at = 0; at < count - 1; at++) {
            int kind = random.nextInt(30);
            if (kind > 0) {
                blocks.get(at).addSuccessor(blocks.get(at + 1));
            }
            if (kind < 14) {
                blocks.get(at).addSuccessor(blocks.get(Math.max(1, Math.min(count - 1, at + random.nextInt(-6, 5)))));
            }
        }
        return function;
    }
}
