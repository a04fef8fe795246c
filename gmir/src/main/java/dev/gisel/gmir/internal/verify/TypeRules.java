package dev.gisel.gmir.internal.verify;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.List;
import java.util.stream.Collectors;

/** Checks that the types of a generic instruction fit each other. Its operands already have the right kinds. */
final class TypeRules {
    private final Instr instr;

    private TypeRules(Instr instr) {
        this.instr = instr;
    }

    static void check(Instr instr) {
        if (instr.is(Generic.COPY)) {
            checkCopy(instr);
        } else if (instr.isGeneric() && instr.opcode() instanceof Generic) {
            TypeRules rules = new TypeRules(instr);
            rules.checkTypeIndices();
            rules.checkOpcode();
        }
        if (instr.function().release().hasKinds()) {
            checkKinds(instr);
        }
    }

    private static void checkKinds(Instr instr) {
        for (int index = 1; index < instr.explicitCount(); index++) {
            int partner = Kinds.partnerOf(instr, index);
            if (partner >= 0 && !Kinds.agree(Kinds.of(instr.reg(partner)), Kinds.of(instr.reg(index)))) {
                throw Verifier.fault(
                        instr,
                        instr.reg(index),
                        "type mismatch: " + instr.reg(index).asWritten() + " is " + Kinds.of(instr.reg(index))
                                + ", but " + instr.reg(partner).asWritten() + " is " + Kinds.of(instr.reg(partner)),
                        "G_BITCAST joins the kinds of one size");
            }
        }
    }

    private static void checkCopy(Instr copy) {
        Reg to = copy.reg(0);
        Reg from = copy.reg(1);
        boolean bothTyped = to.type().isValid() && from.type().isValid();
        if (bothTyped && to.type() != from.type()) {
            throw Verifier.fault(
                    copy, from, "type mismatch: COPY cannot turn " + from.type() + " into " + to.type(), "");
        }
        // A boolean may be copied to or from a register of any size, such as a lane mask.
        LLT type = to.type().isValid() ? to.type() : from.type();
        boolean whole = copy.operand(0).subReg() == null && copy.operand(1).subReg() == null;
        if (type.size() > 16 && whole && to.size() != from.size() && Math.min(to.size(), from.size()) > 1) {
            throw Verifier.fault(
                    copy, from, "size mismatch: COPY cannot turn " + from.size() + " bits into " + to.size(), "");
        }
    }

    private boolean differInKind() {
        return instr.function().release().hasKinds() && Kinds.of(instr.reg(0)) != Kinds.of(instr.reg(1));
    }

    private void checkTypeIndices() {
        List<OpcodeInfo.OperandInfo> declared = instr.info().operands();
        for (int index = 1; index < declared.size() && !instr.is(Generic.G_UNMERGE_VALUES); index++) {
            for (int earlier = 0; earlier < index && declared.get(index).typeIndex() >= 0; earlier++) {
                if (declared.get(earlier).typeIndex() == declared.get(index).typeIndex()) {
                    same(earlier, index);
                }
            }
        }
    }

    private void checkOpcode() {
        LLT result = instr.operandCount() > 0 && instr.operand(0).isReg() ? type(0) : LLT.NONE;
        switch (instr.generic()) {
            case G_CONSTANT ->
                need(
                        !result.isVector()
                                && result.size()
                                        == instr.operand(1).intConstant().width(),
                        "a scalar result as wide as its constant");
            case G_FCONSTANT ->
                need(
                        !result.isVector()
                                && result.size()
                                        == instr.operand(1)
                                                .floatConstant()
                                                .format()
                                                .size(),
                        "a scalar result as wide as its constant");
            case G_ANYEXT, G_ZEXT, G_SEXT, G_FPEXT ->
                need(
                        elementwise(0, 1) && result.size() > type(1).size() && noPointers(),
                        "a result with as many elements as its source, and wider");
            case G_TRUNC, G_FPTRUNC ->
                need(
                        elementwise(0, 1) && result.size() < type(1).size() && noPointers(),
                        "a result with as many elements as its source, and narrower");
            case G_FPTOSI,
                    G_FPTOUI,
                    G_SITOFP,
                    G_UITOFP,
                    G_FPTOSI_SAT,
                    G_FPTOUI_SAT,
                    G_CTLZ,
                    G_CTTZ,
                    G_CTLZ_ZERO_UNDEF,
                    G_CTTZ_ZERO_UNDEF,
                    G_CTPOP,
                    G_IS_FPCLASS,
                    G_SCMP,
                    G_UCMP ->
                need(elementwise(0, 1) && !pointers(0), "a result with as many elements as its source, and no pointer");
            case G_SHL, G_LSHR, G_ASHR, G_ROTL, G_ROTR -> need(elementwise(0, 2), "an amount for each element");
            case G_BITCAST ->
                need(
                        result.size() == type(1).size()
                                && (result != type(1) || differInKind())
                                && result.isPointer() == type(1).isPointer(),
                        "two types of one size, both pointers or neither");
            case G_INTTOPTR ->
                need(elementwise(0, 1) && pointers(0) && !pointers(1), "an integer source and a pointer result");
            case G_PTRTOINT ->
                need(elementwise(0, 1) && !pointers(0) && pointers(1), "a pointer source and an integer result");
            case G_ADDRSPACE_CAST ->
                need(
                        elementwise(0, 1) && pointers(0) && pointers(1) && result != type(1),
                        "pointers into two address spaces");
            case G_PTR_ADD, G_PTRMASK ->
                need(pointers(0) && !pointers(2) && elementwise(0, 2), "a pointer and an integer");
            case G_ICMP, G_FCMP -> need(elementwise(0, 2), "a result with as many elements as its sources");
            case G_SELECT -> need(!type(1).isVector() || elementwise(0, 1), "one condition, or one for each element");
            case G_SEXT_INREG ->
                need(instr.imm(2) >= 1 && instr.imm(2) < result.elementSize(), "a bit count from 1 to below the width");
            case G_EXTRACT ->
                need(
                        result.size() < type(1).size() && fits(instr.imm(2), result, type(1)),
                        "a result that lies within its source");
            case G_INSERT ->
                need(
                        type(2).size() < result.size() && fits(instr.imm(3), type(2), result),
                        "a part that lies within its result");
            case G_EXTRACT_VECTOR_ELT ->
                need(
                        type(1).isVector() && result == type(1).element() && type(2).isScalar(),
                        "a vector, a scalar index and a result of the element type");
            case G_INSERT_VECTOR_ELT ->
                need(
                        result.isVector() && !type(2).isVector() && type(3).isScalar(),
                        "a vector, an element and a scalar index");
            case G_VECREDUCE_SEQ_FADD, G_VECREDUCE_SEQ_FMUL ->
                need(
                        result.isScalar() && type(1) == result && type(2).element() == result && type(2).isVector(),
                        "a scalar and a vector of such scalars");
            case G_SHUFFLE_VECTOR -> checkShuffle(result);
            case G_MERGE_VALUES ->
                need(
                        !result.isVector() && !type(1).isVector() && sourceBits() == result.size(),
                        "scalar parts that add up to a scalar result");
            case G_BUILD_VECTOR ->
                need(
                        result.element() == type(1) && sourceBits() == result.size(),
                        "one source of the element type for each element");
            case G_BUILD_VECTOR_TRUNC ->
                need(
                        sourceBits() == result.count() * type(1).size() && type(1).size() > result.elementSize(),
                        "one wider source for each element");
            case G_CONCAT_VECTORS ->
                need(
                        type(1).isVector() && result.isVector() && sourceBits() == result.size(),
                        "vectors that add up to its result");
            case G_UNMERGE_VALUES -> checkUnmerge(result);
            case G_PHI -> {
                for (int index = 1; index < instr.explicitCount(); index += 2) {
                    same(0, index);
                }
            }
            case G_LOAD, G_STORE ->
                need(
                        type(1).isPointer() && instr.memOperand().type().bytes() <= result.bytes(),
                        "a pointer, and a value no smaller than the access");
            case G_SEXTLOAD, G_ZEXTLOAD ->
                need(
                        type(1).isPointer() && instr.memOperand().type().size() < result.size(),
                        "a pointer, and a result wider than the access");
            default ->
                need(
                        !instr.opcode().name().startsWith("G_VECREDUCE") || (result.isScalar() && !pointers(1)),
                        "a scalar result and no pointers");
        }
    }

    private void checkShuffle(LLT result) {
        int[] mask = instr.operand(3).shuffleMask();
        need(
                result.element() == type(1).element() && mask.length == result.count(),
                "one element type, and a mask element for each of the result's");
        for (int element : mask) {
            need(element < 2 * type(1).count(), "mask elements that lie within its sources");
        }
    }

    private void checkUnmerge(LLT part) {
        int parts = instr.defCount();
        for (int index = 1; index < parts; index++) {
            same(0, index);
        }
        need(
                parts * part.size() == type(parts).size()
                        && (!part.isVector() || type(parts).isVector()),
                "results that add up to its source");
    }

    private int sourceBits() {
        for (int index = 2; index < instr.explicitCount(); index++) {
            same(1, index);
        }
        return (instr.explicitCount() - 1) * type(1).size();
    }

    private static boolean fits(long offset, LLT part, LLT whole) {
        return offset >= 0 && offset <= whole.size() - part.size();
    }

    private LLT type(int index) {
        return instr.type(index);
    }

    private boolean elementwise(int first, int second) {
        return type(first).count() == type(second).count();
    }

    private boolean pointers(int index) {
        return type(index).element().isPointer();
    }

    private boolean noPointers() {
        return !pointers(0) && !pointers(1);
    }

    private void same(int first, int second) {
        if (type(first) != type(second)) {
            throw Verifier.fault(
                    instr,
                    instr.reg(second),
                    "type mismatch: " + instr.opcode().name() + " needs "
                            + instr.reg(second).asWritten() + " to be " + type(first) + " like "
                            + instr.reg(first).asWritten() + ", but it is " + type(second),
                    "");
        }
    }

    private void need(boolean holds, String what) {
        if (!holds) {
            String types = instr.operands().stream()
                    .filter(Operand::isVirtualReg)
                    .limit(6)
                    .map(operand -> operand.reg().type().toString())
                    .collect(Collectors.joining(", "));
            throw Verifier.fault(
                    instr, "type mismatch: " + instr.opcode().name() + " needs " + what + ", but has " + types);
        }
    }
}
