package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import java.util.ArrayList;
import java.util.List;

/** Finds again, for a trace, the instructions that a pattern matched. The matcher itself keeps only their registers. */
final class MatchedLines {
    private MatchedLines() {}

    /** Returns those above the root, with the copies that the match looked through. */
    static List<Instr> of(PatternRule pattern, Bindings in) {
        List<Instr> matched = new ArrayList<>();
        for (MirLine line : pattern.pattern().subList(0, pattern.pattern().size() - 1)) {
            for (MirLine.Register result : line.results()) {
                Reg reg = in.register(result.name());
                for (Instr def = reg == null ? null : reg.def(); reg != null && def != null; def = reg.def()) {
                    matched.add(def);
                    if (def.is(line.opcode()) || Producers.copied(reg) == reg) {
                        break;
                    }
                    reg = Producers.copied(reg);
                }
            }
        }
        return matched;
    }
}
