package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.LLT.V3S32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BVH8_INTERSECT_RAY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BVH_DUAL_INTERSECT_RAY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BVH_INTERSECT_RAY;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.ImageSignature;
import dev.gisel.gmir.internal.amdgpu.RayOpcodes;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;
import java.util.ArrayList;
import java.util.List;

/** The intersection of a ray with a node of a bounding volume hierarchy. */
final class Rays {
    private static final String PREFIX = ImageSignature.PREFIX + "bvh";

    private Rays() {}

    static void define(RuleTable rules, Gpu gpu) {
        rules.ofIntrinsics(PREFIX + ".intersect.ray")
                .unsupportedIf("needs-ray-tracing", lacks(gpu, "gfx10_a-encoding"), "this GPU has no ray tracing")
                .custom("ray-operands", (b, call) -> intersect(b, call, gpu));
        rules.ofIntrinsics(PREFIX + ".dual.intersect.ray", PREFIX + "8.intersect.ray")
                .unsupportedIf("needs-wide-nodes", lacks(gpu, "bvh-dual-bvh-8-insts"), "this GPU has no such nodes")
                .custom("ray-operands", Rays::intersectWide);
    }

    private static Condition lacks(Gpu gpu, String feature) {
        return Condition.of("the GPU lacks " + feature, !gpu.has(feature));
    }

    // Operands 2 to 7 are the node, the ray's extent, origin, direction and inverse direction, and the resource.
    private static void intersect(Rewriter b, Instr call, Gpu gpu) {
        boolean a16 = call.type(5).elementSize() == 16;
        boolean wideNode = call.type(2).size() == 64;
        int dwords = (wideNode ? 6 : 5) + (a16 ? 3 : 6);
        int generation = gpu.generation();
        boolean separate =
                generation >= 12 || (generation == 11 ? 5 : dwords) <= ImageAddresses.maxOperands(gpu, false);
        List<Reg> addresses = separate && generation >= 11 ? asVectors(b, call, a16) : asDwords(b, call, a16);
        if (!separate) {
            addresses = List.of(b.merge(LLT.vector(dwords, S32), addresses));
        }
        String opcode = (wideNode ? "IMAGE_BVH64" : "IMAGE_BVH") + "_INTERSECT_RAY_" + (a16 ? "a16_" : "")
                + (generation >= 12 ? "gfx12" : (separate ? "nsa_gfx" : "sa_gfx") + generation);
        Instr ray = b.instr(G_AMDGPU_BVH_INTERSECT_RAY)
                .addDef(call.reg(0))
                .addImm(RayOpcodes.numberOf(b.function().release(), opcode));
        for (Reg address : addresses) {
            ray.addUse(address);
        }
        ray.addUse(call.reg(7)).addImm(a16 ? 1 : 0).setMemOperands(call.memOperands());
        call.erase();
    }

    private static List<Reg> asVectors(Rewriter b, Instr call, boolean a16) {
        List<Reg> addresses = call.regs(2, 4);
        addresses.add(b.merge(V3S32, b.unmerge(S32, call.reg(4))));
        if (!a16) {
            addresses.add(b.merge(V3S32, b.unmerge(S32, call.reg(5))));
            addresses.add(b.merge(V3S32, b.unmerge(S32, call.reg(6))));
            return addresses;
        }
        List<Reg> direction = b.unmerge(S16, call.reg(5));
        List<Reg> inverse = b.unmerge(S16, call.reg(6));
        List<Reg> pairs = new ArrayList<>();
        for (int axis = 0; axis < 3; axis++) {
            pairs.add(b.bitcast(S32, b.merge(V2S16, inverse.get(axis), direction.get(axis))));
        }
        addresses.add(b.merge(V3S32, pairs));
        return addresses;
    }

    private static List<Reg> asDwords(Rewriter b, Instr call, boolean a16) {
        List<Reg> dwords = new ArrayList<>(Parts.unmergeOrOnly(b, S32, call.reg(2)));
        dwords.add(call.reg(3));
        dwords.addAll(b.unmerge(S32, call.reg(4)));
        List<Reg> directions = new ArrayList<>(b.unmerge(call.type(5).element(), call.reg(5)));
        directions.addAll(b.unmerge(call.type(6).element(), call.reg(6)));
        int perDword = a16 ? 2 : 1;
        for (int index = 0; index < directions.size(); index += perDword) {
            dwords.add(Parts.mergeOrOnly(b, S32, directions.subList(index, index + perDword)));
        }
        return dwords;
    }

    // Operands 4 to 10 are the node, the extent, an instance mask, origin, direction, offsets and the resource.
    private static void intersectWide(Rewriter b, Instr call) {
        boolean dual = call.intrinsicName().contains(".dual.");
        Reg extentAndMask = b.merge(V2S32, call.reg(5), b.anyext(S32, call.reg(6)));
        Instr ray = b.instr(dual ? G_AMDGPU_BVH_DUAL_INTERSECT_RAY : G_AMDGPU_BVH8_INTERSECT_RAY);
        for (Reg result : call.results()) {
            ray.addDef(result);
        }
        ray.addImm(RayOpcodes.numberOf(
                b.function().release(), (dual ? "IMAGE_BVH_DUAL" : "IMAGE_BVH8") + "_INTERSECT_RAY_gfx12"));
        ray.addUse(call.reg(4)).addUse(extentAndMask).setMemOperands(call.memOperands());
        for (Reg source : call.regs(7, 11)) {
            ray.addUse(source);
        }
        call.erase();
    }
}
