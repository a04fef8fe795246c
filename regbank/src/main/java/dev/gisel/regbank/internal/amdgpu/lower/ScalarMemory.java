package dev.gisel.regbank.internal.amdgpu.lower;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.MemOperand;
import java.util.List;

/** Decides which loads the scalar unit may do. Its cache is not coherent with the vector unit's stores. */
public final class ScalarMemory {
    private static final String IR_VALUE = "%ir.";

    private ScalarMemory() {}

    /** Whether the address space is one through which global memory is reached. */
    public static boolean isGlobal(int addressSpace) {
        return addressSpace == AddressSpace.FLAT
                || addressSpace == AddressSpace.GLOBAL
                || addressSpace == AddressSpace.CONSTANT
                || addressSpace > AddressSpace.BUFFER_STRIDED_POINTER;
    }

    public static boolean isConstant(int addressSpace) {
        return addressSpace == AddressSpace.CONSTANT || addressSpace == AddressSpace.CONSTANT_32BIT;
    }

    /** Whether the GPU has a scalar load for this access of a byte or a short. */
    public static boolean isNativeSubDword(Gpu gpu, MemOperand access) {
        int size = access.type().size();
        return gpu.generation() >= 12 && (size == 8 || (size == 16 && access.align() >= 2));
    }

    /** Returns why a load must be left to the vector unit even if its address is scalar, or empty. */
    public static String obstacle(Instr load) {
        if (load.memOperands().size() != 1) {
            return "it does not say what it accesses";
        }
        MemOperand access = load.memOperand();
        if (access.align() < 4 && !isNativeSubDword(Gpu.of(load), access)) {
            return "it is not aligned to a dword";
        }
        if (access.isAtomic()) {
            return "it is atomic";
        }
        boolean unchanging =
                access.has(MemOperand.INVARIANT) || access.targetFlags().contains("amdgpu-noclobber");
        if (!isConstant(access.addressSpace()) && (access.has(MemOperand.VOLATILE) || !unchanging)) {
            return "the memory may change while the function runs";
        }
        return hasUniformPointer(load.function(), access) ? "" : "its memory operand names no uniform pointer";
    }

    public static boolean hasUniformPointer(MachineFunction function, MemOperand access) {
        String base = access.pointer().base();
        if (access.addressSpace() == AddressSpace.CONSTANT_32BIT && !base.isEmpty()) {
            return true;
        }
        if (!base.startsWith(IR_VALUE)) {
            return base.startsWith("@")
                    || base.startsWith("`")
                    || List.of("got", "constant-pool", "jump-table", "stack").contains(base);
        }
        String name = base.substring(IR_VALUE.length());
        name = name.startsWith("\"") ? name.substring(1, name.length() - 1) : name;
        String parameter = " " + function.ir().parameter(name);
        if (parameter.isBlank()) {
            return function.ir().instruction(name).contains("!amdgpu.uniform");
        }
        FunctionInfo info = FunctionInfo.of(function);
        boolean isGraphics =
                info.isShader() || function.ir().callingConvention().equals("amdgpu_gfx");
        return info.isKernel() || parameter.contains(" inreg") || (isGraphics && parameter.contains(" byval("));
    }
}
