package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FCANONICALIZE;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_FCOPYSIGN;
import static dev.gisel.gmir.internal.ir.Generic.G_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAD;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUMNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUMNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_IS_FPCLASS;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FSUB;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.isSmallOddVector;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.oneMoreElement;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.types;
import static dev.gisel.legalizer.internal.rule.TypeChanges.to;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Query;
import java.util.List;
import java.util.function.Predicate;

/** Floating-point sums, products, signs, compares, classes, minimum and maximum. */
final class FloatRules {
    private static final List<LLT> ALL_FORMATS = List.of(S32, S64, S16, V2S16);
    private static final int QUIET_HALF_NAN = 0x7E00;
    private static final int SIGNALING_NAN_CLASS = 1;

    private FloatRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        boolean halves = gpu.has("16-bit-insts");
        boolean packed = gpu.has("vop3p");
        boolean morePacked = Revision.MORE_PACKED_FLOATS.isIn(gpu.release());
        boolean floatPairs = morePacked && gpu.has("packed-fp32-ops");
        List<LLT> nativeTypes = packed ? ALL_FORMATS : scalars(gpu);

        toScalars(
                packedOrNative(
                        rules.of(G_FADD, G_FMUL, G_FCANONICALIZE, G_STRICT_FADD, G_STRICT_FMUL), nativeTypes, gpu),
                gpu);
        packedOrNative(rules.of(G_FMA, G_STRICT_FMA), nativeTypes, gpu)
                .scalarize("one-element-at-a-time", 0)
                .onlyIf(!halves, list -> list.customFor("half-as-double", FloatRules::fuseHalves, S16));
        rules.of(G_FSUB, G_STRICT_FSUB)
                .legalFor("native-formats", S32, IntegerRules.narrowest(gpu))
                .lowerFor("add-the-negation", S64, S16, V2S16)
                .onlyIf(morePacked, list -> list.maxCount("pairs-of-halves", 0, S16, 2))
                .onlyIf(
                        floatPairs,
                        list -> list.lowerFor("add-the-negation", V2S32).maxCount("pairs-of-floats", 0, S32, 2))
                .scalarize("one-element-at-a-time", 0);
        rules.of(G_FMAD)
                .onlyIf(gpu.has("mad-mac-f32-insts"), list -> list.customFor("float-mad", FloatRules::mad, S32))
                .onlyIf(halves && gpu.generation() < 10, list -> list.customFor("half-mad", FloatRules::mad, S16))
                .scalarize("one-element-at-a-time", 0)
                .lower("multiply-then-add");
        rules.of(G_FNEG, G_FABS)
                .legalFor("sign-bit", ALL_FORMATS)
                .onlyIf(
                        floatPairs,
                        list -> list.legalFor("packed-floats", V2S32).exactCount("pairs-of-floats", 0, S32, 2))
                .exactCount("pairs-of-halves", 0, S16, 2)
                .scalarize("one-element-at-a-time", 0);
        rules.of(G_FCOPYSIGN).lower("by-masks");

        rules.of(G_FCMP)
                .legalIf("native-formats", typeIs(0, S1).and(typeIs(1, scalars(gpu))))
                .onlyIf(gpu.has("salu-float"), list -> list.legalFor("scalar-unit", types(S32, S32), types(S32, S16)))
                .minScalar("half-as-float", 1, S32)
                .scalarize("one-element-at-a-time", 0);
        rules.of(G_IS_FPCLASS)
                .legalIf("native-formats", typeIs(0, S1).and(typeIs(1, scalars(gpu))))
                .scalarize("one-element-at-a-time", 0)
                .lower("by-integer-compares");

        toPairs(rules.of(G_FMINNUM_IEEE, G_FMAXNUM_IEEE).legalFor("native-formats", nativeTypes), gpu)
                .onlyIf(!halves, list -> list.customFor("half-keeping-signals", FloatRules::ieeeMinMaxOfHalves, S16))
                .scalarize("one-element-at-a-time", 0);
        RuleList numbers = rules.of(G_FMINNUM, G_FMAXNUM, G_FMINIMUMNUM, G_FMAXIMUMNUM)
                .customIf("by-ieee-mode", typeIs(0, nativeTypes), FloatRules::minMaxNumber)
                .onlyIf(gpu.has("packed-fp64-ops"), list -> list.lowerFor("packed-doubles", AmdgpuTypes.V2S64));
        toScalars(toPairs(numbers, gpu), gpu);
        RuleList withNaN = rules.of(G_FMINIMUM, G_FMAXIMUM);
        if (gpu.has("ieee-minimum-maximum-insts")) {
            withNaN.legalFor("native-formats", ALL_FORMATS).maxCount("pairs-of-halves", 0, S16, 2);
        } else if (packed) {
            withNaN.lowerFor("check-for-nan", ALL_FORMATS.toArray(new LLT[0])).exactCount("pairs-of-halves", 0, S16, 2);
        } else {
            withNaN.lowerFor("check-for-nan", S32, S64).minScalar("half-as-float", 0, S32);
        }
        withNaN.scalarize("one-element-at-a-time", 0);
    }

    private static RuleList packedOrNative(RuleList list, List<LLT> nativeTypes, Gpu gpu) {
        return list.legalFor("native-formats", nativeTypes)
                .onlyIf(
                        gpu.has("packed-fp32-ops"),
                        more -> more.legalFor("packed-floats", V2S32).exactCount("pairs-of-floats", 0, S32, 2))
                .onlyIf(
                        gpu.has("packed-fp64-ops"),
                        more -> more.legalFor("packed-doubles", AmdgpuTypes.V2S64)
                                .exactCount("pairs-of-doubles", 0, S64, 2))
                .onlyIf(gpu.has("vop3p"), more -> more.exactCount("pairs-of-halves", 0, S16, 2))
                .beyondLlvm(Correction.MORE_ARITHMETIC, strictHalves(gpu));
    }

    /** Picks the strict operations that must be done in a wider format. */
    static Predicate<Query> strictHalves(Gpu gpu) {
        boolean halves = gpu.has("16-bit-insts");
        return query -> !halves && query.type(0) == S16 && query.opcode().name().startsWith("G_STRICT_");
    }

    /** A float may round the sum onto a tie between two halves. A double is exact wherever a tie is near. */
    private static void fuseHalves(Rewriter b, Instr instr) {
        b.retype(Action.WIDEN, instr, 0, b.corrects(Correction.HALF_FMA) ? S64 : S32);
    }

    /** Returns the formats on which the GPU computes. */
    static List<LLT> scalars(Gpu gpu) {
        return gpu.has("16-bit-insts") ? List.of(S32, S64, S16) : List.of(S32, S64);
    }

    /** Ends a list with the ways to the formats on which the GPU computes. */
    static RuleList toScalars(RuleList list, Gpu gpu) {
        return list.scalarize("one-element-at-a-time", 0)
                .onlyIf(!gpu.has("16-bit-insts"), more -> more.widenIf("half-as-float", typeIs(0, S16), to(0, S32)));
    }

    private static RuleList toPairs(RuleList list, Gpu gpu) {
        return list.onlyIf(
                gpu.has("vop3p"),
                more -> more.moreElementsIf("even-length", isSmallOddVector(0), oneMoreElement(0))
                        .maxCount("pairs-of-halves", 0, S16, 2));
    }

    /** The instruction flushes denormals, so it serves only where the function does too. */
    private static void mad(Rewriter b, Instr instr) {
        FloatMode mode = FloatMode.of(instr);
        if ((instr.type(0) == S32 ? mode.floatDenormals() : mode.otherDenormals()) != FloatMode.FLUSH_ALL) {
            b.lower(instr);
        }
    }

    /** Extending quiets a signaling NaN, for which these opcodes must give NaN and not the other operand. */
    private static void ieeeMinMaxOfHalves(Rewriter b, Instr instr) {
        Reg left = instr.reg(1);
        Reg right = instr.reg(2);
        if (instr.hasFlag(Flags.NNAN)
                || (KnownBits.isNeverSignalingNaN(left) && KnownBits.isNeverSignalingNaN(right))
                || !b.corrects(Correction.HALF_SIGNALING_NAN)) {
            b.retype(Action.WIDEN, instr, 0, S32);
            return;
        }
        Reg wide = b.emit(instr.opcode(), instr.flags(), S32, b.emit(G_FPEXT, S32, left), b.emit(G_FPEXT, S32, right));
        Reg signals = b.or(S1, isSignaling(b, left), isSignaling(b, right));
        b.select(instr.reg(0), signals, b.constant(S16, QUIET_HALF_NAN), b.emit(G_FPTRUNC, S16, wide));
        instr.erase();
    }

    private static Reg isSignaling(Rewriter b, Reg value) {
        return b.build(
                        G_IS_FPCLASS,
                        List.of(S1),
                        List.of(Operand.use(value), Operand.imm(SIGNALING_NAN_CLASS)),
                        Flags.NONE)
                .reg(0);
    }

    /** Outside IEEE mode the instructions treat a signaling NaN as a quiet one, as these opcodes do. */
    private static void minMaxNumber(Rewriter b, Instr instr) {
        if (FloatMode.of(instr).isIeee()) {
            b.lower(instr);
        }
    }
}
