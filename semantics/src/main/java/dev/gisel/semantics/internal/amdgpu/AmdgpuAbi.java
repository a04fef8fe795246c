package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.TypeLayout;
import dev.gisel.gmir.internal.amdgpu.WorkGroups;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Abi;
import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.ArrayList;
import java.util.List;

/** AMDGPU's conventions, as LLVM's user guide for the target states them. */
final class AmdgpuAbi implements Abi {
    @Override
    public boolean isKernel(MachineFunction function) {
        return FunctionInfo.of(function).isKernel();
    }

    @Override
    public boolean needsDispatch(MachineFunction function) {
        boolean isEntry = FunctionInfo.of(function).isEntryFunction();
        return (isEntry && isKernel(function))
                || function.blocks().stream()
                        .flatMap(block -> block.instrs().stream())
                        .anyMatch(instr -> LaunchValues.find(AmdgpuModel.nameOf(instr)) != null
                                || Apertures.areUsedBy(instr)
                                || (isEntry && instr.is(OpcodeInfo.Trait.CALL)));
    }

    @Override
    public boolean leavesTheFunction(Instr instr) {
        return instr.is(OpcodeInfo.Trait.CALL)
                || instr.opcode().name().equals(InlineAssembly.OPCODE)
                || Opaque.find(instr) != null;
    }

    @Override
    public List<Parameter> parameters(MachineFunction kernel) {
        List<Parameter> parameters = new ArrayList<>();
        long offset = 0;
        for (String text : kernel.ir().parameters()) {
            List<String> words = IrText.split(text, ' ');
            String byReference = words.stream()
                    .filter(word -> word.startsWith("byref("))
                    .map(word -> word.substring("byref(".length(), word.length() - 1))
                    .findFirst()
                    .orElse("");
            String type = byReference.isEmpty() ? Initializer.typeOf(words) : byReference;
            TypeLayout layout = TypeLayout.of(kernel.ir().module(), type);
            if (layout == null) {
                throw Undecided.notModelled("a parameter of type " + type);
            }
            int stated = byReference.isEmpty() ? -1 : words.indexOf("align");
            offset = TypeLayout.alignUp(
                    offset, stated < 0 ? layout.align() : Math.max(1, IrText.leadingNumber(words.get(stated + 1))));
            String last = words.get(words.size() - 1);
            int space = IrText.addressSpaceIn(type);
            parameters.add(new Parameter(
                    last.startsWith("%") ? IrText.nameAt(last, 1) : Integer.toString(parameters.size()),
                    type,
                    new Memory.Place(AmdgpuModel.GLOBAL, LaunchValues.explicitArguments(kernel) + offset),
                    (int) layout.size(),
                    !type.startsWith("ptr") || space >= AddressSpace.PRIVATE
                            ? null
                            : kernel.target().part(WaveModel.class).space(space)));
            offset += layout.size();
        }
        return parameters;
    }

    @Override
    public int requiredSize(MachineFunction function, int axis) {
        return WorkGroups.requiredSize(function, axis);
    }

    @Override
    public int largestGroup(MachineFunction function) {
        return WorkGroups.maxFlatSize(function);
    }

    @Override
    public long staticLocalBytes(MachineFunction kernel) {
        return FunctionInfo.of(kernel).get("ldsSize").number(0);
    }

    @Override
    public void begin(Wave wave, Dispatch dispatch) {
        LaunchValues.preload(wave, dispatch);
        Calls.setUpStack(wave);
    }

    @Override
    public Memory.Place resolve(Wave wave, Instr access, Memory.Space space, long address) {
        return Apertures.resolve(wave, access, space, address);
    }
}
