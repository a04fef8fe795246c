package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a target adds to the meaning of MIR. */
public interface WaveModel extends Target.Part {
    int laneCount(MachineFunction function);

    Abi abi();

    /** Returns the physical register with a bit for each running lane. */
    Reg exec(MachineFunction function);

    /** Returns the physical registers that show the modes which code can change. */
    default List<Reg> modeRegisters() {
        return List.of();
    }

    /** Whether the register has a value for each lane, and not one for the wave. */
    boolean isPerLane(Reg reg);

    /** Whether the register has the type of a boolean, and holds it as a bit for each lane. */
    boolean isLaneMask(Reg reg);

    /** Returns the meaning of an instruction that the generic tables lack or that the target reads its own way. */
    @Nullable
    Meaning meaningOf(Instr instr);

    /** Whether the instruction does nothing but end the function or keep its implicit operands alive. */
    boolean isSink(Instr instr);

    /** Tells how a sink ends the function: {@link Ending.Kind#NONE} if it does not. */
    Ending.Kind endingOf(Instr sink);

    /** Returns the register that holds the caller's address when a function starts. */
    Reg returnAddress();

    /** Whether whatever follows an ending may rely on this dword, unless the function is meant to write it. */
    boolean isPreserved(Reg dword, Ending.Kind ending);

    /** Whether the register is a setting under which every instruction runs, so that no meaning need ask for it. */
    boolean isAmbient(Reg reg);

    /** Whether any code may use the register for its own values. */
    boolean isWorking(Reg dword);

    /** Whether a physical register is plain storage. For any other, {@link #readSpecial} gives the value. */
    boolean isStorage(Reg physical);

    /** Returns the value of a register that is no storage, or throws {@link Undecided}. */
    Value readSpecial(Wave wave, Reg physical);

    /** Whether writing a register that is no storage does nothing. */
    boolean discardsWrites(Reg physical);

    /** Returns the registers that passes use for themselves. */
    List<Reg> scratchRegisters();

    /** Whether a lane's result may depend on more than its own operands: on other lanes, its position or the wave's modes. */
    boolean dependsOnTheWave(Instr instr);

    /** Whether an instruction of the target's own is one load or store, which its meaning can make on a solver's terms. */
    default boolean isPlainAccess(Instr instr) {
        return false;
    }

    /** Whether the hardware only approximates the result, so that two right programs may differ. */
    boolean isApproximate(Instr instr);

    /** Returns the lanes that the block turns on, and that run from its top. */
    long joiningLanes(Wave wave, Block block);

    /** Returns the names of the bits that make up a function's floating-point mode. All are on by default. */
    List<String> floatModes();

    boolean hasMode(MachineFunction function, String mode);

    /** Returns the bits of the mode that are off wherever the instruction is legal. */
    List<String> modesThatForbid(Instr instr);

    /** Returns the arithmetic of the function's processor, given each bit of the mode. */
    Floats floats(MachineFunction function, Function<String, Value> modes);

    /** Whether the result of the instruction may depend on the floating-point mode. */
    boolean computesWithFloats(Instr instr);

    /** Whether the instruction's sources are integers, though they have the type of a result that is a float. */
    boolean readsIntegers(Instr instr);

    /** Returns something that is equal for processors on which the ALU instructions of a function of one block have the same meanings. */
    Object aluFamily(MachineFunction function);

    Bits bufferDescriptor(long base, long records, long stride);

    Memory.Space space(int addressSpace);

    List<Memory.Space> spaces();

    /** Returns, for the instructions that run in more lanes than exec has, those lanes as a function of exec. */
    Map<Instr, LongUnaryOperator> widenedLanes(MachineFunction function);

    /** Returns the lanes that a pass may turn on beside these, and leave on. */
    long helperLanes(MachineFunction function, long exec);

    /** Returns the 32-bit registers that make up a physical one, or the register itself if it is smaller. */
    List<Reg> dwordsOf(Reg physical);

    /** Returns masks for input registers in which random bits would mostly break a promise, or ask for something not modelled. */
    Map<Reg, Long> inputMasks(MachineFunction function);
}
