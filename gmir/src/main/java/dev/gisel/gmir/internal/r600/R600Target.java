package dev.gisel.gmir.internal.r600;

import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.analysis.BitQuery;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.analysis.TargetBits;
import dev.gisel.gmir.internal.analysis.TargetUniformity;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.FieldShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The r600 architecture, as LLVM 22 has it. It has no generic opcodes of its own, and no scalar unit. */
public final class R600Target implements Target, TargetBits, TargetUniformity {
    public static final String ARCHITECTURE = "r600";

    /** The one bank. */
    public static final Bank GPR = () -> "gpr";

    public static final int GLOBAL = 1;

    /** The address space of a kernel's arguments. */
    public static final int PARAMETERS = 7;

    private static final int CONSTANT = 4;
    private static final int PRIVATE = 5;
    private static final String INTRINSICS = "llvm.r600.";
    private static final Set<String> PASSES = Set.of("legalizer", "regbankselect", "instruction-select");
    private static final int GPUS_KEPT = 128;

    private final FieldShape fields = FieldShape.ofTarget(R600Target.class, release());
    private final Map<String, Subtarget> gpus = new ConcurrentHashMap<>();
    private final List<R600Part> parts = new ArrayList<>();

    /** Returns the alignment in bytes without which the hardware cannot make an access. */
    public static int neededAlignment(MemOperand access) {
        return Math.min(4, Integer.highestOneBit(Math.max(1, access.type().bytes())));
    }

    @Override
    public Release release() {
        return R600Facts.RELEASE;
    }

    @Override
    public Target in(Release other) {
        return this;
    }

    @Override
    public synchronized <T extends Part> Iterable<T> parts(Class<T> kind) {
        if (parts.isEmpty()) {
            ServiceLoader.load(R600Part.class, R600Part.class.getClassLoader()).forEach(parts::add);
        }
        return parts.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    @Override
    public String architecture() {
        return ARCHITECTURE;
    }

    @Override
    public boolean isNamed(String architecture) {
        return architecture.equals(ARCHITECTURE);
    }

    @Override
    public Subtarget subtarget(String triple, String processor, String features) {
        // A service meets endless combinations of features.
        if (gpus.size() > GPUS_KEPT) {
            gpus.clear();
        }
        return gpus.computeIfAbsent(processor + " " + features, unused -> new R600Gpu(this, processor, features));
    }

    @Override
    public List<String> generations() {
        return List.of("cypress", "barts");
    }

    @Override
    public boolean hasPass(String name) {
        return PASSES.contains(name);
    }

    @Override
    public @Nullable Opcode opcode(String name) {
        return R600Facts.OPCODES.find(name);
    }

    // LLVM keeps the intrinsics of both architectures in one table.
    @Override
    public @Nullable Intrinsic intrinsic(String name) {
        return name.startsWith(INTRINSICS) ? Intrinsics.find(release(), name) : null;
    }

    @Override
    public @Nullable Reg register(String name) {
        return R600Facts.REGISTERS.find(name);
    }

    @Override
    public @Nullable RegClass regClass(String name) {
        return R600Facts.CLASSES.find(name);
    }

    @Override
    public @Nullable RegClass regClass(int id) {
        return id < R600Facts.ORDER.size() ? regClass(R600Facts.ORDER.nameOf(id)) : null;
    }

    @Override
    public int numberOf(RegClass regClass) {
        return R600Facts.ORDER.idOf(regClass.name());
    }

    @Override
    public @Nullable Bank bank(String name) {
        return name.equals(GPR.mirName()) ? GPR : null;
    }

    @Override
    public @Nullable Bank bankOf(Reg reg) {
        return reg.isPhysical() || reg.regClass() != null ? GPR : reg.bank();
    }

    @Override
    public @Nullable SubRegIndex subRegIndex(String name) {
        return R600Facts.PARTS.find(name);
    }

    @Override
    public List<String> names(Vocabulary vocabulary) {
        return switch (vocabulary) {
            case OPCODES -> R600Facts.OPCODE_TABLE.keys(release());
            case INTRINSICS ->
                Intrinsics.names(release()).stream()
                        .filter(name -> name.startsWith(INTRINSICS))
                        .toList();
            case REGISTERS -> R600Facts.registerNames();
            case CLASSES_AND_BANKS ->
                Stream.concat(Stream.of(GPR.mirName()), R600Facts.CLASS_TABLE.keys(release()).stream())
                        .toList();
            case SUBREGISTERS -> R600Facts.PART_TABLE.keys(release());
            case PROCESSORS -> R600Gpu.names();
            case FEATURES -> R600Gpu.FEATURES.keys(release());
            case FLOAT_MODES, REGISTER_MASKS, OPERAND_FLAGS, MEMORY_FLAGS -> List.of();
        };
    }

    @Override
    public boolean knowsFeature(String name) {
        return R600Gpu.FEATURES.row(release(), name) != null;
    }

    @Override
    public boolean hasMode(MachineFunction function, String mode) {
        return false;
    }

    @Override
    public FieldShape fields() {
        return fields;
    }

    @Override
    public int pointerSize(int addressSpace) {
        return 32;
    }

    @Override
    public boolean isNonIntegral(int addressSpace) {
        return false;
    }

    @Override
    public int addressSpaceOf(String pseudoValue) {
        return pseudoValue.contains("stack") ? PRIVATE : CONSTANT;
    }

    @Override
    public TargetBits bits() {
        return this;
    }

    @Override
    public KnownBits bits(Instr instr, BitQuery operands) {
        return KnownBits.unknown(instr.type(0).elementSize());
    }

    @Override
    public int signBits(Instr instr, BitQuery operands) {
        return 1;
    }

    /** The hardware gives -1, which an extension must still mask. */
    @Override
    public boolean boundsUndefinedCounts() {
        return false;
    }

    @Override
    public TargetUniformity uniformity() {
        return this;
    }

    @Override
    public Behaviour behaviour(Instr instr) {
        return instr.is(Generic.G_CONSTANT) || instr.is(Generic.G_FCONSTANT)
                ? Behaviour.ALWAYS_UNIFORM
                : Behaviour.ALWAYS_DIVERGENT;
    }

    @Override
    public boolean holdsOneValue(Reg reg) {
        return false;
    }

    @Override
    public String faultOf(Instr instr) {
        return "";
    }

    @Override
    public void afterReading(MachineFunction function) {}
}
