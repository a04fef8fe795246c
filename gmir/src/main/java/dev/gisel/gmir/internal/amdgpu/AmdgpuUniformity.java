package dev.gisel.gmir.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;

import dev.gisel.gmir.internal.analysis.TargetUniformity;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;

/** Which AMDGPU instructions make lanes differ, and which make them agree. */
final class AmdgpuUniformity implements TargetUniformity {
    static final AmdgpuUniformity INSTANCE = new AmdgpuUniformity();

    private AmdgpuUniformity() {}

    @Override
    public Behaviour behaviour(Instr instr) {
        if (instr.isGeneric()) {
            return ofGeneric(instr);
        }
        if (instr.is(Generic.COPY)) {
            return !instr.reg(1).isPhysical()
                    ? Behaviour.FOLLOWS_OPERANDS
                    : holdsOneValue(instr.reg(1)) ? Behaviour.ALWAYS_UNIFORM : Behaviour.ALWAYS_DIVERGENT;
        }
        return switch (instr.opcode().name()) {
            case "V_READLANE_B32", "V_READFIRSTLANE_B32", "SI_RESTORE_S32_FROM_VGPR" -> Behaviour.ALWAYS_UNIFORM;
            // Inline assembly may write anything to a vector register, whatever it reads.
            case "INLINEASM" ->
                touchesLaneRegister(instr, false)
                        ? Behaviour.ALWAYS_DIVERGENT
                        : instr.function().release().isAtLeast(Release.LLVM_23)
                                ? divergentIf(touchesLaneRegister(instr, true))
                                : correctedIf(touchesLaneRegister(instr, true));
            default ->
                divergentIf(OpcodeKind.NEVER_UNIFORM.includes(instr.opcode())
                        || OpcodeKind.RETURNING_ATOMIC.includes(instr.opcode())
                        || (OpcodeKind.FLAT.includes(instr.opcode()) && mayReadLaneMemory(instr))
                        || touchesLaneRegister(instr, false));
        };
    }

    private static Behaviour ofGeneric(Instr instr) {
        Intrinsic intrinsic = instr.intrinsic();
        if (intrinsic != null) {
            Intrinsic.Signature signature = intrinsic.signature(instr.function().release());
            return signature.isAlwaysUniform()
                    ? Behaviour.ALWAYS_UNIFORM
                    : signature.isSourceOfDivergence()
                            ? Behaviour.ALWAYS_DIVERGENT
                            : correctedIf(setsInactiveLanes(intrinsic));
        }
        return switch (instr.generic()) {
            case G_LOAD, G_ZEXTLOAD, G_SEXTLOAD -> divergentIf(mayReadLaneMemory(instr));
            case G_DYN_STACKALLOC ->
                instr.function().release().isAtLeast(Release.LLVM_23)
                        ? Behaviour.ALWAYS_UNIFORM
                        : Behaviour.FOLLOWS_OPERANDS;
            case G_ADDRSPACE_CAST ->
                divergentIf(instr.type(1).addressSpace() == AddressSpace.PRIVATE
                        && Gpu.of(instr).has("globally-addressable-scratch"));
            // Lanes take turns at an atomic, so each gets another old value. A load's status is also for each lane.
            default ->
                (instr.is(OpcodeInfo.Trait.MAY_LOAD) && instr.is(OpcodeInfo.Trait.MAY_STORE))
                                || instr.is(AmdgpuOp.G_AMDGPU_WHOLE_WAVE_FUNC_SETUP)
                        ? Behaviour.ALWAYS_DIVERGENT
                        : correctedIf(instr.opcode().name().endsWith("_TFE"));
        };
    }

    // The active lanes may agree, but whole wave mode goes on to read the others too.
    private static boolean setsInactiveLanes(Intrinsic intrinsic) {
        return intrinsic.name().startsWith("llvm.amdgcn.set.inactive");
    }

    private static Behaviour correctedIf(boolean divergent) {
        return divergent ? Behaviour.DIVERGENT_BY_CORRECTION : Behaviour.FOLLOWS_OPERANDS;
    }

    private static Behaviour divergentIf(boolean divergent) {
        return divergent ? Behaviour.ALWAYS_DIVERGENT : Behaviour.FOLLOWS_OPERANDS;
    }

    /** Each lane has a stack of its own, so there one address gives many values. */
    private static boolean mayReadLaneMemory(Instr instr) {
        for (MemOperand access : instr.memOperands()) {
            if (access.addressSpace() == AddressSpace.PRIVATE || access.addressSpace() == AddressSpace.FLAT) {
                return true;
            }
        }
        return instr.memOperands().isEmpty();
    }

    private static boolean touchesLaneRegister(Instr instr, boolean asResult) {
        for (Operand operand : instr.operands()) {
            if (operand.isReg() && (operand.isDef() ? asResult : !operand.has(Operand.UNDEF))) {
                Banks bank = Banks.of(operand.reg());
                if (bank != null && bank != Banks.SGPR) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public boolean holdsOneValue(Reg reg) {
        return Banks.of(reg) == Banks.SGPR;
    }
}
