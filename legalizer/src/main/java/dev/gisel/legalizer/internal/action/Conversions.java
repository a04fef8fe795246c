package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_FRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_LLRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_LRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_LLROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_LROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_UITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;

/** Conversions between floating-point formats, and between them and integers. */
final class Conversions {
    private Conversions() {}

    static void define(ActionTable actions) {
        actions.widen(Conversions::widenToFloat, G_SITOFP, G_UITOFP)
                .lower(Conversions::lowerBoolean, G_SITOFP, G_UITOFP)
                .widen(
                        Conversions::widenToInteger,
                        G_FPTOSI,
                        G_FPTOUI,
                        G_LROUND,
                        G_LLROUND,
                        G_INTRINSIC_LRINT,
                        G_INTRINSIC_LLRINT)
                .widen(FloatToInteger::widenSaturating, G_FPTOSI_SAT, G_FPTOUI_SAT)
                .narrow(Conversions::narrowFromHalf, G_FPTOSI, G_FPTOUI)
                .lower(FloatToInteger::byFields, G_FPTOSI, G_FPTOUI)
                .lower(FloatToInteger::saturating, G_FPTOSI_SAT, G_FPTOUI_SAT)
                .lower(Conversions::roundThenConvert, G_LROUND, G_LLROUND, G_INTRINSIC_LRINT, G_INTRINSIC_LLRINT)
                .narrow(Conversions::extendInTwoSteps, G_FPEXT)
                .lower(DoubleToHalf::lower, G_FPTRUNC);
    }

    private static void widenToFloat(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 0) {
            b.convertResult(instr, 0, type, G_FPTRUNC);
        } else {
            b.widenSource(instr, 1, type, instr.is(G_SITOFP) ? G_SEXT : G_ZEXT);
        }
        instr.changed();
    }

    private static void lowerBoolean(Rewriter b, Instr instr) {
        Refusal.unless(instr.type(1).elementSize() == 1, "only a boolean converts without an instruction for it");
        new FloatOps(b, instr.reg(0), Flags.NONE).select(instr.reg(1), instr.is(G_SITOFP) ? -1 : 1, 0);
        instr.erase();
    }

    private static void widenToInteger(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 0) {
            b.widenResult(instr, 0, type);
        } else {
            b.widenSource(instr, 1, type, G_FPEXT);
        }
        instr.changed();
    }

    /** The largest half is 65504, which takes 16 bits and a sign. */
    private static void narrowFromHalf(Rewriter b, Instr instr, int typeIndex, LLT type) {
        boolean signed = instr.is(G_FPTOSI);
        Refusal.unless(
                typeIndex == 0 && instr.type(1).element() == S16 && type.elementSize() >= (signed ? 17 : 16),
                "not every value of the source fits the narrower result");
        b.convertResult(instr, 0, type, signed ? G_SEXT : G_ZEXT);
        instr.changed();
    }

    private static void roundThenConvert(Rewriter b, Instr instr) {
        Generic rounding = instr.is(G_LROUND) || instr.is(G_LLROUND) ? G_INTRINSIC_ROUND : G_FRINT;
        b.emit(G_FPTOSI, instr.reg(0), b.emit(rounding, instr.type(1), instr.reg(1)));
        instr.erase();
    }

    private static void extendInTwoSteps(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Refusal.unless(typeIndex == 0, "a floating-point number cannot be split");
        b.convertResult(instr, 0, type, G_FPEXT);
        instr.changed();
    }
}
