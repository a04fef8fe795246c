package dev.gisel.gmir.internal.analysis;

import static dev.gisel.gmir.internal.ir.Generic.G_ABS;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_ALIGN;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_ZEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BITREVERSE;
import static dev.gisel.gmir.internal.ir.Generic.G_BSWAP;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_ICMP;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_PHI;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_SBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_SHUFFLE_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULO;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBO;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_UBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULO;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBO;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import org.jspecify.annotations.Nullable;

/** The known bits of the generic opcodes' results. */
final class GenericBits {
    private final Instr instr;
    private final int element;
    private final int width;
    private final BitQuery query;

    private GenericBits(Instr instr, int element, int width, BitQuery query) {
        this.instr = instr;
        this.element = element;
        this.width = width;
        this.query = query;
    }

    /** Returns null for an opcode that is left to the target. */
    static @Nullable KnownBits of(Instr instr, Reg result, int element, BitQuery query) {
        return new GenericBits(instr, element, result.type().elementSize(), query).of(result);
    }

    private @Nullable KnownBits of(Reg result) {
        return switch (instr.generic()) {
            case G_CONSTANT -> KnownBits.constant(instr.operand(1).intConstant().sextOrTrunc(width));
            case G_AND -> operand(1).and(operand(2));
            case G_OR -> operand(1).or(operand(2));
            case G_XOR -> operand(1).xor(operand(2));
            case G_ADD -> operand(1).add(operand(2));
            case G_SUB -> operand(1).sub(operand(2));
            case G_MUL -> operand(1).mul(operand(2));
            case G_PTR_ADD ->
                instr.function().target().isNonIntegral(result.type().addressSpace())
                        ? unknown()
                        : operand(1).add(operand(2).sextOrTrunc(width));
            case G_UMULH ->
                highHalf(operand(1).zextOrTrunc(2 * width), operand(2).zextOrTrunc(2 * width));
            case G_SMULH ->
                highHalf(operand(1).sextOrTrunc(2 * width), operand(2).sextOrTrunc(2 * width));
            case G_UMIN -> operand(1).umin(operand(2));
            case G_UMAX -> operand(1).umax(operand(2));
            case G_SMIN -> operand(1).smin(operand(2));
            case G_SMAX -> operand(1).smax(operand(2));
            case G_ABS ->
                absolute(operand(1))
                        .refinedBy(KnownBits.fitting(width, width + 1 - query.signBits(instr.reg(1), element)));
            case G_SHL, G_LSHR, G_ASHR -> shifted(instr.generic(), operand(1), operand(2));
            case G_UBFX, G_SBFX -> bitField();
            case G_ICMP, G_FCMP -> KnownBits.fitting(width, 1);
            case G_UADDO, G_SADDO ->
                result == instr.reg(1)
                        ? KnownBits.fitting(width, 1)
                        : operand(2).add(operand(3));
            case G_UADDE, G_SADDE ->
                result == instr.reg(1)
                        ? KnownBits.fitting(width, 1)
                        : operand(2)
                                .add(operand(3))
                                .add(operand(4).extract(0, 1).zextOrTrunc(width));
            case G_USUBO, G_USUBE, G_SSUBO, G_SSUBE, G_UMULO, G_SMULO ->
                KnownBits.fitting(width, result == instr.reg(1) ? 1 : width);
            case G_ZEXT, G_TRUNC, G_INTTOPTR, G_PTRTOINT -> operand(1).zextOrTrunc(width);
            case G_SEXT -> operand(1).sextOrTrunc(width);
            case G_ANYEXT -> operand(1).anyextOrTrunc(width);
            case G_SEXT_INREG, G_ASSERT_SEXT ->
                operand(1).extract(0, (int) instr.imm(2)).sextOrTrunc(width);
            case G_ASSERT_ZEXT -> operand(1).extract(0, (int) instr.imm(2)).zextOrTrunc(width);
            case G_ASSERT_ALIGN -> unknown().shl(Long.numberOfTrailingZeros(instr.imm(2) | 1L << 62));
            case G_LOAD, G_ZEXTLOAD, G_SEXTLOAD -> loaded();
            case G_BSWAP -> reversed(operand(1), Byte.SIZE);
            case G_BITREVERSE -> reversed(operand(1), 1);
            case G_CTPOP -> KnownBits.atMost(width, operand(1).maxUnsigned().countOnes());
            case G_CTLZ, G_CTLZ_ZERO_UNDEF ->
                instr.is(G_CTLZ) || instr.function().target().bits().boundsUndefinedCounts()
                        ? KnownBits.atMost(width, operand(1).ones().leadingZeros())
                        : unknown();
            case G_CTTZ, G_CTTZ_ZERO_UNDEF ->
                instr.function().release().isAtLeast(Release.LLVM_23)
                        ? KnownBits.atMost(width, operand(1).ones().trailingZeros())
                        : unknown();
            case G_MERGE_VALUES -> merged();
            case G_UNMERGE_VALUES -> {
                Reg whole = instr.reg(instr.defCount());
                yield whole.type().isVector() || result.type().isVector()
                        ? moved(result)
                        : query.bits(whole).extract(instr.results().indexOf(result) * width, width);
            }
            case G_SELECT, G_PHI, PHI, G_BUILD_VECTOR, G_CONCAT_VECTORS, G_EXTRACT_VECTOR_ELT, G_SHUFFLE_VECTOR ->
                moved(result);
            default -> null;
        };
    }

    private KnownBits operand(int index) {
        return query.bits(instr.reg(index), element);
    }

    private KnownBits unknown() {
        return KnownBits.unknown(width);
    }

    private KnownBits moved(Reg result) {
        KnownBits common = null;
        for (Elements.Source source : Elements.sources(instr, result, element)) {
            KnownBits known = query.bits(source.reg(), source.element());
            common = common == null ? known : common.either(known);
            if (common.isUnknown()) {
                break;
            }
        }
        return common == null ? unknown() : common;
    }

    private KnownBits highHalf(KnownBits left, KnownBits right) {
        return left.mul(right).extract(width, width);
    }

    private KnownBits absolute(KnownBits value) {
        KnownBits negated = KnownBits.constant(Bits.zero(width)).sub(value);
        return value.isNonNegative() ? value : value.isNegative() ? negated : value.either(negated);
    }

    // An amount of the width or more gives no defined value, so only the smaller ones count.
    private KnownBits shifted(Generic shift, KnownBits value, KnownBits amounts) {
        KnownBits common = null;
        int last = amounts.maxUnsigned().atMost(width - 1);
        for (int amount = amounts.ones().atMost(width); amount <= last; amount++) {
            if (amounts.allows(Bits.of(amounts.width(), amount))) {
                KnownBits known = shift == Generic.G_SHL
                        ? value.shl(amount)
                        : shift == Generic.G_LSHR ? value.lshr(amount) : value.ashr(amount);
                common = common == null ? known : common.either(known);
                if (common.isUnknown()) {
                    break;
                }
            }
        }
        return common == null ? unknown() : common;
    }

    private KnownBits bitField() {
        KnownBits field = shifted(Generic.G_LSHR, operand(1), operand(2));
        KnownBits sizes = operand(3);
        int least = sizes.ones().atMost(width);
        int most = sizes.maxUnsigned().atMost(width);
        if (instr.is(Generic.G_UBFX)) {
            return field.and(new KnownBits(Bits.highOnes(width, width - most), Bits.lowOnes(width, least)));
        }
        KnownBits low = field.extract(0, least);
        return least == most ? low.sextOrTrunc(width) : low.anyextOrTrunc(width);
    }

    private KnownBits loaded() {
        if (instr.memOperands().isEmpty() || !instr.memOperand().type().isValid()) {
            return unknown();
        }
        MemOperand access = instr.memOperand();
        if (instr.type(0).isVector() && !instr.is(Generic.G_LOAD)) {
            return unknown();
        }
        KnownBits stored = ValueRanges.bits(
                instr, instr.type(0).isVector() ? width : access.type().size());
        return instr.is(Generic.G_ZEXTLOAD)
                ? stored.zextOrTrunc(width)
                : instr.is(Generic.G_SEXTLOAD) ? stored.sextOrTrunc(width) : stored.anyextOrTrunc(width);
    }

    private KnownBits reversed(KnownBits value, int unit) {
        KnownBits result = KnownBits.constant(Bits.zero(width));
        for (int offset = 0; offset < width; offset += unit) {
            result = result.shl(unit).or(value.extract(offset, unit).zextOrTrunc(width));
        }
        return result;
    }

    private KnownBits merged() {
        instr.function().noteWork(instr.explicitCount(), instr.origin());
        return merged(1, instr.explicitCount()).zextOrTrunc(width);
    }

    /** By halves, so that thousands of parts do not each cost the whole width. */
    private KnownBits merged(int from, int to) {
        int part = instr.type(1).size();
        if (to - from == 1) {
            return operand(from).zextOrTrunc(part);
        }
        int middle = (from + to) / 2;
        int both = (to - from) * part;
        KnownBits high = merged(middle, to).zextOrTrunc(both).shl((middle - from) * part);
        return high.or(merged(from, middle).zextOrTrunc(both));
    }
}
