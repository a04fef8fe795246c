package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;
import static dev.gisel.selector.internal.amdgpu.Classes.SREG_32;
import static dev.gisel.selector.internal.amdgpu.Classes.VGPR_32;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;
import java.util.List;

/** Interpolation of a pixel's parameters, and exports. */
final class Graphics implements Family {
    private static final Argument NEXT = Argument.NEXT;
    private static final Argument UNUSED = Argument.UNUSED;
    private static final Argument M0 = Argument.M0;
    private static final Argument CHANNEL = Argument.named("attrchan");
    private static final Argument ATTRIBUTE = Argument.named("attr");
    private static final Argument HIGH = Argument.named("high");
    private static final Argument TARGET = Argument.named("tgt");
    private static final Argument ENABLED = Argument.named("en");
    private static final int WAITS_FOR_NO_EXPORT = 7;
    private static final int FIRST_VERTEX = 2;

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        switch (name) {
            case "exp" -> export(rows, "EXP", 7, Argument.named("vm"));
            case "exp.row" -> export(rows, "EXP_ROW", 7, M0);
            case "exp.compr" -> rows.row("export-halves").emit(Graphics::exportHalves);
            case "interp.mov" -> throughM0(rows, gpu, "V_INTERP_MOV_F32", 3).takes(NEXT, UNUSED, UNUSED, M0);
            case "interp.p1" ->
                throughM0(rows, gpu, gpu.has("ldsbankcount16") ? "V_INTERP_P1_F32_16bank" : "V_INTERP_P1_F32", 3)
                        .takes(NEXT, UNUSED, UNUSED, M0);
            case "interp.p2" -> throughM0(rows, gpu, "V_INTERP_P2_F32", 4).takes(NEXT, NEXT, UNUSED, UNUSED, M0);
            case "interp.p1.f16" -> {
                rows.row("interpolate-half-from-16-banks")
                        .needs("ldsbankcount16")
                        .needs("gfx8-insts")
                        .emit(Graphics::interpolateHalf);
                drawing(rows, gpu, "V_INTERP_P1LL_F16").takes(Argument.FLOAT, CHANNEL, ATTRIBUTE, HIGH, M0);
            }
            case "interp.p2.f16" ->
                drawing(rows, gpu, "V_INTERP_P2_F16")
                        .takes(
                                (call, value) -> Source.ofFloat(value.reg()).into(call.draft(), 2),
                                Argument.FLOAT,
                                CHANNEL,
                                ATTRIBUTE,
                                HIGH,
                                M0);
            case "interp.inreg.p10" -> inRegisters(rows, "V_INTERP_P10_F32_inreg", false, false);
            case "interp.inreg.p2" -> inRegisters(rows, "V_INTERP_P2_F32_inreg", false, false);
            case "interp.inreg.p10.f16" -> inRegisters(rows, "V_INTERP_P10_F16_F32_inreg", true, true);
            case "interp.inreg.p2.f16" -> inRegisters(rows, "V_INTERP_P2_F16_F32_inreg", true, false);
            case "interp.p10.rtz.f16" -> inRegisters(rows, "V_INTERP_P10_RTZ_F16_F32_inreg", true, true);
            case "interp.p2.rtz.f16" -> inRegisters(rows, "V_INTERP_P2_RTZ_F16_F32_inreg", true, false);
            case "lds.param.load" -> parameters(rows, gpu, "PARAM_LOAD").takes(CHANNEL, ATTRIBUTE, M0);
            case "lds.direct.load" -> parameters(rows, gpu, "DIRECT_LOAD").takes(M0);
            default -> {}
        }
    }

    private static CallRow drawing(PatternRows rows, Gpu gpu, String opcode) {
        return CallRow.exactly(rows, opcode)
                .needs(!gpu.has("gfx90a-insts") && !gpu.has("gfx1250-insts"), "a GPU that draws");
    }

    private static void export(PatternRows rows, String stem, int done, Argument last) {
        Argument[] arguments = {TARGET, ENABLED, NEXT, NEXT, NEXT, Argument.named("src3"), UNUSED, last};
        CallRow.of(rows, stem + "_DONE")
                .when("the last export", instr -> instr.imm(done) != 0)
                .takes(arguments);
        CallRow.of(rows, stem).takes(arguments);
    }

    private static void exportHalves(Instr instr, InstrWriter out) {
        if (Gpu.of(instr).generation() >= 11) {
            throw out.failure("compressed exports need a GPU before GFX11")
                    .withLlvmError(instr.function(), "intrinsic not supported on subtarget");
        }
        Reg fourth = out.plain(IMPLICIT_DEF).def(VGPR_32).result();
        Reg third = out.plain(IMPLICIT_DEF).def(VGPR_32).result();
        out.derived(Opcodes.get(instr.imm(5) != 0 ? "EXP_DONE" : "EXP"))
                .imm(instr.imm(1))
                .use(instr.reg(3))
                .use(instr.reg(4))
                .use(third)
                .use(fourth)
                .set("vm", instr.imm(6))
                .set("compr", 1)
                .set("en", instr.imm(2))
                .emit();
    }

    /** These opcodes end in the attribute and its channel, which the intrinsics give the other way round. */
    private static CallRow throughM0(PatternRows rows, Gpu gpu, String opcode, int channel) {
        return drawing(rows, gpu, opcode).then(call -> {
            Instr root = call.draft().writer().root();
            call.draft().imm(root.imm(channel + 1)).imm(root.imm(channel));
        });
    }

    private static void interpolateHalf(Instr instr, InstrWriter out) {
        out.copy(Registers.M0, out.constrain(instr.reg(6), SREG_32));
        Reg parameter = out.plain(Opcodes.get("V_INTERP_MOV_F32"))
                .def(VGPR_32)
                .imm(FIRST_VERTEX)
                .imm(instr.imm(4))
                .imm(instr.imm(3))
                .result();
        out.plain(Opcodes.get("V_INTERP_P1LV_F16"))
                .def(instr.reg(0))
                .set("src0", instr.reg(2))
                .set("attr", instr.imm(4))
                .set("attrchan", instr.imm(3))
                .set("src2", parameter)
                .set("high", instr.imm(5))
                .emit();
    }

    private static void inRegisters(PatternRows rows, String stem, boolean firstIsHalf, boolean thirdIsHalf) {
        CallRow.of(rows, stem)
                .with("waitexp", WAITS_FOR_NO_EXPORT)
                .then(call -> {
                    InstrWriter out = call.draft().writer();
                    List<Source> sources =
                            List.of(source(out, 0, firstIsHalf), source(out, 1, false), source(out, 2, thirdIsHalf));
                    for (int number = 2; number >= 0; number--) {
                        call.source(sources.get(number), number);
                    }
                })
                .takes(UNUSED, UNUSED, UNUSED, UNUSED);
    }

    private static Source source(InstrWriter out, int number, boolean isHalf) {
        Source source = Source.ofFloatWithoutAbs(out.root().reg(2 + number));
        boolean high = isHalf && out.root().imm(5) != 0;
        return Source.plain(source.readAsVector(out)).with(source.modifiers() | (high ? Source.LOW_FROM_HIGH : 0));
    }

    private static CallRow parameters(PatternRows rows, Gpu gpu, String operation) {
        return drawing(rows, gpu, (gpu.generation() >= 12 ? "DS_" : "LDS_") + operation)
                .then(call -> call.draft().setIfPresent("waitvsrc", 1));
    }
}
