package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Target;
import java.util.List;

/** Spells out the bit fields of inline assembly's immediates, in the comments that follow them. */
final class InlineAsmComments {
    private static final List<String> EXTRA_INFO =
            List.of("sideeffect", "mayload", "maystore", "isconvergent", "alignstack");
    private static final List<Integer> EXTRA_INFO_BITS = List.of(1, 8, 16, 32, 2);
    private static final int INTEL_DIALECT = 4;
    private static final List<String> GROUP_KINDS =
            List.of("?", "reguse", "regdef", "regdef-ec", "clobber", "imm", "mem", "func");
    private static final int FIRST_KIND_WITHOUT_CLASS = 5;

    private InlineAsmComments() {}

    /** Prints the comment for the immediate at an index, and returns how many operands that immediate describes. */
    static int print(StringBuilder out, Instr instr, int index) {
        int bits = (int) instr.imm(index);
        out.append(" /* ");
        if (index == 1) {
            for (int flag = 0; flag < EXTRA_INFO.size(); flag++) {
                out.append((bits & EXTRA_INFO_BITS.get(flag)) != 0 ? EXTRA_INFO.get(flag) + " " : "");
            }
            out.append((bits & INTEL_DIALECT) != 0 ? "inteldialect */" : "attdialect */");
            return 0;
        }
        int kind = bits & 7;
        int detail = bits >>> 16 & 0x3FFF;
        Target target = instr.function().target();
        out.append(GROUP_KINDS.get(kind));
        if (bits < 0) {
            out.append(" tiedto:$").append(detail);
        } else if (kind < FIRST_KIND_WITHOUT_CLASS && detail != 0) {
            out.append(':').append(target.regClass(detail - 1).declaredName());
        } else if (GROUP_KINDS.get(kind).equals("mem")) {
            out.append(":m");
        }
        out.append(" */");
        return (bits & 0xFFFF) >>> 3;
    }
}
