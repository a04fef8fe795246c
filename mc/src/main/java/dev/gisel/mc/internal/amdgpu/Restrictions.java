package dev.gisel.mc.internal.amdgpu;

import java.util.HashSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** What an instruction may not have, whether it was written or read from bytes. */
final class Restrictions {
    private Restrictions() {}

    /**
     * Throws a fault at the first argument that is not allowed.
     *
     * @param columns where each argument stands
     */
    static void check(AluInstruction instruction, IntUnaryOperator columns, Dialect dialect) {
        Shape shape = instruction.form().shape();
        String limit = shape.trait("scalars");
        Set<String> scalars = new HashSet<>();
        OptionalInt literal = OptionalInt.empty();
        for (int index = 0; index < shape.slots().size(); index++) {
            Slot slot = shape.slots().get(index);
            OptionalInt own = instruction.literalAt(index);
            if (own.isPresent()) {
                if (literal.isPresent() && !literal.equals(own)) {
                    throw new Fault(columns.applyAsInt(index), "an instruction has room for one literal constant");
                }
                literal = own;
                scalars.add(slot.type().bits == Long.SIZE ? "long literal" : "literal");
            }
            if (slot.role() == Slot.Role.VALUE
                    && !slot.isResult()
                    && instruction.arguments().get(index) instanceof SlotValue.Scalar scalar
                    && !isFree(scalar, shape, index == shape.slots().size() - 1)) {
                scalars.add(scalar.name());
            }
            if (!limit.isEmpty() && scalars.size() > limit.charAt(0) - '0') {
                throw new Fault(
                        columns.applyAsInt(index),
                        "too many scalar operands for the constant bus",
                        "on " + dialect.gpu().processor() + ", "
                                + instruction.form().name() + " reads at most " + limit.charAt(0)
                                + " of the scalar registers and literals");
            }
        }
    }

    /** Whether a register takes no place on the constant bus, or one that the instruction has taken anyway. */
    private static boolean isFree(SlotValue.Scalar scalar, Shape shape, boolean isLast) {
        return scalar.kind() == OperandKind.NULL
                || scalar.kind() == OperandKind.LDS_DIRECT
                || scalar.name().equals(shape.trait("reads"))
                || (scalar.kind() == OperandKind.M0
                        && isLast
                        && shape.trait("scalars").endsWith("+m0"));
    }

    /** Throws a fault unless a slot takes arguments of this kind. */
    static void checkKind(Form form, Slot slot, SlotValue argument, int column, Dialect dialect) {
        OperandKind kind = kindOf(slot, argument);
        if (!slot.takes(kind)) {
            throw new Fault(
                    column,
                    "this operand of " + form.name() + " cannot be " + kind.description + " on "
                            + dialect.gpu().processor(),
                    kind == OperandKind.LITERAL && slot.takes(OperandKind.INLINE)
                            ? "the inline constants are -16 to 64, 0.5, 1.0, 2.0 and 4.0 with either sign, and 1/(2 pi)"
                            : "");
        }
    }

    private static OperandKind kindOf(Slot slot, SlotValue argument) {
        if (argument instanceof SlotValue.Vector vector) {
            if (!slot.takes(OperandKind.VECTOR)) {
                return OperandKind.VECTOR;
            } else if (vector.number() >= Slot.LOW_VECTORS && !slot.takes(OperandKind.HIGH_VECTOR)) {
                return OperandKind.HIGH_VECTOR;
            }
            return vector.number() % 2 == 1 ? OperandKind.ODD_VECTOR : OperandKind.VECTOR;
        } else if (argument instanceof SlotValue.Constant constant) {
            return slot.type().code(constant) == ConstantType.LITERAL_CODE ? OperandKind.LITERAL : OperandKind.INLINE;
        }
        return ((SlotValue.Scalar) argument).kind();
    }
}
