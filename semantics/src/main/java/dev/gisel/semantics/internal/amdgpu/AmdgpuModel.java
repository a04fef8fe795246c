package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.semantics.internal.generic.AtomicMeanings;
import dev.gisel.semantics.internal.generic.Element;
import dev.gisel.semantics.internal.generic.GenericMeanings;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Abi;
import dev.gisel.semantics.internal.wave.Ending;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What MIR means on AMDGPU. */
public final class AmdgpuModel implements WaveModel {
    static final Memory.Space GLOBAL = new Memory.Space("global", 64, false);
    static final Memory.Space LOCAL = new Memory.Space("local", 32, false);
    static final Memory.Space REGION = new Memory.Space("region", 32, false);
    static final Memory.Space PRIVATE = new Memory.Space("private", 32, true);

    /** Instructions that read other lanes or the wave's state, and whose facts do not say so. */
    private static final Pattern OF_THE_WAVE =
            Pattern.compile("(?i).*(lane|wave|wqm|vcc|dpp|swizzle|permute|ballot|kill|demote|live|lds).*");

    private static final Map<String, Ending.Kind> SINKS = Map.of(
            "S_NOP", Ending.Kind.NONE,
            "S_ENDPGM", Ending.Kind.END_OF_PROGRAM,
            "SI_RETURN_TO_EPILOG", Ending.Kind.EPILOG,
            "SI_RETURN", Ending.Kind.RETURN,
            "S_SETPC_B64_return", Ending.Kind.RETURN,
            "S_SETPC_B64", Ending.Kind.RETURN);
    private static final Set<Generic> APPROXIMATE = EnumSet.of(
            Generic.G_FDIV,
            Generic.G_FREM,
            Generic.G_STRICT_FDIV,
            Generic.G_STRICT_FREM,
            Generic.G_STRICT_FSQRT,
            Generic.G_FSQRT,
            Generic.G_FEXP,
            Generic.G_FEXP2,
            Generic.G_FEXP10,
            Generic.G_FLOG,
            Generic.G_FLOG2,
            Generic.G_FLOG10,
            Generic.G_FSIN,
            Generic.G_FCOS,
            Generic.G_FPOW,
            Generic.G_FPOWI);
    private static final Set<Generic> SIGN_OPERATIONS =
            EnumSet.of(Generic.G_FNEG, Generic.G_FABS, Generic.G_FCOPYSIGN, Generic.G_FCONSTANT);
    private static final Map<String, Optional<Meaning>> BY_NAME = new ConcurrentHashMap<>();

    private static final List<Function<String, @Nullable Meaning>> FAMILIES = List.of(
            AmdgpuModel::miscellaneous,
            LaneOperations::find,
            Dpp::find,
            Permutes::find,
            Votes::find,
            IndirectMoves::find,
            DotProducts::find,
            DirectedRounding::find,
            PartialLoads::find,
            ControlFlow::find,
            Barriers::find,
            Calls::find,
            WaveServices::find,
            InlineAssembly::find,
            Symbols::find,
            LaunchValues::find,
            Apertures::find,
            GenericBuffers::find,
            SelectedMemory::find);

    private static final Abi ABI = new AmdgpuAbi();

    /** Returns an intrinsic's name without its prefix, or else the opcode's. */
    static String nameOf(Instr instr) {
        return instr.generic().isIntrinsic()
                ? instr.intrinsicName().replace(Intrinsics.PREFIX, "")
                : instr.opcode().name();
    }

    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }

    @Override
    public int laneCount(MachineFunction function) {
        return Gpu.of(function).waveSize();
    }

    @Override
    public Abi abi() {
        return ABI;
    }

    @Override
    public boolean isWorking(Reg dword) {
        return SpecialRegisters.isWorking(dword);
    }

    @Override
    public Reg exec(MachineFunction function) {
        return Gpu.of(function).exec();
    }

    @Override
    public List<Reg> modeRegisters() {
        return List.of(ModeRegister.MODE);
    }

    @Override
    public boolean isPerLane(Reg reg) {
        Banks bank = Banks.of(reg);
        return bank == null ? !ControlFlow.isSavedMask(reg) : bank == Banks.VGPR || bank == Banks.AGPR;
    }

    @Override
    public boolean isLaneMask(Reg reg) {
        return reg.type() == LLT.S1 && Banks.of(reg) == Banks.VCC;
    }

    @Override
    public @Nullable Meaning meaningOf(Instr instr) {
        if (instr.is(Generic.COPY)
                && instr.reg(0) == Registers.get("sp_reg")
                && FunctionInfo.of(instr.function()).isEntryFunction()) {
            throw Undecided.notModelled("a stack pointer whose register selection has yet to choose");
        }
        if (instr.is(Generic.COPY) && instr.reg(1).overlaps(Registers.EXEC)) {
            return LaneOperations::saveExec;
        }
        if (instr.is(Generic.G_BRCOND)) {
            return ControlFlow.structuredBranch(instr);
        }
        Meaning onMode = ModeRegister.meaningOf(instr);
        if (onMode != null) {
            return onMode;
        }
        Optional<Meaning> named = BY_NAME.computeIfAbsent(
                nameOf(instr),
                name -> FAMILIES.stream()
                        .flatMap(family -> Stream.ofNullable(family.apply(name)))
                        .findFirst());
        if (named.isPresent()) {
            return named.get();
        }
        Alu alu = Alu.of(instr);
        Meaning meaning = alu == null ? null : alu.meaning();
        return meaning == null ? Opaque.find(instr) : meaning;
    }

    private static @Nullable Meaning miscellaneous(String name) {
        return switch (name) {
            case "G_AMDGPU_CLAMP" -> Element.wise(x -> x.floats().order().clamp(x.a()));
            case "llvm.donothing",
                    "s.nop",
                    "sched.barrier",
                    "SCHED_BARRIER",
                    "sched.group.barrier",
                    "SCHED_GROUP_BARRIER",
                    "iglp.opt",
                    "IGLP_OPT" -> Meaning.NO_EFFECT;
            case "dead" -> GenericMeanings.of(Generic.G_IMPLICIT_DEF);
            case "G_AMDGPU_WAVE_ADDRESS" ->
                inEachLane(lane ->
                        lane.out(0, lane.in(1).udiv(Value.of(32, lane.wave().lanes()))));
            case "flat.atomic.fmin.num", "global.atomic.fmin.num" -> AtomicMeanings.modify(Generic.G_ATOMICRMW_FMIN, 2);
            case "flat.atomic.fmax.num", "global.atomic.fmax.num" -> AtomicMeanings.modify(Generic.G_ATOMICRMW_FMAX, 2);
            case "G_AMDGPU_ATOMIC_CMPXCHG" ->
                inEachLane(lane -> {
                    List<Value> newAndExpected =
                            lane.in(2).split(lane.instr().type(0).size());
                    lane.out(0, AtomicMeanings.exchange(lane, 1, newAndExpected.get(1), newAndExpected.get(0)));
                });

            default -> null;
        };
    }

    @Override
    public boolean isSink(Instr instr) {
        // A jump through a register that may stay in the function is no return.
        return SINKS.containsKey(instr.opcode().name())
                && (!instr.is(OpcodeInfo.Trait.INDIRECT_BRANCH)
                        || instr.block().successors().isEmpty());
    }

    @Override
    public Ending.Kind endingOf(Instr sink) {
        return SINKS.getOrDefault(sink.opcode().name(), Ending.Kind.NONE);
    }

    @Override
    public Reg returnAddress() {
        return Registers.get("sgpr30_sgpr31");
    }

    @Override
    public boolean isPreserved(Reg dword, Ending.Kind ending) {
        return SpecialRegisters.isPreserved(dword, ending);
    }

    @Override
    public boolean isAmbient(Reg reg) {
        return SpecialRegisters.isAmbient(reg);
    }

    @Override
    public boolean isStorage(Reg physical) {
        return SpecialRegisters.isStorage(physical);
    }

    @Override
    public Value readSpecial(Wave wave, Reg physical) {
        return SpecialRegisters.read(wave, physical);
    }

    @Override
    public boolean discardsWrites(Reg physical) {
        return SpecialRegisters.isNull(physical);
    }

    @Override
    public List<Reg> scratchRegisters() {
        return List.of(Registers.SCC, Registers.VCC, Registers.M0);
    }

    @Override
    public boolean dependsOnTheWave(Instr instr) {
        Intrinsic intrinsic = instr.intrinsic();
        return OF_THE_WAVE.matcher(nameOf(instr)).matches()
                || (intrinsic != null
                        && (intrinsic.isConvergent()
                                || intrinsic
                                        .signature(instr.function().release())
                                        .isSourceOfDivergence()));
    }

    @Override
    public boolean isApproximate(Instr instr) {
        Alu alu = Alu.of(instr);
        return APPROXIMATE.contains(instr.generic()) || (alu != null && alu.isApproximate());
    }

    @Override
    public long joiningLanes(Wave wave, Block block) {
        return ControlFlow.joiningLanes(wave, block);
    }

    @Override
    public List<String> floatModes() {
        return FunctionInfo.MODES;
    }

    @Override
    public boolean hasMode(MachineFunction function, String mode) {
        return FunctionInfo.of(function).mode(mode);
    }

    @Override
    public List<String> modesThatForbid(Instr instr) {
        return instr.is(Generic.G_FMAD)
                ? FunctionInfo.MODES.stream()
                        .filter(mode -> mode.startsWith(instr.type(0).elementSize() == 32 ? "fp32" : "fp64"))
                        .toList()
                : List.of();
    }

    @Override
    public Floats floats(MachineFunction function, Function<String, Value> modes) {
        boolean hasModeBits = Gpu.of(function).generation() < 12;
        return new Floats(
                flushing("fp32", modes),
                flushing("fp64-fp16", modes),
                hasModeBits ? modes.apply("ieee") : Value.FALSE,
                hasModeBits ? modes.apply("dx10-clamp") : Value.TRUE,
                Floats.Certainty.NONE,
                FloatFormat.HALF,
                null);
    }

    private static Floats.Flushing flushing(String formats, Function<String, Value> modes) {
        return new Floats.Flushing(
                modes.apply(formats + "-input-denormals").not(),
                modes.apply(formats + "-output-denormals").not());
    }

    @Override
    public boolean computesWithFloats(Instr instr) {
        Alu alu = Alu.of(instr);
        return alu == null
                ? instr.opcode().floatTypes() != 0 && !SIGN_OPERATIONS.contains(instr.generic())
                : alu.computesWithFloats();
    }

    @Override
    public boolean readsIntegers(Instr instr) {
        Alu alu = Alu.of(instr);
        return alu != null && !alu.readsFloats();
    }

    @Override
    public Object aluFamily(MachineFunction function) {
        Gpu gpu = Gpu.of(function);
        List<Instr> instrs = function.entry().instrs();
        boolean hasMasks = instrs.stream()
                .anyMatch(instr -> instr.defCount() > 1
                        || instr.operands().stream()
                                .anyMatch(operand -> operand.isReg()
                                        && (operand.reg().size() == 1
                                                || operand.reg().overlaps(Registers.VCC)))
                        || nameOf(instr).matches("V_(CMP|CNDMASK).*"));
        return List.of(
                gpu.generation() < 10
                        && instrs.stream().anyMatch(instr -> nameOf(instr).contains("16")),
                gpu.generation() < 12 && instrs.stream().anyMatch(this::computesWithFloats),
                gpu.has("int-clamp-insts")
                        && instrs.stream()
                                .map(instr -> instr.operand("clamp"))
                                .anyMatch(clamp -> clamp != null && clamp.imm() != 0),
                hasMasks ? gpu.waveSize() : 0);
    }

    @Override
    public Bits bufferDescriptor(long base, long records, long stride) {
        return Value.join(List.of(Value.of(48, base), Value.of(16, stride), Value.of(64, records)))
                .bits();
    }

    @Override
    public Memory.Space space(int addressSpace) {
        return switch (addressSpace) {
            case AddressSpace.LOCAL -> LOCAL;
            case AddressSpace.REGION -> REGION;
            case AddressSpace.PRIVATE -> PRIVATE;
            case AddressSpace.BUFFER_FAT_POINTER, AddressSpace.BUFFER_RESOURCE, AddressSpace.BUFFER_STRIDED_POINTER ->
                throw Undecided.notModelled("a buffer pointer");
            default -> GLOBAL;
        };
    }

    @Override
    public List<Memory.Space> spaces() {
        return List.of(GLOBAL, LOCAL, REGION, PRIVATE);
    }

    @Override
    public Map<Instr, LongUnaryOperator> widenedLanes(MachineFunction function) {
        return LaneOperations.widenedLanes(function);
    }

    @Override
    public long helperLanes(MachineFunction function, long exec) {
        return LaneOperations.wholeQuads(exec) & ~exec & (LaneOperations.mayRunInQuads(function) ? -1 : 0);
    }

    @Override
    public List<Reg> dwordsOf(Reg physical) {
        Span span = physical.span();
        List<Reg> dwords = new ArrayList<>();
        for (int offset = 0; offset < span.size() && span.size() > 32; offset += 32) {
            Reg dword = Registers.at(new Span(span.file(), span.offset() + offset, 32));
            if (dword == null) {
                return List.of(physical);
            }
            dwords.add(dword);
        }
        return dwords.isEmpty() ? List.of(physical) : dwords;
    }

    @Override
    public Map<Reg, Long> inputMasks(MachineFunction function) {
        Map<Reg, Long> masks = GenericBuffers.inputMasks(function, this);
        for (Instr instr : function.blockNumberLimit() == 0
                ? List.<Instr>of()
                : function.entry().instrs()) {
            Instr copy = instr.is(Generic.G_ASSERT_ZEXT) ? instr.reg(1).def(Generic.COPY) : null;
            if (copy != null && copy.reg(1).isPhysical() && copy.reg(1).size() == 32) {
                masks.merge(copy.reg(1), (1L << instr.imm(2)) - 1, (a, b) -> a & b);
            }
        }
        return masks;
    }
}
