package dev.gisel.legalizer.internal;

import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.rewrite.internal.match.Worklist;

/** Erases instructions, and with them all that only they kept alive. */
public final class Sweeper {
    private final Worklist suspects = new Worklist();

    public void erase(Instr instr) {
        eraseOne(instr);
        eraseDeadSuspects();
    }

    private void eraseDeadSuspects() {
        while (!suspects.isEmpty()) {
            Instr suspect = suspects.pop();
            if (DeadCode.isDead(suspect)) {
                eraseOne(suspect);
            }
        }
    }

    private void eraseOne(Instr instr) {
        for (int index = instr.defCount(); index < instr.operandCount(); index++) {
            Instr def = instr.operand(index).isVirtualReg() ? instr.reg(index).def() : null;
            if (def != null) {
                suspects.add(def);
            }
        }
        suspects.remove(instr);
        instr.erase();
    }
}
