package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.AGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.HI16;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.LO16;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.REG_SEQUENCE;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;
import java.util.Objects;

/** Integer extensions and truncations. */
final class Extensions implements Family {
    private static final int WIDEST_INLINE_MASK = 6;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_TRUNC -> {
                rows.row("low-bit-to-lane-mask")
                        .when("a lane mask as its result", BooleanKinds::startedAsLaneMask)
                        .onlyWith(Correction.SCALAR_BOOLEAN)
                        .emit(Extensions::truncateToLaneMask);
                rows.row("copy-of-low-part")
                        .when("a scalar", root -> root.type(0).isScalar())
                        .emit(Extensions::truncate);
            }
            case G_ANYEXT -> anyExtensions(rows);
            case G_ZEXT -> {
                zeroExtensions(rows);
                bitFields(rows, gpu, false);
            }
            case G_SEXT, G_SEXT_INREG -> {
                signExtensions(rows, gpu);
                bitFields(rows, gpu, true);
            }
            default -> {}
        }
    }

    private static void truncateToLaneMask(Instr root, InstrWriter out) {
        Builder builder = out.generic();
        Banks bank = Objects.requireNonNull(Banks.of(root.reg(1)));
        builder.copy(root.reg(0), builder.trunc(bank.of(S1), root.reg(1)));
    }

    private static void truncate(Instr root, InstrWriter out) {
        Reg result = root.reg(0);
        Reg source = root.reg(1);
        RegClass from = out.usualClass(source);
        if (result.regClass() == null && result.bank() == VCC) {
            result.setBank(Banks.of(source));
        }
        RegClass to = out.usualClass(result);
        SubRegIndex part = from.size() > Math.max(32, to.size())
                ? SubRegs.at(0, Math.max(32, to.size()))
                : from == Classes.VGPR_32 && to.size() == 16 ? LO16 : null;
        RegClass withPart = part == null ? from : RegClasses.withPart(from, part);
        if (withPart == null) {
            throw out.failure("a register of class " + from + " has no low part of " + to.size() + " bits");
        }
        out.constrain(source, withPart);
        out.constrain(result, to);
        out.keepRoot().setOpcode(COPY);
        root.operand(1).setSubReg(part);
    }

    private static PatternRow halfToPair(PatternRows rows, String name) {
        return rows.row(name).result(VGPR, S64).type(1, S16);
    }

    private static void anyExtensions(PatternRows rows) {
        rows.row("copy").when(Widths.fitsDword(0)).emit((root, out) -> {
            out.constrain(root.reg(0));
            out.constrain(root.reg(1));
            out.keepRoot().setOpcode(COPY);
        });
        rows.row("dword-beside-undefined")
                .type(0, S64)
                .when(Widths.fitsDword(1))
                .emit((root, out) -> {
                    Reg low = out.constrain(root.reg(1));
                    Reg high = Dwords.undefined(out, Dwords.classLike(low));
                    out.sequence(out.constrain(root.reg(0)), List.of(low, high), List.of(SUB0, SUB1));
                });
    }

    private static Reg besideUndefined(InstrWriter out, Destination result, Reg half) {
        return Dwords.halves(out, result, half, Dwords.undefined(out, Classes.VGPR_16));
    }

    private static void zeroExtensions(PatternRows rows) {
        halfToPair(rows, "half-beside-zeros").needs("real-true16").emit((root, out) -> {
            Reg high = Dwords.vector(out, 0);
            List<Reg> parts = List.of(out.constrain(root.reg(1)), Constants.half(out, S16, 0), high);
            out.sequence(out.constrain(root.reg(0)), parts, List.of(LO16, HI16, SUB1));
        });
    }

    private static void signExtensions(PatternRows rows, Gpu gpu) {
        halfToPair(rows, "vector-half-beside-sign").emit((root, out) -> {
            Reg half = asDword(out, root.reg(1));
            Reg extended = extendHalfByRegisters(out, gpu, half);
            Reg sign = Op.of(gpu, "V_ASHRREV_I32_e32").emit(out, S32, Dwords.scalar(out, 31), extended);
            Dwords.pair(out, root.reg(0), extendHalfByRegisters(out, gpu, half), sign);
        });
    }

    private static Reg extendHalfByRegisters(InstrWriter out, Gpu gpu, Reg half) {
        Reg width = Dwords.scalar(out, 16);
        return Op.of(gpu, "V_BFE_I32").emit(out, S32, half, Dwords.scalar(out, 0), width);
    }

    /** Returns the value in a register that a 32-bit instruction can read. */
    private static Reg asDword(InstrWriter out, Reg reg) {

        boolean takesAnyClass = reg.type() != S16 && reg.regClass() == null;
        return out.usualClass(reg).size() == 16 && !takesAnyClass ? besideUndefined(out, Classes.VGPR_32, reg) : reg;
    }

    private static int sourceWidth(Instr root) {
        return root.is(G_SEXT_INREG) ? (int) root.imm(2) : root.type(1).size();
    }

    /** A boolean that is being extended is a value, whatever class it was given meanwhile. */
    private static boolean readsScalar(Instr root) {
        Reg source = root.reg(1);
        return source.bank() != VCC && Banks.of(source) != VGPR && Banks.of(source) != AGPR;
    }

    private static void bitFields(PatternRows rows, Gpu gpu, boolean signed) {
        rows.row("vector-bit-field")
                .bank(1, VGPR)
                .when(Widths.fitsDword(0))
                .emit((root, out) -> vectorField(root, out, gpu, signed));
        rows.row("scalar-bit-field")
                .when("a source on the sgpr bank", Extensions::readsScalar)
                .when(Widths.fitsDword(0))
                .emit((root, out) -> scalarField(root, out, gpu, signed));
        rows.row("scalar-bit-field-64")
                .type(0, S64)
                .when("a source on the sgpr bank", Extensions::readsScalar)
                .emit((root, out) -> wideScalarField(root, out, signed));
    }

    private static void vectorField(Instr root, InstrWriter out, Gpu gpu, boolean signed) {
        int width = sourceWidth(root);
        Reg source = asDword(out, root.reg(1));
        boolean toHalf = out.usualClass(root.reg(0)).size() == 16;
        Destination result = toHalf ? Classes.VGPR_32 : root.reg(0);
        Draft field = signed || width > WIDEST_INLINE_MASK
                ? out.plain(Op.code(gpu, signed ? "V_BFE_I32" : "V_BFE_U32"))
                        .def(result)
                        .use(source)
                        .imm(0)
                        .imm(width)
                : out.plain(Opcodes.get("V_AND_B32_e32"))
                        .def(result)
                        .imm((1L << width) - 1)
                        .use(source);
        Reg dword = field.result();
        if (toHalf) {
            Dwords.part(out, root.reg(0), dword, LO16);
        }
    }

    private static void scalarField(Instr root, InstrWriter out, Gpu gpu, boolean signed) {
        int width = sourceWidth(root);
        Reg source = out.constrain(root.reg(1), Classes.SREG_32);
        if (signed && root.type(0) == S32 && (width == 8 || width == 16)) {
            Op.of(gpu, "S_SEXT_I32_I" + width).emit(out, root.reg(0), source);
        } else if (!signed && width <= WIDEST_INLINE_MASK) {
            out.plain(Opcodes.get("S_AND_B32"))
                    .deadImplicitDefs()
                    .def(root.reg(0))
                    .use(source)
                    .imm((1L << width) - 1)
                    .emit();
        } else {
            out.plain(Opcodes.get(signed ? "S_BFE_I32" : "S_BFE_U32"))
                    .def(root.reg(0))
                    .use(source)
                    .imm(width << 16)
                    .emit();
        }
    }

    private static void wideScalarField(Instr root, InstrWriter out, boolean signed) {
        int width = sourceWidth(root);
        Reg source = out.constrain(root.reg(1));
        Operand low = Operand.use(source, source.size() > 32 ? SUB0 : null);
        if (width == 32) {
            Reg sign = out.plain(Opcodes.get("S_ASHR_I32"))
                    .deadImplicitDefs()
                    .def()
                    .add(low.copy())
                    .imm(31)
                    .result();
            widen(out, out.constrain(root.reg(0)), low, sign);
            return;
        }
        Reg wide = width > 32 && root.function().corrects(Correction.WIDE_SIGN_EXTENSION)
                ? source
                : widen(
                        out,
                        Classes.SREG_64,
                        low,
                        out.plain(IMPLICIT_DEF).def(Classes.SREG_32).result());
        out.plain(Opcodes.get(signed ? "S_BFE_I64" : "S_BFE_U64"))
                .def(root.reg(0))
                .use(wide)
                .imm(width << 16)
                .emit();
    }

    private static Reg widen(InstrWriter out, Destination result, Operand low, Reg high) {
        return out.plain(REG_SEQUENCE)
                .def(result)
                .add(low)
                .add(Operand.of(SUB0))
                .use(high)
                .add(Operand.of(SUB1))
                .result();
    }
}
