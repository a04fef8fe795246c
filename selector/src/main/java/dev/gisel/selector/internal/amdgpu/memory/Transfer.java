package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_STORE;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.amdgpu.Classes;
import org.jspecify.annotations.Nullable;

/**
 * What a plain load or store moves.
 *
 * @param value the register that is loaded or stored
 * @param bits how many bits of memory it covers
 * @param kept what a load of one half leaves in the other
 */
record Transfer(
        boolean stores,
        Reg value,
        int bits,
        boolean signed,
        Half half,
        @Nullable Reg kept) {
    /** Which part of a vector register takes part. */
    enum Half {
        WHOLE,
        LOW,
        HIGH,
        /** A 16-bit register, which may turn out to be either half. */
        OWN
    }

    static boolean isLoadOrStore(Generic opcode) {
        return opcode == G_LOAD || opcode == G_ZEXTLOAD || opcode == G_SEXTLOAD || opcode == G_STORE;
    }

    static boolean isHalfLoad(AmdgpuOp opcode) {
        return opcode.name().startsWith("G_AMDGPU_LOAD_D16_");
    }

    static Transfer of(Instr instr, boolean hasHalfRegisters) {
        Gpu gpu = Gpu.of(instr);
        Reg value = instr.reg(0);
        int bits = instr.memOperand().type().bytes() * 8;
        if (instr.opcode() instanceof AmdgpuOp op) {
            Half half = op.name().contains("_HI") ? Half.HIGH : Half.LOW;
            return new Transfer(false, value, bits, op.name().endsWith("_I8"), half, instr.reg(2));
        }
        boolean stores = instr.is(G_STORE);
        if (value.type().size() == 16
                && gpu.usesTrue16()
                && hasHalfRegisters
                && (stores || !gpu.has("sramecc-support"))) {
            return new Transfer(stores, value, bits, instr.is(G_SEXTLOAD), Half.OWN, null);
        }
        Reg whole = stores
                        && bits <= 16
                        && gpu.generation() >= 9
                        && !instr.memOperand().isAtomic()
                ? wholeOfHighHalf(value)
                : null;
        return whole == null
                ? new Transfer(stores, value, bits, instr.is(G_SEXTLOAD), Half.WHOLE, null)
                : new Transfer(true, whole, bits, false, Half.HIGH, null);
    }

    private static @Nullable Reg wholeOfHighHalf(Reg value) {
        Instr shift = value.type() == S32 ? value.def(G_LSHR) : null;
        return shift != null && Index.holds(shift.reg(2), 16) ? shift.reg(1) : null;
    }

    /** Whether one instruction can move this: a part of a dword, or up to four whole ones. */
    boolean fitsVectorAccess() {
        int size = value.type().size();
        return bits <= 16 ? size <= 32 : bits == size && bits % 32 == 0 && bits <= 128;
    }

    /** Returns how flat and buffer opcodes spell this, such as {@code LOAD_SBYTE_D16_HI}. */
    String vectorName() {
        if (bits > 16) {
            return (stores ? "STORE_" : "LOAD_") + dwords(bits);
        }
        String unit = bits == 8 ? "BYTE" : "SHORT";
        if (stores) {
            return "STORE_" + unit + (half == Half.HIGH ? "_D16_HI" : "");
        }
        String sign = half != Half.WHOLE && bits == 16 ? "" : signed ? "S" : "U";
        return "LOAD_" + sign + unit + (half == Half.WHOLE ? "" : half == Half.HIGH ? "_D16_HI" : "_D16");
    }

    /** Returns how data-share opcodes spell this, such as {@code READ_I8_D16_HI}. */
    String sharedName() {
        String place = half == Half.HIGH ? "_D16_HI" : half == Half.LOW ? "_D16" : half == Half.OWN ? "_t16" : "";
        return (stores ? "WRITE_B" : bits > 16 ? "READ_B" : signed ? "READ_I" : "READ_U") + bits + place;
    }

    static String dwords(int bits) {
        return bits <= 32 ? "DWORD" : "DWORDX" + bits / 32;
    }

    /** Sets the value's operands and emits the access. A store's goes by the given name. */
    void emit(Draft draft, String dataName) {
        InstrWriter out = draft.writer();
        Gpu gpu = Gpu.of(out.root());
        if (stores) {
            draft.set(dataName, value).emit();
        } else if (half == Half.WHOLE && value.type().size() == 16 && gpu.usesTrue16() && gpu.has("sramecc-support")) {
            // With ECC a load cannot keep the other half of its register.
            out.copy(out.constrain(value), draft.def(Classes.VGPR_32).result(), SubRegs.LO16);
        } else {
            draft.def(value);
            (kept == null ? draft : draft.set(draft.has("vdst_in") ? "vdst_in" : "vdata_in", kept)).emit();
        }
    }
}
