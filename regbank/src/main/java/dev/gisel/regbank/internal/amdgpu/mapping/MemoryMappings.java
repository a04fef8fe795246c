package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_ATOMIC_CMPXCHG;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BVH8_INTERSECT_RAY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BVH_DUAL_INTERSECT_RAY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BVH_INTERSECT_RAY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FLAT_LOAD_MONITOR;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_GLOBAL_LOAD_MONITOR;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_INTRIN_IMAGE_LOAD;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_INTRIN_IMAGE_LOAD_D16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_INTRIN_IMAGE_LOAD_NORET;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_INTRIN_IMAGE_STORE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_INTRIN_IMAGE_STORE_D16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD_SBYTE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD_SSHORT;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD_UBYTE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD_USHORT;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_PREFETCH;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_FMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_FMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_MAX;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_MIN;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_UDEC_WRAP;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_UINC_WRAP;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_USUB_COND;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_USUB_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_XCHG;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMIC_CMPXCHG;
import static dev.gisel.gmir.internal.ir.Generic.G_DYN_STACKALLOC;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_PREFETCH;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_STACKRESTORE;
import static dev.gisel.gmir.internal.ir.Generic.G_STORE;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.SCALAR_SOURCES;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.feature;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.on;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.size;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.ImageSignature;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.regbank.internal.amdgpu.lower.Loads;
import dev.gisel.regbank.internal.amdgpu.lower.ScalarBufferLoads;
import dev.gisel.regbank.internal.amdgpu.lower.ScalarMemory;
import dev.gisel.regbank.internal.amdgpu.lower.StackAllocation;
import dev.gisel.regbank.internal.amdgpu.lower.UniformPieces;
import java.util.ArrayList;
import java.util.List;

/** Mappings of loads, stores and atomics: through pointers, buffers and images. */
final class MemoryMappings {
    static final BankCondition SCALAR_LOAD = on(1, SGPR)
            .and(BankCondition.of(
                    load -> obstacle(load).isEmpty(),
                    load -> obstacle(load).isEmpty() ? "the memory allows a scalar load" : obstacle(load)));
    static final BankCondition TOO_WIDE = BankCondition.of(
            load -> load.reg(0).size() > Loads.WIDEST_VECTOR_LOAD
                    && load.memOperands().size() == 1
                    && !load.memOperand().isAtomic(),
            "the vector unit loads at most four dwords",
            "the vector unit has this load");
    static final List<Opcode> ATOMICS = List.of(
            G_ATOMICRMW_XCHG,
            G_ATOMICRMW_ADD,
            G_ATOMICRMW_SUB,
            G_ATOMICRMW_AND,
            G_ATOMICRMW_OR,
            G_ATOMICRMW_XOR,
            G_ATOMICRMW_MAX,
            G_ATOMICRMW_MIN,
            G_ATOMICRMW_UMAX,
            G_ATOMICRMW_UMIN,
            G_ATOMICRMW_FADD,
            G_ATOMICRMW_FMIN,
            G_ATOMICRMW_FMAX,
            G_ATOMICRMW_UINC_WRAP,
            G_ATOMICRMW_UDEC_WRAP,
            G_ATOMICRMW_USUB_COND,
            G_ATOMICRMW_USUB_SAT,
            G_ATOMIC_CMPXCHG,
            G_AMDGPU_ATOMIC_CMPXCHG);
    static final List<Opcode> SCALAR_BUFFER_LOADS = List.of(
            G_AMDGPU_S_BUFFER_LOAD,
            G_AMDGPU_S_BUFFER_LOAD_UBYTE,
            G_AMDGPU_S_BUFFER_LOAD_SBYTE,
            G_AMDGPU_S_BUFFER_LOAD_USHORT,
            G_AMDGPU_S_BUFFER_LOAD_SSHORT);

    private MemoryMappings() {}

    static void addTo(MappingTable table) {
        loads(table);
        pointers(table);
        buffers(table);
        images(table);
    }

    private static void loads(MappingTable table) {
        BankCondition subDword = BankCondition.of(
                load -> load.type(0) == S32
                        && load.memOperands().size() == 1
                        && load.memOperand().type().size() < 32
                        && !ScalarMemory.isNativeSubDword(Gpu.of(load), load.memOperand()),
                "the scalar unit loads whole dwords",
                "the scalar unit has this load");
        table.of("load", G_LOAD, G_ZEXTLOAD, G_SEXTLOAD)
                .when(
                        "scalar-short",
                        BankCondition.type(0, LLT.S16)
                                .and(SCALAR_LOAD)
                                .and(BankCondition.of(
                                        load -> load.function().corrects(Correction.MORE_MAPPINGS),
                                        unused -> "the scalar unit has no 16-bit registers")),
                        "ss",
                        UniformPieces::loadShort)
                .when("scalar-widened", subDword.and(SCALAR_LOAD), "ss", Loads::widenToDword)
                .when(
                        "scalar-three-dwords",
                        size(0, 96).and(feature("scalar-dwordx3-loads").not()).and(SCALAR_LOAD),
                        "ss",
                        Loads::threeDwords)
                .when("vector-split", TOO_WIDE.and(SCALAR_LOAD.not()), "vp", MemoryMappings::splitLoad)
                .when("scalar", SCALAR_LOAD, "ss")
                .otherwise("vector", "vp")
                .orIfCheaper("vector-address", TOO_WIDE.not(), "vv", null);
    }

    private static String obstacle(Instr load) {
        int space = load.type(1).addressSpace();
        String obstacle = ScalarMemory.isGlobal(space)
                ? ScalarMemory.obstacle(load)
                : "the scalar unit does not reach this address space";
        return obstacle.isEmpty()
                        && space == AddressSpace.FLAT
                        && load.function().corrects(Correction.MORE_MAPPINGS)
                ? "a flat address may lie outside global memory"
                : obstacle;
    }

    /** The parts take a scalar address as it was before its repair. */
    private static void splitLoad(Instr load) {
        Instr copy = load.reg(1).def(COPY);
        boolean repaired =
                copy != null && copy == load.previous() && copy.reg(1).isVirtual() && Banks.of(copy.reg(1)) == SGPR;
        Loads.splitForVectorUnit(load, copy != null && repaired ? copy.reg(1) : load.reg(1));
    }

    private static void pointers(MappingTable table) {
        table.of("store", G_STORE).always("vp");
        table.of("atomic", ATOMICS.toArray(new Opcode[0])).always("vpv*");
        table.of("monitored-load", G_AMDGPU_FLAT_LOAD_MONITOR, G_AMDGPU_GLOBAL_LOAD_MONITOR)
                .always("vv");
        table.of("stack-restore", G_STACKRESTORE).always("f");
        table.of("stack-allocation", G_DYN_STACKALLOC)
                .when("by-dword", BankCondition.type(1, S32), "s=", StackAllocation::lower);
        BankCondition possible = BankCondition.of(
                MemoryMappings::canPrefetch, "the GPU has this prefetch", "the GPU has no such prefetch");
        table.of("prefetch", G_PREFETCH).when("kept", possible, "=").otherwise("dropped", "=", Instr::erase);
    }

    private static boolean canPrefetch(Instr prefetch) {
        Gpu gpu = Gpu.of(prefetch);
        int addressSpace = prefetch.type(0).addressSpace();
        boolean onScalarUnit = gpu.has("safe-smem-prefetch") && Banks.of(prefetch.reg(0)) == SGPR;
        boolean isData = prefetch.imm(3) != 0;
        if (addressSpace == AddressSpace.CONSTANT_32BIT) {
            return onScalarUnit;
        }
        return ScalarMemory.isGlobal(addressSpace) && (onScalarUnit || (isData && gpu.has("vmem-pref-insts")));
    }

    private static void buffers(MappingTable table) {
        // Every one ends in the resource, the index, the lane's offset and the wave's offset.
        List<Opcode> accesses = new ArrayList<>();
        for (AmdgpuOp opcode : AmdgpuOp.values()) {
            if (opcode.name().startsWith("G_AMDGPU_BUFFER_") || opcode.name().startsWith("G_AMDGPU_TBUFFER_")) {
                accesses.add(opcode);
            }
        }
        table.of("buffer-access", accesses.toArray(new Opcode[0])).always("v*wvvw");
        table.of("scalar-buffer-load", SCALAR_BUFFER_LOADS.toArray(new Opcode[0]))
                .when("scalar", SCALAR_SOURCES, "sss")
                .otherwise("vector", "v==", ScalarBufferLoads::toVectorLoads);
        table.of("buffer-prefetch", G_AMDGPU_S_BUFFER_PREFETCH).always("ff");
    }

    private static void images(MappingTable table) {

        BankCondition samples = BankCondition.of(
                instr -> {
                    Intrinsic intrinsic = instr.intrinsic();
                    return intrinsic != null && ImageSignature.of(intrinsic).hasSampler();
                },
                unused -> "images take their data and addresses there");
        table.of(
                        "image",
                        G_AMDGPU_INTRIN_IMAGE_LOAD,
                        G_AMDGPU_INTRIN_IMAGE_LOAD_D16,
                        G_AMDGPU_INTRIN_IMAGE_LOAD_NORET,
                        G_AMDGPU_INTRIN_IMAGE_STORE,
                        G_AMDGPU_INTRIN_IMAGE_STORE_D16)
                .when("with-sampler", samples, "v*ww")
                .otherwise("without-sampler", "v*w");
        table.of("ray", G_AMDGPU_BVH_INTERSECT_RAY, G_AMDGPU_BVH8_INTERSECT_RAY, G_AMDGPU_BVH_DUAL_INTERSECT_RAY)
                .always("v*w");
    }
}
