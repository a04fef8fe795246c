package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What {@code nusw} and {@code inbounds} promise of a {@code G_PTR_ADD}. */
final class Offsets {
    /** The unknowns that place the object into which all of a claim's pointers point. Without them, none is assumed. */
    static final String OBJECT_START = "start of the object";

    static final String OBJECT_SIZE = "size of the object";

    private Offsets() {}

    /** Makes the result poison where a promise is broken. */
    static void applyAfter(Wave wave, Instr instr, Map<String, Value> variables) {
        Value isInbounds = wave.flag(instr, Flags.INBOUNDS);
        Value doesNotWrap = wave.flag(instr, Flags.NUSW).or(isInbounds);
        if (doesNotWrap.isFalse()) {
            return;
        }
        List<Value> sums = new ArrayList<>(elements(wave, instr, 0));
        for (int index = 0; index < sums.size(); index++) {
            Value sum = sums.get(index);
            Value base = elements(wave, instr, 1).get(index).withoutPoison();
            Value offset = elements(wave, instr, 2).get(index).withoutPoison();
            int width = Math.max(base.width(), offset.width()) + 2;
            Value wraps = Integers.overflows(false, base.zext(width).add(offset.sext(width)), base.width());
            Value stays = offset.isZero().or(isInside(base, variables).and(isInside(sum.withoutPoison(), variables)));
            sums.set(index, sum.poisonIf(doesNotWrap.and(wraps).or(isInbounds.and(stays.not()))));
        }
        wave.write(instr.reg(0), 0, Value.join(sums));
    }

    private static List<Value> elements(Wave wave, Instr instr, int operand) {
        return wave.read(instr.reg(operand), 0).split(instr.type(operand).elementSize());
    }

    private static Value isInside(Value address, Map<String, Value> variables) {
        Value start = variables.get(OBJECT_START);
        Value size = variables.get(OBJECT_SIZE);
        return start == null || size == null
                ? Value.TRUE
                : address.less(false, start)
                        .or(size.zext(start.width()).less(false, address.sub(start)))
                        .not();
    }
}
