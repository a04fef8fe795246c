package dev.gisel.semantics.internal.generic;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One element of one lane's operands. An operand that is no vector is the same for every element. */
public final class Element {
    private final Lane lane;
    private final int[] operands;
    private final Value[] sources;
    private final List<Value> results = new ArrayList<>();
    private final List<Value> secondResult = new ArrayList<>();
    private int index;

    private Element(Lane lane) {
        this.lane = lane;
        Instr instr = lane.instr();
        operands = new int[instr.explicitCount()];
        int count = 0;
        for (int operand = instr.defCount(); operand < operands.length; operand++) {
            if (instr.operand(operand).isReg()) {
                operands[count++] = operand;
            }
        }
        sources = new Value[count];
    }

    /** The meaning that computes each element of the result alike. */
    private record Wise(Function<Element, Value> operation) implements Meaning {
        @Override
        public void run(Wave wave, Instr instr) {
            @Nullable Element[] shared = new Element[1];
            Meaning.inEachLane(lane -> {
                        Element element = shared[0] == null ? new Element(lane) : shared[0];
                        shared[0] = element;
                        element.computeAll(operation);
                    })
                    .run(wave, instr);
        }
    }

    public static Meaning wise(Function<Element, Value> operation) {
        return new Wise(operation);
    }

    public static boolean isWise(@Nullable Meaning meaning) {
        return meaning instanceof Wise;
    }

    private void computeAll(Function<Element, Value> operation) {
        for (int position = 0; position < sources.length; position++) {
            sources[position] = lane.in(operands[position]);
        }
        results.clear();
        secondResult.clear();
        for (index = 0; index < instr().type(0).count(); index++) {
            results.add(spreadingPoison(operation.apply(this)));
        }
        lane.out(0, Value.join(results));
        if (!secondResult.isEmpty()) {
            lane.out(1, Value.join(secondResult));
        }
    }

    private boolean spreadsPoison() {
        return wave().inputs().isOriginal && !instr().is(Generic.G_SELECT);
    }

    private Value spreadingPoison(Value result) {
        Value spread = result;
        for (int position = 0; position < sources.length && spreadsPoison(); position++) {
            spread = spread.poisonIf(withPoison(position).isPoison());
        }
        return spread;
    }

    /** Returns the source register at a position, counting registers only. Poison that fills the result is left out. */
    public Value source(int position) {
        return spreadsPoison() ? withPoison(position).withoutPoison() : withPoison(position);
    }

    Value withPoison(int position) {
        LLT type = instr().type(operands[position]);
        return type.isVector()
                ? sources[position].extract(index * type.elementSize(), type.elementSize())
                : sources[position];
    }

    /** Returns the same element of any register with as many. */
    Value of(Reg reg) {
        int size = reg.type().elementSize();
        return wave().read(reg, lane.index()).extract(index * size, size);
    }

    public long immediate(int operand) {
        return lane.immediate(operand);
    }

    public Value a() {
        return source(0);
    }

    public Value b() {
        return source(1);
    }

    public Value c() {
        return source(2);
    }

    /** Returns the width of an element of the result. */
    public int width() {
        return instr().type(0).elementSize();
    }

    /** Gives the instruction's second result, and returns the first. */
    public Value pair(Value first, Value second) {
        secondResult.add(spreadingPoison(second.zext(instr().type(1).elementSize())));
        return first;
    }

    /** Makes a result poison where the instruction has a flag whose promise is broken. */
    public Value promising(Value result, int flag, Supplier<Value> broken) {
        Value promises = wave().flag(instr(), flag);
        return promises.isFalse() ? result : result.poisonIf(promises.and(broken.get()));
    }

    public void undefinedBehaviourIf(Value condition) {
        lane.undefinedBehaviourIf(condition);
    }

    public Instr instr() {
        return lane.instr();
    }

    int laneIndex() {
        return lane.index();
    }

    public Wave wave() {
        return lane.wave();
    }

    public Floats floats() {
        return wave().floats(instr());
    }
}
