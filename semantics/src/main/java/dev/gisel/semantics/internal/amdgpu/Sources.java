package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import org.jspecify.annotations.Nullable;

/** The sources of an ALU operation in one lane, with their modifiers applied, and its carry. */
final class Sources {
    /** Which half of packed operands is read. */
    enum Half {
        WHOLE,
        LOW,
        HIGH
    }

    private static final int NEGATE = 1;
    private static final int ABSOLUTE = 1 << 1;
    private static final int SELECT_HIGH = 1 << 2;
    private static final int SELECT_HIGH_FOR_HIGH = 1 << 3;

    private final Lane lane;
    private final int width;
    private final boolean signed;
    private final Half half;
    private @Nullable Value carry;

    Sources(Lane lane, int width, boolean signed, Half half) {
        this.lane = lane;
        this.width = width;
        this.signed = signed;
        this.half = half;
    }

    /** Reads a register or an immediate as it is stored, at a width. */
    static Value read(Lane lane, Operand operand, int bits) {
        if (operand.isImm()) {
            return Value.of(bits, operand.imm());
        }
        if (!operand.isReg()) {
            throw Undecided.notModelled("the operand " + operand);
        }
        return lane.wave().fit(lane.wave().read(operand, lane.index()), bits);
    }

    static long immediate(Instr instr, String name) {
        Operand operand = instr.operand(name);
        return operand == null ? 0 : operand.imm();
    }

    private Operand operand(int position) {
        Instr instr = lane.instr();
        Operand named = instr.operand("src" + position);
        return named != null ? named : instr.operand(instr.defCount() + (instr.intrinsic() == null ? 0 : 1) + position);
    }

    private long modifiers(int position) {
        return immediate(lane.instr(), "src" + position + "_modifiers");
    }

    Value at(int position, int bits) {
        long modifiers = modifiers(position);
        if (half == Half.WHOLE
                && position == 0
                && (modifiers & SELECT_HIGH_FOR_HIGH) != 0
                && !lane.instr().opcode().name().contains("_MIX")) {
            throw Undecided.notModelled("writing the high half of a register");
        }
        boolean high = (modifiers & (half == Half.HIGH ? SELECT_HIGH_FOR_HIGH : SELECT_HIGH)) != 0;
        Value value = high && (bits == 16 || half != Half.WHOLE)
                ? read(lane, operand(position), 2 * bits).extract(bits, bits)
                : read(lane, operand(position), bits);
        // Packed operands have no absolute value; that bit negates the high half.
        value = half == Half.WHOLE && (modifiers & ABSOLUTE) != 0 ? Floats.abs(value) : value;
        return (modifiers & (half == Half.HIGH ? ABSOLUTE : NEGATE)) != 0 ? Floats.negate(value) : value;
    }

    /** Reads a source of a mixed-precision operation, which is a half or a float, as a float. */
    Value mixed(int position) {
        return (modifiers(position) & SELECT_HIGH_FOR_HIGH) == 0
                ? at(position, 32)
                : floats().compute(32, x -> x[0], at(position, 16));
    }

    Value a() {
        return at(0, width);
    }

    Value b() {
        return at(1, width);
    }

    Value c() {
        return at(2, width);
    }

    /** Reads a shift amount, of which the hardware takes only the bits that the width needs. */
    Value amount(int position) {
        return at(position, 16).low(Integer.numberOfTrailingZeros(width));
    }

    int width() {
        return width;
    }

    boolean signed() {
        return signed;
    }

    boolean clamps() {
        return immediate(lane.instr(), "clamp") != 0;
    }

    Floats floats() {
        return lane.wave().floats();
    }

    Lane lane() {
        return lane;
    }

    /** Reads SCC, or this lane's bit of the third source or of VCC. */
    Value carryIn() {
        if (OpcodeKind.SALU.includes(lane.instr().opcode())) {
            return lane.wave().read(Registers.SCC, 0);
        }
        Operand mask = lane.instr().operand("src2");
        return (mask == null
                        ? lane.wave().read(Registers.VCC, 0)
                        : read(lane, mask, lane.wave().lanes()))
                .bit(lane.index());
    }

    /** Gives the carry, or whatever else goes to SCC, and returns the result. */
    Value withCarry(Value result, Value bit) {
        carry = bit;
        return result;
    }

    @Nullable
    Value carry() {
        return carry;
    }
}
