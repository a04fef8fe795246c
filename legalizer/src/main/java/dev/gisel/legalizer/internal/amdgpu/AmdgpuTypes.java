package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.S8;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;

/** The types that AMDGPU's rules name, beyond those of {@link LLT}. */
final class AmdgpuTypes {
    static final int MAX_REGISTER_BITS = 1024;

    static final LLT S256 = LLT.scalar(256);
    static final LLT S512 = LLT.scalar(512);
    static final LLT S1024 = LLT.scalar(MAX_REGISTER_BITS);
    static final LLT V2S8 = LLT.vector(2, S8);
    static final LLT V2S64 = LLT.vector(2, S64);

    static final LLT FLAT_PTR = AddressSpace.pointer(AddressSpace.FLAT);
    static final LLT GLOBAL_PTR = AddressSpace.pointer(AddressSpace.GLOBAL);
    static final LLT REGION_PTR = AddressSpace.pointer(AddressSpace.REGION);
    static final LLT LOCAL_PTR = AddressSpace.pointer(AddressSpace.LOCAL);
    static final LLT CONSTANT_PTR = AddressSpace.pointer(AddressSpace.CONSTANT);
    static final LLT PRIVATE_PTR = AddressSpace.pointer(AddressSpace.PRIVATE);
    static final LLT CONSTANT_32BIT_PTR = AddressSpace.pointer(AddressSpace.CONSTANT_32BIT);
    static final LLT BUFFER_FAT_PTR = AddressSpace.pointer(AddressSpace.BUFFER_FAT_POINTER);
    static final LLT RESOURCE_PTR = AddressSpace.pointer(AddressSpace.BUFFER_RESOURCE);
    static final LLT BUFFER_STRIDED_PTR = AddressSpace.pointer(AddressSpace.BUFFER_STRIDED_POINTER);

    private AmdgpuTypes() {}
}
