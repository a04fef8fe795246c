package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.semantics.internal.value.FloatBits;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What the facts promise that the built-in passes answer in Java. Like those of known bits, these promises are trusted.
 * A fact that is not listed may mean anything, so no rule that asks it is called wrong.
 */
final class JavaFacts {
    /** These are worked out on each processor. */
    static final Set<String> OF_PROCESSOR = Set.of("amount_type");

    static final String UNREAD = "unread";

    /** These speak of costs, readers and registers, and not of values. */
    private static final Set<String> SILENT = Set.of(
            "fit_constant_bus",
            "fixed_integer",
            "folds_once",
            "free_extension",
            "free_truncation",
            "has_modifiers",
            "has_more_readers",
            "integral",
            "is_copy",
            "is_inline",
            "is_lane_mask",
            "is_product",
            "is_stored",
            "mixes",
            "prefers_fma",
            "spoils_offset",
            UNREAD);

    /** An answer, with one element in place of each register among the arguments. */
    record Answer(Value value, List<Object> arguments, Floats floats) {
        Value element() {
            return (Value) arguments.get(0);
        }

        FloatBits number() {
            return floats.bitsOf(element());
        }

        /** A yes promises this of a value that is no poison. */
        Value promises(Value truth) {
            return value.not().or(truth.and(element().isPoison().not()));
        }

        Value flushes(int width) {
            return floats.flushing(width).inputs().and(floats.flushing(width).outputs());
        }
    }

    private static final Map<String, Function<Answer, Value>> OF_VALUES = Map.of(
            "constant_like", x -> x.promises(Value.TRUE),
            "all_constant", x -> x.promises(Value.TRUE),
            "never_poison", x -> x.promises(Value.TRUE),
            "always_defined", x -> x.promises(Value.TRUE),
            "single_bit", JavaFacts::hasSingleBit,
            "float_bits",
                    x -> x.value
                            .sign()
                            .or(Formula.equal(x.value, x.element().plain().below(Value.FALSE))),
            "flushes_denormals", x -> x.value.eq(x.flushes(x.element().width())),
            "prefers_mad", x -> x.value.not().or(x.flushes(((LLT) x.arguments.get(0)).elementSize())));

    private static final Map<String, Function<Answer, Value>> OF_FLOATS = Map.of(
            "is_nan", x -> x.promises(x.number().isNaN()),
            "is_float", JavaFacts::isFloat,
            "is_canonical", JavaFacts::isCanonical);

    private JavaFacts() {}

    static boolean isListed(String name) {
        return SILENT.contains(name) || OF_VALUES.containsKey(name) || OF_FLOATS.containsKey(name);
    }

    /** Tells whether an answer is true of one element. */
    static Value isTrue(String name, Answer answer) {
        boolean isOfFloat =
                OF_FLOATS.containsKey(name) && Trials.isFloat(answer.element().width());
        Function<Answer, Value> meaning = (isOfFloat ? OF_FLOATS : OF_VALUES).get(name);
        return meaning == null ? Value.TRUE : meaning.apply(answer);
    }

    private static Value hasSingleBit(Answer x) {
        Value bits = x.element().withoutPoison();
        Value isPower = bits.isZero().not().and(bits.and(bits.sub(bits.like(1))).isZero());
        return x.value.not().or(isPower).or(x.element().isPoison());
    }

    /** With one argument, it only asks for a kind. */
    private static Value isFloat(Answer x) {
        return x.arguments.size() > 1 && x.arguments.get(1) instanceof BigInteger number
                ? x.promises(x.number().bits().eq(x.floats.constant(x.element().width(), number.doubleValue())))
                : Value.TRUE;
    }

    private static Value isCanonical(Answer x) {
        Floats.Flushing flushing = x.floats.flushing(x.element().width());
        Value isFlushed = x.number().isDenormal().and(flushing.inputs().or(flushing.outputs()));
        return x.value
                .and(x.number().isSignaling().or(isFlushed))
                .not()
                .or(x.element().isPoison());
    }
}
