package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Release;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds a value of a type for an instruction to read: an earlier one, a constant, an input, or a new instruction's. */
public final class Operands {
    private static final int DEEPEST = 2;
    private static final List<String> STRUCTURES = List.of(
            "G_ZEXT",
            "G_SEXT",
            "G_ANYEXT",
            "G_TRUNC",
            "G_BITCAST",
            "G_LOAD",
            "G_MERGE_VALUES",
            "G_UNMERGE_VALUES",
            "G_AND",
            "G_LSHR",
            "G_SELECT");
    private static final List<String> VECTORS = List.of(
            "G_BUILD_VECTOR",
            "G_BUILD_VECTOR",
            "G_CONCAT_VECTORS",
            "G_INSERT_VECTOR_ELT",
            "G_SHUFFLE_VECTOR",
            "G_TRUNC",
            "G_BITCAST",
            "G_LOAD");
    private static final List<String> MODIFIERS =
            List.of("G_FNEG", "G_FNEG", "G_FABS", "G_FPEXT", "G_FPTRUNC", "G_FMUL", "G_FCANONICALIZE");
    private static final List<String> TESTS = List.of("G_ICMP", "G_ICMP", "G_FCMP", "G_AND", "G_OR", "G_XOR");

    private final Sketch sketch;
    private int depth;

    Operands(Sketch sketch) {
        this.sketch = sketch;
    }

    public Drawn any(LLT type) {
        Dice dice = sketch.dice;
        boolean isBoolean = type.elementSize() == 1;
        Drawn value = dice.oneIn(2) ? earlier(type, false) : null;
        if (value == null && dice.oneIn(isBoolean ? 10 : 4)) {
            value = dice.oneIn(16) ? undefined(type) : constant(type);
        }
        if (value == null && dice.oneIn(3) != isBoolean) {
            List<String> makers = isBoolean
                    ? TESTS
                    : Sorts.isFloat(type) && !dice.oneIn(3) ? MODIFIERS : type.isVector() ? VECTORS : STRUCTURES;
            value = madeBy(dice.pick(makers), type);
        }
        return value == null ? input(type) : sketch.as(type, value);
    }

    /** Returns a new input, which later instructions may read too. */
    Drawn input(LLT type) {
        Drawn input = sketch.offer(sketch.ports.input(type));
        input.isRead = true;
        return input;
    }

    /** Returns a value whose bits are all defined. */
    public Drawn tame(LLT type) {
        Drawn earlier = sketch.dice.oneIn(2) ? earlier(type, true) : null;
        return earlier == null ? input(type) : sketch.as(type, earlier);
    }

    private @Nullable Drawn earlier(LLT type, boolean mustBeTame) {
        List<Drawn> fitting = new ArrayList<>();
        for (Drawn value : sketch.visible) {
            if (value.type().plain() == type.plain() && suits(value) && (value.isTame() || !mustBeTame)) {
                fitting.add(value);
            }
        }
        return fitting.isEmpty() ? null : sketch.dice.pickLate(fitting);
    }

    boolean suits(Drawn value) {
        return sketch.lanes != Sketch.Lanes.UNIFORM || value.isUniform();
    }

    /** Returns the result of a new instruction, or null if that opcode cannot give the type. */
    public @Nullable Drawn madeBy(String opcode, LLT type) {
        if (depth >= DEEPEST) {
            return null;
        }
        depth++;
        Operation operation = sketch.catalog.operation(opcode, sketch.dice);
        Drawn value = opcode.equals("G_LOAD")
                ? Accesses.load(sketch, type)
                : operation == null ? null : operation.giving(sketch, type);
        depth--;
        return value == null ? null : sketch.as(type, value);
    }

    /** Returns a value of which the analyses know something: some bits, its sign, or that it is no NaN or poison. */
    Drawn known(LLT type) {
        Dice dice = sketch.dice;
        if (type.element().isPointer() || dice.oneIn(8)) {
            return dice.oneIn(2) ? constant(type) : sketch.compute(type, "G_FREEZE", input(type));
        }
        if (Sorts.isFloat(type)) {
            Drawn made =
                    dice.oneIn(2) ? madeBy(dice.pick(List.of("G_FCANONICALIZE", "G_SITOFP", "G_FPEXT")), type) : null;
            return made != null ? made : sketch.obtain(type, "nnan G_FADD", input(type), input(type));
        }
        Drawn extended = dice.oneIn(2) ? madeBy(dice.pick(List.of("G_ZEXT", "G_SEXT", "G_SEXT_INREG")), type) : null;
        if (extended != null) {
            return extended;
        }
        if (dice.oneIn(4)) {
            Drawn amount = splat(type, Bits.of(type.elementSize(), dice.between(0, type.elementSize() - 1)));
            return sketch.compute(type, dice.pick(List.of("G_SHL", "G_LSHR", "G_ASHR")), input(type), amount);
        }
        return sketch.compute(type, dice.oneIn(3) ? "G_OR" : "G_AND", input(type), constant(type));
    }

    /** Returns a value that is mostly below a limit, as an amount or an index must be. */
    public Drawn below(LLT type, int limit) {
        if (!type.isVector() && sketch.dice.oneIn(12)) {
            return any(type);
        }
        int width = type.elementSize();
        if (sketch.dice.oneIn(2)) {
            int value = sketch.dice.oneIn(2)
                    ? sketch.dice.between(0, limit - 1)
                    : sketch.dice.among(0, 1, 8, 16, 24, 32, limit - 1);
            return splat(type, Bits.of(width, value % limit));
        }
        Drawn mask = splat(type, Bits.of(width, limit - 1L));
        return sketch.compute(type, Integer.bitCount(limit) == 1 ? "G_AND" : "G_UMIN", tame(type), mask);
    }

    Drawn undefined(LLT type) {
        return sketch.add(List.of(type), "G_IMPLICIT_DEF", List.of(), true, false)
                .get(0);
    }

    public Drawn constant(LLT type) {
        if (type.isVector() && sketch.dice.oneIn(3)) {
            return listOf(type, () -> constant(type.element()));
        }
        return splat(
                type,
                Sorts.isFloat(type)
                        ? Numbers.floating(sketch.dice, type)
                        : Numbers.integer(sketch.dice, type.elementSize()));
    }

    public Drawn number(LLT type, long value) {
        return splat(type, Bits.of(type.elementSize(), value));
    }

    Drawn splat(LLT type, Bits bits) {
        LLT element = type.element();
        Drawn one = Sorts.isFloat(type)
                ? sketch.compute(element, "G_FCONSTANT", spell(new FloatValue(FloatFormat.of(type), bits.asUnsigned())))
                : element.isPointer() && !bits.isZero()
                        ? sketch.compute(element, "G_INTTOPTR", splat(Sorts.integerLike(element), bits))
                        : sketch.compute(element, "G_CONSTANT", bits);
        return type.isVector() ? listOf(type, () -> one) : one;
    }

    private String spell(FloatValue value) {
        return sketch.catalog.release().has(Release.Trait.SHORT_FLOATS) ? value.asBits() : value.toString();
    }

    Drawn listOf(LLT type, Supplier<Drawn> element) {
        Object[] elements = new Object[type.count()];
        Arrays.setAll(elements, unused -> element.get());
        return sketch.compute(type, "G_BUILD_VECTOR", elements);
    }
}
