package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** When a row applies. It can say why it holds or fails, for traces. */
final class BankCondition {
    /** No register of the instruction is yet on another bank than the scalar one. */
    static final BankCondition ALL_SCALAR = scalar(true);

    static final BankCondition SCALAR_SOURCES = scalar(false);

    private final Predicate<Instr> test;
    private final Function<Instr, String> explanation;

    private BankCondition(Predicate<Instr> test, Function<Instr, String> explanation) {
        this.test = test;
        this.explanation = explanation;
    }

    boolean holds(Instr instr) {
        return test.test(instr);
    }

    /** Describes the state of things that decides, whichever way it does. */
    String explain(Instr instr) {
        return explanation.apply(instr);
    }

    static BankCondition of(Predicate<Instr> test, Function<Instr, String> explanation) {
        return new BankCondition(test, explanation);
    }

    static BankCondition of(Predicate<Instr> test, String ifTrue, String ifFalse) {
        return of(test, instr -> test.test(instr) ? ifTrue : ifFalse);
    }

    static BankCondition on(int index, Banks bank) {
        return of(instr -> Banks.of(instr.reg(index)) == bank, instr -> whereIs(instr.reg(index)));
    }

    static BankCondition type(int index, LLT... types) {
        List<LLT> wanted = List.of(types);
        return of(
                types.length == 1
                        ? instr -> instr.type(index) == types[0]
                        : instr -> wanted.contains(instr.type(index)),
                instr -> typeOf(instr.reg(index)));
    }

    static BankCondition size(int index, int bits) {
        return of(instr -> instr.reg(index).size() == bits, instr -> typeOf(instr.reg(index)));
    }

    static BankCondition feature(String name) {
        return of(instr -> Gpu.of(instr).has(name), "the GPU has " + name, "the GPU lacks " + name);
    }

    /** Goes last in a condition, because it tells the user that the correction applies. */
    static BankCondition corrected(Correction correction) {
        return of(instr -> instr.function().corrects(correction), unused -> correction.summary());
    }

    static String whereIs(Reg reg) {
        Banks bank = Banks.of(reg);
        return reg + (bank == null ? " has no bank yet" : " is on " + bank.mirName());
    }

    private static String typeOf(Reg reg) {
        return reg + " is " + reg.type();
    }

    BankCondition and(BankCondition other) {
        return of(instr -> holds(instr) && other.holds(instr), instr -> {
            if (!holds(instr)) {
                return explain(instr);
            }
            return other.holds(instr) ? explain(instr) + ", and " + other.explain(instr) : other.explain(instr);
        });
    }

    BankCondition or(BankCondition other) {
        return of(instr -> holds(instr) || other.holds(instr), not().and(other.not()).explanation);
    }

    BankCondition not() {
        return of(test.negate(), explanation);
    }

    private static BankCondition scalar(boolean withResults) {
        return of(instr -> firstNotScalar(instr, withResults) == null, instr -> {
            Reg other = firstNotScalar(instr, withResults);
            return other == null ? "every source is scalar" : whereIs(other);
        });
    }

    private static @Nullable Reg firstNotScalar(Instr instr, boolean withResults) {
        for (int index = 0; index < instr.operandCount(); index++) {
            Operand operand = instr.operand(index);
            if (operand.isReg() && (withResults || operand.isUse())) {
                Banks bank = Banks.of(operand.reg());
                if (bank != null && bank != SGPR) {
                    return operand.reg();
                }
            }
        }
        return null;
    }
}
