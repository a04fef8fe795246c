package dev.gisel.semantics.internal.prove;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.sample.Specimen;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One side of a claim: straight-line code that runs in one lane, on concrete values or on the solver's terms. */
final class Program {
    /** These leave bits undefined, and a later pass may choose them anew for each use. */
    private static final Set<Generic> UNDEFINING =
            Set.of(G_IMPLICIT_DEF, G_ANYEXT, G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF);

    private static final int MOST_COPIES = 2000;

    private final MachineFunction function;
    private final List<Reg> given;
    private final List<Reg> results;
    private int copies;

    /**
     * Takes the specimen apart.
     *
     * @param alsoGiven registers that, like the inputs, get their values from outside
     */
    Program(Specimen specimen, List<Reg> results, Collection<Reg> alsoGiven) {
        this.function = specimen.function();
        this.results = results;
        given = Stream.concat(specimen.inputs().values().stream(), alsoGiven.stream())
                .toList();
        given.forEach(reg -> Objects.requireNonNull(reg.def()).erase());
    }

    MachineFunction function() {
        return function;
    }

    List<Instr> instrs() {
        return function.entry().instrs();
    }

    List<Reg> results() {
        return results;
    }

    static List<Reg> readBy(Instr instr) {
        return instr.operands().stream()
                .filter(Operand::isUse)
                .map(Operand::reg)
                .toList();
    }

    /** Gives each use of a value with undefined bits a computation of its own, unless it was frozen. */
    void separateUndefinedUses() {
        Set<Reg> unsettled = new HashSet<>();
        Set<Reg> used = new HashSet<>();
        for (Instr instr : instrs()) {
            if (UNDEFINING.contains(instr.generic())
                    || (!instr.is(G_FREEZE) && readBy(instr).stream().anyMatch(unsettled::contains))) {
                unsettled.addAll(instr.results());
            }
            recompute(instr, unsettled, reg -> !used.add(reg));
        }
    }

    private void recompute(Instr user, Set<Reg> unsettled, Predicate<Reg> isTaken) {
        for (Operand operand : user.operands()) {
            if (operand.isUse() && unsettled.contains(operand.reg()) && isTaken.test(operand.reg())) {
                if (++copies > MOST_COPIES) {
                    throw Undecided.notModelled("undefined bits with so many uses");
                }
                Instr original = Objects.requireNonNull(operand.reg().def());
                Builder builder = new Builder(function).before(user);
                Instr copy = builder.detached(original.opcode()).setFlags(original.flags());
                original.operands()
                        .forEach(each -> copy.add(
                                each.isDef()
                                        ? Operand.def(function.newReg(each.reg().type()))
                                        : each.copy()));
                builder.insert(copy);
                operand.setReg(copy.reg(original.results().indexOf(operand.reg())));
                recompute(copy, unsettled, reg -> true);
            }
        }
    }

    /**
     * Runs, and returns the wave as it ends.
     *
     * @param poisonSpreads whether poison fills an element, as in LLVM IR; else logic keeps it bit by bit
     * @param undefined supplies undefined bits
     */
    Wave run(Function<Reg, Value> values, boolean poisonSpreads, IntFunction<Value> undefined) {
        WaveModel model = function.target().part(WaveModel.class);
        Inputs inputs = new Inputs();
        inputs.isOriginal = poisonSpreads;
        Wave wave = new Wave(function, model, inputs, undefined);
        wave.setExec(1);
        given.forEach(reg -> wave.write(reg, 0, values.apply(reg)));
        return new Interpreter(function, model).run(wave);
    }
}
