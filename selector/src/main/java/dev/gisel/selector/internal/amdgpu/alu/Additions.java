package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.G_ABS;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.B;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;
import java.util.function.Function;

/** Integer addition and subtraction, plain and saturating, and pointer arithmetic. */
final class Additions implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_ADD -> {
                negatedConstants(rows, gpu);
                wrapping(rows, gpu, "ADD", "V_PK_ADD_U16");
            }
            case G_SUB -> wrapping(rows, gpu, "SUB", "V_PK_SUB_I16");
            case G_UADDSAT -> {
                saturating(rows, gpu, dwordName(gpu, "ADD"), halfName(gpu, "ADD"), "V_PK_ADD_U16");
                rows.row("all-ones-on-carry")
                        .result(VGPR, S32)
                        .beyondLlvm()
                        .emit((root, out) -> saturateByCarry(root, out, gpu));
            }
            case G_USUBSAT -> saturating(rows, gpu, dwordName(gpu, "SUB"), halfName(gpu, "SUB"), "V_PK_SUB_U16");
            case G_SADDSAT -> saturating(rows, gpu, "V_ADD_I32", "V_ADD_I16", "V_PK_ADD_I16");
            case G_SSUBSAT -> saturating(rows, gpu, "V_SUB_I32", "V_SUB_I16", "V_PK_SUB_I16");
            case G_PTR_ADD -> pointers(rows, gpu);
            case G_ABS -> absolute(rows, gpu);
            default -> {}
        }
    }

    /** Before GFX9 every vector addition writes a carry. */
    private static String dwordName(Gpu gpu, String operation) {
        return "V_" + operation + (gpu.has("add-no-carry-insts") ? "_U32" : "_CO_U32");
    }

    static String halfName(Gpu gpu, String operation) {
        return "V_" + operation + (gpu.generation() >= 10 ? "_NC_U16" : "_U16");
    }

    private static void wrapping(PatternRows rows, Gpu gpu, String operation, String packed) {
        rows.row("scalar-16-as-pair")
                .result(SGPR, S16)
                .onlyWithout(Correction.SCALAR_HALF_ADDITION)
                .emit((root, out) -> halfAsPair(root, out, operation));
        rows.row("scalar").result(SGPR, S32, S16).match(Op.of(gpu, "S_" + operation + "_I32"));
        rows.row("vector").result(VGPR, S32).match(Op.of(gpu, dwordName(gpu, operation)));
        rows.row("vector-16").result(VGPR, S16).match(Op.of(gpu, halfName(gpu, operation)));
        rows.row("packed").result(VGPR, V2S16).match(Op.of(gpu, packed));
        rows.row("scalar-64").result(SGPR, S64).match(Op.of(gpu, "S_" + operation + "_U64_PSEUDO"));
        rows.row("vector-64").result(VGPR, S64).match(Op.of(gpu, "V_" + operation + "_U64_PSEUDO"));
    }

    private static void halfAsPair(Instr root, InstrWriter out, String operation) {
        Opcode withCarry = Opcodes.get(operation.equals("ADD") ? "S_ADDC_U32" : "S_SUBB_U32");
        Reg low = out.plain(Opcodes.get("S_" + operation + "_U32"))
                .def()
                .use(root.reg(1))
                .use(root.reg(2))
                .result();
        Reg high = out.plain(withCarry)
                .deadImplicitDefs()
                .def()
                .use(root.reg(1))
                .use(root.reg(2))
                .result();
        out.sequence(
                out.constrain(root.reg(0), RegClasses.get("sreg_64_xexec")), List.of(low, high), List.of(SUB0, SUB1));
    }

    private static void saturating(PatternRows rows, Gpu gpu, String dword, String half, String packed) {
        rows.row("clamped")
                .result(VGPR, S32)
                .needs("int-clamp-insts")
                .match(Op.of(gpu, dword).clamped());
        rows.row("clamped-16").result(VGPR, S16).match(Op.of(gpu, half).clamped());
        rows.row("clamped-packed").result(VGPR, V2S16).match(Op.of(gpu, packed).clamped());
    }

    /** Bank assignment splits 64-bit zero counts into saturating additions even where nothing clamps. */
    private static void saturateByCarry(Instr root, InstrWriter out, Gpu gpu) {
        Instr sum = out.plain(Opcodes.get("V_ADD_CO_U32_e64"))
                .def()
                .def()
                .use(root.reg(1))
                .use(root.reg(2))
                .emit();
        Op.of(gpu, "V_CNDMASK_B32").args(A, Op.imm(-1), B).emit(out, root.reg(0), sum.reg(0), sum.reg(1));
    }

    /** From -64 to -17 a constant needs a literal, but its negation does not. */
    private static void negatedConstants(PatternRows rows, Gpu gpu) {
        rows.row("scalar-subtract-inline").result(SGPR, S32).match(subtractNegation(gpu, "S_SUB_I32"));
        rows.row("vector-subtract-inline").result(VGPR, S32).match(subtractNegation(gpu, dwordName(gpu, "SUB")));
        rows.row("vector-subtract-inline-16").result(VGPR, S16).match(subtractNegation(gpu, halfName(gpu, "SUB")));
    }

    static Function<Instr, Match> subtractNegation(Gpu gpu, String subtract) {
        return add -> {
            Bits constant = Values.directConstant(add.reg(2));
            if (constant == null || constant.asSigned() < -64 || constant.asSigned() >= -16) {
                return Match.no("a constant from -64 to -17");
            }
            return Match.yes(out -> Op.of(gpu, subtract)
                    .args(A, Op.imm(-constant.asSigned()))
                    .emit(out, out.root().reg(0), add.reg(1)));
        };
    }

    private static void pointers(PatternRows rows, Gpu gpu) {
        rows.row("scalar-offset")
                .size(0, 32)
                .bank(0, SGPR)
                .emit((root, out) -> out.plain(Opcodes.get("S_ADD_U32"))
                        .deadImplicitDefs()
                        .def(root.reg(0))
                        .use(root.reg(1))
                        .use(root.reg(2))
                        .emit());
        rows.row("vector-offset").size(0, 32).bank(0, VGPR).emit((root, out) -> {
            Draft add = out.plain(Op.code(gpu, dwordName(gpu, "ADD"))).def(root.reg(0));
            if (add.has("sdst")) {
                add.add(deadCarry(out, gpu));
            } else {
                add.withRootFlags();
            }
            add.use(root.reg(1)).use(root.reg(2)).emit();
        });
        rows.row("offset-by-halves").size(0, 64).size(2, 64).emit((root, out) -> addByHalves(root, out, gpu));
    }

    private static Operand deadCarry(InstrWriter out, Gpu gpu) {
        return Operand.reg(out.newReg(gpu.waveMaskClass()), Operand.DEF | Operand.DEAD);
    }

    private static void addByHalves(Instr root, InstrWriter out, Gpu gpu) {
        Reg result = root.reg(0);
        RegClass half = Dwords.classLike(result);
        Reg leftLow = out.copy(half, root.reg(1), SUB0);
        Reg rightLow = out.copy(half, root.reg(2), SUB0);
        Reg leftHigh = out.copy(half, root.reg(1), SUB1);
        Reg rightHigh = out.copy(half, root.reg(2), SUB1);
        Reg low;
        Reg high;
        if (half == Classes.SREG_32) {
            low = out.plain(Opcodes.get("S_ADD_U32"))
                    .def()
                    .use(leftLow)
                    .use(rightLow)
                    .result();
            high = out.plain(Opcodes.get("S_ADDC_U32"))
                    .deadImplicitDefs()
                    .def()
                    .use(leftHigh)
                    .use(rightHigh)
                    .result();
            out.constrain(result, RegClasses.get("sreg_64_xexec"));
        } else {
            Reg carry = out.newReg(gpu.waveMaskClass());
            low = out.plain(Opcodes.get("V_ADD_CO_U32_e64"))
                    .def()
                    .def(carry)
                    .use(leftLow)
                    .use(rightLow)
                    .result();
            high = out.plain(Opcodes.get("V_ADDC_U32_e64"))
                    .def()
                    .add(deadCarry(out, gpu))
                    .use(leftHigh)
                    .use(rightHigh)
                    .add(Operand.reg(carry, Operand.KILLED))
                    .result();
        }
        out.sequence(out.constrain(result), List.of(low, high), List.of(SUB0, SUB1));
    }

    private static void absolute(PatternRows rows, Gpu gpu) {
        rows.row("scalar-absolute-difference")
                .result(SGPR, S32)
                .match(Op.of(gpu, "S_ABSDIFF_I32")
                        .from(Shape.op(G_ABS, Shape.op(G_SUB, A, B).once())));
        rows.row("scalar").result(SGPR, S32).match(Op.of(gpu, "S_ABS_I32"));
        rows.row("vector").result(VGPR, S32).emit((root, out) -> {
            Reg negated = Op.of(gpu, dwordName(gpu, "SUB") + "_e32")
                    .args(Op.imm(0), A)
                    .emit(out, S32, root.reg(1));
            Op.of(gpu, "V_MAX_I32").emit(out, root.reg(0), negated, root.reg(1));
        });
    }
}
