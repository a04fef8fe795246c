package dev.gisel.gmir.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DominatorsTest {
    @Property(tries = 300, seed = "1")
    void aBlockDominatesWhatCannotBeReachedWithoutIt(@ForAll long seed) {
        MachineFunction function = Graphs.random(new Random(seed), 12);
        Dominators dominators = new Dominators(function);
        for (Block removed : function.blocks()) {
            Set<Block> reached = Graphs.reachable(function.entry(), block -> block != removed);
            for (Block block : function.blocks()) {
                assertThat(dominators.dominates(removed, block)).isEqualTo(!reached.contains(block));
            }
        }
    }

    @Test
    void aLongChainNeedsNoDeepStack() {
        MachineFunction function = Graphs.emptyFunction();
        Block last = function.newBlock();
        for (int index = 0; index < 100_000; index++) {
            Block next = function.newBlock();
            last.addSuccessor(next);
            last = next;
        }
        last.addSuccessor(function.entry().successors().get(0));

        assertThat(new Dominators(function).immediateDominator(last)).isSameAs(last.previousInLayout());
    }
}
