package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT;
import static dev.gisel.gmir.internal.ir.Types.I32;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import java.util.ArrayList;
import java.util.List;

/** Extracts and inserts of whole dwords, as an unmerge and a merge. Other ranges take shifts. */
final class DwordRanges {
    private DwordRanges() {}

    static void lower(Rewriter b, Instr instr) {
        boolean extracts = instr.is(G_EXTRACT);
        Reg result = instr.reg(0);
        Reg part = instr.reg(extracts ? 0 : 2);
        int offset = (int) instr.imm(extracts ? 2 : 3);
        if ((extracts && offset == 0 && TypeMath.isPow2(instr.type(1).size()))
                || offset % 32 != 0
                || part.size() % 32 != 0
                || result.type().isVector()) {
            b.lower(instr);
            return;
        }
        List<Reg> dwords = new ArrayList<>(b.unmerge(I32, instr.reg(1)));
        List<Reg> range = dwords.subList(offset / 32, (offset + part.size()) / 32);
        if (!extracts) {
            range.clear();
            range.addAll(part.size() == 32 ? List.of(asDword(b, part)) : b.unmerge(I32, part));
        }
        if (extracts && result.regClass() == null && Kinds.interchangeable(result, range.get(0))) {
            List<Operand> uses = result.uses();
            result.replaceUsesWith(range.get(0));
            uses.forEach(use -> use.instr().changed());
        } else {
            Parts.join(b, result, extracts ? range : dwords);
        }
        instr.erase();
    }

    private static Reg asDword(Rewriter b, Reg value) {
        return value.type().isScalar() ? b.asBits(value) : b.cast(I32, value);
    }
}
