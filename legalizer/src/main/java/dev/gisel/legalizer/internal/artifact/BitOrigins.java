package dev.gisel.legalizer.internal.artifact;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Rewriter;
import org.jspecify.annotations.Nullable;

/** Follows a range of bits back through artifacts, to the earliest register that holds just those bits. */
final class BitOrigins {
    /** Keeps a long chain of inserts from making each of its readers slow. */
    private static final int MAX_STEPS = 256;

    private final Rewriter b;

    BitOrigins(Rewriter rewriter) {
        this.b = rewriter;
    }

    /** Returns another register of the same type with the same bits, if there is one. */
    @Nullable
    Reg earlierHolderOf(Reg reg) {
        Reg holder = holderOf(reg);
        return holder != null && holder != reg && Kinds.interchangeable(holder, reg) ? holder : null;
    }

    /** Returns a register of the same size with the same bits. It is the given one only if that is unmerged. */
    @Nullable
    Reg holderOf(Reg wanted) {
        int size = wanted.type().size();
        int start = 0;
        Reg whole = null;
        Reg piece = null;
        Reg reg = wanted;
        for (int steps = 0; reg != null && steps < MAX_STEPS; steps++) {
            reg = Values.throughCopies(reg);
            Instr def = reg.def();
            if (def == null) {
                break;
            }
            Reg source = null;
            switch (def.generic()) {
                case G_UNMERGE_VALUES -> {
                    piece = start == 0 && reg.type().size() == size ? reg : piece;
                    start += Site.resultIndex(def, reg) * reg.type().size();
                    reg = Site.unmerged(def);
                    continue;
                }
                case G_TRUNC -> {
                    reg = def.type(1).isScalar() ? def.reg(1) : null;
                    continue;
                }
                case G_BUILD_VECTOR -> {
                    Reg elements = elementsOf(def, start, size);
                    whole = elements == null ? whole : elements;
                }
                case G_CONCAT_VECTORS -> {
                    int partSize = def.type(1).size();
                    source = def.reg(1 + start / partSize);
                    start %= partSize;
                }
                case G_ANYEXT, G_ZEXT, G_SEXT -> source = def.type(1).isScalar() ? def.reg(1) : null;
                case G_INSERT -> {
                    int offset = (int) def.imm(3);
                    if (start + size <= offset || offset + def.type(2).size() <= start) {
                        reg = def.reg(1);
                        continue;
                    }
                    source = start >= offset ? def.reg(2) : null;
                    start -= offset;
                }
                default -> {}
            }
            reg = source != null && start + size <= source.type().size() ? source : null;
            whole = reg != null && reg.type().size() == size ? reg : whole;
        }
        return whole != null ? whole : piece;
    }

    /** Returns the elements that make up the bits: one as it is, several in a vector if that is legal. */
    private @Nullable Reg elementsOf(Instr vector, int start, int size) {
        LLT element = Kinds.of(vector, 1);
        if (start % element.size() != 0 || size % element.size() != 0) {
            return null;
        }
        int first = 1 + start / element.size();
        LLT type = element.withCount(size / element.size());
        if (!type.isVector() || type.plain() == vector.type(0)) {
            return vector.reg(type.isVector() ? 0 : first);
        }
        return b.isLegal(G_BUILD_VECTOR, type, element)
                ? b.replacing(vector).buildVector(type, vector.regs(first, first + type.count()))
                : null;
    }
}
