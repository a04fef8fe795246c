package dev.gisel.combiner.internal.amdgpu;

import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMAX_LEGACY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMIN_LEGACY;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.InlineConstants;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.match.Combining;
import dev.gisel.rewrite.internal.match.Planner;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Moves a negation from an instruction's result to its operands, which most instructions on floats negate for nothing. It
 * stays where it is if its own readers can do that as well.
 */
final class Negations {
    /** A reader that negates may need the long encoding. This many of those are worth saving an instruction. */
    private static final int MOST_LENGTHENED = 4;

    /** Keeps the cost of a question constant; a value with more readers counts as one that needs an instruction. */
    private static final int MOST_READERS = 256;

    private static final Map<Opcode, Opcode> OPPOSITES = Map.of(
            Generic.G_FMINNUM,
            Generic.G_FMAXNUM,
            Generic.G_FMAXNUM,
            Generic.G_FMINNUM,
            Generic.G_FMINNUM_IEEE,
            Generic.G_FMAXNUM_IEEE,
            Generic.G_FMAXNUM_IEEE,
            Generic.G_FMINNUM_IEEE,
            Generic.G_FMINIMUM,
            Generic.G_FMAXIMUM,
            Generic.G_FMAXIMUM,
            Generic.G_FMINIMUM,
            G_AMDGPU_FMIN_LEGACY,
            G_AMDGPU_FMAX_LEGACY,
            G_AMDGPU_FMAX_LEGACY,
            G_AMDGPU_FMIN_LEGACY);

    private static final Set<String> WITHOUT_MODIFIERS =
            Set.of("interp.p1", "interp.p2", "interp.mov", "interp.p1.f16", "interp.p2.f16", "div.scale");

    /** How an operation's negation is written. */
    private enum Law {
        /** -f(x) = f(-x), -(x + y) = -x + -y, -min(x, y) = max(-x, -y) */
        EACH_OPERAND,
        /** -(x * y) = x * -y, -(x * y + z) = x * -y + -z */
        ONE_FACTOR
    }

    private Negations() {}

    static Optional<Planner.Plan> intoOperands(Instr negation) {
        Reg value = negation.reg(1);
        Instr def = value.def();
        Law law = def == null ? null : lawOf(def);
        if (def == null || law == null || !pays(negation, def) || !isAllowed(def)) {
            return Optional.empty();
        }
        return Optional.of(b -> {
            // Its old operands may lose their last reader.
            def.changed();
            negateOperands(b.replacing(def), def, law);
            Reg negated = value;
            if (!value.hasOneUse()) {
                negated = b.function().newReg(value);
                def.setReg(0, negated);
                b.after(def).emit(G_FNEG, negation.flags(), value, negated);
            }
            def.changed();
            Combining.passOn(b.replacing(negation), negation.reg(0), negated);
            negation.erase();
        });
    }

    private static @Nullable Law lawOf(Instr def) {
        if (OPPOSITES.containsKey(def.opcode()) || def.is(AmdgpuOp.G_AMDGPU_RCP_IFLAG)) {
            return Law.EACH_OPERAND;
        }
        boolean mayLoseZeroSign = def.hasFlag(Flags.NSZ);
        return switch (def.generic()) {
            case G_FPEXT,
                    G_FPTRUNC,
                    G_FSIN,
                    G_FRINT,
                    G_FNEARBYINT,
                    G_INTRINSIC_TRUNC,
                    G_INTRINSIC_ROUND,
                    G_INTRINSIC_ROUNDEVEN,
                    G_FCANONICALIZE -> Law.EACH_OPERAND;
            case G_FADD, G_FSUB -> mayLoseZeroSign ? Law.EACH_OPERAND : null;
            case G_FMUL -> Law.ONE_FACTOR;
            case G_FMA, G_FMAD -> mayLoseZeroSign ? Law.ONE_FACTOR : null;
            default ->
                switch (nameOfCall(def)) {
                    case "rcp", "rcp.legacy", "sin", "fmed3" -> Law.EACH_OPERAND;
                    case "fmul.legacy" -> Law.ONE_FACTOR;
                    case "fma.legacy" -> mayLoseZeroSign ? Law.ONE_FACTOR : null;
                    default -> null;
                };
        };
    }

    private static String nameOfCall(Instr instr) {
        return instr.intrinsicName().replace(Intrinsics.PREFIX, "");
    }

    /** LLVM also moves it where a zero's sign or a NaN tells the two forms apart. */
    private static boolean isAllowed(Instr def) {
        boolean changesZero = def.is(G_AMDGPU_FMIN_LEGACY)
                || def.is(G_AMDGPU_FMAX_LEGACY)
                || nameOfCall(def).equals("fmul.legacy");
        if (changesZero && !def.hasFlag(Flags.NSZ)) {
            return !def.function().corrects(Correction.SIGNED_ZERO);
        }
        return !nameOfCall(def).equals("fmed3")
                || def.hasFlag(Flags.NNAN)
                || !def.function().corrects(Correction.BOUNDED_NAN);
    }

    private static boolean pays(Instr negation, Instr def) {
        if (OPPOSITES.containsKey(def.opcode()) && isInlineUnlessNegated(def.reg(2))) {
            return false;
        }
        Reg value = def.reg(0);
        if (value.hasOneUse()) {
            return !readersNegate(negation.reg(0), 0);
        }
        // The value's other readers get a negation in turn.
        return !readersNegate(negation.reg(0), MOST_LENGTHENED) && readersNegate(value, MOST_LENGTHENED);
    }

    /** Zero and the inverse of two pi are. */
    private static boolean isInlineUnlessNegated(Reg reg) {
        FloatValue constant = Values.floatInEachElement(reg);
        Instr def = reg.def();
        if (constant == null || def == null) {
            return false;
        }
        return constant.bits().isZero()
                || (constant.value() > 0.125
                        && constant.value() < 0.25
                        && InlineConstants.fits(Gpu.of(def), constant.bits()));
    }

    private static boolean readersNegate(Reg reg, int mostLengthened) {
        int lengthened = 0;
        int readers = 0;
        Instr last = null;
        for (Operand use = reg.firstUse(); use != null; use = use.nextOfRegister()) {
            Instr reader = use.instr();
            if (reader != last && !reader.isDebug()) {
                lengthened += isLongAnyway(reader) ? 0 : 1;
                if (!hasModifiers(reader) || lengthened > mostLengthened || ++readers > MOST_READERS) {
                    return false;
                }
            }
            last = reader;
        }
        return true;
    }

    private static boolean isLongAnyway(Instr instr) {
        return instr.operandCount() - firstSource(instr) > 2
                || (instr.operand(0).isReg() && instr.type(0).elementSize() == 64);
    }

    private static boolean hasModifiers(Instr instr) {
        return instr.memOperands().isEmpty()
                && switch (instr.generic()) {
                    case COPY,
                            G_SELECT,
                            G_PHI,
                            G_FDIV,
                            G_FREM,
                            G_BITCAST,
                            G_ANYEXT,
                            G_BUILD_VECTOR,
                            G_BUILD_VECTOR_TRUNC,
                            INLINEASM,
                            INLINEASM_BR,
                            G_INTRINSIC_W_SIDE_EFFECTS,
                            G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS -> false;
                    default -> !WITHOUT_MODIFIERS.contains(nameOfCall(instr));
                };
    }

    private static int firstSource(Instr instr) {
        return instr.generic().isIntrinsic() ? 2 : 1;
    }

    private static void negateOperands(Builder b, Instr def, Law law) {
        int first = firstSource(def);
        int spared = law == Law.EACH_OPERAND ? -1 : def.reg(first).def(G_FNEG) == null ? first : first + 1;
        for (int index = first; index < def.explicitCount(); index++) {
            if (index != spared) {
                Reg operand = def.reg(index);
                Instr earlier = operand.def(G_FNEG);
                def.setReg(index, earlier != null ? earlier.reg(1) : b.emit(G_FNEG, Kinds.of(operand), operand));
            }
        }
        def.setOpcode(OPPOSITES.getOrDefault(def.opcode(), def.opcode()));
    }
}
