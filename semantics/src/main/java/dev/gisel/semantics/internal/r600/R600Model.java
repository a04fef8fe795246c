package dev.gisel.semantics.internal.r600;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.gmir.internal.r600.R600Facts;
import dev.gisel.gmir.internal.r600.R600Part;
import dev.gisel.gmir.internal.r600.R600Target;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Abi;
import dev.gisel.semantics.internal.wave.Ending;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What MIR means on R600. Lanes share only memory, and no mode changes the arithmetic: 32-bit denormals are always flushed. */
public final class R600Model implements WaveModel, R600Part {
    private static final int LANES = 64;

    /** The hardware's mask is no register in MIR. */
    private static final Reg EXEC = Reg.physical("exec", new Span("exec", 0, LANES));

    @Override
    public int laneCount(MachineFunction function) {
        return LANES;
    }

    @Override
    public Abi abi() {
        return new NoLaunch();
    }

    @Override
    public Reg exec(MachineFunction function) {
        return EXEC;
    }

    @Override
    public boolean isPerLane(Reg reg) {
        return reg != EXEC;
    }

    @Override
    public boolean isLaneMask(Reg reg) {
        return false;
    }

    @Override
    public @Nullable Meaning meaningOf(Instr instr) {
        Meaning access = R600Memory.find(instr);
        return access == null ? R600Alu.find(instr.opcode().name()) : access;
    }

    @Override
    public boolean isSink(Instr instr) {
        return instr.opcode().name().equals("RETURN");
    }

    @Override
    public Ending.Kind endingOf(Instr sink) {
        return Ending.Kind.END_OF_PROGRAM;
    }

    @Override
    public Reg returnAddress() {
        throw Undecided.notModelled("a return to a caller");
    }

    @Override
    public boolean isPreserved(Reg dword, Ending.Kind ending) {
        return ending == Ending.Kind.NONE;
    }

    @Override
    public boolean isAmbient(Reg reg) {
        return reg == EXEC
                || reg == R600Facts.UNPREDICATED
                || reg == R600Facts.LITERAL
                || R600Facts.INLINE_CONSTANTS.containsValue(reg);
    }

    @Override
    public boolean isWorking(Reg dword) {
        return R600Facts.isTemporary(dword);
    }

    @Override
    public boolean isStorage(Reg physical) {
        return physical == EXEC || R600Facts.isTemporary(physical);
    }

    @Override
    public Value readSpecial(Wave wave, Reg physical) {
        return R600Facts.INLINE_CONSTANTS.entrySet().stream()
                .filter(constant -> constant.getValue() == physical)
                .map(constant -> Value.of(32, constant.getKey()))
                .findFirst()
                .orElseThrow(() -> Undecided.notModelled(physical.toString()));
    }

    @Override
    public boolean discardsWrites(Reg physical) {
        return false;
    }

    @Override
    public List<Reg> scratchRegisters() {
        return List.of();
    }

    @Override
    public boolean dependsOnTheWave(Instr instr) {
        return instr.generic().isIntrinsic();
    }

    @Override
    public boolean isPlainAccess(Instr instr) {
        return R600Memory.isSelectedAccess(instr);
    }

    @Override
    public boolean isApproximate(Instr instr) {
        return false;
    }

    @Override
    public long joiningLanes(Wave wave, Block block) {
        return 0;
    }

    @Override
    public List<String> floatModes() {
        return List.of();
    }

    @Override
    public boolean hasMode(MachineFunction function, String mode) {
        return false;
    }

    @Override
    public List<String> modesThatForbid(Instr instr) {
        return List.of();
    }

    @Override
    public Floats floats(MachineFunction function, Function<String, Value> modes) {
        return new Floats(
                new Floats.Flushing(Value.TRUE, Value.TRUE),
                new Floats.Flushing(Value.FALSE, Value.FALSE),
                Value.FALSE,
                Value.TRUE,
                Floats.Certainty.NONE,
                FloatFormat.HALF,
                null);
    }

    @Override
    public boolean computesWithFloats(Instr instr) {
        return instr.opcode().floatTypes() != 0 || R600Alu.readsFloats(instr);
    }

    @Override
    public boolean readsIntegers(Instr instr) {
        return !instr.isGeneric() && !R600Alu.readsFloats(instr);
    }

    @Override
    public Object aluFamily(MachineFunction function) {
        return architecture();
    }

    @Override
    public Bits bufferDescriptor(long base, long records, long stride) {
        throw Undecided.notModelled("a buffer descriptor on r600");
    }

    @Override
    public Memory.Space space(int addressSpace) {
        return switch (addressSpace) {
            case R600Target.GLOBAL -> R600Memory.GLOBAL;
            case R600Target.PARAMETERS -> R600Memory.PARAMETERS;
            default -> throw Undecided.notModelled("the address space " + addressSpace + " of r600");
        };
    }

    @Override
    public List<Memory.Space> spaces() {
        return List.of(R600Memory.GLOBAL, R600Memory.PARAMETERS);
    }

    @Override
    public Map<Instr, LongUnaryOperator> widenedLanes(MachineFunction function) {
        return Map.of();
    }

    @Override
    public long helperLanes(MachineFunction function, long exec) {
        return 0;
    }

    @Override
    public List<Reg> dwordsOf(Reg physical) {
        if (!R600Facts.isTemporary(physical)) {
            return List.of(physical);
        }
        int first = physical.span().offset() / 32;
        return IntStream.range(first, first + physical.size() / 32)
                .mapToObj(dword -> R600Facts.temporary(dword, 1))
                .toList();
    }

    /** Aligns the registers that are the bases of aligned accesses. */
    @Override
    public Map<Reg, Long> inputMasks(MachineFunction function) {
        Map<Reg, Long> masks = new HashMap<>();
        for (Block block : function.blocks()) {
            for (Instr access : block) {
                long zeros = R600Memory.promisedZeros(access);
                if (zeros != 0) {
                    masks.merge(baseOf(access.reg(1)), ~zeros, (a, b) -> a & b);
                }
            }
        }
        masks.keySet().removeIf(Reg::isVirtual);
        return masks;
    }

    private static Reg baseOf(Reg address) {
        Instr def = address.isVirtual() ? address.def() : null;
        return def != null && (def.is(Generic.COPY) || def.is(Generic.G_PTR_ADD) || def.is(Generic.G_INTTOPTR))
                ? baseOf(def.reg(1))
                : address;
    }
}
