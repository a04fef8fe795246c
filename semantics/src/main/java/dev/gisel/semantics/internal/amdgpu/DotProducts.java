package dev.gisel.semantics.internal.amdgpu;

import static dev.gisel.semantics.internal.wave.Meaning.inEachLane;

import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dot products of packed elements, added to a third source. */
final class DotProducts {
    private static final Pattern INTEGER_INTRINSIC = Pattern.compile("(s|u|su)dot([248])");
    private static final Pattern INTEGER_OPCODE = Pattern.compile("V_DOT([248])C?_[IU]32_(I|U|IU)\\d+(_e32|_e64)?");
    private static final Pattern FLOAT_INTRINSIC = Pattern.compile("fdot2c?(?:\\.(f32|f16|bf16)\\.(f16|bf16))?");
    private static final Pattern FLOAT_OPCODE =
            Pattern.compile("V_DOT2C?_(F32|F16|BF16)_(F16|BF16)(_t16|_fake16)?(_e32|_e64)?");

    private DotProducts() {}

    static @Nullable Meaning find(String name) {
        Matcher intrinsic = INTEGER_INTRINSIC.matcher(name);
        if (intrinsic.matches()) {
            return inEachLane(lane -> integerIntrinsic(lane, intrinsic.group(1), Integer.parseInt(intrinsic.group(2))));
        }
        Matcher opcode = INTEGER_OPCODE.matcher(name);
        if (opcode.matches()) {
            return inEachLane(lane -> selectedInteger(lane, opcode.group(2), Integer.parseInt(opcode.group(1))));
        }
        Matcher floats = (name.startsWith("V_") ? FLOAT_OPCODE : FLOAT_INTRINSIC).matcher(name);
        if (!floats.matches()) {
            return null;
        }
        int width = floats.group(1) == null || floats.group(1).endsWith("32") ? 32 : 16;
        return inEachLane(lane -> ofFloats(lane, width, "bf16".equalsIgnoreCase(floats.group(2))));
    }

    /** With mixed signs, a flag before each vector says whether it is signed. */
    private static void integerIntrinsic(Lane lane, String signs, int count) {
        boolean isMixed = signs.equals("su");
        int step = isMixed ? 2 : 1;
        IntFunction<List<Value>> vector = index -> extended(
                Operands.value(lane, step * index + step - 1),
                count,
                isMixed ? Operands.number(lane, 2 * index) != 0 : signs.equals("s"));
        lane.out(
                0,
                sum(
                        vector.apply(0),
                        vector.apply(1),
                        Operands.value(lane, 2 * step),
                        !signs.equals("u"),
                        Operands.number(lane, 2 * step + 1) != 0));
    }

    private static void selectedInteger(Lane lane, String signs, int count) {
        IntFunction<List<Value>> vector = index -> extended(
                count == 2 ? pair(lane, index, 'B') : whole(lane, index),
                count,
                signs.equals("IU") ? Operands.hasModifier(lane, index, Operands.NEGATE) : signs.equals("I"));
        lane.out(
                0,
                sum(
                        vector.apply(0),
                        vector.apply(1),
                        whole(lane, 2),
                        !signs.equals("U"),
                        Operands.flag(lane, "clamp")));
    }

    /** Reads a source that has no halves to choose from, though its modifiers have the packed form. */
    private static Value whole(Lane lane, int position) {
        Operands.hasModifier(lane, position, Operands.SELECT_OTHER);
        return Operands.named(lane, "src" + position, 32);
    }

    private static Value pair(Lane lane, int position, char kind) {
        if (!OpcodeKind.VOP3P.includes(lane.instr().opcode())) {
            return Operands.named(lane, "src" + position, 32);
        }
        return new Sources(lane, 16, kind, false, Sources.Half.LOW)
                .at(position, 16)
                .below(new Sources(lane, 16, kind, false, Sources.Half.HIGH).at(position, 16));
    }

    private static List<Value> extended(Value vector, int count, boolean signed) {
        return vector.split(32 / count).stream()
                .map(element -> element.resize(signed, 40))
                .toList();
    }

    private static Value sum(List<Value> first, List<Value> second, Value addend, boolean signed, boolean clamps) {
        Value exact = addend.resize(signed, 40);
        for (int index = 0; index < first.size(); index++) {
            exact = exact.add(first.get(index).mul(second.get(index)));
        }
        return clamps ? Integers.saturate(signed, exact, 32) : exact.low(32);
    }

    /** The manuals leave the rounding open. Here each product is added in turn as a float, and denormals give undefined results. */
    private static void ofFloats(Lane lane, int width, boolean isBfloat) {
        Instr instr = lane.instr();
        Floats floats =
                (isBfloat ? lane.wave().floats().inBfloat() : lane.wave().floats()).flushingAll();
        boolean isGeneric = instr.isGeneric();
        IntFunction<List<Value>> vector =
                index -> (isGeneric ? Operands.value(lane, index) : pair(lane, index, 'F')).split(16);
        if (OpcodeKind.VOP3P.includes(instr.opcode())) {
            Operands.hasModifier(lane, 2, Operands.SELECT_OTHER);
        }
        Value sum = floats.convert(
                32,
                isGeneric ? Operands.value(lane, 2) : new Sources(lane, width, 'F', isBfloat, Sources.Half.WHOLE).c());
        for (int half = 0; half < 2; half++) {
            sum = floats.fma(
                    floats.convert(32, vector.apply(0).get(half)),
                    floats.convert(32, vector.apply(1).get(half)),
                    sum);
        }
        boolean clamps = isGeneric ? width == 32 && Operands.number(lane, 3) != 0 : Operands.flag(lane, "clamp");
        lane.out(0, floats.convert(width, clamps ? floats.order().clamp(sum) : sum));
    }
}
