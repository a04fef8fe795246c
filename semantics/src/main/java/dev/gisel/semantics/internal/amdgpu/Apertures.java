package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Flat addresses: the upper half tells whether one lies in local or private memory. */
final class Apertures {
    static final long SHARED = 0x7a5c_0000;
    static final long PRIVATE = 0x7a5d_0000;

    private Apertures() {}

    static @Nullable Meaning find(String name) {
        return switch (name) {
            case "G_ADDRSPACE_CAST" -> Meaning.inEachLane(lane -> cast(lane, 1, false));
            case "addrspacecast.nonnull" -> Meaning.inEachLane(lane -> cast(lane, 2, true));
            case "is.shared" -> test(AddressSpace.LOCAL);
            case "is.private" -> test(AddressSpace.PRIVATE);
            default -> null;
        };
    }

    static boolean areUsedBy(Instr instr) {
        return find(AmdgpuModel.nameOf(instr)) != null
                && (!instr.is(Generic.G_ADDRSPACE_CAST)
                        || isSegment(instr.type(0).addressSpace())
                        || isSegment(instr.type(1).addressSpace()));
    }

    private static boolean isSegment(int space) {
        return space == AddressSpace.LOCAL || space == AddressSpace.PRIVATE;
    }

    static void preload(Wave wave) {
        wave.write(Registers.get("src_shared_base"), 0, Value.of(64, SHARED << 32));
        wave.write(Registers.get("src_private_base"), 0, Value.of(64, PRIVATE << 32));
    }

    private static Value aperture(Wave wave, int space) {
        MachineFunction function = wave.function();
        Gpu gpu = Gpu.of(function);
        LaunchValues.of(wave);
        if (space == AddressSpace.PRIVATE && gpu.has("globally-addressable-scratch")) {
            throw Undecided.notModelled("private memory among the global addresses");
        }
        FunctionInfo info = FunctionInfo.of(function);
        List<String> sources = LaunchValues.hasFullImplicitArguments(function)
                ? List.of("kernargSegmentPtr", "implicitArgPtr")
                : List.of("queuePtr");
        if (!gpu.has("aperture-regs") && sources.stream().allMatch(source -> info.argument(source) == null)) {
            throw new Undecided("nothing tells this function where the apertures are");
        }
        return Value.of(32, space == AddressSpace.LOCAL ? SHARED : PRIVATE);
    }

    private static Meaning test(int space) {
        return Meaning.inEachLane(lane -> lane.out(0, lane.in(2).extract(32, 32).eq(aperture(lane.wave(), space))));
    }

    private static void cast(Lane lane, int source, boolean isNeverNull) {
        LLT from = lane.instr().type(source);
        lane.out(
                0,
                Value.join(lane.in(source).split(from.elementSize()).stream()
                        .map(pointer -> convert(
                                lane.wave(),
                                pointer,
                                from.addressSpace(),
                                lane.instr().type(0),
                                isNeverNull))
                        .toList()));
    }

    /** The null pointer of local and private memory is all ones. */
    private static Value convert(Wave wave, Value pointer, int from, LLT result, boolean isNeverNull) {
        int to = result.addressSpace();
        if (pointer.width() == 64 && (result.elementSize() == 64 || to == AddressSpace.CONSTANT_32BIT)) {
            return pointer.low(result.elementSize());
        }
        if (from == AddressSpace.CONSTANT_32BIT && result.elementSize() == 64) {
            return pointer.below(Value.of(
                    32,
                    FunctionInfo.of(wave.function())
                            .get("highBitsOf32BitAddress")
                            .number(0)));
        }
        if (from == AddressSpace.FLAT && isSegment(to)) {
            if (to == AddressSpace.PRIVATE && Gpu.of(wave.function()).has("globally-addressable-scratch")) {
                throw Undecided.notModelled("private memory among the global addresses");
            }
            return pointer.isZero().select(Value.of(32, -1).poisonIf(Value.of(isNeverNull)), pointer.low(32));
        }
        if (isSegment(from) && to == AddressSpace.FLAT) {
            return pointer.not()
                    .isZero()
                    .select(Value.of(64, 0).poisonIf(Value.of(isNeverNull)), pointer.below(aperture(wave, from)));
        }
        throw Undecided.notModelled("a cast from address space " + from + " to " + to);
    }

    static Memory.Place resolve(Wave wave, Instr access, Memory.Space space, long address) {
        long high = address >>> 32;
        boolean isInAperture = (high == SHARED || high == PRIVATE) && wave.inputs().dispatch != null && isFlat(access);
        return isInAperture
                ? new Memory.Place(high == SHARED ? AmdgpuModel.LOCAL : AmdgpuModel.PRIVATE, address & 0xffff_ffffL)
                : new Memory.Place(space, address);
    }

    private static boolean isFlat(Instr access) {
        return access.opcode().name().startsWith("FLAT_")
                || (access.isGeneric()
                        && access.memOperands().stream().anyMatch(each -> each.addressSpace() == AddressSpace.FLAT));
    }
}
