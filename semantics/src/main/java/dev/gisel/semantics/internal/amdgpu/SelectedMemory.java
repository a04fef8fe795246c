package dev.gisel.semantics.internal.amdgpu;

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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Selected loads and stores of every family, by their mnemonics and named operands. */
final class SelectedMemory {
    private static final Pattern MNEMONIC = Pattern.compile(
            "(?<family>T?BUFFER|FLAT|GLOBAL|SCRATCH|S|S_BUFFER|DS)_(?<verb>LOAD|STORE|READ|WRITE)(?<pair>2|2ST64)?"
                    + "_(?<data>[US]?BYTE|[US]?SHORT|DWORD(X[0-9]+)?|[BIU][0-9]+|FORMAT_(?<d16>D16_)?(?<components>X|XY|XYZ|XYZW))"
                    + "(?<form>(_(gfx80|gfx9|TFE|VBUFFER|OFFSET|OFFEN|IDXEN|BOTHEN|ADDR64|SADDR|SVS|ST|IMM|SGPR|ci|ec|exact))*)");

    /** The bit of GFX1250's cache policy that multiplies the offset register by the size of the access. */
    private static final int SCALE_OFFSET = 1 << 11;

    private static final int LARGEST_OLD_LDS = 1 << 16;

    private final String family;
    private final String form;
    private final boolean loads;
    private final boolean formatted;
    private final int pairStride;
    private final BufferAccess.Layout layout;
    private final @Nullable IntegerAtomic atomic;

    private SelectedMemory(Matcher name, @Nullable IntegerAtomic atomic) {
        this.atomic = atomic;
        family = name.group("family");
        form = name.group("form");
        loads = name.group("verb").equals("LOAD") || name.group("verb").equals("READ");
        formatted = name.group("components") != null;
        pairStride = name.group("pair") == null ? 0 : name.group("pair").equals("2") ? 1 : 64;
        String data = name.group("data");
        String number = data.replaceAll("[^0-9]", "");
        int bytes = name.group("components") != null
                ? 4 * name.group("components").length()
                : data.startsWith("DWORD")
                        ? 4 * (number.isEmpty() ? 1 : Integer.parseInt(number))
                        : number.isEmpty() ? (data.endsWith("BYTE") ? 1 : 2) : Integer.parseInt(number) / 8;
        layout = new BufferAccess.Layout(
                bytes,
                name.group("d16") == null ? 0 : form.contains("gfx80") ? 32 : 16,
                data.matches("SBYTE|SSHORT|I[0-9]+"),
                form.contains("TFE"));
    }

    static @Nullable Meaning find(String opcode) {
        IntegerAtomic atomic = IntegerAtomic.of(opcode);
        Matcher name = MNEMONIC.matcher(atomic == null ? opcode : atomic.addressedAs());
        if (!name.matches()) {
            return null;
        }
        SelectedMemory access = new SelectedMemory(name, atomic);
        return (wave, instr) -> Lane.run(wave, instr, OpcodeKind.SMEM.includes(instr.opcode()), access::run);
    }

    /** Reads an operand that the opcode may lack, which then counts as zero. */
    private static Value named(Lane lane, String name, int bits) {
        Operand operand = lane.instr().operand(name);
        return operand == null ? Value.of(bits, 0) : Sources.read(lane, operand, bits);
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
                formatted ? BufferAccess.format(lane, instr.operand("format"), layout.componentBits() != 0) : "");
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
        if (loads) {
            lane.out(0, buffer.load(layout));
        } else {
            buffer.store(layout, lane.wave().read(lane.instr().operand(0), lane.index()));
        }
    }

    private void access(Lane lane, Memory.Space space, Value address) {
        if (atomic != null) {
            atomic.run(lane, space, address);
        } else if (loads) {
            lane.out(
                    0,
                    lane.load(space, address, layout.bytes())
                            .resize(layout.signed(), Math.max(32, 8 * layout.bytes())));
        } else {
            lane.store(
                    space,
                    address,
                    named(
                            lane,
                            family.equals("DS") ? "data0" : family.equals("S") ? "sdata" : "vdata",
                            8 * layout.bytes()));
        }
    }

    private void dataShare(Lane lane, Value offset) {
        Memory.Space space = Sources.immediate(lane, "gds", 1) == 0 ? AmdgpuModel.LOCAL : AmdgpuModel.REGION;
        Value base = named(lane, "addr", 32);
        List<Value> parts = new ArrayList<>();
        for (int part = 0; part < (pairStride == 0 ? 1 : 2); part++) {
            Value address = base.add(offset)
                    .add(base.like(Sources.immediate(lane, "offset" + part, 0xFF) * pairStride * layout.bytes()));
            Value inside = space.equals(AmdgpuModel.REGION) ? Value.TRUE : isBelowLimit(lane, address);
            if (atomic != null) {
                lane.undefinedBehaviourIf(!inside.isReliable() || !inside.isTrue());
                atomic.run(lane, space, address);
            } else if (loads) {
                Value loaded = lane.load(space, address, layout.bytes());
                parts.add(inside.select(loaded, loaded.like(0)).resize(layout.signed(), Math.max(32, loaded.width())));
            } else {
                Value data = named(lane, "data" + part, 8 * layout.bytes());
                lane.undefinedBehaviourIf(!inside.isReliable());
                if (inside.isTrue()) {
                    lane.store(space, address, data);
                }
            }
        }
        if (loads) {
            lane.out(0, Value.join(parts));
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
