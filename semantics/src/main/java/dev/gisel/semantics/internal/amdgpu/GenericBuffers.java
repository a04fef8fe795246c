package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Buffer loads and stores before selection: the intrinsics, and the opcodes that the legalizer makes of them. */
final class GenericBuffers {
    private static final Pattern INTRINSIC =
            Pattern.compile("(raw|struct)(?:\\.ptr)?\\.(t?)buffer\\.(load|store)(\\.format)?");
    private static final Pattern OPCODE =
            Pattern.compile("G_AMDGPU_(S_|T)?BUFFER_(LOAD|STORE)(?:_([SU])?(BYTE|SHORT)|_FORMAT(_D16)?)?(_TFE)?");

    private GenericBuffers() {}

    static @Nullable Meaning find(String name) {
        Matcher intrinsic = INTRINSIC.matcher(name);
        if (intrinsic.matches()) {
            boolean formatted = !intrinsic.group(2).isEmpty() || intrinsic.group(4) != null;
            return inEachLane(lane -> intrinsic(lane, intrinsic.group(1).equals("struct"), formatted));
        }
        if (name.equals("s.buffer.load")) {
            return inEachLane(lane -> {
                BufferAccess.setManner(lane, lane.instr().operand(4), "");
                lane.out(
                        0,
                        new BufferAccess(lane, lane.in(2), null, lane.in(3))
                                .load(new BufferAccess.Layout(
                                        lane.instr().type(0).bytes(), 0, false, false)));
            });
        }
        Matcher opcode = OPCODE.matcher(name);
        return opcode.matches() ? inEachLane(lane -> legalized(lane, opcode)) : null;
    }

    private static void intrinsic(Lane lane, boolean indexed, boolean formatted) {
        Instr instr = lane.instr();
        boolean stores = instr.defCount() == 0;
        int descriptor = stores ? 2 : instr.defCount() + 1;
        int offset = descriptor + (indexed ? 2 : 1);
        BufferAccess access = new BufferAccess(
                lane,
                lane.in(descriptor),
                indexed ? lane.in(descriptor + 1) : null,
                lane.in(offset).add(lane.in(offset + 1)));
        LLT type = instr.type(stores ? 1 : 0);
        if (formatted && type.elementSize() < 16) {
            throw Undecided.notModelled("a format access of bytes");
        }
        boolean d16 = formatted && type.elementSize() == 16;
        int last = instr.explicitCount() - 1;
        BufferAccess.setManner(
                lane,
                instr.operand(last),
                formatted ? BufferAccess.format(lane, last > offset + 2 ? instr.operand(last - 1) : null, d16) : "");
        BufferAccess.Layout layout = new BufferAccess.Layout(
                d16 ? 4 * type.count() : type.bytes(), d16 ? 16 : 0, false, instr.defCount() == 2);
        if (stores) {
            access.store(layout, lane.in(1));
            return;
        }
        Value loaded = access.load(layout);
        lane.out(0, loaded);
        if (layout.tfe()) {
            lane.out(1, loaded.extract(loaded.width() - 32, 32));
        }
    }

    private static void legalized(Lane lane, Matcher name) {
        Instr instr = lane.instr();
        boolean tfe = name.group(6) != null;
        boolean d16 = name.group(5) != null;
        int bytes = name.group(4) != null
                ? (name.group(4).equals("BYTE") ? 1 : 2)
                : d16 ? 2 * instr.memOperand().type().bytes() : instr.type(0).bytes() - (tfe ? 4 : 0);
        BufferAccess.Layout layout = new BufferAccess.Layout(
                bytes, !d16 ? 0 : Gpu.of(instr).has("unpacked-d16-vmem") ? 32 : 16, "S".equals(name.group(3)), tfe);
        boolean isScalar = "S_".equals(name.group(1));
        int last = instr.explicitCount() - 1;
        BufferAccess.setManner(
                lane,
                instr.operand(isScalar ? last : last - 1),
                name.group().contains("FORMAT")
                        ? BufferAccess.format(lane, "T".equals(name.group(1)) ? instr.operand(6) : null, d16)
                        : "");
        Value index = lane.in(2);
        BufferAccess access = isScalar
                ? new BufferAccess(lane, lane.in(1), null, lane.in(2))
                : new BufferAccess(
                        lane,
                        lane.in(1),
                        lane.immediate(last) == 0 ? null : index,
                        lane.in(3).add(lane.in(4)).add(Value.of(32, lane.immediate(5))));
        if (instr.defCount() == 0) {
            access.store(layout, lane.in(0));
        } else {
            lane.out(0, access.load(layout));
        }
    }

    /** Finds the input registers that a function's descriptors are built from, and masks what is not modelled. */
    static Map<Reg, Long> inputMasks(MachineFunction function, WaveModel model) {
        Map<Reg, Long> masks = new HashMap<>();
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                boolean usesBuffer =
                        AmdgpuModel.nameOf(instr).toLowerCase(Locale.ROOT).contains("buffer");
                for (Operand operand : usesBuffer ? instr.operands() : List.<Operand>of()) {
                    List<Reg> dwords =
                            operand.isUse() && operand.reg().size() == 128 ? inputsOf(operand.reg(), model) : List.of();
                    for (int dword = 0; dwords.size() == 4 && dword < 4; dword++) {
                        masks.merge(dwords.get(dword), BufferAccess.PLAIN_DESCRIPTOR.get(dword), (a, b) -> a & b);
                    }
                }
            }
        }
        return masks;
    }

    private static List<Reg> inputsOf(Reg reg, WaveModel model) {
        Instr def = reg.def();
        if (def == null) {
            return reg.isPhysical() ? model.dwordsOf(reg) : List.of();
        }
        return switch (def.generic()) {
            case COPY,
                    G_BITCAST,
                    G_INTTOPTR,
                    G_PTRTOINT,
                    G_MERGE_VALUES,
                    G_BUILD_VECTOR,
                    G_CONCAT_VECTORS,
                    REG_SEQUENCE ->
                def.operands().stream()
                        .filter(operand -> operand.isUse() && !operand.isImplicit() && operand.reg() != reg)
                        .flatMap(operand -> inputsOf(operand.reg(), model).stream())
                        .toList();
            default -> List.of();
        };
    }
}
