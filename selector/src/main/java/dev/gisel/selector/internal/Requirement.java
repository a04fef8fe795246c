package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import java.util.List;
import java.util.function.Predicate;

/** Something that a pattern demands of an instruction. */
public interface Requirement {
    boolean holds(Instr instr);

    /** Says what is demanded, to follow the word "needs". */
    String demand();

    static Requirement of(String demand, Predicate<Instr> test) {
        return new Described(demand, test);
    }

    private static String place(int operand) {
        return operand == 0 ? "its first operand" : "operand " + operand;
    }

    record Described(String demand, Predicate<Instr> test) implements Requirement {
        @Override
        public boolean holds(Instr instr) {
            return test.test(instr);
        }
    }

    /** What the processor lacks. */
    record Never(String demand) implements Requirement {
        @Override
        public boolean holds(Instr instr) {
            return false;
        }
    }

    record WithoutBfloat() implements Requirement {
        @Override
        public boolean holds(Instr instr) {
            for (int index = 0; index < instr.explicitCount(); index++) {
                if (Kinds.isBfloat(instr, index)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public String demand() {
            return "floats other than bf16";
        }
    }

    record OfType(int operand, List<LLT> types) implements Requirement {
        @Override
        public boolean holds(Instr instr) {
            return types.contains(instr.type(operand));
        }

        @Override
        public String demand() {
            return place(operand) + " of type "
                    + String.join(" or ", types.stream().map(LLT::toString).toList());
        }
    }

    record OfSize(int operand, int bits) implements Requirement {
        @Override
        public boolean holds(Instr instr) {
            return instr.type(operand).size() == bits;
        }

        @Override
        public String demand() {
            return place(operand) + " of " + bits + " bits";
        }
    }

    record OnBank(int operand, Bank bank) implements Requirement {
        @Override
        public boolean holds(Instr instr) {
            return instr.function().target().bankOf(instr.reg(operand)) == bank;
        }

        @Override
        public String demand() {
            return place(operand) + " on the " + bank.mirName() + " bank";
        }
    }
}
