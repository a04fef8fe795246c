package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BRCOND;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_PHI;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Rewrites of branches and phis. */
final class Flow {
    /** An extension of these is likely to fold. */
    private static final Set<Generic> ABSORBING = EnumSet.of(G_LOAD, G_TRUNC, G_SEXT, G_ZEXT, G_ANYEXT, G_CONSTANT);

    private static final int MOST_NEW_EXTENSIONS = 2;

    private Flow() {}

    static Optional<Plan> invertBranch(Instr jump, Bindings in) {
        Instr branch = jump.previous();
        Block next = jump.block().nextInLayout();
        Block other = jump.operand(0).block();
        if (branch == null
                || !branch.is(G_BRCOND)
                || next == null
                || branch.operand(1).block() != next
                || other == next) {
            return Optional.empty();
        }
        return Optional.of(b -> {
            LLT type = Kinds.of(branch.reg(0));
            b.replacing(branch);
            branch.setOperand(1, Operand.of(other));
            Plans.setSource(branch, 0, b.xor(type, branch.reg(0), b.constant(type, 1)));
            jump.setOperand(0, Operand.of(next));
        });
    }

    static Optional<Plan> extendBeforePhi(Instr phi, Bindings in) {
        Instr extension = phi.reg(0).hasOneUse() ? Plans.readers(phi.reg(0)).get(0) : null;
        if (extension == null
                || !extension.generic().isExtension()
                || !(extension.is(G_ANYEXT) || isWorthExtending(phi))) {
            return Optional.empty();
        }
        return Optional.of(b -> {
            Map<Reg, Reg> extended = new HashMap<>();
            Instr wide = b.detached(G_PHI).addDef(extension.reg(0));
            for (int index = 1; index < phi.operandCount(); index += 2) {
                wide.addUse(extended.computeIfAbsent(phi.reg(index), value -> {
                    Instr def = Objects.requireNonNull(value.def());
                    b.moveTo(def.block(), def.isPhi() ? def.block().firstNonPhi() : def.next());
                    return b.emit(extension.opcode(), Kinds.of(extension.reg(0)), value);
                }));
                wide.add(phi.operand(index + 1).copy());
            }
            extension.erase();
            b.before(phi).insert(wide);
        });
    }

    private static boolean isWorthExtending(Instr phi) {
        Set<Instr> sources = new HashSet<>();
        for (Reg value : phi.registersRead()) {
            Instr def = Values.defThroughCopies(value);
            if (def == null
                    || !ABSORBING.contains(def.generic())
                    || (sources.add(def) && sources.size() > MOST_NEW_EXTENSIONS)) {
                return false;
            }
        }
        return true;
    }
}
