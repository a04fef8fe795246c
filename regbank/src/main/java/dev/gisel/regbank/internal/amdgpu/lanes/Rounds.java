package dev.gisel.regbank.internal.amdgpu.lanes;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.COPY;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.analysis.Cycle;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells which scalars differ between the rounds of a loop. Where a short search does not settle it, they do. */
final class Rounds {
    private static final int SEARCH_LIMIT = 64;

    /** Selection folds no more instructions than this into one. */
    private static final int FOLDING_DEPTH = 8;

    private Rounds() {}

    static boolean changes(Reg value, Cycle cycle) {
        Deque<Reg> pending = new ArrayDeque<>(List.of(value));
        for (int looked = 0; !pending.isEmpty(); looked++) {
            Reg reg = pending.pop();
            Instr def = reg.def();
            if (reg.isPhysical() || looked == SEARCH_LIMIT) {
                return true;
            }
            if (def != null && cycle.contains(def.block())) {
                if (!followsFromSources(def)) {
                    return true;
                }
                pending.addAll(def.registersRead());
            }
        }
        return false;
    }

    /** The scalar unit loads only what does not change. */
    private static boolean followsFromSources(Instr instr) {
        return instr.is(COPY)
                || (instr.isGeneric()
                        && !instr.isPhi()
                        && !instr.is(OpcodeInfo.Trait.CONVERGENT)
                        && !instr.is(OpcodeInfo.Trait.SIDE_EFFECTS)
                        && !instr.is(OpcodeInfo.Trait.MAY_STORE)
                        && (!instr.is(OpcodeInfo.Trait.MAY_LOAD) || Banks.of(instr.reg(0)) == SGPR));
    }

    /** Whether a vector value is made, in a few steps within the cycle, from a scalar that changes. */
    static boolean restsOnChangingScalar(Reg value, Cycle cycle) {
        Set<Reg> level = Set.of(value);
        for (int depth = 0; depth < FOLDING_DEPTH; depth++) {
            Set<Reg> sources = new HashSet<>();
            for (Reg reg : level) {
                Instr def = reg.def();
                if (def == null || !cycle.contains(def.block())) {
                    continue;
                }
                if (Banks.of(reg) == SGPR) {
                    if (changes(reg, cycle)) {
                        return true;
                    }
                } else if (!def.isPhi() && !LateUses.isForActiveLanes(def)) {
                    sources.addAll(def.registersRead());
                }
            }
            level = sources;
        }
        return false;
    }
}
