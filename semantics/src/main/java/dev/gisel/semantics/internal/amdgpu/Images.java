package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Images. Reading one is an opaque function of the address and descriptors; a store or an atomic is an event. */
final class Images {
    private static final int CHANNELS = 4;

    private Images() {}

    static @Nullable Meaning find(String name) {
        ImageOperation operation = ImageOperation.of(name);
        return operation == null
                ? null
                : (wave, instr) -> {
                    ImageOperands operands = new ImageOperands(operation, instr);
                    Lane.run(wave, instr, false, lane -> run(lane, operation, operands));
                };
    }

    /** Returns the operands that a pixel shader needs in whole quads. */
    static List<Operand> readInQuads(Instr instr) {
        ImageOperation operation = ImageOperation.of(Opaque.nameOf(instr));
        return operation != null && operation.looksAtQuad() && LaneOperations.isPixelShader(instr.function())
                ? new ImageOperands(operation, instr).addressOperands()
                : List.of();
    }

    private static void run(Lane lane, ImageOperation operation, ImageOperands operands) {
        int channels = operands.channels(lane);
        List<Value> key = new ArrayList<>(operands.settings(lane));
        key.addAll(operands.address(lane, lane.index()));
        // With a status, the selected form is given the registers' old contents.
        lane.instr().operands().stream()
                .filter(operand -> operand.isImplicit() && operand.isUse())
                .forEach(lane.wave()::accept);
        if (operation.has("ATOMIC") || operation.has("STORE") || operation.has("NORTN")) {
            change(lane, operation, operands, key, channels);
            return;
        }
        boolean isDefined = true;
        if (operation.looksAtQuad() && LaneOperations.isPixelShader(lane.wave().function())) {
            int first = lane.index() & ~3;
            IntStream.range(first, first + 4).forEach(other -> key.addAll(operands.address(lane, other)));
            // Beyond the first block, an idle lane of the quad may have gone another way.
            isDefined = (lane.wave().exec() >>> first & 15) == 15
                    || lane.instr().block() == lane.wave().function().entry()
                    || !lane.wave().inputs().isOriginal;
        }
        key.add(Value.of(
                32,
                lane.wave().memory().events(lane.index()).stream()
                        .filter(event -> event.what().startsWith("image"))
                        .count()));
        key.add(Value.of(CHANNELS, operation.gathers() ? channels : 0));
        int read = operation.gathers() && channels != 0 ? (1 << CHANNELS) - 1 : channels;
        deliver(
                lane,
                operands,
                Opaque.of(lane.wave(), operation.name(), key, Long.SIZE).undefinedIf(!isDefined),
                read);
    }

    private static void deliver(Lane lane, ImageOperands operands, Value digest, int channels) {
        Wave wave = lane.wave();
        List<Value> components = Arrays.stream(Wave.lanesIn(channels))
                .mapToObj(channel -> wave.fit(
                        Opaque.of(wave, "channel " + channel, List.of(digest), operands.componentBits(lane)),
                        operands.stride(lane)))
                .toList();
        Value data = components.isEmpty() ? wave.undefined(32) : Value.join(components);
        Value status = Opaque.of(wave, "status", List.of(digest), 32);
        if (lane.instr().defCount() == 2) {
            lane.out(0, data);
            lane.out(1, status);
        } else {
            lane.out(
                    0,
                    operands.failureBits(lane) == 0
                            ? data
                            : wave.fit(data, (data.width() + 31) / 32 * 32).below(status));
        }
    }

    private static void change(
            Lane lane, ImageOperation operation, ImageOperands operands, List<Value> key, int channels) {
        int stride = operands.stride(lane);
        int count = Integer.bitCount(channels);
        key.add(Value.of(CHANNELS, channels));
        if (!operation.has("NORTN")) {
            Value data = lane.wave().fit(operands.data(lane), CHANNELS * stride);
            IntStream.range(0, count)
                    .forEach(index -> key.add(data.extract(index * stride, operands.componentBits(lane))));
        }
        Value event = Opaque.event(lane, operation.name(), key);
        if (lane.instr().defCount() > 0) {
            lane.out(
                    0,
                    Opaque.of(
                            lane.wave(),
                            "old",
                            List.of(event, Value.of(8, lane.index())),
                            operation.has("CMPSWAP") ? 16 * count : 32 * count));
        }
    }
}
