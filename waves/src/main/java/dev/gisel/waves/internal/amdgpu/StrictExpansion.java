package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;

/** The pass {@code gisel-expand-wave-modes}: writes out how strict modes save, widen and restore exec. */
public final class StrictExpansion implements Pass {
    private static final NamedRule RULE = NamedRule.of("expand-strict-mode");

    @Override
    public void run(MachineFunction function, PassContext context) {
        Gpu gpu = Gpu.of(function);
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                context.pollCancellation();
                Role role = Role.of(instr);
                if (role == Role.ENTERS_STRICT || role == Role.EXITS_STRICT) {
                    context.trace().step(RULE, instr);
                    expand(instr, role, gpu);
                }
            }
        }
    }

    private static void expand(Instr instr, Role role, Gpu gpu) {
        if (instr.opcode().name().equals("ENTER_STRICT_WQM")) {
            Builder builder = Builder.at(instr);
            builder.emit(gpu.laneMaskOpcode("S_MOV"), instr.reg(0), gpu.exec());
            builder.emit(gpu.laneMaskOpcode("S_WQM"), gpu.exec(), gpu.exec());
            instr.erase();
        } else {
            instr.setOpcode(gpu.laneMaskOpcode(role == Role.ENTERS_STRICT ? "S_OR_SAVEEXEC" : "S_MOV"));
            instr.changed();
        }
    }
}
