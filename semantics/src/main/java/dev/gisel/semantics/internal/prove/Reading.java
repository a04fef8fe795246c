package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecSort;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.FuncDecl;
import com.microsoft.z3.Sort;
import com.microsoft.z3.enumerations.Z3_decl_kind;
import dev.gisel.semantics.internal.value.Value;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way to read the operations that cost the solver most: products, quotients and floats. Read loosely, they are any
 * functions. That settles at once what differs only in how equal operands are written, which takes hours bit by bit.
 */
final class Reading {
    private static final Set<Z3_decl_kind> DIVISIONS = EnumSet.of(
            Z3_decl_kind.Z3_OP_BUDIV,
            Z3_decl_kind.Z3_OP_BSDIV,
            Z3_decl_kind.Z3_OP_BUREM,
            Z3_decl_kind.Z3_OP_BSREM,
            Z3_decl_kind.Z3_OP_BUDIV_I,
            Z3_decl_kind.Z3_OP_BSDIV_I,
            Z3_decl_kind.Z3_OP_BUREM_I,
            Z3_decl_kind.Z3_OP_BSREM_I);

    private final Context z3;
    private final FloatTheory floats;
    private final boolean isLoose;
    private final Map<Expr<?>, Expr<?>> done = new HashMap<>();
    private boolean metFloats;
    private boolean metProducts;
    private boolean metMemory;

    Reading(Context z3, FloatTheory floats, boolean isLoose) {
        this.z3 = z3;
        this.floats = floats;
        this.isLoose = isLoose;
    }

    Value of(Value value) {
        return value.word() instanceof Term term
                ? Value.of(new Term(z3, (BitVecExpr) read(term.expr()), value.width()))
                : value;
    }

    boolean metFloats() {
        return metFloats;
    }

    /** Whether another reading of what has been read would differ. */
    boolean matters() {
        return metFloats || metProducts;
    }

    /** Whether an unknown is part of what has been read. */
    boolean met(Value unknown) {
        return unknown.word() instanceof Term term && done.containsKey(term.expr());
    }

    /** Returns the logic of what has been read, in SMT-LIB's words. */
    String logic() {
        return metFloats && !isLoose ? "QF_FPBV" : metMemory ? "QF_AUFBV" : isLoose && matters() ? "QF_UFBV" : "QF_BV";
    }

    private Expr<?> read(Expr<?> term) {
        Expr<?> result = done.get(term);
        if (result == null) {
            Expr<?>[] operands = term.getArgs();
            boolean isChanged = false;
            for (int index = 0; index < operands.length; index++) {
                Expr<?> operand = read(operands[index]);
                isChanged |= !operand.equals(operands[index]);
                operands[index] = operand;
            }
            Expr<?> own = operands.length == 0 ? null : readCall(term.getFuncDecl(), operands);
            result = own != null ? own : isChanged ? term.update(operands) : term;
            done.put(term, result);
        }
        return result;
    }

    private @Nullable Expr<?> readCall(FuncDecl<?> function, Expr<?>[] operands) {
        Z3_decl_kind kind = function.getDeclKind();
        metMemory |= kind == Z3_decl_kind.Z3_OP_SELECT;
        if (kind == Z3_decl_kind.Z3_OP_UNINTERPRETED && floats.declares(function)) {
            metFloats = true;
            return isLoose ? floats.loosely(function, operands) : floats.exactly(function, operands);
        }
        boolean divides = DIVISIONS.contains(kind);
        if (!divides && (kind != Z3_decl_kind.Z3_OP_BMUL || (operands.length == 2 && operands[0].isNumeral()))) {
            return null;
        }
        metProducts = true;
        if (!isLoose) {
            return null;
        }
        BitVecSort sort = (BitVecSort) operands[0].getSort();
        FuncDecl<BitVecSort> any = z3.mkFuncDecl("any " + kind, new Sort[] {sort, sort}, sort);
        if (divides) {
            return any.apply(operands);
        }
        Expr<?> product = operands[operands.length - 1];
        for (int index = operands.length - 2; index >= 0; index--) {
            product = operands[index].isNumeral()
                    ? z3.mkBVMul((BitVecExpr) operands[index], (BitVecExpr) product)
                    : z3.mkBVOR(any.apply(operands[index], product), any.apply(product, operands[index]));
        }
        return product;
    }
}
