package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.tree.MirLine;
import java.util.List;
import java.util.Objects;

/** The way of the combiners to emit a line: they fold and reuse, and a copy into a result puts the source in its place. */
public final class Combining implements Sink {
    private final Builder reusing;

    public Combining(Builder b) {
        this.reusing = b;
    }

    @Override
    public List<Reg> emit(Line line) {
        Opcode opcode = line.written().opcode();
        Builder b = line.written().marks().manners().contains(MirLine.Manner.FRESH)
                ? Builder.at(Objects.requireNonNull(reusing.insertionPoint()))
                : reusing;
        if (line.written().isConstant()) {
            return List.of(
                    Sink.constant(b, line.results().get(0), line.sources().get(0)));
        }
        if (opcode == Generic.COPY && line.results().get(0) instanceof Reg result) {
            return List.of(passOn(b, result, line.sources().get(0).reg()));
        }
        Instr made = b.build(opcode, line.results(), line.sources(), line.flags());
        return (line.accesses().isEmpty() ? made : made.setMemOperands(line.accesses())).results();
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
