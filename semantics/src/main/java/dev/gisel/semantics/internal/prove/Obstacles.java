package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.List;
import java.util.stream.Stream;

/** What keeps a claim from being tried or proved. Each method throws {@link Undecided} with the reason. */
final class Obstacles {
    private Obstacles() {}

    private static List<Instr> instrs(Claim claim) {
        return Stream.concat(claim.before().instrs().stream(), claim.after().instrs().stream())
                .toList();
    }

    private static String nameOf(Instr instr) {
        return instr.intrinsic() == null ? instr.opcode().name() : instr.intrinsicName();
    }

    /** Demands that one lane's results show all that the programs do. */
    static void toRunning(Claim claim) {
        WaveModel model = claim.before().function().target().part(WaveModel.class);
        for (Instr instr : instrs(claim)) {
            Intrinsic intrinsic = instr.intrinsic();
            if (model.isApproximate(instr)) {
                throw new Undecided("the hardware only approximates " + nameOf(instr));
            }
            if (instr.defCount() == 0
                    || instr.is(OpcodeInfo.Trait.MAY_LOAD)
                    || instr.is(OpcodeInfo.Trait.MAY_STORE)
                    || (intrinsic != null && intrinsic.accessesMemory())) {
                throw new Undecided(nameOf(instr) + " uses memory or has effects, which proofs do not cover");
            }
            if (model.dependsOnTheWave(instr) || Program.readBy(instr).stream().anyMatch(Reg::isPhysical)) {
                throw new Undecided(nameOf(instr) + " depends on the wave, and proofs cover one lane");
            }
        }
        requireNone(
                claim.before(), Flags.ARCP | Flags.CONTRACT | Flags.AFN | Flags.REASSOC | Flags.NUSW | Flags.INBOUNDS);
    }

    /** Demands that the solver is told all that the second program promises. */
    static void toSolving(Claim claim) {
        for (Instr instr : instrs(claim)) {
            if (Trials.computesWithFloats(instr)) {
                throw new Undecided("no input tried shows a fault, but the solver does not cover floating point");
            }
            if (instr.is(Generic.G_ASSERT_ALIGN)) {
                throw Undecided.notModelled("what G_ASSERT_ALIGN promises");
            }
        }
        requireNone(claim.before(), -1);
        requireNone(claim.after(), -1);
    }

    private static void requireNone(Program program, int flags) {
        for (Instr instr : program.instrs()) {
            int unmodelled = Promises.unmodelled(instr) & flags;
            if (unmodelled != Flags.NONE) {
                throw Undecided.notModelled(
                        "'" + Flags.NAMES.get(Integer.numberOfTrailingZeros(unmodelled)) + "' on " + nameOf(instr));
            }
        }
    }
}
