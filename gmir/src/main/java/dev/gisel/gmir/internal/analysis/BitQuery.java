package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import org.jspecify.annotations.Nullable;

/**
 * One question about known bits or sign bits. It gives up at a depth, as LLVM does, and also after a number of steps, so
 * that wide phis and vectors cannot make it slow. Nothing is remembered, so the function may change between questions.
 */
public final class BitQuery {
    /** In place of an element's index: every element of a vector. */
    static final int ALL = -1;

    private static final int MAX_DEPTH = 6;
    private static final int MAX_DEPTH_UNOPTIMIZED = 2;
    private static final int MAX_STEPS = 2000;

    private final @Nullable TargetBits target;
    private int maxDepth = MAX_DEPTH;
    private int depth;
    private int steps;

    public BitQuery(@Nullable TargetBits target) {
        this.target = target;
    }

    public static BitQuery about(Reg reg) {
        Instr def = reg.def();
        BitQuery query =
                new BitQuery(def == null ? null : def.function().target().bits());
        if (def != null && !def.function().isOptimized()) {
            query.maxDepth = MAX_DEPTH_UNOPTIMIZED;
        }
        return query;
    }

    public KnownBits bits(Reg reg) {
        return bits(reg, ALL);
    }

    public int signBits(Reg reg) {
        return signBits(reg, ALL);
    }

    KnownBits bits(Reg reg, int element) {
        Reg source = throughCopies(reg);
        Instr def = source.def();
        if (def == null || !source.type().isValid() || isSpent()) {
            return KnownBits.unknown(reg.type().isValid() ? reg.type().elementSize() : reg.size());
        }
        depth++;
        KnownBits known = GenericBits.of(def, source, element, this);
        if (known == null) {
            known = target != null && def.reg(0) == source
                    ? target.bits(def, this)
                    : KnownBits.unknown(source.type().elementSize());
        }
        depth--;
        return known;
    }

    int signBits(Reg reg, int element) {
        Reg source = throughCopies(reg);
        Instr def = source.def();
        if (def != null && def.is(Generic.G_CONSTANT)) {
            return KnownBits.constant(def.operand(1).intConstant()).minSignBits();
        }
        if (def == null || !source.type().isValid() || isSpent()) {
            return 1;
        }
        depth++;
        int count = SignBits.of(def, element, this);
        if (target != null && def.reg(0) == source) {
            count = Math.max(count, target.signBits(def, this));
        }
        depth--;
        return Math.max(count, bits(source, element).minSignBits());
    }

    private boolean isSpent() {
        return depth >= maxDepth || ++steps > MAX_STEPS;
    }

    // Copies cost no depth.
    private Reg throughCopies(Reg reg) {
        Reg source = reg;
        for (Instr copy = source.def(Generic.COPY);
                copy != null && ++steps <= MAX_STEPS && hasShapeOf(copy.operand(1), reg.type());
                copy = source.def(Generic.COPY)) {
            source = copy.reg(1);
        }
        return source;
    }

    static boolean hasShapeOf(Operand source, LLT type) {
        LLT own = source.reg().type();
        return source.subReg() == null
                && own.isValid()
                && own.count() == type.count()
                && own.elementSize() == type.elementSize();
    }
}
