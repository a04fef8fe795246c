package dev.gisel.selector.internal.amdgpu.alu;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.amdgpu.Reading;
import dev.gisel.selector.internal.amdgpu.Variants;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One instruction that computes a result from registers and immediates. As a row's end it reads the root's sources. */
record Op(Gpu gpu, String name, @Nullable Opcode opcode, Reading reading) implements Function<Instr, Match> {
    /** Takes an opcode whether or not the GPU has it. */
    static Op exactly(Gpu gpu, String name) {
        return new Op(gpu, name, Opcodes.get(name), Reading.PLAIN);
    }

    /** Takes an opcode, or the stem of a family of encodings. */
    static Op of(Gpu gpu, String name) {
        return new Op(gpu, name, Variants.find(gpu, name), Reading.PLAIN);
    }

    /** Returns an opcode that the GPU is known to have. */
    static Opcode code(Gpu gpu, String name) {
        return Objects.requireNonNull(Variants.find(gpu, name), name);
    }

    Op reading(Reading how) {
        return new Op(gpu, name, opcode, how);
    }

    @Override
    public Match apply(Instr root) {
        return opcode == null
                ? Match.no("a GPU that has " + name)
                : Match.yes(out -> emit(out, root.reg(0), root.sources().toArray(new Reg[0])));
    }

    Reg emit(InstrWriter out, Destination result, Reg... sources) {
        Operand[] uses = new Operand[sources.length];
        for (int n = 0; n < uses.length; n++) {
            uses[n] = Operand.use(sources[n]);
        }
        return emit(out, result, uses);
    }

    /** Emits the instruction, and returns its result. */
    Reg emit(InstrWriter out, Destination result, Operand... sources) {
        if (opcode == null) {
            throw out.failure(gpu.processor() + " has no " + name);
        }
        Draft draft = out.derived(opcode).def(result);
        if (draft.has("src0")) {
            return reading.fill(draft, List.of(sources)).result();
        }
        for (Operand source : sources) {
            draft.add(source);
        }
        return draft.result();
    }
}
