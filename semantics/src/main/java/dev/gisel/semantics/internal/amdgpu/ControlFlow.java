package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Branches, and the structured control flow that turns lanes off and on, as intrinsics and as pseudo instructions. */
final class ControlFlow {
    private static final Set<String> MASK_INTRINSICS = Set.of("if", "else", "if.break", "loop", "end.cf");
    private static final Set<String> JOINS = Set.of("else", "end.cf", "SI_ELSE", "SI_END_CF");

    private ControlFlow() {}

    static @Nullable Meaning find(String name) {
        Meaning meaning = plain(name);
        return meaning == null ? null : clobberingScc(meaning);
    }

    /** A pseudo instruction that becomes scalar logic leaves anything in SCC. */
    static Meaning clobberingScc(Meaning meaning) {
        return (wave, instr) -> {
            meaning.run(wave, instr);
            if (instr.operands().stream().anyMatch(operand -> operand.isDef() && operand.reg() == Registers.SCC)) {
                wave.write(Registers.SCC, 0, wave.undefined(1));
            }
        };
    }

    /**
     * Returns the meaning of a generic branch on the result of an if, else or loop, or null for any other. The wave takes
     * it as one, also when the intrinsic has left no lane to test the condition.
     */
    static @Nullable Meaning structuredBranch(Instr branch) {
        Instr def = branch.reg(0).def();
        Instr mask = def != null && def.is(Generic.G_XOR) ? def.reg(2).def(Generic.G_CONSTANT) : null;
        boolean negated = mask != null && mask.operand(1).intConstant().isAllOnes();
        Instr source = def != null && negated ? def.reg(1).def() : def;
        String name = source == null || source.block() != branch.block() ? "" : AmdgpuModel.nameOf(source);
        if (!List.of("if", "else", "loop").contains(name)) {
            return null;
        }
        return (wave, instr) -> {
            wave.accept(instr.operand(0));
            jumpIf(wave, instr, (wave.exec() != 0) ^ name.equals("loop") ^ negated);
        };
    }

    private static @Nullable Meaning plain(String name) {
        return switch (name) {
            case "if", "SI_IF" -> (wave, instr) -> split(wave, instr, condition(wave, instr));
            case "else", "SI_ELSE" -> (wave, instr) -> split(wave, instr, mask(wave, instr, 0));
            case "if.break", "SI_IF_BREAK" ->
                (wave, instr) -> LaneOperations.broadcast(
                        wave, instr, 0, Value.of(Long.SIZE, condition(wave, instr) | mask(wave, instr, 1)));
            case "loop" ->
                (wave, instr) -> {
                    long staying = wave.exec() & ~mask(wave, instr, 0);
                    LaneOperations.broadcast(wave, instr, 0, Value.of(staying == 0));
                    wave.setExecAtBranch(staying);
                };
            case "SI_LOOP" ->
                (wave, instr) -> {
                    wave.setExec(wave.exec() & ~mask(wave, instr, 0));
                    jumpIf(wave, instr, wave.exec() != 0);
                };
            case "end.cf", "SI_END_CF" -> (wave, instr) -> wave.setExec(wave.exec() | mask(wave, instr, 0));
            case "S_BRANCH" -> (wave, instr) -> jumpIf(wave, instr, true);
            case "S_CBRANCH_EXECNZ", "SI_WATERFALL_LOOP" -> (wave, instr) -> jumpIf(wave, instr, wave.exec() != 0);
            case "S_CBRANCH_EXECZ" -> (wave, instr) -> jumpIf(wave, instr, wave.exec() == 0);
            case "S_CBRANCH_SCC0", "S_CBRANCH_SCC1" ->
                (wave, instr) -> jumpIf(wave, instr, isSet(wave, Registers.SCC) == name.endsWith("1"));
            case "S_CBRANCH_VCCZ", "S_CBRANCH_VCCNZ" ->
                (wave, instr) -> jumpIf(wave, instr, isSet(wave, Gpu.of(instr).vcc()) == name.endsWith("NZ"));
            default -> null;
        };
    }

    private static boolean isSet(Wave wave, Reg reg) {
        Value set = wave.read(reg, 0).isZero().not();
        wave.noteUndefinedBehaviour(set.isReliable() ? 0 : wave.exec());
        return set.isTrue();
    }

    private static long condition(Wave wave, Instr instr) {
        Value lanes = LaneOperations.ballot(wave, instr, LaneOperations.firstSource(instr));
        wave.noteUndefinedBehaviour(lanes.unreliableBits().asUnsigned());
        return lanes.asLong();
    }

    private static long mask(Wave wave, Instr instr, int position) {
        Operand operand = instr.operand(LaneOperations.firstSource(instr) + position);
        if (operand.isReg() && operand.reg().type() == LLT.S1) {
            throw Undecided.notModelled("a boolean in place of a saved mask");
        }
        return (operand.isImm()
                        ? wave.immediate(operand)
                        : wave.read(operand, wave.firstLane()).asLong())
                & wave.allLanes();
    }

    /** Lets some lanes go on, and gives the others as the last result. */
    private static void split(Wave wave, Instr instr, long entering) {
        LaneOperations.broadcast(wave, instr, instr.defCount() - 1, Value.of(Long.SIZE, wave.exec() & ~entering));
        if (instr.isGeneric()) {
            LaneOperations.broadcast(wave, instr, 0, Value.of(entering != 0));
            wave.setExecAtBranch(entering);
        } else {
            wave.setExec(entering);
            jumpIf(wave, instr, entering == 0);
        }
    }

    private static void jumpIf(Wave wave, Instr instr, boolean taken) {
        if (taken) {
            wave.jump(instr.operand(instr.explicitCount() - 1).block());
        }
    }

    /** The lanes that an else or a join turns on run from the top of its block. */
    static long joiningLanes(Wave wave, Block block) {
        long joining = 0;
        for (Instr instr : block) {
            if (JOINS.contains(AmdgpuModel.nameOf(instr))) {
                Instr reader = instr;
                Instr def = instr.reg(LaneOperations.firstSource(instr)).def();
                // The copy that gives the mask a bank is gone after selection.
                while (instr.isGeneric()
                        && def != null
                        && def.is(Generic.COPY)
                        && def.block() == block
                        && def.reg(1).isVirtual()) {
                    reader = def;
                    def = def.reg(1).def();
                }
                joining |= def == null || def.isPhi() || def.block() != block ? mask(wave, reader, 0) : 0;
            }
        }
        return joining;
    }

    /** Whether a register without a bank carries a saved mask through a phi, and so is one value for the wave. */
    static boolean isSavedMask(Reg reg) {
        return reg.def(Generic.G_PHI) != null
                && reg.size() > 1
                && reg.uses().stream().anyMatch(use -> MASK_INTRINSICS.contains(AmdgpuModel.nameOf(use.instr())));
    }
}
