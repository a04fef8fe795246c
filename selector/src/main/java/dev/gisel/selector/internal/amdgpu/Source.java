package dev.gisel.selector.internal.amdgpu;

import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_FSUB;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import java.util.List;

/**
 * A source of a vector instruction, with the negation, absolute value or choice of halves that was folded into it.
 *
 * @param original the register that the generic instruction reads
 * @param reg the register that the selected one reads
 */
public record Source(Reg original, Reg reg, int modifiers) {
    public static final int NEG = 1;
    public static final int ABS = 2;
    /** In a packed operation the bit of {@link #ABS} negates the high half, and {@link #NEG} the low one. */
    public static final int NEG_HIGH = 2;
    /** The result's low half, or the only one, is computed from the source's high half. */
    public static final int LOW_FROM_HIGH = 4;
    /** The result's high half is computed from the source's high half. */
    public static final int HIGH_FROM_HIGH = 8;

    static final List<String> NAMES = List.of("src0", "src1", "src2");
    static final List<String> MODIFIER_NAMES = List.of("src0_modifiers", "src1_modifiers", "src2_modifiers");

    public static Source plain(Reg reg) {
        return new Source(reg, reg, 0);
    }

    /** Folds a negation and an absolute value into an operation that canonicalizes its input. */
    public static Source ofFloat(Reg reg) {
        return negated(reg, true).foldAbs();
    }

    /** Folds only what changes the sign bit and nothing else, for an operation that passes bits through. */
    public static Source ofFloatBits(Reg reg) {
        return negated(reg, false).foldAbs();
    }

    /** Folds a negation, for an encoding that has no bit for the absolute value. */
    public static Source ofFloatWithoutAbs(Reg reg) {
        return negated(reg, true);
    }

    /** Folds negations and the choice of halves into a packed operation. */
    public static Source ofPacked(Reg reg, boolean isFloat) {
        return PackedSources.fold(reg, true, isFloat);
    }

    /** Like {@link #ofPacked}, for a dot product: some GPUs cannot choose its halves. */
    public static Source ofDotProduct(Reg reg, Gpu gpu, boolean isFloat) {
        return PackedSources.fold(reg, !gpu.has("gfx940-insts") && gpu.generation() != 11, isFloat);
    }

    private static Source negated(Reg reg, boolean canonicalizes) {
        Instr def = Values.defThroughCopies(reg);
        if (def != null && def.is(G_FNEG)) {
            return new Source(reg, def.reg(1), NEG);
        }
        return canonicalizes && def != null && subtractsFromZero(def) ? new Source(reg, def.reg(2), NEG) : plain(reg);
    }

    // 0 - 0 is +0, so only a subtraction from -0 is a negation, unless the sign of zero is free.
    private static boolean subtractsFromZero(Instr instr) {
        Instr constant = instr.is(G_FSUB) ? instr.reg(1).def(G_FCONSTANT) : null;
        if (constant == null) {
            return false;
        }
        FloatValue value = constant.operand(1).floatConstant();
        return value.value() == 0
                && (value.bits().isNegative()
                        || instr.hasFlag(Flags.NSZ)
                        || !instr.function().corrects(Correction.SIGNED_ZERO));
    }

    private Source foldAbs() {
        Instr abs = Values.defThroughCopies(reg, G_FABS);
        return abs == null ? this : new Source(original, abs.reg(1), modifiers | ABS);
    }

    /** Adds modifier bits. */
    public Source with(int moreModifiers) {
        return new Source(original, reg, modifiers | moreModifiers);
    }

    /** Sets {@code srcN} and its modifiers. */
    public Draft into(Draft draft, int n) {
        Reg source = reg != original && readsScalarInPlace(draft) ? reg : read(draft.writer());
        return draft.set(NAMES.get(n), source).set(MODIFIER_NAMES.get(n), modifiers);
    }

    /** The 16-bit encodings that choose halves take a folded scalar as it is, while the constant bus has room. */
    private boolean readsScalarInPlace(Draft draft) {
        if (reg.type() != LLT.S16 || Banks.of(reg) != Banks.SGPR || !draft.has("op_sel")) {
            return false;
        }
        int scalars = 0;
        for (Reg other : draft.registersRead()) {
            scalars += Banks.of(other) == VGPR ? 0 : 1;
        }
        return scalars < ConstantBus.limit(Gpu.of(draft.writer().root()));
    }

    /** Sets {@code src0}, {@code src1} and so on. */
    public static Draft all(Draft draft, Source... sources) {
        for (int n = 0; n < sources.length; n++) {
            sources[n].into(draft, n);
        }
        return draft;
    }

    /** Returns the register to read. Folding may have reached a scalar register, which the constant bus may not fit. */
    public Reg read(InstrWriter out) {
        return reg == original || Banks.of(reg) == VGPR ? reg : out.copy(out.newReg(original), reg);
    }

    /** Returns the register to read, for an operand that takes only vector registers. */
    public Reg readAsVector(InstrWriter out) {
        return Banks.of(reg) == VGPR ? reg : out.copy(out.newReg(original), reg);
    }
}
