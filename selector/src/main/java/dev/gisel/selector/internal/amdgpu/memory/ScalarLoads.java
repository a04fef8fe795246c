package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD_SBYTE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD_SSHORT;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.Requirement;
import dev.gisel.selector.internal.amdgpu.Family;
import org.jspecify.annotations.Nullable;

/** Loads of one value for the whole wave, through a pointer or from a buffer. */
final class ScalarLoads implements Family {
    private static final Requirement UNIFORM_POINTER = Requirement.of(
            "a uniform 64-bit pointer to global or constant memory",
            instr -> instr.memOperands().size() == 1
                    && Banks.of(instr.reg(1)) == SGPR
                    && instr.type(1).size() == 64
                    && instr.memOperand().addressSpace() != AddressSpace.FLAT);

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        if (opcode == G_LOAD || opcode == G_ZEXTLOAD || opcode == G_SEXTLOAD) {
            rows.row("scalar-load")
                    .bank(0, SGPR)
                    .when(UNIFORM_POINTER)
                    .beyondLlvm(LlvmsTypes::lackScalar)
                    .match(instr -> load(instr, "S_LOAD_", opcode == G_SEXTLOAD, ofPointer(instr, gpu), 0));
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        if (opcode.name().startsWith("G_AMDGPU_S_BUFFER_LOAD")) {
            boolean signed = opcode == G_AMDGPU_S_BUFFER_LOAD_SBYTE || opcode == G_AMDGPU_S_BUFFER_LOAD_SSHORT;
            rows.row("scalar-buffer-load")
                    .bank(0, SGPR)
                    .bank(1, SGPR)
                    .bank(2, SGPR)
                    .match(instr -> load(
                            instr, "S_BUFFER_LOAD_", signed, ofBuffer(instr, gpu), Buffers.policy(gpu, instr.imm(3))));
        }
    }

    private static Match load(Instr instr, String family, boolean signed, Address address, long policy) {
        Gpu gpu = Gpu.of(instr);
        int size = instr.type(0).size();
        int bits = instr.is(G_AMDGPU_S_BUFFER_LOAD)
                ? size
                : instr.memOperand().type().bytes() * 8;
        String unit = bits < 32 ? (signed ? "I" : "U") + bits : Transfer.dwords(bits);
        boolean fillsResult = bits < 32 ? size <= 32 : bits == size && bits % 32 == 0;
        Opcode plain = fillsResult ? gpu.opcode(family + unit + "_IMM") : null;
        if (plain == null || !gpu.encodes(plain)) {
            return Match.no("a size that the GPU has a scalar load for");
        }
        // A load that straddles two pages may fault halfway and run again, so it must keep its address.
        boolean keepsAddress = bits > 32
                && gpu.replaysFaults()
                && (instr.memOperands().isEmpty() || instr.memOperand().align() < bits / 8);
        Opcode opcode = Opcodes.get(family + unit + address.form() + (keepsAddress ? "_ec" : ""));
        return Match.yes(out -> Address.addPolicy(address.into(out.derived(opcode)), policy)
                .def(instr.reg(0))
                .withRootMemory()
                .emit());
    }

    private static Address ofPointer(Instr load, Gpu gpu) {
        Reg pointer = load.reg(1);
        Instr sum = pointer.def(G_PTR_ADD);
        if (sum == null) {
            return immediate(gpu, pointer, 0);
        }
        Bits constant = Values.directConstant(sum.reg(2));
        Address address = constant == null ? indexed(load, sum, 0) : displaced(load, sum.reg(1), constant.asSigned());
        return address == null ? immediate(gpu, pointer, 0) : address;
    }

    private static @Nullable Address displaced(Instr load, Reg base, long offset) {
        Gpu gpu = Gpu.of(load);
        boolean fits = MemoryOffsets.fitsScalar(gpu, offset, false);
        Instr sum = fits && offset != 0 && gpu.generation() >= 9 ? base.def(G_PTR_ADD) : null;
        Address both = sum == null || Values.directConstant(sum.reg(2)) != null ? null : indexed(load, sum, offset);
        if (both != null) {
            return both;
        }
        if (fits && offset >= 0) {
            return immediate(gpu, base, offset);
        }
        if (fitsLiteral(gpu, offset)) {
            return literal(base, offset);
        }
        return MemoryOffsets.isUnsigned(offset, 32)
                ? new Address(
                        registerForm(gpu),
                        draft ->
                                draft.set("sbase", base).set("soffset", Address.scalarConstant(draft.writer(), offset)))
                : null;
    }

    // The index and the immediate must not add up to less than zero.
    private static @Nullable Address indexed(Instr load, Instr sum, long offset) {
        Index index = Index.of(load, sum.reg(2), false);
        if (index == null || (offset < 0 && KnownBits.of(index.reg()).ones().asUnsigned() + offset < 0)) {
            return null;
        }
        return register(Gpu.of(load), sum.reg(1), index, offset);
    }

    private static Address ofBuffer(Instr load, Gpu gpu) {
        Reg resource = load.reg(1);
        Bits constant = Values.directConstant(load.reg(2));
        if (constant != null && MemoryOffsets.fitsScalar(gpu, constant.asUnsigned(), true)) {
            return immediate(gpu, resource, constant.asUnsigned());
        }
        if (constant != null && fitsLiteral(gpu, constant.asUnsigned())) {
            return literal(resource, constant.asUnsigned());
        }
        // The hardware adds in more than 32 bits, so a sum that may wrap stays whole.
        Displaced sum = Displaced.integer(load.reg(2));
        return gpu.generation() >= 9 && sum.has(Flags.NUW) && MemoryOffsets.fitsScalar(gpu, sum.offset(), true)
                ? register(gpu, resource, new Index(sum.base(), 0), sum.offset())
                : register(gpu, resource, new Index(load.reg(2), 0), 0);
    }

    private static Address immediate(Gpu gpu, Reg base, long offset) {
        return new Address(
                "_IMM", draft -> draft.set("sbase", base).set("offset", MemoryOffsets.scalarField(gpu, offset)));
    }

    private static boolean fitsLiteral(Gpu gpu, long offset) {
        return gpu.generation() == 7 && offset % 4 == 0 && MemoryOffsets.isUnsigned(offset / 4, 32);
    }

    private static Address literal(Reg base, long offset) {
        return new Address("_IMM_ci", draft -> draft.set("sbase", base).set("offset", offset / 4));
    }

    private static Address register(Gpu gpu, Reg base, Index index, long offset) {
        return new Address(
                registerForm(gpu),
                draft -> draft.set("sbase", base)
                        .set("soffset", index.reg())
                        .set("offset", offset)
                        .set("cpol", index.policy()));
    }

    private static String registerForm(Gpu gpu) {
        return gpu.generation() >= 9 ? "_SGPR_IMM" : "_SGPR";
    }
}
