package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.facts.FactTable;
import java.util.BitSet;
import java.util.List;

/** A set of physical registers that a virtual one may get. Each is one object, so {@code ==} compares them. */
public final class RegClass implements Destination {
    private final String name;
    private final String declaredName;
    private final int id;
    private final int size;
    private final boolean allocatable;
    private final int targetFlags;
    private final List<Span.Run> members;
    private final BitSet subclassIds = new BitSet();

    /** Reads a row of the classes' fact table. */
    public RegClass(String[] row) {
        name = row[0];
        declaredName = row[1];
        id = Integer.parseInt(row[2]);
        size = Integer.parseInt(row[3]);
        allocatable = row[4].equals("1");
        targetFlags = Integer.parseInt(row[5]);
        members = FactTable.runs(row[6]);
        for (String subclass : FactTable.list(row[7])) {
            subclassIds.set(Integer.parseInt(subclass));
        }
    }

    /** Returns the name as MIR spells it, such as {@code vgpr_32}. */
    public String name() {
        return name;
    }

    /** Returns the name as inline assembly's comments spell it, such as {@code VGPR_32}. */
    public String declaredName() {
        return declaredName;
    }

    /** Returns the class's number. A class has a lower one than its subclasses. */
    public int id() {
        return id;
    }

    public int size() {
        return size;
    }

    public boolean isAllocatable() {
        return allocatable;
    }

    public int targetFlags() {
        return targetFlags;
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
        return subclassIds.get(other.id);
    }

    /** Returns the lowest number from {@code from} on among this class and its subclasses, or -1. */
    public int nextSubclassId(int from) {
        return subclassIds.nextSetBit(from);
    }

    @Override
    public String toString() {
        return name;
    }
}
