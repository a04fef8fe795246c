package dev.gisel.selector.internal.amdgpu.intrinsic;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;

/** Dot products that add to a third source. */
final class DotProducts implements Family {
    private static final Argument CLAMP = Argument.CLAMP;
    private static final Argument NEXT = Argument.NEXT;
    private static final Argument WHOLE = (call, value) ->
            call.source(new Source(value.reg(), Values.throughCopies(value.reg()), Source.HIGH_FROM_HIGH));
    private static final Argument HALVES =
            (call, value) -> call.source(Source.ofDotProduct(value.reg(), call.gpu(), true));
    private static final Argument INTEGERS =
            (call, value) -> call.source(Source.ofDotProduct(value.reg(), call.gpu(), false));
    /** From LLVM 23 on, a negation of the addend folds. */
    private static final Argument ADDEND = (call, value) -> {
        Source negated = Source.ofFloatWithoutAbs(value.reg());
        if (negated.modifiers() != 0 && call.gpu().release().isAtLeast(Release.LLVM_23)) {
            call.source(negated.with(Source.HIGH_FROM_HIGH));
        } else {
            WHOLE.place(call, value);
        }
    };

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        switch (name) {
            case "fdot2" -> {
                accumulate(CallRow.of(rows, "V_DOT2C_F32_F16_e32")
                        .needs("dot5-insts")
                        .when("sources without modifiers", DotProducts::gainsNoModifier));
                CallRow.of(rows, "V_DOT2_F32_F16").needs("dot10-insts").takes(HALVES, HALVES, ADDEND, CLAMP);
            }
            case "fdot2.f32.bf16" ->
                CallRow.of(rows, "V_DOT2_F32_BF16").needs("dot12-insts").takes(HALVES, HALVES, WHOLE, CLAMP);
            case "fdot2c.f32.bf16" ->
                accumulate(CallRow.of(rows, "V_DOT2C_F32_BF16_e32").needs("dot13-insts"));
            case "fdot2.f16.f16" ->
                CallRow.of(rows, "V_DOT2_F16_F16")
                        .needs("dot9-insts")
                        .takes(Argument.FLOAT, Argument.FLOAT, Argument.FLOAT);
            case "fdot2.bf16.bf16" ->
                CallRow.of(rows, "V_DOT2_BF16_BF16").needs("dot9-insts").takes();
            case "sdot2" -> {
                accumulate(CallRow.of(rows, "V_DOT2C_I32_I16_e32").needs("dot4-insts"));
                CallRow.of(rows, "V_DOT2_I32_I16").needs("dot2-insts").takes(INTEGERS, INTEGERS, WHOLE, CLAMP);
            }
            case "udot2" ->
                CallRow.of(rows, "V_DOT2_U32_U16").needs("dot2-insts").takes(INTEGERS, INTEGERS, WHOLE, CLAMP);
            case "sdot4" -> {
                accumulate(CallRow.of(rows, "V_DOT4C_I32_I8_e32").needs("dot6-insts"));
                signed(rows, "V_DOT4_I32_I8", "V_DOT4_I32_IU8");
            }
            case "sdot8" -> {
                accumulate(CallRow.of(rows, "V_DOT8C_I32_I4_e32").needs("dot3-insts"));
                signed(rows, "V_DOT8_I32_I4", "V_DOT8_I32_IU4");
            }
            case "udot4" ->
                CallRow.of(rows, "V_DOT4_U32_U8").needs("dot7-insts").takes(WHOLE, WHOLE, WHOLE, CLAMP);
            case "udot8" ->
                CallRow.of(rows, "V_DOT8_U32_U4").needs("dot7-insts").takes(WHOLE, WHOLE, WHOLE, CLAMP);
            case "sudot4", "sudot8" ->
                CallRow.of(rows, name.equals("sudot4") ? "V_DOT4_I32_IU8" : "V_DOT8_I32_IU4")
                        .needs("dot8-insts")
                        .takes(isSigned(0), WHOLE, isSigned(1), WHOLE, WHOLE, CLAMP);
            case "dot4.f32.fp8.fp8", "dot4.f32.fp8.bf8", "dot4.f32.bf8.fp8", "dot4.f32.bf8.bf8" ->
                CallRow.of(rows, "V_" + CallRow.spelled(name))
                        .needs("dot11-insts")
                        .takes(NEXT, NEXT, Argument.FLOAT);
            default -> {}
        }
    }

    /** Integer sources say that they are signed with the bit that negates floats. */
    static Argument isSigned(int source) {
        return Argument.modifier(1, source, Source.NEG);
    }

    private static void signed(PatternRows rows, String ownOpcode, String mixedOpcode) {
        CallRow.of(rows, ownOpcode).needs("dot1-insts").takes(WHOLE, WHOLE, WHOLE, CLAMP);
        CallRow.of(rows, mixedOpcode)
                .needs("dot8-insts")
                .then(call -> call.modify(0, Source.NEG))
                .then(call -> call.modify(1, Source.NEG))
                .takes(WHOLE, WHOLE, WHOLE, CLAMP);
    }

    /** LLVM 22 takes the short form even then. */
    private static boolean gainsNoModifier(Instr call) {
        Gpu gpu = Gpu.of(call);
        return !gpu.release().isAtLeast(Release.LLVM_23)
                || (Source.ofDotProduct(call.reg(2), gpu, true).modifiers() == Source.HIGH_FROM_HIGH
                        && Source.ofDotProduct(call.reg(3), gpu, true).modifiers() == Source.HIGH_FROM_HIGH
                        && FloatMath.isBare(call.reg(4)));
    }

    private static void accumulate(CallRow row) {
        row.when("no clamp", instr -> instr.imm(5) == 0).takes(NEXT, NEXT, NEXT, Argument.UNUSED);
    }
}
