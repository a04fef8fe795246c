package dev.gisel.mc.internal.amdgpu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * An instruction with an argument for each slot.
 *
 * @param shown the arguments as they are printed
 * @param switches the bits that are in no operand's field: modifiers, and those that are always set
 * @param isDisassembled whether it was read from bytes
 */
record AluInstruction(
        Form form, List<SlotValue> arguments, List<SlotValue> shown, long switches, boolean isDisassembled) {
    /** Returns the literal constant in a slot, if one is there. */
    OptionalInt literalAt(int index) {
        Slot slot = form.shape().slots().get(index);
        if (!(arguments.get(index) instanceof SlotValue.Constant constant)) {
            return OptionalInt.empty();
        }
        if (slot.role() == Slot.Role.LITERAL) {
            return OptionalInt.of((int) constant.value());
        }
        return slot.type().code(constant) == ConstantType.LITERAL_CODE
                ? OptionalInt.of(slot.type().literal(constant.value()))
                : OptionalInt.empty();
    }

    /** LLVM's disassembler takes a constant that is always a literal for the code of an inline one, if it could be that. */
    boolean isMisreadByLlvm() {
        for (int index = 0; index < arguments.size() && isDisassembled; index++) {
            Slot slot = form.shape().slots().get(index);
            if (slot.role() == Slot.Role.LITERAL
                    && slot.type().ofCode(literalAt(index).orElseThrow()).isPresent()) {
                return true;
            }
        }
        return false;
    }

    byte[] bytes() {
        long word = form.fixedBits() | switches;
        OptionalInt literal = OptionalInt.empty();
        for (int index = 0; index < arguments.size(); index++) {
            word |= bitsOf(form.shape().slots().get(index), arguments.get(index));
            literal = literalAt(index).isPresent() ? literalAt(index) : literal;
        }
        int size = form.encoding().size();
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES + Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putLong(word).putInt(size, literal.orElse(0));
        return Arrays.copyOf(bytes.array(), size + (literal.isPresent() ? Integer.BYTES : 0));
    }

    private static long bitsOf(Slot slot, SlotValue argument) {
        if (argument instanceof SlotValue.Vector vector) {
            return slot.bitsOf(vector);
        } else if (argument instanceof SlotValue.Scalar scalar) {
            return slot.field().holding(scalar.code());
        } else if (argument instanceof SlotValue.Constant constant) {
            return slot.field().holding(slot.type().code(constant));
        }
        return slot.field().holding(((SlotValue.Named) argument).code());
    }

    String text() {
        Shape shape = form.shape();
        StringBuilder text = new StringBuilder(form.name());
        for (int index = 0; index < arguments.size(); index++) {
            text.append(index == 0 ? " " : ", ")
                    .append(operandText(shape.slots().get(index), shown.get(index)));
        }
        for (Modifier modifier : shape.modifiers()) {
            int value = modifier.in(switches);
            if (value != modifier.in(shape.preset())) {
                boolean mayEcho = !isDisassembled && modifier.name().equals("op_sel");
                text.append(' ').append(modifier.text(mayEcho ? shape.writtenHalves(value) : value));
            }
        }
        return text.toString();
    }

    private String operandText(Slot slot, SlotValue argument) {
        String plain = plainText(slot, argument);
        boolean isNegated = (switches & slot.negation()) != 0;
        if ((switches & slot.absolute()) != 0) {
            return (isNegated ? "-|" : "|") + plain + "|";
        }
        // A minus would be read as part of a number.
        return !isNegated
                ? plain
                : argument instanceof SlotValue.Constant constant && !constant.isForced()
                        ? "neg(" + plain + ")"
                        : "-" + plain;
    }

    private static String plainText(Slot slot, SlotValue argument) {
        if (argument instanceof SlotValue.Vector vector) {
            return vector.name();
        } else if (argument instanceof SlotValue.Scalar scalar) {
            return scalar.name();
        } else if (argument instanceof SlotValue.Constant constant) {
            return slot.role() == Slot.Role.LITERAL
                    ? slot.type().mandatoryText(constant.value())
                    : slot.type().text(constant);
        }
        return ((SlotValue.Named) argument).name();
    }
}
