package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.TypeLayout;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.module.IrGlobal;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.semantics.internal.value.Undecided;
import java.util.List;

/** Variables in LDS that have no address yet. The order of several is the compiler's choice, so only one tight layout counts. */
final class UnplacedVariables {
    private UnplacedVariables() {}

    /** Arrays whose size the launch gives all start at one address, after the rest. */
    static long addressOf(MachineFunction function, IrGlobal variable) {
        IrModule module = function.ir().module();
        List<IrGlobal> all = function.blocks().stream()
                .flatMap(block -> block.instrs().stream())
                .flatMap(instr -> instr.operands().stream())
                .filter(operand -> operand.kind() == Operand.Kind.GLOBAL)
                .map(Operand::symbol)
                .distinct()
                .map(module::global)
                .filter(global -> global.addressSpace() == AddressSpace.LOCAL && global.fixedAddress() < 0)
                .toList();
        List<TypeLayout> layouts =
                all.stream().map(global -> layoutOf(module, global)).toList();
        if (variable.addressSpace() != AddressSpace.LOCAL
                || !FunctionInfo.of(function).isEntryFunction()
                || (all.size() > 1 && layouts.stream().anyMatch(layout -> layout.size() != 0))) {
            throw Undecided.notModelled("a variable in LDS that has no address yet");
        }
        return TypeLayout.alignUp(
                IrText.leadingNumber(function.ir().attribute("amdgpu-lds-size")),
                layouts.stream().mapToLong(TypeLayout::align).max().orElse(1));
    }

    private static TypeLayout layoutOf(IrModule module, IrGlobal variable) {
        TypeLayout layout = TypeLayout.of(module, variable.type());
        if (layout == null) {
            throw Undecided.notModelled("a variable of type " + variable.type());
        }
        return variable.statedAlign() == 0 ? layout : new TypeLayout(layout.size(), variable.statedAlign());
    }
}
