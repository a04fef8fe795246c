package dev.gisel.semantics.internal.r600;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Abi;
import dev.gisel.semantics.internal.wave.Dispatch;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.List;

/** R600's launches are not modelled: a function's inputs are its registers and memory. */
final class NoLaunch implements Abi {
    private static Undecided refusal() {
        return Undecided.notModelled("a launch on r600");
    }

    @Override
    public boolean isKernel(MachineFunction function) {
        return false;
    }

    @Override
    public boolean needsDispatch(MachineFunction function) {
        return false;
    }

    @Override
    public boolean leavesTheFunction(Instr instr) {
        return false;
    }

    @Override
    public List<Parameter> parameters(MachineFunction kernel) {
        throw refusal();
    }

    @Override
    public int requiredSize(MachineFunction function, int axis) {
        throw refusal();
    }

    @Override
    public int largestGroup(MachineFunction function) {
        throw refusal();
    }

    @Override
    public long staticLocalBytes(MachineFunction kernel) {
        throw refusal();
    }

    @Override
    public void begin(Wave wave, Dispatch dispatch) {
        throw refusal();
    }

    @Override
    public Memory.Place resolve(Wave wave, Instr access, Memory.Space space, long address) {
        return new Memory.Place(space, address);
    }
}
