package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.amdgpu.Operands.ABSOLUTE;
import static dev.gisel.semantics.internal.amdgpu.Operands.NEGATE;
import static dev.gisel.semantics.internal.amdgpu.Operands.SELECT_HIGH;
import static dev.gisel.semantics.internal.amdgpu.Operands.SELECT_OTHER;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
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

    private static final String OF_THE_SCALAR_UNIT = Intrinsics.PREFIX + "s.";
    private static final String[] NAMES = {"src0", "src1", "src2"};

    private final Lane lane;
    private final int width;
    private final char kind;
    private final boolean bfloat;
    private final Half half;
    private @Nullable Value carry;

    /** The kind is the mnemonic's: B, I, U or F. Only floats can be negated or made absolute. */
    Sources(Lane lane, int width, char kind, boolean bfloat, Half half) {
        this.bfloat = bfloat;
        this.lane = lane;
        this.width = width;
        this.kind = kind;
        this.half = half;
    }

    /** Reads a register or an immediate as it is stored, at a width. */
    static Value read(Lane lane, Operand operand, int bits) {
        if (operand.isImm()) {
            return Value.of(bits, lane.wave().immediate(operand));
        }
        if (!operand.isReg()) {
            return Symbols.valueOf(lane.wave(), operand).zext(bits);
        }
        return lane.wave().fit(lane.wave().read(operand, lane.index()), bits);
    }

    /** Reads some bits of an immediate that the opcode may lack, which then counts as zero. */
    static long immediate(Lane lane, String name, long bits) {
        Operand operand = lane.instr().operand(name);
        return operand == null ? 0 : lane.wave().immediate(operand, bits);
    }

    private Operand operand(int position) {
        Instr instr = lane.instr();
        Operand named = instr.operand(NAMES[position]);
        return named != null ? named : instr.operand(instr.defCount() + (instr.intrinsic() == null ? 0 : 1) + position);
    }

    private boolean has(int position, int modifier) {
        return Operands.hasModifier(lane, position, modifier);
    }

    /** Reads a source as its encoding fetches it: perhaps from another lane, or only in part. */
    private Value fetched(int position, int bits) {
        if (position == 0 && lane.instr().operand("dpp_ctrl") != null) {
            return lane.wave().fit(Dpp.ofSelected(lane).value(), bits);
        }
        // The scalar unit's intrinsics take one operand for the wave.
        if (lane.instr().intrinsicName().startsWith(OF_THE_SCALAR_UNIT)) {
            return lane.wave().fit(Operands.uniform(lane.wave(), operand(position)), bits);
        }
        return Sdwa.selectsIn(lane.instr(), position)
                ? Sdwa.source(lane, position).low(bits)
                : read(lane, operand(position), bits);
    }

    Value at(int position, int bits) {
        Value value = integer(position, bits);
        if (kind != 'F') {
            return value;
        }
        // Packed operands have no absolute value; that bit negates the high half.
        value = half == Half.WHOLE && has(position, ABSOLUTE) ? Floats.abs(value) : value;
        return has(position, half == Half.HIGH ? ABSOLUTE : NEGATE) ? Floats.negate(value) : value;
    }

    /** Reads a source that is no float, whatever the operation is. */
    Value integer(int position, int bits) {
        boolean high = half == Half.HIGH
                ? has(position, SELECT_OTHER) || lane.instr().operand(Operands.MODIFIERS.get(position)) == null
                : (bits == 16 || half == Half.LOW) && has(position, SELECT_HIGH);
        if (half == Half.HIGH && !high && bits == Long.SIZE) {
            throw Undecided.notModelled("a pair of 64-bit values without op_sel_hi");
        }
        return high ? fetched(position, 2 * bits).extract(bits, bits) : fetched(position, bits);
    }

    /** Reads a source of a mixed-precision operation, which is a half or a float, as a float. */
    Value mixed(int position) {
        return has(position, SELECT_OTHER) ? floats().convert(32, at(position, 16)) : at(position, 32);
    }

    /** Reads what a packed move puts in this half: the first source or the second, picked as for a low half. */
    Value moved() {
        int position = half == Half.HIGH ? 1 : 0;
        has(position, SELECT_OTHER);
        return new Sources(lane, width, kind, bfloat, Half.LOW).integer(position, width);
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
        return integer(position, Math.min(32, width)).low(Integer.numberOfTrailingZeros(width));
    }

    int width() {
        return width;
    }

    boolean signed() {
        return kind == 'I';
    }

    boolean clamps() {
        return immediate(lane, "clamp", 1) != 0;
    }

    /** Older GPUs have the bit, and do not say what it does to an integer. */
    boolean saturates() {
        return Gpu.of(lane.instr()).has("int-clamp-insts") && clamps();
    }

    /** Returns the floats of an operation that always rounds, and so flushes as the mode says. */
    Floats arithmetic() {
        return floats().sureOf(Floats.Certainty.BOTH);
    }

    Floats floats() {
        Floats floats = lane.instr().isGeneric()
                ? lane.wave().floats(lane.instr())
                : lane.wave().floats();
        return bfloat ? floats.inBfloat() : floats;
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
