package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.tree.MirLine;
import java.util.List;

/** Makes the instructions of a replacement, in the way of one pass. */
public interface Sink {
    /** A line with its values worked out. A result is the register that it must define, or the kind of a new one. */
    record Line(
            MirLine written, List<Destination> results, List<Operand> sources, int flags, List<MemOperand> accesses) {}

    /** Returns the registers that hold the results. */
    List<Reg> emit(Line line);

    /** Returns a sink that makes each line as it is written. Only constants are reused. */
    static Sink verbatim(Builder b) {
        return line -> {
            List<Reg> results = line.results.stream().map(b::regFor).toList();
            if (line.written.isConstant()) {
                constant(b, results.get(0), line.sources.get(0));
                return results;
            }
            Instr instr = b.detached(line.written.opcode()).setFlags(line.flags);
            results.forEach(instr::addDef);
            line.sources.forEach(instr::add);
            b.insert(instr.setMemOperands(line.accesses));
            return results;
        };
    }

    /** Emits a constant into every element. */
    static Reg constant(Builder b, Destination result, Operand value) {
        return value.kind() == Operand.Kind.FLOAT_CONSTANT
                ? b.floatConstant(result, value.floatConstant())
                : b.constant(result, value.intConstant());
    }
}
