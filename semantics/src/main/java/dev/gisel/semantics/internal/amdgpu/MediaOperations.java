package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Ieee;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Value;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ALU's operations for video and graphics, by their stems: sums of differences, cube maps and normalized numbers. */
final class MediaOperations {
    private static final Map<String, Function<Sources, Value>> INTEGERS = Map.of(
            "SAD",
            x -> accumulated(x, differences(x.at(0, 32), x.at(1, 32), x.width(), false), x.at(2, 32)),
            "MSAD",
            x -> accumulated(x, differences(x.at(0, 32), x.at(1, 32), 8, true), x.at(2, 32)),
            "SAD_HI",
            x -> accumulated(x, differences(x.at(0, 32), x.at(1, 32), 8, false).shl(Value.of(8, 16)), x.at(2, 32)),
            "QSAD_PK_U16",
            x -> sliding(x, 16, false),
            "MQSAD_PK_U16",
            x -> sliding(x, 16, true),
            "MQSAD_U32",
            x -> sliding(x, 32, true),
            "ASHR_PK_I8",
            x -> shiftedPair(x, true),
            "ASHR_PK_U8",
            x -> shiftedPair(x, false),
            "LERP",
            MediaOperations::average);
    private static final Map<String, Function<Sources, Value>> FLOATS = Map.of(
            "CUBEID",
                    x -> cube(
                            x,
                            (axis, sign) -> sign.select(
                                    x.floats().constant(32, 2.0 * axis + 1),
                                    x.floats().constant(32, 2.0 * axis))),
            "CUBEMA", x -> cube(x, (axis, sign) -> x.floats().add(x.at(axis, 32), x.at(axis, 32))),
            "CUBESC",
                    x -> cube(
                            x,
                            (axis, sign) -> axis == 1
                                    ? x.a()
                                    : axis == 2 ? negatedIf(sign, x.a()) : negatedIf(sign.not(), x.c())),
            "CUBETC", x -> cube(x, (axis, sign) -> axis == 1 ? negatedIf(sign, x.c()) : Floats.negate(x.b())),
            "CVT_PKNORM_I16", x -> normalized(x, true, x.a()).below(normalized(x, true, x.b())),
            "CVT_PKNORM_U16", x -> normalized(x, false, x.a()).below(normalized(x, false, x.b())),
            "FMA_LEGACY", MediaOperations::legacyFma,
            "FMAC_LEGACY", MediaOperations::legacyFma);

    private MediaOperations() {}

    static @Nullable Function<Sources, Value> find(String stem, boolean readsFloats) {
        return (readsFloats ? FLOATS : INTEGERS).get(stem);
    }

    /** Sums the distances of the elements. A masked sum passes over those whose reference is zero. */
    private static Value differences(Value source, Value reference, int elementBits, boolean isMasked) {
        Value sum = Value.of(32, 0);
        for (int offset = 0; offset < 32; offset += elementBits) {
            Value a = source.extract(offset, elementBits);
            Value b = reference.extract(offset, elementBits);
            Value distance = Integers.max(false, a, b).sub(Integers.min(false, a, b));
            sum = sum.add((isMasked ? b.isZero().select(b, distance) : distance).zext(32));
        }
        return sum;
    }

    private static Value accumulated(Sources x, Value sum, Value addend) {
        Value exact = sum.zext(34).add(addend.zext(34));
        return x.saturates() ? Integers.saturate(false, exact, addend.width()) : exact.low(addend.width());
    }

    /** Four sums, each of a window that lies one byte further. */
    private static Value sliding(Sources x, int width, boolean isMasked) {
        return Value.join(IntStream.range(0, 4)
                .mapToObj(index -> accumulated(
                        x,
                        differences(x.at(0, 64).extract(8 * index, 32), x.at(1, 32), 8, isMasked),
                        x.at(2, 4 * width).extract(index * width, width)))
                .toList());
    }

    private static Value shiftedPair(Sources x, boolean signed) {
        return Integers.saturate(signed, x.a().ashr(x.amount(2)), 8)
                .below(Integers.saturate(signed, x.b().ashr(x.amount(2)), 8));
    }

    private static Value average(Sources x) {
        return Value.join(IntStream.of(0, 8, 16, 24)
                .mapToObj(at -> Integers.exactSum(
                                false,
                                false,
                                x.at(0, 32).extract(at, 8),
                                x.at(1, 32).extract(at, 8),
                                x.at(2, 32).bit(at))
                        .extract(1, 8))
                .toList());
    }

    /** The face follows from the longest axis, the later one of equals, and from whether it is negative. */
    private static Value cube(Sources x, BiFunction<Integer, Value, Value> onFace) {
        Floats floats = x.floats();
        IntFunction<Value> face =
                axis -> onFace.apply(axis, floats.order().compare(Comparison.F_OLT, x.at(axis, 32), Value.of(32, 0)));
        BinaryOperator<Value> reaches =
                (a, b) -> floats.order().compare(Comparison.F_OGE, Floats.abs(a), Floats.abs(b));
        return floats.convert(
                32,
                reaches.apply(x.c(), x.a())
                        .and(reaches.apply(x.c(), x.b()))
                        .select(face.apply(2), reaches.apply(x.b(), x.a()).select(face.apply(1), face.apply(0))));
    }

    private static Value negatedIf(Value condition, Value number) {
        return condition.select(Floats.negate(number), number);
    }

    private static Value normalized(Sources x, boolean signed, Value number) {
        Floats floats = x.floats();
        Value scaled = floats.mul(floats.convert(64, number), floats.constant(64, signed ? 0x7FFF : 0xFFFF));
        Value whole = floats.integers().toInteger(signed, true, floats.compute(64, Ieee.ROUND_EVEN, scaled), 16);
        return signed ? Integers.max(true, whole, whole.like(-0x7FFF)) : whole;
    }

    /** As in DirectX 9, zero times anything is +0. */
    private static Value legacyFma(Sources x) {
        Floats floats = x.floats();
        Value zero = Value.of(32, 0);
        return floats.order()
                .compare(Comparison.F_OEQ, x.a(), zero)
                .or(floats.order().compare(Comparison.F_OEQ, x.b(), zero))
                .select(floats.add(zero, x.c()), floats.fma(x.a(), x.b(), x.c()));
    }
}
