package dev.gisel.semantics.internal.launch;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Abi;
import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.semantics.internal.wave.Ending;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import dev.gisel.semantics.internal.wave.Workgroup;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a kernel on a whole grid, one workgroup after the other. */
public final class Launch {
    private static final int LOCAL_ALIGN = 16;

    /** Memory that an argument points to. */
    public record Buffer(Memory.Place start, ByteBuffer contents) {}

    private final Interpreter kernel;
    private final WaveModel model;
    private final Inputs inputs;
    private final List<Buffer> buffers = new ArrayList<>();
    private final SharedBytes global = new SharedBytes();
    private long localBytes;

    /** The inputs give the callees and the step limit, and take the arguments. */
    public Launch(Interpreter kernel, WaveModel model, Inputs inputs) {
        this.kernel = kernel;
        this.model = model;
        this.inputs = inputs;
        localBytes = model.abi().staticLocalBytes(kernel.function());
    }

    /** Passes bytes by value, or for a pointer a new buffer, which it returns if that outlives the launch. */
    public @Nullable Buffer pass(Abi.Parameter parameter, ByteBuffer contents) {
        Memory.Space space = parameter.pointee();
        if (space == null) {
            for (int index = 0; index < contents.limit(); index++) {
                inputs.put(parameter.place().plus(index), Bits.of(8, contents.get(index)));
            }
            return null;
        }
        if (!space.isGlobal()) {
            long start = (localBytes + LOCAL_ALIGN - 1) / LOCAL_ALIGN * LOCAL_ALIGN;
            localBytes = start + contents.limit();
            inputs.put(parameter.place(), Bits.of(8 * parameter.bytes(), start));
            return null;
        }
        Buffer buffer = new Buffer(new Memory.Place(space, (buffers.size() + 1L) << 36), contents);
        inputs.put(parameter.place(), Bits.of(8 * parameter.bytes(), buffer.start.address()));
        buffers.add(buffer);
        return buffer;
    }

    /** Throws {@link Undecided} for what is not modelled, a race, a barrier that some waves miss, a trap or undefined behaviour. */
    public void run(Dispatch grid) {
        int waves = grid.wavesPerGroup(model.laneCount(kernel.function()));
        for (int group = 0; group < grid.groupCount(); group++) {
            SharedBytes local = new SharedBytes();
            Turns turns = new Turns();
            for (int wave = 0; wave < waves; wave++) {
                Dispatch dispatch = grid.at(group * waves + wave);
                SharedBytes.Touch first = new SharedBytes.Touch(group, wave, 0, false);
                turns.add(seat -> runWave(dispatch, new Member(first, local, seat)));
            }
            turns.runToEnd();
        }
    }

    private void runWave(Dispatch dispatch, Member member) {
        Inputs own = inputs.copy();
        own.dispatch = dispatch;
        own.workgroup = member;
        Wave wave = new Wave(kernel.function(), model, own);
        for (Buffer buffer : buffers) {
            wave.memory()
                    .provide(buffer.start, buffer.contents.limit(), at -> Value.of(8, buffer.contents.get((int) at)));
        }
        kernel.run(wave);
        if (wave.undefinedBehaviour() != 0) {
            throw new Undecided("behaviour is undefined in the lanes 0x" + Long.toHexString(wave.undefinedBehaviour())
                    + " of " + member.first);
        }
        if (wave.endings().stream().anyMatch(ending -> ending.kind() == Ending.Kind.TRAP)) {
            throw new Undecided(member.first + " traps");
        }
    }

    /** Returns what some bytes of a buffer hold now. */
    public Value read(Buffer buffer, int offset, int count) {
        return Value.join(IntStream.range(offset, offset + count)
                .mapToObj(at -> Objects.requireNonNullElse(
                        global.stored(buffer.start.plus(at)), Value.of(8, buffer.contents.get(at))))
                .toList());
    }

    public boolean wasStoredTo(Buffer buffer) {
        return IntStream.range(0, buffer.contents.limit()).anyMatch(at -> global.stored(buffer.start.plus(at)) != null);
    }

    private final class Member implements Workgroup {
        private final SharedBytes.Touch first;
        private final SharedBytes local;
        private final Turns.Seat seat;
        private int barriers;

        Member(SharedBytes.Touch first, SharedBytes local, Turns.Seat seat) {
            this.first = first;
            this.local = local;
            this.seat = seat;
        }

        private SharedBytes.Touch touch(boolean isAtomic) {
            return new SharedBytes.Touch(first.group(), first.wave(), barriers, isAtomic);
        }

        private SharedBytes bytesOf(Memory.Place place) {
            if (!place.space().isGlobal() && !place.space().name().equals("local")) {
                throw Undecided.notModelled(place.space().name() + " memory in a launch");
            }
            return place.space().isGlobal() ? global : local;
        }

        @Override
        public @Nullable Value load(Memory.Place place, boolean isAtomic) {
            return bytesOf(place).load(place, touch(isAtomic));
        }

        @Override
        public void store(Memory.Place place, Value value, boolean isAtomic) {
            bytesOf(place).store(place, value, touch(isAtomic));
        }

        @Override
        public void await(Instr barrier) {
            seat.await(barrier);
            barriers++;
        }
    }
}
