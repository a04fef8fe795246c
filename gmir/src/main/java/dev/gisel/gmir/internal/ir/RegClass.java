package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.facts.ClassOrder;
import dev.gisel.gmir.internal.facts.FactTable;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A set of physical registers that a virtual one may get. Each is one object, so {@code ==} compares them. */
public final class RegClass implements Destination {
    private final String name;
    private final String declaredName;
    private final int size;
    private final boolean allocatable;
    private final int files;
    private final List<Span.Run> members;
    private final ClassOrder order;
    private final int id;
    private final BitSet subclassIds;

    /** Reads a row of the classes' fact table, of the oldest release that has the class. */
    public RegClass(String[] row, ClassOrder order, List<String> fileNames) {
        name = row[0];
        declaredName = row[1];
        size = Integer.parseInt(row[2]);
        allocatable = row[3].equals("1");
        int reached = 0;
        for (String file : FactTable.list(row[4])) {
            reached |= fileNames.contains(file) ? 1 << fileNames.indexOf(file) : 0;
        }
        files = reached;
        members = FactTable.runs(row[5]);
        this.order = order;
        id = order.idOf(name);
        subclassIds = order.subclassIds(name);
    }

    /** Returns the name as MIR spells it, such as {@code vgpr_32}. */
    public String name() {
        return name;
    }

    /** Returns the name as inline assembly's comments spell it, such as {@code VGPR_32}. */
    public String declaredName() {
        return declaredName;
    }

    public int size() {
        return size;
    }

    public boolean isAllocatable() {
        return allocatable;
    }

    /** Returns a bit for each of the target's register files in which members may lie. */
    public int files() {
        return files;
    }

    public List<Span.Run> members() {
        return members;
    }

    public boolean contains(Span register) {
        for (Span.Run run : members) {
            if (run.has(register)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the other class is this one or a subclass of it. */
    public boolean includes(RegClass other) {
        if (order == other.order) {
            return subclassIds.get(other.id);
        }
        ClassOrder newer = order.newerOf(other.order);
        int otherId = newer.idOf(other.name);
        return otherId >= 0 && newer.subclassIds(name).get(otherId);
    }

    /** Returns the name of the largest class that passes a test, among this one and its subclasses. */
    public @Nullable String largestSubclass(Predicate<String> test) {
        for (int each = subclassIds.nextSetBit(0); each >= 0; each = subclassIds.nextSetBit(each + 1)) {
            if (test.test(order.nameOf(each))) {
                return order.nameOf(each);
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return name;
    }
}
