package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import java.util.ArrayList;
import java.util.List;

/** Loads of sizes that their unit lacks. */
public final class Loads {
    /** The most bits that the vector unit loads at once. */
    public static final int WIDEST_VECTOR_LOAD = 128;

    private Loads() {}

    /** Loads the aligned dword that holds a byte or a short, on the scalar unit. */
    public static void widenToDword(Instr load) {
        BankBuilder builder = BankBuilder.before(load, SGPR);
        Reg result = load.reg(0);
        int bits = load.memOperand().type().size();
        Reg dword = builder.load(
                G_LOAD,
                load.is(G_LOAD) ? result : S32,
                load.reg(1),
                load.memOperand().slice(0, S32));
        if (load.is(G_SEXTLOAD)) {
            builder.sextInReg(result, dword, bits);
        } else if (load.is(G_ZEXTLOAD)) {
            builder.zextInReg(result, dword, bits);
        }
        load.erase();
    }

    /** Loads three dwords on the scalar unit: as four where the alignment makes that safe, else as two and one. */
    public static void threeDwords(Instr load) {
        BankBuilder builder = BankBuilder.before(load, SGPR);
        if (load.memOperand().align() < 16) {
            split(load, builder, builder, load.reg(1), Types.any(load.type(0)), 64);
            return;
        }
        LLT type = load.type(0);
        LLT wideType = Types.any(resized(type, 128));
        Reg wide = builder.load(G_LOAD, wideType, load.reg(1), load.memOperand().slice(0, wideType));
        if (type.isVector()) {
            builder.merge(load.reg(0), builder.unmerge(wideType.element(), wide).subList(0, type.count()));
        } else {
            builder.trunc(load.reg(0), wide);
        }
        load.erase();
    }

    /** Splits a wide load on the vector unit. The parts read this address, which may be scalar. */
    public static void splitForVectorUnit(Instr load, Reg address) {
        BankBuilder builder = BankBuilder.before(load, VGPR);
        split(load, builder, builder, address, Kinds.of(load.reg(0)), WIDEST_VECTOR_LOAD);
    }

    /** Splits a wide load on the vector unit, and computes the parts' addresses on the bank of the whole's. */
    public static void splitBesideAddress(Instr load) {
        BankBuilder addresses = BankBuilder.before(load, BankBuilder.bankOf(load.reg(1)));
        split(load, BankBuilder.before(load, VGPR), addresses, load.reg(1), Kinds.of(load.reg(0)), WIDEST_VECTOR_LOAD);
    }

    private static void split(
            Instr load, BankBuilder builder, BankBuilder addresses, Reg address, LLT type, int partSize) {
        List<Reg> parts = new ArrayList<>();
        for (int offset = 0; offset < type.size(); offset += partSize) {
            LLT partType = resized(type, Math.min(partSize, type.size() - offset));
            Reg at = address;
            if (offset > 0) {
                Reg bytes = addresses.constant(LLT.scalar(address.size()), offset / 8);
                at = addresses.emit(G_PTR_ADD, Flags.NUW | Flags.INBOUNDS, address.type(), address, bytes);
            }
            parts.add(builder.load(G_LOAD, partType, at, load.memOperand().slice(offset / 8, partType)));
        }
        builder.merge(load.reg(0), type.size() % partSize == 0 ? parts : inEqualPieces(builder, type, parts));
        load.erase();
    }

    private static List<Reg> inEqualPieces(BankBuilder builder, LLT whole, List<Reg> parts) {
        LLT piece = whole.isVector() ? whole.element() : LLT.scalar(Integer.lowestOneBit(whole.size()));
        List<Reg> pieces = new ArrayList<>();
        for (Reg part : parts) {
            pieces.addAll(part.type() == piece.plain() ? List.of(part) : builder.unmerge(piece, part));
        }
        return pieces;
    }

    /** Returns a type of another size with the same elements. */
    static LLT resized(LLT type, int bits) {
        return type.isVector()
                ? type.withCount(bits / type.elementSize())
                : LLT.scalar(bits).withKind(type.kind());
    }
}
