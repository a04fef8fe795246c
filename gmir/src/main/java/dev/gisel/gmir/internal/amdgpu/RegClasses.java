package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.facts.ClassOrder;
import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.facts.Interned;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** AMDGPU's register classes, and how they relate. */
public final class RegClasses {
    static final FactTable TABLE = new FactTable(RegClasses.class, "classes");

    private static final Interned<ClassOrder> ORDERS = new Interned<>() {
        @Override
        protected ClassOrder make(String name) {
            Release release = Release.valueOf(name);
            return new ClassOrder(release, TABLE, Registers.listed(release, "class-order"));
        }
    };
    /** Alignment repeats within this many members of a run. */
    private static final int ALIGNMENT_PERIOD = 4;

    private static final List<String> FILES = List.of("sgpr", "vgpr", "agpr");
    private static final int SGPRS = 1;
    private static final int VGPRS = 2;
    private static final int AGPRS = 4;

    private static final Interned<RegClass> ALL = new Interned<>() {
        @Override
        protected @Nullable RegClass make(String name) {
            Release first = TABLE.firstWith(name);
            return first == null ? null : new RegClass(TABLE.require(first, name), order(first), FILES);
        }
    };

    private static final Map<List<Object>, Optional<RegClass>> WITH_PART = new ConcurrentHashMap<>();

    private RegClasses() {}

    /** Returns a class that must exist, by its name in MIR. */
    public static RegClass get(String name) {
        return ALL.get(name);
    }

    static ClassOrder order(Release release) {
        return ORDERS.get(release.name());
    }

    public static boolean hasVgprs(RegClass regClass) {
        return (regClass.files() & VGPRS) != 0;
    }

    public static boolean hasAgprs(RegClass regClass) {
        return (regClass.files() & AGPRS) != 0;
    }

    public static boolean hasSgprs(RegClass regClass) {
        return (regClass.files() & SGPRS) != 0;
    }

    public static boolean isScalar(RegClass regClass) {
        return regClass.files() == SGPRS;
    }

    /** Returns the largest class within both, if there is one. */
    public static @Nullable RegClass common(RegClass first, RegClass second) {
        if (first.includes(second)) {
            return second;
        }
        return largest(first, second::includes);
    }

    private static @Nullable RegClass largest(RegClass within, Predicate<RegClass> test) {
        String name = within.largestSubclass(each -> test.test(get(each)));
        return name == null ? null : get(name);
    }

    /** Returns the class itself or its largest subclass that a virtual register may have, if there is one. */
    public static @Nullable RegClass allocatable(RegClass regClass) {
        return regClass.isAllocatable() ? regClass : largest(regClass, RegClass::isAllocatable);
    }

    /** Returns the largest subclass whose members all have this part, if there is one. */
    public static @Nullable RegClass withPart(RegClass regClass, SubRegIndex index) {
        return withPartIn(regClass, index, null);
    }

    /** Returns the largest subclass whose members all have this part, in the given class unless that is null. */
    public static @Nullable RegClass withPartIn(RegClass regClass, SubRegIndex index, @Nullable RegClass ofPart) {
        return WITH_PART
                .computeIfAbsent(
                        ofPart == null ? List.of(regClass, index) : List.of(regClass, index, ofPart),
                        unused -> Optional.ofNullable(largest(regClass, each -> allHavePart(each, index, ofPart))))
                .orElse(null);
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
