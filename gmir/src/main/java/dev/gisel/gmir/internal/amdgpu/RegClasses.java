package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.facts.Interned;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** AMDGPU's register classes, and how they relate. */
public final class RegClasses {
    static final FactTable TABLE = new FactTable(RegClasses.class, "classes.txt");

    private static final List<String> BY_ID = FactTable.list(Registers.LISTS.require("class-order")[1]);
    private static final int HAS_VGPRS = 1 << 2;
    private static final int HAS_AGPRS = 1 << 3;
    private static final int HAS_SGPRS = 1 << 4;

    /** Alignment repeats within this many members of a run. */
    private static final int ALIGNMENT_PERIOD = 4;

    private static final Interned<RegClass> ALL = new Interned<>() {
        @Override
        protected @Nullable RegClass make(String name) {
            String[] row = TABLE.row(name);
            return row == null ? null : new RegClass(row);
        }
    };

    private static final Map<Long, Optional<RegClass>> WITH_PART = new ConcurrentHashMap<>();

    private RegClasses() {}

    /** Returns a class that must exist, by its name in MIR. */
    public static RegClass get(String name) {
        return ALL.get(name);
    }

    public static @Nullable RegClass find(String name) {
        return ALL.find(name);
    }

    public static RegClass byId(int id) {
        return get(BY_ID.get(id));
    }

    public static boolean hasVgprs(RegClass regClass) {
        return (regClass.targetFlags() & HAS_VGPRS) != 0;
    }

    public static boolean hasAgprs(RegClass regClass) {
        return (regClass.targetFlags() & HAS_AGPRS) != 0;
    }

    public static boolean hasSgprs(RegClass regClass) {
        return (regClass.targetFlags() & HAS_SGPRS) != 0;
    }

    public static boolean isScalar(RegClass regClass) {
        return hasSgprs(regClass) && !hasVgprs(regClass) && !hasAgprs(regClass);
    }

    /** Returns the largest class within both, if there is one. */
    public static @Nullable RegClass common(RegClass first, RegClass second) {
        if (first.includes(second)) {
            return second;
        }
        for (int id = first.nextSubclassId(0); id >= 0; id = first.nextSubclassId(id + 1)) {
            if (second.nextSubclassId(id) == id) {
                return byId(id);
            }
        }
        return null;
    }

    /** Returns the class itself or its largest subclass that a virtual register may have, if there is one. */
    public static @Nullable RegClass allocatable(RegClass regClass) {
        for (int id = regClass.nextSubclassId(0);
                id >= 0 && !regClass.isAllocatable();
                id = regClass.nextSubclassId(id + 1)) {
            if (byId(id).isAllocatable()) {
                return byId(id);
            }
        }
        return regClass.isAllocatable() ? regClass : null;
    }

    /** Returns the largest subclass whose members all have this part, if there is one. */
    public static @Nullable RegClass withPart(RegClass regClass, SubRegIndex index) {
        return withPartIn(regClass, index, null);
    }

    /** Returns the largest subclass whose members all have this part, in the given class unless that is null. */
    public static @Nullable RegClass withPartIn(RegClass regClass, SubRegIndex index, @Nullable RegClass ofPart) {
        long key = (long) regClass.id() << 32 | (long) index.number() << 16 | (ofPart == null ? 0 : ofPart.id() + 1);
        return WITH_PART
                .computeIfAbsent(key, unused -> search(regClass, index, ofPart))
                .orElse(null);
    }

    private static Optional<RegClass> search(RegClass regClass, SubRegIndex index, @Nullable RegClass ofPart) {
        for (int id = regClass.nextSubclassId(0); id >= 0; id = regClass.nextSubclassId(id + 1)) {
            if (allHavePart(byId(id), index, ofPart)) {
                return Optional.of(byId(id));
            }
        }
        return Optional.empty();
    }

    private static boolean allHavePart(RegClass regClass, SubRegIndex index, @Nullable RegClass ofPart) {
        for (Span.Run run : regClass.members()) {
            for (int sample = 0; sample <= ALIGNMENT_PERIOD; sample++) {
                int offset = sample == ALIGNMENT_PERIOD
                        ? run.last()
                        : Math.min(run.first() + sample * run.step(), run.last());
                Reg part = Registers.part(new Span(run.file(), offset, run.size()), index);
                if (part == null || (ofPart != null && !ofPart.contains(part.span()))) {
                    return false;
                }
            }
        }
        return true;
    }
}
