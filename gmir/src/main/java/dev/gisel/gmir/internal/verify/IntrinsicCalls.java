package dev.gisel.gmir.internal.verify;

import static dev.gisel.gmir.internal.verify.Verifier.fault;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;

/** Checks a call of an intrinsic against its declaration. The legalizer may widen types and append operands. */
final class IntrinsicCalls {
    private IntrinsicCalls() {}

    static void check(Instr instr) {
        int results = instr.defCount();
        OperandShapes.require(instr, results, Operand.Kind.INTRINSIC);
        Intrinsic intrinsic = instr.operand(results).intrinsic();
        if (!instr.is(intrinsic.opcode())) {
            throw fault(
                    instr,
                    intrinsic.name() + " is called with " + intrinsic.opcode() + ", not "
                            + instr.opcode().name());
        }
        if (intrinsic.resultCount() < 0) {
            return;
        }
        boolean isAsDeclared = !instr.function().is(MachineFunction.Property.LEGALIZED);
        String parameters = intrinsic.parameters().replace("*", "");
        int given = instr.explicitCount() - results - 1;
        // A free result may be a value and its status.
        boolean hasStatus = results == 2
                && intrinsic.resultCount() == 1
                && intrinsic.accessesMemory()
                && intrinsic.types().get(0).equals("*");
        boolean hasExtra = isAsDeclared
                && given > parameters.length()
                && !intrinsic.parameters().endsWith("*");
        if ((results != intrinsic.resultCount() && !hasStatus) || given < parameters.length() || hasExtra) {
            throw fault(
                    instr,
                    intrinsic.name() + " has " + intrinsic.resultCount() + " result(s) and " + parameters.length()
                            + " argument(s), not " + results + " and " + given);
        }
        for (int index = 0; index < parameters.length(); index++) {
            char kind = parameters.charAt(index);
            if (kind == 'v' || (kind == 'i' && isAsDeclared)) {
                OperandShapes.require(instr, results + 1 + index, kind == 'v' ? Operand.Kind.REG : Operand.Kind.IMM);
            }
        }
        for (int position = 0; isAsDeclared && position < intrinsic.types().size(); position++) {
            checkType(instr, intrinsic, position);
        }
    }

    private static Operand at(Instr instr, Intrinsic intrinsic, int position) {
        return instr.operand(
                position < intrinsic.resultCount()
                        ? position
                        : position - intrinsic.resultCount() + instr.defCount() + 1);
    }

    private static void checkType(Instr instr, Intrinsic intrinsic, int position) {
        Operand operand = at(instr, intrinsic, position);
        String rule = intrinsic.types().get(position);
        if (!operand.isReg() || rule.equals("*")) {
            return;
        }
        Operand model = rule.startsWith("=") ? at(instr, intrinsic, Integer.parseInt(rule.substring(1))) : null;
        int bits = model == null
                ? Integer.parseInt(rule)
                : model.isReg() ? model.reg().size() : operand.reg().size();
        if (operand.reg().type().isValid() && operand.reg().size() != bits) {
            throw fault(
                    instr,
                    operand.reg(),
                    "type mismatch: " + intrinsic.name() + " needs " + bits + " bits here, but "
                            + operand.reg().asWritten() + " is " + operand.reg().type(),
                    "");
        }
    }
}
