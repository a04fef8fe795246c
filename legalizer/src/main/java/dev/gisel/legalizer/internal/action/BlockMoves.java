package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S8;
import static dev.gisel.gmir.internal.ir.Generic.G_FRAME_INDEX;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_MEMMOVE;
import static dev.gisel.gmir.internal.ir.Generic.G_MEMSET;
import static dev.gisel.gmir.internal.ir.Generic.G_MEMSET_INLINE;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Rewrite;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Expands {@code memcpy}, {@code memmove} and {@code memset} of a constant length into loads and stores. */
public final class BlockMoves implements Rewrite {
    private static final int MAX_BYTES = 1 << 16;
    private static final int WIDEST = 8;

    /** What the target can do with an access below its natural alignment. */
    public interface Misalignment {
        boolean allows(int bits, int addressSpace, long align);

        boolean isFast(int bits, int addressSpace, long align);
    }

    private record Piece(int offset, LLT type) {}

    private final Misalignment misalignment;

    public BlockMoves(Misalignment misalignment) {
        this.misalignment = misalignment;
    }

    @Override
    public void apply(Rewriter rewriter, Instr instr) {
        boolean fills = instr.is(G_MEMSET) || instr.is(G_MEMSET_INLINE);
        Bits length = Values.constant(instr.reg(2));
        if (length == null) {
            throw new Refusal("its length is no constant", "expand it to a loop first, as LLVM does on the IR");
        }
        int bytes = length.atMost(MAX_BYTES + 1);
        Refusal.unless(bytes <= MAX_BYTES, "it is longer than " + MAX_BYTES + " bytes");
        Refusal.unless(instr.memOperands().size() == (fills ? 1 : 2), "it lacks a memory operand");
        List<Piece> pieces = plan(instr, bytes);
        // Nothing is reused here, which keeps each offset next to its access.
        Builder b = Builder.at(instr);
        if (!fills) {
            copy(b, instr, pieces);
        } else if (bytes > 0) {
            fill(b, instr, pieces);
        }
        instr.erase();
    }

    private List<Piece> plan(Instr instr, int bytes) {
        MemOperand last = instr.memOperands().get(instr.memOperands().size() - 1);
        int space = instr.memOperand().addressSpace();
        long align = Math.min(instr.memOperand().baseAlign(), last.baseAlign());
        boolean mayOverlap = !instr.is(G_MEMMOVE) && !last.has(MemOperand.VOLATILE);
        Instr slot = Values.defThroughCopies(instr.reg(0), G_FRAME_INDEX);
        // A stack slot is ours to place, so its present alignment says little.
        boolean fixedAlign = slot == null || slot.operand(1).symbol().startsWith("%fixed-stack");
        int width = fixedAlign && align < WIDEST && !misalignment.allows(WIDEST * 8, space, align) ? 1 : WIDEST;
        List<Piece> pieces = new ArrayList<>();
        for (int done = 0; done < bytes; done += width) {
            int left = bytes - done;
            while (width > left) {
                if (mayOverlap
                        && done > 0
                        && width / 2 < left
                        && misalignment.isFast(width * 8, space, fixedAlign ? align : 1)) {
                    break;
                }
                width /= 2;
            }
            pieces.add(new Piece(Math.min(done, bytes - width), Types.integer(LLT.scalar(width * 8))));
        }
        return pieces;
    }

    private static void copy(Builder b, Instr instr, List<Piece> pieces) {
        boolean loadsFirst = instr.is(G_MEMMOVE);
        List<Reg> values = new ArrayList<>();
        for (Piece piece : pieces) {
            Reg source = loadsFirst || piece.offset == 0
                    ? addressOf(b, instr.reg(1), piece)
                    : Addresses.offsetInto(b, instr.type(1), instr.reg(1), piece.offset);
            MemOperand access = instr.memOperands().get(1).slice(piece.offset, piece.type.plain());
            Reg value = b.load(G_LOAD, piece.type, source, access);
            if (loadsFirst) {
                values.add(value);
            } else if (piece.offset == 0) {
                store(b, instr, piece, value);
            } else {
                Reg offset = Objects.requireNonNull(source.def()).reg(2);
                Reg target = b.emit(G_PTR_ADD, Addresses.WITHIN_OBJECT, instr.type(0), instr.reg(0), offset);
                b.store(value, target, instr.memOperand().slice(piece.offset, piece.type.plain()));
            }
        }
        for (int index = 0; index < values.size(); index++) {
            store(b, instr, pieces.get(index), values.get(index));
        }
    }

    private static void fill(Builder b, Instr instr, List<Piece> pieces) {
        Reg widest = repeated(b, instr.reg(1), pieces.get(0).type);
        for (Piece piece : pieces) {
            boolean dropsDwords = piece.type.size() % 32 == 0;
            Reg value = piece.type.plain() == widest.type()
                    ? widest
                    : dropsDwords ? b.trunc(piece.type, widest) : repeated(b, instr.reg(1), piece.type);
            store(b, instr, piece, value);
        }
    }

    private static Reg repeated(Builder b, Reg byteValue, LLT type) {
        long ones = 0x0101010101010101L;
        Bits known = Values.constant(byteValue);
        if (known != null) {
            return b.constant(type, known.zextOrTrunc(8).asUnsigned() * ones);
        }
        Reg extended = b.extOrTrunc(G_ZEXT, type, byteValue);
        return type.plain() == S8 ? byteValue : b.mul(type, extended, b.constant(type, ones));
    }

    private static void store(Builder b, Instr instr, Piece piece, Reg value) {
        boolean copies = instr.memOperands().size() > 1;
        b.store(
                value,
                addressOf(b, instr.reg(0), piece),
                instr.memOperand().slice(piece.offset, copies ? piece.type.plain() : piece.type));
    }

    private static Reg addressOf(Builder b, Reg base, Piece piece) {
        return piece.offset == 0
                ? base
                : Addresses.offsetInto(
                        b, base.type(), base, b.constant(Types.any(LLT.scalar(base.size())), piece.offset));
    }
}
