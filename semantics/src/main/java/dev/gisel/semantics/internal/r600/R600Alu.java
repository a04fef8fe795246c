package dev.gisel.semantics.internal.r600;

import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.r600.R600Facts;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Ieee;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Lane;
import dev.gisel.semantics.internal.wave.Meaning;
import dev.gisel.semantics.internal.wave.Wave;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What Evergreen's ALU instructions compute. Where accounts of the hardware differ, the result is undefined. */
final class R600Alu {
    private record Sources(Wave wave, Floats floats, List<Value> values) {
        Value a() {
            return values.get(0);
        }

        Value b() {
            return values.get(1);
        }

        Value c() {
            return values.get(2);
        }

        Value undefinedIf(Value condition, Value result) {
            Value holds = condition.plain();
            return holds.isConcrete() && result.isConcrete()
                    ? result.undefinedIf(holds.isTrue())
                    : holds.select(wave.undefined(32), result);
        }
    }

    /** @param readsFloats whether its sources have modifiers */
    private record Operation(boolean readsFloats, Function<Sources, Value> result) {}

    private static final Map<String, Operation> TABLE = new HashMap<>();

    static {
        integer("ADD_INT", x -> x.a().add(x.b()));
        integer("SUB_INT", x -> x.a().sub(x.b()));
        integer("ADDC_UINT", x -> x.a().zext(33).add(x.b().zext(33)).sign().zext(32));
        integer("SUBB_UINT", x -> x.a().less(false, x.b()).zext(32));
        integer("MULLO_INT_eg", x -> x.a().mul(x.b()));
        integer("MULLO_UINT_eg", x -> x.a().mul(x.b()));
        integer("AND_INT", x -> x.a().and(x.b()));
        integer("OR_INT", x -> x.a().or(x.b()));
        integer("XOR_INT", x -> x.a().xor(x.b()));
        integer("NOT_INT", x -> x.a().not());
        integer("LSHL_eg", x -> shifted(x, x.a().shl(fiveBits(x.b()))));
        integer("LSHR_eg", x -> shifted(x, x.a().lshr(fiveBits(x.b()))));
        integer("ASHR_eg", x -> shifted(x, x.a().ashr(fiveBits(x.b()))));
        integer(
                "BIT_ALIGN_INT_eg",
                x -> x.b().below(x.a()).lshr(fiveBits(x.c())).low(32));
        integer("BFI_INT_eg", x -> x.a().and(x.b()).or(x.a().not().and(x.c())));
        integer("BCNT_INT", x -> Integers.countOnes(x.a(), 32));
        integer("FFBH_UINT", x -> Integers.findFirstBit(true, x.a()));
        integer("FFBL_INT", x -> Integers.findFirstBit(false, x.a()));
        integer("SETE_INT", x -> x.a().eq(x.b()).sext(32));
        integer("SETNE_INT", x -> x.a().ne(x.b()).sext(32));
        integer("CNDE_INT", x -> x.a().isZero().select(x.b(), x.c()));
        integer("CNDGT_INT", x -> x.a().like(0).less(true, x.a()).select(x.b(), x.c()));
        integer("CNDGE_INT", x -> x.a().sign().select(x.c(), x.b()));
        for (boolean signed : List.of(false, true)) {
            String type = signed ? "INT" : "UINT";
            integer(
                    "MULHI_" + type + "_eg",
                    x -> Integers.exactProduct(signed, x.a(), x.b()).extract(32, 32));
            integer("MIN_" + type, x -> Integers.min(signed, x.a(), x.b()));
            integer("MAX_" + type, x -> Integers.max(signed, x.a(), x.b()));
            integer("SETGT_" + type, x -> x.b().less(signed, x.a()).sext(32));
            integer("SETGE_" + type, x -> x.a().less(signed, x.b()).not().sext(32));
            integer("BFE_" + type + "_eg", x -> Integers.field(signed, x.a(), fiveBits(x.b()), fiveBits(x.c())));
            integer(type + "_TO_FLT_eg", x -> x.floats.integers().fromInteger(signed, x.a(), 32));
            floating("FLT_TO_" + type + "_eg", x -> toInteger(signed, x));
        }
        integer("FLT16_TO_FLT32", x -> x.floats.convert(32, x.a().low(16)));
        floating("MOV", Sources::a);
        floating("ADD", x -> x.floats.add(x.a(), x.b()));
        floating("MUL_IEEE", x -> x.floats.mul(x.a(), x.b()));
        floating("MULADD_IEEE_eg", x -> x.floats.mad(x.a(), x.b(), x.c()));
        floating("FMA_eg", x -> x.floats.fma(x.a(), x.b(), x.c()));
        floating("MIN_DX10", x -> extreme(false, x));
        floating("MAX_DX10", x -> extreme(true, x));
        Map.of("FLOOR", Ieee.FLOOR, "CEIL", Ieee.CEILING, "TRUNC", Ieee.TRUNCATE, "RNDNE", Ieee.ROUND_EVEN)
                .forEach((name, formula) -> floating(name, x -> x.floats.compute(32, formula, x.a())));
        Map.of("E", Comparison.F_OEQ, "NE", Comparison.F_UNE, "GT", Comparison.F_OGT, "GE", Comparison.F_OGE)
                .forEach((name, test) -> floating(
                        "SET" + name + "_DX10",
                        x -> x.floats.order().compare(test, x.a(), x.b()).sext(32)));
    }

    private R600Alu() {}

    private static void integer(String name, Function<Sources, Value> result) {
        TABLE.put(name, new Operation(false, result));
    }

    private static void floating(String name, Function<Sources, Value> result) {
        TABLE.put(name, new Operation(true, result));
    }

    private static Value fiveBits(Value amount) {
        return amount.low(5).zext(32);
    }

    private static Value shifted(Sources x, Value result) {
        return x.undefinedIf(x.b().isBelow(32).not(), result);
    }

    private static Value extreme(boolean max, Sources x) {
        Value result = x.floats.order().minOrMax(max, Value.FALSE, x.a(), x.b());
        Value areOpposedZeros = x.floats
                .bitsOf(x.a())
                .isZero()
                .and(x.floats.bitsOf(x.b()).isZero())
                .and(x.a().ne(x.b()));
        return x.floats.eitherSignIf(areOpposedZeros, result);
    }

    /** Only a whole number that fits has a sure result, since a fraction may be cut off or rounded. */
    private static Value toInteger(boolean signed, Sources x) {
        Value exponent = x.a().extract(23, 8).zext(32);
        Value fraction = exponent.isBelow(127)
                .select(x.a().like(Integer.MAX_VALUE), x.a().like(0x7fffff).lshr(exponent.sub(exponent.like(127))));
        Value whole = x.floats.integers().toInteger(signed, false, x.a(), 32);
        return x.undefinedIf(x.a().and(fraction).isZero().not().or(whole.isPoison()), whole.withoutPoison())
                .poisonIf(x.a().isPoison());
    }

    static boolean readsFloats(Instr instr) {
        Operation operation = TABLE.get(instr.opcode().name());
        return operation != null && operation.readsFloats;
    }

    static @Nullable Meaning find(String opcode) {
        Operation operation = TABLE.get(opcode);
        return operation == null ? null : Meaning.inEachLane(lane -> run(operation, lane));
    }

    private static void run(Operation operation, Lane lane) {
        OpcodeInfo info = lane.instr().info();
        Operand predicate = lane.instr().operand(info.indexOf("pred_sel"));
        lane.wave().accept(predicate);
        if (predicate.reg() != R600Facts.UNPREDICATED
                || !isSet(lane, "last")
                || (info.indexOf("write") >= 0 && !isSet(lane, "write"))) {
            throw Undecided.notModelled("an instruction that is predicated, masked or in a group");
        }
        List<Value> values = new ArrayList<>();
        for (int n = 0; info.indexOf("src" + n) >= 0; n++) {
            Value value = source(lane, "src" + n);
            value = operation.readsFloats && isSet(lane, "src" + n + "_abs") ? Floats.abs(value) : value;
            values.add(operation.readsFloats && isSet(lane, "src" + n + "_neg") ? Floats.negate(value) : value);
        }
        lane.out(
                0,
                operation.result.apply(
                        new Sources(lane.wave(), lane.wave().floats().sureOf(Floats.Certainty.BOTH), values)));
    }

    private static boolean isSet(Lane lane, String name) {
        int index = lane.instr().info().indexOf(name);
        return index >= 0 && lane.wave().immediate(lane.instr().operand(index), 1) != 0;
    }

    private static Value source(Lane lane, String name) {
        OpcodeInfo info = lane.instr().info();
        Operand operand = lane.instr().operand(info.indexOf(name));
        // It only picks among the constant buffers, which are not modelled.
        lane.immediate(info.indexOf(name + "_sel"));
        if (operand.reg() == R600Facts.LITERAL) {
            lane.wave().accept(operand);
            return Value.of(32, lane.immediate(info.indexOf("literal")));
        }
        return lane.wave().fit(lane.in(info.indexOf(name)), 32);
    }
}
