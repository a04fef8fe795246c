package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The integer ALU, by the part of a mnemonic between its unit and its type: {@code MIN} for {@code V_MIN_I16}. */
final class IntegerOperations {
    private static final Map<String, Function<Sources, Value>> TABLE = new HashMap<>();

    static {
        addLogic();
        addArithmetic();
        addShifts();
        addBits();
        addPacking();
    }

    private IntegerOperations() {}

    static @Nullable Function<Sources, Value> find(String stem) {
        return TABLE.get(stem);
    }

    private static void define(String stems, Function<Sources, Value> operation) {
        for (String stem : stems.split(" ", -1)) {
            TABLE.put(stem, operation);
        }
    }

    private static void addLogic() {
        define("MOV ACCVGPR_READ ACCVGPR_WRITE ACCVGPR_MOV", Sources::a);
        define("NOT", x -> x.a().not());
        define("AND", x -> x.a().and(x.b()));
        define("OR", x -> x.a().or(x.b()));
        define("XOR", x -> x.a().xor(x.b()));
        define("ANDN2", x -> x.a().and(x.b().not()));
        define("ORN2", x -> x.a().or(x.b().not()));
        define("NAND", x -> x.a().and(x.b()).not());
        define("NOR", x -> x.a().or(x.b()).not());
        define("XNOR", x -> x.a().xor(x.b()).not());
        define("OR3", x -> x.a().or(x.b()).or(x.c()));
        define("XOR3", x -> x.a().xor(x.b()).xor(x.c()));
        define("AND_OR", x -> x.a().and(x.b()).or(x.c()));
        define("BFI", x -> x.a().and(x.b()).or(x.a().not().and(x.c())));
        define("CNDMASK", x -> x.carryIn().select(x.b(), x.a()));
        define("CSELECT", x -> x.carryIn().select(x.a(), x.b()));
        define(
                "WQM",
                x -> Value.join(x.a().split(4).stream()
                        .map(quad -> quad.isZero().not().sext(4))
                        .toList()));
        define("BITOP3", x -> {
            Value result = Value.of(x.width(), 0);
            Value a = x.a();
            Value b = x.b();
            Value c = x.c();
            // The table has eight bits, and may be written as a negative number.
            long table = x.lane().instr().isGeneric()
                    ? Operands.number(x.lane(), 3)
                    : Sources.immediate(x.lane(), "bitop3", -1);
            for (int row : Wave.lanesIn(table & 0xFF)) {
                result = result.or(((row & 4) != 0 ? a : a.not())
                        .and((row & 2) != 0 ? b : b.not())
                        .and((row & 1) != 0 ? c : c.not()));
            }
            return result;
        });
    }

    private static Value sum(Sources x, boolean subtract, Value left, Value right, Value carry) {
        return fitted(x, Integers.exactSum(x.signed(), subtract, left, right, carry), left.width());
    }

    private static Value fitted(Sources x, Value exact, int width) {
        return x.withCarry(
                x.saturates() ? Integers.saturate(x.signed(), exact, width) : exact.low(width),
                Integers.overflows(x.signed(), exact, width));
    }

    /** Multiplies the low bits of two sources and adds a third, at the result's width. */
    private static Value multiplyAdd(Sources x, int factorBits, int width) {
        int exact = Math.max(2 * factorBits, width) + 2;
        Value product = Integers.exactProduct(x.signed(), factor(x, 0, factorBits), factor(x, 1, factorBits))
                .resize(x.signed(), exact);
        return fitted(x, product.add(x.at(2, width).resize(x.signed(), exact)), width);
    }

    private static Value factor(Sources x, int position, int bits) {
        return x.at(position, bits == 24 ? 32 : bits).low(bits);
    }

    private static Value product(Sources x) {
        return Integers.exactProduct(x.signed(), factor(x, 0, x.width()), factor(x, 1, x.width()));
    }

    private static void addArithmetic() {
        define("ADD ADD_CO ADD_NC", x -> sum(x, false, x.a(), x.b(), Value.FALSE));
        define("SUB SUB_CO SUB_NC", x -> sum(x, true, x.a(), x.b(), Value.FALSE));
        define("SUBREV SUBREV_CO", x -> sum(x, true, x.b(), x.a(), Value.FALSE));
        define("ADDC", x -> sum(x, false, x.a(), x.b(), x.carryIn()));
        define("SUBB", x -> sum(x, true, x.a(), x.b(), x.carryIn()));
        define("SUBBREV", x -> sum(x, true, x.b(), x.a(), x.carryIn()));
        define("ADD3", x -> x.a().add(x.b()).add(x.c()));
        define("XAD", x -> x.a().xor(x.b()).add(x.c()));
        define("ABS", x -> Integers.abs(x.a()));
        define("ABSDIFF", x -> Integers.abs(x.a().sub(x.b())));
        define("MUL MUL_LO", x -> x.a().mul(x.b()));
        define("MUL_HI", x -> product(x).extract(x.width(), x.width()));
        define("MUL_I32 MUL_U32", x -> fitted(x, product(x).resize(x.signed(), 2 * x.width() + 2), 32));
        define("MUL_I64 MUL_U64", x -> product(x).resize(x.signed(), 64));
        define("MUL_HI_I32 MUL_HI_U32", x -> product(x).resize(x.signed(), 64).extract(32, 32));
        define("MAD", x -> multiplyAdd(x, x.width(), x.width()));
        define("MAD_I32 MAD_U32", x -> multiplyAdd(x, x.width(), 32));
        define("MAD_U64 MAD_NC_U64 MAD_NC_I64", x -> multiplyAdd(x, 32, 64));
        // The carry is bit 64 of the exact signed sum.
        define(
                "MAD_I64",
                x -> x.withCarry(
                        multiplyAdd(x, 32, 64),
                        Integers.exactSum(true, false, product(x), x.at(2, 64), Value.FALSE)
                                .sign()));
        define("MIN", x -> x.withCarry(Integers.min(x.signed(), x.a(), x.b()), x.a().less(x.signed(), x.b())));
        define("MAX", x -> x.withCarry(Integers.max(x.signed(), x.a(), x.b()), x.b().less(x.signed(), x.a())));
        define("MIN3", x -> Integers.min(x.signed(), Integers.min(x.signed(), x.a(), x.b()), x.c()));
        define("MAX3", x -> Integers.max(x.signed(), Integers.max(x.signed(), x.a(), x.b()), x.c()));
        define("MINMAX", x -> Integers.max(x.signed(), Integers.min(x.signed(), x.a(), x.b()), x.c()));
        define("MAXMIN", x -> Integers.min(x.signed(), Integers.max(x.signed(), x.a(), x.b()), x.c()));
        define("ADD_MIN", x -> Integers.min(x.signed(), saturatedSum(x), x.c()));
        define("ADD_MAX", x -> Integers.max(x.signed(), saturatedSum(x), x.c()));
        define("MED3", x -> Integers.median(x.signed(), x.a(), x.b(), x.c()));
    }

    private static Value saturatedSum(Sources x) {
        return Integers.saturate(
                x.signed(), Integers.exactSum(x.signed(), false, x.a(), x.b(), Value.FALSE), x.width());
    }

    private static void addShifts() {
        define("LSHL", x -> x.a().shl(x.amount(1)));
        define("LSHR", x -> x.a().lshr(x.amount(1)));
        define("ASHR", x -> x.a().ashr(x.amount(1)));
        define("LSHLREV", x -> x.b().shl(x.amount(0)));
        define("LSHRREV", x -> x.b().lshr(x.amount(0)));
        define("ASHRREV", x -> x.b().ashr(x.amount(0)));
        define("LSHL_ADD", x -> x.a().shl(x.amount(1)).add(x.c()));
        define("ADD_LSHL", x -> x.a().add(x.b()).shl(x.amount(2)));
        define("LSHL_OR", x -> x.a().shl(x.amount(1)).or(x.c()));
        for (int bits = 1; bits <= 4; bits++) {
            Value amount = Value.of(8, bits);
            define(
                    "LSHL" + bits + "_ADD",
                    x -> fitted(x, x.a().zext(64).shl(amount).add(x.b().zext(64)), 32));
        }
        define("ALIGNBIT", x -> x.b().below(x.a()).lshr(x.amount(2)).low(32));
        define(
                "ALIGNBYTE",
                x -> x.b().below(x.a())
                        .lshr(Value.of(3, 0).below(x.amount(2).low(2)))
                        .low(32));
    }

    private static void addBits() {
        define(
                "BFE",
                x -> OpcodeKind.SALU.includes(x.lane().instr().opcode())
                        ? Integers.field(
                                x.signed(), x.a(), x.amount(1), x.at(1, 32).extract(16, 7))
                        : Integers.field(x.signed(), x.a(), x.amount(1), x.amount(2)));
        define("BFM", x -> Value.of(x.width(), -1).shl(x.amount(0)).not().shl(x.amount(1)));
        define(
                "BITREPLICATE_B64",
                x -> Value.join(x.a().split(1).stream().map(bit -> bit.sext(2)).toList()));
        define(
                "QUADMASK",
                x -> Value.join(x.a().split(4).stream()
                                .map(quad -> quad.isZero().not())
                                .toList())
                        .zext(x.width()));
        define("BREV BFREV", x -> Integers.reverse(x.a(), 1));
        define("BCNT1_I32", x -> Integers.countOnes(x.a(), 32));
        define("BCNT0_I32", x -> Integers.countOnes(x.a().not(), 32));
        define("BCNT_U32", x -> Integers.countOnes(x.a(), 32).add(x.b()));
        define("FFBL FF1_I32", x -> Integers.findFirstBit(false, x.a()));
        define("FF0_I32", x -> Integers.findFirstBit(false, x.a().not()));
        define(
                "FFBH FLBIT FLBIT_I32",
                x -> Integers.findFirstBit(
                        true, x.signed() ? x.a().xor(x.a().sign().sext(x.width())) : x.a()));
        define("SEXT_I32", x -> x.at(0, 32).low(x.width()).sext(32));
        define("CVT_I32 CVT_U32", x -> x.a().resize(x.signed(), 32));
        define("MBCNT_LO_U32", x -> lanesBelow(x, 0));
        define("MBCNT_HI_U32", x -> lanesBelow(x, 32));
    }

    private static Value lanesBelow(Sources x, int firstLane) {
        Value lower = Value.of(Bits.lowOnes(64, x.lane().index()).extract(firstLane, 32));
        return Integers.countOnes(x.a().and(lower), 32).add(x.b());
    }

    private static void addPacking() {
        for (String halves : List.of("LL", "LH", "HL", "HH")) {
            define(
                    "PACK_" + halves + "_B32",
                    x -> x.at(0, 32)
                            .extract(halves.charAt(0) == 'L' ? 0 : 16, 16)
                            .below(x.at(1, 32).extract(halves.charAt(1) == 'L' ? 0 : 16, 16)));
        }
        define(
                "CVT_PK_I16 CVT_PK_U16",
                x -> Integers.saturate(x.signed(), x.a().resize(x.signed(), 34), 16)
                        .below(Integers.saturate(x.signed(), x.b().resize(x.signed(), 34), 16)));
        define(
                "PERM",
                x -> Value.join(x.c().split(8).stream()
                        .map(selector -> permuted(x.b().below(x.a()), selector))
                        .toList()));
        for (int width : List.of(16, 32, 64)) {
            define("CVT_F" + width, x -> x.floats().integers().fromInteger(x.signed(), x.a(), width));
        }
        for (int index = 0; index < 4; index++) {
            int offset = 8 * index;
            define(
                    "CVT_F32_UBYTE" + index,
                    x -> x.floats().integers().fromInteger(false, x.a().extract(offset, 8), 32));
        }
    }

    /** Selectors 0 to 7 pick a byte, 8 to 11 the sign of a 16-bit half, 12 zero, and the rest all ones. */
    private static Value permuted(Value bytes, Value selector) {
        Value picked = bytes.lshr(Value.of(3, 0).below(selector.low(3))).low(8);
        Value sign = bytes.lshr(Value.of(4, 15).below(selector.low(2))).low(1).sext(8);
        return selector.isBelow(8)
                .select(
                        picked,
                        selector.isBelow(12)
                                .select(sign, selector.isBelow(13).not().sext(8)));
    }
}
