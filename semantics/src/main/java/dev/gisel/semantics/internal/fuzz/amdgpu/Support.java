package dev.gisel.semantics.internal.fuzz.amdgpu;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Release;
import java.util.List;

/** Where the passes may refuse valid MIR, as LLVM's do. Nothing of that is drawn. */
final class Support {
    private Support() {}

    static boolean admits(Gpu gpu, String name, List<LLT> types) {
        if (types.isEmpty()) {
            return true;
        }
        LLT result = types.get(0);
        LLT last = types.get(types.size() - 1);
        int bits = result.elementSize();
        boolean isOwn = !name.startsWith("G_") || name.startsWith("G_AMDGPU_");
        if (((isOwn && !name.equals("COPY")) || name.startsWith("G_STRICT_"))
                && types.stream().anyMatch(type -> type.kind() == LLT.Kind.BFLOAT)) {
            return false;
        }
        return switch (name.replace(Intrinsics.PREFIX, "")) {
            case "G_UDIV", "G_SDIV", "G_UREM", "G_SREM", "G_UDIVREM", "G_SDIVREM" -> bits <= 64;
            case "G_SITOFP", "G_UITOFP", "G_FLDEXP", "G_STRICT_FLDEXP" -> last.elementSize() <= 64;
            case "G_FFREXP" -> types.get(1).elementSize() <= 64;
            case "G_FSIN", "G_FCOS", "G_FPOW" -> bits < 64;
            case "G_FEXP", "G_FEXP2", "G_FEXP10", "G_FLOG", "G_FLOG2", "G_FLOG10" ->
                bits < 64 || gpu.release().isAtLeast(Release.LLVM_23);
            case "G_FPOWI" -> bits < 64 && last.elementSize() <= 32;

            case "G_ATOMICRMW_FADD", "G_ATOMICRMW_FMAX", "G_ATOMICRMW_FMIN" ->
                hasFloatAtomic(gpu, name, bits, last.addressSpace());
            case "G_AMDGPU_CLAMP" ->
                !result.isVector()
                        ? bits > 16 || gpu.has("16-bit-insts")
                        : result.plain() == LLT.V2S16 && gpu.has("vop3p");
            case "G_AMDGPU_FMED3", "G_AMDGPU_SMED3", "G_AMDGPU_UMED3", "fmed3" ->
                bits == 32 || (bits == 16 && gpu.generation() >= 9);
            case "G_AMDGPU_FMIN_LEGACY", "G_AMDGPU_FMAX_LEGACY" -> gpu.generation() < 8;
            case "rcp", "rsq", "fract" -> bits > 16 || gpu.has("16-bit-insts");
            case "readfirstlane", "readlane", "writelane", "set.inactive" ->
                result.size() == 16
                        || (result.size() <= 256
                                && result.size() % 32 == 0
                                && List.of(16, 32, 64).contains(bits));
            case "G_ADDRSPACE_CAST" -> casts(gpu, last, result);
            case "G_INTRINSIC_FPTRUNC_ROUND" -> bits == 32 || gpu.has("16-bit-insts");
            case "G_READSTEADYCOUNTER" -> gpu.generation() >= 8;
            default -> true;
        };
    }

    private static boolean hasFloatAtomic(Gpu gpu, String name, int bits, int space) {
        boolean adds = name.endsWith("ADD");
        if (space == AddressSpace.LOCAL) {
            return !adds || (bits == 32 && gpu.generation() >= 8);
        }
        String where = space == AddressSpace.FLAT ? "flat" : "global";
        return adds
                ? bits == 32
                        && gpu.has(space == AddressSpace.FLAT ? "flat-atomic-fadd-f32-inst" : "atomic-fadd-rtn-insts")
                : gpu.has("atomic-fmin-fmax-" + where + "-f" + bits);
    }

    /** Before GFX9 the apertures are in the arguments that only HSA passes. */
    private static boolean casts(Gpu gpu, LLT from, LLT to) {
        if (from.addressSpace() != AddressSpace.FLAT && to.addressSpace() != AddressSpace.FLAT) {
            return true;
        }
        return gpu.has("flat-address-space") && (from.size() == 64 || gpu.generation() >= 9 || gpu.isHsa());
    }
}
