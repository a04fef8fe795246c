package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** And, or, exclusive or, and sign extension within a register. */
final class Logic {
    private Logic() {}

    static void define(ActionTable actions) {
        actions.narrow(Logic::narrow, G_AND, G_OR, G_XOR)
                .bitcast(Logic::bitcast, G_AND, G_OR, G_XOR)
                .narrow(Logic::narrowSextInReg, G_SEXT_INREG)
                .lower(Logic::sextInRegByShifts, G_SEXT_INREG);
    }

    private static void narrow(Rewriter b, Instr instr, int typeIndex, LLT type) {
        List<Reg> lefts = Parts.split(b, instr.reg(1), type).all();
        List<Reg> rights = Parts.split(b, instr.reg(2), type).all();
        List<Reg> results = new ArrayList<>();
        for (int index = 0; index < lefts.size(); index++) {
            results.add(b.emit(instr.opcode(), lefts.get(index).type(), lefts.get(index), rights.get(index)));
        }
        Parts.join(b, instr.reg(0), results);
        instr.erase();
    }

    private static void bitcast(Rewriter b, Instr instr, int typeIndex, LLT type) {
        b.bitcastSource(instr, 1, type);
        b.bitcastSource(instr, 2, type);
        b.bitcastResult(instr, 0, type);
        instr.changed();
    }

    private static void narrowSextInReg(Rewriter b, Instr instr, int typeIndex, LLT type) {
        int kept = (int) instr.imm(2);
        int size = type.size();
        if (kept < size) {
            b.narrowSource(instr, 1, type);
            b.convertResult(instr, 0, type, G_SEXT);
            instr.changed();
            return;
        }
        if (instr.type(0).size() % size != 0) {
            b.require(Correction.MORE_ARITHMETIC);
            b.retype(
                    Action.WIDEN,
                    instr,
                    0,
                    LLT.scalar(TypeMath.roundUp(instr.type(0).size(), size)));
            return;
        }
        List<Reg> parts = new ArrayList<>(Parts.splitEvenly(b, instr.reg(1), type));
        int top = (kept - 1) / size;
        if (kept % size != 0) {
            parts.set(top, b.sextInReg(type, parts.get(top), kept % size));
        }
        if (top + 1 < parts.size()) {
            Reg sign = b.ashr(type, parts.get(top), b.constant(type, size - 1));
            Collections.fill(parts.subList(top + 1, parts.size()), sign);
        }
        b.merge(instr.reg(0), parts);
        instr.erase();
    }

    private static void sextInRegByShifts(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        Reg spare = b.constant(type, type.elementSize() - instr.imm(2));
        b.ashr(instr.reg(0), b.shl(type, instr.reg(1), spare), spare);
        instr.erase();
    }
}
