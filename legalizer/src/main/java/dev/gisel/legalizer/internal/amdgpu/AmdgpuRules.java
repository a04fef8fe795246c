package dev.gisel.legalizer.internal.amdgpu;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.legalizer.internal.TargetRules;
import dev.gisel.legalizer.internal.rule.Families;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.List;

/** The lists of AMDGPU's rule families. Common ones come first, since later ones are loaded only when needed. */
public final class AmdgpuRules implements TargetRules {
    private enum OpcodeFamily {
        VALUES,
        MERGES,
        ELEMENTS,
        INTEGERS,
        BITS,
        MEMORY,
        POINTERS,
        PRODUCTS,
        BFLOATS,
        FLOATS,
        CONVERSIONS,
        SATURATION,
        MATH,
        ATOMICS,
        GLOBALS,
        ADDRESS_SPACE_CASTS,
        TRAPS,
        HARDWARE_STATE,
        COMPOUNDS,
    }

    private enum IntrinsicFamily {
        BUFFER_LOADS,
        BUFFER_WRITES,
        SCALAR_BUFFERS,
        DIVERGENT_BRANCHES,
        LANE_OPERATIONS,
        DISPATCH_VALUES,
        RAYS,
        IMAGES,
        APERTURES,
        MATH,
        PLAIN_INTRINSICS,
    }

    private static void define(OpcodeFamily family, RuleTable rules, Gpu gpu) {
        switch (family) {
            case VALUES -> ValueRules.define(rules, gpu);
            case MERGES -> MergeRules.define(rules, gpu);
            case ELEMENTS -> ElementRules.define(rules, gpu);
            case INTEGERS -> IntegerRules.define(rules, gpu);
            case BITS -> BitRules.define(rules, gpu);
            case MEMORY -> MemoryRules.define(rules, gpu);
            case POINTERS -> PointerRules.define(rules);
            case PRODUCTS -> ProductRules.define(rules, gpu);
            case BFLOATS -> BfloatRules.define(rules, gpu);
            case SATURATION -> SaturationRules.define(rules, gpu);
            case FLOATS -> FloatRules.define(rules, gpu);
            case CONVERSIONS -> ConversionRules.define(rules, gpu);
            case MATH -> MathRules.define(rules, gpu);
            case ATOMICS -> AtomicRules.define(rules, gpu);
            case GLOBALS -> Globals.define(rules, gpu);
            case ADDRESS_SPACE_CASTS -> AddressSpaceCasts.defineOpcodes(rules);
            case TRAPS -> Traps.define(rules, gpu);
            case HARDWARE_STATE -> HardwareState.define(rules, gpu);
            case COMPOUNDS -> CompoundRules.define(rules);
        }
    }

    private static void define(IntrinsicFamily family, RuleTable rules, Gpu gpu) {
        switch (family) {
            case BUFFER_LOADS -> BufferLoads.define(rules, gpu);
            case BUFFER_WRITES -> BufferWrites.define(rules);
            case SCALAR_BUFFERS -> ScalarBuffers.define(rules, gpu);
            case DIVERGENT_BRANCHES -> DivergentBranches.define(rules);
            case LANE_OPERATIONS -> LaneOperations.define(rules, gpu);
            case DISPATCH_VALUES -> DispatchValues.define(rules, gpu);
            case RAYS -> Rays.define(rules, gpu);
            case IMAGES -> Images.define(rules);
            case APERTURES -> AddressSpaceCasts.defineIntrinsics(rules);
            case MATH -> MathRules.defineIntrinsics(rules, gpu);
            case PLAIN_INTRINSICS -> PlainIntrinsics.define(rules, gpu);
        }
    }

    @Override
    public Reg buildBufferLoad(Builder b, Instr call, Opcode opcode, Destination result) {
        Refusal.unless(
                call.intrinsicName().contains("buffer.load")
                        && !call.intrinsicName().contains(".s.buffer."),
                "the instruction is no buffer load");
        Refusal.unless(
                opcode instanceof AmdgpuOp && opcode.name().contains("BUFFER_LOAD"),
                opcode.name() + " is no buffer load");
        if (opcode.name().endsWith("_TFE")) {
            BufferLoads.requireTfe(call);
        }
        return BufferLoads.buildBufferLoad(
                b, (AmdgpuOp) opcode, result, BufferAddress.of(b, call, call.defCount() + 1), call.memOperands());
    }

    @Override
    public List<String> tellingTriples() {
        return List.of("amdgcn-amd-amdhsa", "amdgcn-amd-amdpal");
    }

    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }

    @Override
    public RuleTable rulesFor(Subtarget subtarget) {
        Gpu gpu = (Gpu) subtarget;
        return new RuleTable(
                Families.of(OpcodeFamily.values(), (family, rules) -> define(family, rules, gpu)),
                Families.of(IntrinsicFamily.values(), (family, rules) -> define(family, rules, gpu)));
    }
}
