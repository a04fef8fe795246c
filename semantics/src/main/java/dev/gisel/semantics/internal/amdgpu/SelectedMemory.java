package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.amdgpu.Operands.named;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Selected loads, stores and atomics of every family, by their mnemonics and named operands. */
final class SelectedMemory {
    /** The bit of GFX1250's cache policy that multiplies the offset register by the size of the access. */
    private static final int SCALE_OFFSET = 1 << 11;

    private static final int LARGEST_OLD_LDS = 1 << 16;

    private final MemoryMnemonic mnemonic;
    private final String family;
    private final String form;
    private final BufferAccess.Layout layout;

    private SelectedMemory(MemoryMnemonic mnemonic) {
        this.mnemonic = mnemonic;
        family = mnemonic.family();
        form = mnemonic.form();
        layout = mnemonic.layout();
    }

    static @Nullable Meaning find(String opcode) {
        MemoryMnemonic mnemonic = MemoryMnemonic.of(opcode);
        if (mnemonic == null) {
            return null;
        }
        SelectedMemory access = new SelectedMemory(mnemonic);
        return (wave, instr) -> Lane.run(wave, instr, OpcodeKind.SMEM.includes(instr.opcode()), access::run);
    }

    /** Returns the width of the encoding's offset field; negative if the field is signed. */
    private int offsetBits(Gpu gpu) {
        int generation = gpu.generation();
        return switch (family) {
            case "DS" -> 16;
            case "BUFFER", "TBUFFER" -> generation >= 12 ? 23 : 12;
            case "S" -> generation >= 12 ? -24 : generation >= 9 ? -21 : scalarOffsetBits(generation);
            case "S_BUFFER" -> generation >= 12 ? 23 : scalarOffsetBits(generation);
            default -> {
                int signed = generation >= 12 ? 24 : generation == 10 ? 12 : generation >= 9 ? 13 : 1;
                yield family.equals("FLAT") && generation < 12 ? signed - 1 : -signed;
            }
        };
    }

    private int scalarOffsetBits(int generation) {
        return generation >= 8 ? 20 : form.contains("_ci") ? 32 : 8;
    }

    /** Reads the immediate offset. Of one that the encoding cannot hold, the excess stays unread. */
    private Value offset(Lane lane) {
        int bits = offsetBits(Gpu.of(lane.instr()));
        Operand operand = lane.instr().operand("offset");
        boolean fitsNegative = operand != null && bits < 0 && operand.imm() >> (-bits - 1) == -1;
        long field = fitsNegative ? -1 : (1L << (bits < 0 ? -bits - 1 : bits)) - 1;
        return Value.of(64, Sources.immediate(lane, "offset", field));
    }

    /** Reads a 32-bit offset register, which GFX1250 can scale. */
    private Value index(Lane lane, String name, boolean signed) {
        Value index = named(lane, name, 32).resize(signed, 64);
        boolean scales = lane.instr().operand(name) != null
                && Gpu.of(lane.instr()).has("gfx1250-insts")
                && Sources.immediate(lane, "cpol", SCALE_OFFSET) != 0;
        return scales ? index.mul(index.like(layout.bytes())) : index;
    }

    private void run(Lane lane) {
        Instr instr = lane.instr();
        Gpu gpu = Gpu.of(instr);
        BufferAccess.setManner(
                lane,
                instr.operand("cpol"),
                mnemonic.formatted()
                        ? BufferAccess.format(lane, instr.operand("format"), layout.componentBits() != 0)
                        : "");
        Value offset = offset(lane);
        // The oldest scalar loads count their immediate in dwords.
        Value scalarOffset = gpu.generation() < 8 ? offset.mul(offset.like(4)) : offset;
        switch (family) {
            case "S" ->
                access(
                        lane,
                        AmdgpuModel.GLOBAL,
                        named(lane, "sbase", 64).add(scalarOffset).add(index(lane, "soffset", false)));
            case "S_BUFFER" ->
                access(
                        lane,
                        new BufferAccess(
                                lane,
                                named(lane, "sbase", 128),
                                null,
                                scalarOffset.low(32).add(named(lane, "soffset", 32))));
            case "DS" -> dataShare(lane, offset.low(32));
            case "SCRATCH" ->
                access(
                        lane,
                        AmdgpuModel.PRIVATE,
                        index(lane, "vaddr", false).add(offset).low(32).add(named(lane, "saddr", 32)));
            case "FLAT", "GLOBAL" ->
                access(
                        lane,
                        AmdgpuModel.GLOBAL,
                        offset.add(
                                form.contains("SADDR")
                                        ? named(lane, "saddr", 64).add(index(lane, "vaddr", gpu.has("gfx1250-insts")))
                                        : named(lane, "vaddr", 64)));
            default -> {
                Value soffset = named(lane, "soffset", 32);
                if (isOnStack(lane)) {
                    // The scalar offset counts bytes of the whole wave's stack.
                    access(
                            lane,
                            AmdgpuModel.PRIVATE,
                            named(lane, "vaddr", 32)
                                    .add(offset.low(32))
                                    .add(soffset.udiv(soffset.like(lane.wave().lanes()))));
                } else if (form.contains("ADDR64") || isPointerAsBuffer(lane)) {
                    access(
                            lane,
                            AmdgpuModel.GLOBAL,
                            named(lane, "srsrc", 64)
                                    .add(named(lane, "vaddr", 64))
                                    .add(offset)
                                    .add(soffset.zext(64)));
                } else {
                    buffer(lane, soffset.add(offset.low(32)));
                }
            }
        }
    }

    private boolean isOnStack(Lane lane) {
        Instr instr = lane.instr();
        if (instr.memOperands().isEmpty() || instr.memOperand().addressSpace() != AddressSpace.PRIVATE) {
            return false;
        }
        Operand descriptor = Objects.requireNonNull(instr.operand("srsrc"));
        FunctionInfo info = FunctionInfo.of(instr.function());
        // Selection moves an entry function's descriptor, and the code may still name the one that came in.
        boolean isScratch = descriptor.reg() == info.register("scratchRSrcReg", "private_rsrc_reg")
                || (info.isEntryFunction() && instr.function().entry().hasLiveIn(descriptor.reg()));
        if (isScratch && (form.contains("OFFEN") || form.contains("OFFSET"))) {
            lane.wave().accept(descriptor);
        }
        return true;
    }

    // A pointer is taken to fit the descriptor's 48 bits of address, as real ones do.
    private static boolean isPointerAsBuffer(Lane lane) {
        Instr instr = lane.instr();
        Operand descriptor = instr.operand("srsrc");
        return !instr.memOperands().isEmpty()
                && instr.memOperand().addressSpace() != AddressSpace.BUFFER_RESOURCE
                && instr.memOperand().addressSpace() != AddressSpace.FLAT
                && descriptor != null
                && descriptor.reg().def(Generic.REG_SEQUENCE) != null
                && instr.operand("vaddr") == null
                && named(lane, "srsrc", 96).extract(64, 32).bits().isAllOnes();
    }

    private void buffer(Lane lane, Value fixedOffset) {
        boolean both = form.contains("BOTHEN");
        Value vector = named(lane, "vaddr", both ? 64 : 32);
        Value offset =
                both || form.contains("OFFEN") ? fixedOffset.add(vector.extract(both ? 32 : 0, 32)) : fixedOffset;
        access(
                lane,
                new BufferAccess(
                        lane,
                        named(lane, "srsrc", 128),
                        both || form.contains("IDXEN") ? vector.low(32) : null,
                        offset));
    }

    private void access(Lane lane, BufferAccess buffer) {
        Atomic atomic = mnemonic.atomic();
        if (atomic != null) {
            deliver(lane, buffer.update(layout.bytes(), atomic.change(lane)));
        } else if (mnemonic.verb() == MemoryMnemonic.Verb.STORE) {
            buffer.store(layout, data(lane, lane.instr().operand(0)));
        } else {
            deliver(lane, buffer.load(layout));
        }
    }

    private void access(Lane lane, Memory.Space space, Value address) {
        if (mnemonic.verb() == MemoryMnemonic.Verb.STORE) {
            String name = family.equals("S") ? "sdata" : "vdata";
            lane.store(
                    space,
                    address,
                    data(lane, Operands.required(lane.instr(), name)).low(8 * layout.bytes()));
            return;
        }
        Value old = lane.load(space, address, layout.bytes());
        Atomic atomic = mnemonic.atomic();
        if (atomic != null) {
            lane.store(space, address, atomic.change(lane).apply(old));
        }
        deliver(lane, extended(old));
    }

    private Value extended(Value loaded) {
        return loaded.resize(layout.signed(), Math.max(32, loaded.width()));
    }

    private Value data(Lane lane, Operand operand) {
        Value whole = Sources.read(lane, operand, Math.max(32, 8 * layout.bytes()));
        return mnemonic.half() == MemoryMnemonic.Half.HIGH ? whole.extract(16, 16) : whole;
    }

    private void deliver(Lane lane, Value dwords) {
        if (mnemonic.verb() == MemoryMnemonic.Verb.LOAD_TO_LDS) {
            PartialLoads.storeInLds(
                    lane, lane.wave().read(Registers.M0, 0), offset(lane).asLong(), dwords);
        } else if (mnemonic.half() != MemoryMnemonic.Half.WHOLE) {
            lane.out(0, PartialLoads.intoHalf(lane, mnemonic.half() == MemoryMnemonic.Half.HIGH, dwords));
        } else if (lane.instr().defCount() > 0) {
            lane.out(0, dwords);
        }
    }

    private void dataShare(Lane lane, Value offset) {
        Memory.Space space = Operands.flag(lane, "gds") ? AmdgpuModel.REGION : AmdgpuModel.LOCAL;
        Value base = named(lane, "addr", 32);
        List<Value> parts = new ArrayList<>();
        for (int part = 0; part < (mnemonic.pairStride() == 0 ? 1 : 2); part++) {
            Value address = base.add(offset)
                    .add(base.like(
                            Sources.immediate(lane, "offset" + part, 0xFF) * mnemonic.pairStride() * layout.bytes()));
            Value inside = isBelowLimit(lane, address).or(Value.of(space.equals(AmdgpuModel.REGION)));
            if (mnemonic.verb() == MemoryMnemonic.Verb.ATOMIC) {
                lane.undefinedBehaviourIf(!inside.isReliable() || !inside.isTrue());
                access(lane, space, address);
            } else if (mnemonic.verb() == MemoryMnemonic.Verb.LOAD) {
                Value loaded = lane.load(space, address, layout.bytes());
                parts.add(extended(inside.select(loaded, loaded.like(0))));
            } else {
                Value data = data(lane, Operands.required(lane.instr(), "data" + part))
                        .low(8 * layout.bytes());
                lane.undefinedBehaviourIf(!inside.isReliable());
                if (inside.isTrue()) {
                    lane.store(space, address, data);
                }
            }
        }
        if (!parts.isEmpty()) {
            deliver(lane, Value.join(parts));
        }
    }

    /** Before GFX9, M0 bounds the addresses in LDS, unless it is at least the largest size that LDS has. */
    private static Value isBelowLimit(Lane lane, Value address) {
        Value limit = lane.wave().read(Registers.M0, 0);
        return Gpu.of(lane.instr()).generation() >= 9
                ? Value.TRUE
                : limit.isBelow(LARGEST_OLD_LDS).not().or(address.less(false, limit));
    }
}
