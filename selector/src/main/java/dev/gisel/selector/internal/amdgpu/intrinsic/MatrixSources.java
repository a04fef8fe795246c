package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;
import static dev.gisel.selector.internal.amdgpu.Classes.VGPR_32;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.InlineConstants;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sources of matrix instructions. A modifier folds only if every element has it. */
final class MatrixSources {
    static final Argument PLAIN = (call, value) -> call.matrixSource(value.reg(), 0);

    /** An operand that is no numbered source: the first register still open. */
    static final Argument POSITIONAL = (call, value) -> call.draft().use(value.reg());

    /** Halves that may all be negated. */
    static final Argument NEGATABLE = (call, value) -> {
        List<Reg> negated = unwrap(parts(value.reg(), G_CONCAT_VECTORS), G_FNEG);
        if (negated.isEmpty()) {
            call.matrixSource(value.reg(), 0);
        } else {
            call.matrixSource(join(call, negated), Source.NEG | Source.NEG_HIGH);
        }
    };

    /** Negated factors are joined twice before an addend in registers, as LLVM joins them, and the first go unread. */
    static final Argument SPARE_FACTORS = (call, first) -> {
        for (int index = first.index();
                index <= first.index() + 1 && call.draft().opcode().name().endsWith("_twoaddr");
                index++) {
            List<Reg> negated = unwrap(parts(first.instr().reg(index), G_CONCAT_VECTORS), G_FNEG);
            if (!negated.isEmpty()) {
                join(call, negated);
            }
        }
    };

    /** An immediate whose two bits negate the addend and take its absolute value. */
    static final Argument ADDEND_MODIFIERS =
            (call, value) -> call.modify(2, (int) value.imm() & (Source.NEG | Source.ABS));

    /** The positions of a sparse matrix's elements. The instruction can take them from a higher part of the register. */
    static final Argument SPARSE_INDEX = (call, value) -> {
        Draft draft = call.draft();
        Reg index = Values.throughCopies(value.reg());
        Instr shift = index.def(G_LSHR);
        Bits amount = shift == null || shift.type(1) != S32 ? null : Values.constant(shift.reg(2));
        int bits = draft.has("index_key_8bit") ? 8 : 16;
        String key = "index_key_" + bits + "bit";
        if (shift != null
                && amount != null
                && draft.has(key)
                && amount.atMost(32) % bits == 0
                && amount.atMost(32) < 32) {
            draft.set("src2", shift.reg(1)).set(key, amount.atMost(32) / bits);
        } else if (draft.has("index_key_32bit")) {
            Instr split = highDwordSplit(index);
            draft.set("src2", split == null ? asPair(call, value.reg()) : split.reg(2))
                    .set("index_key_32bit", split == null ? 0 : 1);
        } else {
            draft.set("src2", value.reg()).set(key, 0);
        }
    };

    private MatrixSources() {}

    private static Reg asPair(Call call, Reg index) {
        return index.type().size() == 64
                ? index
                : join(
                        call,
                        List.of(
                                index,
                                call.draft()
                                        .writer()
                                        .plain(IMPLICIT_DEF)
                                        .def(VGPR_32)
                                        .result()));
    }

    private static @Nullable Instr highDwordSplit(Reg index) {
        Instr merge = index.def(G_MERGE_VALUES);
        Reg low = merge == null ? index : Values.throughCopies(merge.reg(1));
        Instr split = low.def(G_UNMERGE_VALUES);
        return split != null && split.defCount() == 2 && split.reg(1) == low ? split : null;
    }

    static Argument addend(String intrinsic, boolean foldsModifiers) {
        return (call, value) -> {
            Long constant = inlineAddend(intrinsic, value.reg());
            if (constant != null) {
                call.inlineSource(constant, Source.HIGH_FROM_HIGH);
                return;
            }
            Generic joining = intrinsic.startsWith("wmma.f32.") ? G_BUILD_VECTOR : G_CONCAT_VECTORS;
            boolean folds = foldsModifiers && intrinsic.startsWith("wmma.f");
            List<Reg> parts = folds ? parts(value.reg(), joining) : List.of();
            List<Reg> negated = unwrap(parts, G_FNEG);
            List<Reg> absolute = unwrap(negated.isEmpty() ? parts : negated, G_FABS);
            int modifiers = (negated.isEmpty() ? 0 : Source.NEG) | (absolute.isEmpty() ? 0 : Source.ABS);
            call.matrixSource(
                    modifiers == 0 ? value.reg() : join(call, absolute.isEmpty() ? negated : absolute), modifiers);
        };
    }

    /** Returns the bits of every element, if they are one constant that an operand can hold. */
    static @Nullable Long inlineAddend(String intrinsic, Reg addend) {
        Bits constant = splat(addend);
        if (constant == null) {
            return null;
        }
        Gpu gpu = Gpu.of(Objects.requireNonNull(addend.def()));
        boolean isInteger = InlineConstants.isSmallInteger(constant.asSigned());
        boolean fits = intrinsic.startsWith("wmma.bf16.") ? isInteger : InlineConstants.fits(gpu, constant);
        return fits ? constant.asSigned() : null;
    }

    private static @Nullable Bits splat(Reg vector) {
        Instr def = Values.defThroughCopies(vector);
        if (def == null || !(def.is(G_BUILD_VECTOR) || def.is(G_CONCAT_VECTORS))) {
            return null;
        }
        Bits common = null;
        for (Reg part : def.sources()) {
            Bits constant = part.type().isVector() ? splat(part) : Values.anyConstant(part);
            if (constant == null || (common != null && !common.equals(constant))) {
                return null;
            }
            common = constant;
        }
        return common;
    }

    private static List<Reg> parts(Reg vector, Generic joining) {
        Instr def = vector.def(joining);
        return def == null ? List.of() : def.sources();
    }

    /** Returns the source of each part if all come from this opcode, and else nothing. */
    private static List<Reg> unwrap(List<Reg> parts, Generic opcode) {
        List<Reg> sources = new ArrayList<>();
        for (Reg part : parts) {
            Instr def = part.def(opcode);
            if (def == null || part.type().size() != 32) {
                return List.of();
            }
            sources.add(def.reg(1));
        }
        return sources;
    }

    private static Reg join(Call call, List<Reg> dwords) {
        List<SubRegIndex> places = new ArrayList<>();
        for (int index = 0; index < dwords.size(); index++) {
            places.add(SubRegs.dword(index));
        }
        return call.draft().writer().sequence(Classes.of(call.gpu(), VGPR, 32 * dwords.size()), dwords, places);
    }
}
