package dev.gisel.semantics.internal.prove;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.sample.Specimen;
import dev.gisel.semantics.internal.generic.Element;
import dev.gisel.semantics.internal.generic.GenericMeanings;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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

    private static final Set<Generic> MOVING = Set.of(COPY, G_FREEZE, G_IMPLICIT_DEF);
    private static final int MOST_COPIES = 2000;

    private final MachineFunction function;
    private final List<Reg> given;
    private final List<Reg> results;
    private final Map<Instr, Map<Integer, List<String>>> openFlags = new HashMap<>();
    private final Map<Instr, Integer> kept = new HashMap<>();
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

    /** Gives an instruction a flag wherever all of some unknowns are set. */
    void addFlag(Instr instr, int flag, List<String> unknowns) {
        openFlags.computeIfAbsent(instr, unused -> new HashMap<>()).put(flag, unknowns);
    }

    Map<Integer, List<String>> openFlags(Instr instr) {
        return openFlags.getOrDefault(instr, Map.of());
    }

    /** Notes the matched lines before the last, which both programs have. */
    void keep(List<Instr> lines) {
        lines.forEach(instr -> kept.put(instr, kept.size()));
    }

    /** Returns -1 for an instruction that is not one of those. */
    int placeAmongKept(Instr instr) {
        return kept.getOrDefault(instr, -1);
    }

    /** Returns the types of the pointers that are no other pointer plus an offset. */
    List<LLT> pointerSources() {
        return Stream.concat(
                        given.stream(),
                        instrs().stream()
                                .filter(instr -> !instr.is(G_PTR_ADD) && !instr.is(COPY))
                                .flatMap(instr -> instr.results().stream()))
                .map(Reg::type)
                .filter(type -> type.element().isPointer())
                .toList();
    }

    WaveModel model() {
        return function.target().part(WaveModel.class);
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
                    || (!instr.is(G_FREEZE)
                            && (instr.isGeneric() || instr.is(COPY))
                            && readBy(instr).stream().anyMatch(unsettled::contains))) {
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
                        .subList(0, original.explicitCount())
                        .forEach(each -> copy.add(
                                each.isDef() ? Operand.def(function.newReg(Kinds.of(each.reg()))) : each.copy()));
                builder.insert(copy.setMemOperands(original.memOperands()));
                openFlags.put(copy, openFlags(original));
                if (kept.containsKey(original)) {
                    kept.put(copy, placeAmongKept(original));
                }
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
    Wave run(Function<Reg, Value> values, boolean poisonSpreads, IntFunction<Value> undefined, LaneRun run) {
        Inputs inputs = new Inputs();
        inputs.isOriginal = poisonSpreads;
        inputs.openings = run;
        Wave wave = new Wave(function, model(), inputs, undefined);
        wave.setExec(1);
        given.forEach(reg -> wave.write(reg, 0, values.apply(reg)));
        return new Interpreter(function, model()).run(wave);
    }

    /** Whether each element of a vector is computed alike, from the same element of other vectors. */
    boolean isElementwise(int count) {
        for (Instr instr : instrs()) {
            List<Reg> sources = readBy(instr);
            boolean isAlike = instr.is(G_BUILD_VECTOR)
                    ? sources.stream().distinct().count() == 1
                    : Element.isWise(GenericMeanings.of(instr.generic())) || MOVING.contains(instr.generic());
            boolean hasCount =
                    instr.results().stream().allMatch(reg -> reg.type().count() == count);
            if (!isAlike || !(hasCount || instr.is(G_CONSTANT) || instr.is(G_FCONSTANT))) {
                return false;
            }
        }
        return given.stream()
                .allMatch(reg -> reg.type().count() == count || !reg.type().isVector());
    }
}
