package dev.gisel.gmir.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CyclesTest {
    @Property(tries = 300, seed = "1")
    void eachCycleIsAllThatReturnsToItsHeaderWithoutAnOuterHeader(@ForAll long seed) {
        MachineFunction function = Graphs.random(new Random(seed), 12);
        Cycles cycles = new Cycles(function);
        Set<Block> live = Graphs.reachable(function.entry(), block -> true);
        for (Block block : live) {
            boolean returns = block.successors().stream()
                    .anyMatch(next -> Graphs.reachable(next, any -> true).contains(block));
            assertThat(cycles.innermost(block) != null).isEqualTo(returns);
        }
        for (Cycle cycle : cycles.all()) {
            Cycle parent = cycle.parent();
            Predicate<Block> allowed = block -> parent == null || (parent.contains(block) && block != parent.header());
            List<Block> expected = Graphs.reachable(cycle.header(), allowed).stream()
                    .filter(block -> Graphs.reachable(block, allowed).contains(cycle.header()))
                    .toList();

            assertThat(cycle.blocks()).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(cycle.entries())
                    .containsExactlyInAnyOrderElementsOf(expected.stream()
                            .filter(block -> block.predecessors().stream()
                                    .anyMatch(before -> live.contains(before) && !expected.contains(before)))
                            .toList());
            assertThat(cycle.exits())
                    .containsExactlyInAnyOrderElementsOf(expected.stream()
                            .flatMap(block -> block.successors().stream())
                            .filter(after -> !expected.contains(after))
                            .distinct()
                            .toList());
        }
    }
}
