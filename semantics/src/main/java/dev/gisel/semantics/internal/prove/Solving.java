package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.FuncDecl;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.Solver;
import com.microsoft.z3.Sort;
import com.microsoft.z3.Status;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One context of Z3, and the questions that are put to it in terms of {@link Value}. */
final class Solving implements AutoCloseable {
    /** Different solutions, each with the bits of every unknown that was asked for, and whether there are no others. */
    record Solutions(List<List<Bits>> found, boolean areAll) {}

    static final class TimeOut extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Context z3 = new Context();
    private final int timeoutMillis;

    Solving(int timeoutMillis) {
        this.timeoutMillis = timeoutMillis;
    }

    Value unknown(int width) {
        return Value.of(new Term(z3, (BitVecExpr) z3.mkFreshConst("unknown", z3.mkBitVecSort(width))));
    }

    private BitVecExpr expr(Value value) {
        return Term.of(z3, value.word()).expr();
    }

    private BitVecExpr[] exprs(List<Value> values) {
        return values.stream().map(this::expr).toArray(BitVecExpr[]::new);
    }

    private BoolExpr isTrue(Value bit) {
        return z3.mkNot(Term.of(z3, bit.word()).isZero());
    }

    /** Returns a value with others in place of some unknowns. */
    Value substituted(Value value, List<Value> unknowns, List<Value> values) {
        return Value.of(new Term(z3, (BitVecExpr) expr(value).substitute(exprs(unknowns), exprs(values))));
    }

    /**
     * Returns values under which a bit is set whatever some unknowns are, or null if there are none.
     *
     * @throws TimeOut if the solver cannot tell
     */
    @Nullable
    Function<Value, Bits> example(Value bit, List<Value> whatever) {
        if (bit.isReliable() && !bit.isTrue()) {
            return null;
        }
        Solver solver = whatever.isEmpty()
                ? solver("QF_BV", isTrue(bit))
                : solver("BV", z3.mkForall(exprs(whatever), isTrue(bit), 1, null, null, null, null));
        Status status = solver.check();
        if (status == Status.UNKNOWN) {
            throw new TimeOut();
        }
        return status == Status.SATISFIABLE ? reader(solver.getModel()) : null;
    }

    boolean isPossible(Value bit) {
        return example(bit, List.of()) != null;
    }

    /**
     * Whether a bit is clear even if nothing is known of multiplication. That settles at once what differs only in how
     * equal factors are written, which takes the solver hours bit by bit.
     */
    boolean isClearForAnyProduct(Value bit) {
        BoolExpr formula = isTrue(bit);
        Expr<?> loose = withoutProducts(formula, new HashMap<>());
        return !loose.equals(formula) && solver("QF_UFBV", (BoolExpr) loose).check() == Status.UNSATISFIABLE;
    }

    private Expr<?> withoutProducts(Expr<?> term, Map<Integer, Expr<?>> done) {
        Expr<?> result = done.get(term.getId());
        if (result == null) {
            Expr<?>[] operands = term.getArgs();
            Arrays.setAll(operands, index -> withoutProducts(operands[index], done));
            if (term.isBVMul()) {
                Sort sort = term.getSort();
                FuncDecl<Sort> product = z3.mkFuncDecl("product", new Sort[] {sort, sort}, sort);
                result = product.apply(operands);
            } else {
                result = operands.length == 0 ? term : term.update(operands);
            }
            done.put(term.getId(), result);
        }
        return result;
    }

    /** Lists, up to a limit, the values of some unknowns with which a bit can be set. */
    Solutions solutions(Value bit, List<Value> unknowns, int limit) {
        Solver solver = solver("QF_FD", isTrue(bit));
        List<List<Bits>> found = new ArrayList<>();
        Status status;
        while ((status = solver.check()) == Status.SATISFIABLE && found.size() < limit) {
            List<Bits> solution =
                    unknowns.stream().map(reader(solver.getModel())).toList();
            found.add(solution);
            Value isOther = Value.FALSE;
            for (int index = 0; index < solution.size(); index++) {
                isOther = isOther.or(unknowns.get(index).ne(Value.of(solution.get(index))));
            }
            solver.add(new BoolExpr[] {isTrue(isOther)});
        }
        return new Solutions(found, status == Status.UNSATISFIABLE);
    }

    private Function<Value, Bits> reader(Model model) {
        return value -> Bits.of(value.width(), ((BitVecNum) model.eval(expr(value), true)).getBigInteger());
    }

    private Solver solver(String logic, BoolExpr formula) {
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
