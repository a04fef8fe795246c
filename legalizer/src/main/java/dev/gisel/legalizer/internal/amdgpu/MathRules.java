package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMED3;
import static dev.gisel.gmir.internal.amdgpu.Intrinsics.amdgcn;
import static dev.gisel.gmir.internal.ir.Comparison.F_OLT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FCOS;
import static dev.gisel.gmir.internal.ir.Generic.G_FDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP10;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP2;
import static dev.gisel.gmir.internal.ir.Generic.G_FFREXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG10;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG2;
import static dev.gisel.gmir.internal.ir.Generic.G_FPOW;
import static dev.gisel.gmir.internal.ir.Generic.G_FPOWI;
import static dev.gisel.gmir.internal.ir.Generic.G_FREM;
import static dev.gisel.gmir.internal.ir.Generic.G_FSIN;
import static dev.gisel.gmir.internal.ir.Generic.G_FSQRT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FLDEXP;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarWiderThan;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.Conditions.types;
import static dev.gisel.legalizer.internal.rule.TypeChanges.to;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewrite;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleList;
import dev.gisel.legalizer.internal.rule.RuleTable;
import java.util.function.Consumer;

/** Floating-point quotients, roots, powers, logarithms, sines and exponents. */
final class MathRules {
    private MathRules() {}

    static void define(RuleTable rules, Gpu gpu) {
        boolean halves = gpu.has("16-bit-insts");
        Condition isNative = typeIs(0, FloatRules.scalars(gpu));
        FloatRules.toScalars(rules.of(G_FDIV).customIf("by-reciprocal", isNative, FloatDivision::lower), gpu);
        FloatRules.toScalars(rules.of(G_FREM).lowerIf("by-quotient", isNative), gpu);
        FloatRules.toScalars(rules.of(G_FSIN, G_FCOS).customIf("in-turns", isNative, MathRules::inTurns), gpu);

        halfOrExpanded(rules.of(G_FSQRT), halves, SquareRoots::lower, S16, S32, S64);
        boolean doubles = Revision.DOUBLE_FUNCTIONS.isIn(gpu.release());
        Consumer<RuleList> bySeries = list -> list.customFor("by-series", DoubleLogarithms::lower, S64);
        halfOrExpanded(rules.of(G_FLOG2).onlyIf(doubles, bySeries), halves, Logarithms::binary, S16, S32);
        Consumer<RuleList> byPolynomial = list -> list.customFor("by-polynomial", DoubleExponentials::lower, S64);
        halfOrExpanded(rules.of(G_FEXP2).onlyIf(doubles, byPolynomial), halves, Exponentials::binary, S16, S32);
        halfOrExpanded(rules.of(G_FLOG, G_FLOG10).onlyIf(doubles, bySeries), false, Logarithms::otherBase, S16, S32);
        halfOrExpanded(
                rules.of(G_FEXP, G_FEXP10).onlyIf(doubles, byPolynomial), false, Exponentials::otherBase, S16, S32);
        LLT narrowest = IntegerRules.narrowest(gpu);
        FloatRules.toScalars(rules.of(G_FPOW).customFor("by-logarithm", Exponentials::power, S32, narrowest), gpu);
        rules.of(G_FPOWI).minScalar("half-as-float", 0, narrowest).lower("as-a-float-power");

        FloatRules.toScalars(
                        rules.of(G_FLDEXP, G_STRICT_FLDEXP)
                                .legalFor("dword-exponent", types(S32, S32), types(S64, S32))
                                .beyondLlvm(Correction.MORE_ARITHMETIC, FloatRules.strictHalves(gpu))
                                .onlyIf(
                                        halves,
                                        list -> list.legalFor("halves", types(S16, S16))
                                                .narrowIf(
                                                        "exponent-fits-a-half",
                                                        typeIs(0, S16).and(scalarWiderThan(1, 16)),
                                                        to(1, S16))),
                        gpu)
                .clampScalar("exponent-is-a-dword", 1, S32, S32);
        FloatRules.toScalars(
                        rules.of(G_FFREXP)
                                .customFor("two-instructions", MathRules::takeApart, types(S32, S32), types(S64, S32))
                                .onlyIf(
                                        halves,
                                        list -> list.customFor(
                                                "halves", MathRules::takeApart, types(S16, S16), types(S16, S32))),
                        gpu)
                .clampScalar("exponent-is-a-dword", 1, S32, S32);
    }

    static void defineIntrinsics(RuleTable rules, Gpu gpu) {
        rules.ofIntrinsics(Intrinsics.PREFIX + "fdiv.fast").customFor("scaled-reciprocal", FloatDivision::fast, S32);
        rules.ofIntrinsics(Intrinsics.PREFIX + "fmed3").custom("own-opcode", MathRules::median);
        rules.ofIntrinsics(Intrinsics.PREFIX + "rsq.clamp")
                .onlyIf(gpu.generation() < 8, list -> list.legal("native-until-gfx7"))
                .customFor("limit-explicitly", SquareRoots::clampedReciprocal, S32, S64);
    }

    private static void halfOrExpanded(RuleList list, boolean nativeHalf, Rewrite expansion, LLT... formats) {
        list.scalarize("one-element-at-a-time", 0)
                .onlyIf(nativeHalf, more -> more.legalFor("native-half", S16))
                .customFor("around-the-instruction", expansion, formats);
    }

    /** The instructions take an angle in turns, and on older GPUs only a few of them. */
    private static void inTurns(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr);
        Reg turns = f.mul(instr.reg(1), f.constant(0.5 / Math.PI));
        Reg reduced = Gpu.of(instr).has("trig-reduced-range") ? f.call(amdgcn("fract"), turns) : turns;
        f.to(instr.reg(0)).call(amdgcn(instr.is(G_FSIN) ? "sin" : "cos"), reduced);
        instr.erase();
    }

    private static void median(Rewriter b, Instr instr) {
        b.emit(G_AMDGPU_FMED3, instr.flags(), instr.reg(0), instr.regs(2, 5));
        instr.erase();
    }

    private static void takeApart(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr);
        Reg value = instr.reg(2);
        LLT exponentType = f.type() == S16 ? S16 : S32;
        Reg significand = f.call(amdgcn("frexp.mant"), value);
        Reg exponent = f.to(exponentType).call(amdgcn("frexp.exp"), value);
        if (Gpu.of(instr).generation() == 6) {
            // Here the instructions do not pass an infinity or a NaN through.
            Reg isFinite = f.meeting(Flags.NINF)
                    .withAnyConditions()
                    .compare(F_OLT, f.plain().abs(value), f.constant(Double.POSITIVE_INFINITY));
            exponent = b.select(exponentType, isFinite, exponent, b.constant(exponentType, 0));
            significand = f.plain().select(isFinite, significand, value);
        }
        b.copy(instr.reg(0), significand);
        b.extOrTrunc(G_SEXT, instr.reg(1), exponent);
        instr.erase();
    }
}
