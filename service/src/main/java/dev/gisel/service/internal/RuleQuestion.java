package dev.gisel.service.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.text.TypeText;
import dev.gisel.gmir.internal.verify.Verifier;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.legalizer.internal.survey.Specimens;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.sample.Specimen;
import java.util.List;

/**
 * One instruction about which a user asks the rules, in the user's words. Each part may be empty.
 *
 * @param memory the size of the access in bits, or its type
 * @param align in bytes
 */
public record RuleQuestion(String types, String memory, String align) {
    boolean isAsked() {
        return !(types + memory + align).isBlank();
    }

    /** Throws {@link InputError} if there is no such instruction. */
    Specimen specimen(Generic opcode, Subtarget subtarget) {
        List<LLT> given = TypeText.parse(types, new Specimen(subtarget).function());
        int count = Query.typeCount(opcode);
        if (given.size() != count) {
            throw wrong(
                    opcode + " has " + count + (count == 1 ? " type" : " types") + ", not " + given.size(),
                    "without types, the table shows examples");
        }
        Query query = Query.of(opcode, given.toArray(LLT[]::new));
        Specimen specimen = Specimens.of(subtarget, query);
        if (specimen == null) {
            throw wrong(
                    "no " + opcode + " can be made of the types " + query.typeList(),
                    "for one that needs a block, a symbol or a certain immediate, give MIR to 'gisel explain'");
        }
        if (!(memory + align).isEmpty()) {
            setAccess(specimen);
        }
        return specimen;
    }

    private void setAccess(Specimen specimen) {
        Instr instr = specimen.subject();
        if (instr.memOperands().isEmpty()) {
            throw wrong(instr.opcode() + " has no memory access, so it takes no memory size or alignment", "");
        }
        MemOperand plain = instr.memOperand();
        List<LLT> accessed = memory.isEmpty()
                ? List.of(plain.type())
                : TypeText.parse(memory.matches("[0-9]+") ? "s" + memory : memory, specimen.function());
        if (accessed.size() != 1) {
            throw wrong("the memory size cannot be '" + memory + "'", "give a number of bits, or one type");
        }
        if (!align.isEmpty() && !(align.matches("[0-9]{1,9}") && Integer.bitCount(Integer.parseInt(align)) == 1)) {
            throw wrong("the alignment cannot be '" + align + "'", "give a power of two, in bytes");
        }
        LLT type = accessed.get(0);
        int bytes = align.isEmpty() ? TypeMath.ceilPow2(type.bytes()) : Integer.parseInt(align);
        instr.setMemOperand(MemOperand.of(plain.flags(), type, plain.pointer(), bytes));
        Verifier.verifyOperands(instr);
    }

    private static InputError wrong(String message, String hint) {
        return new InputError(SourceLine.NONE, message, hint);
    }
}
