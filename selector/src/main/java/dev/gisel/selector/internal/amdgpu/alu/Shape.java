package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A tree of generic instructions to look for. The operands of a commutative one are tried in both orders. */
abstract class Shape {
    static final Capture A = new Capture(0);
    static final Capture B = new Capture(1);
    static final Capture C = new Capture(2);

    private static final int CAPTURES = 3;

    /** One attempt. Bit N of {@code swaps} says whether the Nth commutative instruction met is read swapped. */
    private static final class Attempt {
        final @Nullable Reg[] captured = new Reg[CAPTURES];
        int swaps;
        int choices;
    }

    abstract boolean fits(Reg reg, Attempt attempt);

    static Node op(Opcode opcode, Shape... operands) {
        return op(List.of(opcode), operands);
    }

    /** Takes any of the opcodes. */
    static Node op(List<? extends Opcode> opcodes, Shape... operands) {
        return new Node(opcodes, "", List.of(operands));
    }

    static Node intrinsic(String shortName, Shape... operands) {
        return new Node(List.of(G_INTRINSIC), Intrinsics.PREFIX + shortName, List.of(operands));
    }

    /** Takes the value or a vector of it, through copies and extensions. */
    static Shape constant(long value) {
        return new Constant(value);
    }

    static Node not(Shape operand) {
        return op(G_XOR, operand, constant(-1));
    }

    /** Takes any register; where it stands twice, the same one. */
    static final class Capture extends Shape implements Op.Arg {
        private final int index;

        private Capture(int index) {
            this.index = index;
        }

        int index() {
            return index;
        }

        @Override
        boolean fits(Reg reg, Attempt attempt) {
            if (attempt.captured[index] == null) {
                attempt.captured[index] = reg;
            }
            return attempt.captured[index] == reg;
        }

        @Override
        public String toString() {
            return String.valueOf((char) ('a' + index));
        }
    }

    private static final class Constant extends Shape {
        private final long value;

        Constant(long value) {
            this.value = value;
        }

        @Override
        boolean fits(Reg reg, Attempt attempt) {
            Instr vector = reg.def(G_BUILD_VECTOR);
            if (vector == null) {
                return holds(reg);
            }
            for (Reg element : vector.sources()) {
                if (!holds(element)) {
                    return false;
                }
            }
            return true;
        }

        private boolean holds(Reg reg) {
            return Constants.is(reg, value);
        }

        @Override
        public String toString() {
            return Long.toString(value);
        }
    }

    /** An instruction with one result. Its demands are added while it is being declared. */
    static final class Node extends Shape {
        private final List<? extends Opcode> opcodes;
        private final String intrinsic;
        private final List<Shape> operands;
        private LLT type = LLT.NONE;
        private boolean usedOnce;
        private boolean ordered;
        private boolean seesThroughCopies;

        private Node(List<? extends Opcode> opcodes, String intrinsic, List<Shape> operands) {
            this.opcodes = opcodes;
            this.intrinsic = intrinsic;
            this.operands = operands;
        }

        /** Demands that nothing else reads the result. */
        Node once() {
            usedOnce = true;
            return this;
        }

        /** Tries the operands only in the order written. */
        Node ordered() {
            ordered = true;
            return this;
        }

        Node throughCopies() {
            seesThroughCopies = true;
            return this;
        }

        Node ofType(LLT resultType) {
            type = resultType;
            return this;
        }

        /** Ends a row: where the root has this shape, the rewrite gets the captured registers. */
        Function<Instr, Match> then(BiConsumer<InstrWriter, List<Reg>> rewrite) {
            return root -> {
                List<Reg> captured = match(root);
                return captured == null ? Match.no(this) : Match.yes(out -> rewrite.accept(out, captured));
            };
        }

        /** Returns the captured registers, if the instruction has this shape and they pass the test. */
        @Nullable
        List<Reg> match(Instr root, Predicate<List<Reg>> test) {
            Attempt attempt = new Attempt();
            while (true) {
                if (fits(root.reg(0), attempt)) {
                    List<Reg> captured = new ArrayList<>(CAPTURES);
                    for (Reg reg : attempt.captured) {
                        captured.add(reg == null ? Reg.NONE : reg);
                    }
                    if (test.test(captured)) {
                        return captured;
                    }
                }
                int lastUnswapped = Integer.highestOneBit(~attempt.swaps & ((1 << attempt.choices) - 1));
                if (lastUnswapped == 0) {
                    return null;
                }
                attempt.swaps = (attempt.swaps & (lastUnswapped - 1)) | lastUnswapped;
                attempt.choices = 0;
                Arrays.fill(attempt.captured, null);
            }
        }

        @Nullable
        List<Reg> match(Instr root) {
            return match(root, captured -> true);
        }

        /** Matches the definition of a register. */
        @Nullable
        List<Reg> match(Reg reg) {
            Instr def = reg.def();
            return def == null ? null : match(def);
        }

        @Override
        boolean fits(Reg reg, Attempt attempt) {
            Instr def = seesThroughCopies ? Values.defThroughCopies(reg) : reg.def();
            if (def == null
                    || !opcodes.contains(def.opcode())
                    || (usedOnce && !def.reg(0).hasOneUse())
                    || (type.isValid() && reg.type() != type)
                    || (!intrinsic.isEmpty() && !intrinsic.equals(def.intrinsicName()))) {
                return false;
            }
            int first = intrinsic.isEmpty() ? 1 : 2;
            boolean commutes = !ordered
                    && operands.size() == 2
                    && def.is(OpcodeInfo.Trait.COMMUTABLE)
                    && !(operands.get(1) instanceof Constant);
            int swap = commutes ? attempt.swaps >> attempt.choices++ & 1 : 0;
            for (int index = 0; index < operands.size(); index++) {
                if (!operands.get(index).fits(def.reg(first + (index ^ swap)), attempt)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public String toString() {
            String inside =
                    String.join(", ", operands.stream().map(Shape::toString).toList());
            return (usedOnce ? "single-use " : "")
                    + (intrinsic.isEmpty() ? opcodes.get(0).name() : intrinsic) + "(" + inside + ")";
        }
    }
}
