package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.wave.Abi;
import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** Draws the launch that a wave belongs to, and a kernel's arguments: a buffer for each pointer, and mostly small sizes. */
final class LaunchInputs {
    private static final int WIDEST_DRAWN = 128;

    private LaunchInputs() {}

    /** Even seeds take a workgroup's first wave, which often has work of its own. */
    static Dispatch dispatch(MachineFunction function, WaveModel model, SplittableRandom random, long seed) {
        List<Integer> groups = new ArrayList<>();
        List<Integer> size = new ArrayList<>();
        int room = model.abi().largestGroup(function);
        for (int axis = 0; axis < Dispatch.AXES; axis++) {
            int required = model.abi().requiredSize(function, axis);
            int free = seed % 3 == 0 ? room : 1 + random.nextInt(seed % 3 == 1 ? room : Math.min(room, 9));
            size.add(required > 0 ? required : free);
            room = Math.max(1, room / size.get(axis));
            groups.add(1 + random.nextInt(random.nextInt(4) == 0 ? 100 : 3));
        }
        Dispatch grid = new Dispatch(groups, size, 0);
        int waves = grid.wavesPerGroup(model.laneCount(function));
        int group = seed % 4 < 2 ? 0 : random.nextInt(grid.groupCount());
        return grid.at(group * waves + (seed % 2 == 0 ? 0 : random.nextInt(waves)));
    }

    /** The last argument draws a number of a width. */
    static void arguments(
            List<Abi.Parameter> parameters, Inputs inputs, SplittableRandom random, IntFunction<Bits> number) {
        long buffers = 0;
        for (Abi.Parameter parameter : parameters) {
            int width = 8 * parameter.bytes();
            Memory.Space pointee = parameter.pointee();
            if (pointee != null) {
                // Some buffers start just below a multiple of 2^32, so that offsets carry.
                long start = width == 64 ? (++buffers << 40) - (random.nextBoolean() ? 0x100 : 0) : ++buffers << 12;
                inputs.put(parameter.place(), Bits.of(width, start));
            } else if (parameter.type().matches("i(16|32|64)") && inputs.seed % 4 != 3) {
                inputs.put(parameter.place(), Bits.of(width, random.nextInt(inputs.seed % 4 == 0 ? 200 : 20)));
            } else if (width > 0 && width <= WIDEST_DRAWN) {
                int element = parameter.type().matches(".*(i64|double)>?") ? 64 : Math.min(width, 32);
                for (int offset = 0; offset + element <= width; offset += element) {
                    Bits value = parameter.type().equals("i1") ? Bits.of(8, random.nextInt(2)) : number.apply(element);
                    inputs.put(parameter.place().plus(offset / 8), value);
                }
            }
        }
    }
}
