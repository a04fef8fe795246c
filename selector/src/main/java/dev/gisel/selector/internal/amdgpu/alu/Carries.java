package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDE;
import static dev.gisel.gmir.internal.ir.Operand.imm;
import static dev.gisel.gmir.internal.ir.Operand.use;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;

/** Addition and subtraction that take a carry, or give a carry or an overflow. */
final class Carries implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_UADDO -> unsigned(rows, gpu, "S_ADD_U32", "V_ADD_CO_U32_e64");
            case G_USUBO -> unsigned(rows, gpu, "S_SUB_U32", "V_SUB_CO_U32_e64");
            case G_UADDE -> unsigned(rows, gpu, "S_ADDC_U32", "V_ADDC_U32_e64");
            case G_USUBE -> unsigned(rows, gpu, "S_SUBB_U32", "V_SUBB_U32_e64");
            case G_SADDE -> signed(rows, gpu, "S_ADDC_U32", "V_ADDC_U32_e64");
            case G_SSUBE -> signed(rows, gpu, "S_SUBB_U32", "V_SUBB_U32_e64");
            default -> {}
        }
    }

    private static PatternRow perLane(PatternRows rows, Gpu gpu, String name) {
        return rows.row(name)
                .type(0, S32)
                .when("a carry for each lane", root -> BooleanKinds.isLaneMask(root.reg(1), gpu));
    }

    private static void unsigned(PatternRows rows, Gpu gpu, String scalar, String vector) {
        perLane(rows, gpu, "vector-carry").emit((root, out) -> {
            withSources(out.derived(Opcodes.get(vector)).def(root.reg(0)).def(root.reg(1)), root)
                    .emit();
        });
        rows.row("scalar-carry").result(SGPR, S32).emit((root, out) -> {
            Reg carry = root.reg(1);
            Draft draft = scalarSum(root, out, scalar);
            (carry.isUsed() ? draft : draft.deadImplicitDefs()).emit();
            if (carry.isUsed()) {
                out.copy(out.constrain(carry), Registers.SCC);
            }
        });
    }

    private static Draft withSources(Draft draft, Instr root) {
        for (Reg source : root.sources()) {
            draft.use(source);
        }
        return draft;
    }

    private static Draft scalarSum(Instr root, InstrWriter out, String opcode) {
        if (root.explicitCount() > 4) {
            out.copy(Registers.SCC, out.constrain(root.reg(4), Classes.SREG_32));
        }
        return out.plain(Opcodes.get(opcode)).def(root.reg(0)).use(root.reg(2)).use(root.reg(3));
    }

    /** The hardware has no signed overflow after a carry, so it is worked out from the signs. */
    private static void signed(PatternRows rows, Gpu gpu, String scalar, String vector) {
        perLane(rows, gpu, "vector-overflow-from-signs").beyondLlvm().emit((root, out) -> {
            withSources(out.plain(Opcodes.get(vector)).def(root.reg(0)).def(), root)
                    .emit();
            Op.of(gpu, "V_CMP_GT_I32").emit(out, root.reg(1), imm(0), use(overflowInSign(root, out, gpu, "V_")));
        });
        rows.row("scalar-overflow-from-signs").result(SGPR, S32).beyondLlvm().emit((root, out) -> {
            scalarSum(root, out, scalar).deadImplicitDefs().emit();
            Op.of(gpu, "S_LSHR_B32").emit(out, root.reg(1), use(overflowInSign(root, out, gpu, "S_")), imm(31));
        });
    }

    private static Reg overflowInSign(Instr root, InstrWriter out, Gpu gpu, String unit) {
        Reg sum = root.reg(0);
        Reg left = root.reg(2);
        Op xor = Op.of(gpu, unit + "XOR_B32");
        Reg signChanged = xor.emit(out, S32, left, sum);
        Reg shouldNotHave = xor.emit(out, S32, root.reg(3), root.is(G_SADDE) ? sum : left);
        return Op.of(gpu, unit + "AND_B32").emit(out, S32, signChanged, shouldNotHave);
    }
}
