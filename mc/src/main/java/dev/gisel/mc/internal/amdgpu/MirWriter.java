package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.InlineConstants;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes an instruction as MIR. Every modifier that is on gets a place there, or the instruction is not modelled. */
final class MirWriter {
    /** The bits of an operand such as {@code src0_modifiers}. */
    private static final int NEGATE = 1;

    private static final int ABSOLUTE = 1 << 1;
    private static final int SELECT_HIGH = 1 << 2;
    private static final int SELECT_HIGH_FOR_HIGH = 1 << 3;

    /** The lists that MIR spreads over the sources, each with its bit there. */
    private static final Map<String, Integer> SPREAD =
            Map.of("neg_lo", NEGATE, "neg_hi", ABSOLUTE, "op_sel", SELECT_HIGH, "op_sel_hi", SELECT_HIGH_FOR_HIGH);

    private static final Pattern NUMBERED = Pattern.compile("(s|ttmp)\\[?([0-9]+).*");

    private final AluInstruction instruction;
    private final Shape shape;
    private final SourceLine line;
    private final Opcode opcode;
    private final OpcodeInfo info;
    private final List<String> results = new ArrayList<>();
    private final Map<String, String> sources = new HashMap<>();
    private final Map<String, Integer> switches = new HashMap<>();
    private int sourceCount;

    /** The bits that choose halves which have names of their own in MIR. */
    private long namedHalves;

    MirWriter(AluInstruction instruction, SourceLine line, Gpu gpu) {
        this.instruction = instruction;
        this.shape = instruction.form().shape();
        this.line = line;
        Opcode found = gpu.opcode(instruction.form().pseudo());
        if (found == null) {
            throw unmodelled(instruction.form().name());
        }
        opcode = found;
        info = found.info(gpu.release());
        for (int index = 0; index < shape.slots().size(); index++) {
            place(shape.slots().get(index), instruction.arguments().get(index));
        }
        shape.modifiers().forEach(this::place);
    }

    /** Returns MIR's name for a register that holds what was written to it, or null. */
    static @Nullable String nameOf(SlotValue register) {
        if (register instanceof SlotValue.Vector vector) {
            String half = vector.bits() != Short.SIZE ? "" : vector.isHigh() ? "_hi16" : "_lo16";
            return tuple("vgpr", vector.number(), vector.last()) + half;
        }
        SlotValue.Scalar scalar = (SlotValue.Scalar) register;
        Matcher numbered = NUMBERED.matcher(scalar.name());
        if (numbered.matches()) {
            int first = Integer.parseInt(numbered.group(2));
            return tuple(
                    numbered.group(1).equals("s") ? "sgpr" : "ttmp", first, first + scalar.bits() / Integer.SIZE - 1);
        }
        return EnumSet.of(OperandKind.VCC, OperandKind.EXEC, OperandKind.M0).contains(scalar.kind())
                ? scalar.name()
                : null;
    }

    private static String tuple(String file, int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(number -> file + number)
                .collect(Collectors.joining("_"));
    }

    private AssemblyAsMir.Unmodelled unmodelled(String what) {
        return new AssemblyAsMir.Unmodelled(line, what);
    }

    private void place(Slot slot, SlotValue argument) {
        if (argument instanceof SlotValue.Named) {
            throw unmodelled("interpolation");
        } else if (slot.role() == Slot.Role.VCC) {
            return;
        }
        String text =
                argument instanceof SlotValue.Constant constant ? constant(slot, constant) : register(slot, argument);
        namedHalves |= argument instanceof SlotValue.Vector && slot.bits() == Short.SIZE ? slot.high() : 0;
        if (slot.role() == Slot.Role.LITERAL) {
            sources.put("imm", text);
        } else if (slot.isResult()) {
            results.add(text);
        } else {
            turnOn(sourceCount, (instruction.switches() & slot.negation()) == 0 ? 0 : NEGATE);
            turnOn(sourceCount, (instruction.switches() & slot.absolute()) == 0 ? 0 : ABSOLUTE);
            // A scalar has no halves by name.
            boolean isHigh = (instruction.switches() & slot.high() & ~namedHalves) != 0;
            turnOn(sourceCount, isHigh ? SELECT_HIGH : 0);
            sources.put("src" + sourceCount++, text);
        }
    }

    private String register(Slot slot, SlotValue register) {
        String name = nameOf(register);
        if (name != null) {
            return "$" + name;
        }
        SlotValue.Scalar scalar = (SlotValue.Scalar) register;
        if (scalar.kind() == OperandKind.NULL && slot.isResult()) {
            return slot.bits() == Long.SIZE ? "$sgpr_null64" : "$sgpr_null";
        } else if (scalar.kind() == OperandKind.NULL && slot.takes(OperandKind.INLINE)) {
            return "0";
        }
        throw unmodelled("the operand " + scalar.name());
    }

    /** Where the manuals and LLVM differ on how a constant is widened, or GPUs do, there is no sure value. */
    private String constant(Slot slot, SlotValue.Constant constant) {
        ConstantType type = slot.type();
        long value = constant.value();
        boolean isSmall = InlineConstants.isSmallInteger(value);
        boolean isLiteral = type.code(constant) == ConstantType.LITERAL_CODE;
        if (type == ConstantType.I16 && !isLiteral && !isSmall) {
            throw unmodelled("a float constant for a 16-bit integer");
        } else if (type.bits == Short.SIZE && !isLiteral && choosesWidthOrHalf() && value != 0) {
            throw unmodelled("an inline constant that op_sel or op_sel_hi applies to");
        } else if (type == ConstantType.I64 && isLiteral && (int) value < 0) {
            throw unmodelled("a literal with its top bit set, for a 64-bit integer,");
        } else if (type == ConstantType.BOTH_F16 || (slot.bits() > Integer.SIZE && type.bits != slot.bits())) {
            throw unmodelled("a constant for this operand of several parts");
        }
        if (isLiteral || slot.role() == Slot.Role.LITERAL) {
            return Long.toString(slot.role() == Slot.Role.LITERAL ? (int) value : type.ofLiteral(type.literal(value)));
        }
        return Long.toString(type.ofCode(type.code(constant)).orElseThrow());
    }

    /** Of the next source, which has 16 bits: mixed precision has op_sel_hi for its width. */
    private boolean choosesWidthOrHalf() {
        return shape.indexOf("op_sel_hi") >= 0
                || (shape.valueOf("op_sel", instruction.switches()) >> sourceCount & 1) == 1;
    }

    private void place(Modifier modifier) {
        int value = modifier.in(instruction.switches() & ~namedHalves);
        Integer bit = SPREAD.get(modifier.name());
        if (bit == null) {
            switches.put(modifier.name(), value);
            return;
        }
        for (int index = 0; index < modifier.masks().size(); index++) {
            boolean isUsual = (shape.preset() & modifier.masks().get(index)) != 0;
            boolean hasPlace = info.indexOf(modifiersOf(index)) >= 0;
            if ((value >> index & 1) == 0 && isUsual && !hasPlace) {
                throw unmodelled(modifier.name() + " of this instruction");
            } else if ((value >> index & 1) == 1 && (hasPlace || !isUsual)) {
                // The entry after the sources is the result's, and has its bit among those of the first source.
                turnOn(index < sourceCount ? index : 0, index < sourceCount ? bit : SELECT_HIGH_FOR_HIGH);
            }
        }
    }

    private static String modifiersOf(int source) {
        return "src" + source + "_modifiers";
    }

    private void turnOn(int source, int bit) {
        switches.merge(modifiersOf(source), bit, (before, more) -> before | more);
    }

    String text() {
        switches.forEach((name, value) -> {
            if (value != 0 && info.indexOf(name) < 0) {
                throw unmodelled(name + " of this instruction");
            }
        });
        if (results.size() != info.defCount() || !sources.keySet().stream().allMatch(name -> info.indexOf(name) >= 0)) {
            throw unmodelled(instruction.form().name());
        }
        StringJoiner operands = new StringJoiner(", ");
        for (OpcodeInfo.OperandInfo operand :
                info.operands().subList(info.defCount(), info.operands().size())) {
            operands.add(
                    operand.tiedTo() >= 0
                            ? results.get(operand.tiedTo())
                            : sources.getOrDefault(
                                    operand.name(), Integer.toString(switches.getOrDefault(operand.name(), 0))));
        }
        info.implicitDefs().forEach(reg -> operands.add("implicit-def $" + reg.name()));
        info.implicitUses().forEach(reg -> operands.add("implicit $" + reg.name()));
        return (results.isEmpty() ? "" : String.join(", ", results) + " = ") + opcode.name() + " " + operands;
    }
}
