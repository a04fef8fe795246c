package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reading and writing a vector's element at an index that is the same for all lanes. */
final class DynamicIndexing implements Family {
    /** An index, with a constant part of it moved into the choice of the first register. */
    private record Index(Reg base, SubRegIndex start) {}

    /** The lengths, in elements, for which the indexing pseudos exist. */
    private static final int[] LENGTHS = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 32};

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_EXTRACT_VECTOR_ELT -> reads(rows);
            case G_INSERT_VECTOR_ELT -> writes(rows);
            default -> {}
        }
    }

    private static PatternRow indexed(PatternRows rows, String name, Banks bank, int index) {
        return rows.row(name)
                .bank(0, bank)
                .bank(1, bank)
                .bank(index, SGPR)
                .when("elements that can be indexed", root -> {
                    int size = root.type(1).elementSize();
                    return size == 32 || (size == 64 && bank == SGPR);
                });
    }

    private static void reads(PatternRows rows) {
        indexed(rows, "scalar-relative-read", SGPR, 2)
                .emit((root, out) ->
                        relativeRead(root, out, "S_MOVRELS_B" + root.type(0).size()));
        indexed(rows, "vector-indexed-read", VGPR, 2).emit((root, out) -> {
            if (!usesIndexMode(out)) {
                relativeRead(root, out, "V_MOVRELS_B32_e32");
                return;
            }
            Index index = index(root, 2, out);
            pseudo(root, out, "V_INDIRECT_REG_READ_GPR_IDX")
                    .use(index.base())
                    .imm(index.start().number())
                    .emitUnconstrained();
        });
    }

    private static void writes(PatternRows rows) {
        indexed(rows, "scalar-relative-write", SGPR, 3).emit((root, out) -> relativeWrite(root, out, "S"));
        indexed(rows, "vector-indexed-write", VGPR, 3).emit((root, out) -> {
            if (!usesIndexMode(out)) {
                relativeWrite(root, out, "V");
                return;
            }
            Index index = index(root, 3, out);
            pseudo(root, out, "V_INDIRECT_REG_WRITE_GPR_IDX")
                    .use(root.reg(2))
                    .use(index.base())
                    .imm(index.start().number())
                    .emitUnconstrained();
        });
    }

    /** GFX9 has only the index mode; GFX8 has both ways, and a flag chooses. */
    private static boolean usesIndexMode(InstrWriter out) {
        Gpu gpu = Gpu.of(out.root());
        return !gpu.has("movrel")
                || (gpu.has("vgpr-index-mode") && out.options().isOn("amdgpu-vgpr-index-mode"));
    }

    private static void relativeRead(Instr root, InstrWriter out, String opcode) {
        Index index = index(root, 2, out);
        setM0(root, out, index);
        out.plain(Opcodes.get(opcode))
                .def(root.reg(0))
                .add(Operand.use(root.reg(1), index.start()))
                .implicitUse(root.reg(1))
                .emitUnconstrained();
    }

    private static void relativeWrite(Instr root, InstrWriter out, String unit) {
        Index index = index(root, 3, out);
        setM0(root, out, index);
        Opcode opcode = shortestPseudo(root, out, unit + "_INDIRECT_REG_WRITE_MOVREL");
        int size = Objects.requireNonNull(Gpu.of(root).operandClass(opcode, 0)).size();
        RegClass tuple = Classes.of(Gpu.of(root), unit.equals("S") ? SGPR : VGPR, size);
        Reg vector = root.reg(1);
        // Some lengths of 64-bit elements have no pseudo, and go through a longer tuple.
        boolean fits = tuple.size() == vector.size();
        Instr write = out.plain(opcode)
                .def(fits ? root.reg(0) : tuple)
                .use(fits ? vector : lowDwords(out, tuple, vector, vector.size()))
                .use(root.reg(2))
                .imm(index.start().number())
                .emitUnconstrained();
        if (!fits) {
            lowDwords(out, root.reg(0), write.reg(0), vector.size());
        }
    }

    /** The hardware adds {@code m0} to the number of a 32-bit register, whatever the size of the move. */
    private static void setM0(Instr root, InstrWriter out, Index index) {
        Reg dwords = root.type(1).elementSize() == 32 || !root.function().corrects(Correction.SCALAR_ELEMENT_INDEX)
                ? index.base()
                : out.plain(Opcodes.get("S_LSHL_B32"))
                        .deadImplicitDefs()
                        .def()
                        .use(index.base())
                        .imm(1)
                        .result();
        out.copy(Registers.M0, dwords);
    }

    private static Reg lowDwords(InstrWriter out, Destination to, Reg from, int bits) {
        List<Reg> dwords = new ArrayList<>();
        List<SubRegIndex> places = new ArrayList<>();
        for (int dword = 0; dword < bits / 32; dword++) {
            places.add(SubRegs.dword(dword));
            dwords.add(out.copy(Dwords.classLike(from), from, SubRegs.dword(dword)));
        }
        return out.sequence(to, dwords, places);
    }

    private static Draft pseudo(Instr root, InstrWriter out, String stem) {
        return out.plain(shortestPseudo(root, out, stem)).def(root.reg(0)).use(root.reg(1));
    }

    private static Opcode shortestPseudo(Instr root, InstrWriter out, String stem) {
        LLT vector = root.type(1);
        for (int length : LENGTHS) {
            Opcode opcode = length < vector.count()
                    ? null
                    : Gpu.of(root).opcode(stem + "_B" + vector.elementSize() + "_V" + length);
            if (opcode != null) {
                return opcode;
            }
        }
        throw out.failure("a vector of type " + vector + " is too long to index");
    }

    /** Gives all operands their classes, and splits the index. */
    private static Index index(Instr root, int operand, InstrWriter out) {
        for (Reg reg : root.regs(0, operand + 1)) {
            out.constrain(reg);
        }
        int size = root.type(1).elementSize();
        Instr sum = Values.defThroughCopies(root.reg(operand));
        Bits offset = sum != null && (sum.is(G_ADD) || sum.is(G_OR)) ? Values.constant(sum.reg(2)) : null;
        if (sum != null
                && offset != null
                && offset.atMost(Integer.MAX_VALUE) < root.type(1).count()
                && (sum.is(G_ADD) || KnownBits.isZeroUnder(sum.reg(1), offset))) {
            return new Index(sum.reg(1), Objects.requireNonNull(SubRegs.at((int) offset.asSigned() * size, size)));
        }
        int constant =
                sum != null && sum.is(G_CONSTANT) ? sum.operand(1).intConstant().atMost(Integer.MAX_VALUE) : 0;
        boolean countsTwice = constant > 0
                && constant < root.type(1).count()
                && !root.function().corrects(Correction.INDEX_PLUS_CONSTANT);
        return new Index(
                root.reg(operand), Objects.requireNonNull(SubRegs.at(countsTwice ? constant * size : 0, size)));
    }
}
