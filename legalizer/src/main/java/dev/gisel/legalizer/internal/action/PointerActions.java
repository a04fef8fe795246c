package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Generic.G_ATOMIC_CMPXCHG;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMIC_CMPXCHG_WITH_SUCCESS;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRMASK;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Retype;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;

/** The actions on pointer arithmetic, on casts between pointers and integers, and on atomics. */
final class PointerActions {
    private PointerActions() {}

    static void define(ActionTable actions) {
        actions.widen(onSource(2, G_SEXT), G_PTR_ADD)
                .widen(onSource(2, G_ZEXT), G_PTRMASK)
                .narrow(onSource(2, G_TRUNC), G_PTR_ADD, G_PTRMASK)
                .widen(onSource(1, G_ZEXT), G_INTTOPTR)
                .narrow(onSource(1, G_TRUNC), G_INTTOPTR)
                .widen(onResult(G_TRUNC), G_PTRTOINT)
                .narrow(onResult(G_ZEXT), G_PTRTOINT)
                .lower(PointerActions::compareAfterExchange, G_ATOMIC_CMPXCHG_WITH_SUCCESS);
    }

    private static Retype onSource(int operand, Generic conversion) {
        return (b, instr, typeIndex, type) -> {
            Refusal.unless(typeIndex == 1, "a pointer's size cannot change");
            b.convertSource(instr, operand, type, conversion);
            instr.changed();
        };
    }

    private static Retype onResult(Generic conversion) {
        return (b, instr, typeIndex, type) -> {
            Refusal.unless(typeIndex == 0, "a pointer's size cannot change");
            b.convertResult(instr, 0, type, conversion);
            instr.changed();
        };
    }

    private static void compareAfterExchange(Rewriter b, Instr instr) {
        Reg old = b.function().newReg(instr.reg(0));
        Reg expected = instr.reg(3);
        b.insert(b.detached(G_ATOMIC_CMPXCHG)
                .addDef(old)
                .addUse(instr.reg(2))
                .addUse(expected)
                .addUse(instr.reg(4))
                .setMemOperands(instr.memOperands()));
        b.compare(Comparison.EQ, instr.reg(1), old, expected);
        b.copy(instr.reg(0), old);
        instr.erase();
    }
}
