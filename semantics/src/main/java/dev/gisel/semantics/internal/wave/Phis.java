package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs phis as the hardware does once they are lowered: each predecessor leaves a value for the lanes that pass through
 * it, and a lane picks its own up when it comes to run in the phi's block.
 */
final class Phis {
    private final Wave wave;
    private final Map<Instr, @Nullable Value[]> left = new HashMap<>();

    Phis(Wave wave) {
        this.wave = wave;
    }

    void leave(Block block) {
        wave.setRunning(wave.exec());
        for (Block successor : block.successors()) {
            for (Instr phi = successor.first(); phi != null && phi.isPhi(); phi = phi.next()) {
                for (int index = 1; index < phi.explicitCount(); index += 2) {
                    if (phi.operand(index + 1).block() == block) {
                        leave(phi, phi.operand(index));
                    }
                }
            }
        }
    }

    private void leave(Instr phi, Operand incoming) {
        @Nullable Value[] values = left.computeIfAbsent(phi, unused -> new Value[wave.lanes()]);
        WaveModel model = wave.model();
        boolean picksBit = model.isLaneMask(incoming.reg()) && (phi.isGeneric() || model.isPerLane(phi.reg(0)));
        boolean isPerLane = isPerLane(phi);
        for (int lane : isPerLane ? Wave.lanesIn(wave.exec()) : new int[] {0}) {
            Value value = wave.read(incoming, isPerLane ? lane : wave.firstLane());
            values[lane] = picksBit ? value.bit(lane) : value;
        }
    }

    // A generic phi of booleans is meant lane by lane, even once its result is known to be a mask.
    private boolean isPerLane(Instr phi) {
        return wave.model().isPerLane(phi.reg(0))
                || (phi.isGeneric() && wave.model().isLaneMask(phi.reg(0)));
    }

    /** Gives the block's phis their values in the lanes that have just arrived; on entry, the scalar ones too. */
    void arrive(Block block, long lanes, boolean onEntry) {
        for (Instr phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            @Nullable Value[] values = left.get(phi);
            boolean isPerLane = isPerLane(phi);
            for (int lane : Wave.lanesIn(isPerLane ? lanes : onEntry ? 1 : 0)) {
                Value value = values == null ? null : values[lane];
                Reg result = phi.reg(0);
                if (value != null) {
                    boolean setsBit = isPerLane && wave.model().isLaneMask(result);
                    wave.write(result, lane, setsBit ? wave.read(result, 0).with(lane, value.low(1)) : value);
                }
            }
        }
    }
}
