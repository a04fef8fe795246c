package dev.gisel.mc.internal.amdgpu;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The place of one operand in an instruction.
 *
 * @param bits the size of a register there
 * @param takes the letters of the kinds of operand that it takes
 * @param negation the mask of the bit that negates it, or 0; likewise for its absolute value and its high half
 */
record Slot(
        Role role, BitField field, int bits, ConstantType type, String takes, long negation, long absolute, long high) {
    enum Role {
        /** A register or a constant. */
        VALUE,
        /** The lane mask of a short encoding, which has no field. */
        VCC,
        /** A constant that always follows the instruction. */
        LITERAL,
        ATTRIBUTE,
        PARAMETER
    }

    /** How many vector registers the short encodings of 16-bit instructions reach from GFX11 on. */
    static final int LOW_VECTORS = 128;

    private static final BitField NO_FIELD = new BitField("", 0, 0);

    static Slot parse(String text, Encoding encoding) {
        String[] parts = text.split(":", -1);
        return switch (parts[0]) {
            case "vcc" -> special(Role.VCC, NO_FIELD, "-");
            case "literal" -> special(Role.LITERAL, NO_FIELD, parts[1]);
            case "attribute" -> special(Role.ATTRIBUTE, encoding.field("attribute"), "-");
            case "parameter" -> special(Role.PARAMETER, encoding.field("src1"), "-");
            default -> value(parts, encoding);
        };
    }

    private static Slot special(Role role, BitField field, String type) {
        return new Slot(role, field, 0, typeNamed(type), "", 0, 0, 0);
    }

    private static Slot value(String[] parts, Encoding encoding) {
        Map<String, Long> masks = new HashMap<>();
        for (int index = 4; index < parts.length; index++) {
            String[] sides = parts[index].split("=", -1);
            masks.put(sides[0], encoding.bit(sides[1]));
        }
        return new Slot(
                Role.VALUE,
                encoding.field(parts[0]),
                Integer.parseInt(parts[1]),
                typeNamed(parts[2]),
                parts[3],
                masks.getOrDefault("neg", 0L),
                masks.getOrDefault("abs", 0L),
                masks.getOrDefault("high", 0L));
    }

    private static ConstantType typeNamed(String name) {
        return name.equals("-") ? ConstantType.B32 : ConstantType.valueOf(name.toUpperCase(Locale.ROOT));
    }

    boolean takes(OperandKind kind) {
        return takes.indexOf(kind.letter) >= 0 && !(kind == OperandKind.HIGH_VECTOR && hasHalfInNumber());
    }

    boolean isResult() {
        return field.name().endsWith("dst");
    }

    /** Whether the half is the top bit of the register's number. */
    private boolean hasHalfInNumber() {
        return bits == Short.SIZE && high == 0;
    }

    /** Returns the size of a scalar register here; those have no halves. */
    int scalarBits() {
        return Math.max(bits, Integer.SIZE);
    }

    /** A field too narrow for every source holds vector registers by their bare numbers. */
    private int firstVectorCode() {
        return field.width() <= Byte.SIZE && takes(OperandKind.VECTOR) ? 0 : SlotValue.Vector.COUNT;
    }

    long bitsOf(SlotValue.Vector vector) {
        int half = vector.isHigh() && hasHalfInNumber() ? LOW_VECTORS : 0;
        return field.holding(firstVectorCode() + vector.number() + half) | (vector.isHigh() ? high : 0);
    }

    /** Returns the vector register that an instruction has here, if it is one. */
    SlotValue.@Nullable Vector vectorIn(long word) {
        int number = field.of(word) - firstVectorCode();
        if (number < 0) {
            return null;
        }
        return hasHalfInNumber()
                ? new SlotValue.Vector(number % LOW_VECTORS, bits, number >= LOW_VECTORS)
                : new SlotValue.Vector(number, bits, bits == Short.SIZE && (word & high) != 0);
    }

    long mask() {
        return field.mask() | negation | absolute | high;
    }
}
