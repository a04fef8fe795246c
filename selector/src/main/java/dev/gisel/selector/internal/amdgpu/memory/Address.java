package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.ir.Generic.G_FRAME_INDEX;
import static dev.gisel.selector.internal.amdgpu.Classes.SREG_32;
import static dev.gisel.selector.internal.amdgpu.Classes.VGPR_32;

import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import java.util.function.Consumer;

/**
 * The operands with which one addressing mode reaches a pointer.
 *
 * @param form what the mode adds to the opcode's name, such as {@code _SADDR}
 * @param operands sets them, and emits whatever must compute them first
 */
record Address(String form, Consumer<Draft> operands) {
    /** The bit of the cache policy that multiplies the offset register by the size of the access. */
    static final int SCALED = 1 << 11;

    Draft into(Draft draft) {
        operands.accept(draft);
        return draft;
    }

    /** Adds bits to the cache policy that the address has set. */
    static Draft addPolicy(Draft draft, long bits) {
        return draft.set("cpol", draft.immediate("cpol") | bits);
    }

    /** Emits a 32-bit constant in a scalar register. */
    static Reg scalarConstant(InstrWriter out, long value) {
        return out.plain(Opcodes.get("S_MOV_B32")).def(SREG_32).imm(value).result();
    }

    /** Emits a 32-bit constant in a vector register. */
    static Reg vectorConstant(InstrWriter out, long value) {
        return out.plain(Opcodes.get("V_MOV_B32_e32")).def(VGPR_32).imm(value).result();
    }

    /** Returns the stack object itself if the register holds its address, so that frame lowering can fold it. */
    static Operand frameIndexOr(Reg reg) {
        Instr frameIndex = reg.def(G_FRAME_INDEX);
        return frameIndex == null ? Operand.use(reg) : frameIndex.operand(1).copy();
    }
}
