package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import java.util.List;

/** Finds an image instruction's operands in its three forms: the intrinsic, the legalizer's opcode, and the selected one. */
final class ImageOperands {
    private final ImageOperation operation;
    private final Instr instr;
    private final boolean isIntrinsic;
    private final int firstAddress;
    private final int descriptor;

    ImageOperands(ImageOperation operation, Instr instr) {
        this.operation = operation;
        this.instr = instr;
        isIntrinsic = instr.generic().isIntrinsic();
        int data = operation.has("ATOMIC") || operation.has("STORE") ? 1 : 0;
        if (instr.isGeneric()) {
            boolean hasFurther = !operation.has("ATOMIC") || operation.has("CMPSWAP");
            firstAddress = LaneOperations.firstSource(instr) + data + (hasFurther ? 1 : 0);
            descriptor = policy() - (operation.hasSampler() ? 4 : 2);
        } else {
            firstAddress = instr.defCount() + data;
            descriptor = Operands.required(instr, "dmask").index() - (operation.hasSampler() ? 2 : 1);
        }
    }

    /** After the policy, the legalizer notes which parts of the address have 16 bits. */
    private int policy() {
        return instr.explicitCount() - (isIntrinsic ? 1 : 2);
    }

    List<Operand> addressOperands() {
        return instr.operands().subList(firstAddress, descriptor);
    }

    /** Returns the mask of channels. An atomic has a bit for each dword of its operands. */
    int channels(Lane lane) {
        if (!instr.isGeneric()) {
            return (int) Sources.immediate(lane, "dmask", 15);
        }
        return operation.has("ATOMIC")
                ? (1 << ((operation.has("CMPSWAP") ? 2 : 1) * instr.type(0).size() / 32)) - 1
                : (int) lane.wave().immediate(instr.operand(firstAddress - 1), 15);
    }

    /** Returns the bits for TFE and LWE, either of which asks for a status. */
    long failureBits(Lane lane) {
        return instr.isGeneric()
                ? lane.immediate(policy() - 1)
                : (Operands.flag(lane, "tfe") ? 1 : 0) + (Operands.flag(lane, "lwe") ? 2 : 0);
    }

    int componentBits(Lane lane) {
        int data = operation.has("STORE") ? LaneOperations.firstSource(instr) : 0;
        boolean isShort = isIntrinsic
                ? !operation.has("NORTN") && instr.type(data).elementSize() == 16
                : instr.opcode().name().endsWith("_D16") || Operands.flag(lane, "d16");
        return isShort && !operation.has("ATOMIC") ? 16 : 32;
    }

    /** Returns the distance between components in registers. */
    int stride(Lane lane) {
        return !isIntrinsic && Gpu.of(instr).has("unpacked-d16-vmem") ? 32 : componentBits(lane);
    }

    /** Returns what is stored, or what an atomic works with. */
    Value data(Lane lane) {
        Value data = Operands.value(lane, 0);
        if (!instr.isGeneric() || !operation.has("CMPSWAP")) {
            return data;
        }
        lane.wave().accept(Operands.source(instr, 1));
        return isIntrinsic ? data.below(Operands.value(lane, 1)) : data;
    }

    /** Returns the descriptors and settings. Before GFX10, the instruction only says whether the image has layers. */
    List<Value> settings(Lane lane) {
        boolean isGeneric = instr.isGeneric();
        boolean hasShape = Gpu.of(instr).generation() >= 10;
        // Without a sampler, coordinates always count texels.
        boolean isUnnormalized = isGeneric
                ? !operation.hasSampler() || lane.immediate(descriptor + 2) != 0
                : instr.operand("unorm") == null || Operands.flag(lane, "unorm");
        if (operation.has("ATOMIC")) {
            Atomic.requireMatchingPolicy(instr);
        }
        long policy = lane.wave().immediate(isGeneric ? instr.operand(policy()) : Operands.required(instr, "cpol"));
        return List.of(
                lane.in(descriptor),
                operation.hasSampler() ? lane.in(descriptor + 1) : Value.FALSE,
                Value.of(isUnnormalized),
                Value.of(
                        3,
                        hasShape
                                ? shape(lane).number()
                                : (isGeneric ? shape(lane).hasLayers() : Operands.flag(lane, "da")) ? 1 : 0),
                // The top bit says volatile, as the memory operand does; the lowest, whether an atomic returns a value.
                Value.of(31, operation.has("ATOMIC") ? policy & ~1 : policy),
                Value.of(2, failureBits(lane)),
                Value.of(8, componentBits(lane)),
                Value.of(hasShortCoordinates(lane)),
                Value.of(hasShortGradients(lane)));
    }

    private ImageOperation.Shape shape(Lane lane) {
        return instr.isGeneric()
                ? ImageOperation.Shape.in(instr.intrinsicName())
                : ImageOperation.Shape.numbered(Sources.immediate(lane, "dim", 7));
    }

    private boolean hasShortCoordinates(Lane lane) {
        if (instr.isGeneric()) {
            return isIntrinsic ? instr.type(descriptor - 1).size() == 16 : (lane.immediate(policy() + 1) & 1) != 0;
        }
        return Operands.flag(lane, Gpu.of(instr).generation() == 9 ? "r128" : "a16");
    }

    private boolean hasShortGradients(Lane lane) {
        if (!operation.hasGradients()) {
            return false;
        }
        if (instr.isGeneric()) {
            int first = firstAddress + (operation.has("O") ? 1 : 0) + (operation.has("C") ? 1 : 0);
            return isIntrinsic ? instr.type(first).size() == 16 : (lane.immediate(policy() + 1) & 2) != 0;
        }
        return Gpu.of(instr).has("g16") ? instr.opcode().name().contains("_G16") : hasShortCoordinates(lane);
    }

    /** Returns the parts of the address in some lane, without the padding between them. */
    List<Value> address(Lane lane, int in) {
        addressOperands().forEach(lane.wave()::accept);
        List<Value> registers = addressOperands().stream()
                .filter(operand -> operand.reg() != Reg.NONE)
                .map(operand -> lane.wave().read(operand, in))
                .toList();
        if (isIntrinsic) {
            return registers;
        }
        Value dwords = Value.join(registers.stream()
                .map(value -> lane.wave().fit(value, Math.max(32, value.width())))
                .toList());
        boolean isShort = hasShortCoordinates(lane);
        if (!instr.isGeneric() && Gpu.of(instr).generation() < 10) {
            if (isShort) {
                throw new Undecided("only the descriptor tells how many 16-bit coordinates "
                        + instr.opcode().name() + " reads");
            }
            return dwords.split(32);
        }
        return operation.address(shape(lane), isShort, hasShortGradients(lane)).stream()
                .map(slot ->
                        lane.wave().fit(dwords, slot.offset() + slot.width()).extract(slot.offset(), slot.width()))
                .toList();
    }
}
