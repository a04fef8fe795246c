package dev.gisel.gmir.internal.analysis;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_BRCOND;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_PHI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UniformityTest {
    private final MachineFunction function = Graphs.emptyFunction();
    private final Block entry = function.newBlock();
    private final Builder build = new Builder(function).moveTo(entry, null);
    private final Reg perLane = build.copy(S32, Registers.get("vgpr0"));
    private final Reg shared = build.copy(S32, Registers.get("sgpr0"));

    /** Makes a block for each entry, such as "1 2" for its successors. A leading "d" makes its branch divergent. */
    private List<Block> flow(String... successors) {
        for (int index = 1; index < successors.length; index++) {
            function.newBlock();
        }
        List<Block> blocks = function.blocks();
        for (Block block : blocks) {
            String row = successors[block.number()];
            for (String target : row.replace("d", "").strip().split(" ", -1)) {
                if (!target.isEmpty()) {
                    block.addSuccessor(blocks.get(Integer.parseInt(target)));
                }
            }
            if (block.successors().size() > 1) {
                Reg condition = build.moveTo(block, null).trunc(S1, row.startsWith("d") ? perLane : shared);
                build.instr(G_BRCOND)
                        .addUse(condition)
                        .add(Operand.of(block.successors().get(0)));
            }
        }
        return blocks;
    }

    private Reg valueIn(Block block, Reg source) {
        return build.moveTo(block, block.firstTerminator()).add(S32, source, shared);
    }

    /** Adds a phi that gets another uniform value from each predecessor. */
    private Reg phiIn(Block block) {
        Instr phi = build.detached(G_PHI).addDef(function.newReg(S32));
        for (Block predecessor : block.predecessors()) {
            phi.addUse(valueIn(predecessor, shared)).add(Operand.of(predecessor));
        }
        block.insert(phi, block.first());
        return phi.reg(0);
    }

    private boolean isDivergent(Reg reg) {
        return new Uniformity(function).isDivergent(reg);
    }

    @Test
    void divergenceSpreadsToUsersUntilALaneIsRead() {
        Reg sum = build.add(S32, perLane, shared);
        Reg first = build.intrinsic(Intrinsics.amdgcn("readfirstlane"), S32)
                .addUse(sum)
                .reg(0);

        assertThat(isDivergent(sum)).isTrue();
        assertThat(isDivergent(build.add(S32, first, shared))).isFalse();
    }

    @Test
    void stackLoadsAtomicsAndInactiveLanesAreSources() {
        Reg address = build.undef(AddressSpace.pointer(AddressSpace.PRIVATE));
        IntFunction<Reg> loadFrom = space -> build.load(
                G_LOAD, S32, address, MemOperand.of(MemOperand.LOAD, S32, MemOperand.Pointer.unknown(space), 4));
        Instr inactive = build.intrinsic(Intrinsics.amdgcn("set.inactive"), S32)
                .addUse(shared)
                .addUse(shared);

        assertThat(isDivergent(loadFrom.apply(AddressSpace.LOCAL))).isFalse();
        assertThat(isDivergent(loadFrom.apply(AddressSpace.PRIVATE))).isTrue();
        assertThat(isDivergent(build.emit(G_ATOMICRMW_ADD, S32, address, shared)))
                .isTrue();
        assertThat(isDivergent(inactive.reg(0))).isTrue();
    }

    @Test
    void onlyTheJoinOfTheDivergentBranchDiverges() {
        List<Block> blocks = flow("1 4", "d 2 3", "3", "4", "");

        assertThat(isDivergent(phiIn(blocks.get(3)))).isTrue();
        assertThat(isDivergent(phiIn(blocks.get(4)))).isFalse();
    }

    @Test
    void aCounterIsUniformInADivergentLoopButNotAfterIt() {
        List<Block> blocks = flow("1", "d 1 2", "");
        Reg counter = phiIn(blocks.get(1));
        Reg after = valueIn(blocks.get(2), counter);
        Uniformity uniformity = new Uniformity(function);

        assertThat(uniformity.isDivergent(counter)).isFalse();
        assertThat(uniformity.isDivergent(after)).isTrue();
        assertThat(uniformity.lateUses()).extracting(Uniformity.LateUse::user).containsExactly(after.def());
    }

    @Test
    void aDivergentBranchWithinALoopDoesNotMakeItsExitDivergent() {
        List<Block> blocks = flow("1", "d 2 3", "3", "1 4", "");

        assertThat(isDivergent(valueIn(blocks.get(4), phiIn(blocks.get(1))))).isFalse();
    }

    @Test
    void aUniformExitUnderADivergentBranchIsDivergent() {
        List<Block> blocks = flow("1", "d 2 3", "3 4", "1", "");

        assertThat(isDivergent(valueIn(blocks.get(4), phiIn(blocks.get(1))))).isTrue();
    }

    @Test
    void lanesThatLeaveInLaterRoundsMayTakeAnotherExit() {
        List<Block> blocks = flow("1", "2 3", "d 1 3", "");

        assertThat(isDivergent(phiIn(blocks.get(3)))).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"d 1 2, true", "1 2, false"})
    void nothingIsUniformInACycleThatLanesEnterApart(String entryBranch, boolean divergent) {
        List<Block> blocks = flow(entryBranch, "2", "1 3", "");

        assertThat(isDivergent(valueIn(blocks.get(1), shared))).isEqualTo(divergent);
    }

    @Property(tries = 500, seed = "1")
    void withoutCyclesAJoinIsWhatNoSingleBlockCutsOffFromTheBranch(@ForAll long seed) {
        Random random = new Random(seed);
        int count = 10;
        int branch = random.nextInt(4);
        String[] rows = new String[count];
        Arrays.fill(rows, "");
        for (int index = 0; index < count - 2; index++) {
            int near = index <= branch ? index + 1 : index + 1 + random.nextInt(count - index - 2);
            rows[index] = (index == branch ? "d " : "") + near + " " + (near + 1 + random.nextInt(count - near - 1));
        }
        UniformityTest fresh = new UniformityTest();
        List<Block> blocks = fresh.flow(rows);
        Block from = blocks.get(branch);
        for (Block block : blocks.subList(branch + 1, count)) {
            Set<Block> after = Graphs.reachable(from, any -> true);
            boolean join = block.predecessors().stream().filter(after::contains).count() > 1
                    && blocks.subList(branch + 1, block.number()).stream()
                            .allMatch(cut -> Graphs.reachable(from, other -> other != cut)
                                    .contains(block));

            assertThat(fresh.isDivergent(fresh.phiIn(block))).as("%s", block).isEqualTo(join);
        }
    }
}
