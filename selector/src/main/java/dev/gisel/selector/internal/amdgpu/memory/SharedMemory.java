package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMIC_CMPXCHG;
import static dev.gisel.gmir.internal.ir.Generic.G_STORE;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.Requirement;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Loads, stores and atomics of the local and the global data share. */
public final class SharedMemory implements Family {
    private static final Requirement IN_DATA_SHARE = Requirement.of(
            "a pointer to the local data share",
            instr -> instr.memOperands().size() == 1 && instr.memOperand().addressSpace() == AddressSpace.LOCAL);
    private static final Requirement IN_EITHER_SHARE = Requirement.of(
            "a pointer to a data share that the GPU has",
            instr -> IN_DATA_SHARE.holds(instr)
                    || (instr.memOperands().size() == 1
                            && isGlobalShare(instr)
                            && Gpu.of(instr).has("gds")));

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        Atomic atomic = opcode == G_ATOMIC_CMPXCHG ? Atomic.CMPSWAP : Atomic.of(opcode);
        if (opcode == G_STORE) {
            rows.row("data-share-store-pair")
                    .when(IN_DATA_SHARE)
                    .beyondLlvm(instr -> gpu.generation() < 7 || LlvmsTypes.lackShared(instr))
                    .match(SharedMemory::pair);
            rows.row("data-share-store")
                    .when(IN_DATA_SHARE)
                    .beyondLlvm(LlvmsTypes::lackShared)
                    .match(SharedMemory::single);
        } else if (Transfer.isLoadOrStore(opcode)) {
            rows.row("data-share-load-pair")
                    .when(IN_DATA_SHARE)
                    .bank(0, VGPR)
                    .beyondLlvm(instr -> gpu.generation() < 7 || LlvmsTypes.lackShared(instr))
                    .match(SharedMemory::pair);
            rows.row("data-share-load")
                    .when(IN_DATA_SHARE)
                    .bank(0, VGPR)
                    .beyondLlvm(LlvmsTypes::lackShared)
                    .match(SharedMemory::single);
        } else if (atomic != null) {
            rows.row("data-share-atomic")
                    .takesBfloat()
                    .when(IN_EITHER_SHARE)
                    .bank(0, VGPR)
                    .match(instr -> atomic(instr, atomic));
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        if (Transfer.isHalfLoad(opcode)) {
            rows.row("data-share-half-load").when(IN_DATA_SHARE).match(SharedMemory::single);
        }
    }

    private static boolean isGlobalShare(Instr instr) {
        return instr.memOperand().addressSpace() == AddressSpace.REGION;
    }

    /** Southern Islands checks the base alone against the bounds, so there it must not be negative. */
    public static Displaced split(Gpu gpu, Reg pointer, long maxOffset, int step) {
        Displaced sum = Displaced.pointer(pointer);
        boolean folds = sum.offset() > 0
                && sum.offset() <= maxOffset
                && sum.offset() % step == 0
                && (gpu.generation() >= 7
                        || gpu.has("unsafe-ds-offset-folding")
                        || KnownBits.isSignBitZero(sum.base()));
        return folds ? sum : Displaced.whole(pointer);
    }

    /** Sets the address and the offset of a data-share instruction. */
    public static Draft at(Draft draft, Reg pointer) {
        Displaced address = split(Gpu.of(draft.writer().root()), pointer, 0xFFFF, 1);
        return draft.set("addr", address.base()).set("offset", address.offset());
    }

    /** Before GFX9, and in the global share, an access reads its bounds from m0 and has an opcode of its own. */
    private static @Nullable Opcode opcode(Instr instr, String name) {
        Gpu gpu = Gpu.of(instr);
        Opcode unbounded = gpu.generation() < 9 || isGlobalShare(instr) ? null : gpu.opcode("DS_" + name + "_gfx9");
        Opcode opcode = unbounded == null ? gpu.opcode("DS_" + name) : unbounded;
        return opcode != null && (gpu.encodes(opcode) || (isGlobalShare(instr) && gpu.generation() >= 9))
                ? opcode
                : null;
    }

    /** Sets {@code m0}, if the root is an access through a pointer to a data share and the GPU needs that. */
    public static void setBounds(InstrWriter out) {
        Instr root = out.root();
        Generic opcode = root.generic();
        boolean isAccess = Transfer.isLoadOrStore(opcode) || opcode == G_ATOMIC_CMPXCHG || Atomic.of(opcode) != null;
        if (isAccess
                && Gpu.of(root).generation() < 9
                && (root.type(1).addressSpace() == AddressSpace.LOCAL
                        || root.type(1).addressSpace() == AddressSpace.REGION)) {
            out.plain(Opcodes.get("S_MOV_B32")).def(Registers.M0).imm(-1).emit();
        }
    }

    private static Draft start(InstrWriter out, Opcode opcode) {
        setBounds(out);
        return out.derived(opcode).withRootMemory().set("gds", isGlobalShare(out.root()) ? 1 : 0);
    }

    private static boolean allowsUnaligned(Gpu gpu) {
        return gpu.has("unaligned-access-mode") && gpu.has("unaligned-ds-access");
    }

    private static Match single(Instr instr) {
        Gpu gpu = Gpu.of(instr);
        Transfer transfer = Transfer.of(instr, true);
        Opcode opcode = transfer.fitsVectorAccess() ? opcode(instr, transfer.sharedName()) : null;
        if (opcode == null || (transfer.bits() > 64 && gpu.generation() < 7)) {
            return Match.no("a byte, a short or as many dwords as the GPU moves at once");
        }
        int naturalAlign = transfer.bits() > 64 ? 16 : transfer.bits() / 8;
        if (transfer.bits() > 32 && instr.memOperand().align() < naturalAlign && !allowsUnaligned(gpu)) {
            return Match.no("an alignment of " + naturalAlign + " bytes");
        }
        return Match.yes(out -> transfer.emit(at(start(out, opcode), instr.reg(1)), "data0"));
    }

    /** Moves a value that is only aligned to half its size as two halves. */
    private static Match pair(Instr instr) {
        Gpu gpu = Gpu.of(instr);
        int bits = instr.type(0).size();
        int half = bits / 16;
        long align = instr.memOperand().align();
        boolean isWhole =
                instr.memOperand().type().size() == bits && !instr.memOperand().isAtomic();
        if ((bits != 64 && bits != 128) || !isWhole || align >= bits / 8 || (align < 4 && allowsUnaligned(gpu))) {
            return Match.no("two or four dwords that are aligned to half their size");
        }
        boolean stores = instr.is(G_STORE);
        Opcode opcode = Objects.requireNonNull(opcode(instr, (stores ? "WRITE2_B" : "READ2_B") + bits / 2));
        Displaced address = split(gpu, instr.reg(1), 254L * half, half);
        return Match.yes(out -> {
            Draft draft = start(out, opcode)
                    .set("addr", address.base())
                    .set("offset0", address.offset() / half)
                    .set("offset1", address.offset() / half + 1);
            if (stores) {
                Reg value = out.constrain(instr.reg(0));
                RegClass part = Classes.of(gpu, VGPR, bits / 2);
                draft.set("data1", out.copy(part, value, SubRegs.at(bits / 2, bits / 2)));
                draft.set("data0", out.copy(part, value, SubRegs.at(0, bits / 2)))
                        .emit();
            } else {
                draft.def(instr.reg(0)).emit();
            }
        });
    }

    private static Match atomic(Instr instr, Atomic atomic) {
        Gpu gpu = Gpu.of(instr);
        String name = atomic.sharedName(gpu, instr.reg(0), instr.reg(0).isUsed());
        Opcode opcode = name == null ? null : opcode(instr, name);
        if (opcode == null) {
            return Match.no("a GPU that has this atomic for " + instr.type(0));
        }
        return Match.yes(out -> {
            Draft draft = at(start(out, opcode), instr.reg(1));
            if (atomic != Atomic.CMPSWAP) {
                draft.set("data0", instr.reg(2));
            } else if (gpu.generation() >= 11) {
                draft.set("data0", instr.reg(3)).set("data1", instr.reg(2));
            } else {
                draft.set("data0", instr.reg(2)).set("data1", instr.reg(3));
            }
            (draft.has("vdst") ? draft.def(instr.reg(0)) : draft).emit();
        });
    }
}
