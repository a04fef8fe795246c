package dev.gisel.combiner.internal.amdgpu.extra;

import static dev.gisel.gmir.internal.ir.Generic.G_SHL;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;

/** Finds the bits of a scalar that anything reads. */
final class DemandedBits {
    /** Keeps a query's cost constant, however many readers there are. */
    private static final int MAX_READERS = 64;

    private int readers;

    private DemandedBits() {}

    static Bits of(Reg reg) {
        return new DemandedBits().ofAllReaders(reg);
    }

    private Bits ofAllReaders(Reg reg) {
        int width = reg.size();
        if (!reg.type().isScalar()) {
            return Bits.allOnes(width);
        }
        Bits demanded = Bits.zero(width);
        for (Operand use = reg.firstUse(); use != null && !demanded.isAllOnes(); use = use.nextOfRegister()) {
            if (!use.instr().isDebug()) {
                demanded = demanded.or(++readers > MAX_READERS ? Bits.allOnes(width) : ofReader(use, width));
            }
        }
        return demanded;
    }

    private Bits ofReader(Operand use, int width) {
        Instr reader = use.instr();
        Bits all = Bits.allOnes(width);
        // A flag such as nuw or exact speaks of bits that the result does not show.
        if (reader.flags() != Flags.NONE
                || reader.operandCount() < 2
                || !reader.operand(0).isVirtualReg()) {
            return all;
        }
        if (LaneMoves.isMoved(use)) {
            return ofAllReaders(reader.reg(0));
        }
        boolean isFirst = use == reader.operand(1);
        return switch (reader.generic()) {
            case COPY -> reader.type(0) == use.reg().type() ? ofAllReaders(reader.reg(0)) : all;
            case G_OR, G_XOR, G_TRUNC, G_ZEXT, G_ANYEXT ->
                ofAllReaders(reader.reg(0)).zextOrTrunc(width);
            case G_AND -> {
                Bits mask = Values.constant(reader.reg(isFirst ? 2 : 1));
                yield ofAllReaders(reader.reg(0)).and(mask == null ? all : mask);
            }
            case G_ADD, G_SUB, G_MUL ->
                Bits.lowOnes(width, width - ofAllReaders(reader.reg(0)).leadingZeros());
            case G_SHL, G_LSHR -> {
                Bits amount = Values.constant(reader.reg(2));
                if (!isFirst || amount == null) {
                    yield all;
                }
                Bits shifted = ofAllReaders(reader.reg(0));
                yield reader.is(G_SHL) ? shifted.lshr(amount.atMost(width)) : shifted.shl(amount.atMost(width));
            }
            case G_SEXT_INREG -> Bits.lowOnes(width, (int) reader.imm(2));
            case G_STORE -> {
                LLT stored = reader.memOperands().isEmpty()
                        ? LLT.NONE
                        : reader.memOperand().type();
                yield stored.isScalar() ? Bits.lowOnes(width, stored.bytes() * Byte.SIZE) : all;
            }
            default -> all;
        };
    }
}
