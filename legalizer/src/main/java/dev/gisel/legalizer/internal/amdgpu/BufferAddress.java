package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operands that say where a buffer instruction goes and how.
 *
 * @param index zero unless the access is indexed
 * @param offset the immediate that the hardware adds to both offset registers
 * @param format the data format of a typed access, or {@link #UNTYPED}
 * @param policy the cache policy and swizzle bits
 */
public record BufferAddress(
        Reg resource,
        Reg index,
        Reg vectorOffset,
        Reg scalarOffset,
        long offset,
        long format,
        long policy,
        boolean indexed) {
    public static final long UNTYPED = -1;

    /** Reads the arguments of a buffer intrinsic from its resource on, and emits what they need. */
    static BufferAddress of(Builder b, Instr call, int resourceIndex) {
        String name = call.intrinsicName();
        boolean indexed = name.startsWith(Intrinsics.PREFIX + "struct.");
        int at = resourceIndex + (indexed ? 2 : 1);
        Reg resource = AccessTypes.resourceAsDwords(b, call.reg(resourceIndex));
        Reg index = indexed ? call.reg(resourceIndex + 1) : b.constant(S32, 0);
        long format = name.contains(".tbuffer.") ? call.imm(at + 2) : UNTYPED;
        long policy = call.imm(call.explicitCount() - 1);
        return new BufferAddress(resource, index, call.reg(at), call.reg(at + 1), 0, format, policy, indexed)
                .withOffsetSplit(b);
    }

    /** Moves as much of a constant in the vector offset as fits into the immediate. */
    BufferAddress withOffsetSplit(Builder b) {
        Gpu gpu = Gpu.of(b.function());
        // From gfx1250 on, the hardware's sum does not wrap at 32 bits.
        Sum sum = Sum.of(vectorOffset, gpu.has("gfx1250-insts"));
        // What stays behind is a multiple of a large power of two, which neighbours can share, but never negative.
        int immediate = sum.constant < 0 ? 0 : sum.constant & MemoryOffsets.maxBuffer(gpu);
        int rest = sum.constant - immediate;
        Reg base = sum.base;
        if (base == null) {
            base = b.constant(S32, rest);
        } else {
            base = base.type().isPointer() ? b.cast(S32, base) : base;
            base = rest == 0 ? base : b.add(S32, base, b.constant(S32, rest));
        }
        return new BufferAddress(resource, index, base, scalarOffset, immediate, format, policy, indexed);
    }

    private record Sum(@Nullable Reg base, int constant) {
        static Sum of(Reg value, boolean mustNotWrap) {
            Instr def = Values.defThroughCopies(value);
            if (def != null && def.is(G_CONSTANT)) {
                return new Sum(null, (int) def.operand(1).intConstant().asSigned());
            }
            Instr sum = def != null && def.is(G_PTRTOINT) ? def.reg(1).def(G_PTR_ADD) : def;
            if (sum == null
                    || !(sum.is(G_ADD) || sum.is(G_PTR_ADD))
                    || (mustNotWrap && sum.is(G_ADD) && !sum.hasFlag(Flags.NUW))) {
                return new Sum(value, 0);
            }
            Instr copy = sum.reg(2).def(COPY);
            Bits constant = Values.directConstant(copy == null ? sum.reg(2) : copy.reg(1));
            if (constant == null) {
                return new Sum(value, 0);
            }
            Instr cast = sum.reg(1).def(G_INTTOPTR);
            return new Sum(cast != null && cast.type(1) == S32 ? cast.reg(1) : sum.reg(1), (int) constant.asSigned());
        }
    }

    boolean isTyped() {
        return format != UNTYPED;
    }

    /** Appends the operands to an instruction that has its data operands. */
    void complete(Instr instr, List<MemOperand> accesses) {
        instr.addUse(resource)
                .addUse(index)
                .addUse(vectorOffset)
                .addUse(scalarOffset)
                .addImm(offset);
        if (isTyped()) {
            instr.addImm(format);
        }
        instr.addImm(policy).addImm(indexed ? -1 : 0).setMemOperands(accesses);
    }
}
