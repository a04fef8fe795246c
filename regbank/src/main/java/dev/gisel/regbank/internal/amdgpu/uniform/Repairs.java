package dev.gisel.regbank.internal.amdgpu.uniform;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_COPY_SCC_VCC;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_COPY_VCC_SCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.regbank.internal.amdgpu.lower.AnyLane;
import dev.gisel.regbank.internal.amdgpu.lower.BankBuilder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves a value between the bank that its uniformity gave it and the one that an instruction needs. */
final class Repairs {
    private Repairs() {}

    /** Returns a builder that inserts after an instruction, and after all phis. */
    static BankBuilder after(Instr instr, Banks bank) {
        BankBuilder builder = BankBuilder.before(instr, bank);
        builder.moveTo(instr.block(), instr.isPhi() ? instr.block().firstNonPhi() : instr.next());
        return builder;
    }

    /** A result is moved back just before {@code following}, so that those of one instruction stay in order. */
    static void move(Operand operand, Banks wanted, @Nullable Instr following) {
        Instr instr = operand.instr();
        Reg original = operand.reg();
        BankBuilder builder = BankBuilder.unlocatedBefore(instr, SGPR);
        if (operand.isDef()) {
            Reg standIn = builder.regFor(standIn(original, wanted));
            operand.setReg(standIn);
            boolean unreadBoolean = wanted == VCC && original.firstUse() == null;
            if (!unreadBoolean || !instr.function().release().isAtLeast(Release.LLVM_23)) {
                builder.moveTo(instr.block(), following);
                transfer(builder, original, BankBuilder.bankOf(original), standIn);
            }
            return;
        }
        if (instr.isPhi()) {
            builder = after(Objects.requireNonNull(original.def()), SGPR);
        }
        operand.setReg(transfer(builder, standIn(original, wanted), wanted, original));
    }

    private static Destination standIn(Reg original, Banks bank) {
        return bank.of(bank == VCC ? Types.ANY1 : Kinds.of(original));
    }

    private static Reg transfer(BankBuilder builder, Destination result, Banks to, Reg source) {
        Banks from = BankBuilder.bankOf(source);
        if (from == SGPR && to == VCC) {
            return builder.emit(G_AMDGPU_COPY_VCC_SCC, result, builder.extOrTrunc(G_ANYEXT, S32, source));
        }
        if (from == VCC && to == SGPR) {
            return builder.trunc(result, builder.emit(G_AMDGPU_COPY_SCC_VCC, S32, source));
        }
        return to == SGPR ? AnyLane.read(builder, result, source) : builder.copy(result, source);
    }
}
