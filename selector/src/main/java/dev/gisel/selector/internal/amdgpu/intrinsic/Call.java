package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.internal.amdgpu.SubRegs.HI16;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.LO16;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.selector.internal.amdgpu.Classes.VGPR_16;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.amdgpu.Source;

/** The instruction for an intrinsic, while its arguments are being placed. */
final class Call {
    private final Draft draft;
    private int sources;

    Call(Draft draft) {
        this.draft = draft;
    }

    Draft draft() {
        return draft;
    }

    Gpu gpu() {
        return Gpu.of(draft.writer().root());
    }

    boolean hasNextSource() {
        return draft.has("src" + sources);
    }

    /** Sets the next source. */
    void source(Source source) {
        source(source, sources++);
    }

    /** Where the source is a 16-bit register, a dword gives the half that the modifiers choose. */
    void source(Source source, int number) {
        RegClass wanted = gpu().operandClass(
                        draft.opcode(), draft.opcode().info(gpu().release()).indexOf("src" + number));
        if (wanted == null || wanted.size() != 16 || source.reg().type().size() != 32) {
            source.into(draft, number);
            return;
        }
        InstrWriter out = draft.writer();
        boolean high = (source.modifiers() & Source.LOW_FROM_HIGH) != 0;
        Reg half = out.copy(VGPR_16, out.constrain(source.readAsVector(out)), high ? HI16 : LO16);
        Source.plain(half).with(source.modifiers() & ~Source.LOW_FROM_HIGH).into(draft, number);
    }

    /** Sets the next source of a matrix instruction. */
    void matrixSource(Reg reg, int modifiers) {
        draft.set("src" + sources, reg)
                .setIfPresent("src" + sources++ + "_modifiers", modifiers | Source.HIGH_FROM_HIGH);
    }

    /** Sets the next source to a constant that needs no register. */
    void inlineSource(long value, int modifiers) {
        draft.set("src" + sources, Operand.imm(value)).setIfPresent("src" + sources++ + "_modifiers", modifiers);
    }

    /** Puts an argument in the fixed register from which the instruction reads it. */
    void pass(Reg physical, Reg value) {
        InstrWriter out = draft.writer();
        out.plain(COPY).flags(out.root().flags()).def(physical).use(value).emit();
    }

    void modify(int source, int bits) {
        String name = "src" + source + "_modifiers";
        draft.set(name, draft.immediate(name) | bits);
    }
}
