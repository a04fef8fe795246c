package dev.gisel.legalizer.internal.rule;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.build.ReuseTable;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The flags that widening took away because stray high bits could make them false. Those bits are known only once the
 * extensions have been combined, so each flag is given back at the end if it holds after all.
 */
public final class WithheldFlags {
    private static final int NEED_CLEAN_HIGH_BITS = Flags.NUW | Flags.NSW | Flags.DISJOINT;

    private record Claim(Instr instr, int flags, int width) {}

    private final @Nullable ReuseTable reuse;
    private final List<Claim> claims = new ArrayList<>();

    WithheldFlags(@Nullable ReuseTable reuse) {
        this.reuse = reuse;
    }

    /** Takes the flags from an instruction that is about to be widened through any-extends. */
    public void withhold(Instr instr) {
        int flags = instr.flags() & NEED_CLEAN_HIGH_BITS;
        if (flags == Flags.NONE) {
            return;
        }
        claims.add(new Claim(instr, flags, instr.type(0).elementSize()));
        instr.setFlags(instr.flags() & ~flags);
        if (reuse != null) {
            // Whoever reused it would get a flag that was never promised to them.
            reuse.exclude(instr);
        }
    }

    public void restoreThoseThatHold(Trace trace) {
        for (Claim claim : claims) {
            if (claim.instr.isInserted()) {
                int holding = claim.flags & holding(claim.instr, claim.width);
                if (holding != claim.flags) {
                    trace.step(NamedRule.of("flags-of-a-widened-operation"), claim.instr);
                }
                boolean drops = holding != claim.flags && claim.instr.function().corrects(Correction.WIDENED_FLAGS);
                claim.instr.setFlags(claim.instr.flags() | (drops ? holding : claim.flags));
            }
        }
    }

    /** Returns the flags that hold of the whole operands if they hold of their low bits. */
    private static int holding(Instr instr, int width) {
        int spare = instr.type(0).elementSize() - width;
        Reg left = instr.reg(1);
        Reg right = instr.is(G_SHL) ? left : instr.reg(2);
        boolean leftIsClean = KnownBits.of(left).minLeadingZeros() >= spare;
        boolean rightIsClean = KnownBits.of(right).minLeadingZeros() >= spare;
        return (leftIsClean || rightIsClean ? Flags.DISJOINT : Flags.NONE)
                | (leftIsClean && rightIsClean ? Flags.NUW : Flags.NONE)
                | (KnownBits.signBits(left) > spare && KnownBits.signBits(right) > spare ? Flags.NSW : Flags.NONE);
    }
}
