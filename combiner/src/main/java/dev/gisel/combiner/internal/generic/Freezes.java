package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_ABS;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_ADDRSPACE_CAST;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_BITREVERSE;
import static dev.gisel.gmir.internal.ir.Generic.G_BSWAP;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT_FOLD_BARRIER;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_CTTZ;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPOW;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_FREEZE;
import static dev.gisel.gmir.internal.ir.Generic.G_FREM;
import static dev.gisel.gmir.internal.ir.Generic.G_FSHL;
import static dev.gisel.gmir.internal.ir.Generic.G_FSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_ICMP;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_PHI;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRMASK;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_SDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_SHUFFLE_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULO;
import static dev.gisel.gmir.internal.ir.Generic.G_SREM;
import static dev.gisel.gmir.internal.ir.Generic.G_SSHLSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBO;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_UDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_UITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULO;
import static dev.gisel.gmir.internal.ir.Generic.G_UREM;
import static dev.gisel.gmir.internal.ir.Generic.G_USHLSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBO;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Combining;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where poison and undefined bits can come from, and moves {@code G_FREEZE} towards there. */
final class Freezes {
    private static final int MAX_DEPTH = 6;
    private static final int MOST_MOVES = 16;
    private static final int MAX_STEPS = 256;
    private static final int POISONING = Flags.NUW
            | Flags.NSW
            | Flags.NUSW
            | Flags.EXACT
            | Flags.DISJOINT
            | Flags.NNEG
            | Flags.NNAN
            | Flags.NINF
            | Flags.SAMESIGN
            | Flags.INBOUNDS;

    /** These give a defined result for any defined operands. */
    private static final Set<Generic> TOTAL = EnumSet.of(
            G_ADD,
            G_SUB,
            G_MUL,
            G_SDIV,
            G_UDIV,
            G_SREM,
            G_UREM,
            G_SMIN,
            G_SMAX,
            G_UMIN,
            G_UMAX,
            G_AND,
            G_OR,
            G_XOR,
            G_PTR_ADD,
            G_PTRMASK,
            G_CTLZ,
            G_CTTZ,
            G_CTPOP,
            G_ABS,
            G_BSWAP,
            G_BITREVERSE,
            G_FSHL,
            G_FSHR,
            G_SADDO,
            G_SSUBO,
            G_UADDO,
            G_USUBO,
            G_SMULO,
            G_UMULO,
            G_SADDSAT,
            G_UADDSAT,
            G_SSUBSAT,
            G_USUBSAT,
            G_FADD,
            G_FSUB,
            G_FMUL,
            G_FDIV,
            G_FREM,
            G_FPOW,
            G_FNEG,
            G_FMINNUM,
            G_FMAXNUM,
            G_FMINNUM_IEEE,
            G_FMAXNUM_IEEE,
            G_FMINIMUM,
            G_FMAXIMUM,
            G_ADDRSPACE_CAST,
            G_FPEXT,
            G_FPTRUNC,
            G_FPTOSI_SAT,
            G_FPTOUI_SAT,
            G_SITOFP,
            G_UITOFP,
            G_INTTOPTR,
            G_PTRTOINT,
            G_SEXT,
            G_ZEXT,
            G_TRUNC,
            G_BUILD_VECTOR,
            G_CONSTANT_FOLD_BARRIER,
            G_PHI,
            G_SELECT,
            G_ICMP,
            G_FCMP);

    private final boolean allowsUndefined;
    private int steps;

    private Freezes(boolean allowsUndefined) {
        this.allowsUndefined = allowsUndefined;
    }

    static boolean isNeverPoison(Reg reg) {
        return new Freezes(true).isSafe(reg, 0);
    }

    static boolean isAlwaysDefined(Reg reg) {
        return new Freezes(false).isSafe(reg, 0);
    }

    private boolean isSafe(Reg reg, int depth) {
        Instr def = reg.def();
        if (def == null || depth >= MAX_DEPTH || ++steps > MAX_STEPS) {
            return false;
        }
        return switch (def.generic()) {
            case G_FREEZE, G_CONSTANT, G_FCONSTANT -> true;
            case G_IMPLICIT_DEF -> allowsUndefined;
            default ->
                !def.hasFlag(POISONING)
                        && def.registersRead().stream().allMatch(source -> isSafe(source, depth + 1))
                        && addsNothing(def);
        };
    }

    /** Whether the instruction, without its flags, only passes on what its operands have. */
    private boolean addsNothing(Instr instr) {
        return switch (instr.generic()) {
            case G_SHL, G_LSHR, G_ASHR, G_SSHLSAT, G_USHLSAT ->
                isBelow(instr.reg(2), instr.type(0).elementSize());
            case G_EXTRACT_VECTOR_ELT -> isBelow(instr.reg(2), instr.type(1).count());
            case G_INSERT_VECTOR_ELT -> isBelow(instr.reg(3), instr.type(1).count());
            case G_SHUFFLE_VECTOR ->
                Arrays.stream(instr.operand(3).shuffleMask()).allMatch(index -> index >= 0);
            case G_ANYEXT -> allowsUndefined || !instr.function().corrects(Correction.FROZEN_EXTENSION);
            default -> TOTAL.contains(instr.generic());
        };
    }

    private static boolean isBelow(Reg reg, int limit) {
        List<Bits> values = Plans.constants(reg);
        return !values.isEmpty() && values.stream().allMatch(value -> value.atMost(limit) < limit);
    }

    /** Returns the one operand, or none, that must be frozen for a value to be defined; null if that cannot be done. */
    private static @Nullable List<Operand> doubtfulOperands(Reg value) {
        Instr def = value.def();
        if (def == null || !value.hasOneUse() || def.isPhi()) {
            return null;
        }
        List<Operand> doubtful = new ArrayList<>();
        for (Operand operand : def.operands().subList(def.defCount(), def.operandCount())) {
            if (operand.isVirtualReg() && !isAlwaysDefined(operand.reg())) {
                doubtful.add(operand);
            }
            if (!operand.isVirtualReg() || doubtful.size() > 1) {
                return null;
            }
        }
        return new Freezes(false).addsNothing(def) ? doubtful : null;
    }

    /** If each freeze in a chain went to its top, the work would grow with the square of its length. */
    private static boolean stopsSoon(List<Operand> first) {
        List<Operand> next = first;
        for (int moves = 1; moves < MOST_MOVES && next != null && !next.isEmpty(); moves++) {
            next = doubtfulOperands(next.get(0).reg());
        }
        return next == null || next.isEmpty();
    }

    static Optional<Plan> freezeOperand(Instr freeze, Bindings in) {
        Reg value = freeze.reg(1);
        List<Operand> doubtful = doubtfulOperands(value);
        if (doubtful == null || !Combining.standsFor(value, freeze.reg(0)) || !stopsSoon(doubtful)) {
            return Optional.empty();
        }
        Instr def = Objects.requireNonNull(value.def());
        return Plans.replacing(freeze, b -> {
            for (Operand operand : doubtful) {
                operand.setReg(b.before(def).emit(G_FREEZE, Kinds.of(operand.reg()), operand.reg()));
            }
            def.setFlags(def.flags() & ~POISONING).changed();
            Combining.passOn(b, freeze.reg(0), value);
        });
    }
}
