package dev.gisel.gmir.internal.verify;

import static dev.gisel.gmir.internal.verify.Verifier.fault;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.Locale;

/** Checks that an instruction has the number and the kinds of operands that its opcode takes. */
final class OperandShapes {
    private OperandShapes() {}

    static void check(Instr instr) {
        OpcodeInfo info = instr.info();
        int declared = info.operands().size();
        int given = instr.explicitCount();
        boolean variadic = info.is(OpcodeInfo.Trait.VARIADIC);
        if (given < declared || (given > declared && !variadic && !onlyMasksFrom(instr, declared))) {
            throw fault(
                    instr,
                    instr.opcode().name() + " takes " + (variadic ? "at least " : "") + declared
                            + " operands, results included, but has " + given);
        }
        if ((!variadic || instr.isDebug()) && instr.defCount() != info.defCount()) {
            throw fault(
                    instr,
                    instr.opcode().name() + " has " + info.defCount() + " result(s), but " + instr.defCount()
                            + " stand before the '='");
        }
        if (instr.isGeneric() || instr.opcode() instanceof Generic) {
            checkGeneric(instr, info);
        }
        for (Reg reg : info.implicitDefs()) {
            requireImplicit(instr, reg, true);
        }
        for (Reg reg : info.implicitUses()) {
            requireImplicit(instr, reg, false);
        }
    }

    private static boolean onlyMasksFrom(Instr instr, int from) {
        for (int index = from; index < instr.explicitCount(); index++) {
            Operand operand = instr.operand(index);
            if (operand.isReg() ? operand.reg() != Reg.NONE : operand.kind() != Operand.Kind.REGISTER_MASK) {
                return false;
            }
        }
        return true;
    }

    private static void requireImplicit(Instr instr, Reg reg, boolean defined) {
        for (int index = instr.explicitCount(); index < instr.operandCount(); index++) {
            if (instr.operand(index).isDef() == defined && instr.reg(index).overlaps(reg)) {
                return;
            }
        }
        if (!instr.is(OpcodeInfo.Trait.CALL) && !instr.isGeneric()) {
            throw fault(
                    instr,
                    instr.opcode().name() + " needs the operand '" + (defined ? "implicit-def " : "implicit ") + reg
                            + "'");
        }
    }

    private static void checkGeneric(Instr instr, OpcodeInfo info) {
        for (int index = 0; index < info.operands().size() && instr.isGeneric(); index++) {
            OpcodeInfo.OperandInfo declared = info.operands().get(index);
            if (declared.typeIndex() >= 0 && instr.opcode() instanceof Generic) {
                requireTyped(instr, index);
            } else if (declared.typeIndex() >= 0) {
                require(instr, index, Operand.Kind.REG);
            } else if (declared.isImmediate()) {
                require(instr, index, Operand.Kind.IMM);
            }
        }
        switch (instr.generic()) {
            case COPY -> require(instr, 1, Operand.Kind.REG);
            case G_CONSTANT -> require(instr, 1, Operand.Kind.INT_CONSTANT);
            case G_FCONSTANT -> require(instr, 1, Operand.Kind.FLOAT_CONSTANT);
            case G_ICMP, G_FCMP -> require(instr, 1, Operand.Kind.COMPARISON);
            case G_BR -> require(instr, 0, Operand.Kind.BLOCK);
            case G_BRCOND -> require(instr, 1, Operand.Kind.BLOCK);
            case G_GLOBAL_VALUE -> require(instr, 1, Operand.Kind.GLOBAL);
            case G_FRAME_INDEX -> require(instr, 1, Operand.Kind.FRAME_INDEX);
            case G_SHUFFLE_VECTOR -> require(instr, 3, Operand.Kind.SHUFFLE_MASK);
            case G_IS_FPCLASS -> require(instr, 2, Operand.Kind.IMM);
            case INLINEASM, INLINEASM_BR -> require(instr, 1, Operand.Kind.IMM);
            case KILL -> {
                if (instr.defCount() > 1) {
                    throw fault(instr, "KILL has at most one result");
                }
            }
            case G_PHI, PHI -> checkPairs(instr, Operand.Kind.BLOCK);
            case G_MERGE_VALUES, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC, G_CONCAT_VECTORS -> checkParts(instr, 1);
            case G_UNMERGE_VALUES -> checkParts(instr, instr.explicitCount() - 1);
            case G_INTRINSIC,
                    G_INTRINSIC_W_SIDE_EFFECTS,
                    G_INTRINSIC_CONVERGENT,
                    G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS -> IntrinsicCalls.check(instr);
            default -> {}
        }
        boolean accessesMemory = info.is(OpcodeInfo.Trait.MAY_LOAD) || info.is(OpcodeInfo.Trait.MAY_STORE);
        if (accessesMemory && instr.memOperands().isEmpty() && needsMemOperand(instr)) {
            throw new InputError(
                    instr.origin(),
                    instr.opcode().name() + " needs a memory operand",
                    "end the line with, for example, ':: (load (s32), addrspace 1)'");
        }
    }

    private static boolean needsMemOperand(Instr instr) {
        return switch (instr.generic()) {
            case G_LOAD, G_SEXTLOAD, G_ZEXTLOAD, G_STORE, G_MEMCPY, G_MEMCPY_INLINE, G_MEMMOVE, G_MEMSET -> true;
            default -> false;
        };
    }

    private static void checkPairs(Instr instr, Operand.Kind second) {
        for (int index = 1; index < instr.explicitCount(); index += 2) {
            require(instr, index, Operand.Kind.REG);
            require(instr, index + 1, second);
        }
        requireResults(instr, 1);
    }

    private static void checkParts(Instr instr, int results) {
        requireResults(instr, results);
        if (instr.explicitCount() < 3) {
            throw fault(instr, instr.opcode().name() + " needs at least two parts");
        }
        for (int index = 0; index < instr.explicitCount(); index++) {
            requireTyped(instr, index);
        }
    }

    private static void requireResults(Instr instr, int count) {
        if (instr.defCount() != count) {
            throw fault(
                    instr, instr.opcode().name() + " needs " + count + " result(s) here, but has " + instr.defCount());
        }
    }

    private static void requireTyped(Instr instr, int index) {
        require(instr, index, Operand.Kind.REG);
        Reg reg = instr.reg(index);
        if (!reg.isVirtual()) {
            throw fault(
                    instr,
                    reg,
                    "a generic instruction cannot use the physical register " + reg,
                    "COPY it to or from a virtual register");
        }
        if (reg.regClass() != null && !reg.type().isValid()) {
            throw fault(
                    instr,
                    reg,
                    reg.asWritten() + " needs a type to be used by "
                            + instr.opcode().name(),
                    "");
        }
    }

    static void require(Instr instr, int index, Operand.Kind kind) {
        if (index >= instr.operandCount() || instr.operand(index).kind() != kind) {
            throw fault(instr, "operand " + index + " of " + instr.opcode().name() + " must be " + describe(kind));
        }
    }

    private static String describe(Operand.Kind kind) {
        return switch (kind) {
            case REG -> "a register";
            case IMM -> "a plain number";
            case INT_CONSTANT -> "a typed integer, such as 'i32 1'";
            case FLOAT_CONSTANT -> "a typed float, such as 'float 1.0'";
            case COMPARISON -> "a predicate, such as 'intpred(eq)'";
            case INTRINSIC -> "an intrinsic";
            default -> "a " + kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        };
    }
}
