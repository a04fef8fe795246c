package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.generic.MemoryMeanings;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads whose data does not fill a register: it goes to one half, or straight to LDS. */
final class PartialLoads {
    private static final Pattern INTO_HALF = Pattern.compile("G_AMDGPU_LOAD_D16_(HI|LO)(?:_([IU])8)?");

    private PartialLoads() {}

    static @Nullable Meaning find(String name) {
        Matcher half = INTO_HALF.matcher(name);
        if (half.matches()) {
            return inEachLane(lane -> {
                Value loaded = MemoryMeanings.load(lane, 1, half.group(2) == null ? 2 : 1);
                lane.out(
                        0,
                        lane.in(2)
                                .with(
                                        half.group(1).equals("HI") ? 16 : 0,
                                        loaded.resize("I".equals(half.group(2)), 16)));
            });
        }
        return name.equals("global.load.lds") || name.equals("load.to.lds")
                ? inEachLane(PartialLoads::globalToLds)
                : null;
    }

    private static void globalToLds(Lane lane) {
        Instr instr = lane.instr();
        Memory.Space space = lane.wave().model().space(instr.type(1).addressSpace());
        long offset = Operands.number(lane, 3);
        BufferAccess.setManner(lane, Operands.source(instr, 4), "");
        Value address = Operands.value(lane, 0);
        Value loaded = lane.load(space, address.add(address.like(offset)), (int) Operands.number(lane, 2));
        storeInLds(
                lane,
                Operands.uniform(lane.wave(), Operands.source(instr, 1)),
                offset,
                loaded.zext(Math.max(32, loaded.width())));
    }

    /** Each lane has a dword after the start, or four if it loads more than one. The offset of the load counts here too. */
    static void storeInLds(Lane lane, Value start, long offset, Value dwords) {
        lane.store(
                AmdgpuModel.LOCAL,
                start.add(start.like(offset + lane.index() * (dwords.width() > 32 ? 16L : 4L))),
                dwords);
    }

    /** Where memory corrects errors, a selected load does not keep the other half. */
    static Value intoHalf(Lane lane, boolean high, Value loaded) {
        Value old = Operands.named(lane, "vdst_in", 32);
        old = lane.instr().operand("vdata_in") == null ? old : Operands.named(lane, "vdata_in", 32);
        return (Gpu.of(lane.instr()).loadsKeepOtherHalf() ? old : lane.wave().undefined(32))
                .with(high ? 16 : 0, loaded.low(16));
    }
}
