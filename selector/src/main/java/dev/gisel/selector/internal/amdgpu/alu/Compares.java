package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Reading;
import dev.gisel.selector.internal.amdgpu.Source;
import dev.gisel.selector.internal.amdgpu.Variants;
import java.util.List;

/** Comparisons and tests of a float's class. */
final class Compares implements Family {
    /** By the predicate's code. */
    private static final List<String> FLOAT_CONDITIONS =
            List.of("F", "EQ", "GT", "GE", "LT", "LE", "LG", "O", "U", "NLG", "NLE", "NLT", "NGE", "NGT", "NEQ", "TRU");

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_ICMP -> {
                perLane(rows, gpu, "vector-compare").match(root -> vectorIntegers(root, gpu));
                rows.row("scalar-compare").bank(0, SGPR).match(root -> scalar(root, gpu));
            }
            case G_FCMP -> {
                perLane(rows, gpu, "vector-compare")
                        .beyondLlvm(Compares::isConstant)
                        .match(root -> vectorFloats(root, gpu));
                rows.row("scalar-compare")
                        .bank(0, SGPR)
                        .needs("salu-float")
                        .beyondLlvm(Compares::isConstant)
                        .match(root -> scalar(root, gpu));
            }
            case G_IS_FPCLASS ->
                perLane(rows, gpu, "class-test").type(1, S16, S32, S64).emit((root, out) -> testClass(root, out, gpu));
            default -> {}
        }
    }

    private static PatternRow perLane(PatternRows rows, Gpu gpu, String name) {
        return rows.row(name).when("a result for each lane", root -> BooleanKinds.isLaneMask(root.reg(0), gpu));
    }

    /** Returns the part of an opcode's name that stands for the comparison, such as {@code LT_U32}. */
    private static String suffix(Instr compare) {
        Comparison comparison = compare.operand(1).comparison();
        int size = compare.type(2).size();
        if (comparison.isFloat()) {
            return FLOAT_CONDITIONS.get(comparison.code()) + "_F" + size;
        }
        String relation = comparison.name().substring(comparison.isEquality() ? 0 : 1);
        return relation + (comparison.isSigned() ? "_I" : "_U") + size;
    }

    private static boolean isConstant(Instr compare) {
        Comparison comparison = compare.operand(1).comparison();
        return comparison == Comparison.F_TRUE || comparison == Comparison.F_FALSE;
    }

    private static Match vectorIntegers(Instr root, Gpu gpu) {
        Opcode opcode = Variants.find(gpu, "V_CMP_" + suffix(root));
        if (opcode == null) {
            return Match.no("operands of a width that the GPU compares");
        }
        return Match.yes(out -> out.plain(opcode)
                .def(out.constrain(root.reg(0), gpu.boolClass()))
                .set("src0", root.reg(2))
                .set("src1", root.reg(3))
                .emit());
    }

    private static Match vectorFloats(Instr root, Gpu gpu) {
        Comparison comparison = root.operand(1).comparison();
        if (isConstant(root)) {
            return Match.yes(out -> out.plain(gpu.laneMaskOpcode("S_MOV"))
                    .def(root.reg(0))
                    .imm(comparison == Comparison.F_TRUE ? -1 : 0)
                    .emit());
        }
        Opcode opcode = Variants.find(gpu, "V_CMP_" + suffix(root));
        if (opcode == null) {
            return Match.no("operands of a width that the GPU compares");
        }
        return Match.yes(out -> Source.all(
                        out.derived(opcode).def(root.reg(0)), Source.ofFloat(root.reg(2)), Source.ofFloat(root.reg(3)))
                .emit());
    }

    private static Match scalar(Instr root, Gpu gpu) {
        Comparison comparison = root.operand(1).comparison();
        if (isConstant(root)) {
            return Match.yes(out -> out.plain(Dwords.S_MOV_B32)
                    .def(root.reg(0))
                    .imm(comparison.code() & 1)
                    .emit());
        }
        Opcode opcode = Variants.find(gpu, "S_CMP_" + suffix(root).replace("NE_", "LG_"));
        if (opcode == null) {
            return Match.no("a comparison that the scalar unit has");
        }
        return Match.yes(out -> {
            out.plain(opcode).use(root.reg(2)).use(root.reg(3)).emit();
            out.copy(out.constrain(root.reg(0), Classes.SREG_32), Registers.SCC);
        });
    }

    private static void testClass(Instr root, InstrWriter out, Gpu gpu) {
        Reg classes = Dwords.vector(out, root.imm(2));
        Op.of(gpu, "V_CMP_CLASS_F" + root.type(1).size())
                .reading(Reading.SIGNS)
                .emit(out, root.reg(0), root.reg(1), classes);
    }
}
