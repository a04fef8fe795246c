package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT_VECTOR_ELT;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.regbank.internal.RegBankSelect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads and writes of a vector's element at an index that is no constant. The hardware indexes dwords, by a scalar. */
public final class VectorIndexing {
    private final Instr instr;
    private final Reg vector;
    private final LLT type;
    private final BankBuilder builder;
    private final boolean scalar;
    /** By uniformity, LLVM takes the vector apart before the new element, and counts the index right. */
    private final boolean byUniformity;

    /** How many registers an element takes: the vector unit handles 64 bits as two dwords. */
    private final int pieces;

    private VectorIndexing(Instr instr, boolean byUniformity) {
        if (indexOf(instr).type() != S32) {
            throw RegBankSelect.cannotMap(
                    instr, "the index must be s32, not " + indexOf(instr).type(), "run the legalizer first");
        }
        this.instr = instr;
        this.byUniformity = byUniformity;
        vector = instr.reg(1);
        type = vector.type();
        scalar = Banks.of(instr.reg(0)) == SGPR;
        builder = BankBuilder.before(instr, scalar ? SGPR : VGPR);
        pieces = !scalar && type.elementSize() == 64 ? 2 : 1;
    }

    /** Whether a compare and a select for each element are better than the hardware's indexing. */
    public static boolean prefersSelects(Instr instr) {
        LLT type = instr.type(1);
        if (type.elementSize() < 32) {
            return type.size() > 64;
        }
        Gpu gpu = Gpu.of(instr);
        int length = type.count() * (1 + (type.elementSize() + 31) / 32);
        boolean canIndex = gpu.has("movrel") || gpu.has("vgpr-index-mode");
        boolean byMode = !gpu.has("movrel")
                || (gpu.has("vgpr-index-mode")
                        && RegBankSelect.optionsFor(instr).isOn("amdgpu-vgpr-index-mode"));
        return !canIndex || Banks.of(indexOf(instr)) != SGPR || length <= (byMode ? 16 : 15);
    }

    private static Reg indexOf(Instr instr) {
        return instr.reg(instr.explicitCount() - 1);
    }

    /** Returns a lowering in the order of {@code regbankselect}. */
    public static Consumer<Instr> inOrder(Consumer<VectorIndexing> steps) {
        return instr -> steps.accept(new VectorIndexing(instr, false));
    }

    public static Consumer<Instr> byUniformity(Consumer<VectorIndexing> steps) {
        return instr -> steps.accept(new VectorIndexing(instr, true));
    }

    /** Selects among the elements on the vector unit, and takes each apart only when its turn comes. */
    public void selectWholeElement() {
        if (pieces == 1) {
            selectElement();
            return;
        }
        List<Reg> elements = builder.unmerge(type.element(), vector);
        List<Reg> chosen = builder.halves(VGPR, elements.get(0));
        for (int position = 1; position < elements.size(); position++) {
            Reg isThis = isAt(indexOf(instr), position, SGPR.of(Kinds.of(indexOf(instr))));
            List<Reg> candidate = builder.halves(VGPR, elements.get(position));
            chosen = List.of(
                    builder.select(S32, isThis, candidate.get(0), chosen.get(0)),
                    builder.select(S32, isThis, candidate.get(1), chosen.get(1)));
        }
        Halves.replace(instr, builder, chosen.get(0), chosen.get(1));
    }

    /** Reads a 64-bit element as two dwords. */
    public void extractPair() {
        Reg dwords = builder.bitcast(dwordsType(), vector);
        List<Reg> indices = dwordIndices();
        Reg low = builder.emit(G_EXTRACT_VECTOR_ELT, Types.I32, dwords, indices.get(0));
        Halves.replace(instr, builder, low, builder.emit(G_EXTRACT_VECTOR_ELT, Types.I32, dwords, indices.get(1)));
    }

    /** Writes a 64-bit element as two dwords. */
    public void insertPair() {
        List<Reg> element = byUniformity ? null : insertedPieces();
        Reg dwords = builder.bitcast(dwordsType(), vector);
        element = element == null ? insertedPieces() : element;
        List<Reg> indices = dwordIndices();
        for (int half = 0; half < 2; half++) {
            dwords = builder.emit(G_INSERT_VECTOR_ELT, dwords.type(), dwords, element.get(half), indices.get(half));
        }
        builder.bitcast(instr.reg(0), dwords);
        instr.erase();
    }

    private LLT dwordsType() {
        return LLT.vector(type.size() / 32, Types.ANY32);
    }

    private List<Reg> dwordIndices() {
        Reg one = builder.constant(SGPR.of(S32), 1);
        Reg low = builder.shl(SGPR.of(S32), countedIndex(), one);
        return List.of(low, builder.add(SGPR.of(S32), low, one));
    }

    private Reg countedIndex() {
        Instr sum = Values.defThroughCopies(indexOf(instr), G_ADD);
        Bits constant = sum == null ? null : Values.constant(sum.reg(2));
        return sum == null
                        || byUniformity
                        || constant == null
                        || constant.isZero()
                        || instr.function().corrects(Correction.INDEX_PLUS_CONSTANT)
                ? indexOf(instr)
                : sum.reg(1);
    }

    private List<Reg> insertedPieces() {
        return pieces == 1 ? List.of(instr.reg(2)) : Halves.halvesInPlace(builder, instr.reg(2));
    }

    private List<Reg> vectorPieces() {
        return new ArrayList<>(builder.unmerge(pieces == 1 ? type.element() : Types.I32, vector));
    }

    private Reg isAt(Reg index, int position, Destination counter) {
        return builder.compare(Comparison.EQ, scalar ? S32 : Types.ANY1, index, builder.constant(counter, position));
    }

    public void selectElement() {
        Reg index = builder.moved(indexOf(instr));
        List<Reg> all = vectorPieces();
        List<Reg> chosen = new ArrayList<>(all.subList(0, pieces));
        for (int position = 1; position < type.count(); position++) {
            Reg isThis = isAt(index, position, SGPR.of(Kinds.of(index)));
            for (int piece = 0; piece < pieces; piece++) {
                Reg candidate = all.get(position * pieces + piece);
                chosen.set(piece, builder.select(candidate.type(), isThis, candidate, chosen.get(piece)));
            }
        }
        if (pieces == 1) {
            builder.copy(instr.reg(0), chosen.get(0));
        } else {
            builder.merge(instr.reg(0), builder.copy(S32, chosen.get(0)), builder.copy(S32, chosen.get(1)));
        }
        instr.erase();
    }

    public void selectEveryElement() {
        List<Reg> element = byUniformity ? null : insertedPieces();
        Reg index = builder.moved(indexOf(instr));
        List<Reg> all = vectorPieces();
        element = element == null ? insertedPieces() : element;
        for (int position = 0; position < type.count(); position++) {
            Reg isThis = isAt(index, position, (pieces > 1 && byUniformity ? VGPR : SGPR).of(S32));
            for (int piece = 0; piece < pieces; piece++) {
                int at = position * pieces + piece;
                all.set(at, builder.select(all.get(at).type(), isThis, builder.moved(element.get(piece)), all.get(at)));
            }
        }
        if (pieces == 1) {
            builder.buildVector(instr.reg(0), all);
        } else {
            builder.bitcast(instr.reg(0), builder.buildVector(dwordsType(), all));
        }
        instr.erase();
    }
}
