package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;

/** Integer and bit intrinsics. */
final class IntegerMath implements Family {
    private static final Argument NEXT = Argument.NEXT;

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        String vector = "V_" + CallRow.spelled(name);
        switch (name) {
            case "alignbyte" -> CallRow.of(rows, "V_ALIGNBYTE_B32").takes();
            case "perm" -> CallRow.of(rows, "V_PERM_B32").takes();
            case "lerp" -> CallRow.of(rows, "V_LERP_U8").needs("lerp-inst").takes();
            case "sffbh" -> {
                CallRow.of(rows, "V_FFBH_I32").takes();
                CallRow.of(rows, "S_FLBIT_I32").takes();
            }
            case "sbfe" -> CallRow.of(rows, "V_BFE_I32").takes();
            case "ubfe" -> CallRow.of(rows, "V_BFE_U32").takes();
            case "mbcnt.lo", "mbcnt.hi" -> CallRow.of(rows, vector + "_U32_B32").takes();
            case "mul.i24" -> multiply(rows, "I32_I24");
            case "mul.u24" -> multiply(rows, "U32_U24");
            case "mulhi.i24" -> CallRow.of(rows, "V_MUL_HI_I32_I24").takes();
            case "mulhi.u24" -> CallRow.of(rows, "V_MUL_HI_U32_U24").takes();
            case "cvt.pk.i16" -> CallRow.of(rows, "V_CVT_PK_I16_I32").takes();
            case "cvt.pk.u16" -> CallRow.of(rows, "V_CVT_PK_U16_U32").takes();
            case "sad.u8", "sad.hi.u8", "sad.u16" ->
                CallRow.of(rows, vector).needs("sad-insts").takes();
            case "qsad.pk.u16.u8", "mqsad.u32.u8" ->
                CallRow.of(rows, vector).since(7).takes();
            case "msad.u8", "mqsad.pk.u16.u8" -> CallRow.of(rows, vector).takes();
            case "sat.pk4.i4.i8", "sat.pk4.u4.u8" ->
                CallRow.of(rows, vector).needs("gfx1250-insts").takes();
            case "ashr.pk.i8.i32", "ashr.pk.u8.i32" ->
                CallRow.of(rows, vector).needs("ashr-pk-insts").takes();
            case "perm.pk16.b4.u4", "perm.pk16.b6.u4", "perm.pk16.b8.u4" ->
                CallRow.of(rows, vector).needs("tensor-cvt-lut-insts").takes();
            case "prng.b32" -> CallRow.of(rows, vector).needs("prng-inst").takes();
            case "bitop3" -> {
                CallRow.of(rows, "V_BITOP3_B32")
                        .needs("bitop3-insts")
                        .size(0, 32)
                        .takes();
                CallRow.of(rows, gpu.has("gfx1250-insts") ? "V_BITOP3_B16_gfx1250" : "V_BITOP3_B16")
                        .needs("bitop3-insts")
                        .size(0, 16)
                        .takes();
            }
            case "add.max.i32", "add.max.u32", "add.min.i32", "add.min.u32" ->
                CallRow.of(rows, vector).needs("add-min-max-insts").takes(NEXT, NEXT, NEXT, Argument.CLAMP);
            case "pk.add.max.i16", "pk.add.max.u16", "pk.add.min.i16", "pk.add.min.u16" ->
                CallRow.of(rows, vector)
                        .needs("pk-add-min-max-insts")
                        .takes(
                                Argument.PACKED_INTEGERS,
                                Argument.PACKED_INTEGERS,
                                Argument.PACKED_INTEGERS,
                                Argument.CLAMP);
            case "s.bitreplicate" ->
                CallRow.of(rows, "S_BITREPLICATE_B64_B32").since(9).takes();
            case "s.quadmask", "s.wqm" -> {
                CallRow.of(rows, CallRow.spelled(name) + "_B32").takes();
                CallRow.of(rows, CallRow.spelled(name) + "_B64").takes();
            }
            default -> {}
        }
    }

    private static void multiply(PatternRows rows, String types) {
        CallRow.of(rows, "V_MUL_" + types).takes();
        rows.row("multiply-24-bits-to-64").result(VGPR, S64).emit((instr, out) -> {
            Reg high = half(out, "V_MUL_HI_" + types);
            out.constrain(out.sequence(instr.reg(0), List.of(half(out, "V_MUL_" + types), high), List.of(SUB0, SUB1)));
        });
    }

    private static Reg half(InstrWriter out, String stem) {
        Instr root = out.root();
        return out.derived(Opcodes.get(stem + "_e64"))
                .def()
                .use(root.reg(2))
                .use(root.reg(3))
                .result();
    }
}
