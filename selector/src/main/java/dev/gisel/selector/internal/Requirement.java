package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Values;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Something that a pattern demands of an instruction. */
public interface Requirement {
    boolean holds(Instr instr);

    /** Answers for all instructions whose first operand has this type and bank, or returns null if they do not decide. */
    default @Nullable Boolean holdsOfFirst(LLT type, @Nullable Bank firstBank) {
        return null;
    }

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
        public Boolean holdsOfFirst(LLT type, @Nullable Bank firstBank) {
            return false;
        }

        @Override
        public boolean holds(Instr instr) {
            return false;
        }
    }

    /** Some source may come from an opcode. */
    record FedBy(Generic feeder) implements Requirement {
        @Override
        public boolean holds(Instr instr) {
            for (int index = instr.defCount(), count = instr.explicitCount(); index < count; index++) {
                Instr def = instr.operand(index).isVirtualReg() ? Values.defThroughCopies(instr.reg(index)) : null;
                boolean feeds = def != null
                        && (feeder == Generic.G_CONSTANT
                                ? def.is(Generic.G_BUILD_VECTOR) || Values.constant(instr.reg(index)) != null
                                : def.is(feeder));
                if (feeds) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public String demand() {
            return "a source from " + feeder;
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
        public @Nullable Boolean holdsOfFirst(LLT type, @Nullable Bank firstBank) {
            return operand == 0 ? types.contains(type) : null;
        }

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
        public @Nullable Boolean holdsOfFirst(LLT type, @Nullable Bank firstBank) {
            return operand == 0 ? type.size() == bits : null;
        }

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
        public @Nullable Boolean holdsOfFirst(LLT type, @Nullable Bank firstBank) {
            return operand == 0 ? firstBank == bank : null;
        }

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
