package dev.gisel.legalizer.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.TypeLayout;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.module.IrGlobal;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.gmir.internal.module.Yaml;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.HashMap;
import java.util.Map;

/** Lays out one function's variables in local and region memory, and keeps the sizes in its function info. */
final class SharedMemory {
    private static final String MODULE_VARIABLE = "@llvm.amdgcn.module.lds";

    private final MachineFunction function;
    private final FunctionInfo info;
    private final Map<String, Long> addresses = new HashMap<>();
    private long localEnd;
    private long regionEnd;

    SharedMemory(MachineFunction function) {
        this.function = function;
        info = FunctionInfo.of(function);
        localEnd = IrText.leadingNumber(function.ir().attribute("amdgpu-lds-size"));
        regionEnd = IrText.leadingNumber(function.ir().attribute("amdgpu-gds-size"));
    }

    /** Whether the function can know where the variable is. */
    static boolean isReachable(MachineFunction function, String name, IrGlobal variable) {
        FunctionInfo info = FunctionInfo.of(function);
        return info.isKernel()
                || info.isShader()
                || function.ir().callingConvention().equals("amdgpu_gfx")
                || name.equals(MODULE_VARIABLE)
                || variable.type().contains(TypeLayout.NAMED_BARRIER)
                || (variable.fixedAddress() >= 0
                        && variable.addressSpace() == AddressSpace.LOCAL
                        && function.corrects(Correction.PLACED_VARIABLE));
    }

    /** Puts a variable whose size is chosen at launch behind all others, or returns false for any other. */
    boolean placeIfDynamic(IrGlobal variable) {
        TypeLayout layout = layoutOf(variable);
        if (!variable.isExternal() || layout.size() != 0) {
            return false;
        }
        if (layout.align() > dynamicAlign()) {
            info.set("dynLDSAlign", Yaml.plain(layout.align()));
            info.set("ldsSize", Yaml.plain(TypeLayout.alignUp(localEnd, layout.align())));
        }
        return true;
    }

    long addressOf(String name, IrGlobal variable, boolean local) {
        Long known = addresses.get(name);
        if (known != null) {
            return known;
        }
        if (local && variable.fixedAddress() >= 0) {
            return variable.fixedAddress();
        }
        TypeLayout layout = layoutOf(variable);
        long address = TypeLayout.alignUp(local ? localEnd : regionEnd, layout.align());
        addresses.put(name, address);
        if (local) {
            localEnd = address + layout.size();
            info.set("ldsSize", Yaml.plain(TypeLayout.alignUp(localEnd, dynamicAlign())));
        } else {
            regionEnd = address + layout.size();
            info.set("gdsSize", Yaml.plain(regionEnd));
        }
        return address;
    }

    private long dynamicAlign() {
        return Math.max(1, info.get("dynLDSAlign").number(1));
    }

    private TypeLayout layoutOf(IrGlobal variable) {
        TypeLayout layout = TypeLayout.of(function.ir().module(), variable.type());
        if (layout == null) {
            throw new Refusal("the size of the variable's type is unknown");
        }
        return variable.statedAlign() == 0 ? layout : new TypeLayout(layout.size(), variable.statedAlign());
    }
}
