package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableLongObjectMap;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.map.mutable.primitive.LongObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The vector ALU instructions and the registers of one GPU, with its wave size. Any thread may use an instance. */
public final class Dialect {
    private final Gpu gpu;
    private final List<Encoding> encodings;
    private final Map<String, List<Form>> byMnemonic = new HashMap<>();
    private final MutableLongObjectMap<Form> byFixedBits = new LongObjectHashMap<>();
    private final Map<String, SlotValue.Scalar> scalarsByName = new HashMap<>();
    private final MutableIntObjectMap<SlotValue.Scalar> scalarsByCode = new IntObjectHashMap<>();

    /** Throws an input error for a GPU that has no tables. */
    public Dialect(Gpu gpu) {
        this.gpu = gpu;
        long dialects = dialectsOf(gpu);
        encodings = Encoding.of(gpu.generation());
        readForms(dialects);
        for (String[] row : Tables.rows("aliases", dialects)) {
            byMnemonic.putIfAbsent(row[0], forms(row[1]));
        }
        for (String[] row : Tables.rows("registers", dialects)) {
            SlotValue.Scalar scalar = new SlotValue.Scalar(
                    row[0], Integer.parseInt(row[1]), Integer.parseInt(row[2]), OperandKind.ofScalar(row[0]));
            scalarsByName.putIfAbsent(row[0], scalar);
            scalarsByCode.put(key(scalar.code(), scalar.bits()), scalar);
        }
    }

    private static long dialectsOf(Gpu gpu) {
        String start = gpu.processor() + " " + gpu.waveSize() + (gpu.usesTrue16() ? " + " : " - ");
        for (String line : Tables.facts("gpus")) {
            if (line.startsWith(start)) {
                return Long.parseLong(line.substring(start.length()), 16);
            }
        }
        throw new InputError(
                SourceLine.NONE,
                "assembly for " + gpu.processor() + " with waves of " + gpu.waveSize() + " lanes is not supported",
                "-mcpu may name a GPU of GFX8 to GFX12, up to gfx1201; waves of 32 lanes need GFX10");
    }

    private void readForms(long dialects) {
        List<String> shapeLines = Tables.facts("shapes");
        Map<String, Shape> shapes = new HashMap<>();
        for (String[] row : Tables.rows("instructions", dialects)) {
            Encoding encoding = encodingNamed(row[1]);
            Shape shape = shapes.get(row[1] + row[4]);
            if (shape == null) {
                shape = Shape.parse(shapeLines.get(Integer.parseInt(row[4])), encoding);
                shapes.put(row[1] + row[4], shape);
            }
            Form form = new Form(row[0], encoding, Integer.parseInt(row[2]), row[3], shape);
            List<Form> forms = byMnemonic.computeIfAbsent(Form.withoutSuffix(row[0]), unused -> new ArrayList<>());
            forms.add(encoding.isLong() ? forms.size() : 0, form);
            // Bytes are read as the form that names halves, where there is also one on whole registers.
            if (shape.namesHalves() || !byFixedBits.containsKey(form.fixedBits())) {
                byFixedBits.put(form.fixedBits(), form);
            }
        }
    }

    private Encoding encodingNamed(String name) {
        for (Encoding encoding : encodings) {
            if (encoding.name().equals(name)) {
                return encoding;
            }
        }
        throw new IllegalArgumentException(name);
    }

    private static int key(int code, int bits) {
        return code << Short.SIZE | bits;
    }

    Gpu gpu() {
        return gpu;
    }

    /** Returns the forms of a mnemonic or an alias, the short encodings first. */
    List<Form> forms(String mnemonic) {
        return byMnemonic.getOrDefault(mnemonic, List.of());
    }

    Set<String> mnemonics() {
        return byMnemonic.keySet();
    }

    /** Returns the encoding of the instruction that starts with this word, if it is of the vector ALU. */
    @Nullable
    Encoding encodingOf(long word) {
        for (Encoding encoding : encodings) {
            if (encoding.prefix().starts(word)) {
                return encoding;
            }
        }
        return null;
    }

    @Nullable
    Form formOf(Encoding encoding, long word) {
        return byFixedBits.get(
                word & (encoding.prefix().mask() | encoding.field("op").mask()));
    }

    SlotValue.@Nullable Scalar scalar(String name) {
        return scalarsByName.get(name);
    }

    /** Returns a register for an operand of a size. Those that only give a value, such as null, have any size. */
    SlotValue.@Nullable Scalar scalar(int code, int bits) {
        return scalarsByCode.get(key(code, Math.min(bits, Long.SIZE)));
    }

    SlotValue.Scalar vcc() {
        return Objects.requireNonNull(scalar(gpu.vcc().name()));
    }
}
