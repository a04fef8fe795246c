package dev.gisel.waves.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Emits the changes of mode that a {@link BlockPlan} has decided on. */
final class ModeSwitches {

    private final Block block;
    private final Gpu gpu;
    private final Reg liveMask;
    private final boolean ownsExec;
    private final Builder builder;
    private @Nullable Reg beforeStrict;
    private @Nullable Reg wholeQuads;

    ModeSwitches(Block block, boolean ownsExec, Reg liveMask) {
        this.block = block;
        this.ownsExec = ownsExec;
        this.liveMask = liveMask;
        gpu = Gpu.of(block.function());
        builder = new Builder(block.function());
    }

    static Opcode asTerminator(Opcode opcode) {
        return Opcodes.get(opcode.name() + "_term");
    }

    void emit(BlockPlan.Change change, @Nullable Instr cause) {
        Instr before = change.before();
        if (before != null) {
            builder.replacing(before);
        }
        if (cause != null) {
            builder.becauseOf(cause);
        }
        builder.moveTo(block, before);
        Reg scc = change.savesScc() ? builder.copy(RegClasses.get("sreg_32_xm0"), Registers.SCC) : null;
        if (change.from().isStrict()) {
            builder.emit(Opcodes.get("EXIT_" + change.from()), gpu.exec(), Objects.requireNonNull(beforeStrict));
        }
        if (change.to().isStrict()) {
            beforeStrict = builder.regFor(gpu.boolClass());
            builder.instr(Opcodes.get("ENTER_" + change.to()))
                    .addDef(beforeStrict)
                    .addImm(-1);
        } else if (change.to() != change.resumed() && change.to() == Mode.EXACT) {
            dropHelpers(change, scc == null);
        } else if (change.to() != change.resumed()) {
            addHelpers();
        }
        if (scc != null) {
            builder.copy(Registers.SCC, scc);
        }
    }

    private void dropHelpers(BlockPlan.Change change, boolean mayEndBlock) {
        Instr before = change.before();
        Instr previous = before == null ? block.last() : before.previous();
        boolean terminates = (before == null && mayEndBlock) || (previous != null && previous.isTerminator());
        boolean saves = change.returnsToWqm() && !ownsExec;
        Opcode plain = gpu.laneMaskOpcode(saves ? "S_AND_SAVEEXEC" : "S_AND");
        Opcode opcode = terminates ? asTerminator(plain) : plain;
        if (saves) {
            wholeQuads = builder.emit(opcode, gpu.boolClass(), liveMask);
        } else {
            builder.emit(opcode, gpu.exec(), gpu.exec(), liveMask);
        }
    }

    private void addHelpers() {
        if (wholeQuads == null) {
            builder.emit(gpu.laneMaskOpcode("S_WQM"), gpu.exec(), gpu.exec());
        } else {
            builder.copy(gpu.exec(), wholeQuads);
        }
        wholeQuads = null;
    }

    /** Tells a {@code V_SET_INACTIVE_B32} in the present strict region which lanes were active before it.
     * Returns the placeholder that stood there.
     */
    Reg bindActiveLanes(Instr setInactive) {
        Reg placeholder = setInactive.reg(Role.ACTIVE_LANES);
        Reg active = Objects.requireNonNull(beforeStrict);
        active.setRegClass(gpu.waveMaskClass());
        setInactive.setReg(Role.ACTIVE_LANES, active);
        return placeholder;
    }
}
