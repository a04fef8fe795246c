package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Hex;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.ArrayList;
import java.util.Arrays;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * That one program refines another: wherever the first is defined, the second is too, and gives the same.
 *
 * @param inputs the type of each, by its name with the sigil
 * @param offsets where each load or store of the second says it is, in the bytes that the first accesses
 * @param frozen registers of both programs that the second computes for both, since other instructions may read them
 */
record Claim(
        Program before,
        Program after,
        Map<String, LLT> inputs,
        Map<Instr, Integer> offsets,
        List<Reg> frozen,
        Premises premises) {
    /** Which inputs may be poison, and how far it spreads in the second program. */
    enum Poison {
        /** Any element may be poison, and it fills whatever is computed from it. */
        BY_ELEMENT,
        /** Only a whole input may be poison. */
        BY_INPUT,
        /** Any element may be poison, and logic and shifts keep it bit by bit. */
        PACKED
    }

    /** The names of the unknowns that say whether an access must be made just as it is. */
    static final List<String> ORDERED = List.of("volatile", "atomic");

    /**
     * One thing that both programs give.
     *
     * @param compared how many of its low bits stand for all
     */
    record Result(LLT type, Value expected, Value found, int compared) {
        Value differs() {
            return expected.withoutPoison()
                    .xor(found.withoutPoison())
                    .or(Value.of(found.poison()))
                    .and(Value.of(expected.poison()).not())
                    .low(compared)
                    .isZero()
                    .not();
        }
    }

    /**
     * What the two programs give. The conditions have one bit.
     *
     * @param faults what else may be wrong with the second program, by the words for it
     * @param isWrong whether this case breaks the claim
     */
    record Outcome(List<Result> results, Map<String, Value> faults, Value isWrong) {
        /** Returns the elements that are compared, of one program. */
        List<Value> compared(Function<Result, Value> side) {
            return results.stream()
                    .flatMap(result ->
                            side.apply(result).plain().low(result.compared).split(result.type.elementSize()).stream())
                    .toList();
        }
    }

    Stream<Instr> instrs() {
        return Stream.concat(before.instrs().stream(), after.instrs().stream());
    }

    /** Under LLVM IR's poison no vector could be computed as one scalar, nor a scalar hold two values, which MIR does all the time. */
    List<Poison> poisons() {
        boolean packs = after.instrs().stream().anyMatch(instr -> instr.is(Generic.G_BITCAST));
        boolean hasVectors = inputs.values().stream().anyMatch(LLT::isVector);
        List<Instr> first = before.instrs();
        if (!first.isEmpty() && first.get(first.size() - 1).is(Generic.G_MERGE_VALUES)) {
            return List.of(Poison.PACKED);
        }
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

    /** Runs both programs, each with its own supplier of undefined bits. Without a solver, all values are concrete. */
    Outcome outcome(
            Map<String, Value> given,
            Premises.Case open,
            Poison poison,
            IntFunction<Value> undefinedBefore,
            IntFunction<Value> undefinedAfter,
            @Nullable Solving solving,
            boolean sharesSteps) {
        Map<Object, Value> steps = sharesSteps ? new HashMap<>() : null;
        Map<String, Value> values = new HashMap<>(given);
        Function<Reg, Value> valueOf =
                reg -> Objects.requireNonNull(open.registers().getOrDefault(reg, values.get(reg.toString())));
        WaveModel model = before.model();
        Floats floats = model.floats(before.function(), mode -> given.getOrDefault(mode, Value.TRUE));
        LaneRun secondRun = new LaneRun(
                after,
                given,
                floats.over(solving == null ? null : solving.floats().terms(undefinedAfter, false, steps)),
                solving);
        LaneRun firstRun = new LaneRun(
                before,
                given,
                floats.over(solving == null ? null : solving.floats().terms(undefinedBefore, true, steps)),
                solving);
        Wave second = after.run(valueOf, poison != Poison.PACKED, undefinedAfter, secondRun);
        frozen.forEach(reg -> values.put(reg.toString(), second.read(reg, 0)));
        Wave first = before.run(valueOf, true, undefinedBefore, firstRun);

        List<Result> results = new ArrayList<>();
        for (int index = 0; index < before.results().size(); index++) {
            LLT type = before.results().get(index).type();
            boolean oneWillDo = solving != null
                    && type.isVector()
                    && before.isElementwise(type.count())
                    && after.isElementwise(type.count());
            results.add(new Result(
                    type,
                    first.read(before.results().get(index), 0)
                            .low(type.size())
                            .poisonIf(isUnread(before.results().get(index), open)),
                    second.read(after.results().get(index), 0).low(type.size()),
                    oneWillDo ? type.elementSize() : type.size()));
        }
        Map<String, Value> faults = new LinkedHashMap<>();
        faults.put("undefined behaviour", second.undefinedBehaviourCondition());
        for (LaneRun.Access whole : firstRun.accesses()) {
            compareAccesses(whole, secondRun, given, results, faults);
        }
        Value isWrong = Stream.concat(faults.values().stream(), results.stream().map(Result::differs))
                .reduce(Value.FALSE, Value::or)
                .and(first.undefinedBehaviourCondition().not())
                .and(open.fires());
        for (Map.Entry<Expr, Value> fact : open.facts().entrySet()) {
            isWrong = isWrong.and(FactMeanings.isTrue(fact.getKey(), fact.getValue(), premises.known(), first));
        }
        return new Outcome(results, faults, isWrong);
    }

    /** A result that nothing reads may become anything, as poison may. */
    private Value isUnread(Reg result, Premises.Case open) {
        return open.facts().entrySet().stream()
                .filter(fact -> fact.getKey().atom().equals(JavaFacts.UNREAD)
                        && fact.getKey().operand(0).value(premises.known()).equals(result))
                .map(Map.Entry::getValue)
                .reduce(Value.FALSE, Value::or);
    }

    private void compareAccesses(
            LaneRun.Access whole,
            LaneRun second,
            Map<String, Value> given,
            List<Result> results,
            Map<String, Value> faults) {
        Value address = whole.address();
        Value isAstray = Value.FALSE;
        int[] touches = new int[whole.bytes()];
        for (LaneRun.Access part : second.accesses()) {
            int offset = offsets.getOrDefault(part.instr(), 0);
            boolean isAlike = part.space().equals(whole.space())
                    && part.address().width() == address.width()
                    && (part.stored() == null) == (whole.stored() == null);
            isAstray = isAstray.or(isAlike ? part.address().ne(address.add(address.like(offset))) : Value.TRUE);
            IntStream.range(offset, offset + part.bytes()).forEach(index -> touches[index]++);
        }
        faults.put("an access that is not the one its memory operand names", isAstray);
        faults.put(
                "a volatile or atomic access that is dropped or repeated",
                ORDERED.stream()
                        .map(name -> given.getOrDefault(name, Value.TRUE))
                        .reduce(Value.FALSE, Value::or)
                        .and(Value.of(Arrays.stream(touches).anyMatch(count -> count != 1))));
        Value stored = whole.stored();
        if (stored != null) {
            Value found = Value.join(IntStream.range(0, whole.bytes())
                    .mapToObj(index -> second.byteAt(whole.space(), address.add(address.like(index))))
                    .toList());
            results.add(new Result(LLT.scalar(stored.width()), stored, found, stored.width()));
        }
    }

    /** Words a case that breaks the claim, given a reader of concrete bits. */
    Proof.Fails failure(Outcome outcome, Map<String, Value> given, Function<Value, Bits> bits) {
        Result first = outcome.results.stream()
                .filter(result -> !bits.apply(result.differs()).isZero())
                .findFirst()
                .orElse(outcome.results.get(0));
        List<String> values = new ArrayList<>();
        given.forEach((name, value) -> {
            boolean isMode = before.model().floatModes().contains(name);
            if (inputs.containsKey(name) || premises.constants().contains(name) || value.width() > 1) {
                values.add(name + " = " + describe(value, inputs.getOrDefault(name, LLT.NONE), bits));
            } else if (bits.apply(value).isZero() == isMode) {
                values.add(isMode ? "no " + name : name);
            }
        });
        return new Proof.Fails(
                values,
                describe(first.expected, first.type, bits),
                outcome.faults.entrySet().stream()
                        .filter(fault -> !bits.apply(fault.getValue()).isZero())
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElseGet(() -> describe(first.found, first.type, bits)));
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
