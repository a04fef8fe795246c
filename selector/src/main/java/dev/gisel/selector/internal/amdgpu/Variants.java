package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Release;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses among the opcodes that differ only in how a GPU encodes one vector operation. */
public final class Variants {
    /** Scalar operations whose width is that of the wave. */
    static final Set<String> ON_LANE_MASKS =
            Set.of("S_AND", "S_OR", "S_XOR", "S_NOR", "S_NAND", "S_XNOR", "S_ANDN2", "S_ORN2");

    private static final List<String> TRUE_16 = List.of("_t16_e64", "_gfx9_t16_e64", "_t16");
    private static final List<String> FAKE_16 = List.of("_fake16_e64", "_gfx9_fake16_e64", "_fake16");
    private static final List<String> GFX9 = List.of("_gfx9_e64", "_opsel_e64");
    private static final List<String> PLAIN = List.of("_pseudo_e64", "_e64", "");

    /** Most spellings that are tried do not exist, and each such miss searches the fact table. */
    private final Map<String, Optional<Opcode>> chosen = new ConcurrentHashMap<>();

    private Variants() {}

    /** Returns the three-operand encoding of an operation such as {@code V_ADD_F16}, if the GPU has one. */
    public static @Nullable Opcode find(Gpu gpu, String stem) {
        Map<String, Optional<Opcode>> chosen = gpu.table(Variants.class, unused -> new Variants()).chosen;
        Optional<Opcode> known = chosen.get(stem);
        if (known == null) {
            known = Optional.ofNullable(choose(gpu, nameOn(gpu, stem)));
            chosen.put(stem, known);
        }
        return known.orElse(null);
    }

    /** Returns the opcodes that a stem may stand for on some GPU. */
    static List<Opcode> all(Release release, String stem) {
        return Stream.of(ON_LANE_MASKS.contains(stem) ? List.of("_B64") : PLAIN, GFX9, FAKE_16, TRUE_16)
                .flatMap(List::stream)
                .flatMap(suffix -> Stream.ofNullable(Opcodes.find(release, stem + suffix)))
                .toList();
    }

    /** Some GPUs have an operation under another name. Before GFX9, every vector addition writes a carry. */
    private static String nameOn(Gpu gpu, String stem) {
        return switch (stem) {
            case "V_ADD_U32", "V_SUB_U32" -> gpu.has("add-no-carry-insts") ? stem : stem.replace("_U", "_CO_U");
            case "V_ADD_U16", "V_SUB_U16" -> gpu.generation() >= 10 ? stem.replace("_U", "_NC_U") : stem;
            case "V_MIN_F64", "V_MAX_F64" ->
                gpu.generation() >= 12 || gpu.has("gfx11-7-insts") ? stem.replace("_F", "_NUM_F") : stem;
            case "V_MAD_U64_U32", "V_MAD_I64_I32" -> gpu.has("mad-intra-fwd-bug") ? stem + "_gfx11" : stem;
            default -> ON_LANE_MASKS.contains(stem) ? stem + "_B" + gpu.waveSize() : stem;
        };
    }

    private static @Nullable Opcode choose(Gpu gpu, String stem) {
        // GFX8 shares its encodings with GFX9, but has no packed arithmetic.
        if (stem.startsWith("V_PK_") && !gpu.has("vop3p")) {
            return null;
        }
        Opcode found = gpu.has("true16") ? first(gpu, stem, gpu.usesTrue16() ? TRUE_16 : FAKE_16) : null;
        if (found == null && gpu.generation() >= 9) {
            found = first(gpu, stem, GFX9);
        }
        if (found == null) {
            found = first(gpu, stem, PLAIN);
            // An operation that came with GFX11 has a plain form too, which no GPU encodes and so none rules out.
            boolean isPlaceholder =
                    found != null && gpu.isEncodedByAll(found) && gpu.opcode(stem + "_fake16_e64") != null;
            return isPlaceholder ? null : found;
        }
        return found;
    }

    private static @Nullable Opcode first(Gpu gpu, String stem, List<String> suffixes) {
        for (String suffix : suffixes) {
            Opcode opcode = gpu.opcode(stem + suffix);
            if (opcode != null && gpu.encodes(opcode)) {
                return opcode;
            }
        }
        return null;
    }
}
