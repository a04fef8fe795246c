package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;

/** Loads from a buffer or from global memory straight into the local data share, at the address in m0. */
final class DirectToShare implements Family {
    private static final int DESTINATION = 2;
    private static final int BYTES = 3;

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        long isAsync = name.contains(".async.") ? 1 : 0;
        switch (name.replace(".async.", ".")) {
            case "global.load.lds", "load.to.lds" ->
                row(rows, gpu, "global-to-data-share")
                        .needs("flat-global-insts")
                        .size(1, 64)
                        .emit((instr, out) -> emit(fromGlobal(instr, out), isAsync));
            case "raw.buffer.load.lds",
                    "raw.ptr.buffer.load.lds",
                    "struct.buffer.load.lds",
                    "struct.ptr.buffer.load.lds" ->
                row(rows, gpu, "buffer-to-data-share")
                        .bank(1, SGPR)
                        .emit((instr, out) -> emit(fromBuffer(instr, out, name.startsWith("struct")), isAsync));
            default -> {}
        }
    }

    private static PatternRow row(PatternRows rows, Gpu gpu, String name) {
        return rows.row(name)
                .needs("vmem-to-lds-load-insts")
                .bank(DESTINATION, SGPR)
                .when("a size that the GPU moves", instr -> switch ((int) instr.imm(BYTES)) {
                    case 1, 2, 4 -> !instr.memOperands().isEmpty();
                    case 12, 16 -> !instr.memOperands().isEmpty() && gpu.has("gfx950-insts");
                    default -> false;
                });
    }

    /** The operand that says so has no name, and LLVM 22 lacks it. */
    private static void emit(Draft draft, long isAsync) {
        (isAsync == 0 ? draft : draft.imm(isAsync)).emit();
    }

    private static String unit(Instr instr) {
        int bytes = (int) instr.imm(BYTES);
        return bytes == 1 ? "UBYTE" : bytes == 2 ? "USHORT" : Transfer.dwords(8 * bytes);
    }

    private static Draft fromGlobal(Instr instr, InstrWriter out) {
        out.copy(Registers.M0, instr.reg(DESTINATION));
        Displaced pointer = new Displaced(instr.reg(1), instr.imm(4), Flags.NONE);
        Address scalar = FlatAddresses.scalarBase(instr, pointer);
        Address address = scalar == null ? FlatAddresses.vector(pointer) : scalar;
        MemOperand both = instr.memOperand();
        // One operand for both sides leaves the offset out; one for each side has it.
        MemOperand.Pointer place = both.pointer().plus(instr.memOperands().size() == 1 ? pointer.offset() : 0);
        return address.into(out.plain(Opcodes.get("GLOBAL_LOAD_LDS_" + unit(instr) + address.form())))
                .set("cpol", instr.imm(5) & Integer.MAX_VALUE)
                .memory(separate(instr, both.withPointer(place, both.baseAlign()), AddressSpace.GLOBAL, 4));
    }

    private static Draft fromBuffer(Instr instr, InstrWriter out, boolean indexed) {
        Gpu gpu = Gpu.of(instr);
        int offset = indexed ? 5 : 4;
        boolean hasOffset = !Index.holds(instr.reg(offset), 0);
        String form = indexed ? hasOffset ? "BOTHEN" : "IDXEN" : hasOffset ? "OFFEN" : "OFFSET";
        out.copy(Registers.M0, instr.reg(DESTINATION));
        Draft draft = out.plain(Opcodes.get("BUFFER_LOAD_" + unit(instr) + "_LDS_" + form));
        if (indexed || hasOffset) {
            draft.use(indexed && hasOffset ? Buffers.pair(out, instr.reg(4), instr.reg(offset)) : instr.reg(4));
        }
        long auxiliary = instr.imm(offset + 3);
        return draft.use(instr.reg(1))
                .use(instr.reg(offset + 1))
                .imm(instr.imm(offset + 2))
                .imm(Buffers.policy(gpu, auxiliary))
                .imm(Buffers.swizzle(gpu, auxiliary))
                .memory(separate(
                        instr,
                        instr.memOperand(),
                        AddressSpace.BUFFER_RESOURCE,
                        instr.memOperand().baseAlign()));
    }

    /** Makes a load from somewhere in one address space and a store of a dword out of the one access that names both. */
    private static List<MemOperand> separate(Instr instr, MemOperand both, int space, long storeAlign) {
        MemOperand.Pointer source = new MemOperand.Pointer(
                "`ptr addrspace(" + space + ") poison`", both.pointer().offset(), space);
        MemOperand.Pointer target = instr.memOperands().size() == 1
                ? both.pointer()
                : instr.function().corrects(Correction.SHARE_STORE_POINTER)
                        ? instr.memOperands().get(1).pointer()
                        : new MemOperand.Pointer(
                                both.pointer().base(), both.pointer().offset(), AddressSpace.LOCAL);
        return List.of(
                both.withFlags(both.flags() & ~MemOperand.STORE)
                        .withType(LLT.scalar(8 * (int) instr.imm(BYTES)).withKind(LLT.Kind.ANY))
                        .withPointer(source, both.baseAlign()),
                both.withFlags((both.flags() & ~MemOperand.LOAD) | MemOperand.STORE)
                        .withType(Types.ANY32)
                        .withPointer(target, storeAlign));
    }
}
