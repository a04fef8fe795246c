package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_ZEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_UBFX;
import static dev.gisel.legalizer.internal.rule.TypeMath.log2;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.amdgpu.WorkGroups;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.Addresses;
import dev.gisel.legalizer.internal.rule.Rewrite;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Refusal;

/** The intrinsics that tell a work-item who it is, and where its kernel's arguments are. */
final class DispatchValues {
    private static final String AXES = "xyz";
    private static final String R600 = "llvm.r600.read.";

    private DispatchValues() {}

    static void define(RuleTable rules, Gpu gpu) {
        preloaded(rules, "dispatch.ptr", "dispatchPtr");
        preloaded(rules, "queue.ptr", Preloaded.QUEUE);
        preloaded(rules, "dispatch.id", "dispatchID");
        preloaded(rules, "lds.kernel.id", "LDSKernelId");
        preloaded(rules, "implicit.buffer.ptr", "implicitBufferPtr");
        value(rules, "kernarg.segment.ptr", DispatchValues::kernelArguments);
        value(rules, "implicitarg.ptr", DispatchValues::implicitArguments);
        value(rules, "wavefrontsize", (b, result) -> b.constant(result, gpu.waveSize()));
        value(rules, "wave.id", DispatchValues::waveId);
        value(rules, "cluster.workgroup.flat.id", GroupIds::flatIdInCluster);
        value(rules, "cluster.workgroup.max.flat.id", GroupIds::maxFlatIdInCluster);
        for (int index = 0; index < AXES.length(); index++) {
            int axis = index;
            char letter = AXES.charAt(axis);
            value(rules, "workitem.id." + letter, (b, result) -> workItemId(b, result, axis));
            value(rules, "workgroup.id." + letter, (b, result) -> GroupIds.workGroupId(b, result, axis));
            value(rules, "cluster.id." + letter, (b, result) -> GroupIds.clusterId(b, result, axis));
            value(rules, "cluster.workgroup.id." + letter, (b, result) -> GroupIds.idInCluster(b, result, axis));
            value(rules, "cluster.workgroup.max.id." + letter, (b, result) -> GroupIds.maxIdInCluster(b, result, axis));
            gridSize(rules, "ngroups." + letter, 4 * axis);
            gridSize(rules, "local.size." + letter, 24 + 4 * axis);
        }
    }

    /** Emits the value of an intrinsic without arguments. */
    private interface Source {
        void define(Rewriter b, Reg result);
    }

    private static Rewrite replacedBy(Source source) {
        return (b, call) -> {
            source.define(b, call.reg(0));
            call.erase();
        };
    }

    private static void value(RuleTable rules, String name, Source source) {
        rules.ofIntrinsics(Intrinsics.PREFIX + name).custom("dispatch-value", replacedBy(source));
    }

    private static void preloaded(RuleTable rules, String name, String argument) {
        value(rules, name, (b, result) -> Preloaded.read(b, result, argument));
    }

    private static void gridSize(RuleTable rules, String name, int offset) {
        rules.ofIntrinsics(R600 + name)
                .custom("load-grid-size", replacedBy((b, result) -> Preloaded.loadArgument(b, result, offset, 4)));
    }

    private static void kernelArguments(Rewriter b, Reg result) {
        if (FunctionInfo.of(b.function()).isKernel()) {
            Preloaded.read(b, result, Preloaded.KERNEL_ARGUMENTS);
        } else {
            b.constant(result, 0);
        }
    }

    private static void implicitArguments(Rewriter b, Reg result) {
        if (FunctionInfo.of(b.function()).isEntryFunction()) {
            Reg start = Preloaded.read(b, result.type(), Preloaded.KERNEL_ARGUMENTS);
            Addresses.offsetInto(b, result, start, Preloaded.implicitOffset(b.function()));
        } else {
            Preloaded.read(b, result, "implicitArgPtr");
        }
    }

    private static void workItemId(Rewriter b, Reg result, int axis) {
        String name = "workItemID" + Character.toUpperCase(AXES.charAt(axis));
        int max = WorkGroups.maxWorkItemId(b.function(), axis);
        FunctionInfo.Argument argument = FunctionInfo.of(b.function()).argument(name);
        if (max == 0) {
            b.constant(result, 0);
        } else if (argument == null || argument.mask() != -1) {
            Preloaded.read(b, result, name);
        } else {
            Reg id = Preloaded.read(b, S32, name);
            b.instr(G_ASSERT_ZEXT).addDef(result).addUse(id).addImm(log2(max) + 1L);
        }
    }

    private static void waveId(Rewriter b, Reg result) {
        Refusal.unless(Gpu.of(b.function()).has("architected-sgprs"), "this GPU keeps no wave id in a register");
        b.emit(G_UBFX, result, b.copy(S32, Registers.get("ttmp8")), b.constant(S32, 25), b.constant(S32, 5));
    }
}
