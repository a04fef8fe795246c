package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.facts.Interned;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import org.jspecify.annotations.Nullable;

/** AMDGPU's sub-register indices. */
public final class SubRegs {
    static final FactTable TABLE = new FactTable(SubRegs.class, "subregisters");

    private static final Interned<SubRegIndex> ALL = new Interned<>() {
        @Override
        protected @Nullable SubRegIndex make(String name) {
            Release first = TABLE.firstWith(name);
            String[] row = first == null ? null : TABLE.row(first, name);
            return row == null
                    ? null
                    : new SubRegIndex(
                            name, Integer.parseInt(row[1]), Integer.parseInt(row[2]), Integer.parseInt(row[3]));
        }
    };

    public static final SubRegIndex SUB0 = get("sub0");
    public static final SubRegIndex SUB1 = get("sub1");
    public static final SubRegIndex LO16 = get("lo16");
    public static final SubRegIndex HI16 = get("hi16");

    private SubRegs() {}

    /** Returns an index that must exist. */
    public static SubRegIndex get(String name) {
        return ALL.get(name);
    }

    public static @Nullable SubRegIndex find(Release release, String name) {
        return TABLE.row(release, name) == null ? null : ALL.find(name);
    }

    // The indices of whole dwords and of single halves are the same in all releases.
    private static @Nullable SubRegIndex find(String name) {
        SubRegIndex known = ALL.known(name);
        return known != null ? known : find(Release.DEFAULT, name);
    }

    /** Returns the index of a range of bits, if there is one. */
    public static @Nullable SubRegIndex at(int offset, int size) {
        if (size == 16 && offset % 16 == 0) {
            return find((offset < 32 ? "" : "sub" + offset / 32 + "_") + (offset % 32 == 0 ? "lo16" : "hi16"));
        }
        if (offset % 32 != 0 || size % 32 != 0 || size == 0) {
            return null;
        }
        StringBuilder name = new StringBuilder("sub").append(offset / 32);
        for (int dword = 1; dword < size / 32; dword++) {
            name.append("_sub").append(offset / 32 + dword);
        }
        return find(name.toString());
    }

    /** Returns the index of one dword. */
    public static SubRegIndex dword(int index) {
        return get("sub" + index);
    }
}
