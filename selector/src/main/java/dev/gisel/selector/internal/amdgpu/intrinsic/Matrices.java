package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.internal.amdgpu.Banks.AGPR;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Matrix multiplications: MFMA and WMMA, and their sparse forms. Their opcodes are spelled after the intrinsics. */
final class Matrices implements Family {
    private static final Argument NEXT = Argument.NEXT;
    private static final Argument CLAMP = Argument.CLAMP;
    private static final Argument PLAIN = MatrixSources.PLAIN;

    /** The formats of a factor's elements. Each has a quarter of the first one's bits less than the one before. */
    private static final List<String> FORMATS = List.of("f8", "f6", "f4");

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        if (name.startsWith("mfma.scale.")) {
            scaledMfma(rows, "V_" + CallRow.spelled(name));
        } else if (name.startsWith("mfma.")) {
            mfma(rows, gpu, name);
        } else if (name.startsWith("smfmac.")) {
            CallRow.of(rows, "V_" + CallRow.spelled(name))
                    .needs(isOfGfx950(name, 2) ? "gfx950-insts" : "gfx940-insts")
                    .takes(NEXT, NEXT, NEXT, MatrixSources.POSITIONAL);
        } else if (name.startsWith("swmmac.")) {
            sparseWmma(rows, gpu, name);
        } else if (name.startsWith("wmma.") && gpu.generation() < 12 && !gpu.has("wmma-128b-insts")) {
            firstWmma(rows, gpu, name);
        } else if (name.startsWith("wmma.")) {
            wmma(rows, gpu, name);
        }
    }

    /** GFX950 doubled how many bits of each row an instruction reads. */
    private static boolean isOfGfx950(String name, int sparseness) {
        String[] parts = name.split("\\.", -1);
        if (parts.length < 4 || parts[3].equals("1k") || parts[3].equals("xf32")) {
            return false;
        }
        String[] shape = parts[2].split("x", -1);
        int bits = parts[3].endsWith("16") ? 16 : 8;
        return Integer.parseInt(shape[0]) * Integer.parseInt(shape[2]) * bits / sparseness > 4096;
    }

    private static void mfma(PatternRows rows, Gpu gpu, String name) {
        String spelled = "V_" + CallRow.spelled(name);
        int last = spelled.lastIndexOf('_');
        String stem = gpu.opcode(spelled + "_e64") != null
                ? spelled
                : spelled.substring(0, last) + spelled.substring(last + 1);
        String feature = isOfGfx950(name, 1)
                ? "gfx950-insts"
                : name.endsWith("xf32")
                        ? "xf32-insts"
                        : name.endsWith(".1k") || name.endsWith("f64") ? "gfx90a-insts" : "mai-insts";
        boolean wasDropped = gpu.has("gfx940-insts")
                && ((name.endsWith("bf16") && !name.endsWith(".bf16"))
                        || name.endsWith("x8i8")
                        || name.endsWith("x16i8"));
        for (CallRow row : accumulatingIn(rows, stem)) {
            row.needs(feature).needs(!wasDropped, "a GPU before GFX942").takes();
        }
    }

    /** The large results have a form that overwrites the addend. */
    private static List<CallRow> accumulatingIn(PatternRows rows, String stem) {
        String form = ((Gpu) rows.subtarget()).opcode(stem + "_mac_e64") == null ? stem : stem + "_mac";
        return List.of(
                CallRow.of(rows, form).when("a result in accumulators", instr -> Banks.of(instr.reg(0)) == AGPR),
                CallRow.of(rows, form + "_vgprcd").needs("gfx90a-insts"));
    }

    private static void scaledMfma(PatternRows rows, String stem) {
        for (int a = 0; a < FORMATS.size(); a++) {
            for (int b = 0; b < FORMATS.size(); b++) {
                String formats = "_" + FORMATS.get(a) + "_" + FORMATS.get(b);
                for (CallRow row : accumulatingIn(rows, stem.replace("_SCALE", "") + formats)) {
                    row.needs("gfx950-insts")
                            .size(2, 256 - 64 * a)
                            .size(3, 256 - 64 * b)
                            .when("scales of zero", instr -> isZero(instr.reg(8)) && isZero(instr.reg(10)))
                            .takes(
                                    NEXT,
                                    NEXT,
                                    NEXT,
                                    NEXT,
                                    NEXT,
                                    Argument.UNUSED,
                                    Argument.UNUSED,
                                    Argument.UNUSED,
                                    Argument.UNUSED);
                }
                for (CallRow row : accumulatingIn(rows, stem + formats)) {
                    row.needs("gfx950-insts")
                            .size(2, 256 - 64 * a)
                            .size(3, 256 - 64 * b)
                            .takes(
                                    NEXT,
                                    NEXT,
                                    NEXT,
                                    Argument.named("cbsz"),
                                    Argument.named("blgp"),
                                    scaleByte(0),
                                    Argument.named("scale_src0"),
                                    scaleByte(1),
                                    Argument.named("scale_src1"));
                }
            }
        }
    }

    private static boolean isZero(Reg reg) {
        Bits constant = Values.constant(reg);
        return constant != null && constant.isZero();
    }

    private static Argument scaleByte(int source) {
        return Argument.modifier(1, source, Source.LOW_FROM_HIGH)
                .and(Argument.modifier(2, source, Source.HIGH_FROM_HIGH));
    }

    private static void firstWmma(PatternRows rows, Gpu gpu, String name) {
        CallRow row = CallRow.of(rows, "V_" + CallRow.spelled(name) + "_twoaddr_w" + gpu.waveSize());
        if (name.startsWith("wmma.i32.")) {
            row.takes(DotProducts.isSigned(0), PLAIN, DotProducts.isSigned(1), PLAIN, PLAIN, CLAMP);
        } else {
            row.takes(PLAIN, PLAIN, PLAIN, Argument.modifier(1, 2, Source.LOW_FROM_HIGH));
        }
    }

    private static void wmma(PatternRows rows, Gpu gpu, String name) {
        String stem = "V_" + CallRow.spelled(name);
        Argument mods = MatrixSources.ADDEND_MODIFIERS;
        Argument addend = MatrixSources.addend(name, !gpu.has("gfx1250-insts"));

        if (name.endsWith(".f8f6f4")) {
            for (int a = 0; a < FORMATS.size(); a++) {
                for (int b = 0; b < FORMATS.size(); b++) {
                    for (CallRow row : dense(rows, gpu, name, stem + "_" + FORMATS.get(a) + "_" + FORMATS.get(b), 7)) {
                        row.size(3, 512 - 128 * a)
                                .size(5, 512 - 128 * b)
                                .takes(thenScales(NEXT, PLAIN, NEXT, PLAIN, mods, addend));
                    }
                }
            }
        } else if (name.startsWith("wmma.i32.")) {

            boolean reuses = parameterCount(rows) > 6;
            for (CallRow row : dense(rows, gpu, name, stem, 6)) {
                row.takes(ofIntegers(reuses, addend));
            }
        } else if (name.contains(".16x16x16.")) {
            Argument factor = name.endsWith(".f16") ? MatrixSources.NEGATABLE : PLAIN;
            for (CallRow row : dense(rows, gpu, name, stem, 4)) {
                row.when("the low halves", instr -> instr.explicitCount() == 5 || instr.imm(5) == 0)
                        .takes(
                                factor == PLAIN ? PLAIN : MatrixSources.SPARE_FACTORS.and(factor),
                                factor,
                                addend,
                                Argument.UNUSED);
            }
        } else if (name.endsWith("8") || name.endsWith(".f4") || parameterCount(rows) == 6) {
            for (CallRow row : dense(rows, gpu, name, stem, 5)) {
                if (name.startsWith("wmma.scale")) {
                    row.takes(thenScales(PLAIN, PLAIN, mods, addend));
                } else {
                    row.takes(PLAIN, PLAIN, mods, addend);
                }
            }
        } else {
            for (CallRow row : dense(rows, gpu, name, stem, 7)) {
                row.takes(negates(name, 0), PLAIN, negates(name, 1), PLAIN, mods, addend);
            }
        }
    }

    /** Each factor follows its sign, and the clamp comes last, after any flags for reuse. */
    private static Argument[] ofIntegers(boolean reuses, Argument... afterFactors) {
        List<Argument> arguments =
                new ArrayList<>(List.of(DotProducts.isSigned(0), PLAIN, DotProducts.isSigned(1), PLAIN));
        arguments.addAll(List.of(afterFactors));
        if (reuses) {
            arguments.addAll(List.of(Argument.named("matrix_a_reuse"), Argument.named("matrix_b_reuse")));
        }
        arguments.add(CLAMP);
        return arguments.toArray(new Argument[0]);
    }

    private static Argument[] thenScales(Argument... matrices) {
        List<Argument> arguments = new ArrayList<>(List.of(matrices));
        for (String operand : List.of(
                "matrix_a_scale",
                "matrix_a_scale_fmt",
                "scale_src0",
                "matrix_b_scale",
                "matrix_b_scale_fmt",
                "scale_src1")) {
            arguments.add(Argument.named(operand));
        }
        return arguments.toArray(new Argument[0]);
    }

    private static int parameterCount(PatternRows rows) {
        return Objects.requireNonNull(rows.intrinsic())
                .signature(rows.subtarget().target().release())
                .parameters()
                .length();
    }

    private static Argument negates(String name, int source) {
        return Argument.modifier(1, source, name.endsWith("f16") ? Source.NEG | Source.NEG_HIGH : Source.NEG);
    }

    private static List<CallRow> dense(PatternRows rows, Gpu gpu, String name, String stem, int addend) {
        String wave = stem + "_w" + gpu.waveSize();
        return List.of(
                CallRow.of(rows, wave + "_threeaddr")
                        .when(
                                "an addend that is one inline constant",
                                instr -> MatrixSources.inlineAddend(name, instr.reg(addend)) != null),
                CallRow.of(rows, wave + "_twoaddr"));
    }

    private static void sparseWmma(PatternRows rows, Gpu gpu, String name) {
        CallRow row = CallRow.of(rows, "V_" + CallRow.spelled(name) + "_w" + gpu.waveSize() + "_twoaddr");
        Argument addend = MatrixSources.POSITIONAL;
        Argument index = MatrixSources.SPARSE_INDEX;
        boolean reuses = parameterCount(rows) > (name.startsWith("swmmac.i32.") ? 7 : 4);
        if (name.startsWith("swmmac.i32.")) {
            row.takes(ofIntegers(reuses, addend, index));
        } else if (reuses && name.endsWith("f16")) {
            row.takes(negates(name, 0), PLAIN, negates(name, 1), PLAIN, addend, index);
        } else {
            Argument factor = name.endsWith(".f16") ? MatrixSources.NEGATABLE : PLAIN;
            row.takes(factor, factor, addend, index);
        }
    }
}
