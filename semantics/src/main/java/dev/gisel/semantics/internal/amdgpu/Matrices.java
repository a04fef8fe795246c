package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matrix instructions, as opaque functions of the operands of all running lanes. */
final class Matrices {
    private static final Pattern SHAPE = Pattern.compile(
            "(?<family>MFMA|SMFMAC|WMMA(?=\\w+X16X16_|\\w+X32_IU4)|SWMMAC(?=\\w+X32_|\\w+X64_IU4))_(?<result>BF|F|I)(?<width>16|32|64)_[0-9A-Z_]+");
    private static final Pattern ENCODING = Pattern.compile("^V_|_(mac|vgprcd|e64|twoaddr|threeaddr|w32|w64)");

    private final String shape;
    private final String family;
    private final int elementBits;
    private final boolean hasSigns;

    private Matrices(Matcher name) {
        shape = name.group();
        family = name.group("family");
        elementBits = Integer.parseInt(name.group("width"));
        hasSigns = shape.contains("_IU");
    }

    static @Nullable Meaning find(String name) {
        Matcher shape =
                SHAPE.matcher(name.startsWith("V_") ? ENCODING.matcher(name).replaceAll("") : Operands.asOpcode(name));
        if (!shape.matches()) {
            return null;
        }
        Matrices matrices = new Matrices(shape);
        return (wave, instr) -> Opaque.acrossLanes(
                wave,
                instr,
                matrices.shape.replace("_", ""),
                instr.isGeneric() ? matrices::ofIntrinsic : matrices::ofSelected);
    }

    /** Returns the matrices A, B and C, the indices of a sparse A, and three settings. */
    private List<Value> ofIntrinsic(Lane lane) {
        Instr instr = lane.instr();
        List<Value> values = new ArrayList<>();
        List<Value> settings = new ArrayList<>();
        for (int index = LaneOperations.firstSource(instr); index < instr.explicitCount(); index++) {
            if (instr.operand(index).isImm()) {
                settings.add(Value.of(32, family.contains("MFMA") ? lane.immediate(index) : lane.immediate(index) & 1));
            } else {
                values.add(lane.in(index));
            }
        }
        if (family.equals("SWMMAC")) {
            values.set(3, lane.wave().fit(values.get(3), indexBits(lane)));
        }
        values.addAll(settings);
        values.addAll(Collections.nCopies(Math.max(0, 3 - settings.size()), Value.FALSE));
        return values;
    }

    private int indexBits(Lane lane) {
        int depth = shape.contains("X64_") ? 64 : 32;
        return Math.max(shape.contains("IU4") ? 16 : 8, 16 * depth / lane.wave().lanes());
    }

    private List<Value> ofSelected(Lane lane) {
        Instr instr = lane.instr();
        List<Value> values = new ArrayList<>(List.of(factor(lane, 0), factor(lane, 1)));
        if (family.equals("SWMMAC")) {
            int bits = indexBits(lane);
            Operand indices = Operands.required(instr, "src2");
            int key = (int) Sources.immediate(lane, "index_key_" + bits + "bit", 32 / bits - 1);
            values.add(lane.in(indices.index() - 1));
            values.add(Sources.read(lane, indices, 32).extract(key * bits, bits));
        } else {
            values.add(addend(lane));
        }
        if (family.equals("SMFMAC")) {
            values.add(lane.in(3));
        }
        if (family.contains("MFMA")) {
            Stream.of("cbsz", "abid", "blgp").forEach(setting -> values.add(Operands.named(lane, setting, 32)));
        } else {
            values.add(Value.of(
                    hasSigns
                            ? Operands.hasModifier(lane, 0, Operands.NEGATE)
                            : Operands.hasModifier(lane, 2, Operands.SELECT_HIGH)));
            values.add(Value.of(hasSigns && Operands.hasModifier(lane, 1, Operands.NEGATE)));
            values.add(Value.of(Operands.flag(lane, "clamp")));
        }
        return values;
    }

    /** Of floats, one modifier negates the low half of each dword and the other the high half. */
    private Value factor(Lane lane, int position) {
        Value matrix = matrix(lane, position);
        long signs = hasSigns
                ? 0
                : (Operands.hasModifier(lane, position, Operands.NEGATE) ? 1L << 15 : 0)
                        | (Operands.hasModifier(lane, position, Operands.ABSOLUTE) ? 1L << 31 : 0);
        return matrix.xor(Opaque.repeated(Value.of(32, signs), matrix.width()));
    }

    private Value addend(Lane lane) {
        Value matrix = matrix(lane, 2);
        Value signs = Opaque.repeated(Value.of(Bits.signedMin(elementBits)), matrix.width());
        Value absolute =
                !hasSigns && Operands.hasModifier(lane, 2, Operands.ABSOLUTE) ? matrix.and(signs.not()) : matrix;
        return !hasSigns && Operands.hasModifier(lane, 2, Operands.NEGATE) ? absolute.xor(signs) : absolute;
    }

    /** A constant stands for each element. */
    private Value matrix(Lane lane, int position) {
        Operand operand = Operands.required(lane.instr(), "src" + position);
        Operands.hasModifier(lane, position, Operands.SELECT_OTHER);
        return operand.isReg()
                ? lane.wave().read(operand, lane.index())
                : Opaque.repeated(
                        Sources.read(lane, operand, elementBits),
                        position == 2 ? lane.wave().widthOf(lane.instr().operand(0)) : elementBits);
    }
}
