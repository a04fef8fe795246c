package dev.gisel.mc.internal.amdgpu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads one instruction from bytes. */
final class Decoder {
    /** The bytes of the longest instruction. */
    static final int LONGEST = Long.BYTES + Integer.BYTES;

    private final Dialect dialect;
    private final ByteBuffer bytes;
    private final int column;
    private int size;

    /** Faults are given the column. */
    Decoder(Dialect dialect, byte[] bytes, int column) {
        this.dialect = dialect;
        this.bytes = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.column = column;
    }

    /** Returns how many bytes have been read. */
    int size() {
        return size;
    }

    AluInstruction decode() {
        long word = Integer.toUnsignedLong(wordAt(0));
        Form form = formOf(word);
        word |= form.encoding().isLong() ? (long) wordAt(Integer.BYTES) << Integer.SIZE : 0;
        OtherClasses.refuseSource(
                isSourceFirst(form) ? form.encoding().field("src0").of(word) : 0, column);
        Shape shape = form.shape();
        long fields =
                form.encoding().prefix().mask() | form.encoding().field("op").mask();
        long switchable = 0;
        for (Slot slot : shape.slots()) {
            fields |= slot.field().mask();
            switchable |= slot.mask() & ~slot.field().mask();
        }
        for (Modifier modifier : shape.modifiers()) {
            switchable |= modifier.mask();
        }
        long stray = (word ^ shape.preset()) & ~(fields | switchable | shape.ignored());
        if (stray != 0) {
            throw new Fault(
                    column,
                    form.name() + " has no use for bit " + Long.numberOfTrailingZeros(stray) + " on "
                            + dialect.gpu().processor());
        }
        List<SlotValue> arguments = new ArrayList<>();
        List<SlotValue> shown = new ArrayList<>();
        for (Slot slot : shape.slots()) {
            SlotValue argument = argument(form, slot, word);
            arguments.add(argument);
            boolean isInline = argument instanceof SlotValue.Constant
                    && slot.type().ofCode(slot.field().of(word)).isPresent();
            shown.add(
                    isInline
                            ? new SlotValue.Constant(
                                    slot.type().shownForCode(slot.field().of(word)), false)
                            : argument);
        }
        long switches = (word & switchable) | (shape.preset() & ~switchable);
        AluInstruction read = new AluInstruction(form, arguments, shown, switches, true);
        Restrictions.check(read, index -> column, dialect);
        AluInstruction asShown = new AluInstruction(form, shown, shown, switches, true);
        return shown.equals(arguments) || !canEncode(asShown) ? read : asShown;
    }

    /** What is shown as a literal, though it was an inline constant, may have no room as one. */
    private boolean canEncode(AluInstruction instruction) {
        List<Slot> slots = instruction.form().shape().slots();
        for (int index = 0; index < slots.size(); index++) {
            if (instruction.literalAt(index).isPresent() && !slots.get(index).takes(OperandKind.LITERAL)) {
                return false;
            }
        }
        try {
            Restrictions.check(instruction, index -> column, dialect);
            return true;
        } catch (Fault crowded) {
            return false;
        }
    }

    private static boolean isSourceFirst(Form form) {
        return form.shape().slots().stream().noneMatch(slot -> slot.role() == Slot.Role.ATTRIBUTE);
    }

    private Form formOf(long word) {
        Encoding encoding = dialect.encodingOf(word);
        if (encoding == null) {
            OtherClasses.refuseWord(word, dialect.gpu().generation(), column);
            throw new Fault(
                    column, "these bytes are no instruction of " + dialect.gpu().processor());
        }
        Form form = dialect.formOf(encoding, word);
        if (form == null) {
            throw new Fault(
                    column,
                    dialect.gpu().processor() + " has no " + encoding.name().toUpperCase(Locale.ROOT)
                            + " instruction with the opcode "
                            + encoding.field("op").of(word),
                    dialect.gpu().has("mai-insts") && encoding.name().equals("vop3p")
                            ? "matrix (MAI) instructions are not supported"
                            : "");
        }
        return form;
    }

    private int wordAt(int offset) {
        if (bytes.limit() < offset + Integer.BYTES) {
            throw new Fault(column, "the bytes end inside this instruction");
        }
        size = Math.max(size, offset + Integer.BYTES);
        return bytes.getInt(offset);
    }

    private SlotValue argument(Form form, Slot slot, long word) {
        int code = slot.field().of(word);
        SlotValue argument =
                switch (slot.role()) {
                    case VCC -> dialect.vcc();
                    case LITERAL ->
                        new SlotValue.Constant(
                                Integer.toUnsignedLong(wordAt(form.encoding().size())), false);
                    case ATTRIBUTE -> SlotValue.Named.attribute(code);
                    case PARAMETER -> SlotValue.Named.parameter(code);
                    case VALUE -> value(form, slot, word);
                };
        if (argument == null) {
            throw new Fault(
                    column,
                    "the code " + code + " is no " + slot.field().name() + " of " + form.name() + " on "
                            + dialect.gpu().processor());
        }
        if (slot.role() == Slot.Role.VALUE) {
            Restrictions.checkKind(form, slot, argument, column, dialect);
        }
        return argument;
    }

    private @Nullable SlotValue value(Form form, Slot slot, long word) {
        SlotValue.Vector vector = slot.vectorIn(word);
        if (vector != null) {
            return vector.last() < SlotValue.Vector.COUNT ? vector : null;
        }
        int code = slot.field().of(word);
        ConstantType type = slot.type();
        if (code == ConstantType.LITERAL_CODE) {
            if (!slot.takes(OperandKind.LITERAL)) {
                return new SlotValue.Constant(0, true);
            }
            long value = type.ofLiteral(wordAt(form.encoding().size()));
            return new SlotValue.Constant(value, type != ConstantType.F64 && type.inlineCode(value) >= 0);
        }
        OptionalLong inline = type.ofCode(code);
        return inline.isPresent()
                ? new SlotValue.Constant(inline.getAsLong(), false)
                : dialect.scalar(code, slot.scalarBits());
    }
}
