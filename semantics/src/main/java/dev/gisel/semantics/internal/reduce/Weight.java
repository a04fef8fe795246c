package dev.gisel.semantics.internal.reduce;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;

/** How much of a function there is to read. Each step of a reduction lowers it, or else shortens the text, so it ends. */
final class Weight {
    private static final long LINE = 100_000;

    /** An operation is worth giving up for the few lines that stand in for it. */
    private static final long OPERATION = 4 * LINE;

    private Weight() {}

    static long of(MachineFunction function) {
        long weight = LINE * function.blocks().size();
        for (Instr instr : Workpiece.instrsOf(function)) {
            weight += isGlue(instr) ? LINE : OPERATION;
            for (Operand operand : instr.operands()) {
                weight += of(operand);
            }
        }
        return weight;
    }

    private static long of(Operand operand) {
        if (operand.isVirtualReg()) {
            return operand.reg().type().isValid()
                    ? 1_000L * Retyping.oddness(operand.reg().type())
                    : 0;
        }
        // An argument says more than a constant that happens to do as well.
        return operand.isReg()
                ? operand.reg().span().offset() / Integer.SIZE
                : operand.kind() == Operand.Kind.INT_CONSTANT || operand.kind() == Operand.Kind.FLOAT_CONSTANT
                        ? 500
                        : 0;
    }

    /** Whether it only brings a value in, or out, or into shape. */
    static boolean isGlue(Instr instr) {
        return switch (instr.generic()) {
            case COPY,
                    G_CONSTANT,
                    G_FCONSTANT,
                    G_IMPLICIT_DEF,
                    G_TRUNC,
                    G_ZEXT,
                    G_SEXT,
                    G_ANYEXT,
                    G_BITCAST,
                    G_INTTOPTR,
                    G_PTRTOINT,
                    G_BUILD_VECTOR,
                    G_MERGE_VALUES,
                    G_UNMERGE_VALUES,
                    G_BR -> true;
            default -> false;
        };
    }
}
