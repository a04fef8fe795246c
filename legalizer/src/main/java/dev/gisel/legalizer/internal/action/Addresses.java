package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Reg;

/** Addresses inside one object. */
public final class Addresses {
    static final int WITHIN_OBJECT = Flags.NUW | Flags.INBOUNDS;

    private Addresses() {}

    /** Emits the address so many bytes on, which neither wraps nor leaves the object. */
    public static Reg offsetInto(Builder b, Destination result, Reg address, long bytes) {
        return offsetInto(b, result, address, b.constant(LLT.scalar(address.size()), bytes));
    }

    static Reg offsetInto(Builder b, Destination result, Reg address, Reg offset) {
        return b.emit(G_PTR_ADD, WITHIN_OBJECT, result, address, offset);
    }

    /** Returns the address itself for no bytes, and else a new register. */
    static Reg plus(Builder b, Reg address, long bytes) {
        return bytes == 0 ? address : offsetInto(b, b.function().newReg(address.type()), address, bytes);
    }
}
