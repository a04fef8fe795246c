package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.value.Undecided;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a target's conventions give a function: its arguments, its place in a launch, and the addresses of what it names. */
public interface Abi {
    /**
     * A kernel's parameter.
     *
     * @param type as LLVM IR writes it
     * @param place where its value lies
     * @param pointee the memory that it points to, or null if it is no pointer
     */
    record Parameter(String name, String type, Memory.Place place, int bytes, Memory.@Nullable Space pointee) {}

    boolean isKernel(MachineFunction function);

    /** Whether the function means something only as a wave of a launch. */
    boolean needsDispatch(MachineFunction function);

    /** Whether the instruction reaches beyond the function: a call, inline assembly, or what the model keeps opaque. */
    boolean leavesTheFunction(Instr instr);

    /** Returns a kernel's parameters, or throws {@link Undecided}. */
    List<Parameter> parameters(MachineFunction kernel);

    /** Returns the size of workgroup that the function demands along an axis, or 0. */
    int requiredSize(MachineFunction function, int axis);

    int largestGroup(MachineFunction function);

    /** Returns how many bytes of local memory the kernel's own variables take. */
    long staticLocalBytes(MachineFunction kernel);

    /** Fills the registers and the memory that tell a wave about its launch. */
    void begin(Wave wave, Dispatch dispatch);

    /** Returns where an access lands: a flat address may lie in another memory. */
    Memory.Place resolve(Wave wave, Instr access, Memory.Space space, long address);
}
