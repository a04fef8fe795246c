package dev.gisel.api.internal;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.pass.PassContext;
import java.util.function.Consumer;

/** Ends a pass in the middle of a long step, once it is cancelled or its function has passed the memory limit. */
final class GrowthWatch implements Consumer<SourceLine> {
    private static final int INSTR_BYTES = 100;
    private static final int OPERAND_BYTES = 56;
    private static final int REG_BYTES = 56;

    /** More than a function gains for each operand that it makes room for. */
    private static final int MOST_BYTES_FOR_EACH_SLOT = 128;

    /** Measuring walks the function, so it waits until this share of the limit may have been added. */
    private static final int MEASURES_UP_TO_THE_LIMIT = 8;

    private final MachineFunction function;
    private final PassContext context;
    private final MemoryLimit limit;
    private long unmeasured;

    GrowthWatch(MachineFunction function, PassContext context, MemoryLimit limit) {
        this.function = function;
        this.context = context;
        this.limit = limit;
    }

    @Override
    public void accept(SourceLine growing) {
        context.pollCancellation();
        unmeasured += (long) MachineFunction.SLOTS_BETWEEN_REPORTS * MOST_BYTES_FOR_EACH_SLOT;
        if (unmeasured > limit.bytes() / MEASURES_UP_TO_THE_LIMIT) {
            unmeasured = 0;
            if (measure() > limit.bytes()) {
                throw limit.passedBy("with this instruction, the function '" + function.name() + "'", growing);
            }
        }
    }

    private long measure() {
        long bytes = (long) function.regs().size() * REG_BYTES;
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                bytes += INSTR_BYTES + (long) instr.operandCount() * OPERAND_BYTES;
            }
        }
        return bytes;
    }
}
