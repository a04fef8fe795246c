package dev.gisel.legalizer.internal.user;

import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A line of MIR in a rule, whose types and constants are expressions. */
record MirLine(Place place, List<Register> results, int flags, Opcode opcode, List<Source> sources) {
    sealed interface Source {}

    /** The type is null where it is not written. */
    record Register(Place place, String name, @Nullable Expr type) implements Source {}

    /** An immediate, or a constant's value, whose width is 0 unless it is written as in {@code i32 1}. */
    record Numeral(Expr value, int width) implements Source {}

    /** A predicate, an intrinsic or a floating-point constant. */
    record Fixed(Operand operand) implements Source {}

    /** Returns the results, then the registers that are read. */
    List<Register> registers() {
        List<Register> registers = new ArrayList<>(results);
        for (Source source : sources) {
            if (source instanceof Register register) {
                registers.add(register);
            }
        }
        return registers;
    }

    /** Returns its immediates, or the value of its constant. */
    List<Expr> numbers() {
        return sources.stream()
                .filter(Numeral.class::isInstance)
                .map(source -> ((Numeral) source).value)
                .toList();
    }

    MirLine withZeros() {
        List<Source> zeros = sources.stream()
                .map(source -> source instanceof Numeral number ? new Numeral(Expr.literal(0), number.width) : source)
                .toList();
        return new MirLine(place, results, flags, opcode, zeros);
    }

    /** Returns the register at an index of the instruction's operands, if one is there. */
    @Nullable
    Register registerAt(int index) {
        if (index < results.size()) {
            return results.get(index);
        }
        int at = index - results.size();
        return at < sources.size() && sources.get(at) instanceof Register register ? register : null;
    }

    /** Emits the instruction as it is written, and binds its new results. A memory access takes the given operands. */
    void emit(Builder b, Bindings in, List<MemOperand> accesses) {
        for (Register register : registers()) {
            Expr type = register.type;
            Reg reg = in.registers.get(register.name);
            if (reg == null) {
                reg = b.function().newReg(Objects.requireNonNull(type).type(in));
                in.registers.put(register.name, reg);
            }
            if (type != null && type.type(in) != reg.type()) {
                throw new InputError(
                        place.line(),
                        "type mismatch: %" + register.name + " is " + reg.type() + ", not " + type.type(in));
            }
        }
        if (opcode == G_CONSTANT
                && results.size() == 1
                && sources.size() == 1
                && sources.get(0) instanceof Numeral value) {
            Reg result = reg(results.get(0), in);
            int width = result.type().elementSize();
            if (value.width != 0 && value.width != width) {
                throw new InputError(place.line(), "type mismatch: an i" + value.width + " is no " + result.type());
            }
            b.constant(result, Bits.of(width, value.value.number(in)));
            return;
        }
        Instr instr = b.detached(opcode).setFlags(flags);
        results.forEach(result -> instr.addDef(reg(result, in)));
        for (Source source : sources) {
            instr.add(
                    source instanceof Register register
                            ? Operand.use(reg(register, in))
                            : source instanceof Numeral number
                                    ? Operand.imm(number.value.number(in).longValue())
                                    : ((Fixed) source).operand.copy());
        }
        b.insert(touchesMemory() ? instr.setMemOperands(accesses) : instr);
    }

    boolean touchesMemory() {
        return opcode.info().is(OpcodeInfo.Trait.MAY_LOAD) || opcode.info().is(OpcodeInfo.Trait.MAY_STORE);
    }

    private static Reg reg(Register register, Bindings in) {
        return Objects.requireNonNull(in.registers.get(register.name));
    }
}
