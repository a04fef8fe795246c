package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.WorkGroups;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import org.jspecify.annotations.Nullable;

/** Barriers of a workgroup, fences and waits. */
final class Barriers {
    private static final int OF_THE_WORKGROUP = -1;

    private Barriers() {}

    static @Nullable Meaning find(String name) {
        return switch (name) {
            case "S_WAITCNT", "s.waitcnt" -> (wave, instr) -> wave.synchronize(instr, "wait");
            case "ATOMIC_FENCE" -> (wave, instr) -> wave.synchronize(instr, "fence");
            case "S_BARRIER", "s.barrier" -> Wave::passBarrier;
            case "WAVE_BARRIER", "wave.barrier" ->
                (wave, instr) -> {
                    if (isAlone(wave)) {
                        wave.passBarrier(instr);
                    }
                };
            case "S_BARRIER_SIGNAL_IMM", "s.barrier.signal" ->
                (wave, instr) -> {
                    requireUnnamed(wave, instr);
                    wave.signalBarrier();
                };
            case "S_BARRIER_WAIT", "s.barrier.wait" ->
                (wave, instr) -> {
                    requireUnnamed(wave, instr);
                    if (!wave.hasSignalled() && !isAlone(wave)) {
                        throw new Undecided("the wave waits at a barrier that it has not signalled");
                    }
                    wave.passBarrier(instr);
                };
            default -> null;
        };
    }

    private static boolean isAlone(Wave wave) {
        return WorkGroups.maxFlatSize(wave.function()) <= wave.lanes();
    }

    private static void requireUnnamed(Wave wave, Instr instr) {
        if ((short) wave.immediate(instr.operand(LaneOperations.firstSource(instr))) != OF_THE_WORKGROUP) {
            throw Undecided.notModelled("a barrier other than the workgroup's");
        }
    }
}
