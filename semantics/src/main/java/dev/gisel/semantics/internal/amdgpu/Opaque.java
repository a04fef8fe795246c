package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Event;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Instructions whose results are arbitrary functions of their operands. Two forms of one get the same results from the same
 * operands, which checks the code around it and says nothing of what it computes.
 */
final class Opaque {
    private static final List<Function<String, @Nullable Meaning>> FAMILIES = List.of(
            Images::find,
            Matrices::find,
            TransposingLoads::find,
            SmallFloats::find,
            OpaqueOperations::find,
            WaveServices::findEvent);

    private static final Map<String, Optional<Meaning>> BY_NAME = new ConcurrentHashMap<>();

    private Opaque() {}

    /** The legalizer's opcodes for images go by the intrinsic that they carry. */
    static String nameOf(Instr instr) {
        return instr.intrinsic() == null
                ? instr.opcode().name()
                : instr.intrinsicName().replace(Intrinsics.PREFIX, "");
    }

    static @Nullable Meaning find(Instr instr) {
        return BY_NAME.computeIfAbsent(nameOf(instr), name -> Optional.ofNullable(find(name)))
                .orElse(null);
    }

    private static @Nullable Meaning find(String name) {
        for (Function<String, @Nullable Meaning> family : FAMILIES) {
            Meaning meaning = family.apply(name);
            if (meaning != null) {
                return (wave, running) -> {
                    if (!wave.inputs().callsAreOpaque) {
                        throw Undecided.notModelled(Interpreter.nameOf(running));
                    }
                    meaning.run(wave, running);
                };
            }
        }
        return null;
    }

    /** Returns bits that follow from the seed, a name and some numbers, whatever their widths. They are as reliable as those. */
    static Value of(Wave wave, String what, List<Value> operands, int width) {
        long state = wave.inputs().seed * 31 + what.hashCode();
        for (Value operand : operands) {
            for (byte each : operand.bits().unsigned().toByteArray()) {
                state = new SplittableRandom(state + each).nextLong();
            }
            state = ~state;
        }
        SplittableRandom random = new SplittableRandom(state);
        Value result = Value.join(Stream.generate(() -> Value.of(32, random.nextInt()))
                        .limit((width + 31) / 32)
                        .toList())
                .low(width);
        for (Value operand : operands) {
            result = result.dependingOn(operand);
        }
        return result;
    }

    /** The same, as numbers that are normal in every float format, since a pass may know that the result is canonical. */
    static Value floats(Wave wave, String what, List<Value> operands, int width) {
        return of(wave, what, operands, width)
                .and(repeated(Value.of(16, 0xBFFF), width))
                .or(repeated(Value.of(16, 0x2000), width));
    }

    static Value repeated(Value element, int width) {
        return Value.join(Collections.nCopies((width + element.width() - 1) / element.width(), element))
                .low(width);
    }

    /** Gives each running lane a result that depends on the operands of them all. */
    static void acrossLanes(Wave wave, Instr instr, String what, Function<Lane, List<Value>> operands) {
        wave.shareUndefinedBehaviour();
        List<Value> all = new ArrayList<>(List.of(Value.of(Long.SIZE, wave.running())));
        Lane.run(wave, instr, false, lane -> all.addAll(operands.apply(lane)));
        Value digest = of(wave, what, all, Long.SIZE);
        Lane.run(
                wave,
                instr,
                false,
                lane -> lane.out(
                        0,
                        floats(
                                wave,
                                what,
                                List.of(digest, Value.of(8, lane.index())),
                                wave.widthOf(instr.operand(0)))));
    }

    /** Records an event, and returns a key for its results. */
    static Value event(Lane lane, String what, List<Value> operands) {
        Memory memory = lane.wave().memory();
        memory.record(lane.index(), new Event(what, operands));
        return Value.of(32, memory.events(lane.index()).size());
    }
}
