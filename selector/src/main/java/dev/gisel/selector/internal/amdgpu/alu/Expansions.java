package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Legal instructions that fit no register or instruction. Each becomes generic ones on dwords, which are selected next. */
final class Expansions implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_TRUNC ->
                rows.row("low-parts-of-a-merge")
                        .when("a merge that no register holds", root -> isOversizedMerge(root.reg(1), gpu))
                        .beyondLlvm()
                        .emit((root, out) -> new Words(out).lowParts(root));
            case G_MERGE_VALUES ->
                rows.row("halves-in-pairs")
                        .type(1, S16)
                        .when("over two halves", root -> root.operandCount() > 3)
                        .beyondLlvm()
                        .emit((root, out) -> new Words(out).mergeHalves(root));
            case G_EXTRACT ->
                rows.row("part-by-shifts")
                        .when("scalars, and no place among the dwords", root -> isAskew(root, 0, 2))
                        .beyondLlvm()
                        .emit((root, out) -> new Words(out).extract(root));
            case G_INSERT ->
                rows.row("part-by-masks")
                        .when("scalars, and no place among the dwords", root -> isAskew(root, 2, 3))
                        .beyondLlvm()
                        .emit((root, out) -> new Words(out).insert(root));
            case G_ADD, G_SUB, G_MUL, G_SHL, G_LSHR, G_ASHR -> {
                // A combiner may make these after the legalizer.
                if (!gpu.has("16-bit-insts")) {
                    rows.row("half-in-a-dword")
                            .type(0, S16)
                            .when("on the vector unit", root -> Banks.of(root.reg(0)) == Banks.VGPR)
                            .beyondLlvm()
                            .emit((root, out) -> new Words(out).widen(root));
                }
            }
            default -> {}
        }
    }

    private static boolean isOversizedMerge(Reg reg, Gpu gpu) {
        Instr merge = reg.size() > 384 ? reg.def(G_MERGE_VALUES) : null;
        return merge != null && gpu.classFor(Banks.VGPR, reg.size()) == null;
    }

    private static boolean isAskew(Instr root, int part, int offset) {
        int size = root.type(part).size();
        boolean isLowHalf = size == 16 && root.is(G_EXTRACT);
        return root.type(1).isScalar()
                && root.type(1).size() % 32 == 0
                && root.type(part).isScalar()
                && (root.imm(offset) % 32 != 0 || (size % 32 != 0 && !isLowHalf) || size > 128);
    }

    /** Computes on dwords, on the bank of the root's result. */
    private static final class Words {
        private final Builder b;
        private final Bank bank;
        private final Destination dword;

        Words(InstrWriter out) {
            b = out.generic();
            bank = Objects.requireNonNull(Banks.of(out.root().reg(0)));
            dword = new Bank.Typed(bank, S32);
        }

        void lowParts(Instr trunc) {
            List<Reg> words = new ArrayList<>();
            for (Reg part : Objects.requireNonNull(trunc.reg(1).def()).sources()) {
                if (32 * words.size() < trunc.type(0).size()) {
                    words.addAll(split(part));
                }
            }
            join(trunc.reg(0), words);
        }

        void widen(Instr half) {
            Generic extension =
                    half.is(Generic.G_LSHR) ? Generic.G_ZEXT : half.is(Generic.G_ASHR) ? Generic.G_SEXT : G_ANYEXT;
            boolean shifts = half.is(Generic.G_SHL) || extension != G_ANYEXT;
            b.trunc(
                    half.reg(0),
                    b.emit(
                            half.opcode(),
                            dword,
                            b.emit(extension, dword, half.reg(1)),
                            b.extOrTrunc(shifts ? Generic.G_ZEXT : G_ANYEXT, dword, half.reg(2))));
        }

        void mergeHalves(Instr merge) {
            List<Reg> words = new ArrayList<>();
            for (int index = 1; index + 1 < merge.operandCount(); index += 2) {
                words.add(b.merge(dword, merge.reg(index), merge.reg(index + 1)));
            }
            join(merge.reg(0), words);
        }

        void extract(Instr extract) {
            List<Reg> whole = split(extract.reg(1));
            List<Reg> words = new ArrayList<>();
            for (int bit = 0; bit < extract.type(0).size(); bit += 32) {
                words.add(window(whole, (int) extract.imm(2) + bit));
            }
            join(extract.reg(0), words);
        }

        void insert(Instr insert) {
            int offset = (int) insert.imm(3);
            List<Reg> words = new ArrayList<>(split(insert.reg(1)));
            List<Reg> part = split(insert.reg(2));
            Bits replaced =
                    Bits.lowOnes(insert.type(0).size(), insert.type(2).size()).shl(offset);
            for (int index = 0; index < words.size(); index++) {
                Bits mask = replaced.extract(32 * index, 32);
                if (!mask.isZero()) {
                    Reg kept = b.and(dword, words.get(index), b.constant(dword, mask.not()));
                    Reg fresh = b.and(dword, window(part, 32 * index - offset), b.constant(dword, mask));
                    words.set(index, b.or(dword, kept, fresh));
                }
            }
            join(insert.reg(0), words);
        }

        /** Returns the 32 bits from an offset on, with zeros where there are no words. */
        private Reg window(List<Reg> words, int offset) {
            int first = Math.floorDiv(offset, 32);
            int shift = Math.floorMod(offset, 32);
            if (shift == 0) {
                return words.get(first);
            }
            Reg low = first < 0 ? null : b.lshr(dword, words.get(first), b.constant(dword, shift));
            if (low != null && first + 1 == words.size()) {
                return low;
            }
            Reg high = b.shl(dword, words.get(first + 1), b.constant(dword, 32 - shift));
            return low == null ? high : b.or(dword, low, high);
        }

        private Destination filling(int bits) {
            return new Bank.Typed(bank, LLT.scalar((bits + 31) / 32 * 32));
        }

        private List<Reg> split(Reg value) {
            // No pattern extends an odd size above a dword, but what it was cut from serves as well.
            Instr cut = value.size() > 32 && value.size() % 32 != 0 ? Values.defThroughCopies(value, G_TRUNC) : null;
            if (cut != null) {
                return split(cut.reg(1));
            }
            Reg here = Banks.of(value) == bank ? value : b.copy(new Bank.Typed(bank, value.type()), value);
            Reg filled = value.size() % 32 == 0 ? here : b.anyext(filling(value.size()), here);
            return filled.size() == 32 ? List.of(filled) : b.unmerge(dword, filled);
        }

        private void join(Reg result, List<Reg> words) {
            int count = (result.size() + 31) / 32;
            b.extOrTrunc(
                    G_ANYEXT,
                    result,
                    count == 1 ? words.get(0) : b.merge(filling(result.size()), words.subList(0, count)));
        }
    }
}
