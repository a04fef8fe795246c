package dev.gisel.mc.internal.amdgpu;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Tries to make a statement an instruction of one form. */
final class Fitting {
    private final Statement statement;
    private final Form form;
    private final Shape shape;
    private final Dialect dialect;
    private final List<SlotValue> arguments = new ArrayList<>();
    private final MutableIntList columns = new IntArrayList();
    private long switches;

    /** The bits that a suffix {@code .l} or {@code .h} has decided. */
    private long decidedHalves;

    private @Nullable Fault warning;

    /** Throws a fault if the statement does not fit. */
    Fitting(Statement statement, Form form, Dialect dialect) {
        this.statement = statement;
        this.form = form;
        this.shape = form.shape();
        this.dialect = dialect;
        switches = shape.preset();
        placeOperands();
        applySettings();
    }

    /** Returns the instruction, unless its operands break a restriction together. */
    AluInstruction instruction() {
        AluInstruction instruction = new AluInstruction(form, arguments, arguments, switches, false);
        Restrictions.check(instruction, columns::get, dialect);
        return instruction;
    }

    @Nullable
    Fault warning() {
        return warning;
    }

    private void placeOperands() {
        Iterator<Statement.Written> operands = statement.operands().iterator();
        boolean omitsVcc = shape.hasTacitVcc()
                && statement.operands().size() < shape.slots().size();
        for (Slot slot : shape.slots()) {
            if (omitsVcc && slot.role() == Slot.Role.VCC) {
                arguments.add(dialect.vcc());
                columns.add(statement.mnemonic().column());
                continue;
            }
            if (!operands.hasNext()) {
                throw wrongCount(
                        statement.settings().isEmpty()
                                ? statement.endColumn()
                                : statement.settings().get(0).token().column());
            }
            Statement.Written written = operands.next();
            boolean isForced = written.argument() instanceof SlotValue.Constant constant && constant.isForced();
            boolean followsTacitVcc = omitsVcc && arguments.contains(dialect.vcc());
            if (followsTacitVcc && (isForced || written.isNegated() || written.isAbsolute())) {
                throw new Fault(
                        written.column(),
                        "before this operand, " + dialect.vcc().name() + " cannot be left out");
            }
            if (isForced && siblings().noneMatch(other -> other.encoding().isLong())) {
                throw new Fault(
                        written.column(), "this use of lit is not supported", form.name() + " takes plain numbers");
            }
            arguments.add(argument(slot, written));
            columns.add(written.column());
        }
        if (operands.hasNext()) {
            throw wrongCount(operands.next().column());
        }
    }

    private Fault wrongCount(int column) {
        return new Fault(column, form.name() + " has " + shape.slots().size() + " operands on " + processor());
    }

    private String processor() {
        return dialect.gpu().processor();
    }

    private SlotValue argument(Slot slot, Statement.Written written) {
        // A short encoding has no bits for a sign, so that goes into the constant.
        boolean folds = !form.encoding().isLong()
                && written.argument() instanceof SlotValue.Constant
                && (written.isNegated() || written.isAbsolute())
                && hasSignInLongForm(slot)
                && slot.type().isFloat()
                && (written.isFloat() || slot.type() != ConstantType.F64);
        if (!folds) {
            turnOn(written.isNegated(), slot.negation(), "be negated", written);
            turnOn(written.isAbsolute(), slot.absolute(), "have an absolute value", written);
        }
        SlotValue argument = written.argument();
        boolean fits =
                switch (slot.role()) {
                    case VCC ->
                        argument instanceof SlotValue.Scalar scalar
                                && scalar.name().equals(dialect.vcc().name());
                    case LITERAL -> argument instanceof SlotValue.Constant;
                    case ATTRIBUTE -> argument instanceof SlotValue.Named named && named.isAttribute();
                    case PARAMETER -> argument instanceof SlotValue.Named named && !named.isAttribute();
                    case VALUE -> !(argument instanceof SlotValue.Named);
                };
        if (!fits) {
            throw new Fault(
                    written.column(), "expected " + wanted(slot), slot.role() == Slot.Role.VCC ? waveHint() : "");
        }
        if (argument instanceof SlotValue.Constant constant) {
            argument = constant(slot, constant, written, folds);
        }
        if (slot.role() != Slot.Role.VALUE) {
            return argument;
        }
        Restrictions.checkKind(form, slot, argument, written.column(), dialect);
        return sized(slot, argument, written.column());
    }

    private Stream<Form> siblings() {
        return dialect.forms(Form.withoutSuffix(form.name())).stream();
    }

    private boolean hasSignInLongForm(Slot slot) {
        return siblings()
                .flatMap(other -> other.shape().slots().stream())
                .anyMatch(other -> other.negation() != 0
                        && other.field().name().equals(slot.field().name()));
    }

    private String wanted(Slot slot) {
        return switch (slot.role()) {
            case VCC -> dialect.vcc().name();
            case LITERAL -> "a number";
            case ATTRIBUTE -> "an attribute, such as attr0.x";
            case PARAMETER -> "p10, p20 or p0";
            case VALUE -> "a register or a number";
        };
    }

    private String waveHint() {
        return dialect.gpu().generation() < 10
                ? ""
                : "a lane mask has " + dialect.gpu().waveSize() + " bits here; -mattr=+wavefrontsize"
                        + (dialect.gpu().isWave32() ? 64 : 32) + " changes that";
    }

    private void turnOn(boolean isAsked, long bit, String what, Statement.Written written) {
        if (isAsked && bit == 0) {
            throw new Fault(
                    written.column(),
                    "this operand of " + form.name() + " cannot " + what + " on " + processor(),
                    shape.indexOf("neg_lo") < 0 ? "" : "the halves of a pair are negated with neg_lo and neg_hi");
        }
        switches |= isAsked ? bit : 0;
    }

    private SlotValue constant(Slot slot, SlotValue.Constant number, Statement.Written written, boolean folds) {
        ConstantType type = slot.type();
        long signed = folds
                ? ConstantType.F64.withSign(number.value(), written.isAbsolute(), written.isNegated())
                : number.value();
        OptionalLong read = written.isFloat()
                ? type.ofFloat(Double.longBitsToDouble(signed), number.isForced())
                : type.ofInteger(number.value(), number.isForced() || slot.role() == Slot.Role.LITERAL);
        if (read.isEmpty()) {
            throw new Fault(
                    written.column(),
                    "this number does not fit a " + type.bits + "-bit operand"
                            + (type.bits == Long.SIZE ? ", whose literal has 32 bits" : ""));
        }
        long value = read.getAsLong();
        boolean hasSign = written.isAbsolute() || written.isNegated();
        boolean isHighWord = type == ConstantType.F64
                && !written.isFloat()
                && (number.isForced() || type.inlineCode(number.value()) < 0);
        if (isHighWord && (hasSign || slot.bits() != Long.SIZE)) {
            throw new Fault(written.column(), "the high bits of a double cannot stand here", "write it as a float");
        }
        if (folds && !written.isFloat()) {
            value = type.withSign(value, written.isAbsolute(), written.isNegated());
        }
        if (type == ConstantType.F64
                && written.isFloat()
                && (int) value != 0
                && (number.isForced() || type.inlineCode(value) < 0)) {
            warning = new Fault(
                    written.column(), "the low 32 bits of this double are lost, as a literal has only the high ones");
            value = type.ofLiteral(type.literal(value));
        }
        return new SlotValue.Constant(value, number.isForced());
    }

    private SlotValue sized(Slot slot, SlotValue argument, int column) {
        if (argument instanceof SlotValue.Vector vector) {
            if (vector.bits() != slot.bits()) {
                throw wrongSize(
                        slot.bits(),
                        column,
                        vector.bits() == Short.SIZE
                                        && dialect.gpu().generation() >= 11
                                        && !dialect.gpu().usesTrue16()
                                ? "-mattr=+real-true16 gives names to halves"
                                : "");
            }

            decidedHalves |= slot.high();
            switches |= vector.isHigh() ? slot.high() : 0;
        } else if (argument instanceof SlotValue.Scalar scalar) {
            SlotValue.Scalar sized = dialect.scalar(scalar.code(), slot.scalarBits());
            if (sized == null || !sized.name().equals(scalar.name())) {
                throw wrongSize(
                        slot.scalarBits(),
                        column,
                        slot.takes(OperandKind.VECTOR) || slot.takes(OperandKind.INLINE) ? "" : waveHint());
            }
            return sized;
        }
        return argument;
    }

    private Fault wrongSize(int bits, int column, String hint) {
        return new Fault(column, "this operand of " + form.name() + " has " + bits + " bits", hint);
    }

    private void applySettings() {
        int next = 0;
        for (Statement.Setting setting : statement.settings()) {
            int column = setting.token().column();
            String name = setting.name();
            int index = shape.indexOf(name);
            if (index < 0) {
                String lacked = name.equals("omod") ? "output modifier" : name;
                throw new Fault(column, form.name() + " has no " + lacked + " on " + processor());
            }
            if (index < next) {
                throw new Fault(
                        column,
                        "'" + setting.token().text() + "' is repeated or out of order",
                        "the order is "
                                + shape.modifiers().stream().map(Modifier::name).collect(Collectors.joining(", ")));
            }
            next = index + 1;
            apply(shape.modifiers().get(index), setting.value(), column);
        }
    }

    private void apply(Modifier modifier, int value, int column) {
        long bits = modifier.bitsOf(value);
        boolean selectsHalves = modifier.name().equals("op_sel");
        if (value != (selectsHalves ? shape.writtenHalves(modifier.in(bits)) : modifier.in(bits))) {
            int allowed = modifier.in(-1);
            throw new Fault(
                    column,
                    form.name() + " cannot have this " + modifier.name() + " on " + processor(),
                    "with all its bits set, it is "
                            + modifier.text(selectsHalves ? shape.writtenHalves(allowed) : allowed));
        }
        if (selectsHalves && value != 0 && ((bits ^ switches) & decidedHalves) != 0) {
            throw new Fault(column, "op_sel disagrees with the halves that .l and .h name");
        }
        switches = (switches & (~modifier.mask() | decidedHalves)) | bits;
    }
}
