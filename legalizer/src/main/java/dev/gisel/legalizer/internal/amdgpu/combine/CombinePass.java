package dev.gisel.legalizer.internal.amdgpu.combine;

import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The pass {@code gisel-combine}: simplifications that LLVM's GlobalISel lacks. It runs before banks are assigned. */
public final class CombinePass implements Pass {
    /** Matching changes nothing: it gives what will make the instruction's result, or null. */
    private record Combine(String name, Generic opcode, Function<Instr, @Nullable Replacement> match)
            implements NamedRule {}

    /** Each round goes over the whole function. Of two masks that do the same, the earlier stays, since it tells more. */
    private static final List<List<Combine>> ROUNDS = List.of(
            List.of(new Combine("count-that-is-minus-one-for-zero", G_SELECT, ZeroCounts::asOneInstruction)),
            List.of(
                    new Combine("mask-of-known-zeros", G_AND, RedundantMasks::ofKnownZeros),
                    new Combine("extension-of-known-sign", G_SEXT_INREG, RedundantMasks::ofKnownSign),
                    new Combine("zero-extension-of-truncation", G_ZEXT, RedundantMasks::ofTruncation),
                    new Combine("sign-extension-of-truncation", G_SEXT, RedundantMasks::ofTruncation)),
            List.of(
                    new Combine("mask-of-unread-bits", G_AND, RedundantMasks::ofUnreadBits),
                    new Combine("extension-into-unread-bits", G_SEXT_INREG, RedundantMasks::intoUnreadBits),
                    new Combine("zero-extension-into-unread-bits", G_ZEXT, RedundantMasks::intoUnreadBits),
                    new Combine("sign-extension-into-unread-bits", G_SEXT, RedundantMasks::intoUnreadBits)));

    @Override
    public void run(MachineFunction function, PassContext context) {
        if (function.is(MachineFunction.Property.REG_BANK_SELECTED)) {
            throw new InputError(
                    function.origin(),
                    "gisel-combine cannot run on a function that has banks",
                    "run it after the legalizer");
        }
        for (List<Combine> round : ROUNDS) {
            for (Block block : function.reversePostOrder()) {
                for (Instr instr : block.instrs()) {
                    context.pollCancellation();
                    for (Combine combine : round) {
                        if (instr.is(combine.opcode)
                                && instr.isInserted()
                                && instr.reg(0).regClass() == null) {
                            apply(combine, instr, context.trace());
                        }
                    }
                }
            }
        }
    }

    private static void apply(Combine combine, Instr instr, Trace trace) {
        Replacement replacement = combine.match.apply(instr);
        if (replacement != null) {
            trace.step(combine, instr);
            Reg value = replacement.emit(Builder.at(instr));
            for (Operand use : instr.reg(0).uses()) {
                use.setReg(value);
                use.instr().changed();
            }
            DeadCode.eraseWithFeeders(instr);
        }
    }
}
