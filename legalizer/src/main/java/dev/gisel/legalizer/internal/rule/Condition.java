package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.rewrite.internal.match.Query;
import java.util.function.Predicate;

/** When a rule applies. Its {@code toString} says so in words. */
public abstract class Condition {
    public static final Condition ALWAYS = of("always", true);

    public abstract boolean holds(Query query);

    @Override
    public abstract String toString();

    /** Returns the part of this condition to blame when it does not hold. */
    public Condition failingPart(Query query) {
        return this;
    }

    /** Makes a condition from words such as "type0 is a register type". */
    public static Condition of(String words, Predicate<Query> test) {
        return new Condition() {
            @Override
            public boolean holds(Query query) {
                return test.test(query);
            }

            @Override
            public String toString() {
                return words;
            }
        };
    }

    /** Makes a condition that is settled beforehand, such as "the GPU has 16-bit instructions". */
    public static Condition of(String words, boolean holds) {
        return of(words, query -> holds);
    }

    /** Makes a condition on one type, from words such as "is a register type". */
    public static Condition onType(int index, String words, Predicate<LLT> test) {
        return new Condition() {
            @Override
            public boolean holds(Query query) {
                return test.test(query.type(index));
            }

            @Override
            public String toString() {
                return "type" + index + " " + words;
            }
        };
    }

    public Condition and(Condition other) {
        return new Junction(this, true, other);
    }

    public Condition or(Condition other) {
        return new Junction(this, false, other);
    }

    public Condition negate() {
        Condition inner = this;
        return new Condition() {
            @Override
            public boolean holds(Query query) {
                return !inner.holds(query);
            }

            @Override
            public String toString() {
                return "not (" + inner + ")";
            }
        };
    }

    private static final class Junction extends Condition {
        private final Condition left;
        private final boolean needsBoth;
        private final Condition right;

        Junction(Condition left, boolean needsBoth, Condition right) {
            this.left = left;
            this.needsBoth = needsBoth;
            this.right = right;
        }

        @Override
        public boolean holds(Query query) {
            return needsBoth ? left.holds(query) && right.holds(query) : left.holds(query) || right.holds(query);
        }

        @Override
        public Condition failingPart(Query query) {
            return needsBoth ? (left.holds(query) ? right : left).failingPart(query) : this;
        }

        @Override
        public String toString() {
            return bracketed(left) + (needsBoth ? " and " : " or ") + bracketed(right);
        }

        private String bracketed(Condition part) {
            return part instanceof Junction inner && inner.needsBoth != needsBoth ? "(" + part + ")" : part.toString();
        }
    }

    /** Holds unless the correction is switched off. Ask it last, since a yes is reported as the correction at work. */
    public static Condition corrected(Correction correction) {
        return of("the correction " + correction.label() + " is on", query -> {
            Instr instr = query.instr();
            return instr == null || instr.function().corrects(correction);
        });
    }
}
