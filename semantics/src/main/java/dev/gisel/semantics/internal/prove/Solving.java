package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.Solver;
import com.microsoft.z3.Status;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One context of Z3, and the questions that are put to it in terms of {@link Value}. It serves one thread. */
final class Solving implements AutoCloseable {
    /** Different solutions, each with the bits of every unknown that was asked for, and whether there are no others. */
    record Solutions(List<List<Bits>> found, boolean areAll) {}

    static final class TimeOut extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final int MOST_NODES = 1 << 20;
    private static final int FEW_NODES = 1 << 16;
    private static final int MOST_OVERFLOWS = 2;

    private final Context z3 = new Context();
    private final FloatTheory floats = new FloatTheory(z3);
    private final Params simplifying = z3.mkParams();
    private int timeoutMillis;
    private int overflows;

    Solving(int timeoutMillis) {
        this.timeoutMillis = timeoutMillis;
        simplifying.add("mul2concat", true);
    }

    int timeoutMillis() {
        return timeoutMillis;
    }

    /** With 0, every question that needs a search runs out of time. */
    void setTimeout(int millis) {
        timeoutMillis = millis;
    }

    FloatTheory floats() {
        return floats;
    }

    Reading reading(boolean isLoose) {
        return new Reading(z3, floats, isLoose);
    }

    Value unknown(int width) {
        return Value.of(new Term(z3, width, new Term.Unknown()));
    }

    /** Returns an element of the array of a name, which may hold anything. */
    Value element(String array, Value index, int width) {
        Supplier<BitVecExpr> maker = () -> (BitVecExpr) z3.mkSelect(
                z3.mkArrayConst(array, z3.mkBitVecSort(index.width()), z3.mkBitVecSort(width)), expr(index));
        return Value.of(new Term(z3, width, new Term.Call(array, terms(List.of(index)), maker)));
    }

    private List<Term> terms(List<Value> values) {
        return values.stream().map(value -> Term.of(z3, value.word())).toList();
    }

    /** Asks diagrams about a bit, or returns null if they grow too large. After a few such cases they get less room. */
    private <T> @Nullable T blasted(
            Value bit, boolean isBrief, Value implied, List<Value> anchors, Function<Blasting, @Nullable T> question) {
        pollInterrupt();
        try {
            return question.apply(new Blasting(
                    Term.of(z3, bit.word()),
                    Term.of(z3, implied.word()),
                    terms(anchors),
                    overflows < MOST_OVERFLOWS && !isBrief ? MOST_NODES : FEW_NODES));
        } catch (Diagrams.TooLarge e) {
            overflows += isBrief ? 0 : 1;
            return null;
        }
    }

    /**
     * Whether diagrams show that a bit cannot be set whatever some unknowns are. A no says nothing.
     *
     * @param isBrief whether the diagrams get little room
     * @param implied a bit that is set wherever that one is, whatever those unknowns are
     * @param anchors the words that the bit compares
     */
    boolean isPlainlyClear(Value bit, boolean isBrief, Value implied, List<Value> whatever, List<Value> anchors) {
        return Boolean.FALSE.equals(
                blasted(bit, isBrief, implied, anchors, blasting -> blasting.mayBeSet(terms(whatever))));
    }

    /** Returns values of an unknown, among which are all with which a bit can be set; or null, if they are too many. */
    @Nullable
    List<Bits> fewValues(Value bit, Value unknown, int limit) {
        return blasted(
                bit, false, Value.TRUE, List.of(), blasting -> blasting.values(Term.of(z3, unknown.word()), limit));
    }

    private Value value(Expr<?> expr, int width) {
        return expr instanceof BitVecNum number
                ? Value.of(Bits.of(width, number.getBigInteger()))
                : Value.of(new Term(z3, (BitVecExpr) expr, width));
    }

    private BitVecExpr expr(Value value) {
        return Term.of(z3, value.word()).expr();
    }

    private BitVecExpr[] exprs(List<Value> values) {
        return values.stream().map(this::expr).toArray(BitVecExpr[]::new);
    }

    private BoolExpr isTrue(Value bit) {
        return Term.of(z3, bit.word()).isSet();
    }

    Value simplified(Value value) {
        return value.isConcrete() ? value : value(expr(value).simplify(simplifying), value.width());
    }

    /** Returns a value with others in place of some unknowns. */
    Value substituted(Value value, List<Value> unknowns, List<Value> values) {
        return value(expr(value).substitute(exprs(unknowns), exprs(values)), value.width());
    }

    /** A value for every unknown and function. */
    final class Example {
        private final Model model;

        private Example(Model model) {
            this.model = model;
        }

        Bits bits(Value value) {
            return value.isConcrete()
                    ? value.bits()
                    : value(model.eval(expr(value), true), value.width()).bits();
        }

        /** Returns a value in which only the unknowns that this example has never been asked for are left. */
        Value within(Value value) {
            return value(model.eval(expr(value), false), value.width());
        }
    }

    /**
     * Returns values under which a bit is set, or null if there are none.
     *
     * @throws TimeOut if the solver cannot tell
     */
    @Nullable
    Example example(String logic, Value bit) {
        Value simple = simplified(bit);
        return simple.isFalse() ? null : example(solver(logic, isTrue(simple)));
    }

    /** The same, whatever some unknowns are. */
    @Nullable
    Example exampleForAll(String logic, Value bit, List<Value> whatever) {
        return example(solver(
                logic.equals("QF_BV") ? "BV" : "ALL",
                z3.mkForall(exprs(whatever), isTrue(bit), 1, null, null, null, null)));
    }

    private @Nullable Example example(Solver solver) {
        Status status = solver.check();
        if (status == Status.UNKNOWN) {
            throw new TimeOut();
        }
        return status == Status.SATISFIABLE ? new Example(solver.getModel()) : null;
    }

    boolean isPossible(Value bit) {
        Boolean plainly = bit.isConcrete()
                ? Boolean.valueOf(bit.isTrue())
                : blasted(
                        bit,
                        false,
                        Value.TRUE,
                        List.of(),
                        blasting -> blasting.isExact() ? blasting.mayBeSet(List.of()) : null);
        if (plainly != null) {
            return plainly;
        }
        Value simple = simplified(bit);
        return simple.isConcrete() ? simple.isTrue() : example(solver("QF_BV", isTrue(simple))) != null;
    }

    /** Lists, up to a limit, the values of some unknowns with which a bit can be set. */
    Solutions solutions(Value bit, List<Value> unknowns, int limit) {
        Solver solver = solver("QF_FD", isTrue(bit));
        List<List<Bits>> found = new ArrayList<>();
        Status status;
        while ((status = solver.check()) == Status.SATISFIABLE && found.size() < limit) {
            List<Bits> solution =
                    unknowns.stream().map(new Example(solver.getModel())::bits).toList();
            found.add(solution);
            pollInterrupt();
            solver.add(new BoolExpr[] {isTrue(areAt(unknowns, solution).not())});
        }
        return new Solutions(found, status == Status.UNSATISFIABLE);
    }

    private static Value areAt(List<Value> unknowns, List<Bits> solution) {
        Value all = Value.TRUE;
        for (int index = 0; index < solution.size(); index++) {
            all = all.and(unknowns.get(index).eq(Value.of(solution.get(index))));
        }
        return all;
    }

    /** Z3 does not hear an interrupt, so work is cancelled between questions. */
    private static void pollInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    private Solver solver(String logic, BoolExpr formula) {
        pollInterrupt();
        if (timeoutMillis == 0) {
            throw new TimeOut();
        }
        Solver solver = z3.mkSolver(logic);
        Params limit = z3.mkParams();
        limit.add("timeout", timeoutMillis);
        solver.setParameters(limit);
        solver.add(new BoolExpr[] {formula});
        return solver;
    }

    @Override
    public void close() {
        z3.close();
    }
}
