package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.IrText;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;

/** The ids of work-groups, and of the clusters that gfx1250 makes of them. An axis is 0 for x up to 2 for z. */
final class GroupIds {
    private static final String DIMENSIONS = "amdgpu-cluster-dims";
    private static final int VARIABLE_SIZE = 1024;
    private static final int CLUSTER_ID_FIELD = HardwareState.field(28, 6, 4);
    private static final int FLAT_ID_FIELD = HardwareState.field(28, 21, 4);

    private GroupIds() {}

    static void workGroupId(Rewriter b, Reg result, int axis) {
        if (!Gpu.of(b.function()).has("clusters")) {
            outerId(b, result, axis);
            return;
        }
        Reg cluster = outerId(b, b.regFor(S32), axis);
        Reg within = idInCluster(b, b.regFor(S32), axis);
        Reg size = b.add(S32, maxIdInCluster(b, b.regFor(S32), axis), b.constant(S32, 1));
        Reg global = b.add(S32, within, b.mul(S32, cluster, size));
        long stated = statedSize(b, axis);
        if (stated >= 0) {
            b.copy(result, stated == 0 ? cluster : global);
        } else {
            Reg field = readField(b, b.regFor(S32), CLUSTER_ID_FIELD);
            b.select(result, b.compare(Comparison.EQ, S1, field, b.constant(S32, 0)), cluster, global);
        }
    }

    static void clusterId(Rewriter b, Reg result, int axis) {
        requireClusters(b);
        outerId(b, result, axis);
    }

    static Reg idInCluster(Rewriter b, Reg result, int axis) {
        requireClusters(b);
        return statedSize(b, axis) == 1 ? b.constant(result, 0) : nibble(b, result, axis);
    }

    static Reg maxIdInCluster(Rewriter b, Reg result, int axis) {
        requireClusters(b);
        long size = statedSize(b, axis);
        return size > 0 && size != VARIABLE_SIZE ? b.constant(result, size - 1) : nibble(b, result, 3 + axis);
    }

    static void maxFlatIdInCluster(Rewriter b, Reg result) {
        requireClusters(b);
        nibble(b, result, 6);
    }

    static void flatIdInCluster(Rewriter b, Reg result) {
        requireClusters(b);
        readField(b, result, FLAT_ID_FIELD);
    }

    private static void requireClusters(Rewriter b) {
        Refusal.unless(Gpu.of(b.function()).has("clusters"), "this GPU has no clusters");
    }

    /** Returns the cluster's size as the function states it: 0 without clusters, and -1 if it says nothing. */
    private static long statedSize(Rewriter b, int axis) {
        String[] sizes = b.function().ir().attribute(DIMENSIONS).split(",", -1);
        return sizes.length == 3 ? IrText.leadingNumber(sizes[axis].strip()) : -1;
    }

    private static boolean idsInTrapRegisters(MachineFunction function) {
        return Gpu.of(function).has("architected-sgprs")
                && (!FunctionInfo.of(function).isShader()
                        || function.ir().callingConvention().equals("amdgpu_cs"));
    }

    /** Defines the id of the cluster where there are clusters, and else that of the work-group. */
    private static Reg outerId(Rewriter b, Reg result, int axis) {
        MachineFunction function = b.function();
        if (!idsInTrapRegisters(function)) {
            return Preloaded.read(b, result, "workGroupID" + "XYZ".charAt(axis));
        }
        FunctionInfo info = FunctionInfo.of(function);
        boolean withoutZ = (info.isKernel() || info.isShader())
                && function.ir().hasAttribute("amdgpu-no-workgroup-id-z")
                && function.ir().hasAttribute("amdgpu-no-cluster-id-z");
        int mask = axis == 2 ? 0xffff0000 : axis == 1 && !withoutZ ? 0xffff : -1;
        return Preloaded.readField(b, result, Registers.get(axis == 0 ? "ttmp9" : "ttmp7"), "sreg_32", mask);
    }

    private static Reg nibble(Rewriter b, Reg result, int index) {
        return idsInTrapRegisters(b.function())
                ? Preloaded.readField(b, result, Registers.get("ttmp6"), "sreg_32", 0xf << (4 * index))
                : b.undef(result);
    }

    private static Reg readField(Rewriter b, Reg result, int field) {
        result.setRegClass(RegClasses.get("sreg_32"));
        b.instr(Opcodes.get("S_GETREG_B32_const")).addDef(result).addImm(field);
        return result;
    }
}
