package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_GLOBAL_VALUE;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_TRAP;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.CONSTANT_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.LOCAL_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.PRIVATE_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.REGION_PTR;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.IrGlobal;
import dev.gisel.gmir.internal.pass.PassWarning;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** The addresses of global variables and functions. */
final class Globals {
    private static final String LOW_HALF = "amdgpu-abs32-lo";

    private Globals() {}

    static void define(RuleTable rules, Gpu gpu) {
        rules.of(G_GLOBAL_VALUE)
                .unsupportedIf("no-private-globals", typeIs(0, PRIVATE_PTR), "private memory has no global variables")
                .customIf("place-in-shared-memory", typeIs(0, LOCAL_PTR, REGION_PTR), Globals::inSharedMemory)
                .customIf(
                        "absolute-address",
                        Condition.of("the driver links to fixed addresses", gpu.isPal() || gpu.isMesa()),
                        Globals::absolute)
                .custom("relative-address", Globals::relative);
    }

    /** Makes a register that a selected instruction can define and a generic one can use. */
    static Reg scalarReg(Builder b, LLT type) {
        return asScalarReg(b.regFor(type));
    }

    private static Reg asScalarReg(Reg reg) {
        reg.setRegClass(RegClasses.get("sreg_" + reg.size()));
        return reg;
    }

    private static Operand nameIn(Instr instr) {
        Operand name = instr.operand(1);
        return name.offset() == 0 || instr.function().corrects(Correction.GLOBAL_OFFSET)
                ? name
                : relocated(name, 0, "");
    }

    private static Operand relocated(Operand global, long offset, String flag) {
        return Operand.symbol(Operand.Kind.GLOBAL, global.symbol(), offset, flag);
    }

    private static void inSharedMemory(Rewriter b, Instr instr) {
        Reg result = instr.reg(0);
        Operand name = nameIn(instr);
        IrGlobal variable = b.function().ir().module().global(name.symbol());
        Gpu gpu = Gpu.of(instr);
        if (!SharedMemory.isReachable(b.function(), name.symbol(), variable)) {
            // Only a kernel has shared memory of its own, so this code cannot have been meant to run.
            PassWarning.raise(instr, "local memory global used by non-kernel function", "the function traps here");
            b.instr(G_TRAP);
            b.undef(result);
        } else if (variable.isExternal() && !gpu.isHsa() && !gpu.isPal()) {
            instr.operand(1).setTargetFlag(LOW_HALF);
            return;
        } else {
            SharedMemory memory = b.function().attachment(SharedMemory.class, SharedMemory::new);
            boolean local = result.type() == LOCAL_PTR;
            if (local && memory.placeIfDynamic(variable)) {
                Reg end = b.intrinsic(Intrinsics.amdgcn("groupstaticsize"), S32).reg(0);
                b.cast(result, name.offset() == 0 ? end : b.add(S32, end, b.constant(S32, name.offset())));
            } else {
                b.constant(result, memory.addressOf(name.symbol(), variable, local) + name.offset());
            }
        }
        instr.erase();
    }

    private static void absolute(Rewriter b, Instr instr) {
        Reg result = instr.reg(0);
        Operand name = nameIn(instr);
        boolean asInteger = result.size() == 64 && b.follows(Revision.ADDRESS_AS_INTEGER);
        Reg address = result.regClass() == null ? asScalarReg(result) : scalarReg(b, asInteger ? S64 : result.type());
        if (result.size() == 32) {
            move(b, address, name, LOW_HALF);
        } else if (Gpu.of(instr).has("64-bit-literals")) {
            move(b, address, name, "amdgpu-abs64");
        } else {
            b.merge(
                    address,
                    move(b, scalarReg(b, S32), name, LOW_HALF),
                    move(b, scalarReg(b, S32), name, "amdgpu-abs32-hi"));
        }
        if (address != result) {
            b.cast(result, address);
        }
        instr.erase();
    }

    private static Reg move(Rewriter b, Reg result, Operand name, String flag) {
        b.instr(Opcodes.get("S_MOV_B" + result.size())).addDef(result).add(relocated(name, name.offset(), flag));
        return result;
    }

    private static void relative(Rewriter b, Instr instr) {
        Reg result = instr.reg(0);
        Operand name = nameIn(instr);
        Reg address = result.size() == 32 ? b.regFor(CONSTANT_PTR) : result;
        if (b.function().ir().module().global(name.symbol()).isInThisObject()) {
            fromProgramCounter(b, address, name, name.offset(), "amdgpu-rel");
        } else {
            Reg entry = fromProgramCounter(b, b.regFor(CONSTANT_PTR), name, 0, "amdgpu-gotprel");
            MemOperand.Pointer table = new MemOperand.Pointer("got", 0, CONSTANT);
            MemOperand access = MemOperand.of(Preloaded.CONSTANT_LOAD, address.type(), table, 8);
            Reg start = b.load(G_LOAD, name.offset() == 0 ? address : address.type(), entry, access);
            if (start != address) {
                b.ptrAdd(address, start, b.constant(S64, name.offset()));
            }
        }
        if (address != result) {
            b.extract(result, address, 0);
        }
        instr.erase();
    }

    private static Reg fromProgramCounter(Rewriter b, Reg result, Operand name, long offset, String relocation) {
        if (result.regClass() == null) {
            asScalarReg(result);
        }
        if (Gpu.of(b.function()).has("64-bit-literals")) {
            b.instr(Opcodes.get("SI_PC_ADD_REL_OFFSET64"))
                    .addDef(result)
                    .add(relocated(name, offset, relocation + "64"));
        } else {
            b.instr(Opcodes.get("SI_PC_ADD_REL_OFFSET"))
                    .addDef(result)
                    .add(relocated(name, offset, relocation + "32-lo"))
                    .add(relocated(name, offset, relocation + "32-hi"));
        }
        return result;
    }
}
