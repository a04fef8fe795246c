package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;
import java.util.Set;

/** Floating-point intrinsics that are one instruction. */
final class FloatMath implements Family {
    private static final Argument FLOAT = Argument.FLOAT;
    private static final Set<String> ON_BFLOATS = Set.of("rcp", "rsq", "sqrt", "exp2", "log", "sin", "cos", "tanh");

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        if (ON_BFLOATS.contains(name) && gpu.release().hasKinds()) {
            CallRow.of(rows, "V_" + CallRow.spelled(name.replace("2", "")) + "_BF16")
                    .needs("bf16-trans-insts")
                    .takes(FLOAT);
        }
        switch (name) {
            case "rcp", "rsq", "sqrt" -> transcendental(rows, gpu, CallRow.spelled(name), 16, 32, 64);
            case "exp2" -> transcendental(rows, gpu, "EXP", 16, 32);
            case "log" -> transcendental(rows, gpu, "LOG", 16, 32);
            case "tanh" -> {
                CallRow.of(rows, "V_TANH_F16").needs("tanh-insts").size(0, 16).takes(FLOAT);
                CallRow.of(rows, "V_TANH_F32").needs("tanh-insts").size(0, 32).takes(FLOAT);
            }
            case "sin", "cos" -> bySize(rows, "V_" + CallRow.spelled(name), 16, 32);
            case "fract", "frexp.mant", "div.fixup" -> bySize(rows, "V_" + CallRow.spelled(name), 16, 32, 64);
            case "rcp.legacy", "rsq.legacy", "log.clamp" -> bySize(rows, "V_" + CallRow.spelled(name), 32);
            case "rsq.clamp" -> bySize(rows, "V_RSQ_CLAMP", 32, 64);
            case "fmed3" -> {
                CallRow.of(rows, "V_MED3_F32").size(0, 32).takes(FLOAT, FLOAT, FLOAT);
                CallRow.of(rows, "V_MED3_F16").since(9).size(0, 16).takes(FLOAT, FLOAT, FLOAT);
            }
            case "frexp.exp" -> {
                CallRow.of(rows, "V_FREXP_EXP_I16_F16").size(2, 16).size(0, 16).takes(FLOAT);
                CallRow.of(rows, "V_FREXP_EXP_I32_F32").size(2, 32).takes(FLOAT);
                CallRow.of(rows, "V_FREXP_EXP_I32_F64").size(2, 64).takes(FLOAT);
            }
            case "class" -> {
                for (int bits = 16; bits <= 64; bits *= 2) {
                    CallRow.of(rows, "V_CMP_CLASS_F" + bits).size(2, bits).takes(FLOAT);
                }
            }
            case "cubeid", "cubema", "cubesc", "cubetc" ->
                CallRow.of(rows, "V_" + CallRow.spelled(name) + "_F32")
                        .needs("cube-insts")
                        .takes(FLOAT, FLOAT, FLOAT);
            case "trig.preop" -> CallRow.of(rows, "V_TRIG_PREOP_F64").takes(FLOAT);
            case "fmul.legacy" -> bySize(rows, "V_MUL_LEGACY", 32);
            case "fma.legacy" -> {
                accumulate(CallRow.of(rows, "V_FMAC_LEGACY_F32").needs("gfx10-3-insts"));
                CallRow.of(rows, "V_FMA_LEGACY_F32").needs("gfx10-3-insts").takes(FLOAT, FLOAT, FLOAT);
            }
            case "fmad.ftz" -> {
                accumulate(
                        CallRow.of(rows, "V_MAC_F32").needs("mad-mac-f32-insts").size(0, 32));
                CallRow.of(rows, "V_MAD_F32")
                        .needs("mad-mac-f32-insts")
                        .size(0, 32)
                        .takes(FLOAT, FLOAT, FLOAT);
                accumulate(CallRow.of(rows, "V_MAC_F16").size(0, 16));
                CallRow.exactly(rows, "V_MAD_F16_e64").size(0, 16).takes(FLOAT, FLOAT, FLOAT);
            }
            case "div.fmas" -> {
                Argument scales = (call, value) -> call.pass(gpu.vcc(), value.reg());
                CallRow.of(rows, "V_DIV_FMAS_F32").size(0, 32).takes(FLOAT, FLOAT, FLOAT, scales);
                CallRow.of(rows, "V_DIV_FMAS_F64").size(0, 64).takes(FLOAT, FLOAT, FLOAT, scales);
            }
            case "div.scale" -> {
                rows.row("scale-division-f32").result(VGPR, S32).emit(FloatMath::scaleDivision);
                rows.row("scale-division-f64").result(VGPR, S64).emit(FloatMath::scaleDivision);
            }
            case "cvt.pkrtz" -> {
                CallRow.of(rows, "S_CVT_PK_RTZ_F16_F32").needs("salu-float").takes();
                CallRow.of(rows, "V_CVT_PKRTZ_F16_F32").takes(FLOAT, FLOAT);
            }
            case "cvt.pknorm.i16", "cvt.pknorm.u16" -> bySize(rows, "V_" + CallRow.spelled(name), 32);
            case "cvt.pk.u8.f32" -> CallRow.of(rows, "V_CVT_PK_U8_F32").takes(FLOAT);
            case "cvt.off.f32.i4" -> CallRow.of(rows, "V_CVT_OFF_F32_I4").takes();
            default -> {}
        }
    }

    private static void bySize(PatternRows rows, String stem, int... sizes) {
        for (int bits : sizes) {
            CallRow.of(rows, stem + "_F" + bits).size(2, bits).takes(FLOAT, FLOAT, FLOAT);
        }
    }

    private static void transcendental(PatternRows rows, Gpu gpu, String function, int... sizes) {
        bySize(rows, "V_" + function, sizes);
        if (gpu.has("pseudo-scalar-trans")) {
            bySize(rows, "V_S_" + function, 16, 32);
        }
    }

    /** The forms that add to their result are for sources without modifiers. */
    private static void accumulate(CallRow row) {
        row.when(
                        "sources without a negation or absolute value",
                        instr -> isBare(instr.reg(2)) && isBare(instr.reg(3)) && isBare(instr.reg(4)))
                .takes();
    }

    static boolean isBare(Reg source) {
        return Values.defThroughCopies(source, G_FNEG) == null && Values.defThroughCopies(source, G_FABS) == null;
    }

    // The first source must be the very register of the numerator or the denominator, so nothing is folded.
    private static void scaleDivision(Instr instr, InstrWriter out) {
        Source numerator = Source.plain(instr.reg(3));
        Source denominator = Source.plain(instr.reg(4));
        Draft draft = out.plain(Opcodes.get("V_DIV_SCALE_F" + instr.type(0).size() + "_e64"))
                .def(instr.reg(0))
                .def(instr.reg(1));
        Source.all(draft, instr.imm(5) != 0 ? numerator : denominator, denominator, numerator)
                .emit();
    }
}
