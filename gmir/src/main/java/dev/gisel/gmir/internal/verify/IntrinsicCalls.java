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
        Intrinsic.Signature declared = signatureOf(instr);
        if (declared.resultCount() < 0) {
            return;
        }
        boolean isAsDeclared = !instr.function().is(MachineFunction.Property.LEGALIZED);
        String parameters = declared.parameters().replace("*", "");
        int given = instr.explicitCount() - results - 1;
        // A free result may be a value and its status.
        boolean hasStatus = results == 2
                && declared.resultCount() == 1
                && intrinsic.accessesMemory()
                && declared.types().get(0).equals("*");
        boolean hasExtra = isAsDeclared
                && given > parameters.length()
                && !declared.parameters().endsWith("*");
        if ((results != declared.resultCount() && !hasStatus) || given < parameters.length() || hasExtra) {
            throw fault(
                    instr,
                    intrinsic.name() + " has " + declared.resultCount() + " result(s) and " + parameters.length()
                            + " argument(s), not " + results + " and " + given);
        }
        for (int index = 0; index < parameters.length(); index++) {
            char kind = parameters.charAt(index);
            if (kind == 'v' || (kind == 'i' && isAsDeclared)) {
                OperandShapes.require(instr, results + 1 + index, kind == 'v' ? Operand.Kind.REG : Operand.Kind.IMM);
            }
        }
        for (int position = 0; isAsDeclared && position < declared.types().size(); position++) {
            checkType(instr, intrinsic, position);
        }
    }

    private static Intrinsic.Signature signatureOf(Instr instr) {
        return instr.operand(instr.defCount())
                .intrinsic()
                .signature(instr.function().release());
    }

    private static Operand at(Instr instr, int position) {
        return instr.operand(
                position < signatureOf(instr).resultCount()
                        ? position
                        : position - signatureOf(instr).resultCount() + instr.defCount() + 1);
    }

    private static void checkType(Instr instr, Intrinsic intrinsic, int position) {
        Operand operand = at(instr, position);
        String rule = signatureOf(instr).types().get(position);
        if (!operand.isReg() || rule.equals("*")) {
            return;
        }
        Operand model = rule.startsWith("=") ? at(instr, Integer.parseInt(rule.substring(1))) : null;
        int bits = model == null
                ? Integer.parseInt(rule.substring(rule.indexOf('f') + 1))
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
