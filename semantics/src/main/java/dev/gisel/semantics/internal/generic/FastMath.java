package dev.gisel.semantics.internal.generic;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@code nnan}, {@code ninf} and {@code nsz} give up of an instruction's results. */
public final class FastMath {
    public static final int FLAGS = Flags.NNAN | Flags.NINF | Flags.NSZ;

    private final Wave wave;
    private final Instr instr;

    FastMath(Wave wave, Instr instr) {
        this.wave = wave;
        this.instr = instr;
    }

    /** Gives the flags their meaning, after an instruction has run whose own meaning ignores them. */
    public static void applyAfter(Wave wave, Instr instr) {
        boolean isProved = wave.inputs().openings != null;
        // A pass may split a select's floats into dwords, or widen them, and leave it the flags.
        if (!(isProved || instr.hasFlag(FLAGS))
                || !instr.isGeneric()
                || (instr.is(Generic.G_SELECT) && !isProved && !wave.inputs().isOriginal)
                || FloatMeanings.readsFlags(instr.generic())
                || !isFloat(instr, 0)
                || Stream.of(Flags.NNAN, Flags.NINF, Flags.NSZ)
                        .allMatch(flag -> wave.flag(instr, flag).isFalse())) {
            return;
        }
        List<Reg> floats = IntStream.range(0, wave.model().readsIntegers(instr) ? 1 : instr.explicitCount())
                .filter(index -> isFloat(instr, index)
                        && instr.type(index).count() == instr.type(0).count())
                .mapToObj(instr::reg)
                .toList();
        FastMath flags = new FastMath(wave, instr);
        for (int lane : isProved || !wave.model().isPerLane(instr.reg(0))
                ? new int[] {wave.firstLane()}
                : Wave.lanesIn(wave.running())) {
            wave.write(instr.reg(0), lane, flags.relaxedIn(lane, floats));
        }
    }

    /** The result is the first of the registers. */
    private Value relaxedIn(int lane, List<Reg> floats) {
        List<List<Value>> elements = floats.stream()
                .map(reg -> wave.read(reg, lane).split(reg.type().elementSize()))
                .toList();
        return Value.join(IntStream.range(0, instr.type(0).count())
                .mapToObj(element -> relaxed(
                        elements.get(0).get(element),
                        elements.stream()
                                .skip(1)
                                .map(source -> source.get(element))
                                .toArray(Value[]::new)))
                .toList());
    }

    private static boolean isFloat(Instr instr, int index) {
        if (index >= instr.explicitCount()
                || !instr.operand(index).isReg()
                || !Set.of(16, 32, 64).contains(instr.type(index).elementSize())) {
            return false;
        }
        Intrinsic intrinsic = instr.intrinsic();
        if (intrinsic == null) {
            return Kinds.isFloat(instr.opcode(), index) || (index == 0 && instr.is(Generic.G_SELECT));
        }
        // Only a call that gives a float has such flags.
        List<String> types = intrinsic.signature(instr.function().release()).types();
        return index == 0
                || types.get(index - 1).equals("=0")
                || types.get(index - 1).startsWith("f");
    }

    /** Returns a result that is a float, as the flags leave it. */
    Value relaxed(Value result, Value... sources) {
        if (!instr.hasFlag(FLAGS) && wave.inputs().openings == null) {
            return result;
        }
        Floats floats = wave.floats(instr);
        Value ignoresSign = wave.flag(instr, Flags.NSZ);
        Value signed = ignoresSign.isFalse() || instr.is(Generic.G_FABS)
                ? result
                : floats.eitherSignIf(ignoresSign.and(floats.bitsOf(result).isZero()), result);
        return promised(promised(signed, result), sources);
    }

    /** Makes a result poison where one of some floats is what the flags rule out. */
    Value promised(Value result, Value... values) {
        Floats floats = wave.floats(instr);
        Value noNaN = wave.flag(instr, Flags.NNAN);
        Value noInfinity = wave.flag(instr, Flags.NINF);
        Value flagged = result;
        for (Value value : values) {
            // Undefined bits are overstated, so in a pass's output they are not held against a flag.
            if (floats.terms() == null
                    && !wave.inputs().isOriginal
                    && !floats.isSurelyNaN(value)
                    && !Floats.abs(value).isReliable()) {
                continue;
            }
            if (!noNaN.isFalse()) {
                flagged =
                        flagged.poisonIf(noNaN.and(floats.bitsOf(value).isNaN().dependingOn(Floats.abs(value))));
            }
            if (!noInfinity.isFalse() && !floats.isSurelyNaN(value)) {
                flagged = flagged.poisonIf(
                        noInfinity.and(floats.bitsOf(value).isInfinite().dependingOn(Floats.abs(value))));
            }
        }
        return flagged;
    }
}
