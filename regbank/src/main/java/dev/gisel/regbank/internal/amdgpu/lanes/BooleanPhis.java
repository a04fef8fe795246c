package dev.gisel.regbank.internal.amdgpu.lanes;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.analysis.Dominators;
import dev.gisel.gmir.internal.analysis.Uniformity;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns a divergent boolean phi into a lane mask. The wave may run several of the incoming blocks, each for some lanes,
 * before it comes to the phi, so every block that can run after another must keep the other lanes' bits.
 */
final class BooleanPhis {
    private static final NamedRule AT_JOIN = NamedRule.of("boolean-phi-at-join");
    private static final NamedRule AFTER_LOOP = NamedRule.of("boolean-phi-read-after-loop");

    private record Incoming(Reg value, Block block) {}

    private final Gpu gpu;
    private final Uniformity uniformity;
    private final Returns returns;
    private final Dominators dominators;
    private final Dominators postDominators;
    private final Trace trace;

    BooleanPhis(MachineFunction function, Uniformity uniformity, Trace trace) {
        gpu = Gpu.of(function);
        dominators = uniformity.dominators();
        postDominators = Dominators.post(function);
        returns = new Returns(function, uniformity.cycles(), dominators, postDominators);
        this.uniformity = uniformity;
        this.trace = trace;
    }

    void lower(Instr phi) {
        Block block = phi.block();
        Reg result = phi.reg(0);
        Returns.Loop loop = loopBeforeReaders(phi);
        trace.step(loop == null ? AT_JOIN : AFTER_LOOP, phi);
        RegClass own = result.regClass();
        RegClass regClass = Objects.requireNonNullElse(
                own == null ? null : RegClasses.common(own, gpu.boolClass()), gpu.boolClass());
        result.setRegClass(regClass);

        List<Incoming> incomings = new ArrayList<>();
        Set<Block> region = new LinkedHashSet<>(List.of(block));
        for (int index = 1; index < phi.operandCount(); index += 2) {
            incomings.add(new Incoming(phi.reg(index), phi.operand(index + 1).block()));
        }
        incomings.sort((one, other) -> dominators.place(one.block) - dominators.place(other.block));
        for (Incoming incoming : incomings) {
            region.add(incoming.block);
        }

        LaneMask mask = new LaneMask(phi, regClass, Kinds.of(phi.reg(0)), uniformity);
        if (loop == null) {
            addDetours(region, block, incomings);
            enterAtJoin(mask, region);
        } else {
            enterAboveLoop(mask, region, loop, block);
        }
        List<Incoming> merged = new ArrayList<>();
        for (Incoming incoming : incomings) {
            if (loop == null && (incoming.block == block || !hasPredecessorIn(region, incoming.block))) {
                mask.overwrite(incoming.block, incoming.value);
            } else {
                mask.reserve(incoming.block);
                merged.add(incoming);
            }
        }
        for (Incoming incoming : merged) {
            mask.merge(incoming.block, incoming.value);
        }
        Reg lowered = mask.onEntry(block);
        Builder.at(phi).moveTo(block, block.firstNonPhi()).copy(result, lowered);
        phi.erase();
    }

    /**
     * Returns the loop through which the wave may come back to the phi before all lanes have reached its
     * readers, or none. Then the lanes that have left the loop must keep their bits.
     */
    private Returns.@Nullable Loop loopBeforeReaders(Instr phi) {
        Block turn = isReadAfter(phi, phi.block()) ? returns.turnOf(phi.block()) : null;
        return turn != null && isReadAfter(phi, turn) ? returns.loopOf(turn) : null;
    }

    private boolean isReadAfter(Instr phi, Block block) {
        for (Operand use = phi.reg(0).firstUse(); use != null; use = use.nextOfRegister()) {
            if (!use.instr().isDebug()
                    && !postDominators.dominates(block, use.instr().block())) {
                return true;
            }
        }
        return false;
    }

    private void enterAboveLoop(LaneMask mask, Set<Block> region, Returns.Loop loop, Block home) {
        Block top = dominators.isReachable(home) ? loop.top() : home;
        for (Block block : region) {
            top = Objects.requireNonNullElse(dominators.common(top, block), top);
        }
        Predicate<Block> isInside =
                block -> region.contains(block) || loop.blocks().contains(block);
        for (Block before : isInside.test(top) ? top.predecessors() : List.of(top)) {
            if (!isInside.test(before)) {
                mask.leaveUndefined(before);
            }
        }
    }

    /** Adds the blocks that the wave may run between an incoming block and the phi. */
    private void addDetours(Set<Block> region, Block home, List<Incoming> incomings) {
        List<Block> waiting = new ArrayList<>();
        for (Incoming incoming : incomings) {
            if (incoming.block != home
                    && partsLanes(incoming.block)
                    && postDominators.dominates(home, incoming.block)) {
                waiting.addAll(incoming.block.successors());
            }
        }
        while (!waiting.isEmpty()) {
            Block block = waiting.remove(waiting.size() - 1);
            if (region.add(block)) {
                waiting.addAll(block.successors());
            }
        }
    }

    private static boolean partsLanes(Block block) {
        for (Instr instr = block.firstTerminator(); instr != null; instr = instr.next()) {
            if (OpcodeKind.NEVER_UNIFORM.includes(instr.opcode())) {
                return true;
            }
        }
        return false;
    }

    private static void enterAtJoin(LaneMask mask, Set<Block> region) {
        Set<Block> done = new HashSet<>();
        for (Block block : region) {
            if (hasPredecessorIn(region, block)) {
                for (Block predecessor : block.predecessors()) {
                    if (!region.contains(predecessor) && done.add(predecessor)) {
                        mask.leaveUndefined(predecessor);
                    }
                }
            }
        }
    }

    private static boolean hasPredecessorIn(Set<Block> region, Block block) {
        for (Block predecessor : block.predecessors()) {
            if (region.contains(predecessor)) {
                return true;
            }
        }
        return false;
    }
}
