package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.Pipeline;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.TypeLayout;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.pass.Trace;

/** Refuses the functions of which llc must know something that MIR cannot tell it. */
final class LostState implements Pipeline.Observer {
    @Override
    public Trace beforePass(MachineFunction function, String pass) {
        Gpu gpu = Gpu.of(function);
        // No GPU has both, but -mattr can ask for them. UserSgprs needs the count of preloaded arguments for itself.
        if (gpu.has("user-sgpr-init16-bug") && gpu.has("kernarg-preload")) {
            throw new InputError(
                    SourceLine.NONE, "MIR cannot tell llc of padded user SGPRs where arguments are preloaded");
        }
        if (pass.equals(Route.LEGALIZER) && gpu.has("gfx1250-insts")) {
            for (Block block : function.blocks()) {
                for (Instr instr : block) {
                    refuseNamedBarrier(instr);
                }
            }
        }
        return Trace.OFF;
    }

    /** LLVM's legalizer counts them, and the kernel's descriptor asks for so many. */
    private static void refuseNamedBarrier(Instr instr) {
        if (instr.is(Generic.G_GLOBAL_VALUE)) {
            String type = instr.function()
                    .ir()
                    .module()
                    .global(instr.operand(1).symbol())
                    .type();
            if (type.contains(TypeLayout.NAMED_BARRIER)) {
                throw new InputError(instr.origin(), "MIR cannot tell llc how many named barriers the function needs");
            }
        }
    }
}
