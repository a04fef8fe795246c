package dev.gisel.selector.internal.amdgpu.intrinsic;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;

/** Conversions to and from floats of four, six and eight bits, and those that round stochastically. */
final class SmallFloats implements Family {
    private static final Argument NEXT = Argument.NEXT;
    private static final Argument FLOAT = Argument.FLOAT;
    private static final Argument OLD = Argument.OLD;
    private static final Argument BYTE_SEL = Argument.named("byte_sel");

    // Where an instruction has no field for a byte's number, its two bits are spread over the choices of halves.
    private static final Argument FROM_WORD = Argument.modifier(1, 0, Source.LOW_FROM_HIGH);
    private static final Argument FROM_BYTE = FROM_WORD.and(Argument.modifier(2, 1, Source.LOW_FROM_HIGH));
    private static final Argument TO_WORD = Argument.modifier(1, 0, Source.HIGH_FROM_HIGH);
    private static final Argument TO_BYTE =
            Argument.modifier(1, 2, Source.LOW_FROM_HIGH).and(Argument.modifier(2, 0, Source.HIGH_FROM_HIGH));

    private static final int SDWA_HIGH_WORD = 5;

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        if (!name.startsWith("cvt.")) {
            return;
        }
        // The format with five exponent bits and no sign shares the opcodes of fp8, and sets their clamp bit.
        boolean unsigned = name.endsWith(".e5m3");
        String stem = "V_" + CallRow.spelled(name.replace(".e5m3", ""));
        boolean hasUnsigned = gpu.has("fp8e5m3-insts") && name.contains("fp8");
        switch (name.replace("bf8", "fp8").replace("bf16", "f16").replace(".e5m3", "")) {
            case "cvt.f32.fp8" -> {
                if (hasUnsigned || gpu.generation() >= 12) {
                    eightBit(rows, stem + (hasUnsigned ? "_gfx1250" : "_OP_SEL"), unsigned)
                            .takes(NEXT, BYTE_SEL);
                } else {
                    fromPart(rows, stem, unsigned, !gpu.has("cvt-fp8-vop1-bug"), -1);
                }
            }
            case "cvt.pk.f32.fp8" -> {
                if (gpu.generation() >= 12) {
                    eightBit(rows, stem + "_fake16_e32", false)
                            .when("the low word", instr -> instr.imm(3) == 0)
                            .takes(NEXT, Argument.UNUSED);
                    eightBit(rows, stem + "_fake16_e64", false).takes(NEXT, FROM_WORD);
                } else {
                    fromPart(rows, stem, false, true, SDWA_HIGH_WORD);
                }
            }
            case "cvt.pk.fp8.f32" ->
                eightBit(rows, stem + (unsigned ? "_gfx1250" : "") + (gpu.has("true16") ? "_fake16_e64" : ""), unsigned)
                        .takes(NEXT, NEXT, OLD, TO_WORD);
            case "cvt.sr.fp8.f32" -> {
                if (gpu.generation() >= 12) {
                    eightBit(rows, stem + (hasUnsigned ? "_gfx1250" : "_gfx12"), unsigned)
                            .takes(FLOAT, NEXT, OLD, BYTE_SEL);
                } else {
                    eightBit(rows, stem, unsigned).takes(NEXT, NEXT, OLD, TO_BYTE);
                }
            }
            case "cvt.f16.fp8" -> ofHalves(rows, stem).takes(NEXT, BYTE_SEL);
            case "cvt.pk.f16.fp8" -> ofHalves(rows, stem).takes();
            case "cvt.pk.fp8.f16" -> ofHalves(rows, stem + "_gfx1250").takes(FLOAT);
            case "cvt.sr.fp8.f16" -> ofHalves(rows, stem).takes(FLOAT, NEXT, OLD, BYTE_SEL);
            case "cvt.sr.pk.f16.f32" -> ofHalves(rows, stem).takes(FLOAT, FLOAT);
            case "cvt.sr.f16.f32" ->
                CallRow.of(rows, stem).needs("f32-to-f16bf16-cvt-sr-insts").takes(OLD, NEXT, NEXT, TO_WORD);
            default -> {
                if (name.startsWith("cvt.scale")) {
                    scaled(rows, gpu, name.replace("bf8", "fp8").replace("bf16", "f16"), stem);
                }
            }
        }
    }

    private static CallRow ofHalves(PatternRows rows, String stem) {
        return CallRow.of(rows, stem).needs("gfx1250-insts");
    }

    private static CallRow eightBit(PatternRows rows, String stem, boolean unsigned) {
        CallRow row = CallRow.of(rows, stem).needs("fp8-conversion-insts");
        return unsigned ? row.needs("fp8e5m3-insts").then(call -> call.draft().setIfPresent("clamp", 1)) : row;
    }

    private static void fromPart(PatternRows rows, String stem, boolean unsigned, boolean hasShortForm, int fixedPart) {
        eightBit(rows, stem + "_e32", unsigned)
                .needs(hasShortForm, "a GPU on which the short form works")
                .when("the lowest part", instr -> instr.imm(3) == 0)
                .takes(NEXT, Argument.UNUSED);
        eightBit(rows, stem + "_sdwa", unsigned)
                .takes(NEXT, (call, part) -> call.draft().set("src0_sel", fixedPart < 0 ? part.imm() : fixedPart));
    }

    private static void scaled(PatternRows rows, Gpu gpu, String name, String stem) {
        CallRow row = CallRow.of(rows, stem)
                .needs(gpu.has("gfx950-insts") || gpu.has("gfx1250-insts"), "a GPU with scaled conversions");
        switch (name.substring(name.indexOf('.', "cvt.".length()) + 1)) {
            case "f16.fp8" -> row.takes(OLD, NEXT, NEXT, FROM_BYTE, TO_WORD);
            case "f32.fp8", "pk.f16.fp4", "pk.f32.fp4" -> row.takes(NEXT, NEXT, FROM_BYTE);
            case "pk.f16.fp8", "pk.f32.fp8" -> row.takes(NEXT, NEXT, FROM_WORD);
            case "pk.fp8.f16" -> row.takes(OLD, NEXT, NEXT, TO_WORD);
            case "pk.fp8.f32" -> row.takes(OLD, NEXT, NEXT, NEXT, TO_WORD);
            case "pk.fp4.f16" -> row.takes(OLD, NEXT, NEXT, TO_BYTE);
            case "pk.fp4.f32", "sr.fp8.f16", "sr.fp8.f32", "sr.pk.fp4.f16", "sr.pk.fp4.f32" ->
                row.takes(OLD, NEXT, NEXT, NEXT, TO_BYTE);
            default -> row.takes();
        }
    }
}
