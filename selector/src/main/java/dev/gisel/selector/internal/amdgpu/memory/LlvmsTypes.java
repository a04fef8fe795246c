package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.V2S32;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Release;

/** LLVM's patterns list the types that each kind of load and store takes. gisel goes by the size alone. */
final class LlvmsTypes {
    private LlvmsTypes() {}

    static boolean lackScalar(Instr load) {
        return !isListed(load.type(0));
    }

    static boolean lackShared(Instr access) {
        LLT type = access.type(0);
        return access.memOperand().isAtomic() ? listsFewAtomics(access) && !type.isScalar() : !isListed(type);
    }

    static boolean lack(Instr access, AddressMode mode) {
        LLT type = access.type(0);
        if (access.memOperand().isAtomic()) {
            return listsFewAtomics(access)
                    && !type.isScalar()
                    && (type != V2S32 || mode.family().equals("BUFFER"));
        }
        boolean takesOnlyDwords = mode.isForStack() && mode.family().equals("BUFFER") && type.size() > 32;
        return takesOnlyDwords ? !type.isVector() || type.element() != S32 : !isListed(type);
    }

    private static boolean listsFewAtomics(Instr access) {
        return !access.function().release().isAtLeast(Release.LLVM_23);
    }

    private static boolean isListed(LLT type) {
        if (type.isVector()) {
            return type.element().isScalar()
                    && type.elementSize() >= 16
                    && (type.size() != 96 || type.element() == S32);
        }
        return type.isPointer() ? type.addressSpace() <= AddressSpace.CONSTANT_32BIT : type.size() <= 64;
    }
}
