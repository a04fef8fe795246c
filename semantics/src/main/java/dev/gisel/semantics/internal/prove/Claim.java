package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Hex;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * That one program refines another: wherever the first is defined, the second is too, and gives the same.
 *
 * @param inputs the type of each, by its name with the sigil
 * @param frozen registers of both programs that the second computes for both, since other instructions may read them
 */
record Claim(Program before, Program after, Map<String, LLT> inputs, List<Reg> frozen, OpenConstants constants) {
    /** Which inputs may be poison, and how far it spreads in the second program. */
    enum Poison {
        /** Any element may be poison, and it fills whatever is computed from it. */
        BY_ELEMENT,
        /** Only a whole input may be poison. */
        BY_INPUT,
        /** Any element may be poison, and logic and shifts keep it bit by bit. */
        PACKED
    }

    /**
     * What the two programs give. The conditions have one bit.
     *
     * @param isUndefined whether the second program's behaviour is undefined
     * @param isWrong whether this case breaks the claim
     */
    record Outcome(List<Value> expected, List<Value> found, Value isUndefined, Value isWrong) {}

    /** Under LLVM IR's poison no vector could be computed as one scalar, which MIR does all the time. */
    List<Poison> poisons() {
        boolean packs = after.instrs().stream().anyMatch(instr -> instr.is(Generic.G_BITCAST));
        boolean hasVectors = inputs.values().stream().anyMatch(LLT::isVector);
        return packs && hasVectors ? List.of(Poison.BY_INPUT, Poison.PACKED) : List.of(Poison.BY_ELEMENT);
    }

    /** Makes the inputs from a supplier of elements and one of bits that say "poison". */
    Map<String, Value> drawInputs(Poison poison, IntFunction<Value> elements, Supplier<Value> isPoison) {
        Map<String, Value> values = new LinkedHashMap<>();
        inputs.forEach((name, type) -> {
            Value whole = isPoison.get();
            values.put(
                    name,
                    Value.join(IntStream.range(0, type.count())
                            .mapToObj(index -> elements.apply(type.elementSize())
                                    .poisonIf(index == 0 || poison == Poison.BY_INPUT ? whole : isPoison.get()))
                            .toList()));
        });
        return values;
    }

    /** Runs both programs, each with its own supplier of undefined bits. */
    Outcome outcome(
            Map<String, Value> given,
            OpenConstants.Case open,
            Poison poison,
            IntFunction<Value> undefinedBefore,
            IntFunction<Value> undefinedAfter) {
        Map<String, Value> values = new HashMap<>(given);
        Function<Reg, Value> valueOf =
                reg -> Objects.requireNonNull(open.registers().getOrDefault(reg, values.get(reg.toString())));
        Wave second = after.run(valueOf, poison != Poison.PACKED, undefinedAfter);
        frozen.forEach(reg -> values.put(reg.toString(), second.read(reg, 0)));
        Wave first = before.run(valueOf, true, undefinedBefore);
        List<Value> expected =
                before.results().stream().map(reg -> first.read(reg, 0)).toList();
        List<Value> found =
                after.results().stream().map(reg -> second.read(reg, 0)).toList();
        Value isWrong = second.undefinedBehaviourCondition();
        for (int index = 0; index < expected.size(); index++) {
            isWrong = isWrong.or(differs(expected.get(index), found.get(index)));
        }
        return new Outcome(
                expected,
                found,
                second.undefinedBehaviourCondition(),
                isWrong.and(first.undefinedBehaviourCondition().not()));
    }

    private static Value differs(Value expected, Value found) {
        return Value.of(expected.word())
                .xor(Value.of(found.word()))
                .or(Value.of(found.poison()))
                .and(Value.of(expected.poison()).not())
                .isZero()
                .not();
    }

    /** Words a case that breaks the claim, given a reader of concrete bits. */
    Proof.Fails failure(Outcome outcome, Map<String, Value> given, Function<Value, Bits> bits) {
        int first = IntStream.range(0, outcome.expected.size())
                .filter(index -> !bits.apply(differs(outcome.expected.get(index), outcome.found.get(index)))
                        .isZero())
                .findFirst()
                .orElse(0);
        List<String> values = given.entrySet().stream()
                .map(input -> input.getKey() + " = "
                        + describe(input.getValue(), inputs.getOrDefault(input.getKey(), LLT.NONE), bits))
                .toList();
        LLT type = before.results().get(first).type();
        return new Proof.Fails(
                values,
                describe(outcome.expected.get(first), type, bits),
                bits.apply(outcome.isUndefined).isZero()
                        ? describe(outcome.found.get(first), type, bits)
                        : "undefined behaviour");
    }

    private static String describe(Value value, LLT type, Function<Value, Bits> bits) {
        Bits poison = bits.apply(Value.of(value.poison()));
        if (!poison.isZero() && type.isVector()) {
            return value.split(type.elementSize()).stream()
                    .map(element -> describe(element, type.element(), bits))
                    .collect(Collectors.joining(", ", "<", ">"));
        }
        return poison.isZero() ? Hex.of(bits.apply(Value.of(value.word()))) : "poison";
    }
}
