package dev.gisel.combiner.internal.amdgpu;

import static dev.gisel.rewrite.internal.tree.Expr.Kind.NUMBER;
import static dev.gisel.rewrite.internal.tree.Expr.Kind.REGISTER;
import static dev.gisel.rewrite.internal.tree.Expr.Kind.TRUTH;
import static dev.gisel.rewrite.internal.tree.Expr.Kind.TYPE;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.CanonicalFloats;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.match.Planner;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** AMDGPU's own combines: their files, and the Java that those call. */
final class AmdgpuCombines {
    static final List<String> FILES = List.of(
            "amdgpu/fusing.rules",
            "amdgpu/floats.rules",
            "amdgpu/float-bounds.rules",
            "amdgpu/integer-bounds.rules",
            "amdgpu/bytes.rules",
            "amdgpu/dwords.rules",
            "amdgpu/loads.rules");

    private AmdgpuCombines() {}

    static @Nullable Fact fact(String name) {
        return switch (name) {
            case "prefers_mad" -> ofType((type, in) -> new Fusing(in).prefersMad(type));
            case "prefers_fma" -> ofType((type, in) -> new Fusing(in).prefersFma(type));
            case "mixes" ->
                new Fact(
                        List.of(TYPE, TYPE),
                        TRUTH,
                        (values, in) -> new Fusing(in).mixes((LLT) values.get(0), (LLT) values.get(1)));
            case "is_product" -> Fact.ofValue(reg -> reg.def(Generic.G_FMUL) != null);
            case "has_more_readers" -> ofPair(Fusing::hasMoreReaders);
            case "is_canonical" -> Fact.ofValue(CanonicalFloats::holdsOne);
            case "is_inline" -> Fact.ofValue(FloatConstants::isInline);
            case "is_half" -> Fact.ofValue(FloatConstants::isHalf);
            case "is_flushed" -> Fact.ofValue(FloatConstants::isFlushed);
            case "is_float_pow2" -> Fact.ofValue(FloatConstants::isPowerOfTwo);
            case "is_float" ->
                new Fact(
                        List.of(REGISTER, NUMBER),
                        TRUTH,
                        (values, in) ->
                                FloatConstants.is((Reg) values.get(0), ((BigInteger) values.get(1)).doubleValue()));
            case "exponent" -> Fact.measure(reg -> BigInteger.valueOf(FloatConstants.exponent(reg)));
            default -> null;
        };
    }

    static @Nullable Planner planner(String name) {
        return switch (name) {
            case "negate-operands" -> (instr, in) -> Negations.intoOperands(instr);
            case "extend-in-buffer-load" -> (instr, in) -> LoadReaders.signExtension(instr);
            case "load-into-half" -> (instr, in) -> LoadReaders.insertion(instr);
            default -> null;
        };
    }

    private static Fact ofType(BiPredicate<LLT, Bindings> test) {
        return new Fact(List.of(TYPE), TRUTH, (values, in) -> test.test(((LLT) values.get(0)).plain(), in));
    }

    private static Fact ofPair(BiPredicate<Reg, Reg> test) {
        return new Fact(
                List.of(REGISTER, REGISTER),
                TRUTH,
                (values, in) -> test.test((Reg) values.get(0), (Reg) values.get(1)));
    }
}
