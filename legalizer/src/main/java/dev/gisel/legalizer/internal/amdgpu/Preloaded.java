package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Types.ANY32;
import static dev.gisel.gmir.internal.ir.Types.I32;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.CONSTANT_PTR;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.TypeLayout;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.build.LiveIns;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.legalizer.internal.action.Addresses;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;

/** Reads the values that the hardware or the caller leaves in registers, and the kernel's implicit arguments. */
final class Preloaded {
    static final String KERNEL_ARGUMENTS = "kernargSegmentPtr";
    static final String QUEUE = "queuePtr";
    private static final String IMPLICIT_ARGUMENTS = "implicitArgPtr";
    static final int CONSTANT_LOAD = MemOperand.LOAD | MemOperand.DEREFERENCEABLE | MemOperand.INVARIANT;
    private static final int SEGMENT_ALIGN = 64;

    private Preloaded() {}

    /** Defines the result as an entry of {@code argumentInfo}. One that the function does not get is undefined. */
    static Reg read(Rewriter b, Destination result, String name) {
        Reg value = b.regFor(result);
        FunctionInfo.Argument argument = FunctionInfo.of(b.function()).argument(name);
        if (argument == null) {
            return name.equals(KERNEL_ARGUMENTS) ? b.constant(value, 0) : b.undef(value);
        }
        Reg physical = argument.reg();
        if (physical == null) {
            throw new Refusal(name + " is passed on the stack, which is not supported");
        }
        String regClass = name.startsWith("workItem") ? "vgpr_32" : "sgpr_" + value.size();
        return readField(b, value, physical, regClass, argument.mask());
    }

    /** Defines the result as the bits of an incoming register under a mask. */
    static Reg readField(Rewriter b, Reg result, Reg physical, String regClass, int mask) {
        LLT type = regClass.startsWith("vgpr") && b.function().release().hasKinds() ? ANY32 : result.type();
        Reg whole = LiveIns.copyOf(b.function(), physical, RegClasses.get(regClass), type);
        if (mask == -1) {
            return b.copy(result, whole);
        }
        int shift = Integer.numberOfTrailingZeros(mask);
        Reg shifted = shift == 0 ? whole : b.lshr(I32, whole, b.constant(S32, shift));
        return b.and(result, shifted, b.constant(S32, mask >>> shift));
    }

    /** Returns how far the implicit arguments are from the start of the kernel's arguments. */
    static long implicitOffset(MachineFunction function) {
        Gpu gpu = Gpu.of(function);
        long explicit = FunctionInfo.of(function).get("explicitKernArgSize").number(0);
        // Without an operating system, nine dwords of grid sizes come first.
        int header = gpu.isHsa() || gpu.isPal() || gpu.isMesa() ? 0 : 36;
        return TypeLayout.alignUp(explicit, gpu.isHsa() ? 8 : 4) + header;
    }

    /** Loads from the kernel's arguments. */
    static Reg loadArgument(Rewriter b, Destination result, long offset, long maxAlign) {
        return load(b, result, KERNEL_ARGUMENTS, offset, maxAlign);
    }

    private static Reg load(Rewriter b, Destination result, String base, long offset, long maxAlign) {
        Reg address = Addresses.offsetInto(b, b.regFor(CONSTANT_PTR), read(b, CONSTANT_PTR, base), offset);
        MemOperand.Pointer place = new MemOperand.Pointer("constant-pool", offset, CONSTANT);
        long align = MemOperand.alignAt(maxAlign, offset);
        return b.load(
                G_LOAD,
                result,
                address,
                MemOperand.of(CONSTANT_LOAD, Types.integer(Builder.typeOf(result)), place, align));
    }

    /** Only a kernel knows where its arguments are. It tells its callees where the implicit ones start. */
    static Reg loadImplicit(Rewriter b, LLT type, int offset) {
        FunctionInfo info = FunctionInfo.of(b.function());
        if (info.argument(KERNEL_ARGUMENTS) == null
                && info.argument(IMPLICIT_ARGUMENTS) != null
                && b.function().corrects(Correction.CALLEE_APERTURE)) {
            return load(b, type, IMPLICIT_ARGUMENTS, offset, Long.BYTES);
        }
        return loadArgument(b, type, implicitOffset(b.function()) + offset, SEGMENT_ALIGN);
    }

    /** Whether the implicit arguments have the apertures and the queue, as they do from code object version 5 on. */
    static boolean hasFullImplicitArguments(Rewriter b) {
        String stated = b.function().ir().module().flag("amdhsa_code_object_version");
        return stated.isEmpty()
                ? IrText.leadingNumber(b.options().value("amdhsa-code-object-version", "6")) >= 5
                : IrText.leadingNumber(stated) >= 500;
    }
}
