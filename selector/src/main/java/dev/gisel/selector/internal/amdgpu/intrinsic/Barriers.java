package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.selector.internal.amdgpu.Classes.SREG_32;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;

/** Barriers of a work-group. A named barrier is an object in the local data share, and its address tells its number. */
final class Barriers implements Family {
    private static final int NUMBER_SHIFT = 4;
    private static final int FIELD_MASK = 0x3F;
    private static final int MEMBERS_SHIFT = 16;

    @Override
    public void intrinsic(String name, PatternRows rows, Gpu gpu) {
        String same = CallRow.spelled(name);
        switch (name) {
            case "s.barrier", "wave.barrier", "s.barrier.wait" ->
                CallRow.of(rows, same).takes();
            case "s.barrier.signal" -> CallRow.of(rows, same + "_IMM").takes();
            case "s.barrier.leave" -> {
                CallRow.of(rows, same + "_IMM").needs("s-barrier-leave-imm").takes();
                CallRow.of(rows, same).takes(Argument.UNUSED);
            }
            case "s.barrier.signal.isfirst" ->
                row(rows, gpu, "signal-barrier-and-ask").emit(Barriers::signalAndAsk);
            case "s.barrier.init" ->
                row(rows, gpu, "start-named-barrier").emit((instr, out) -> withMembers(out, "S_BARRIER_INIT"));
            case "s.barrier.signal.var" ->
                row(rows, gpu, "signal-named-barrier").emit((instr, out) -> withMembers(out, "S_BARRIER_SIGNAL"));
            case "s.barrier.join", "s.wakeup.barrier" ->
                row(rows, gpu, "named-barrier").emit((instr, out) -> byNumber(out, same, true));
            case "s.get.barrier.state", "s.get.named.barrier.state" ->
                row(rows, gpu, "barrier-state")
                        .emit((instr, out) -> byNumber(out, "S_GET_BARRIER_STATE", name.contains("named")));
            default -> {}
        }
    }

    private static PatternRow row(PatternRows rows, Gpu gpu, String name) {
        return rows.row(name).needsToEncode(gpu.generation() >= 12, "GFX12 or later");
    }

    // A wave that is alone leaves SCC as it is, and is the first.
    private static void signalAndAsk(Instr instr, InstrWriter out) {
        out.plain(Opcodes.get("S_CMP_EQ_U32")).imm(0).imm(0).emit();
        out.plain(Opcodes.get("S_BARRIER_SIGNAL_ISFIRST_IMM")).imm(instr.imm(2)).emit();
        out.constrain(out.copy(instr.reg(0), Registers.SCC), RegClasses.get("sreg_32_xm0_xexec"));
    }

    private static void byNumber(InstrWriter out, String stem, boolean isAddress) {
        Instr instr = out.root();
        Reg barrier = instr.reg(instr.defCount() + 1);
        Bits constant = Values.directConstant(barrier);
        if (constant == null) {
            out.copy(Registers.M0, isAddress ? number(out, barrier) : out.constrain(barrier));
        }
        Draft draft = out.plain(Opcodes.get(stem + (constant == null ? "_M0" : "_IMM")));
        if (instr.defCount() > 0) {
            draft.def(instr.reg(0));
        }
        if (constant != null) {
            draft.imm(isAddress ? constant.asSigned() >> NUMBER_SHIFT & FIELD_MASK : constant.asSigned());
        }
        draft.emit();
    }

    private static void withMembers(InstrWriter out, String stem) {
        Reg number = number(out, out.root().reg(1));
        Reg members = apply(out, "S_AND_B32", out.root().reg(2), Operand.imm(FIELD_MASK));
        Reg placed = apply(out, "S_LSHL_B32", members, Operand.imm(MEMBERS_SHIFT));
        out.copy(Registers.M0, apply(out, "S_OR_B32", number, Operand.use(placed)));
        out.plain(Opcodes.get(stem + "_M0")).emit();
    }

    private static Reg number(InstrWriter out, Reg address) {
        return apply(
                out,
                "S_AND_B32",
                apply(out, "S_LSHR_B32", address, Operand.imm(NUMBER_SHIFT)),
                Operand.imm(FIELD_MASK));
    }

    static Reg apply(InstrWriter out, String opcode, Reg left, Operand right) {
        return out.plain(Opcodes.get(opcode))
                .def(SREG_32)
                .use(left)
                .add(right)
                .deadImplicitDefs()
                .result();
    }
}
