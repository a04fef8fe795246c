package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.INSERT_SUBREG;
import static dev.gisel.gmir.internal.ir.Generic.REG_SEQUENCE;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values joined from, and split into, parts that registers have. */
final class SubRegisters implements Family {
    private static final int WIDEST_PART = 128;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_MERGE_VALUES, G_CONCAT_VECTORS, G_BUILD_VECTOR ->
                rows.row("register-sequence")
                        .when("parts of whole dwords", root -> root.type(1).size() % 32 == 0)
                        .emit(SubRegisters::merge);
            case G_UNMERGE_VALUES -> {
                rows.row("split-register")
                        .when("parts that the register has", root -> hasParts(root, gpu))
                        .emit(SubRegisters::unmerge);
                rows.row("split-as-if-by-halves")
                        .size(0, 16)
                        .onlyWithout(Correction.UNMERGED_HIGH_HALF)
                        .emit(SubRegisters::copyHalves);
                rows.row("split-by-shifts").size(0, 16).emit((root, out) -> unmergeHalves(root, out, gpu));
            }
            case G_EXTRACT ->
                rows.row("copy-of-part")
                        .when("a part of at most four dwords at a dword's start", root -> extracted(root) != null)
                        .emit(SubRegisters::extract);
            case G_INSERT ->
                rows.row("insert-part")
                        .when("a part of one to four dwords at a dword's start", root -> inserted(root) != null)
                        .emit(SubRegisters::insert);
            default -> {}
        }
    }

    private static SubRegIndex place(InstrWriter out, int offset, int size) {
        SubRegIndex index = SubRegs.at(offset, size);
        if (index == null) {
            throw out.failure("no register has a part of " + size + " bits at bit " + offset);
        }
        return index;
    }

    /** Narrows a register to the members of its class that have the part. */
    private static void requirePart(InstrWriter out, Reg reg, SubRegIndex index) {
        RegClass withPart = RegClasses.withPart(out.usualClass(reg), index);
        if (withPart == null) {
            throw out.failure("a register of class " + out.usualClass(reg) + " has no part " + index.name());
        }
        out.constrain(reg, withPart);
    }

    private static void merge(Instr root, InstrWriter out) {
        int size = root.type(1).size();
        out.constrain(root.reg(0));
        // A scalar tuple has no part that starts between two aligned ones.
        RegClass whole = out.usualClass(root.reg(0));
        if (!eachPart(root.operandCount() - 1, size, part -> RegClasses.withPart(whole, part) != null)
                && root.function().corrects(Correction.MORE_SELECTIONS)) {
            List<Reg> dwords = new ArrayList<>();
            root.sources().forEach(part -> dwords.addAll(dwordsOf(out, part, 0, size)));
            join(out, root.reg(0), dwords);
            return;
        }
        Draft sequence = out.plain(REG_SEQUENCE).def(root.reg(0));
        for (int index = 1; index < root.operandCount(); index++) {
            Operand part = root.operand(index);
            sequence.add(Operand.reg(out.constrain(part.reg()), part.flags() & Operand.UNDEF))
                    .add(Operand.of(place(out, (index - 1) * size, size)));
        }
        sequence.emit();
    }

    /** Only true 16-bit vector registers can be read by halves. */
    private static boolean hasParts(Instr unmerge, Gpu gpu) {
        int size = unmerge.type(0).size();
        if (size != 16) {
            return size % 32 == 0;
        }
        for (Reg reg : unmerge.regs(0, unmerge.operandCount())) {
            if (!gpu.usesTrue16() || Banks.of(reg) != VGPR) {
                return false;
            }
        }
        return true;
    }

    private static void unmerge(Instr root, InstrWriter out) {
        int count = root.defCount();
        int size = root.type(0).size();
        Reg whole = root.reg(count);
        boolean byDwords =
                !eachPart(count, size, part -> true) && root.function().corrects(Correction.MORE_SELECTIONS);
        for (int index = 0; index < count; index++) {
            if (byDwords) {
                join(out, out.constrain(root.reg(index)), dwordsOf(out, whole, index * size, size));
                continue;
            }
            SubRegIndex part = place(out, index * size, size);
            Reg result = out.constrain(root.reg(index));
            if (Banks.of(whole) == SGPR && RegClasses.withPart(out.usualClass(whole), part) == null) {
                gather(out, result, whole, part);
            } else {
                requirePart(out, whole, part);
                out.copy(result, whole, part);
            }
        }
    }

    /** Scalar tuples are aligned, so a part that starts between two of them is put together dword by dword. */
    private static void gather(InstrWriter out, Reg result, Reg whole, SubRegIndex part) {
        if (!out.root().function().corrects(Correction.MORE_SELECTIONS)) {
            out.copy(result, whole, part);
            throw out.llvmsFailure();
        }
        join(out, result, dwordsOf(out, whole, part.offset(), result.size()));
    }

    /** Whether each of so many parts has an index, which passes a test. */
    private static boolean eachPart(int count, int size, Predicate<SubRegIndex> test) {
        for (int index = 0; size > 32 && index < count; index++) {
            SubRegIndex part = SubRegs.at(index * size, size);
            if (part == null || !test.test(part)) {
                return false;
            }
        }
        return true;
    }

    private static List<Reg> dwordsOf(InstrWriter out, Reg whole, int offset, int size) {
        List<Reg> dwords = new ArrayList<>();
        RegClass dword = Classes.of(Gpu.of(out.root()), Objects.requireNonNull(Banks.of(whole)), 32);
        for (int bit = offset; bit < offset + size; bit += 32) {
            dwords.add(out.copy(dword, out.constrain(whole), SubRegs.dword(bit / 32)));
        }
        return dwords;
    }

    private static void join(InstrWriter out, Reg result, List<Reg> dwords) {
        out.sequence(
                result,
                dwords,
                IntStream.range(0, dwords.size()).mapToObj(SubRegs::dword).toList());
    }

    /** LLVM copies each half, and then drops the copies within one class without regard to the half. */
    private static void copyHalves(Instr root, InstrWriter out) {
        Reg whole = out.constrain(root.reg(root.defCount()));
        for (int index = 0; index < root.defCount(); index++) {
            out.copy(out.constrain(root.reg(index)), whole, whole.size() == 32 ? null : place(out, 16 * index, 16));
        }
    }

    private static void unmergeHalves(Instr root, InstrWriter out, Gpu gpu) {
        Reg whole = out.constrain(root.reg(root.defCount()));
        RegClass dwordClass = Dwords.classLike(whole);
        Reg dword = whole;
        for (int index = 0; index < root.defCount(); index++) {
            if (index % 2 == 0 && whole.size() > 32) {
                dword = out.copy(dwordClass, whole, SubRegs.dword(index / 2));
            }
            out.copy(
                    out.constrain(root.reg(index)),
                    index % 2 == 0 ? dword : Dwords.shiftHalfDown(out, gpu, dwordClass, dword));
        }
    }

    private static @Nullable SubRegIndex extracted(Instr extract) {
        int size = extract.type(0).size();
        return dwords(extract.imm(2), size == 16 ? 32 : size);
    }

    private static @Nullable SubRegIndex inserted(Instr insert) {
        return dwords(insert.imm(3), insert.type(2).size());
    }

    private static @Nullable SubRegIndex dwords(long offset, int size) {
        return offset % 32 == 0 && size % 32 == 0 && size <= WIDEST_PART ? SubRegs.at((int) offset, size) : null;
    }

    private static void extract(Instr root, InstrWriter out) {
        SubRegIndex part = Objects.requireNonNull(extracted(root));
        Reg result = out.constrain(root.reg(0));
        Reg whole = root.reg(1);
        if (whole.size() <= part.size()) {
            out.copy(result, out.constrain(whole));
        } else if (Banks.of(whole) == SGPR && RegClasses.withPart(out.usualClass(whole), part) == null) {
            gather(out, result, whole, part);
        } else {
            requirePart(out, whole, part);
            out.copy(result, whole, part);
        }
    }

    private static void insert(Instr root, InstrWriter out) {
        SubRegIndex part = Objects.requireNonNull(inserted(root));
        if (RegClasses.withPart(out.usualClass(root.reg(1)), part) == null
                && part.size() > 32
                && root.function().corrects(Correction.MORE_SELECTIONS)) {
            int end = part.offset() + part.size();
            List<Reg> dwords = dwordsOf(out, root.reg(1), 0, part.offset());
            dwords.addAll(dwordsOf(out, root.reg(2), 0, part.size()));
            dwords.addAll(dwordsOf(out, root.reg(1), end, root.type(1).size() - end));
            join(out, out.constrain(root.reg(0)), dwords);
            return;
        }
        requirePart(out, root.reg(1), part);
        out.plain(INSERT_SUBREG)
                .def(out.constrain(root.reg(0)))
                .use(root.reg(1))
                .use(out.constrain(root.reg(2)))
                .add(Operand.of(part))
                .emit();
    }
}
