package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.ir.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a scalar buffer load whose resource or offset differs between lanes into vector buffer loads. */
public final class ScalarBufferLoads {
    private static final int PART_BYTES = Loads.WIDEST_VECTOR_LOAD / 8;
    private static final int POLICY = 3;
    private static final int LARGEST_INLINE_CONSTANT = 64;

    /**
     * The three parts of a buffer address.
     *
     * @param known the whole offset where it is a constant, else 0
     */
    private record Offsets(Reg vector, Reg scalar, long immediate, long known) {}

    private final Instr load;
    private final Gpu gpu;
    private final BankBuilder builder;
    private final int partCount;

    /** The access that the parts take over, or null if they get one that claims only a dword's alignment. */
    private final @Nullable MemOperand original;

    private ScalarBufferLoads(Instr load, @Nullable MemOperand original) {
        this.original = original;
        this.load = load;
        gpu = Gpu.of(load);
        builder = BankBuilder.before(load, VGPR);
        int size = load.type(0).size();
        partCount = size % Loads.WIDEST_VECTOR_LOAD == 0 ? size / Loads.WIDEST_VECTOR_LOAD : 1;
    }

    /** Requests a waterfall loop if the resource is not scalar. */
    public static void toVectorLoads(Instr load) {
        new ScalarBufferLoads(load, null).lower();
    }

    /** The same, but the parts keep what the load says of its memory. */
    public static void toVectorLoadsAlike(Instr load) {
        new ScalarBufferLoads(load, load.memOperands().size() == 1 ? load.memOperand() : null).lower();
    }

    private void lower() {
        Reg result = load.reg(0);
        LLT partType = Loads.resized(Kinds.of(result), result.size() / partCount);
        Offsets offsets = offsets(load.reg(2));
        Reg index = builder.constant(S32, 0);
        MemOperand access = MemOperand.of(
                        MemOperand.LOAD | MemOperand.DEREFERENCEABLE | MemOperand.INVARIANT,
                        LLT.scalar(partType.bytes() * 8),
                        MemOperand.Pointer.unknown(0),
                        4)
                .slice(offsets.known, LLT.scalar(partType.bytes() * 8));
        List<Reg> parts = new ArrayList<>();
        List<Operand> resources = new ArrayList<>();
        for (int part = 0; part < partCount; part++) {
            Instr vectorLoad = builder.instr(vectorOpcode())
                    .addDef(partCount == 1 && original == null ? result : builder.regFor(partType))
                    .addUse(load.reg(1))
                    .addUse(index)
                    .addUse(offsets.vector)
                    .addUse(offsets.scalar)
                    .addImm(offsets.immediate + (long) part * PART_BYTES)
                    .addImm(cachePolicy())
                    .addImm(0)
                    .setMemOperand(access);
            // The address is unknown, so these offsets say nothing; they are the ones that LLVM prints.
            if (original != null) {
                LLT moved = partCount == 1 ? original.typeWithKind() : LLT.scalar(Loads.WIDEST_VECTOR_LOAD);
                vectorLoad.setMemOperand(original.slice(offsets.known + (long) part * PART_BYTES, moved));
            } else if (part > 0) {
                access = access.slice(offsets.known + (long) part * PART_BYTES, access.type());
            }
            parts.add(vectorLoad.reg(0));
            resources.add(vectorLoad.operand(1));
        }
        if (partCount > 1) {
            builder.merge(result, parts);
        } else if (original != null) {
            builder.copy(result, parts.get(0));
        }
        WaterfallLoop.request(
                resources.get(0).instr(), resources.get(partCount - 1).instr(), resources);
        load.erase();
    }

    private long cachePolicy() {
        long policy = load.explicitCount() > POLICY && load.operand(POLICY).isImm() ? load.imm(POLICY) : 0;
        return policy != 0 && load.function().corrects(Correction.BUFFER_LOAD_POLICY) ? policy : 0;
    }

    private Opcode vectorOpcode() {
        return Opcodes.get(load.opcode().name().replace("_S_BUFFER_", "_BUFFER_"));
    }

    private Offsets offsets(Reg offset) {
        Bits constant = Values.directConstant(offset);
        long excess = constant == null ? -1 : excessOverImmediate(constant.asUnsigned());
        if (constant != null && excess >= 0) {
            Reg zero = builder.constant(S32, 0);
            return new Offsets(zero, scalarConstant(excess), constant.asUnsigned() - excess, constant.asUnsigned());
        }
        Instr sum = Values.defThroughCopies(offset, G_ADD);
        Offsets parts = sum == null ? null : partsOfSum(sum);
        return parts != null
                ? parts
                : new Offsets(
                        Banks.of(offset) == VGPR ? offset : builder.copy(Types.I32, offset), scalarConstant(0), 0, 0);
    }

    private @Nullable Offsets partsOfSum(Instr sum) {
        Reg left = Values.throughCopies(sum.reg(1));
        Reg right = Values.throughCopies(sum.reg(2));
        Bits addend = Values.directConstant(right);
        if (addend != null && addend.isNegative()) {
            return null;
        }
        long excess = addend == null || addend.isZero() ? -1 : excessOverImmediate(addend.asUnsigned());
        if (addend != null && excess >= 0 && Banks.of(sum.reg(1)) == VGPR) {
            return new Offsets(sum.reg(1), scalarConstant(excess), addend.asUnsigned() - excess, 0);
        }
        if (addend != null && excess == 0) {
            return new Offsets(builder.constant(S32, 0), sum.reg(1), addend.asUnsigned(), 0);
        }
        if (Banks.of(left) == VGPR && Banks.of(right) == SGPR) {
            return new Offsets(left, right, 0, 0);
        }
        return Banks.of(left) == SGPR && Banks.of(right) == VGPR ? new Offsets(right, left, 0, 0) : null;
    }

    /**
     * Returns how much of a constant offset goes in the scalar offset, or -1 if that cannot be done. The immediate
     * leaves room for the later parts, and neighbouring loads get the same excess, so that they can share it.
     */
    private long excessOverImmediate(long offset) {
        long immediateMask = MemoryOffsets.maxBuffer(gpu);
        long step = partCount > 1 ? (long) partCount * PART_BYTES : original == null ? 1 : original.align();
        long largest = immediateMask / step * step;
        if (offset <= largest) {
            return 0;
        }
        if (gpu.generation() <= 7 || gpu.has("restricted-soffset")) {
            return -1;
        }
        return offset <= largest + LARGEST_INLINE_CONSTANT
                ? offset - largest
                : ((offset + step) & ~immediateMask) - step;
    }

    private Reg scalarConstant(long value) {
        return builder.constant(SGPR.of(S32), value);
    }
}
