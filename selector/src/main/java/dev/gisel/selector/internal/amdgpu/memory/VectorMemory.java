package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_ATOMIC_CMPXCHG;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_STORE;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;

/** Loads, stores and atomics of global, flat and stack memory: one row for each addressing mode that the GPU has. */
final class VectorMemory implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        Atomic atomic = Atomic.of(opcode);
        if (Transfer.isLoadOrStore(opcode)) {
            transfers(rows, gpu, opcode == G_STORE ? "-store" : "-load");
        } else if (atomic != null) {
            atomics(rows, gpu, atomic, 1);
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        if (Transfer.isHalfLoad(opcode)) {
            transfers(rows, gpu, "-half-load");
        } else if (opcode == G_AMDGPU_ATOMIC_CMPXCHG) {
            atomics(rows, gpu, Atomic.CMPSWAP, 1);
        }
    }

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        switch (gpu.generation() >= 12 ? name : "") {
            case "flat.atomic.fmin.num", "global.atomic.fmin.num" -> atomics(rows, gpu, Atomic.FMIN, 2);
            case "flat.atomic.fmax.num", "global.atomic.fmax.num" -> atomics(rows, gpu, Atomic.FMAX, 2);
            default -> {}
        }
    }

    private static PatternRow row(PatternRows rows, AddressMode mode, String kind, int pointer) {
        return rows.row(mode.title() + kind)
                .when(
                        mode.isForStack() ? "a pointer to the stack" : "a pointer to memory that it reaches",
                        instr -> instr.memOperands().size() == 1
                                && mode.reaches(instr.memOperand().addressSpace())
                                && (instr.type(pointer).size() == (mode.isForStack() ? 32 : 64)
                                        || (instr.type(pointer).size() <= 64
                                                && !instr.function().corrects(Correction.ENCODABLE_ONLY))));
    }

    private static void transfers(PatternRows rows, Gpu gpu, String kind) {
        for (AddressMode mode : AddressMode.values()) {
            if (mode.isOn(gpu)) {
                PatternRow row = row(rows, mode, kind, 1)
                        .beyondLlvm(instr -> instr.opcode() instanceof Generic && LlvmsTypes.lack(instr, mode));
                (rows.opcode() == G_STORE ? row : row.bank(0, VGPR)).match(instr -> transfer(instr, gpu, mode));
            }
        }
    }

    private static Match transfer(Instr instr, Gpu gpu, AddressMode mode) {
        Transfer transfer = Transfer.of(
                instr, !mode.family().equals("BUFFER") || gpu.opcode("BUFFER_STORE_SHORT_t16_OFFSET") != null);
        if (!transfer.fitsVectorAccess() || (transfer.bits() == 96 && gpu.generation() < 7)) {
            return Match.no("a byte, a short or as many dwords as the GPU moves at once");
        }
        if (mode.family().equals("BUFFER")
                && !mode.isForStack()
                && instr.memOperand().isAtomic()
                && instr.type(0).isVector()
                && AddressMode.FLAT.isOn(gpu)) {
            return Match.no("a scalar, since an atomic vector goes through a flat instruction");
        }
        Address address = mode.find(instr, instr.reg(1));
        if (address == null) {
            return Match.no(mode.demand());
        }
        boolean losesByte = mode.family().equals("BUFFER")
                && !mode.isForStack()
                && transfer.signed()
                && transfer.bits() == 16
                && instr.memOperand().isAtomic()
                && !instr.function().corrects(Correction.ATOMIC_SHORT_LOAD);
        String stem = mode.family() + "_" + (losesByte ? "LOAD_SBYTE" : transfer.vectorName());
        Opcode opcode = transfer.half() == Transfer.Half.OWN
                ? ofHalfRegister(gpu, stem, mode.encoding(gpu) + address.form())
                : Opcodes.get(stem + mode.encoding(gpu) + address.form());
        return Match.yes(out -> {
            SharedMemory.setBounds(out);
            transfer.emit(address.into(out.derived(opcode)).withRootMemory(), "vdata");
        });
    }

    private static Opcode ofHalfRegister(Gpu gpu, String stem, String form) {
        Opcode usual = gpu.opcode(stem + form + "_t16");
        return usual == null ? Opcodes.get(stem + "_t16" + form) : usual;
    }

    private static void atomics(PatternRows rows, Gpu gpu, Atomic atomic, int pointer) {
        for (AddressMode mode : AddressMode.values()) {
            if (mode.isOn(gpu) && !mode.isForStack()) {
                row(rows, mode, "-atomic", pointer)
                        .takesBfloat()
                        .bank(0, VGPR)
                        .match(instr -> atomic(instr, atomic, mode, pointer));
            }
        }
    }

    private static Match atomic(Instr instr, Atomic atomic, AddressMode mode, int pointer) {
        boolean returns = atomic.vectorReturns(instr, mode.family());
        String name = atomic.vectorName(Gpu.of(instr), mode.family(), instr.reg(0), returns);
        if (name == null) {
            return Match.no("a GPU that has this atomic for " + instr.type(0));
        }
        Address address = mode.find(instr, instr.reg(pointer));
        if (address == null) {
            return Match.no(mode.demand());
        }
        Opcode opcode = Opcodes.get(
                mode.family() + "_" + name + mode.encoding(Gpu.of(instr)) + address.form() + (returns ? "_RTN" : ""));
        return Match.yes(out -> {
            Draft draft = address.into(out.derived(opcode)).withRootMemory();
            Reg data = instr.reg(pointer + 1);
            if (draft.has("srsrc")) {
                atomic.emitOnBuffer(draft, instr.reg(0), data, returns);
            } else {
                (returns ? Address.addPolicy(draft.def(instr.reg(0)), Atomic.RETURNS) : draft)
                        .set("vdata", data)
                        .emit();
            }
        });
    }
}
