package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.LO16;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;

/** Conversions between float formats, and between floats and integers. */
final class Conversions implements Family {
    private static final int ROUNDING_MODES = 4;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_FPEXT -> {
                scalar(rows, "scalar-from-high-half", S32, S16)
                        .match(Shape.op(
                                        G_FPEXT,
                                        Shape.op(
                                                G_TRUNC,
                                                Shape.op(G_LSHR, A, Shape.constant(16))
                                                        .ofType(S32)))
                                .then((out, regs) -> out.plain(Opcodes.get("S_CVT_HI_F32_F16"))
                                        .flags(out.root().flags())
                                        .def(out.root().reg(0))
                                        .use(regs.get(0))
                                        .emit()));
                scalar(rows, "scalar", S32, S16).match(Op.of(gpu, "S_CVT_F32_F16"));
                vector(rows, S32, S16).match(Op.ofFloat(gpu, "V_CVT_F32_F16"));
                vector(rows, S64, S32).match(Op.ofFloat(gpu, "V_CVT_F64_F32"));
            }
            case G_FPTRUNC -> {
                scalar(rows, "scalar", S16, S32).match(Op.of(gpu, "S_CVT_F16_F32"));
                vector(rows, S16, S32).match(Op.ofFloat(gpu, "V_CVT_F16_F32"));
                vector(rows, S32, S64).match(Op.ofFloat(gpu, "V_CVT_F32_F64"));
                rows.row("packed")
                        .result(VGPR, V2S16)
                        .type(1, V2S32)
                        .needs("cvt-pk-f16-f32-inst")
                        .emit((root, out) -> {
                            Reg high = Dwords.part(out, Classes.VGPR_32, root.reg(1), SUB1);
                            Reg low = Dwords.part(out, Classes.VGPR_32, root.reg(1), SUB0);
                            Op.of(gpu, "V_CVT_PK_F16_F32").emit(out, root.reg(0), low, high);
                        });
            }
            case G_INTRINSIC_FPTRUNC_ROUND -> {
                String half = !gpu.has("true16") ? "" : gpu.usesTrue16() ? "_t16_e64" : "_fake16_e32";
                rounded(vector(rows, S16, S32), "FPTRUNC_ROUND_F16_F32_PSEUDO" + half);
                rounded(vector(rows, S32, S64), "FPTRUNC_ROUND_F32_F64_PSEUDO");
            }
            case G_FPTOSI -> toInteger(rows, gpu, "I");
            case G_FPTOUI -> toInteger(rows, gpu, "U");
            case G_SITOFP -> toFloat(rows, gpu, "I");
            case G_UITOFP -> toFloat(rows, gpu, "U");
            default -> {}
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_AMDGPU_CVT_F32_UBYTE0,
                    G_AMDGPU_CVT_F32_UBYTE1,
                    G_AMDGPU_CVT_F32_UBYTE2,
                    G_AMDGPU_CVT_F32_UBYTE3,
                    G_AMDGPU_CVT_PK_I16_I32 ->
                rows.row("vector")
                        .size(0, 32)
                        .bank(0, VGPR)
                        .match(Op.of(gpu, opcode.name().replace("G_AMDGPU", "V")));
            default -> {}
        }
    }

    private static PatternRow scalar(PatternRows rows, String name, LLT to, LLT from) {
        return rows.row(name).result(SGPR, to).type(1, from).needs("salu-float");
    }

    private static PatternRow vector(PatternRows rows, LLT to, LLT from) {
        return rows.row("vector-" + from.size() + "-to-" + to.size())
                .result(VGPR, to)
                .type(1, from);
    }

    /** LLVM IR counts the modes from toward zero, the hardware from nearest. */
    private static void rounded(PatternRow row, String pseudo) {
        row.when("a rounding mode that the hardware has", root -> root.imm(2) >= 0 && root.imm(2) < ROUNDING_MODES)
                .emit((root, out) -> {
                    long mode = (root.imm(2) + ROUNDING_MODES - 1) % ROUNDING_MODES;
                    Draft draft = out.derived(Opcodes.get(pseudo)).def(root.reg(0));
                    if (draft.has("round")) {
                        Source.ofFloat(root.reg(1))
                                .into(draft, 0)
                                .set("round", mode)
                                .emit();
                    } else {
                        draft.use(root.reg(1)).imm(mode).emit();
                    }
                });
    }

    private static void toInteger(PatternRows rows, Gpu gpu, String sign) {
        String toDword = "V_CVT_" + sign + "32_F";
        scalar(rows, "scalar", S32, S32).match(Op.of(gpu, "S_CVT_" + sign + "32_F32"));
        vector(rows, S32, S32).match(Op.ofFloat(gpu, toDword + 32));
        vector(rows, S32, S64).match(Op.ofFloat(gpu, toDword + 64));
        vector(rows, S16, S16).match(Op.ofFloat(gpu, "V_CVT_" + sign + "16_F16"));
        vector(rows, S32, S16).emit((root, out) -> {
            Reg single = Op.of(gpu, "V_CVT_F32_F16").emit(out, S32, root.reg(1));
            Op.of(gpu, toDword + "32_e32").emit(out, root.reg(0), single);
        });
        vector(rows, S16, S32).emit((root, out) -> {
            Reg dword = Op.ofFloat(gpu, toDword + 32).emit(out, S32, root.reg(1));
            Dwords.part(out, root.reg(0), dword, gpu.usesTrue16() ? LO16 : null);
        });
        rows.row("boolean-by-comparison").result(VCC, S1).type(1, S16, S32, S64).emit((root, out) -> {
            int size = root.type(1).size();
            Op.ofFloat(gpu, "V_CMP_EQ_F" + size)
                    .args(Op.imm(floatOfTrue(size, sign)), A)
                    .emit(out, root.reg(0), root.reg(1));
        });
    }

    /** True is 1, or -1 when it is signed. */
    private static long floatOfTrue(int size, String sign) {
        long one = size == 16 ? 0x3C00 : size == 32 ? Float.floatToRawIntBits(1) : Double.doubleToRawLongBits(1);
        return sign.equals("I") ? one | 1L << (size - 1) : one;
    }

    private static void toFloat(PatternRows rows, Gpu gpu, String sign) {
        String toSingle = "V_CVT_F32_" + sign + "32";
        String toDouble = "V_CVT_F64_" + sign + "32";
        scalar(rows, "scalar", S32, S32).match(Op.of(gpu, "S_CVT_F32_" + sign + "32"));
        vector(rows, S32, S32).match(Op.of(gpu, toSingle));
        vector(rows, S64, S32).match(Op.of(gpu, toDouble));
        vector(rows, S16, S16).match(Op.of(gpu, "V_CVT_F16_" + sign + "16"));
        vector(rows, S16, S32).emit((root, out) -> {
            Op.of(gpu, "V_CVT_F16_F32")
                    .emit(out, root.reg(0), Op.of(gpu, toSingle + "_e32").emit(out, S32, root.reg(1)));
        });
        Op singleOfBoolean = Op.of(gpu, "V_CNDMASK_B32").args(Op.imm(0), Op.imm(floatOfTrue(32, sign)), A);
        vector(rows, S32, S1).bank(1, VCC).match(singleOfBoolean);
        vector(rows, S16, S1).bank(1, VCC).emit((root, out) -> {
            Op narrow = Op.of(gpu, gpu.has("true16") ? "V_CVT_F16_F32" : "V_CVT_F16_F32_e32");
            narrow.emit(out, root.reg(0), singleOfBoolean.emit(out, S32, root.reg(1)));
        });
        vector(rows, S64, S1).bank(1, VCC).emit((root, out) -> {
            Op choose = Op.of(gpu, "V_CNDMASK_B32").args(Op.imm(0), Op.imm(sign.equals("I") ? -1 : 1), A);
            Op.of(gpu, toDouble + "_e32").emit(out, root.reg(0), choose.emit(out, S32, root.reg(1)));
        });
    }
}
