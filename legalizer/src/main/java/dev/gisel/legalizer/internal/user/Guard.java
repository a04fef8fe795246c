package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.ChangeListener;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.verify.Verifier;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Query;
import dev.gisel.legalizer.internal.rule.Refusal;
import dev.gisel.legalizer.internal.rule.Rewrite;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.TypeChange;
import java.util.ArrayList;
import java.util.List;

/** Runs what a user wrote, and turns whatever goes wrong in it into a {@link Refusal}, which will name the rule. */
public final class Guard implements ChangeListener {
    private final List<Instr> touched = new ArrayList<>();

    private Guard() {}

    public static Rewrite around(Rewrite rewrite) {
        return (b, instr) -> new Guard().run(rewrite, b, instr);
    }

    /** Makes a rule that does a generic action, once it has seen that the new type goes the action's way. */
    public static Rule retyping(String name, Condition condition, Action action, TypeChange change, String place) {
        Rewrite rewrite = (b, instr) -> retype(b, instr, action, change.index(), change.newType(Query.of(instr)));
        return new Rule(name, condition, action, change, around(rewrite), () -> place);
    }

    /** For widening and narrowing a vector, a scalar stands for the elements. */
    public static void retype(Rewriter b, Instr instr, Action action, int index, LLT wanted) {
        LLT old = Query.of(instr).type(index);
        Refusal.unless(old.isValid(), "it has no type" + index);
        boolean resizes = action == Action.WIDEN || action == Action.NARROW;
        LLT type = resizes && !wanted.isVector() ? old.withElement(wanted) : wanted;
        boolean grows = action == Action.WIDEN || action == Action.MORE_ELEMENTS;
        boolean sensible = action == Action.BITCAST
                ? type.size() == old.size()
                : grows == type.size() > old.size()
                        && (resizes
                                ? type.count() == old.count() && type.element().isScalar()
                                : type.element() == old.element());
        Refusal.unless(sensible && type != old, "'" + action + "' cannot turn " + old + " into " + type);
        b.retype(action, instr, index, type);
    }

    private void run(Rewrite rewrite, Rewriter b, Instr instr) {
        List<Reg> results = instr.results();
        b.function().addListener(this);
        try {
            rewrite.apply(b, instr);
            for (Instr made : touched) {
                if (made.isInserted()) {
                    verify(made);
                }
            }
        } catch (Refusal e) {
            throw e;
        } catch (InputError e) {
            throw new Refusal("it makes invalid MIR: " + e.getMessage(), e.hint());
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw new Refusal("it threw " + e);
        } finally {
            b.function().removeListener(this);
        }
        for (Reg result : results) {
            Refusal.unless(!result.isUsed() || result.def() != null, "it leaves the result " + result + " undefined");
        }
    }

    private static void verify(Instr instr) {
        Verifier.verifyOperands(instr);
        for (Operand operand : instr.operands()) {
            if (operand.isVirtualReg() && !operand.has(Operand.UNDEF)) {
                Instr def = operand.reg().def();
                boolean inOrder = def != null
                        && (operand.isDef() || instr.isPhi() || def.block() != instr.block() || def.isBefore(instr));
                if (!inOrder || !operand.reg().hasOneDef()) {
                    throw new InputError(
                            instr.origin(),
                            operand + (inOrder ? " is defined more than once" : " is used before it is defined"));
                }
            }
        }
    }

    @Override
    public void inserted(Instr instr) {
        touched.add(instr);
    }

    @Override
    public void changed(Instr instr) {
        touched.add(instr);
    }

    @Override
    public void erasing(Instr instr) {}
}
