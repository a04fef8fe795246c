package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.analysis.TargetBits;
import dev.gisel.gmir.internal.analysis.TargetUniformity;
import dev.gisel.gmir.internal.facts.ClassOrder;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.FieldShape;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The amdgcn architecture. */
public final class AmdgpuTarget implements Target {
    public static final String ARCHITECTURE = "amdgcn";

    /** A service meets endless combinations of features, so the least recently used are let go. */
    private static final int GPUS_KEPT = 128;

    private final Release release;
    private final Map<Release, AmdgpuTarget> releases;
    private final List<String> registerMasks;
    private final List<String> operandFlags;
    private final List<String> memoryFlags;
    private final Map<String, RegClass> classes = new ConcurrentHashMap<>();

    private final FieldShape fields;

    private final Map<String, Gpu> gpus = Collections.synchronizedMap(new LinkedHashMap<>(GPUS_KEPT, 1, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Gpu> eldest) {
            return size() > GPUS_KEPT;
        }
    });

    private final Map<Class<?>, Part> parts = new ConcurrentHashMap<>();

    public AmdgpuTarget() {
        this(Release.DEFAULT, new ConcurrentHashMap<>());
    }

    private AmdgpuTarget(Release release, Map<Release, AmdgpuTarget> releases) {
        this.release = release;
        this.releases = releases;
        fields = FieldShape.ofTarget(AmdgpuTarget.class, release);
        registerMasks = Registers.listed(release, "register-masks");
        operandFlags = Registers.listed(release, "operand-flags");
        memoryFlags = Registers.listed(release, "memory-flags");
    }

    @Override
    public Release release() {
        return release;
    }

    @Override
    public Target in(Release other) {
        return other == release ? this : releases.computeIfAbsent(other, unused -> new AmdgpuTarget(other, releases));
    }

    @Override
    public <T extends Part> T part(Class<T> kind) {
        Part known = parts.get(kind);
        return kind.cast(known != null ? known : parts.computeIfAbsent(kind, unused -> Target.super.part(kind)));
    }

    @Override
    public String architecture() {
        return ARCHITECTURE;
    }

    @Override
    public boolean isNamed(String architecture) {
        return Gpu.ARCHITECTURES.row(release, architecture) != null;
    }

    @Override
    public Subtarget subtarget(String triple, String processor, String features) {
        return gpus.computeIfAbsent(
                triple + " " + processor + " " + features, unused -> new Gpu(this, triple, processor, features));
    }

    @Override
    public List<String> generations() {
        return List.of("tahiti", "hawaii", "fiji", "gfx900", "gfx1030", "gfx1100", "gfx1200");
    }

    @Override
    public boolean hasPass(String name) {
        return true;
    }

    @Override
    public @Nullable Opcode opcode(String name) {
        return Opcodes.find(release, name);
    }

    @Override
    public @Nullable Intrinsic intrinsic(String name) {
        return Intrinsics.find(release, name);
    }

    @Override
    public @Nullable Reg register(String name) {
        return Registers.find(name);
    }

    @Override
    public @Nullable RegClass regClass(String name) {
        RegClass known = classes.get(name);
        return known != null || RegClasses.TABLE.row(release, name) == null
                ? known
                : classes.computeIfAbsent(name, RegClasses::get);
    }

    @Override
    public @Nullable RegClass regClass(int id) {
        ClassOrder order = RegClasses.order(release);
        return id < order.size() ? RegClasses.get(order.nameOf(id)) : null;
    }

    @Override
    public int numberOf(RegClass regClass) {
        return RegClasses.order(release).idOf(regClass.name());
    }

    @Override
    public @Nullable Bank bank(String name) {
        for (Banks bank : Banks.values()) {
            if (bank.mirName().equals(name)) {
                return bank;
            }
        }
        return null;
    }

    @Override
    public @Nullable Bank bankOf(Reg reg) {
        return Banks.of(reg);
    }

    @Override
    public @Nullable SubRegIndex subRegIndex(String name) {
        return SubRegs.find(release, name);
    }

    @Override
    public List<String> names(Vocabulary vocabulary) {
        return switch (vocabulary) {
            case OPCODES -> Opcodes.names(release);
            case INTRINSICS -> Intrinsics.names(release);
            case REGISTERS -> Registers.names();
            case CLASSES_AND_BANKS ->
                Stream.concat(Stream.of(Banks.values()).map(Banks::mirName), RegClasses.TABLE.keys(release).stream())
                        .toList();
            case SUBREGISTERS -> SubRegs.TABLE.keys(release);
            case PROCESSORS -> Gpu.GPUS.keys(release);
            case FEATURES -> Gpu.FEATURES.keys(release);
            case FLOAT_MODES -> FunctionInfo.MODES;
            case REGISTER_MASKS -> registerMasks;
            case OPERAND_FLAGS -> operandFlags;
            case MEMORY_FLAGS -> memoryFlags;
        };
    }

    @Override
    public boolean knowsFeature(String name) {
        return Gpu.isFeature(release, name);
    }

    @Override
    public boolean hasMode(MachineFunction function, String mode) {
        return FunctionInfo.of(function).effectiveMode(mode);
    }

    @Override
    public FieldShape fields() {
        return fields;
    }

    @Override
    public int pointerSize(int addressSpace) {
        return AddressSpace.pointerSize(addressSpace);
    }

    @Override
    public boolean isNonIntegral(int addressSpace) {
        return addressSpace >= AddressSpace.BUFFER_FAT_POINTER && addressSpace <= AddressSpace.BUFFER_STRIDED_POINTER;
    }

    @Override
    public int addressSpaceOf(String pseudoValue) {
        if (pseudoValue.startsWith("custom")) {
            return AddressSpace.FLAT;
        }
        return pseudoValue.contains("stack") ? AddressSpace.PRIVATE : AddressSpace.CONSTANT;
    }

    @Override
    public TargetBits bits() {
        return AmdgpuBits.INSTANCE;
    }

    @Override
    public TargetUniformity uniformity() {
        return AmdgpuUniformity.INSTANCE;
    }

    @Override
    public String faultOf(Instr instr) {
        if (instr.opcode() instanceof AmdgpuOp ray && ray.name().startsWith("G_AMDGPU_BVH")) {
            boolean namesOpcode = instr.explicitCount() > instr.defCount()
                    && instr.operand(instr.defCount()).isImm();
            return namesOpcode ? "" : ray + " needs the number of an opcode after its results";
        }
        if (!(instr.opcode() instanceof AmdgpuOp op) || !op.name().startsWith("G_AMDGPU_INTRIN_IMAGE")) {
            return "";
        }
        Intrinsic image = instr.intrinsic();
        if (image == null
                || !image.name().startsWith(ImageSignature.PREFIX)
                || image.name().contains("bvh")) {
            return op + " needs an image intrinsic after its results";
        }
        // The legalizer adds an immediate that says how the addresses are packed.
        boolean isComplete = instr.explicitCount() - instr.defCount() - 2
                        == image.parameters().length()
                && instr.operand(instr.explicitCount() - 1).isImm();
        return isComplete ? "" : op + " needs the arguments of " + image.name() + " and one more immediate";
    }

    @Override
    public void afterReading(MachineFunction function) {
        Attributes.normalize(function.ir());
        FunctionInfo.of(function);
        narrowImplicitVcc(function);
    }

    /** Opcodes declare {@code $vcc}, of which a wave of 32 lanes uses the low half. */
    public static void narrowImplicitVcc(MachineFunction function) {
        if (!Gpu.of(function).isWave32()) {
            return;
        }
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                for (int index = instr.explicitCount(); index < instr.operandCount(); index++) {
                    if (instr.reg(index) == Registers.VCC && !instr.is(Generic.INLINEASM)) {
                        instr.setReg(index, Registers.VCC_LO);
                    }
                }
            }
        }
    }
}
