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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Buffer accesses before selection: the intrinsics, and the opcodes that the legalizer makes of them. */
final class GenericBuffers {
    private static final Pattern INTRINSIC =
            Pattern.compile("(raw|struct)(?:\\.ptr)?(?:\\.atomic)?\\.(t?)buffer\\.(load|store)(\\.format)?");
    private static final Pattern ATOMIC = Pattern.compile("(RAW|STRUCT|G_AMDGPU)(?:_PTR)?_BUFFER_ATOMIC_(\\w+)");
    private static final Pattern OPCODE =
            Pattern.compile("G_AMDGPU_(S_|T)?BUFFER_(LOAD|STORE)(?:_([SU])?(BYTE|SHORT)|_FORMAT(_D16)?)?(_TFE)?");

    private GenericBuffers() {}

    static @Nullable Meaning find(String name) {
        Matcher intrinsic = INTRINSIC.matcher(name);
        if (intrinsic.matches()) {
            boolean formatted = !intrinsic.group(2).isEmpty() || intrinsic.group(4) != null;
            return inEachLane(lane -> intrinsic(lane, intrinsic.group(1).equals("struct"), formatted));
        }
        Matcher modifying = ATOMIC.matcher(Operands.asOpcode(name));
        Atomic atomic = modifying.matches() ? Atomic.of(modifying.group(2)) : null;
        if (atomic != null) {
            return inEachLane(lane -> modify(lane, atomic.on(lane.instr().reg(0)), name.startsWith("struct")));
        }
        if (name.matches("(raw|struct)(\\.ptr)?\\.buffer\\.load\\.lds")) {
            return inEachLane(lane -> loadToLds(lane, name.startsWith("struct")));
        }
        if (name.equals("make.buffer.rsrc")) {
            return inEachLane(GenericBuffers::makeDescriptor);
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

    private static void makeDescriptor(Lane lane) {
        if (Gpu.of(lane.instr()).has("45-bit-num-records-buffer-resource")
                || lane.instr().type(0).size() != 128) {
            throw Undecided.notModelled("making this kind of buffer descriptor");
        }
        lane.out(
                0,
                Value.join(List.of(
                        Operands.value(lane, 0).low(48),
                        Operands.value(lane, 1),
                        Operands.value(lane, 2).low(32),
                        Operands.value(lane, 3))));
    }

    /** Reads an intrinsic's descriptor, and the index and offsets that follow it. */
    private static BufferAccess ofIntrinsic(Lane lane, int descriptor, boolean indexed) {
        int offset = descriptor + (indexed ? 2 : 1);
        return new BufferAccess(
                lane,
                lane.in(descriptor),
                indexed ? lane.in(descriptor + 1) : null,
                lane.in(offset).add(lane.in(offset + 1)));
    }

    /** The same for an opcode, whose last operand says whether the index counts. */
    private static BufferAccess ofOpcode(Lane lane, int descriptor) {
        Value index = lane.in(descriptor + 1);
        return new BufferAccess(
                lane,
                lane.in(descriptor),
                lane.immediate(lane.instr().explicitCount() - 1) == 0 ? null : index,
                lane.in(descriptor + 2).add(lane.in(descriptor + 3)).add(Value.of(32, lane.immediate(descriptor + 4))));
    }

    private static void modify(Lane lane, Atomic atomic, boolean indexed) {
        Instr instr = lane.instr();
        boolean isIntrinsic = instr.intrinsic() != null;
        List<Value> operands = IntStream.range(0, atomic.operandCount())
                .mapToObj(index -> Operands.value(lane, index))
                .toList();
        int descriptor = LaneOperations.firstSource(instr) + operands.size();
        BufferAccess.setManner(lane, instr.operand(instr.explicitCount() - (isIntrinsic ? 1 : 2)), "");
        BufferAccess access = isIntrinsic ? ofIntrinsic(lane, descriptor, indexed) : ofOpcode(lane, descriptor);
        lane.out(0, access.update(atomic.width() / 8, old -> atomic.changed(lane.wave(), old, operands)));
    }

    private static void loadToLds(Lane lane, boolean indexed) {
        int first = indexed ? 4 : 3;
        long offset = Operands.number(lane, first + 2);
        BufferAccess.setManner(lane, Operands.source(lane.instr(), first + 3), "");
        Value loaded = new BufferAccess(
                        lane,
                        Operands.value(lane, 0),
                        indexed ? Operands.value(lane, 3) : null,
                        Operands.value(lane, first)
                                .add(Operands.value(lane, first + 1))
                                .add(Value.of(32, offset)))
                .load(new BufferAccess.Layout((int) Operands.number(lane, 2), 0, false, false));
        PartialLoads.storeInLds(lane, Operands.uniform(lane.wave(), Operands.source(lane.instr(), 1)), offset, loaded);
    }

    private static void intrinsic(Lane lane, boolean indexed, boolean formatted) {
        Instr instr = lane.instr();
        boolean stores = instr.defCount() == 0;
        int descriptor = stores ? 2 : instr.defCount() + 1;
        int offset = descriptor + (indexed ? 2 : 1);
        BufferAccess access = ofIntrinsic(lane, descriptor, indexed);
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
        BufferAccess access = isScalar ? new BufferAccess(lane, lane.in(1), null, lane.in(2)) : ofOpcode(lane, 1);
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
