package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_BRCOND;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT_FOLD_BARRIER;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FREEZE;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Constants, undefined and frozen values, extensions, truncations, selects and conditional branches. */
final class ValueActions {
    private ValueActions() {}

    static void define(ActionTable actions) {
        actions.widen(ValueActions::widenConstant, G_CONSTANT, G_FCONSTANT)
                .narrow(ValueActions::narrowConstant, G_CONSTANT, G_FCONSTANT)
                .lower(ValueActions::asInteger, G_FCONSTANT)
                .widen(
                        ValueActions::widenCarrier,
                        G_IMPLICIT_DEF,
                        G_FREEZE,
                        G_CONSTANT_FOLD_BARRIER,
                        G_SELECT,
                        G_BRCOND)
                .bitcast(ValueActions::bitcastCarrier, G_IMPLICIT_DEF, G_FREEZE, G_CONSTANT_FOLD_BARRIER, G_SELECT)
                .narrow(ValueActions::narrowUndefined, G_IMPLICIT_DEF)
                .narrow(ValueActions::narrowCarrier, G_FREEZE, G_CONSTANT_FOLD_BARRIER, G_SELECT)
                .lower(ValueActions::selectByMask, G_SELECT)
                .narrow(ValueActions::narrowExtension, G_ANYEXT, G_ZEXT, G_SEXT)
                .narrow(ValueActions::narrowTruncation, G_TRUNC);
    }

    private static Bits bitsOf(Instr constant) {
        Operand value = constant.operand(1);
        return constant.is(G_CONSTANT)
                ? value.intConstant()
                : value.floatConstant().bits();
    }

    private static void asInteger(Rewriter b, Instr instr) {
        b.constant(instr.reg(0), bitsOf(instr));
        instr.erase();
    }

    private static void widenConstant(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Bits value = bitsOf(instr);
        instr.setOpcode(G_CONSTANT);
        instr.setOperand(
                1,
                Operand.of(value.width() % 8 == 0 ? value.sextOrTrunc(type.size()) : value.zextOrTrunc(type.size())));
        b.widenResult(instr, 0, type);
        instr.changed();
    }

    private static void narrowConstant(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Bits value = bitsOf(instr);
        List<Reg> pieces = new ArrayList<>();
        for (int offset = 0; offset < value.width(); offset += type.size()) {
            int size = Math.min(type.size(), value.width() - offset);
            pieces.add(
                    b.constant(size == type.size() ? type : Types.any(LLT.scalar(size)), value.extract(offset, size)));
        }
        Parts.join(b, instr.reg(0), pieces);
        instr.erase();
    }

    /** A carrier passes on one of its sources, whatever the bits mean. This is the index of the first. */
    private static int firstCarried(Instr instr) {
        return instr.is(G_SELECT) ? 2 : 1;
    }

    private static void widenCarrier(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 1 || instr.is(G_BRCOND)) {
            b.widenSource(instr, typeIndex, type, G_ZEXT);
        } else {
            convertCarried(b, instr, type, G_ANYEXT, G_TRUNC);
        }
        instr.changed();
    }

    private static void bitcastCarrier(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Refusal.unless(
                typeIndex == 0 && !(instr.is(G_SELECT) && instr.type(1).isVector()),
                "each element has its own condition");
        convertCarried(b, instr, type, G_BITCAST, G_BITCAST);
        instr.changed();
    }

    private static void convertCarried(Rewriter b, Instr instr, LLT type, Generic in, Generic out) {
        Refusal.unless(in == G_BITCAST || !instr.type(0).element().isPointer(), "pointers cannot be widened");
        for (int index = firstCarried(instr); index < instr.explicitCount(); index++) {
            b.convertSource(instr, index, type, in);
        }
        b.convertResult(instr, 0, type, out);
    }

    private static void narrowUndefined(Rewriter b, Instr instr, int typeIndex, LLT type) {
        LLT whole = instr.type(0);
        if (whole.isVector() || whole.size() % type.size() != 0) {
            b.anyext(instr.reg(0), b.undef(whole.withElement(type.element())));
        } else {
            b.merge(instr.reg(0), Collections.nCopies(whole.size() / type.size(), b.undef(type)));
        }
        instr.erase();
    }

    private static void narrowCarrier(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Refusal.unless(typeIndex == 0 && !instr.type(0).isVector(), "only a scalar result can be narrowed");
        List<List<Reg>> carried = new ArrayList<>();
        for (Reg source : instr.regs(firstCarried(instr), instr.explicitCount())) {
            boolean even = !instr.is(G_SELECT) && source.type().size() % type.size() == 0;
            carried.add(
                    even
                            ? b.unmerge(type, source)
                            : Parts.split(b, source, type).all());
        }
        List<Reg> pieces = new ArrayList<>();
        for (int index = 0; index < carried.get(0).size(); index++) {
            Reg first = carried.get(0).get(index);
            pieces.add(
                    instr.is(G_SELECT)
                            ? b.select(
                                    first.type(),
                                    instr.reg(1),
                                    first,
                                    carried.get(1).get(index))
                            : b.emit(instr.opcode(), first.type(), first));
        }
        Parts.join(b, instr.reg(0), pieces);
        instr.erase();
    }

    private static void selectByMask(Rewriter b, Instr instr) {
        LLT type = instr.type(0).withElementSize(instr.type(0).elementSize());
        LLT bit = instr.type(1).withElement(S1);
        Reg condition = instr.type(1) == bit ? instr.reg(1) : b.trunc(bit, instr.reg(1));
        Reg mask = b.extOrTrunc(G_SEXT, bit.withElement(type.element()), condition);
        mask = mask.type() == type ? mask : b.splat(type, mask);
        Reg ifTrue = b.and(type, b.cast(type, instr.reg(2)), mask);
        Reg ifFalse = b.and(type, b.cast(type, instr.reg(3)), b.not(type, mask));
        b.cast(instr.reg(0), b.or(type, ifTrue, ifFalse));
        instr.erase();
    }

    private static void narrowExtension(Rewriter b, Instr instr, int typeIndex, LLT type) {
        LLT result = instr.type(0);
        Refusal.unless(typeIndex == 0 && !result.isVector(), "only a scalar result can be narrowed");
        List<Reg> pieces = Parts.splitToCommon(b, instr.reg(1), type, result);
        Parts.joinLow(b, instr.reg(0), type, Parts.regroup(b, result, type, pieces, instr.generic()));
        instr.erase();
    }

    private static void narrowTruncation(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Refusal.unless(typeIndex == 1 && instr.type(1).isScalar(), "only a scalar source can be narrowed");
        List<Reg> pieces = Parts.split(b, instr.reg(1), type).all();
        int needed = TypeMath.ceilDiv(instr.type(0).size(), type.size());
        Refusal.unless(needed < pieces.size(), "its result reaches into the last part");
        b.extOrTrunc(
                G_ANYEXT,
                instr.reg(0),
                Parts.mergeOrOnly(b, LLT.scalar(needed * type.size()), pieces.subList(0, needed)));
        instr.erase();
    }
}
