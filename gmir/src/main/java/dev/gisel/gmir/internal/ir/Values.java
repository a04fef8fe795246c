package dev.gisel.gmir.internal.ir;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks up what a register is known to hold, by its definition. */
public final class Values {
    private Values() {}

    /** Returns the register that this one is a copy of, through any copies and hints between typed registers. */
    public static Reg throughCopies(Reg reg) {
        Reg source = reg;
        for (Instr def = source.def();
                def != null && (def.is(Generic.COPY) || def.generic().isHint());
                def = source.def()) {
            if (!def.type(1).isValid() || keepsLeavingLanes(def)) {
                break;
            }
            source = def.reg(1);
        }
        return source;
    }

    /** Whether this is a copy that reads the active lanes: after its loop, it no longer equals its source. */
    public static boolean keepsLeavingLanes(Instr copy) {
        return copy.is(Generic.COPY)
                && copy.operandCount() > 2
                && copy.operand(2).isUse()
                && copy.reg(0).isVirtual()
                && isReadElsewhere(copy)
                && copy.function().corrects(Correction.LOOP_EXIT_VALUE);
    }

    private static boolean isReadElsewhere(Instr instr) {
        for (Operand use = instr.reg(0).firstUse(); use != null; use = use.nextOfRegister()) {
            if (use.instr().block() != instr.block()) {
                return true;
            }
        }
        return false;
    }

    public static @Nullable Instr defThroughCopies(Reg reg) {
        return throughCopies(reg).def();
    }

    public static @Nullable Instr defThroughCopies(Reg reg, Opcode opcode) {
        return throughCopies(reg).def(opcode);
    }

    /** Returns the value of a register that {@code G_CONSTANT} itself defines. */
    public static @Nullable Bits directConstant(Reg reg) {
        Instr def = reg.def(Generic.G_CONSTANT);
        return def == null ? null : def.operand(1).intConstant();
    }

    /** Returns an integer constant, through copies, truncations, sign and zero extensions and casts to a pointer. */
    public static @Nullable Bits constant(Reg reg) {
        return lookThrough(reg, false);
    }

    /** Like {@link #constant}, but also gives the bits of a floating-point constant, and sign-extends for an any-extend. */
    public static @Nullable Bits anyConstant(Reg reg) {
        return lookThrough(reg, true);
    }

    /** Returns a floating-point constant, through copies. */
    public static @Nullable FloatValue floatConstant(Reg reg) {
        Instr def = defThroughCopies(reg, Generic.G_FCONSTANT);
        return def == null ? null : floatOf(def);
    }

    /** Returns a {@code G_FCONSTANT} as its readers take it: 16 bits are a half unless their type says {@code bf16}. */
    public static FloatValue floatOf(Instr constant) {
        FloatValue written = constant.operand(1).floatConstant();
        boolean isReadAsHalf = written.format() == FloatFormat.BFLOAT
                && !(constant.function().release().hasKinds()
                        && Kinds.of(constant, 0).kind() == LLT.Kind.BFLOAT)
                && constant.function().corrects(Correction.BFLOAT);
        return isReadAsHalf ? new FloatValue(FloatFormat.HALF, written.bits().asUnsigned()) : written;
    }

    /** Like {@link #floatConstant}, but also gives the one constant that a vector has in all its defined elements. */
    public static @Nullable FloatValue floatInEachElement(Reg reg) {
        Instr def = defThroughCopies(reg);
        if (def == null || !(def.is(Generic.G_BUILD_VECTOR) || def.is(Generic.G_BUILD_VECTOR_TRUNC))) {
            return floatConstant(reg);
        }
        FloatValue common = null;
        for (Reg element : def.sources()) {
            Instr extension = defThroughCopies(element, Generic.G_ANYEXT);
            FloatValue value = floatConstant(extension == null ? element : extension.reg(1));
            if (value != null && (common == null || common.equals(value))) {
                common = value;
            } else if (defThroughCopies(element, Generic.G_IMPLICIT_DEF) == null) {
                return null;
            }
        }
        return common != null && common.bits().width() == reg.type().elementSize() ? common : null;
    }

    private static @Nullable Bits lookThrough(Reg reg, boolean any) {
        List<Instr> conversions = List.of();
        for (Instr def = reg.def(); def != null; def = def.reg(1).def()) {
            switch (def.generic()) {
                case G_CONSTANT -> {
                    return convert(def.operand(1).intConstant(), conversions);
                }
                case G_FCONSTANT -> {
                    return any ? convert(def.operand(1).floatConstant().bits(), conversions) : null;
                }
                case G_TRUNC, G_SEXT, G_ZEXT, G_ANYEXT -> {
                    if (def.is(Generic.G_ANYEXT) && !any) {
                        return null;
                    }
                    conversions = conversions.isEmpty() ? new ArrayList<>(2) : conversions;
                    conversions.add(def);
                }
                case COPY, G_INTTOPTR -> {}
                default -> {
                    return null;
                }
            }
        }
        return null;
    }

    private static Bits convert(Bits constant, List<Instr> conversions) {
        Bits value = constant;
        for (int index = conversions.size() - 1; index >= 0; index--) {
            Instr conversion = conversions.get(index);
            int size = conversion.type(0).size();
            value = conversion.is(Generic.G_ZEXT) ? value.zextOrTrunc(size) : value.sextOrTrunc(size);
        }
        return value;
    }
}
