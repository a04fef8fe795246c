package dev.gisel.combiner.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Generic.G_FMA;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Legality;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.tree.Stage;

/** Which instruction multiplies and adds best on a GPU, and where it may be used. */
final class Fusing {
    /** Past this many readers two products count as alike, which keeps the question's cost constant. */
    private static final int MOST_READERS = 256;

    private final Bindings in;
    private final Gpu gpu;
    private final FunctionInfo info;

    Fusing(Bindings in) {
        this.in = in;
        gpu = Gpu.of(in.root());
        info = FunctionInfo.of(in.root().function());
    }

    /** The hardware's form flushes denormals, so the function must do that too. */
    boolean prefersMad(LLT type) {
        boolean exists = type == S32
                ? gpu.has("mad-mac-f32-insts")
                : type == S16 && (gpu.generation() == 8 || gpu.generation() == 9);
        return in.stage() != Stage.PRE_COMBINER && exists && info.flushesDenormals(type);
    }

    boolean prefersFma(LLT type) {
        return !prefersMad(type)
                && isFmaFast(type)
                && (in.stage() == Stage.PRE_COMBINER
                        || gpu.target().part(Legality.class).isLegal(Query.of(G_FMA, type), gpu, in.options()));
    }

    private boolean isFmaFast(LLT type) {
        boolean fullRate = gpu.has("fast-fmaf");
        // The short form that accumulates comes with the instructions for deep learning.
        boolean accumulates = gpu.has("dl-insts");
        return switch (type.elementSize()) {
            case 16 -> gpu.has("16-bit-insts") && !info.flushesDenormals(type);
            case 32 ->
                !gpu.has("mad-mac-f32-insts")
                        ? fullRate
                        : info.flushesDenormals(type) ? fullRate && accumulates : fullRate || accumulates;
            case 64 -> true;
            default -> false;
        };
    }

    /** Whether the preferred instruction of the wide type can read operands of the narrow one. */
    boolean mixes(LLT wide, LLT narrow) {
        return wide.elementSize() == 32
                && narrow.elementSize() == 16
                && info.flushesDenormals(wide)
                && gpu.has(prefersMad(wide.plain()) ? "mad-mix-insts" : "fma-mix-insts");
    }

    static boolean hasMoreReaders(Reg first, Reg second) {
        return readers(first) > readers(second);
    }

    private static int readers(Reg reg) {
        int count = 0;
        Instr last = null;
        for (Operand use = reg.firstUse(); use != null && count < MOST_READERS; use = use.nextOfRegister()) {
            count += use.instr().isDebug() || use.instr() == last ? 0 : 1;
            last = use.instr();
        }
        return count;
    }
}
