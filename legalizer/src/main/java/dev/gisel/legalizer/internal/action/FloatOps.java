package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Types.ANY1;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Refusal;

/** Emits floating-point operations of one type and with the same flags, so that a formula reads as one. */
public final class FloatOps {
    private final Builder builder;
    private final LLT type;
    private final Destination result;
    private final int flags;
    private final LLT condition;

    public FloatOps(Builder builder, Destination result, int flags) {
        this(builder, result, flags, S1);
    }

    private FloatOps(Builder builder, Destination result, int flags, LLT condition) {
        this.builder = builder;
        this.type = Builder.typeOf(result);
        this.result = result;
        this.condition = condition;
        this.flags = flags;
    }

    /** Returns operations with the type and the flags of an instruction. */
    public static FloatOps like(Builder builder, Instr instr) {
        return new FloatOps(builder, instr.type(0), instr.flags());
    }

    /** Returns operations that give another type, or the one that defines a register. */
    public FloatOps to(Destination other) {
        return new FloatOps(builder, other, flags, condition);
    }

    /** Returns operations whose comparisons give a boolean of no definite kind. */
    public FloatOps withAnyConditions() {
        return new FloatOps(builder, result, flags, ANY1);
    }

    public FloatOps with(int added) {
        return new FloatOps(builder, result, flags | added, condition);
    }

    public FloatOps without(int dropped) {
        return new FloatOps(builder, result, flags & ~dropped, condition);
    }

    /** Returns operations for steps that may meet what these flags rule out, though the operands and the result do not. */
    public FloatOps meeting(int broken) {
        return (flags & broken) != 0 && builder.function().corrects(Correction.FAST_MATH_STEPS)
                ? without(broken)
                : this;
    }

    /** Returns operations for steps that meet an infinity only where the result is NaN. */
    public FloatOps meetingInfinityBeforeNaN() {
        return (flags & Flags.NNAN) == 0 ? meeting(Flags.NINF) : this;
    }

    /** Returns operations for steps that meet a NaN only where an operand or the result is infinite. */
    public FloatOps meetingNaNAtInfinity() {
        return (flags & Flags.NINF) == 0 ? meeting(Flags.NNAN) : this;
    }

    /** Returns operations without any flag. */
    public FloatOps plain() {
        return without(flags);
    }

    public int flags() {
        return flags;
    }

    public LLT type() {
        return type;
    }

    public Reg constant(double value) {
        int size = type.elementSize();
        Refusal.unless(size == 16 || size == 32 || size == 64, "constants have 16, 32 or 64 bits");
        return builder.floatConstant(type, value);
    }

    public Reg op(Opcode opcode, Reg... sources) {
        return builder.emit(opcode, flags, result, sources);
    }

    public Reg add(Reg left, Reg right) {
        return op(G_FADD, left, right);
    }

    public Reg sub(Reg left, Reg right) {
        return op(G_FSUB, left, right);
    }

    public Reg mul(Reg left, Reg right) {
        return op(G_FMUL, left, right);
    }

    public Reg fma(Reg left, Reg right, Reg addend) {
        return op(G_FMA, left, right, addend);
    }

    /** Multiplies and adds in two instructions. */
    public Reg mulAdd(Reg left, Reg right, Reg addend) {
        return add(to(type).mul(left, right), addend);
    }

    public Reg neg(Reg value) {
        return op(G_FNEG, value);
    }

    public Reg abs(Reg value) {
        return op(G_FABS, value);
    }

    public Reg compare(Comparison comparison, Reg left, Reg right) {
        return builder.compare(comparison, flags, type.withElement(condition), left, right);
    }

    public Reg select(Reg condition, Reg ifTrue, Reg ifFalse) {
        return op(G_SELECT, condition, ifTrue, ifFalse);
    }

    public Reg select(Reg condition, double ifTrue, double ifFalse) {
        return select(condition, constant(ifTrue), constant(ifFalse));
    }

    public Reg call(Intrinsic intrinsic, Reg... arguments) {
        Instr call = builder.intrinsic(intrinsic, result).setFlags(flags);
        for (Reg argument : arguments) {
            call.addUse(argument);
        }
        return call.reg(0);
    }
}
