package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.analysis.TargetBits;
import dev.gisel.gmir.internal.analysis.TargetUniformity;
import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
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

    private static final List<String> REGISTER_MASK_NAMES =
            FactTable.list(Registers.LISTS.require("register-masks")[1]);
    private static final List<String> OPERAND_FLAG_NAMES =
            FactTable.list(Registers.LISTS.require("operand-flags")[1]);
    private static final List<String> MEMORY_FLAG_NAMES =
            FactTable.list(Registers.LISTS.require("memory-flags")[1]);

    private static final FieldShape FIELDS = FieldShape.ofTarget(AmdgpuTarget.class);

    private final Map<String, Gpu> gpus = Collections.synchronizedMap(new LinkedHashMap<>(GPUS_KEPT, 1, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Gpu> eldest) {
            return size() > GPUS_KEPT;
        }
    });

    private final Map<Class<?>, Part> parts = new ConcurrentHashMap<>();

    @Override
    public <T extends Part> T part(Class<T> kind) {
        return kind.cast(parts.computeIfAbsent(kind, unused -> Target.super.part(kind)));
    }

    @Override
    public String architecture() {
        return ARCHITECTURE;
    }

    @Override
    public Subtarget subtarget(String triple, String processor, String features) {
        return gpus.computeIfAbsent(
                triple + " " + processor + " " + features, unused -> new Gpu(this, triple, processor, features));
    }

    @Override
    public @Nullable Opcode opcode(String name) {
        return Opcodes.find(name);
    }

    @Override
    public @Nullable Intrinsic intrinsic(String name) {
        return Intrinsics.find(name);
    }

    @Override
    public @Nullable Reg register(String name) {
        return Registers.find(name);
    }

    @Override
    public @Nullable RegClass regClass(String name) {
        return RegClasses.find(name);
    }

    @Override
    public RegClass regClass(int id) {
        return RegClasses.byId(id);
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
        return SubRegs.find(name);
    }

    @Override
    public List<String> names(Vocabulary vocabulary) {
        return switch (vocabulary) {
            case OPCODES -> Opcodes.names();
            case INTRINSICS -> Intrinsics.names();
            case REGISTERS -> Registers.names();
            case CLASSES_AND_BANKS ->
                Stream.concat(Stream.of(Banks.values()).map(Banks::mirName), RegClasses.TABLE.keys().stream())
                        .toList();
            case SUBREGISTERS -> SubRegs.TABLE.keys();
            case PROCESSORS -> Gpu.GPUS.keys();
            case FEATURES -> Gpu.FEATURES.keys();
            case REGISTER_MASKS -> REGISTER_MASK_NAMES;
            case OPERAND_FLAGS -> OPERAND_FLAG_NAMES;
            case MEMORY_FLAGS -> MEMORY_FLAG_NAMES;
        };
    }

    @Override
    public boolean knowsFeature(String name) {
        return Gpu.isFeature(name);
    }

    @Override
    public FieldShape fields() {
        return FIELDS;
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
