package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_PREFETCH;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_PREFETCH;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;

/** Requests to bring code or data into a cache. */
final class Prefetches implements Family {
    private static final int MAX_IMMEDIATE_LINES = 31;
    private static final int SCOPE_SHIFT = 3;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        if (opcode != G_PREFETCH) {
            return;
        }
        rows.row("prefetch-scalar")
                .needs("safe-smem-prefetch")
                .bank(0, SGPR)
                .size(0, 64)
                .emit((instr, out) -> at(out, instr.imm(3) == 0 ? "S_PREFETCH_INST" : "S_PREFETCH_DATA", instr.reg(0))
                        .set("soffset", Registers.get("sgpr_null"))
                        .emit());
        rows.row("prefetch-vector")
                .needs("vmem-pref-insts")
                .size(0, 64)
                .when("data", instr -> instr.imm(3) != 0)
                .emit(Prefetches::vector);
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        if (opcode == G_AMDGPU_S_BUFFER_PREFETCH) {
            rows.row("prefetch-buffer")
                    .needs("gfx12-insts")
                    .bank(0, SGPR)
                    .emit((instr, out) -> lines(
                            out.derived(Opcodes.get("S_BUFFER_PREFETCH_DATA"))
                                    .withRootMemory()
                                    .use(instr.reg(0))
                                    .imm(instr.imm(1)),
                            instr.reg(2)));
        }
    }

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        if (name.equals("s.prefetch.data") || name.equals("s.prefetch.inst")) {
            rows.row("prefetch-lines")
                    .needs("gfx12-insts")
                    .bank(1, SGPR)
                    .emit((instr, out) -> lines(
                            at(out, name.endsWith("data") ? "S_PREFETCH_DATA" : "S_PREFETCH_INST", instr.reg(1)),
                            instr.reg(2)));
        }
    }

    private static Draft at(InstrWriter out, String opcode, Reg pointer) {
        Displaced sum = Displaced.pointer(pointer);
        boolean folds = sum.offset() > 0 && MemoryOffsets.fitsScalar(Gpu.of(out.root()), sum.offset(), false);
        Displaced address = folds && Banks.of(sum.base()) == SGPR ? sum : Displaced.whole(pointer);
        return out.derived(Opcodes.get(opcode))
                .withRootMemory()
                .use(address.base())
                .imm(address.offset());
    }

    private static void lines(Draft draft, Reg count) {
        Bits constant = Values.directConstant(count);
        if (constant != null && constant.asUnsigned() <= MAX_IMMEDIATE_LINES) {
            draft.use(Registers.get("sgpr_null")).imm(constant.asUnsigned()).emit();
        } else {
            draft.use(count).emit();
        }
    }

    /** The higher the locality, the nearer the cache; the nearest only where prefetching into it is safe. */
    private static void vector(Instr instr, InstrWriter out) {
        boolean isFlat = instr.type(0).addressSpace() == AddressSpace.FLAT;
        Address address = FlatAddresses.best(instr, instr.reg(0), isFlat);
        long scope = Math.max(3 - (instr.imm(2) & 3), Gpu.of(instr).has("safe-cu-prefetch") ? 0 : 1);
        Opcode opcode = Opcodes.get((isFlat ? "FLAT" : "GLOBAL") + "_PREFETCH_B8" + address.form());
        Address.addPolicy(address.into(out.derived(opcode)), scope << SCOPE_SHIFT)
                .withRootMemory()
                .emit();
    }
}
