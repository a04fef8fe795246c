package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Comparison.NE;
import static dev.gisel.gmir.internal.ir.Comparison.UGE;
import static dev.gisel.gmir.internal.ir.Comparison.UGT;
import static dev.gisel.gmir.internal.ir.Comparison.ULT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_IS_FPCLASS;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Rewriter;

/** Lowers {@code G_IS_FPCLASS} to integer compares of the number's bits. */
final class FloatClasses {
    private static final int SIGNALING = 1;
    private static final int QUIET = 1 << 1;
    private static final int MINUS_INFINITY = 1 << 2;
    private static final int MINUS_NORMAL = 1 << 3;
    private static final int MINUS_SUBNORMAL = 1 << 4;
    private static final int MINUS_ZERO = 1 << 5;
    private static final int PLUS_ZERO = 1 << 6;
    private static final int PLUS_SUBNORMAL = 1 << 7;
    private static final int PLUS_NORMAL = 1 << 8;
    private static final int PLUS_INFINITY = 1 << 9;
    private static final int ALL = (1 << 10) - 1;
    private static final int MINUS_FINITE = MINUS_NORMAL | MINUS_SUBNORMAL | MINUS_ZERO;
    private static final int PLUS_FINITE = PLUS_NORMAL | PLUS_SUBNORMAL | PLUS_ZERO;

    private final Rewriter b;
    private final FloatLayout layout;
    private final LLT type;
    private final LLT flag;
    private final Reg bits;
    private final Reg infinity;
    private final Reg zero;
    private final Reg magnitude;
    private final Reg negative;
    private int untested;
    private Reg found;

    private FloatClasses(Rewriter b, Instr instr, int classes) {
        this.b = b;
        type = instr.type(1);
        flag = instr.type(0);
        layout = FloatLayout.of(type);
        untested = classes;
        bits = b.cast(Types.integer(type), instr.reg(1));
        Reg magnitudeMask = b.constant(type, layout.signMask().not());
        infinity = b.constant(type, layout.infinity());
        zero = b.constant(type, 0);
        magnitude = b.and(type, bits, magnitudeMask);
        negative = b.compare(NE, flag, bits, magnitude);
        found = b.constant(flag, 0);
    }

    static void define(ActionTable actions) {
        actions.lower(FloatClasses::lower, G_IS_FPCLASS);
    }

    private static void lower(Rewriter b, Instr instr) {
        int classes = (int) instr.imm(2) & ALL;
        if (classes == 0 || classes == ALL) {
            b.constant(instr.reg(0), classes == ALL ? 1 : 0);
        } else {
            FloatClasses test = new FloatClasses(b, instr, classes);
            test.ranges();
            test.zeros();
            test.subnormals();
            test.infinities();
            test.nans();
            test.normals();
            b.copy(instr.reg(0), test.found);
        }
        instr.erase();
    }

    /** Whether all these classes are still to be tested, which they then no longer are. */
    private boolean take(int classes) {
        boolean wanted = (untested & classes) == classes;
        untested &= wanted ? ~classes : ALL;
        return wanted;
    }

    private void accept(Reg condition) {
        found = b.or(flag, found, condition);
    }

    private Reg compare(Comparison comparison, Reg value, Bits bound) {
        return b.compare(comparison, flag, value, b.constant(type, bound));
    }

    /** Neighbouring classes take one compare together. */
    private void ranges() {
        int finite = untested & (MINUS_FINITE | PLUS_FINITE);
        if (take(MINUS_FINITE | PLUS_FINITE)) {
            accept(b.compare(ULT, flag, magnitude, infinity));
        } else if (finite == PLUS_FINITE && take(finite)) {
            accept(b.compare(ULT, flag, bits, infinity));
        } else if (finite == MINUS_FINITE && take(finite)) {
            accept(b.and(flag, b.compare(ULT, flag, magnitude, infinity), negative));
        }
        if (take(MINUS_SUBNORMAL | MINUS_ZERO | PLUS_ZERO | PLUS_SUBNORMAL)) {
            accept(b.compare(EQ, flag, b.and(type, bits, infinity), zero));
        }
    }

    private void zeros() {
        if (take(MINUS_ZERO | PLUS_ZERO)) {
            accept(b.compare(EQ, flag, magnitude, zero));
        } else if (take(PLUS_ZERO)) {
            accept(b.compare(EQ, flag, bits, zero));
        } else if (take(MINUS_ZERO)) {
            accept(compare(EQ, bits, layout.signMask()));
        }
    }

    private void subnormals() {
        if (take(MINUS_SUBNORMAL | PLUS_SUBNORMAL)) {
            accept(isSubnormal(magnitude));
        } else if (take(PLUS_SUBNORMAL)) {
            accept(isSubnormal(bits));
        } else if (take(MINUS_SUBNORMAL)) {
            accept(b.and(flag, isSubnormal(magnitude), negative));
        }
    }

    private Reg isSubnormal(Reg value) {
        return compare(ULT, b.sub(type, value, b.constant(type, 1)), layout.fractionMask());
    }

    private void infinities() {
        if (take(MINUS_INFINITY | PLUS_INFINITY)) {
            accept(b.compare(EQ, flag, magnitude, infinity));
        } else if (take(PLUS_INFINITY)) {
            accept(b.compare(EQ, flag, bits, infinity));
        } else if (take(MINUS_INFINITY)) {
            accept(compare(EQ, bits, layout.infinity().or(layout.signMask())));
        }
    }

    private void nans() {
        if (take(SIGNALING | QUIET)) {
            accept(b.compare(UGT, flag, magnitude, infinity));
        } else if (take(QUIET)) {
            accept(compare(UGE, magnitude, layout.quietNaN()));
        } else if (take(SIGNALING)) {
            accept(b.and(flag, b.compare(UGT, flag, magnitude, infinity), compare(ULT, magnitude, layout.quietNaN())));
        }
    }

    private void normals() {
        if (untested == 0) {
            return;
        }
        Reg aboveSmallest = b.sub(type, magnitude, b.constant(type, layout.smallestNormal()));
        Reg normal = compare(ULT, aboveSmallest, layout.infinity().sub(layout.smallestNormal()));
        accept(
                take(MINUS_NORMAL | PLUS_NORMAL)
                        ? normal
                        : b.and(flag, normal, take(PLUS_NORMAL) ? b.not(flag, negative) : negative));
    }
}
