package dev.gisel.benchmark;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.IrFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntBinaryOperator;

/** Times the uniformity analysis alone, warm, on functions of 1,000 and 10,000 blocks in which every branch diverges. */
final class UniformityGrowth {
    static final String NAME = "uniformity-growth";

    private static final int SMALL = 1_000;
    private static final int LARGE = 10_000;
    private static final int ROUNDS = 41;

    /** Gives where a block branches to beside the next one, or -1, by its number and the count of blocks. */
    private record Shape(String name, IntBinaryOperator branchTarget) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape("ifs in a row", (block, count) -> block % 2 == 0 ? block + 2 : -1),
            new Shape("nested ifs", (block, count) -> block < count / 2 - 1 ? count - 1 - block : -1),
            new Shape("early returns", (block, count) -> block < count - 2 ? count - 1 : -1),
            new Shape("loops in a row", (block, count) -> block > 0 && block % 2 == 0 ? block - 1 : -1),
            new Shape("nested loops", (block, count) -> block > count / 2 ? count - block : -1),
            new Shape("breaks of one loop", (block, count) -> block == count - 2 ? 1 : block > 0 ? count - 1 : -1));

    private UniformityGrowth() {}

    static String report() {
        StringBuilder table = new StringBuilder(
                "\n| Shape | 1,000 blocks | 10,000 blocks | Growth (10 is linear) |\n|---|---|---|---|");
        for (Shape shape : SHAPES) {
            MachineFunction small = function(shape, SMALL);
            MachineFunction large = function(shape, LARGE);
            double[] smallTimes = new double[ROUNDS];
            double[] largeTimes = new double[ROUNDS];
            for (int round = 0; round < ROUNDS; round++) {
                smallTimes[round] = milliseconds(small);
                largeTimes[round] = milliseconds(large);
            }
            table.append(String.format(
                    Locale.ROOT,
                    "%n| %s | %.2f ms | %.2f ms | %.1f |",
                    shape.name,
                    median(smallTimes),
                    median(largeTimes),
                    median(largeTimes) / median(smallTimes)));
        }
        return table.toString();
    }

    private static double median(double[] times) {
        Arrays.sort(times);
        return times[times.length / 2];
    }

    private static double milliseconds(MachineFunction function) {
        long start = System.nanoTime();
        Uniformity uniformity = new Uniformity(function);
        long end = System.nanoTime();
        if (function.blocks().stream().noneMatch(uniformity::hasDivergentBranch)) {
            throw new IllegalStateException("no branch was found to diverge");
        }
        return (end - start) / 1e6;
    }

    private static MachineFunction function(Shape shape, int count) {
        Subtarget gpu = new AmdgpuTarget().subtarget("amdgcn", "gfx900", "");
        MachineFunction function = new MachineFunction(SourceLine.NONE, IrFunction.plain("f"), gpu, new Fields());
        Builder build = new Builder(function).moveTo(function.newBlock(), null);
        Reg condition = build.trunc(LLT.S1, build.copy(LLT.S32, Registers.get("vgpr0")));
        while (function.blockNumberLimit() < count) {
            function.newBlock();
        }
        List<Block> blocks = function.blocks();
        for (Block block : blocks.subList(0, count - 1)) {
            block.addSuccessor(blocks.get(block.number() + 1));
            int target = shape.branchTarget.applyAsInt(block.number(), count);
            if (target >= 0 && target < count) {
                block.addSuccessor(blocks.get(target));
                build.moveTo(block, null)
                        .instr(Generic.G_BRCOND)
                        .addUse(condition)
                        .add(Operand.of(blocks.get(target)));
            }
        }
        for (Block block : blocks.subList(1, count)) {
            Instr phi = build.moveTo(block, block.first()).instr(Generic.G_PHI).addDef(function.newReg(LLT.S32));
            for (Block predecessor : block.predecessors()) {
                Reg value =
                        build.moveTo(predecessor, predecessor.firstTerminator()).constant(LLT.S32, block.number());
                phi.addUse(value).add(Operand.of(predecessor));
            }
        }
        return function;
    }
}
