package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_SBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_UBFX;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bit-field extracts: {@code G_SBFX}, {@code G_UBFX} and the intrinsics {@code sbfe} and {@code ubfe}. The vector unit
 * extracts from a dword only and reads five bits of the width, so it never gets a width of 32 from here.
 */
public final class BitFields {
    private static final int OFFSET_MASK = 63;
    private static final int WIDTH_POSITION = 16;

    private final Instr instr;
    private final boolean signed;
    private final Reg source;
    private final Reg offset;
    private final Reg width;
    private final BankBuilder builder;

    private BitFields(Instr instr, Banks bank) {
        this.instr = instr;
        signed = instr.is(G_SBFX) || instr.intrinsicName().endsWith(".sbfe");
        int first = instr.intrinsic() == null ? 1 : 2;
        source = instr.reg(first);
        offset = instr.reg(first + 1);
        width = instr.reg(first + 2);
        builder = BankBuilder.before(instr, bank);
    }

    /** Selects the scalar instruction, which takes the offset and the width in one operand. */
    public static void onScalarUnit(Instr instr) {
        new BitFields(instr, SGPR).selectScalar();
    }

    /** Does the same, but leaves the registers on their bank, and copies them to and from classes. */
    public static void onScalarUnitByCopies(Instr instr) {
        new BitFields(instr, SGPR).selectScalarByCopies();
    }

    public static void onVectorUnit(Instr instr) {
        onVectorUnit(instr, false);
    }

    /** Differs from {@link #onVectorUnit(Instr)} only in what LLVM makes of a variable width. */
    public static void onVectorUnitByUniformity(Instr instr) {
        onVectorUnit(instr, true);
    }

    private static void onVectorUnit(Instr instr, boolean byUniformity) {
        BitFields field = new BitFields(instr, VGPR);
        Bits width = Values.constant(field.width);
        if (instr.type(0).size() == 64) {
            if (width == null && field.isCorrected()) {
                field.fromPairByShifts();
            } else if (width == null) {
                field.fromPairAsLlvm(byUniformity);
            } else {
                field.fromPair(width.atMost(64));
            }
        } else if (instr.intrinsic() == null) {
            field.guardWholeDword(width);
        }
    }

    private Reg packedField() {
        Reg maskedOffset = builder.and(S32, offset, builder.constant(S32, OFFSET_MASK));
        Reg placedWidth = builder.shl(S32, countedWidth(), builder.constant(S32, WIDTH_POSITION));
        return builder.or(S32, maskedOffset, placedWidth);
    }

    /** The intrinsics take the width modulo the size, as the vector unit does; the scalar unit reads seven bits. */
    private Reg countedWidth() {
        int size = Math.max(32, source.size());
        return instr.intrinsic() == null
                        || KnownBits.of(width).maxUnsigned().atMost(size) < size
                        || !instr.function().corrects(Correction.SCALAR_BIT_FIELD_WIDTH)
                ? width
                : builder.and(S32, width, builder.constant(S32, size - 1));
    }

    private Opcode scalarOpcode() {
        return Opcodes.get((signed ? "S_BFE_I" : "S_BFE_U") + Math.max(32, source.size()));
    }

    private static RegClass scalarClass(Reg reg) {
        return RegClasses.get(reg.size() == 64 ? "sreg_64" : "sreg_32");
    }

    private Reg newInClass(Reg model) {
        Reg reg = builder.regFor(Kinds.of(model));
        reg.setRegClass(scalarClass(model));
        return reg;
    }

    private void selectScalarByCopies() {
        Reg packed = packedField();
        Reg whole = builder.copy(newInClass(instr.reg(0)), source);
        Reg field = builder.copy(newInClass(packed), packed);
        builder.copy(instr.reg(0), builder.emit(scalarOpcode(), newInClass(instr.reg(0)), whole, field));
        instr.erase();
    }

    private void selectScalar() {
        Reg packed = packedField();
        builder.emit(scalarOpcode(), instr.reg(0), source, packed);
        for (Reg reg : List.of(instr.reg(0), source, packed)) {
            if (reg.regClass() == null) {
                reg.setRegClass(scalarClass(reg));
            }
        }
        instr.erase();
    }

    /** A field of 32 bits is the whole source, so it can only start at bit 0. */
    private void guardWholeDword(@Nullable Bits constantWidth) {
        if (KnownBits.of(width).maxUnsigned().atMost(32) < 32
                || !KnownBits.of(offset).ones().isZero()
                || !isCorrected()) {
            return;
        }
        if (constantWidth != null) {
            shiftRight(instr.reg(0), source, offset);
        } else {
            Reg field = extract(source, offset, width);
            Reg isWhole = builder.compare(Comparison.UGT, S1, width, builder.constant(S32, 31));
            builder.select(instr.reg(0), isWhole, source, field);
        }
        instr.erase();
    }

    private void fromPair(int bits) {
        List<Reg> shifted = builder.halves(VGPR, shiftRight(S64, source, offset));
        Reg zero = builder.constant(S32, 0);
        Reg low = bits < 32 || (bits == 32 && !isCorrected()) ? extract(shifted.get(0), zero, width) : shifted.get(0);
        Reg high;
        if (bits <= 32) {
            high = signed ? Halves.signOf(builder, low) : zero;
        } else {
            high = bits == 64 && isCorrected()
                    ? shifted.get(1)
                    : extract(shifted.get(1), zero, builder.constant(S32, bits - 32));
        }
        Halves.replace(instr, builder, low, high);
    }

    /** Shifts the field to the top and back. No shift moves all 64 bits out, so an empty field needs a select. */
    private void fromPairByShifts() {
        Reg shifted = shiftRight(S64, source, offset);
        Reg unused = builder.sub(S32, builder.constant(S32, 64), width);
        List<Reg> field = builder.halves(VGPR, shiftRight(S64, builder.shl(S64, shifted, unused), unused));
        Reg zero = builder.constant(S32, 0);
        Reg isEmpty = builder.compare(Comparison.EQ, S1, width, zero);
        Reg low = builder.select(S32, isEmpty, zero, field.get(0));
        Halves.replace(instr, builder, low, builder.select(S32, isEmpty, zero, field.get(1)));
    }

    /** LLVM forgets the empty field, and its {@code regbankselect} also the result. */
    private void fromPairAsLlvm(boolean byUniformity) {
        Reg shifted = shiftRight(S64, source, offset);
        if (!byUniformity) {
            builder.halves(VGPR, shifted);
        }
        Reg unused = builder.sub(S32, builder.constant((byUniformity ? SGPR : VGPR).of(S32), 64), width);
        shiftRight(byUniformity ? instr.reg(0) : S64, builder.shl(S64, shifted, unused), unused);
        instr.erase();
    }

    private boolean isCorrected() {
        return instr.function().corrects(Correction.VECTOR_BIT_FIELD);
    }

    private Reg shiftRight(Destination result, Reg value, Reg amount) {
        return builder.emit(signed ? G_ASHR : G_LSHR, result, value, amount);
    }

    private Reg extract(Reg dword, Reg from, Reg bits) {
        return builder.emit(signed ? G_SBFX : G_UBFX, S32, dword, from, bits);
    }
}
