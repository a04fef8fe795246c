package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;

/** Narrowing a float in a rounding mode, which pseudo-instructions do. */
final class Conversions implements Family {
    private static final int ROUNDING_MODES = 4;

    /** Widening the high half of a scalar dword, which goes before the rules for any half. */
    static final class BeforeRules implements Family {
        @Override
        public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
            if (opcode == Generic.G_FPEXT) {
                rows.row("scalar-from-high-half")
                        .result(SGPR, S32)
                        .type(1, S16)
                        .needs("salu-float")
                        .match(Conversions::fromHighHalf);
            }
        }
    }

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        if (opcode == Generic.G_INTRINSIC_FPTRUNC_ROUND) {
            String half = !gpu.has("true16") ? "" : gpu.usesTrue16() ? "_t16_e64" : "_fake16_e32";
            rounded(rows.row("round-to-half").result(VGPR, S16).type(1, S32), "FPTRUNC_ROUND_F16_F32_PSEUDO" + half);
            rounded(rows.row("round-to-single").result(VGPR, S32).type(1, S64), "FPTRUNC_ROUND_F32_F64_PSEUDO");
            rounded(
                    rows.row("scalar-round-to-half")
                            .result(SGPR, S16)
                            .type(1, S32)
                            .needs("salu-float")
                            .since(Release.LLVM_23),
                    "FPTRUNC_ROUND_F16_F32_SALU_PSEUDO");
        }
    }

    private static Match fromHighHalf(Instr root) {
        Reg dword = Dwords.ownerOfHighHalf(root.reg(1));
        return dword == null
                ? Match.no("the high half of a dword")
                : Match.yes(out -> out.plain(Opcodes.get("S_CVT_HI_F32_F16"))
                        .flags(root.flags())
                        .def(root.reg(0))
                        .use(dword)
                        .emit());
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
}
