package dev.gisel.semantics.internal.fuzz.amdgpu;

import static dev.gisel.semantics.internal.fuzz.amdgpu.AmdgpuRepertoire.call;
import static dev.gisel.semantics.internal.fuzz.draw.Sorts.I32;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.semantics.internal.fuzz.draw.Drawn;
import dev.gisel.semantics.internal.fuzz.draw.Figure;
import dev.gisel.semantics.internal.fuzz.draw.Operands;
import dev.gisel.semantics.internal.fuzz.draw.Sketch;
import dev.gisel.semantics.internal.fuzz.draw.Sorts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Draws the intrinsics whose operands must fit together: buffer accesses, and work on the whole wave. */
final class WaveFigures {
    private static final LLT DESCRIPTOR = I32.withCount(4);

    private final Gpu gpu;

    WaveFigures(Gpu gpu) {
        this.gpu = gpu;
    }

    Map<String, Figure> all() {
        return Map.of(
                Intrinsics.PREFIX + "raw.buffer.load", sketch -> access(sketch, "raw.buffer.load"),
                Intrinsics.PREFIX + "struct.buffer.load", sketch -> access(sketch, "struct.buffer.load"),
                Intrinsics.PREFIX + "raw.buffer.store", sketch -> access(sketch, "raw.buffer.store"),
                Intrinsics.PREFIX + "s.buffer.load", this::scalarLoad,
                Intrinsics.PREFIX + "strict.wwm", this::wholeWave);
    }

    /** It has no swizzling and no bound. A divergent one needs a waterfall loop. */
    private static Drawn descriptor(Sketch sketch) {
        boolean uniform = !sketch.dice.oneIn(3);
        Operands operands = sketch.operands;
        Drawn high = sketch.compute(I32, "G_AND", sketch.ports.input(I32, uniform), operands.number(I32, 0xffff));
        return sketch.compute(
                DESCRIPTOR,
                "G_BUILD_VECTOR",
                sketch.ports.input(I32, uniform),
                high,
                operands.number(I32, -1),
                operands.number(I32, 0));
    }

    private static Drawn offset(Sketch sketch) {
        Operands operands = sketch.operands;
        if (sketch.dice.oneIn(3)) {
            return operands.number(I32, sketch.dice.among(0, 4, 1020, 1024, 4092, 4096, 1 << 20));
        }
        Drawn offset = sketch.compute(I32, "G_AND", operands.tame(I32), operands.number(I32, 0xfffc));
        return sketch.dice.oneIn(2) ? offset : sketch.compute(I32, "G_ADD", offset, offset(sketch));
    }

    private static LLT dwords(Sketch sketch) {
        return (sketch.dice.oneIn(3) ? Sorts.floating(32) : I32).withCount(sketch.dice.among(1, 1, 2, 4));
    }

    private void access(Sketch sketch, String name) {
        boolean stores = name.endsWith("store");
        if (stores && !sketch.stores()) {
            return;
        }
        LLT type = sketch.dice.oneIn(4) ? Sorts.integer(sketch.dice.among(8, 16)) : dwords(sketch);
        List<Object> sources = new ArrayList<>();
        if (stores) {
            sources.add(sketch.operands.any(type));
        }
        sources.add(descriptor(sketch));
        if (name.startsWith("struct")) {
            sources.add(sketch.operands.below(I32, 16));
        }
        sources.add(offset(sketch));
        sources.add(sketch.dice.oneIn(4) ? offset(sketch) : sketch.with(Sketch.Lanes.UNIFORM, () -> offset(sketch)));
        sources.add(sketch.dice.among(0, 0, 1, 2));
        sources.add(new Sketch.Suffix(":: (dereferenceable " + (stores ? "store" : "load") + " (" + sketch.spell(type)
                + "), align 1, addrspace 8)"));
        if (stores) {
            sketch.perform(call(name), sources.toArray());
        } else {
            sketch.offer(sketch.obtain(type, call(name), sources.toArray()));
        }
    }

    private void scalarLoad(Sketch sketch) {
        if (!sketch.stores()) {
            sketch.offer(sketch.obtain(
                    dwords(sketch),
                    call("s.buffer.load"),
                    descriptor(sketch),
                    offset(sketch),
                    sketch.dice.among(0, 0, 1)));
        }
    }

    /** All that the marker depends on runs in every lane, so it depends on little. */
    private void wholeWave(Sketch sketch) {
        Drawn filled = sketch.obtain(I32, call("set.inactive"), sketch.ports.input(I32), sketch.operands.constant(I32));
        Drawn lane = sketch.operands.number(I32, sketch.dice.between(0, gpu.waveSize() - 1));
        Drawn sum = sketch.obtain(I32, "G_ADD", filled, sketch.obtain(I32, call("readlane"), filled, lane));
        sketch.offer(sketch.obtain(I32, call("strict.wwm"), sum));
    }
}
