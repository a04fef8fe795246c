package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.BoolSort;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.Solver;
import com.microsoft.z3.Status;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Hex;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.value.Word;
import dev.gisel.semantics.internal.wave.Inputs;
import dev.gisel.semantics.internal.wave.Interpreter;
import dev.gisel.semantics.internal.wave.Wave;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Asks Z3 whether one straight-line function refines another. Both start by copying their inputs from physical
 * registers and end by keeping their results alive. They run in the interpreter, in one lane, on the solver's terms.
 */
final class Prover {
    private final Context z3;
    private final WaveModel model;
    private final Map<Reg, Term> inputs = new LinkedHashMap<>();

    private Prover(Context z3, MachineFunction original) {
        this.z3 = z3;
        this.model = original.target().part(WaveModel.class);
        for (Instr instr : original.entry()) {
            if (instr.is(Generic.COPY) && instr.reg(1).isPhysical()) {
                inputs.put(
                        instr.reg(0),
                        new Term(
                                z3,
                                z3.mkBVConst(
                                        instr.reg(0).toString(), instr.type(0).size())));
            }
        }
    }

    static Proof prove(MachineFunction original, MachineFunction changed, int timeoutMillis) {
        try (Context z3 = new Context()) {
            return new Prover(z3, original).decide(original, changed, timeoutMillis);
        } catch (Undecided e) {
            return new Proof.Open(e.getMessage());
        }
    }

    private List<Value> results(MachineFunction function, List<Expr<?>> choices) {
        for (Instr instr : function.entry()) {
            if (model.isApproximate(instr)) {
                throw new Undecided("the hardware only approximates "
                        + (instr.intrinsic() == null ? instr.opcode().name() : instr.intrinsicName()));
            }
        }
        Wave wave = new Wave(function, model, new Inputs(), width -> {
            BitVecExpr choice = (BitVecExpr) z3.mkFreshConst("undefined", z3.mkBitVecSort(width));
            choices.add(choice);
            return Value.of(new Term(z3, choice));
        });
        wave.setExec(1);
        inputs.forEach((reg, term) -> {
            Reg physical = Objects.requireNonNull(reg.def()).reg(1);
            wave.write(physical, 0, Value.of(term).zext(physical.size()));
        });
        return new Interpreter(function, model)
                .run(wave).observed().values().stream()
                        .map(lanes -> Objects.requireNonNull(lanes.get(0)))
                        .toList();
    }

    private Proof decide(MachineFunction original, MachineFunction changed, int timeoutMillis) {
        List<Expr<?>> originalChoices = new ArrayList<>();
        List<Value> expected = results(original, originalChoices);
        List<Value> found = results(changed, new ArrayList<>());
        if (expected.isEmpty()) {
            throw new Undecided("the instruction has no result to compare");
        }
        List<BoolExpr> differences = IntStream.range(0, expected.size())
                .mapToObj(index -> differs(expected.get(index), found.get(index)))
                .toList();
        BoolExpr anyDiffers = z3.mkOr(differences.toArray(new BoolExpr[0]));
        // A result is right if the original could have given it with some choice of its undefined bits.
        // Most often the result itself is that choice, which spares the solver a quantifier.
        BitVecExpr guess = Term.of(z3, found.get(0).word()).expr();
        if (originalChoices.size() == 1
                && originalChoices.get(0).getSort().equals(guess.getSort())
                && solver("QF_BV", anyDiffers.substitute(originalChoices.get(0), guess), timeoutMillis)
                                .check()
                        == Status.UNSATISFIABLE) {
            return new Proof.Holds();
        }
        Solver solver = originalChoices.isEmpty()
                ? solver("QF_BV", anyDiffers, timeoutMillis)
                : solver(
                        "BV",
                        z3.mkForall(originalChoices.toArray(new Expr<?>[0]), anyDiffers, 1, null, null, null, null),
                        timeoutMillis);
        Status status = solver.check();
        if (status != Status.SATISFIABLE) {
            return status == Status.UNSATISFIABLE ? new Proof.Holds() : new Proof.Open("the solver ran out of time");
        }
        Model example = solver.getModel();
        int first = IntStream.range(0, expected.size())
                .filter(index -> example.eval(differences.get(index), true).isTrue())
                .findFirst()
                .orElse(0);
        List<String> values = inputs.entrySet().stream()
                .map(input -> input.getKey() + " = " + Hex.of(valueIn(example, input.getValue())))
                .toList();
        return new Proof.Fails(values, describe(example, expected.get(first)), describe(example, found.get(first)));
    }

    private Solver solver(String logic, Expr<BoolSort> formula, int timeoutMillis) {
        Solver solver = z3.mkSolver(logic);
        solver.add(new BoolExpr[] {(BoolExpr) formula});
        Params limit = z3.mkParams();
        limit.add("timeout", timeoutMillis);
        solver.setParameters(limit);
        return solver;
    }

    private BoolExpr differs(Value expected, Value found) {
        Value wrong = Value.of(expected.word())
                .xor(Value.of(found.word()))
                .or(Value.of(found.poison()))
                .and(Value.of(expected.poison()).not());
        return z3.mkNot(Term.of(z3, wrong.word()).isZero());
    }

    private Bits valueIn(Model example, Word word) {
        return Bits.of(word.width(), ((BitVecNum) example.eval(Term.of(z3, word).expr(), true)).getBigInteger());
    }

    private String describe(Model example, Value value) {
        return valueIn(example, value.poison()).isZero() ? Hex.of(valueIn(example, value.word())) : "poison";
    }
}
