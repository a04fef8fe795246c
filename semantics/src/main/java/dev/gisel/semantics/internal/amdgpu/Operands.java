package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.List;
import java.util.Locale;

/** Finds and reads an instruction's operands, by their place among the sources or by name. */
final class Operands {
    static final int NEGATE = 1;
    static final int ABSOLUTE = 1 << 1;
    static final int SELECT_HIGH = 1 << 2;
    /** In a packed operation, this picks the source of the high half. In any other's first source, the result's half. */
    static final int SELECT_OTHER = 1 << 3;

    static final List<String> MODIFIERS = List.of("src0_modifiers", "src1_modifiers", "src2_modifiers");

    private Operands() {}

    static Operand source(Instr instr, int position) {
        return instr.operand(LaneOperations.firstSource(instr) + position);
    }

    static Operand required(Instr instr, String name) {
        Operand operand = instr.operand(name);
        if (operand == null) {
            throw Undecided.notModelled(Interpreter.nameOf(instr));
        }
        return operand;
    }

    /** Reads a source that is a register. */
    static Value value(Lane lane, int position) {
        return lane.in(LaneOperations.firstSource(lane.instr()) + position);
    }

    /** Reads a source that is an immediate. */
    static long number(Lane lane, int position) {
        return lane.wave().immediate(source(lane.instr(), position));
    }

    /** Reads an operand that the opcode may lack, which then counts as zero. */
    static Value named(Lane lane, String name, int bits) {
        Operand operand = lane.instr().operand(name);
        return operand == null ? Value.of(bits, 0) : Sources.read(lane, operand, bits);
    }

    /** Reads a field of one bit, which may be written as 1 or as -1. */
    static boolean flag(Lane lane, String name) {
        return (Sources.immediate(lane, name, -1) & 1) != 0;
    }

    static boolean hasModifier(Lane lane, int position, int modifier) {
        return Sources.immediate(lane, MODIFIERS.get(position), modifier) != 0;
    }

    /** Reads what the hardware takes from a scalar register. If the lanes differ, the first one counts. */
    static Value uniform(Wave wave, Operand operand) {
        return operand.isImm() ? Value.of(32, wave.immediate(operand)) : wave.read(operand, wave.firstLane());
    }

    /** Spells an intrinsic as an opcode is spelled. */
    static String asOpcode(String name) {
        return name.toUpperCase(Locale.ROOT).replace('.', '_');
    }
}
