package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.facts.Interned;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** AMDGPU's physical registers and the indices of their parts, which are the same in all releases. */
public final class Registers {
    private static final FactTable LISTS = new FactTable(Registers.class, "lists");

    private static final FactTable SPECIAL = new FactTable(Registers.class, "registers");
    private static final List<Span.Run> NUMBERED =
            FactTable.runs(LISTS.require(Release.DEFAULT, "numbered-registers")[1]);
    private static final int FILE_NAME_LENGTH = 4;

    private static final Interned<Reg> ALL = new Interned<>() {
        @Override
        protected @Nullable Reg make(String name) {
            String[] row = SPECIAL.row(Release.DEFAULT, name);
            Span span = row == null
                    ? numberedSpan(name)
                    : new Span(row[1], Integer.parseInt(row[2]), Integer.parseInt(row[3]));
            return span == null ? null : Reg.physical(name, span);
        }
    };

    public static final Reg EXEC = get("exec");
    public static final Reg EXEC_LO = get("exec_lo");
    public static final Reg VCC = get("vcc");
    public static final Reg VCC_LO = get("vcc_lo");
    public static final Reg SCC = get("scc");
    public static final Reg M0 = get("m0");
    public static final Reg MODE = get("mode");

    private Registers() {}

    static List<String> listed(Release release, String list) {
        return FactTable.list(LISTS.require(release, list)[1]);
    }

    /** Returns a register that must exist, by its name without the dollar sign. */
    public static Reg get(String name) {
        return ALL.get(name);
    }

    public static @Nullable Reg find(String name) {
        return ALL.find(name);
    }

    /** Returns the register that covers exactly this span, if there is one. */
    public static @Nullable Reg at(Span span) {
        if (isNumbered(span)) {
            return get(numberedName(span));
        }
        String half = span.offset() < 32 ? "_lo" : "_hi";
        String quarter = span.offset() % 32 == 0 ? "_lo16" : "_hi16";
        // The parts of the 64-bit null register are named after the 32-bit one.
        String stem = span.file().equals("sgpr_null64") && span.size() < 64 ? "sgpr_null" : span.file();
        for (String suffix : List.of("", half, quarter, half + quarter)) {
            Reg reg = find(stem + suffix);
            if (reg != null && reg.span().contains(span) && span.contains(reg.span())) {
                return reg;
            }
        }
        return null;
    }

    /** Returns the register that is this part of a physical one, if there is one. */
    public static @Nullable Reg part(Reg whole, SubRegIndex index) {
        return part(whole.span(), index);
    }

    static @Nullable Reg part(Span whole, SubRegIndex index) {
        boolean isProperPart = index.offset() + index.size() <= whole.size() && index.size() < whole.size();
        return isProperPart ? at(new Span(whole.file(), whole.offset() + index.offset(), index.size())) : null;
    }

    private static boolean isNumbered(Span span) {
        for (Span.Run run : NUMBERED) {
            if (run.has(span)) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Span numberedSpan(String name) {
        int end = FILE_NAME_LENGTH;
        while (end < name.length()
                && end < FILE_NAME_LENGTH + 4
                && name.charAt(end) >= '0'
                && name.charAt(end) <= '9') {
            end++;
        }
        if (end == FILE_NAME_LENGTH) {
            return null;
        }
        int offset = 32 * Integer.parseInt(name, FILE_NAME_LENGTH, end, 10) + (name.endsWith("_hi16") ? 16 : 0);
        int size = name.endsWith("_lo16") || name.endsWith("_hi16") ? 16 : 32 * name.split("_", -1).length;
        Span span = new Span(name.substring(0, FILE_NAME_LENGTH), offset, size);
        return isNumbered(span) && numberedName(span).equals(name) ? span : null;
    }

    private static String numberedName(Span span) {
        StringBuilder name = new StringBuilder(span.file()).append(span.offset() / 32);
        for (int dword = 1; dword < span.size() / 32; dword++) {
            name.append('_').append(span.file()).append(span.offset() / 32 + dword);
        }
        return span.size() == 16 ? name + (span.offset() % 32 == 0 ? "_lo16" : "_hi16") : name.toString();
    }

    /** Returns the names of all registers of up to four dwords. */
    static List<String> names() {
        List<String> names = new ArrayList<>();
        for (Span.Run run : NUMBERED) {
            for (int offset = run.first(); offset <= run.last() && run.size() <= 128; offset += run.step()) {
                names.add(numberedName(new Span(run.file(), offset, run.size())));
            }
        }
        names.addAll(SPECIAL.keys(Release.DEFAULT));
        return names;
    }
}
