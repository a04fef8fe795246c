package dev.gisel.semantics.internal.reduce.r600;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.r600.R600Facts;
import dev.gisel.gmir.internal.r600.R600Part;
import dev.gisel.semantics.internal.reduce.ReductionTarget;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** On R600 every value comes and goes in a temporary. */
public final class R600Reduction implements ReductionTarget, R600Part {
    @Override
    public boolean steersLanes(Instr instr) {
        return false;
    }

    @Override
    public Stream<Reg> ports(boolean isUniform, int dwords) {
        return dwords == 3 || dwords > 4
                ? Stream.empty()
                : IntStream.range(0, R600Facts.PAIRED_TEMPORARIES)
                        .mapToObj(number -> R600Facts.temporary(4 * number, dwords));
    }
}
