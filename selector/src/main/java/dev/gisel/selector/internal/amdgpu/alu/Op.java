package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.amdgpu.ConstantBus;
import dev.gisel.selector.internal.amdgpu.Source;
import dev.gisel.selector.internal.amdgpu.Variants;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The usual end of a row: one instruction that computes the root's result from registers and immediates. Unless told
 * otherwise it reads the root's sources in order, without modifiers.
 */
final class Op implements Function<Instr, Match> {
    /** A source: a {@link Shape.Capture}, which without a shape counts the root's sources, or an immediate. */
    interface Arg {}

    private record Immediate(long value) implements Arg {}

    /** Which modifiers are folded into the sources. */
    enum Reading {
        PLAIN,
        FLOAT,
        /** Only the first source is a float. */
        FLOAT_FIRST,
        /** Only the first source is a float, and it is not canonicalized. */
        FLOAT_BITS_FIRST,
        PACKED,
        /** No modifiers, and a scalar source is copied to a vector register. */
        VECTOR
    }

    private final Gpu gpu;
    private final String name;
    private final @Nullable Opcode opcode;
    private Shape.@Nullable Node shape;
    private List<Arg> args = List.of();
    private Reading reading = Reading.PLAIN;
    private boolean clamped;
    private boolean mindsConstantBus;

    private Op(Gpu gpu, String name) {
        this(gpu, name, Variants.find(gpu, name));
    }

    private Op(Gpu gpu, String name, @Nullable Opcode opcode) {
        this.gpu = gpu;
        this.name = name;
        this.opcode = opcode;
    }

    /** Takes an opcode whether or not the GPU has it. */
    static Op exactly(Gpu gpu, String name) {
        return new Op(gpu, name, Opcodes.get(name));
    }

    /** Takes an opcode, or the stem of a family of encodings; a packed one folds the choice of halves. */
    static Op of(Gpu gpu, String name) {
        return new Op(gpu, name).reading(name.startsWith("V_PK_") ? Reading.PACKED : Reading.PLAIN);
    }

    /** Like {@link #of}, folding negations and absolute values. */
    static Op ofFloat(Gpu gpu, String name) {
        return new Op(gpu, name).reading(name.startsWith("V_PK_") ? Reading.PACKED : Reading.FLOAT);
    }

    static Arg imm(long value) {
        return new Immediate(value);
    }

    /** Returns an opcode that the GPU is known to have. */
    static Opcode code(Gpu gpu, String name) {
        return Objects.requireNonNull(Variants.find(gpu, name), name);
    }

    Op reading(Reading how) {
        reading = how;
        return this;
    }

    /** Demands a shape of the root, and reads its captures in alphabetical order unless {@link #args} says otherwise. */
    Op from(Shape.Node wanted) {
        shape = wanted;
        return this;
    }

    Op args(Arg... sources) {
        args = List.of(sources);
        return this;
    }

    Op clamped() {
        clamped = true;
        return this;
    }

    /** Demands that no more of the shape's captures are scalar than one instruction can read. */
    Op withinConstantBus() {
        mindsConstantBus = true;
        return this;
    }

    @Override
    public Match apply(Instr root) {
        if (opcode == null) {
            return Match.no("a GPU that has " + name);
        }
        if (shape == null) {
            return Match.yes(out -> emit(out, root.reg(0), root.sources()));
        }
        List<Reg> regs = shape.match(root, this::fitsConstantBus);
        return regs == null ? Match.no(shape) : Match.yes(out -> emit(out, root.reg(0), regs));
    }

    private boolean fitsConstantBus(List<Reg> regs) {
        int scalars = 0;
        for (Reg reg : regs) {
            scalars += mindsConstantBus && reg.isVirtual() && Banks.of(reg) == SGPR ? 1 : 0;
        }
        return scalars <= ConstantBus.limit(gpu);
    }

    /** Emits the instruction on registers that the caller found, and returns its result. */
    Reg emit(InstrWriter out, Destination result, List<Reg> regs) {
        if (opcode == null) {
            throw out.failure(gpu.processor() + " has no " + name);
        }
        Draft draft = out.derived(opcode).def(result);
        Source previous = null;
        int count = args.isEmpty() ? regs.size() : args.size();
        for (int n = 0; n < count; n++) {
            Arg arg = args.isEmpty() ? null : args.get(n);
            if (arg instanceof Immediate immediate) {
                place(draft, n, Operand.imm(immediate.value()));
                continue;
            }
            Reg reg = regs.get(arg instanceof Shape.Capture capture ? capture.index() : n);
            if (reg != Reg.NONE && draft.has("src0")) {
                // A packed source that stands twice is copied from its scalar once.
                Source source = previous != null && n > 0 && arg != null && arg.equals(args.get(n - 1))
                        ? previous
                        : read(out, reg, n);
                if (reading == Reading.PACKED) {
                    source = Source.plain(source.read(out)).with(source.modifiers());
                    previous = source;
                }
                source.into(draft, n);
            } else if (reg != Reg.NONE) {
                draft.use(reg);
            }
        }
        return draft.set("clamp", clamped ? 1 : 0).result();
    }

    Reg emit(InstrWriter out, Destination result, Reg... regs) {
        return emit(out, result, Arrays.asList(regs));
    }

    private static void place(Draft draft, int n, Operand operand) {
        if (draft.has("src0")) {
            draft.set("src" + n, operand);
        } else {
            draft.add(operand);
        }
    }

    private Source read(InstrWriter out, Reg reg, int n) {
        return switch (reading) {
            case VECTOR -> Source.plain(Dwords.asVector(out, reg));
            case FLOAT_BITS_FIRST -> n == 0 ? Source.ofFloatBits(reg) : Source.plain(reg);
            case PLAIN -> Source.plain(reg);
            case FLOAT -> Source.ofFloat(reg);
            case FLOAT_FIRST -> n == 0 ? Source.ofFloat(reg) : Source.plain(reg);
            case PACKED -> Source.ofPacked(reg);
        };
    }
}
