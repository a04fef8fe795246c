package dev.gisel.legalizer.internal.artifact;

import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_ALIGN;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_ZEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Rewriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** What the combines share while they work on one artifact. */
final class Site {
    /** Past this many readers of a value, waking them all for each one that joins them would take quadratic time. */
    private static final int CROWD = 256;

    final Rewriter b;

    /** Registers with a new definition, whose readers deserve another look. */
    final List<Reg> redefined = new ArrayList<>();

    private final BiConsumer<String, Instr> onCombine;

    Site(Rewriter rewriter, BiConsumer<String, Instr> onCombine) {
        this.b = rewriter;
        this.onCombine = onCombine;
    }

    /** Names the combine that is about to change things. */
    void begin(String name, Instr artifact) {
        onCombine.accept(name, artifact);
        b.replacing(artifact);
    }

    /** Makes the readers of a result read a value instead; by a copy if the two are not interchangeable. */
    void forward(Reg result, Reg value) {
        if (!isInterchangeable(result, value)) {
            redefined.add(
                    Kinds.agree(Kinds.of(result), Kinds.of(value)) ? b.copy(result, value) : b.bitcast(result, value));
            return;
        }
        List<Operand> uses = result.uses();
        result.replaceUsesWith(value);
        boolean crowded = isCrowded(value);
        if (!crowded) {
            redefined.add(value);
        }
        for (Operand use : uses) {
            use.instr().changed();
            if (crowded && handsOn(use.instr())) {
                redefined.add(use.instr().reg(0));
            }
        }
    }

    private static boolean isCrowded(Reg value) {
        Operand use = value.firstUse();
        for (int count = 0; use != null && count < CROWD; count++) {
            use = use.nextOfRegister();
        }
        return use != null;
    }

    /** Whether combines look through the instruction to its source. */
    static boolean handsOn(Instr instr) {
        return switch (instr.generic()) {
            case COPY, G_ASSERT_SEXT, G_ASSERT_ZEXT, G_ASSERT_ALIGN -> true;
            default -> false;
        };
    }

    private boolean isInterchangeable(Reg result, Reg value) {
        if (!result.isVirtual() || !value.isVirtual() || !Kinds.interchangeable(result, value)) {
            return false;
        }
        return result.regClass() != null
                ? result.regClass() == value.regClass()
                : result.bank() == null
                        || result.bank() == b.function().target().bankOf(value);
    }

    boolean supportsConstant(LLT type) {
        return b.isSupported(G_CONSTANT, type.element())
                && (!type.isVector() || b.isSupported(G_BUILD_VECTOR, type, type.element()));
    }

    static Reg unmerged(Instr unmerge) {
        return unmerge.reg(unmerge.operandCount() - 1);
    }

    static int resultIndex(Instr instr, Reg result) {
        int index = 0;
        while (instr.reg(index) != result) {
            index++;
        }
        return index;
    }
}
