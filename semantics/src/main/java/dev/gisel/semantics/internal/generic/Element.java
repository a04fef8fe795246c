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

/** One element of one lane's operands. An operand that is no vector is the same for every element. */
public final class Element {
    private final Lane lane;
    private final List<Value> sources = new ArrayList<>(3);
    private final List<LLT> sourceTypes = new ArrayList<>(3);
    private final List<Value> secondResult = new ArrayList<>(0);
    private int index;

    private Element(Lane lane) {
        this.lane = lane;
        Instr instr = lane.instr();
        for (int operand = instr.defCount(); operand < instr.explicitCount(); operand++) {
            if (instr.operand(operand).isReg()) {
                sources.add(lane.in(operand));
                sourceTypes.add(instr.type(operand));
            }
        }
    }

    /** Returns the meaning that computes each element of the result alike. */
    public static Meaning wise(Function<Element, Value> operation) {
        return Meaning.inEachLane(lane -> {
            Element element = new Element(lane);
            List<Value> results = new ArrayList<>();
            for (; element.index < lane.instr().type(0).count(); element.index++) {
                results.add(element.spreadingPoison(operation.apply(element)));
            }
            lane.out(0, Value.join(results));
            if (!element.secondResult.isEmpty()) {
                lane.out(1, Value.join(element.secondResult));
            }
        });
    }

    private Value spreadingPoison(Value result) {
        Value spread = result;
        for (int position = 0;
                position < sources.size() && wave().inputs().isOriginal && !instr().is(Generic.G_SELECT);
                position++) {
            spread = spread.poisonIf(source(position).isPoison());
        }
        return spread;
    }

    /** Returns the source register at a position, counting registers only. */
    public Value source(int position) {
        LLT type = sourceTypes.get(position);
        return type.isVector()
                ? sources.get(position).extract(index * type.elementSize(), type.elementSize())
                : sources.get(position);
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
        secondResult.add(second.zext(instr().type(1).elementSize()));
        return first;
    }

    /** Makes a result poison where the instruction has a flag whose promise is broken. */
    public Value promising(Value result, int flag, Supplier<Value> broken) {
        return instr().hasFlag(flag) ? result.poisonIf(broken.get()) : result;
    }

    public void undefinedBehaviourIf(Value condition) {
        lane.undefinedBehaviourIf(condition);
    }

    public Instr instr() {
        return lane.instr();
    }

    public Wave wave() {
        return lane.wave();
    }

    public Floats floats() {
        return lane.wave().floats();
    }
}
