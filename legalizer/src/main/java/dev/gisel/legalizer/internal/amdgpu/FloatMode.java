package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FFREXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM_IEEE;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.DenormalMode;

/** How a function wants NaNs and denormals treated. */
final class FloatMode {
    /** The values of a denormal field of the mode register, which has a bit to keep inputs and one for outputs. */
    static final int FLUSH_ALL = 0;

    static final int KEEP_ALL = 3;

    private final MachineFunction function;

    private FloatMode(MachineFunction function) {
        this.function = function;
    }

    static FloatMode of(Instr instr) {
        return new FloatMode(instr.function());
    }

    /** From gfx12 on, there is no other mode. */
    boolean isIeee() {
        return Gpu.of(function).generation() >= 12 || FunctionInfo.of(function).mode("ieee");
    }

    /** Returns the instruction for a minimum or maximum that needs no quieting in this mode. */
    Generic nativeMinMax(boolean minimum) {
        return isIeee() ? (minimum ? G_FMINNUM_IEEE : G_FMAXNUM_IEEE) : (minimum ? G_FMINNUM : G_FMAXNUM);
    }

    int floatDenormals() {
        return field("fp32-input-denormals", "fp32-output-denormals");
    }

    /** Halves and doubles share a field. */
    int otherDenormals() {
        return field("fp64-fp16-input-denormals", "fp64-fp16-output-denormals");
    }

    private int field(String input, String output) {
        FunctionInfo info = FunctionInfo.of(function);
        return (info.mode(input) ? 1 : 0) | (info.mode(output) ? 2 : 0);
    }

    /** Whether a float may be a denormal that counts. The instructions for logarithms and roots would flush it. */
    boolean mayBeDenormal(Reg value) {
        return !DenormalMode.ofFloats(function.ir()).flushesInputs() && !isNeverDenormal(value);
    }

    private static boolean isNeverDenormal(Reg value) {
        Instr def = value.def();
        return def != null
                && switch (def.generic()) {
                    case G_FPEXT ->
                        def.type(1) == S16
                                && !(Kinds.isBfloat(def, 1) && def.function().corrects(Correction.BFLOAT));
                    case G_FSQRT -> true;
                    // The bits of a small exponent are those of a denormal.
                    case G_FFREXP -> value == def.reg(0);
                    case G_INTRINSIC ->
                        switch (def.intrinsicName()) {
                            case "llvm.amdgcn.frexp.mant",
                                    "llvm.amdgcn.log",
                                    "llvm.amdgcn.log.clamp",
                                    "llvm.amdgcn.exp2",
                                    "llvm.amdgcn.sqrt" -> true;
                            default -> false;
                        };
                    default -> false;
                };
    }
}
