package dev.gisel.semantics.internal.reduce.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.semantics.internal.reduce.ReductionTarget;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

public final class AmdgpuReduction implements ReductionTarget {
    private static final Pattern STEERING =
            Pattern.compile("llvm\\.amdgcn\\.(if|else|if\\.break|loop|end\\.cf)|SI_(IF|ELSE|IF_BREAK|LOOP|END_CF)");

    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }

    @Override
    public boolean steersLanes(Instr instr) {
        return STEERING.matcher(instr.intrinsic() == null ? instr.opcode().name() : instr.intrinsicName())
                .matches();
    }

    /** The scalar registers that are left out hold the stack's descriptor and pointers, and the return address. */
    @Override
    public Stream<Reg> ports(boolean isUniform, int dwords) {
        IntStream firsts = isUniform
                ? IntStream.concat(IntStream.rangeClosed(4, 30 - dwords), IntStream.rangeClosed(36, 96 - dwords))
                : IntStream.rangeClosed(0, 256 - dwords);
        int alignment = dwords == 1 ? 1 : isUniform && dwords > 2 ? 4 : 2;
        return firsts.filter(first -> first % alignment == 0)
                .mapToObj(first -> new Span(isUniform ? "sgpr" : "vgpr", 32 * first, 32 * dwords))
                .flatMap(span -> Stream.ofNullable(Registers.at(span)));
    }
}
