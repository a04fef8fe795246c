package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.tree.MirLine;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The way of the combiners to emit a line: they fold and reuse, and a copy into a result puts the source in its place. */
public final class Combining implements Sink {
    /** Keeps the search for a copy constant in cost. */
    private static final int MOST_READERS = 64;

    private final Builder reusing;

    public Combining(Builder b) {
        this.reusing = b;
    }

    @Override
    public List<Reg> emit(Line line) {
        Opcode opcode = line.written().opcode();
        boolean isFresh = line.written().marks().manners().contains(MirLine.Manner.FRESH);
        Builder b = isFresh ? Builder.at(Objects.requireNonNull(reusing.insertionPoint())) : reusing;
        if (line.written().isConstant()) {
            return List.of(
                    Sink.constant(b, line.results().get(0), line.sources().get(0)));
        }
        if (opcode == Generic.COPY && !isFresh && line.results().get(0) instanceof Reg result) {
            return List.of(passOn(b, result, line.sources().get(0).reg()));
        }
        if (opcode == Generic.COPY && !isFresh) {
            Reg held = holder(b, line.sources().get(0).reg(), line.results().get(0));
            if (held != null) {
                return List.of(held);
            }
        }
        Instr made = b.build(opcode, line.results(), line.sources(), line.flags());
        return (line.accesses().isEmpty() ? made : made.setMemOperands(line.accesses())).results();
    }

    /** Returns a register of the wanted kind that holds the value already. Of a constant's copies, the oldest serves. */
    private static @Nullable Reg holder(Builder b, Reg value, Destination wanted) {
        if (!(wanted instanceof Bank.Typed typed)) {
            return Builder.typeOf(wanted) == value.type() ? value : null;
        }
        Target target = b.function().target();
        Reg origin = Producers.constantOf(value, true) == null ? value : Producers.origin(value, true);
        if (target.bankOf(origin) == typed.bank()) {
            return origin;
        }
        Instr place = Objects.requireNonNull(b.insertionPoint());
        Operand use = origin.firstUse();
        for (int count = 0; use != null && count < MOST_READERS; count++, use = use.nextOfRegister()) {
            Instr copy = use.instr();
            if (copy.is(Generic.COPY)
                    && Producers.copied(copy.reg(0)) == origin
                    && target.bankOf(copy.reg(0)) == typed.bank()
                    && (copy.block() == place.block()
                            ? copy.isBefore(place)
                            : copy.block() == b.function().entry())) {
                return copy.reg(0);
            }
        }
        return target.bankOf(value) == typed.bank() ? value : null;
    }

    /** Makes the readers of a result read another value; through a copy, if they need the result's bank, class or kind. */
    public static Reg passOn(Builder b, Reg result, Reg value) {
        if (!standsFor(value, result)) {
            return result.type() == value.type()
                            && !Kinds.agree(Kinds.of(result), Kinds.of(value))
                            && b.function().release().hasKinds()
                    ? b.bitcast(result, value)
                    : b.copy(result, value);
        }
        // The value takes the result's kind. That changes no meaning, unless one of them is bf16.
        if (Kinds.of(result).kind() != LLT.Kind.BFLOAT && Kinds.of(value).kind() != LLT.Kind.BFLOAT) {
            value.setType(Kinds.of(result));
        }
        for (Operand use : result.uses()) {
            use.setReg(value);
            use.instr().changed();
        }
        return value;
    }

    /** Whether the readers of a result can read a value as it is. */
    public static boolean standsFor(Reg value, Reg result) {
        return value.isVirtual()
                && result.type() == value.type()
                && Kinds.agree(Kinds.of(result), Kinds.of(value))
                && ((result.bank() == null && result.regClass() == null)
                        || (result.bank() == value.bank() && result.regClass() == value.regClass()));
    }
}
