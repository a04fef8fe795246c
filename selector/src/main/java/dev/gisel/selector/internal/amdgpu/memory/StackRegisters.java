package dev.gisel.selector.internal.amdgpu.memory;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.amdgpu.WorkGroups;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Span;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.Yaml;
import java.util.Objects;

/** Chooses where an entry function keeps its stack's resource and pointers, which until selection are placeholders. */
public final class StackRegisters {
    private static final Reg RESOURCE = Registers.get("private_rsrc_reg");
    private static final Reg STACK = Registers.get("sp_reg");
    private static final Reg FRAME = Registers.get("fp_reg");
    private static final int STACK_POINTER = 32;
    private static final int SIMDS_PER_UNIT = 4;
    private static final int TRAP_HANDLER_SGPRS = 16;
    private static final int SGPRS_WITH_INIT_BUG = 96;

    private StackRegisters() {}

    public static void assign(MachineFunction function) {
        FunctionInfo info = FunctionInfo.of(function);
        if (info.isEntryFunction()) {
            if (!Gpu.of(function).usesFlatScratch()) {
                set(info, "scratchRSrcReg", resource(function));
            }
            set(info, "stackPtrOffsetReg", stackPointer(function));
        }
        Reg resource = info.register("scratchRSrcReg", RESOURCE.name());
        Reg stack = info.register("stackPtrOffsetReg", STACK.name());
        Reg frame = info.register("frameOffsetReg", FRAME.name());
        for (Block block = function.entry(); block != null; block = block.nextInLayout()) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                for (int index = 0; index < instr.operandCount(); index++) {
                    Operand operand = instr.operand(index);
                    if (operand.is(RESOURCE) || operand.is(STACK) || operand.is(FRAME)) {
                        operand.setReg(operand.is(RESOURCE) ? resource : operand.is(STACK) ? stack : frame);
                    }
                }
            }
        }
    }

    private static void set(FunctionInfo info, String field, Reg reg) {
        info.set(field, Yaml.quoted(reg.toString()));
    }

    private static Reg sgprs(int first, int count) {
        return Objects.requireNonNull(Registers.at(new Span("sgpr", 32 * first, 32 * count)));
    }

    /** The resource that the function was given, if it surely needs one; else the last four registers are kept free. */
    private static Reg resource(MachineFunction function) {
        Gpu gpu = Gpu.of(function);
        FunctionInfo info = FunctionInfo.of(function);
        Fields fields = function.fields();
        boolean usesStack = !function.isOptimized()
                || !fields.get("stack").items().isEmpty()
                || !fields.get("fixedStack").items().isEmpty()
                || fields.get("frameInfo").get("hasCalls").bool(false);
        FunctionInfo.Argument given = info.argument("privateSegmentBuffer");
        Reg received = given == null ? null : given.reg();
        return usesStack && received != null && (gpu.isHsa() || (gpu.isMesa() && !info.isShader()))
                ? received
                : sgprs(usableSgprs(function) / 4 * 4 - 4, 4);
    }

    private static Reg stackPointer(MachineFunction function) {
        Reg candidate = sgprs(STACK_POINTER, 1);
        for (int number = 0; isReceived(function, candidate); number++) {
            candidate = sgprs(number, 1);
        }
        return candidate;
    }

    private static boolean isReceived(MachineFunction function, Reg reg) {
        for (MachineFunction.LiveIn liveIn : function.liveIns()) {
            if (liveIn.physical() == reg) {
                return true;
            }
        }
        return false;
    }

    /** Before GFX10 the waves of a SIMD share its scalar registers, and VCC, XNACK and flat scratch take the last ones. */
    private static int usableSgprs(MachineFunction function) {
        Gpu gpu = Gpu.of(function);
        int generation = gpu.generation();
        int addressable = generation >= 10 ? 106 : generation >= 8 ? 102 : 104;
        int granule = generation >= 8 ? 16 : 8;
        int share = (generation >= 8 ? 800 : 512) / leastWaves(function)
                - (gpu.has("trap-handler") ? TRAP_HANDLER_SGPRS : 0);
        int total = generation >= 10 ? 108 : Math.min(share / granule * granule, generation >= 8 ? 112 : addressable);
        boolean hasFlatScratch =
                FunctionInfo.of(function).argument("flatScratchInit") != null || gpu.has("architected-flat-scratch");
        int reserved = generation >= 10 ? 2 : hasFlatScratch ? generation >= 8 ? 6 : 4 : gpu.replaysFaults() ? 4 : 2;
        int requested = firstNumber(function, "amdgpu-num-sgpr");
        if (gpu.has("sgpr-init-bug")) {
            total = SGPRS_WITH_INIT_BUG;
        } else if (requested >= reserved + 4 && requested <= total) {
            total = requested;
        }
        return Math.min(total - reserved, addressable);
    }

    private static int leastWaves(MachineFunction function) {
        int lanes = Gpu.of(function).waveSize() * SIMDS_PER_UNIT;
        int forOneGroup = Math.max(1, (WorkGroups.maxFlatSize(function) + lanes - 1) / lanes);
        int requested = firstNumber(function, "amdgpu-waves-per-eu");
        return requested > 10 ? forOneGroup : Math.max(forOneGroup, requested);
    }

    private static int firstNumber(MachineFunction function, String attribute) {
        String first = function.ir().attribute(attribute).split(",", -1)[0].strip();
        return !first.isEmpty() && first.length() < 5 && first.chars().allMatch(Character::isDigit)
                ? Integer.parseInt(first)
                : 0;
    }
}
