package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import java.util.ArrayList;
import java.util.List;

/** Reductions of a vector to one value. Type 1 is the vector's. */
public final class Reductions {
    private Reductions() {}

    public static Generic[] opcodes() {
        return new Generic[] {
            G_VECREDUCE_ADD,
            G_VECREDUCE_MUL,
            G_VECREDUCE_AND,
            G_VECREDUCE_OR,
            G_VECREDUCE_XOR,
            G_VECREDUCE_SMIN,
            G_VECREDUCE_SMAX,
            G_VECREDUCE_UMIN,
            G_VECREDUCE_UMAX,
            G_VECREDUCE_FADD,
            G_VECREDUCE_FMUL,
            G_VECREDUCE_FMIN,
            G_VECREDUCE_FMAX,
            G_VECREDUCE_FMINIMUM,
            G_VECREDUCE_FMAXIMUM,
            G_VECREDUCE_SEQ_FADD,
            G_VECREDUCE_SEQ_FMUL
        };
    }

    static void define(ActionTable actions) {
        actions.fewerElements((b, instr, typeIndex, type) -> toElements(b, instr), opcodes())
                .lower(Reductions::toElements, opcodes());
    }

    private static Generic stepOf(Instr instr) {
        return switch (instr.generic()) {
            case G_VECREDUCE_FMIN -> G_FMINNUM;
            case G_VECREDUCE_FMAX -> G_FMAXNUM;
            default ->
                Generic.valueOf(instr.generic().name().replace("VECREDUCE_", "").replace("SEQ_", ""));
        };
    }

    /** Combines neighbours in a tree where the length and the opcode allow it, and else from first to last. */
    private static void toElements(Rewriter b, Instr instr) {
        Generic step = stepOf(instr);
        boolean inOrder = instr.explicitCount() == 3;
        Reg vector = instr.reg(inOrder ? 2 : 1);
        LLT type = vector.type().element();
        List<Reg> values = new ArrayList<>(Parts.splitEvenly(b, vector, type));
        if (inOrder) {
            values.add(0, instr.reg(1));
        }
        while (!inOrder && values.size() > 1 && TypeMath.isPow2(values.size())) {
            List<Reg> pairs = new ArrayList<>();
            for (int index = 0; index < values.size(); index += 2) {
                pairs.add(b.emit(step, type, values.get(index), values.get(index + 1)));
            }
            values = pairs;
        }
        Reg total = values.get(0);
        for (Reg value : values.subList(1, values.size())) {
            total = b.emit(step, type, total, value);
        }
        b.extOrTrunc(G_ANYEXT, instr.reg(0), total);
        instr.erase();
    }
}
