package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Meaning;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pseudo instructions that narrow a float in a rounding mode of their own, numbered as in the mode register. */
final class DirectedRounding {
    private static final List<RoundingMode> MODES =
            List.of(RoundingMode.HALF_EVEN, RoundingMode.CEILING, RoundingMode.FLOOR, RoundingMode.DOWN);

    private DirectedRounding() {}

    static @Nullable Meaning find(String name) {
        if (!name.matches("FPTRUNC_ROUND_(F16_F32|F32_F64)_PSEUDO.*")) {
            return null;
        }
        int width = name.contains("F64") ? 32 : 16;
        return inEachLane(lane -> {
            RoundingMode mode = MODES.get((int)
                    lane.wave().immediate(lane.instr().operand(lane.instr().explicitCount() - 1), 3));
            Value source = new Sources(lane, 2 * width, 'F', false, Sources.Half.WHOLE).a();
            Floats floats = lane.wave().floats();
            lane.out(
                    0,
                    mode == RoundingMode.HALF_EVEN
                            ? floats.convert(width, source)
                            : floats.narrow(width, mode, source));
        });
    }
}
