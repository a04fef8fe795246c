package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.ChangeListener;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.Outgrown;
import dev.gisel.gmir.internal.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Runs what a user wrote, and turns whatever goes wrong in it into a {@link Refusal}, which will name the rule. */
public final class Guard implements ChangeListener {
    private final List<Instr> touched = new ArrayList<>();

    private Guard() {}

    public static void run(Instr replaced, Runnable rewrite) {
        new Guard().watch(replaced, rewrite);
    }

    private void watch(Instr instr, Runnable rewrite) {
        List<Reg> results = instr.results();
        MachineFunction function = instr.function();
        function.addListener(this);
        try {
            rewrite.run();
            for (Instr made : touched) {
                if (made.isInserted()) {
                    verify(made);
                }
            }
        } catch (Refusal | Outgrown | CancellationException e) {
            throw e;
        } catch (InputError e) {
            throw new Refusal("it makes invalid MIR: " + e.getMessage(), e.hint());
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw new Refusal("it threw " + e);
        } finally {
            function.removeListener(this);
        }
        for (Reg result : results) {
            Refusal.unless(!result.isUsed() || result.def() != null, "it leaves the result " + result + " undefined");
        }
    }

    private static void verify(Instr instr) {
        // Between classes a copy may take a part, and the types no longer count.
        if (!instr.is(Generic.COPY)
                || instr.reg(0).regClass() == null
                || instr.reg(1).regClass() == null) {
            Verifier.verifyOperands(instr);
        }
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
