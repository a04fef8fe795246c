package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Intrinsics.amdgcn;
import static dev.gisel.gmir.internal.ir.Comparison.F_OGT;
import static dev.gisel.gmir.internal.ir.Comparison.F_OLE;
import static dev.gisel.gmir.internal.ir.Comparison.F_OLT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_FSQRT;
import static dev.gisel.gmir.internal.ir.Generic.G_IS_FPCLASS;
import static dev.gisel.gmir.internal.ir.Types.ANY1;
import static dev.gisel.gmir.internal.ir.Types.F32;

import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;

/** Correctly rounded square roots, from the hardware's approximate root or its reciprocal. */
final class SquareRoots {
    /** The classes of {@code G_IS_FPCLASS} that are their own roots: both zeros and plus infinity. */
    private static final int OWN_ROOT = 1 << 5 | 1 << 6 | 1 << 9;

    private SquareRoots() {}

    static void lower(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr).withAnyConditions();
        // A large negative number counts as tiny, and overflows when it is scaled up.
        if (f.type() == S64) {
            ofDouble(b, f.meetingInfinityBeforeNaN(), instr);
        } else if (f.type() == S16 && !instr.hasFlag(Flags.AFN) && b.corrects(Correction.HALF_ROOT)) {
            // The root of a half can lie within half an ulp of a float from a tie, so the float must be exact.
            FloatOps wide = f.to(S32);
            f.to(instr.reg(0)).op(G_FPTRUNC, wide.op(G_FSQRT, wide.op(G_FPEXT, instr.reg(1))));
        } else if (f.type() == S16) {
            asFloat(f, instr, amdgcn("sqrt"));
        } else if (instr.hasFlag(Flags.AFN)) {
            f.to(instr.reg(0)).call(amdgcn("sqrt"), instr.reg(1));
        } else {
            ofFloat(b, f.meetingInfinityBeforeNaN(), instr);
        }
        instr.erase();
    }

    /** Computes a function of a half with the instruction for floats, which has digits and range to spare. */
    static void asFloat(FloatOps f, Instr instr, Intrinsic function) {
        FloatOps wide = f.to(S32);
        f.to(instr.reg(0)).op(G_FPTRUNC, wide.call(function, wide.op(G_FPEXT, instr.reg(1))));
    }

    private static void ofFloat(Rewriter b, FloatOps f, Instr instr) {
        Reg value = instr.reg(1);
        Instr extension = value.def(Generic.G_FPEXT);
        // What a square leaves over may be 2^-48 of it, and decides the last bit, so it must not be flushed. No half is
        // that small.
        boolean flushes = FloatMode.of(instr).floatDenormals() != FloatMode.KEEP_ALL
                && (extension == null || Kinds.isBfloat(extension, 1))
                && b.corrects(Correction.FLUSHED_ROOT);
        double scale = flushes ? 0x1p48 : 0x1p16;
        Reg isTiny = f.compare(F_OGT, f.constant(flushes ? 0x1p-64 : 0x1p-96), value);
        Reg scaled = f.select(isTiny, f.mul(value, f.constant(scale * scale)), value);
        Reg root = FloatMode.of(instr).mayBeDenormal(value) ? bestNeighbour(b, f, scaled) : refined(f, scaled);
        finish(b, f, instr, scaled, f.select(isTiny, f.mul(root, f.constant(1 / scale)), root));
    }

    /** The instruction is at most one unit off, so the root is its result or a number next to that. */
    private static Reg bestNeighbour(Rewriter b, FloatOps f, Reg value) {
        Reg root = f.call(amdgcn("sqrt"), value);
        Reg bits = b.asBits(root);
        Reg below = b.fromBits(F32, sum -> b.add(sum, bits, b.constant(S32, -1)));
        Reg restBelow = f.fma(f.neg(below), root, value);
        Reg above = b.fromBits(F32, sum -> b.add(sum, bits, b.constant(S32, 1)));
        Reg restAbove = f.fma(f.neg(above), root, value);
        Reg zero = f.constant(0);
        Reg notTooHigh = f.select(f.compare(F_OLE, restBelow, zero), below, root);
        return f.select(f.compare(F_OGT, restAbove, zero), above, notTooHigh);
    }

    private static Reg refined(FloatOps f, Reg value) {
        Reg inverse = f.plain().call(amdgcn("rsq"), value);
        Reg rough = f.mul(value, inverse);
        Reg half = f.constant(0.5);
        Reg halfInverse = f.mul(inverse, half);
        Reg error = f.fma(f.neg(halfInverse), rough, half);
        Reg betterHalfInverse = f.fma(halfInverse, error, halfInverse);
        return newtonStep(f, value, f.fma(rough, error, rough), betterHalfInverse);
    }

    private static Reg newtonStep(FloatOps f, Reg value, Reg root, Reg halfInverse) {
        return f.fma(f.fma(f.neg(root), root, value), halfInverse, root);
    }

    private static void ofDouble(Rewriter b, FloatOps f, Instr instr) {
        if (instr.hasFlag(Flags.AFN) && b.follows(Revision.FAST_DOUBLE_ROOTS)) {
            finish(b, f, instr, instr.reg(1), rootOfNormalDouble(f.plain(), instr.reg(1), 1));
            return;
        }
        FloatOps plain = f.plain();
        Reg tiny = f.constant(0x1p-767);
        Reg zero = b.constant(S32, 0);
        Reg isTiny = plain.compare(F_OLT, instr.reg(1), tiny);
        Reg scaled = f.op(G_FLDEXP, instr.reg(1), b.select(S32, isTiny, b.constant(S32, 256), zero));
        Reg root = rootOfNormalDouble(plain, scaled, 2);
        finish(b, f, instr, scaled, f.op(G_FLDEXP, root, b.select(S32, isTiny, b.constant(S32, -128), zero)));
    }

    private static Reg rootOfNormalDouble(FloatOps plain, Reg scaled, int steps) {
        Reg inverse = plain.call(amdgcn("rsq"), scaled);
        Reg half = plain.constant(0.5);
        Reg halfInverse = plain.mul(inverse, half);
        Reg root = plain.mul(scaled, inverse);
        Reg error = plain.fma(plain.neg(halfInverse), root, half);
        root = plain.fma(root, error, root);
        halfInverse = plain.fma(halfInverse, error, halfInverse);
        for (int step = 0; step < steps; step++) {
            root = newtonStep(plain, scaled, root, halfInverse);
        }
        return root;
    }

    private static void finish(Rewriter b, FloatOps f, Instr instr, Reg scaled, Reg root) {
        boolean onlyZeros = f.type() == S64 && instr.hasFlag(Flags.NINF) && b.follows(Revision.FAST_DOUBLE_ROOTS);
        Reg isOwnRoot = onlyZeros
                ? f.plain().compare(Comparison.F_OEQ, scaled, f.constant(0))
                : b.instr(G_IS_FPCLASS)
                        .addDef(b.regFor(ANY1))
                        .addUse(scaled)
                        .addImm(OWN_ROOT)
                        .reg(0);
        f.to(instr.reg(0)).select(isOwnRoot, scaled, root);
    }

    /** Lowers {@code rsq.clamp}, which gives the largest finite number in place of an infinity. */
    static void clampedReciprocal(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr).meeting(Flags.NINF);
        FloatMode mode = FloatMode.of(instr);
        double largest = f.type() == S32 ? Float.MAX_VALUE : Double.MAX_VALUE;
        Reg capped = f.op(mode.nativeMinMax(true), f.call(amdgcn("rsq"), instr.reg(2)), f.constant(largest));
        f.to(instr.reg(0)).op(mode.nativeMinMax(false), capped, f.constant(-largest));
        instr.erase();
    }
}
