package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Opcode;
import java.util.List;
import java.util.regex.Pattern;

/** The features that ALU opcodes need where the facts do not tell, because GPUs with and without them share encodings. */
final class OpcodeFeatures {
    private record Need(String feature, Pattern stems) {
        Need(String feature, String stems) {
            this(feature, Pattern.compile("(" + stems + ")(_.*)?"));
        }
    }

    private static final List<Need> NEEDS = List.of(
            new Need(
                    "ci-insts",
                    "V_(CEIL|FLOOR|RNDNE|TRUNC)_F64|V_MAD_(I64_I32|U64_U32)|V_MQSAD_U32|V_QSAD|V_(EXP|LOG)_LEGACY"),
            new Need(
                    "gfx9-insts",
                    "S_(LSHL._ADD|MUL_HI|PACK|BITREPLICATE)|V_(ADD3|ADD_LSHL|AND_OR|LSHL_ADD|LSHL_OR|OR3|XAD|PACK)"),
            new Need(
                    "gfx9-insts",
                    "V_(MIN3|MAX3|MED3)_.16|V_MAD_.32_.16|V_(ADD|SUB)_I(16|32)|V_CVT_(PK)?NORM_.16_F16|V_SAT_PK"),
            new Need("gfx11-insts", "V_(CNDMASK|NOT|MOV|SWAP)_B16|V_CVT_.32_[IU]16|V_(MAXMIN|MINMAX)"),
            new Need("ieee-minimum-maximum-insts", "V_(MAXIMUM|MINIMUM)+_F..|V_(MAX|MIN)IMUM3_F16"),
            new Need("gfx90a-insts", "V_ACCVGPR_MOV|V_PK_MOV"),
            new Need("gfx1250-insts", "V_PERMLANE_(BCAST|DOWN|UP|XOR|IDX_GEN)|V_SAT_PK4|V_CVT_(PK_)?F16_(BF|FP)8"),
            new Need("salu-float", "S_[A-Z_0-9]*_F(16|32)"),
            new Need("dl-insts", "V_FMAC_F32|V_XNOR"),
            new Need("fmacf64-inst", "V_FMAC_F64"),
            new Need("gfx10-3-insts", "V_FMAC?_LEGACY"),
            new Need("mad-mac-f32-insts", "V_(MAC|MAD|MADAK|MADMK)(_LEGACY)?_F32"),
            new Need("mad-mix-insts", "V_MAD_MIX(LO|HI)?"),
            new Need("fma-mix-insts", "V_FMA_MIX(LO|HI)?"),
            new Need("packed-fp32-ops", "V_PK_(ADD|MUL|FMA)_F32"),
            new Need("pk-fmac-f16-inst", "V_PK_FMAC"),
            new Need("lshl-add-u64-inst", "V_LSHL_ADD_U64"),
            new Need("minimum3-maximum3-f32", "V_(MAX|MIN)IMUM3_F32"),
            new Need("minimum3-maximum3-pkf16", "V_PK_(MAX|MIN)IMUM3"),
            new Need("bitop3-insts", "V_BITOP3"),
            new Need("ashr-pk-insts", "V_ASHR_PK"),
            new Need("prng-inst", "V_PRNG"),
            new Need("tanh-insts", "V_TANH"),
            new Need("bf16-trans-insts", "V_(COS|SIN|EXP|LOG|RCP|RSQ|SQRT)_BF16"),
            new Need("bf16-cvt-insts", "V_CVT_(F32_BF16|PK_BF16_F32)"),
            new Need("cvt-pk-f16-f32-inst", "V_CVT_PK_F16_F32"),
            new Need("fp8-conversion-insts", "V_CVT_(PK_|SR_)?(F32_(BF|FP)8|(BF|FP)8_F32)"),
            new Need("dot1-insts", "V_DOT[48]_I32_I[48]"),
            new Need("dot2-insts", "V_DOT2_.32_[IU]16"),
            new Need("dot3-insts", "V_DOT8C"),
            new Need("dot4-insts", "V_DOT2C_I32"),
            new Need("dot5-insts", "V_DOT2C_F32_F16"),
            new Need("dot6-insts", "V_DOT4C"),
            new Need("dot7-insts", "V_DOT[48]_U32"),
            new Need("dot9-insts", "V_DOT2_B?F16"),
            new Need("dot10-insts", "V_DOT2_F32_F16"),
            new Need("dot11-insts", "V_DOT4_F32"),
            new Need("dot12-insts", "V_DOT2_F32_BF16"));

    private OpcodeFeatures() {}

    /** Returns a feature that the opcode needs and the GPU lacks, or empty. */
    static String missing(Opcode opcode, Gpu gpu) {
        for (Need need : NEEDS) {
            if (!gpu.has(need.feature()) && need.stems().matcher(opcode.name()).matches()) {
                return need.feature();
            }
        }
        return "";
    }
}
