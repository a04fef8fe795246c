package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.AGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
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
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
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
import dev.gisel.selector.internal.amdgpu.ValueKinds;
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
            case G_ANYEXT -> anyExtensions(rows, gpu);
            case G_ZEXT -> {
                zeroExtensions(rows, gpu);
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

    private static PatternRow extension(PatternRows rows, String name, Banks bank, LLT to, LLT from) {
        return rows.row(name).result(bank, to).type(1, from);
    }

    private static void anyExtensions(PatternRows rows, Gpu gpu) {
        if (gpu.usesTrue16()) {
            extension(rows, "half-beside-undefined", VGPR, S32, S16)
                    .bank(1, VGPR)
                    .when("an integer", root -> !ValueKinds.isFloat(root.reg(1)))
                    .emit((root, out) -> besideUndefined(out, root.reg(0), root.reg(1)));
        }
        extension(rows, "half-to-pair", VGPR, S64, S16)
                .needs("16-bit-insts")
                .emit((root, out) -> Dwords.pair(out, root.reg(0), root.reg(1), Dwords.vector(out, 0)));
        extension(rows, "scalar-dword-beside-undefined", SGPR, S64, S32)
                .emit((root, out) ->
                        Dwords.pair(out, root.reg(0), root.reg(1), Dwords.undefined(out, Dwords.SREG_32_XM0)));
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

    private static void zeroExtensions(PatternRows rows, Gpu gpu) {
        Op scalarAnd = Op.of(gpu, "S_AND_B32");
        Op vectorAnd = Op.of(gpu, "V_AND_B32");
        extension(rows, "scalar-mask-half", SGPR, S32, S16)
                .emit((root, out) -> scalarAnd.emit(out, root.reg(0), Dwords.scalar(out, 0xFFFF), root.reg(1)));
        extension(rows, "scalar-dword-beside-zero", SGPR, S64, S32)
                .emit((root, out) -> Dwords.pair(out, root.reg(0), root.reg(1), scalarZero(out)));
        extension(rows, "scalar-half-beside-zero", SGPR, S64, S16).emit((root, out) -> {
            Reg high = scalarZero(out);
            Reg low = scalarAnd.emit(out, S32, root.reg(1), Dwords.scalar(out, 0xFFFF));
            Dwords.pair(out, root.reg(0), Dwords.part(out, Dwords.SGPR_32, low, null), high);
        });
        extension(rows, "vector-dword-beside-zero", VGPR, S64, S32)
                .emit((root, out) -> Dwords.pair(out, root.reg(0), root.reg(1), Dwords.vector(out, 0)));
        if (gpu.usesTrue16()) {
            extension(rows, "half-beside-zero", VGPR, S32, S16)
                    .emit((root, out) -> Dwords.halves(out, root.reg(0), root.reg(1), Constants.half(out, S16, 0)));
            extension(rows, "half-beside-zeros", VGPR, S64, S16).emit((root, out) -> {
                Reg high = Dwords.vector(out, 0);
                List<Reg> parts = List.of(out.constrain(root.reg(1)), Constants.half(out, S16, 0), high);
                out.sequence(out.constrain(root.reg(0)), parts, List.of(LO16, HI16, SUB1));
            });
        }
        extension(rows, "vector-mask-half", VGPR, S32, S16)
                .emit((root, out) -> vectorAnd.emit(out, root.reg(0), Dwords.scalar(out, 0xFFFF), root.reg(1)));

        extension(rows, "vector-half-beside-zero", VGPR, S64, S16).emit((root, out) -> {
            Reg high = Dwords.scalar(out, 0);
            Dwords.pair(out, root.reg(0), vectorAnd.emit(out, S32, Dwords.scalar(out, 0xFFFF), root.reg(1)), high);
        });
    }

    private static Reg scalarZero(InstrWriter out) {
        return out.derived(Dwords.S_MOV_B32).def(Dwords.SREG_32_XM0).imm(0).result();
    }

    private static void signExtensions(PatternRows rows, Gpu gpu) {
        Op extendHalf = Op.of(gpu, "S_SEXT_I32_I16");
        Op scalarShift = Op.of(gpu, "S_ASHR_I32");
        extension(rows, "scalar-dword-beside-sign", SGPR, S64, S32).emit((root, out) -> {
            Reg sign = Op.of(gpu, "S_ASHR_I32").args(A, Op.imm(31)).emit(out, S32, root.reg(1));
            Dwords.pair(out, root.reg(0), root.reg(1), Dwords.part(out, Dwords.SREG_32_XM0, sign, null));
        });
        extension(rows, "scalar-half-beside-sign", SGPR, S64, S16).emit((root, out) -> {
            Reg amount = Dwords.scalar(out, 31);
            Reg sign = scalarShift.emit(out, S32, extendHalf.emit(out, S32, root.reg(1)), amount);
            Reg high = Dwords.part(out, Dwords.SGPR_32, sign, null);
            Dwords.pair(out, root.reg(0), extendHalf.emit(out, Dwords.SCALAR_LOW_HALF, root.reg(1)), high);
        });
        extension(rows, "vector-dword-beside-sign", VGPR, S64, S32)
                .emit((root, out) -> Dwords.pair(out, root.reg(0), root.reg(1), vectorSign(out, gpu, root.reg(1))));
        extension(rows, "vector-half-beside-sign", VGPR, S64, S16).emit((root, out) -> {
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

    private static Reg vectorSign(InstrWriter out, Gpu gpu, Reg dword) {
        return Op.of(gpu, "V_ASHRREV_I32").args(Op.imm(31), A).emit(out, S32, dword);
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
