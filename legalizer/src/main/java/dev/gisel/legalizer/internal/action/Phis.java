package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_PHI;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Phis. Each incoming value is changed at the end of the block from which it comes. */
final class Phis {
    private Phis() {}

    static void define(ActionTable actions) {
        actions.widen((b, phi, typeIndex, type) -> convert(b, phi, type, G_ANYEXT, G_TRUNC), G_PHI)
                .bitcast((b, phi, typeIndex, type) -> convert(b, phi, type, G_BITCAST, G_BITCAST), G_PHI)
                .moreElements(Phis::pad, G_PHI)
                .narrow(Phis::split, G_PHI)
                .fewerElements(Phis::split, G_PHI);
    }

    private static void moveToEdge(Rewriter b, Instr phi, int valueIndex) {
        Block from = phi.operand(valueIndex + 1).block();
        b.moveTo(from, from.firstTerminator());
    }

    private static void convert(Rewriter b, Instr phi, LLT type, Generic in, Generic out) {
        for (int index = 1; index < phi.operandCount(); index += 2) {
            moveToEdge(b, phi, index);
            b.convertSource(phi, index, type, in);
        }
        b.convertResult(phi, 0, type, out);
        phi.changed();
    }

    private static void pad(Rewriter b, Instr phi, int typeIndex, LLT type) {
        for (int index = 1; index < phi.operandCount(); index += 2) {
            moveToEdge(b, phi, index);
            b.padSource(phi, index, type);
        }
        b.padResult(phi, 0, type);
        phi.changed();
    }

    private static void split(Rewriter b, Instr phi, int typeIndex, LLT type) {
        LLT whole = phi.type(0);
        Refusal.unless(phi.operandCount() > 1, "it has no incoming values");
        Refusal.unless(
                !whole.isVector() || whole.element() == type.element().plain(),
                "a vector's elements cannot be narrowed");
        List<List<Reg>> incoming = new ArrayList<>();
        for (int index = 1; index < phi.operandCount(); index += 2) {
            moveToEdge(b, phi, index);
            Reg value = phi.reg(index);
            incoming.add(
                    whole.isVector()
                            ? Parts.splitVector(b, value, type.count())
                            : Parts.split(b, value, type).all());
        }
        b.before(phi);
        List<Reg> pieces = new ArrayList<>();
        for (Reg model : incoming.get(0)) {
            Instr part = b.instr(G_PHI).addDef(b.regFor(Kinds.of(model)));
            for (int edge = 0; edge < incoming.size(); edge++) {
                part.addUse(incoming.get(edge).get(pieces.size()))
                        .add(phi.operand(2 + 2 * edge).copy());
            }
            pieces.add(part.reg(0));
        }
        Parts.join(b.moveBehind(phi), phi.reg(0), pieces);
        phi.erase();
    }
}
