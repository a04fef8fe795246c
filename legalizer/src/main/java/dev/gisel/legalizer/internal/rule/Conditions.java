package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.LLT;
import dev.gisel.rewrite.internal.match.Query;
import java.util.Arrays;
import java.util.List;

/** The conditions that many rules share. A "scalar" is neither a pointer nor a vector. */
public final class Conditions {
    private Conditions() {}

    /** Holds if type 0, type 1 and so on are these. */
    public static Condition types(LLT... types) {
        return new Condition() {
            @Override
            public boolean holds(Query query) {
                for (int index = 0; index < types.length; index++) {
                    if (query.type(index) != types[index]) {
                        return false;
                    }
                }
                return true;
            }

            @Override
            public String toString() {
                return "types = " + Arrays.toString(types);
            }
        };
    }

    public static Condition typeIs(int index, LLT... choices) {
        return typeIs(index, Arrays.asList(choices));
    }

    public static Condition typeIs(int index, List<LLT> choices) {
        LLT[] types = choices.toArray(new LLT[0]);
        return new Condition() {
            @Override
            public boolean holds(Query query) {
                LLT type = query.type(index);
                for (LLT choice : types) {
                    if (type == choice) {
                        return true;
                    }
                }
                return false;
            }

            @Override
            public String toString() {
                return "type" + index + (types.length == 1 ? " = " + types[0] : " in " + Arrays.toString(types));
            }
        };
    }

    public static Condition all(Condition... parts) {
        Condition whole = parts[0];
        for (int index = 1; index < parts.length; index++) {
            whole = whole.and(parts[index]);
        }
        return whole;
    }

    public static Condition any(Condition... parts) {
        Condition whole = parts[0];
        for (int index = 1; index < parts.length; index++) {
            whole = whole.or(parts[index]);
        }
        return whole;
    }

    public static Condition not(Condition condition) {
        return condition.negate();
    }

    public static Condition isScalar(int index) {
        return Condition.onType(index, "is a scalar", LLT::isScalar);
    }

    public static Condition isVector(int index) {
        return Condition.onType(index, "is a vector", LLT::isVector);
    }

    public static Condition isPointer(int index) {
        return Condition.onType(index, "is a pointer", LLT::isPointer);
    }

    public static Condition isPointer(int index, int addressSpace) {
        return Condition.onType(
                index, "= p" + addressSpace, type -> type.isPointer() && type.addressSpace() == addressSpace);
    }

    public static Condition isVectorOf(int index, LLT element) {
        return Condition.onType(
                index, "is a vector of " + element, type -> type.isVector() && type.element() == element);
    }

    public static Condition sizeIs(int index, int bits) {
        return Condition.onType(index, "has " + bits + " bits", type -> type.size() == bits);
    }

    public static Condition narrowerThan(int index, int bits) {
        return Condition.onType(index, "has under " + bits + " bits", type -> type.size() < bits);
    }

    public static Condition widerThan(int index, int bits) {
        return Condition.onType(index, "has over " + bits + " bits", type -> type.size() > bits);
    }

    public static Condition scalarNarrowerThan(int index, int bits) {
        return Condition.onType(index, "is a scalar below s" + bits, type -> type.isScalar() && type.size() < bits);
    }

    public static Condition scalarWiderThan(int index, int bits) {
        return Condition.onType(index, "is a scalar above s" + bits, type -> type.isScalar() && type.size() > bits);
    }

    /** What is no vector is its own element. */
    public static Condition elementNarrowerThan(int index, int bits) {
        return Condition.onType(index, "has elements of under " + bits + " bits", type -> type.elementSize() < bits);
    }

    public static Condition elementWiderThan(int index, int bits) {
        return Condition.onType(index, "has elements of over " + bits + " bits", type -> type.elementSize() > bits);
    }

    public static Condition scalarNotPow2(int index) {
        return Condition.onType(
                index,
                "is a scalar whose size is no power of two",
                type -> type.isScalar() && !TypeMath.isPow2(type.size()));
    }

    public static Condition elementNotPow2(int index) {
        return Condition.onType(
                index, "has elements whose size is no power of two", type -> !TypeMath.isPow2(type.elementSize()));
    }

    public static Condition scalarNotMultipleOf(int index, int bits) {
        return Condition.onType(
                index,
                "is a scalar whose size is no multiple of " + bits,
                type -> type.isScalar() && type.size() % bits != 0);
    }

    public static Condition countAbove(int index, int count) {
        return Condition.onType(index, "has over " + count + " elements", type -> type.count() > count);
    }

    public static Condition countBelow(int index, int count) {
        return Condition.onType(index, "has under " + count + " elements", type -> type.count() < count);
    }

    public static Condition countNotMultipleOf(int index, int count) {
        return Condition.onType(
                index,
                "is a vector whose length is no multiple of " + count,
                type -> type.isVector() && type.count() % count != 0);
    }

    public static Condition countNotPow2(int index) {
        return Condition.onType(
                index, "is a vector whose length is no power of two", type -> !TypeMath.isPow2(type.count()));
    }

    public static Condition sameSize(int first, int second) {
        return Condition.of(
                "type" + first + " is as large as type" + second,
                query -> query.type(first).size() == query.type(second).size());
    }

    public static Condition smallerThan(int first, int second) {
        return Condition.of(
                "type" + first + " is smaller than type" + second,
                query -> query.type(first).size() < query.type(second).size());
    }

    public static Condition largerThan(int larger, int smaller) {
        return smallerThan(smaller, larger);
    }
}
