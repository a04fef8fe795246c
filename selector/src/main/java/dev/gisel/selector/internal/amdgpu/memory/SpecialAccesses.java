package dev.gisel.selector.internal.amdgpu.memory;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Intrinsics with a flat or global address: transposing, monitoring, cluster and asynchronous accesses. */
final class SpecialAccesses implements Family {
    /** Sets the operands other than the address. */
    private interface Rest {
        Draft set(Instr instr, Draft draft);
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        if (opcode == AmdgpuOp.G_AMDGPU_FLAT_LOAD_MONITOR || opcode == AmdgpuOp.G_AMDGPU_GLOBAL_LOAD_MONITOR) {
            for (int bits = 32; bits <= 128; bits *= 2) {
                String stem = opcode.name().substring("G_AMDGPU_".length()) + "_B" + bits;
                add(rows, gpu, stem, "", (instr, draft) -> draft.def(instr.reg(0)));
            }
        }
    }

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        String same = name.toUpperCase(Locale.ROOT).replace('.', '_');
        Rest load = (instr, draft) -> draft.def(instr.reg(0));
        Rest withPolicy = (instr, draft) -> Address.addPolicy(draft.def(instr.reg(0)), instr.imm(3));
        switch (name.replaceFirst("\\.b\\d+$", "")) {
            case "global.load.tr" -> add(rows, gpu, same + "_w" + gpu.waveSize(), "", load);
            case "global.load.tr4", "global.load.tr6" -> add(rows, gpu, same, "", load);
            case "global.load.monitor", "flat.load.monitor" -> {
                // Later releases give an ordering in place of the policy, and the legalizer makes opcodes of the calls.
                if (!AmdgpuOp.G_AMDGPU_FLAT_LOAD_MONITOR.isIn(gpu.release())) {
                    add(rows, gpu, same, "", withPolicy);
                }
            }
            case "cluster.load" -> add(rows, gpu, same, "", (instr, draft) -> withM0(withPolicy.set(instr, draft), 4));
            case "global.atomic.ordered.add" ->
                add(
                        rows,
                        gpu,
                        same,
                        "_RTN",
                        (instr, draft) -> Address.addPolicy(draft.def(instr.reg(0)), Atomic.RETURNS)
                                .set("vdata", instr.reg(3)));
            case "global.prefetch", "flat.prefetch" ->
                add(rows, gpu, same + "_B8", "", (instr, draft) -> Address.addPolicy(draft, instr.imm(2)));
            case "global.load.async.to.lds" ->
                add(rows, gpu, same, "", (instr, draft) -> asynchronous(instr, draft, "vdst"));
            case "global.store.async.from.lds" ->
                add(rows, gpu, same, "", (instr, draft) -> asynchronous(instr, draft, "vdata"));
            case "cluster.load.async.to.lds" ->
                add(rows, gpu, same, "", (instr, draft) -> withM0(asynchronous(instr, draft, "vdst"), 5));
            case "tensor.load.to.lds", "tensor.load.to.lds.d2", "tensor.store.from.lds", "tensor.store.from.lds.d2" ->
                rows.row("move-tensor").needs("gfx1250-insts").emit((instr, out) -> moveTensor(instr, out, same));
            default -> {}
        }
    }

    /** Where one intrinsic serves all ranks, descriptors of zeros are left out. No GPU reads a fifth. */
    private static void moveTensor(Instr instr, InstrWriter out, String stem) {
        int last = instr.explicitCount() - 1;
        Opcode opcode = Gpu.of(instr).opcode(stem);
        int groups = opcode != null ? last - 1 : isZero(instr.reg(3)) && isZero(instr.reg(4)) ? 2 : 4;
        Draft draft =
                opcode != null ? out.derived(opcode).withRootMemory() : out.plain(Opcodes.get(stem + "_d" + groups));
        instr.regs(1, 1 + groups).forEach(draft::use);
        draft.set("cpol", instr.imm(last)).emit();
    }

    private static boolean isZero(Reg vector) {
        Instr parts = vector.def(Generic.G_BUILD_VECTOR);
        return parts != null && parts.sources().stream().allMatch(part -> Index.holds(part, 0));
    }

    private static Draft withM0(Draft draft, int operand) {
        draft.writer().copy(Registers.M0, draft.writer().root().reg(operand));
        return draft;
    }

    private static Draft asynchronous(Instr instr, Draft draft, String localAddress) {
        return Address.addPolicy(draft, instr.imm(4))
                .set(localAddress, instr.reg(2))
                .set("offset", instr.imm(3));
    }

    private static void add(PatternRows rows, Gpu gpu, String stem, String ending, Rest rest) {
        Opcode plain = gpu.opcode(stem + ending);
        boolean isFlat = stem.startsWith("FLAT_");
        rows.row("special-access")
                .needs(plain != null && gpu.encodes(plain), "a GPU with " + stem)
                .when("a result of the size that it loads", instr -> instr.defCount() == 0 || isWrittenBy(plain, instr))
                .emit((instr, out) -> {
                    Reg pointer = instr.reg(instr.defCount() + (instr.intrinsic() == null ? 0 : 1));
                    // An asynchronous access adds its offset to both addresses, so nothing more may fold into it.
                    Address address = stem.contains("_ASYNC_")
                            ? exact(instr, pointer)
                            : stem.startsWith("FLAT_LOAD_")
                                    ? FlatAddresses.vector(instr, pointer, MemoryOffsets.Segment.FLAT)
                                    : FlatAddresses.best(instr, pointer, isFlat);
                    Draft draft = out.derived(Opcodes.get(stem + address.form() + ending))
                            .withRootMemory();
                    rest.set(instr, address.into(draft)).emit();
                });
    }

    private static boolean isWrittenBy(@Nullable Opcode opcode, Instr instr) {
        RegClass written = opcode == null ? null : Gpu.of(instr).operandClass(opcode, 0);
        return written != null && written.size() == instr.type(0).size();
    }

    private static Address exact(Instr instr, Reg pointer) {
        Address scalar = FlatAddresses.scalarBase(instr, Displaced.whole(pointer));
        return scalar == null ? FlatAddresses.vector(Displaced.whole(pointer)) : scalar;
    }
}
