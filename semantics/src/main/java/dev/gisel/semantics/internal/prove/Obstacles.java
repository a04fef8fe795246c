package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What keeps a claim from being tried, proved or called wrong. */
final class Obstacles {
    private static final Set<Generic> PLAIN_ACCESSES =
            Set.of(Generic.G_LOAD, Generic.G_SEXTLOAD, Generic.G_ZEXTLOAD, Generic.G_STORE);

    private Obstacles() {}

    static boolean accessesMemory(Instr instr) {
        Intrinsic intrinsic = instr.intrinsic();
        return instr.is(OpcodeInfo.Trait.MAY_LOAD)
                || instr.is(OpcodeInfo.Trait.MAY_STORE)
                || (intrinsic != null && intrinsic.accessesMemory());
    }

    /** Demands that one lane's results show all that the programs do. */
    static void toRunning(Claim claim) {
        WaveModel model = claim.before().model();
        if (claim.before().instrs().stream().noneMatch(model::isApproximate)) {
            toComputing(claim);
        }
        // The steps of Java are not told what else an access promises.
        boolean knowsAccesses = claim.premises().widths().keySet().containsAll(Claim.ORDERED);
        for (Instr instr : claim.instrs().toList()) {
            if ((accessesMemory(instr)
                            || (instr.defCount() == 0
                                    && instr.info().implicitDefs().isEmpty()))
                    && !(knowsAccesses && (PLAIN_ACCESSES.contains(instr.generic()) || model.isPlainAccess(instr)))) {
                throw new Undecided(
                        Interpreter.nameOf(instr) + " uses memory or has effects, which proofs do not cover");
            }
            if (model.dependsOnTheWave(instr)
                    || instr.operands().stream()
                            .anyMatch(read -> read.isUse()
                                    && !read.isImplicit()
                                    && read.reg().isPhysical()
                                    && !model.isAmbient(read.reg()))) {
                throw new Undecided(Interpreter.nameOf(instr) + " depends on the wave, and proofs cover one lane");
            }
        }
    }

    /** Demands that the value of each operation is known, and not only that it is a function. */
    static void toComputing(Claim claim) {
        claim.instrs().filter(claim.before().model()::isApproximate).findFirst().ifPresent(instr -> {
            throw new Undecided("the hardware only approximates " + Interpreter.nameOf(instr));
        });
    }

    /** Demands that the solver is told all that the second program promises. */
    static void toProving(Claim claim) {
        List<Instr> first = claim.before().instrs();
        int inherited =
                first.isEmpty() ? Flags.NONE : first.get(first.size() - 1).flags() & Promises.LOOSE;
        for (Instr instr : claim.after().instrs()) {
            if (claim.after().placeAmongKept(instr) >= 0) {
                continue;
            }
            if (instr.is(Generic.G_ASSERT_ALIGN)) {
                throw Undecided.notModelled("what G_ASSERT_ALIGN promises");
            }
            int unmodelled = Promises.unmodelled(instr) & ~inherited;
            if (mayBeInbounds(claim.after(), instr) && lacksObject(claim)) {
                unmodelled |= Flags.INBOUNDS;
            }
            if (unmodelled != Flags.NONE) {
                throw Undecided.notModelled(Promises.nameOf(unmodelled) + " on " + Interpreter.nameOf(instr));
            }
        }
    }

    static boolean mayBeInbounds(Program program, Instr instr) {
        return instr.is(Generic.G_PTR_ADD)
                && (instr.hasFlag(Flags.INBOUNDS) || program.openFlags(instr).containsKey(Flags.INBOUNDS));
    }

    private static boolean lacksObject(Claim claim) {
        return !claim.premises().widths().containsKey(Offsets.OBJECT_START);
    }

    /** Returns a proof as it is, unless it is a counterexample that something which the solver is not told may rule out. */
    static Proof toBlaming(Claim claim, Proof proof) {
        if (!(proof instanceof Proof.Fails failure)) {
            return proof;
        }
        int flags = Flags.NONE;
        for (Instr instr : claim.before().instrs()) {
            flags |= Promises.unmodelled(instr);
            flags |= mayBeInbounds(claim.before(), instr) && lacksObject(claim) ? Flags.INBOUNDS : Flags.NONE;
        }
        List<String> unknown = new ArrayList<>();
        for (Expr fact : claim.premises().facts().values()) {
            flags |= Flags.named(fact.atom().toString()) & Promises.LOOSE;
            if (FactMeanings.isOpaque(fact)) {
                unknown.add(fact.atom() + ", which is Java");
            }
        }
        if (flags != Flags.NONE) {
            unknown.add(Promises.nameOf(flags) + ", beyond what is modelled");
        }
        if (failure.found().contains("poison")
                && failure.inputs().stream().anyMatch(input -> input.contains("poison"))
                && claim.before().instrs().stream().anyMatch(instr -> instr.is(Generic.G_IMPLICIT_DEF))) {
            unknown.add("G_IMPLICIT_DEF standing for poison, as it may");
        }
        return unknown.isEmpty()
                ? proof
                : new Proof.Open("it rests on " + unknown.get(0) + ": with " + String.join(", ", failure.inputs())
                        + " it would give " + failure.found() + " for " + failure.expected());
    }
}
