package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.Yaml;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A view of a function's {@code machineFunctionInfo}, with LLVM's defaults for what is left out. */
public final class FunctionInfo {
    public static final List<String> MODES = List.of(
            "ieee",
            "dx10-clamp",
            "fp32-input-denormals",
            "fp32-output-denormals",
            "fp64-fp16-input-denormals",
            "fp64-fp16-output-denormals");

    private static final int SINGLE_DENORMALS = 0b1100;
    private static final int OTHER_DENORMALS = 0b110000;
    private static final String KEY = "machineFunctionInfo";
    private static final Set<String> SHADERS = Set.of(
            "amdgpu_vs",
            "amdgpu_ls",
            "amdgpu_hs",
            "amdgpu_es",
            "amdgpu_gs",
            "amdgpu_ps",
            "amdgpu_cs",
            "amdgpu_cs_chain",
            "amdgpu_cs_chain_preserve");

    /**
     * Where a preloaded value arrives.
     *
     * @param reg its register, or null if it is on the stack
     * @param mask the bits of the register that hold it, or -1 for all
     */
    public record Argument(@Nullable Reg reg, long stackOffset, int mask) {}

    private final MachineFunction function;
    /** A bit for each of {@link #MODES}, which no pass changes. */
    private final int modes;

    private FunctionInfo(MachineFunction function) {
        this.function = function;
        Yaml mode = get("mode");
        int on = 0;
        for (int index = 0; index < MODES.size(); index++) {
            on |= mode.get(MODES.get(index)).bool(true) ? 1 << index : 0;
        }
        modes = on;
    }

    public static FunctionInfo of(MachineFunction function) {
        return function.attachment(FunctionInfo.class, FunctionInfo::new);
    }

    /** Returns a field as written, or {@link Yaml#ABSENT}. */
    public Yaml get(String name) {
        return function.fields().get(KEY).get(name);
    }

    public void set(String name, Yaml value) {
        function.fields().set(KEY, function.fields().get(KEY).with(name, value));
    }

    public boolean isEntryFunction() {
        return get("isEntryFunction").bool(false);
    }

    /** Goes by the calling convention. */
    public boolean isKernel() {
        String convention = function.ir().callingConvention();
        return convention.equals("amdgpu_kernel") || convention.equals("spir_kernel");
    }

    /** Goes by the calling convention. */
    public boolean isShader() {
        return SHADERS.contains(function.ir().callingConvention());
    }

    /** Tells a flag under {@code mode}, such as {@code ieee} or {@code fp32-input-denormals}. All are on by default. */
    public boolean mode(String flag) {
        return (modes >> MODES.indexOf(flag) & 1) != 0;
    }

    /** Like {@link #mode}. From GFX12 on two of the flags are gone, and LLVM takes the calling convention's defaults. */
    boolean effectiveMode(String flag) {
        boolean exists = Gpu.of(function).generation() < 12 || flag.endsWith("denormals");
        return exists ? mode(flag) : !(flag.equals("ieee") && isShader());
    }

    /** Whether denormals of this type count as zeros, both as operands and as results. */
    public boolean flushesDenormals(LLT type) {
        return (modes & (type.elementSize() == 32 ? SINGLE_DENORMALS : OTHER_DENORMALS)) == 0;
    }

    /** Returns the register in a field such as {@code scratchRSrcReg}, or the default of this name. */
    public Reg register(String field, String defaultName) {
        Yaml value = get(field);
        return value.isAbsent() ? Registers.get(defaultName) : registerIn(value);
    }

    /** Returns an entry of {@code argumentInfo}, such as {@code workItemIDX}, if the function has it. */
    public @Nullable Argument argument(String name) {
        Yaml entry = get("argumentInfo").get(name);
        if (entry.isAbsent()) {
            boolean callable = !isKernel()
                    && !isShader()
                    && !function.ir().callingConvention().startsWith("amdgpu_gfx");
            return callable ? passedByCallers(name) : null;
        }
        Reg reg = entry.get("reg").isAbsent() ? null : registerIn(entry.get("reg"));
        return new Argument(
                reg, entry.get("offset").number(0), (int) entry.get("mask").number(-1));
    }

    private static @Nullable Argument passedByCallers(String name) {
        return switch (name) {
            case "privateSegmentBuffer" -> inRegister("sgpr0_sgpr1_sgpr2_sgpr3", -1);
            case "dispatchPtr" -> inRegister("sgpr4_sgpr5", -1);
            case "queuePtr" -> inRegister("sgpr6_sgpr7", -1);
            case "implicitArgPtr" -> inRegister("sgpr8_sgpr9", -1);
            case "dispatchID" -> inRegister("sgpr10_sgpr11", -1);
            case "workGroupIDX" -> inRegister("sgpr12", -1);
            case "workGroupIDY" -> inRegister("sgpr13", -1);
            case "workGroupIDZ" -> inRegister("sgpr14", -1);
            case "LDSKernelId" -> inRegister("sgpr15", -1);
            case "workItemIDX" -> inRegister("vgpr31", 0x3ff);
            case "workItemIDY" -> inRegister("vgpr31", 0x3ff << 10);
            case "workItemIDZ" -> inRegister("vgpr31", 0x3ff << 20);
            default -> null;
        };
    }

    private static Argument inRegister(String name, int mask) {
        return new Argument(Registers.get(name), 0, mask);
    }

    private static Reg registerIn(Yaml value) {
        Reg reg = value.text().startsWith("$") ? Registers.find(value.text().substring(1)) : null;
        if (reg == null) {
            throw value.error("unknown register '" + value.text() + "'");
        }
        return reg;
    }
}
