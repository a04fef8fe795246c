package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_ATOMIC_CMPXCHG;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_FMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_FMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_MAX;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_MIN;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_UDEC_WRAP;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_UINC_WRAP;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_USUB_COND;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_USUB_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_XCHG;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMICRMW_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMIC_CMPXCHG;
import static dev.gisel.gmir.internal.ir.Generic.G_ATOMIC_CMPXCHG_WITH_SUCCESS;
import static dev.gisel.gmir.internal.ir.Generic.G_FENCE;
import static dev.gisel.gmir.internal.ir.Generic.G_PREFETCH;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.BUFFER_FAT_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.FLAT_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.GLOBAL_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.LOCAL_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.REGION_PTR;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.types;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** Atomic read-modify-write operations and fences. Type 0 is the value's and type 1 the address's. */
final class AtomicRules {
    private AtomicRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        Condition word = typeIs(0, S32, S64);
        Condition shared = typeIs(1, LOCAL_PTR, REGION_PTR);
        Condition anywhere =
                shared.or(typeIs(1, GLOBAL_PTR)).or(typeIs(1, FLAT_PTR).and(has(gpu, "flat-address-space")));

        rules.of(G_FENCE, G_PREFETCH).legal("no-types");

        rules.of(
                        G_ATOMICRMW_XCHG,
                        G_ATOMICRMW_ADD,
                        G_ATOMICRMW_SUB,
                        G_ATOMICRMW_AND,
                        G_ATOMICRMW_OR,
                        G_ATOMICRMW_XOR,
                        G_ATOMICRMW_MAX,
                        G_ATOMICRMW_MIN,
                        G_ATOMICRMW_UMAX,
                        G_ATOMICRMW_UMIN,
                        G_ATOMICRMW_UINC_WRAP,
                        G_ATOMICRMW_UDEC_WRAP)
                .legalIf("native-atomic", word.and(anywhere));

        rules.of(G_ATOMICRMW_USUB_COND, G_ATOMICRMW_USUB_SAT)
                .legalIf("native-atomic", typeIs(0, S32).and(anywhere));

        Condition doubles = has(gpu, "gfx90a-insts");
        Condition localFloats = Condition.of("the GPU adds floats in local memory", gpu.generation() >= 8);
        rules.of(G_ATOMICRMW_FADD)
                .legalFor(
                        "native-local-sum",
                        typeIs(0, S32).and(shared).and(localFloats),
                        types(S64, LOCAL_PTR).and(has(gpu, "gfx90a-insts", "gfx1250-insts")),
                        types(V2S16, LOCAL_PTR).and(has(gpu, "atomic-ds-pk-add-16-insts")))
                .legalFor(
                        "native-global-sum",
                        types(S32, GLOBAL_PTR).and(has(gpu, "atomic-fadd-rtn-insts", "atomic-fadd-no-rtn-insts")),
                        types(S64, GLOBAL_PTR).and(doubles.or(has(gpu, "gfx1250-insts"))),
                        typeIs(0, V2S16)
                                .and(typeIs(1, GLOBAL_PTR, BUFFER_FAT_PTR))
                                .and(has(
                                        gpu,
                                        "atomic-buffer-global-pk-add-f16-insts",
                                        "atomic-buffer-global-pk-add-f16-no-rtn-insts")))
                .legalFor(
                        "native-flat-sum",
                        types(S32, FLAT_PTR).and(has(gpu, "flat-atomic-fadd-f32-inst")),
                        types(S64, FLAT_PTR).and(doubles.or(has(gpu, "gfx1250-insts"))),
                        types(V2S16, FLAT_PTR).and(has(gpu, "atomic-flat-pk-add-16-insts")));

        Condition global = typeIs(1, GLOBAL_PTR, BUFFER_FAT_PTR);
        rules.of(G_ATOMICRMW_FMIN, G_ATOMICRMW_FMAX)
                .legalIf("native-local-bound", word.and(typeIs(1, LOCAL_PTR)))
                .legalFor(
                        "native-global-bound",
                        typeIs(0, S32).and(global).and(has(gpu, "atomic-fmin-fmax-global-f32")),
                        typeIs(0, S64).and(global).and(has(gpu, "atomic-fmin-fmax-global-f64")))
                .legalFor(
                        "native-flat-bound",
                        typeIs(0, S32).and(has(gpu, "atomic-fmin-fmax-flat-f32")),
                        typeIs(0, S64).and(has(gpu, "atomic-fmin-fmax-flat-f64")));

        rules.of(G_ATOMIC_CMPXCHG)
                .customIf("values-in-one-operand", word.and(typeIs(1, GLOBAL_PTR, FLAT_PTR)), AtomicRules::pairValues)
                .legalIf("native-atomic", word.and(shared));

        rules.of(G_ATOMIC_CMPXCHG_WITH_SUCCESS).lower("exchange-then-compare");
    }

    private static Condition has(Gpu gpu, String... features) {
        boolean found = false;
        for (String feature : features) {
            found |= gpu.has(feature);
        }
        return Condition.of("the GPU has " + String.join(" or ", features), found);
    }

    private static void pairValues(Rewriter b, Instr instr) {
        Reg pair = b.merge(Kinds.of(instr, 0).withCount(2), instr.reg(3), instr.reg(2));
        b.instr(G_AMDGPU_ATOMIC_CMPXCHG)
                .addDef(instr.reg(0))
                .addUse(instr.reg(1))
                .addUse(pair)
                .setMemOperands(instr.memOperands());
        instr.erase();
    }
}
