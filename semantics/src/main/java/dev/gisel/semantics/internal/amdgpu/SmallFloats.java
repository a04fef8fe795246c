package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Conversions with floats of eight bits or fewer, or with stochastic rounding. The number that comes out is opaque; which
 * part of a register is read, and which is written, is not.
 */
final class SmallFloats {
    private static final String FORMAT = "(?:F|BF|FP)(32|16|8|6|4)";
    private static final Pattern CONVERSION = Pattern.compile(
            "CVT_(?<scaled>SCALE(?:F32)?_)?(?<random>SR_)?(?<packed>PK(?:8|16|32)?_|2XPK16_)?" + FORMAT + "_" + FORMAT);
    private static final Pattern ENCODING = Pattern.compile("^V_|_(OP_SEL|gfx1250|gfx12|t16|fake16|e32|e64|sdwa)");

    private final String name;
    private final boolean isScaled;
    private final boolean isRandom;
    private final boolean readsSmall;
    private final boolean givesSmall;
    private final boolean readsOneEach;
    private final int sourceCount;
    private final int sourceBits;
    private final int resultBits;

    private SmallFloats(Matcher mnemonic) {
        name = mnemonic.group();
        isScaled = mnemonic.group("scaled") != null;
        isRandom = mnemonic.group("random") != null;
        String packing = Objects.toString(mnemonic.group("packed"), "");
        int count =
                switch (packing) {
                    case "" -> 1;
                    case "PK_" -> 2;
                    case "2XPK16_" -> 32;
                    default -> Integer.parseInt(packing.replaceAll("\\D", ""));
                };
        int to = Integer.parseInt(mnemonic.group(4));
        int from = Integer.parseInt(mnemonic.group(5));
        readsSmall = from < 16;
        givesSmall = to < 16;
        sourceCount = packing.startsWith("2X") || (count == 2 && from == 32 && !(isScaled && isRandom)) ? 2 : 1;
        readsOneEach = count == sourceCount;
        sourceBits = count * from / sourceCount;
        resultBits = count * to;
    }

    static @Nullable Meaning find(String name) {
        Matcher mnemonic = CONVERSION.matcher(
                name.startsWith("V_") ? ENCODING.matcher(name).replaceAll("") : Operands.asOpcode(name));
        SmallFloats conversion = mnemonic.matches() ? new SmallFloats(mnemonic) : null;
        return conversion == null || !(conversion.readsSmall || conversion.givesSmall || conversion.isRandom)
                ? null
                : inEachLane(lane -> lane.out(
                        0, lane.instr().isGeneric() ? conversion.ofIntrinsic(lane) : conversion.ofSelected(lane)));
    }

    /** The sources are followed by the random bits and then by the scale. */
    private int operandCount() {
        return sourceCount + (isRandom ? 1 : 0) + (isScaled ? 1 : 0);
    }

    private boolean readsPart() {
        return readsSmall && sourceBits < 32;
    }

    private Value converted(Lane lane, List<Value> operands, @Nullable Value old, long place) {
        Value result = Opaque.floats(lane.wave(), name, operands, resultBits);
        return old == null ? result : old.with((int) place * resultBits % 32, result);
    }

    private Value ofIntrinsic(Lane lane) {
        Instr instr = lane.instr();
        List<Value> operands = new ArrayList<>();
        Deque<Long> choices = new ArrayDeque<>();
        for (int index = LaneOperations.firstSource(instr); index < instr.explicitCount(); index++) {
            if (instr.operand(index).isImm()) {
                choices.add(Math.abs(lane.immediate(index)));
            } else {
                operands.add(lane.in(index));
            }
        }
        Value old = operands.size() == operandCount()
                ? null
                : operands.remove(isScaled || !givesSmall ? 0 : operands.size() - 1);
        int part = readsPart() && !choices.isEmpty() ? choices.pop().intValue() : 0;
        operands.set(0, operands.get(0).extract(part * sourceBits % 32, sourceBits));
        long place = old == null ? 0 : choices.pop();
        choices.forEach(choice -> operands.add(Value.of(32, choice)));
        return converted(lane, operands, old, place);
    }

    private Value ofSelected(Lane lane) {
        Instr instr = lane.instr();
        Sources floats = new Sources(lane, 32, 'F', false, Sources.Half.WHOLE);
        List<Value> operands = new ArrayList<>();
        for (int position = 0; position < sourceCount; position++) {
            operands.add(
                    readsPart()
                            ? part(lane, floats)
                            : readsOneEach ? floats.at(position, sourceBits) : floats.integer(position, sourceBits));
        }
        if (isRandom) {
            operands.add(floats.integer(sourceCount, 32));
        }
        if (isScaled) {
            operands.add(floats.at(operandCount() - 1, 32));
        }
        if (name.startsWith("CVT_SCALE_")) {
            operands.add(Value.of(32, lane.immediate(instr.explicitCount() - 1)));
        }
        Operand old =
                instr.operand("vdst_in") != null ? instr.operand("vdst_in") : instr.operand("src" + operandCount());
        return old == null || lane.wave().widthOf(instr.operand(0)) == resultBits
                ? converted(lane, operands, null, 0)
                : converted(lane, operands, Sources.read(lane, old, 32), place(lane));
    }

    private Value part(Lane lane, Sources sources) {
        if (sourceBits == 16 || Sdwa.selectsIn(lane.instr(), 0)) {
            return sources.integer(0, sourceBits);
        }
        long chosen = lane.instr().operand("byte_sel") != null
                ? Sources.immediate(lane, "byte_sel", 3)
                : bit(lane, 0, Operands.SELECT_HIGH) + 2 * bit(lane, 1, Operands.SELECT_HIGH);
        return sources.integer(0, 32).extract(8 * (int) chosen, 8);
    }

    private long place(Lane lane) {
        if (lane.instr().operand("byte_sel") != null) {
            return Sources.immediate(lane, "byte_sel", 3);
        }
        long high = bit(lane, 0, Operands.SELECT_OTHER);
        return resultBits == 16 ? high : 2 * high + bit(lane, 2, Operands.SELECT_HIGH);
    }

    private static long bit(Lane lane, int position, int modifier) {
        return Operands.hasModifier(lane, position, modifier) ? 1 : 0;
    }
}
