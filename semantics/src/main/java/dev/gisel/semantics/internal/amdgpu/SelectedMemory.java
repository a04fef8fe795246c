package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Selected loads and stores of every family, by their mnemonics and named operands. */
final class SelectedMemory {
    private static final Pattern MNEMONIC = Pattern.compile(
            "(?<family>T?BUFFER|FLAT|GLOBAL|SCRATCH|S|S_BUFFER|DS)_(?<verb>LOAD|STORE|READ|WRITE)(?<pair>2|2ST64)?"
                    + "_(?<data>[US]?BYTE|[US]?SHORT|DWORD(X[0-9]+)?|[BIU][0-9]+|FORMAT_(?<d16>D16_)?(?<components>X|XY|XYZ|XYZW))"
                    + "(?<form>(_(gfx80|gfx9|TFE|VBUFFER|OFFSET|OFFEN|IDXEN|BOTHEN|ADDR64|SADDR|SVS|ST|IMM|SGPR|ci|ec|exact))*)");

    private final String family;
    private final String form;
    private final boolean loads;
    private final int pairStride;
    private final BufferAccess.Layout layout;

    private SelectedMemory(Matcher name) {
        family = name.group("family");
        form = name.group("form");
        loads = name.group("verb").equals("LOAD") || name.group("verb").equals("READ");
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
        Matcher name = MNEMONIC.matcher(opcode);
        if (!name.matches()) {
            return null;
        }
        SelectedMemory access = new SelectedMemory(name);
        return (wave, instr) -> Lane.run(wave, instr, OpcodeKind.SMEM.includes(instr.opcode()), access::run);
    }

    /** Reads an operand that the opcode may lack, which then counts as zero. */
    private static Value named(Lane lane, String name, int bits) {
        Operand operand = lane.instr().operand(name);
        return operand == null || (operand.isReg() && operand.reg().name().startsWith("sgpr_null"))
                ? Value.of(bits, 0)
                : Sources.read(lane, operand, bits);
    }

    private void run(Lane lane) {
        Instr instr = lane.instr();
        boolean onStack = !instr.memOperands().isEmpty() && instr.memOperand().addressSpace() == AddressSpace.PRIVATE;
        Value offset = named(lane, "offset", 64);
        // The oldest scalar loads count their immediate in dwords.
        Value scalarOffset = (Gpu.of(instr).generation() < 8 ? offset.mul(offset.like(4)) : offset)
                .add(named(lane, "soffset", 32).zext(64));
        switch (family) {
            case "S" ->
                access(lane, AmdgpuModel.GLOBAL, named(lane, "sbase", 64).add(scalarOffset));
            case "S_BUFFER" ->
                access(lane, new BufferAccess(lane, named(lane, "sbase", 128), null, scalarOffset.low(32)));
            case "DS" -> dataShare(lane, Sources.immediate(instr, "gds") == 0 ? AmdgpuModel.LOCAL : AmdgpuModel.REGION);
            case "SCRATCH" ->
                access(
                        lane,
                        AmdgpuModel.PRIVATE,
                        named(lane, "vaddr", 32).add(named(lane, "saddr", 32)).add(offset.low(32)));
            case "FLAT", "GLOBAL" ->
                access(
                        lane,
                        AmdgpuModel.GLOBAL,
                        offset.add(
                                form.contains("SADDR")
                                        ? named(lane, "saddr", 64)
                                                .add(named(lane, "vaddr", 32).zext(64))
                                        : named(lane, "vaddr", 64)));
            default -> {
                Value soffset = named(lane, "soffset", 32);
                if (onStack) {
                    // The scalar offset counts bytes of the whole wave's stack.
                    access(
                            lane,
                            AmdgpuModel.PRIVATE,
                            named(lane, "vaddr", 32)
                                    .add(offset.low(32))
                                    .add(soffset.udiv(soffset.like(lane.wave().lanes()))));
                } else if (form.contains("ADDR64") || isPointerAsBuffer(instr)) {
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

    // A pointer is taken to fit the descriptor's 48 bits of address, as real ones do.
    private static boolean isPointerAsBuffer(Instr instr) {
        Operand descriptor = instr.operand("srsrc");
        return !instr.memOperands().isEmpty()
                && instr.memOperand().addressSpace() != AddressSpace.BUFFER_RESOURCE
                && instr.memOperand().addressSpace() != AddressSpace.FLAT
                && descriptor != null
                && descriptor.reg().def(Generic.REG_SEQUENCE) != null;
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
        if (loads) {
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

    private void dataShare(Lane lane, Memory.Space space) {
        Value base = named(lane, "addr", 32);
        if (pairStride == 0) {
            access(lane, space, base.add(named(lane, "offset", 32)));
            return;
        }
        List<Value> halves = new ArrayList<>();
        for (int half = 0; half < 2; half++) {
            Value address =
                    base.add(base.like(Sources.immediate(lane.instr(), "offset" + half) * pairStride * layout.bytes()));
            if (loads) {
                halves.add(lane.load(space, address, layout.bytes()));
            } else {
                lane.store(space, address, named(lane, "data" + half, 8 * layout.bytes()));
            }
        }
        if (loads) {
            lane.out(0, Value.join(halves));
        }
    }
}
