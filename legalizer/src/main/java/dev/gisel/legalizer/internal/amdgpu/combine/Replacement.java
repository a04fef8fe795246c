package dev.gisel.legalizer.internal.amdgpu.combine;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Reg;

/** Emits what takes the place of an instruction's result, and returns its register. */
interface Replacement {
    Reg emit(Builder builder);
}
