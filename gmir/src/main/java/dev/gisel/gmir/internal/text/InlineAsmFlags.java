package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Target;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The bit fields of inline assembly's immediates, in words. An older release has the words only as a comment. */
final class InlineAsmFlags {
    private static final List<String> EXTRA_INFO = List.of(
            "sideeffect", "mayload", "maystore", "isconvergent", "alignstack", "unwind", "inteldialect", "attdialect");
    private static final int INTEL_DIALECT = 4;
    private static final List<Integer> EXTRA_INFO_BITS = List.of(1, 8, 16, 32, 2, 64, INTEL_DIALECT, 0);
    private static final List<String> GROUP_KINDS =
            List.of("?", "reguse", "regdef", "regdef-ec", "clobber", "imm", "mem", "func");
    private static final int FIRST_KIND_WITHOUT_CLASS = 5;
    private static final int COUNT_SHIFT = 3;
    private static final int DETAIL_SHIFT = 16;
    private static final int MOST_DETAIL = 0x3FFF;
    private static final long TIED = 1L << 31;
    private static final int ANY_MEMORY = 4;

    private InlineAsmFlags() {}

    /** Prints the immediate at an index, and returns how many operands it describes. */
    static int print(StringBuilder out, Instr instr, int index) {
        int bits = (int) instr.imm(index);
        String words =
                index == 1 ? extraInfo(bits) : group(bits, instr.function().target());
        if (instr.function().release().has(Release.Trait.ASSEMBLY_FLAGS_IN_WORDS)) {
            out.append(words);
        } else {
            out.append(instr.imm(index)).append(" /* ").append(words).append(" */");
        }
        return index == 1 ? 0 : (bits & 0xFFFF) >>> COUNT_SHIFT;
    }

    private static String extraInfo(int bits) {
        StringBuilder words = new StringBuilder();
        for (int flag = 0; flag < EXTRA_INFO.size(); flag++) {
            words.append((bits & EXTRA_INFO_BITS.get(flag)) != 0 ? EXTRA_INFO.get(flag) + " " : "");
        }
        return (bits & INTEL_DIALECT) != 0 ? words.toString().strip() : words + "attdialect";
    }

    private static String group(int bits, Target target) {
        String kind = GROUP_KINDS.get(bits & 7);
        int detail = bits >>> DETAIL_SHIFT & MOST_DETAIL;
        if (bits < 0) {
            return kind + " tiedto:$" + detail;
        }
        RegClass regClass = (bits & 7) < FIRST_KIND_WITHOUT_CLASS && detail != 0 ? target.regClass(detail - 1) : null;
        return regClass != null ? kind + ":" + regClass.declaredName() : kind.equals("mem") ? "mem:m" : kind;
    }

    /** Reads the words of one immediate if they come next. In words, a group always has one operand. */
    static @Nullable Long parse(Cursor in, Target target) {
        int start = in.position();
        String word = in.word();
        if (!EXTRA_INFO.contains(word) && !GROUP_KINDS.contains(word)) {
            in.moveTo(start);
            return null;
        }
        if (!target.release().has(Release.Trait.ASSEMBLY_FLAGS_IN_WORDS)) {
            throw Dialects.notIn(target.release(), Release.Trait.ASSEMBLY_FLAGS_IN_WORDS, in, start, "'" + word + "'");
        }
        if (GROUP_KINDS.contains(word)) {
            return GROUP_KINDS.indexOf(word) | 1 << COUNT_SHIFT | detail(in, word, target);
        }
        long bits = 0;
        for (; !word.isEmpty(); start = in.position(), word = in.word()) {
            if (!EXTRA_INFO.contains(word)) {
                throw in.unknown(start, "flag of inline assembly", "", word, EXTRA_INFO);
            }
            bits |= EXTRA_INFO_BITS.get(EXTRA_INFO.indexOf(word));
        }
        return bits;
    }

    private static long detail(Cursor in, String kind, Target target) {
        if (in.accept("tiedto:$")) {
            return TIED | (long) in.number(MOST_DETAIL, "an operand's index") << DETAIL_SHIFT;
        }
        if (!in.accept(':')) {
            return 0;
        }
        int start = in.position();
        String name = in.word();
        RegClass regClass = target.regClass(name.toLowerCase(Locale.ROOT));
        if (kind.equals("mem") ? !name.equals("m") : regClass == null) {
            throw in.error(start, "unknown constraint '" + name + "'", "");
        }
        return (long) (regClass == null ? ANY_MEMORY : target.numberOf(regClass) + 1) << DETAIL_SHIFT;
    }
}
