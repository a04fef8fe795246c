package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Hex;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares runs: wherever the original gives a defined bit, the other must give that bit. */
final class Refinement {
    private final WaveModel model;
    private final Set<Reg> outputs = new LinkedHashSet<>();
    private boolean comparedAnything;

    Refinement(MachineFunction original, WaveModel model) {
        this.model = model;
        for (Block block : original.blocks()) {
            for (Instr instr : block) {
                for (Reg result : instr.results()) {
                    if (result.isPhysical() && result.size() > 1 && !result.overlaps(model.exec(original))) {
                        outputs.add(result);
                    }
                }
            }
        }
    }

    /** Whether any run so far had a defined result. */
    boolean comparedAnything() {
        return comparedAnything;
    }

    @Nullable
    Difference between(Wave original, Wave other) {
        long meaningful = original.allLanes() & ~original.undefinedBehaviour();
        Reg exec = model.exec(original.function());
        long started = original.inputs()
                .registers
                .getOrDefault(exec, List.of(Bits.allOnes(original.lanes())))
                .get(0)
                .asUnsigned();
        for (int lane : Wave.lanesIn(meaningful)) {
            boolean isActive = (started & original.exec() & 1L << lane) != 0;
            Difference difference = isActive ? inRegisters(original, other, lane) : null;
            difference = difference == null && isActive ? inKeptValues(original, other, lane) : difference;
            difference = difference == null
                    ? inMemory(original.memory().storedBy(lane), other.memory().storedBy(lane), lane)
                    : difference;
            if (difference != null) {
                return difference;
            }
        }
        long lost = started & original.exec() & ~other.exec() & meaningful;
        return lost == 0 || original.undefinedBehaviour() != 0
                ? null
                : new Difference(
                        exec.name(),
                        true,
                        Long.numberOfTrailingZeros(lost),
                        Hex.of(original.read(exec, 0)),
                        Hex.of(other.read(exec, 0)));
    }

    private @Nullable Difference inRegisters(Wave original, Wave other, int lane) {
        for (Reg reg : outputs) {
            if ((model.isPerLane(reg) || original.undefinedBehaviour() == 0)
                    && differ(original.read(reg, lane), other.read(reg, lane))) {
                return new Difference(
                        reg.name(), true, lane, Hex.of(original.read(reg, lane)), Hex.of(other.read(reg, lane)));
            }
        }
        return null;
    }

    private @Nullable Difference inKeptValues(Wave original, Wave other, int lane) {
        for (Map.Entry<Integer, Map<Integer, Value>> kept : original.observed().entrySet()) {
            Value expected = kept.getValue().get(lane);
            Value found = other.observed().getOrDefault(kept.getKey(), Map.of()).get(lane);
            // After selection, nothing tells a boolean in a lane mask from one in the lowest bit.
            if (expected != null
                    && (found == null
                            || (differ(expected, found)
                                    && (expected.width() > 1
                                            || found.width() != original.lanes()
                                            || differ(expected, found.bit(lane)))))) {
                return new Difference(
                        "implicit operand " + (kept.getKey() + 1),
                        false,
                        lane,
                        Hex.of(expected),
                        found == null ? "not reached" : Hex.of(found));
            }
        }
        return null;
    }

    private @Nullable Difference inMemory(Map<Memory.Place, Value> expected, Map<Memory.Place, Value> found, int lane) {
        for (Map.Entry<Memory.Place, Value> store : expected.entrySet()) {
            Value stored = found.get(store.getKey());
            if (stored == null ? !store.getValue().unreliableBits().isAllOnes() : differ(store.getValue(), stored)) {
                return new Difference(
                        store.getKey().toString(),
                        true,
                        lane,
                        Hex.of(store.getValue()),
                        stored == null ? "not stored" : Hex.of(stored));
            }
        }
        for (Map.Entry<Memory.Place, Value> store : found.entrySet()) {
            if (!expected.containsKey(store.getKey())) {
                return new Difference(store.getKey().toString(), true, lane, "not stored", Hex.of(store.getValue()));
            }
        }
        return null;
    }

    private boolean differ(Value expected, Value found) {
        Bits defined = expected.unreliableBits().not();
        Value fitted = found.zext(expected.width());
        comparedAnything |= !defined.isZero();
        return !expected.bits()
                .xor(fitted.bits())
                .or(fitted.poisonBits())
                .and(defined)
                .isZero();
    }
}
