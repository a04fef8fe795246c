package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only LLVM 23's MIR can say or have lowered, bf16 above all, against plain Java. */
class KindedValuesTest {
    private static final String LEGALIZER = "-run-pass=legalizer";
    private static final String ALL_PASSES = "";
    private static final int LANES = 32;
    private static final int INFINITY = 0x7f80;
    private static final long NAN = -1;

    /** The operand is the pair {@code %in}; {@code %a}, {@code %b} and {@code %c} are its three low quarters. */
    private static String function(String operation) {
        String body = """
                liveins: $vgpr0_vgpr1
                %in:_(i64) = COPY $vgpr0_vgpr1
                %low:_(i32), %high:_(i32) = G_UNMERGE_VALUES %in
                %double:_(f64) = G_BITCAST %in
                %float:_(f32) = G_BITCAST %low
                %pair:_(<2 x bf16>) = G_BITCAST %low
                %a:_(bf16), %b:_(bf16) = G_UNMERGE_VALUES %pair
                %short:_(i16) = G_TRUNC %high
                %c:_(bf16) = G_BITCAST %short
                OPERATION
                $vgpr0_vgpr1 = COPY %out
                """;
        String widened = operation.contains("%out") ? operation : operation + "; %out:_(i64) = G_ZEXT %r";
        return "---\nname: f\nbody: |\n  bb.0:\n"
                + body.replace("OPERATION", widened.replace("; ", "\n")).indent(4) + "...\n";
    }

    private static long[] run(String gpu, String passes, String operation, long[] inputs) {
        String target = " --llvm=23 -mcpu=" + gpu + " ";
        String mir = Cli.output("llc -verify-machineinstrs" + target + passes, function(operation));
        long[] results = new long[inputs.length];
        for (int from = 0; from < inputs.length; from += LANES) {
            String lanes = LongStream.of(inputs)
                    .skip(from)
                    .limit(LANES)
                    .mapToObj(Long::toUnsignedString)
                    .collect(Collectors.joining(","));
            String[] words = Cli.output("run" + target + "--set vgpr0_vgpr1=" + lanes + " --print vgpr0_vgpr1", mir)
                    .strip()
                    .replace("vgpr0_vgpr1 = ", "")
                    .split(" (?![(]|[^(]*[)])", -1);
            for (int lane = 0; lane < LANES && from + lane < inputs.length; lane++) {
                String word = words[lane % words.length];
                assertThat(word).as("%s of %x", operation, inputs[from + lane]).startsWith("0x");
                results[from + lane] = Long.parseUnsignedLong(word.substring(2).replaceAll(" .*", ""), 16);
            }
        }
        return results;
    }

    private static void assertValues(String gpu, String operation, long[] inputs, LongUnaryOperator right) {
        for (String passes : List.of(LEGALIZER, ALL_PASSES)) {
            long[] results = run(gpu, passes, operation, inputs);
            for (int index = 0; index < inputs.length; index++) {
                boolean isNaN = operation.contains("%r:_(bf16)") && (results[index] & 0x7fff) > INFINITY;
                assertThat(isNaN ? NAN : results[index])
                        .as("%s of %x on %s %s", operation, inputs[index], gpu, passes)
                        .isEqualTo(right.applyAsLong(inputs[index]));
            }
        }
    }

    private static double quarter(long bits, int index) {
        return Float.intBitsToFloat((int) (bits >>> (16 * index)) << 16);
    }

    private static BigDecimal magnitude(int bfloat) {
        return new BigDecimal(bfloat == INFINITY ? 0x1p128 : quarter(bfloat, 0));
    }

    /** Searches the bf16 values for the nearest, and of two takes the even one. */
    private static long nearest(BigDecimal exact) {
        int below = 0;
        for (int step = 0x4000; step > 0; step /= 2) {
            below += below + step < INFINITY && magnitude(below + step).compareTo(exact.abs()) <= 0 ? step : 0;
        }
        int side = exact.abs().add(exact.abs()).compareTo(magnitude(below).add(magnitude(below + 1)));
        return (exact.signum() < 0 ? 0x8000 : 0) | (below + (side > 0 || (side == 0 && below % 2 == 1) ? 1 : 0));
    }

    private static long nearest(double value) {
        if (Double.isNaN(value)) {
            return NAN;
        }
        return value == 0 || Double.isInfinite(value)
                ? Float.floatToRawIntBits((float) value) >>> 16
                : nearest(new BigDecimal(value));
    }

    private static long[] triples() {
        int[] edges = {0, 0x8000, 1, 0x7f, 0x3f80, 0xbf81, 0x3b80, 0x4040, 0x7f7f, INFINITY, 0xff80, 0x7fc0};
        List<Long> triples = new ArrayList<>();
        Random random = new Random(16);
        for (int index = 0; index < 3 * LANES; index++) {
            long bits = 0;
            for (int quarter = 0; quarter < 3; quarter++) {
                bits = bits << 16
                        | (random.nextInt(3) == 0
                                ? edges[random.nextInt(edges.length)]
                                : 0x3c00 + random.nextInt(0x800));
            }
            triples.add(bits);
        }
        // 3 * 87 lies between two values, and an addend of 2^-126 must tip it either way.
        triples.addAll(List.of(0x0080_42ae_4040L, 0x8080_42ae_4040L));
        return triples.stream().mapToLong(Long::longValue).toArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx700", "gfx900", "gfx1100"})
    void arithmeticOnBfloatsRoundsOnce(String gpu) {
        assertValues(gpu, "%r:_(bf16) = G_FSUB %a, %b", triples(), in -> nearest(quarter(in, 0) - quarter(in, 1)));
        assertValues(gpu, "%r:_(bf16) = G_FMUL %a, %b", triples(), in -> nearest(quarter(in, 0) * quarter(in, 1)));
        assertValues(gpu, "%r:_(bf16) = G_FFLOOR %a", triples(), in -> nearest(Math.floor(quarter(in, 0))));
        assertValues(
                gpu,
                "%r:_(i1) = G_FCMP floatpred(olt), %a, %b",
                triples(),
                in -> quarter(in, 0) < quarter(in, 1) ? 1 : 0);
        assertValues(gpu, "%r:_(bf16) = G_FMA %a, %b, %c", triples(), in -> {
            double product = quarter(in, 0) * quarter(in, 1);
            double sum = product + quarter(in, 2);
            return sum == 0 || !Double.isFinite(sum)
                    ? nearest(sum)
                    : nearest(new BigDecimal(product).add(new BigDecimal(quarter(in, 2))));
        });
        assertValues(
                gpu,
                "%sums:_(<2 x bf16>) = G_FADD %pair, %pair; %x:_(bf16), %r:_(bf16) = G_UNMERGE_VALUES %sums",
                triples(),
                in -> nearest(2 * quarter(in, 1)));
    }

    @Test
    void conversionsToBfloatsRoundOnce() {
        long[] doubles = DoubleStream.of(0, 1.00390625, 1.01171875, 0x1.ffp127, 0x1p-134, 1e300, 1e-300, 0.1)
                .flatMap(value -> DoubleStream.of(value, Math.nextUp(value), -Math.nextDown(value), -value))
                .mapToLong(Double::doubleToRawLongBits)
                .toArray();
        assertValues("gfx900", "%r:_(bf16) = G_FPTRUNC %double", doubles, in -> nearest(Double.longBitsToDouble(in)));
        long[] floats = {0x3f808000, 0x3f818000, 0x3f808001, 0x7f7fffff, 0x7f800001, 0xffffffffL, 0x8000, 0x7f800000};
        assertValues("gfx900", "%r:_(bf16) = G_FPTRUNC %float", floats, in -> nearest(Float.intBitsToFloat((int) in)));
        long[] integers = LongStream.of(0, 257, 257L << 22, 257L << 44, 257L << 45, 259L << 54, Long.MIN_VALUE)
                .flatMap(value -> LongStream.of(value, value + 1, value - 1, -value - 1))
                .toArray();
        assertValues("gfx900", "%r:_(bf16) = G_SITOFP %low", integers, in -> nearest(new BigDecimal((int) in)));
        assertValues("gfx900", "%r:_(bf16) = G_SITOFP %in", integers, in -> nearest(BigDecimal.valueOf(in)));
        assertValues(
                "gfx900",
                "%r:_(bf16) = G_UITOFP %in",
                integers,
                in -> nearest(new BigDecimal(new BigInteger(Long.toUnsignedString(in)))));
    }

    @Test
    void conversionsFromBfloatsAreExact() {
        long[] values = {0x3fc0, 0xc2ae, 0x4f00, 0x5000, 0xff80, 0x0080};
        assertValues("gfx900", "%out:_(f64) = G_FPEXT %a", values, in -> Double.doubleToRawLongBits(quarter(in, 0)));
        assertValues("gfx900", "%out:_(i64) = G_FPTOSI %a", new long[] {0x3fc0, 0xc2ae, 0x5000}, in ->
                (long) quarter(in, 0));
    }

    @Test
    void aBfloatAtomicWithoutAnInstructionIsRefused() {
        String mir = function("%p:_(p1) = G_INTTOPTR %in; %old:_(<2 x bf16>) = G_ATOMICRMW_FADD %p, %pair"
                + " :: (load store monotonic (<2 x bf16>), addrspace 1); %r:_(i32) = G_BITCAST %old");
        assertThat(Cli.run("llc -mcpu=gfx90a " + LEGALIZER, mir).stderr())
                .contains("<2 x bf16>", "no such atomic on bf16");
        assertThat(Cli.output("llc -mcpu=gfx942 " + LEGALIZER, mir)).contains("(<2 x bf16>) = G_ATOMICRMW_FADD");
    }

    @Test
    void aGpuWithBfloatInstructionsGetsThem() {
        String mir = function("%r:_(bf16) = G_FPTRUNC %float");
        assertThat(Cli.output("llc -mcpu=gfx950", mir)).contains("V_CVT_PK_BF16_F32");
        mir = function("%sums:_(<2 x bf16>) = G_FADD %pair, %pair; %r:_(i32) = G_BITCAST %sums");
        assertThat(Cli.output("llc -mcpu=gfx1250", mir)).contains("V_PK_ADD_BF16");
    }

    @Test
    void anExtendedBfloatMayStillSignal() {
        String operation = "%x:_(f32) = G_FPEXT %a; %y:_(f32) = G_FPEXT %b; %r:_(f32) = G_FMINIMUMNUM %x, %y";
        assertValues("gfx900", operation, new long[] {0x3f80_7f81}, in -> Float.floatToIntBits(1));
    }

    @Test
    void foldingRoundsToBfloatsOnce() {
        long aboveTie = (257L << 54) + 1;
        String operation = "%n:_(i64) = G_CONSTANT i64 " + aboveTie + "; %r:_(bf16) = G_SITOFP %n";
        assertValues("gfx900", operation, new long[] {0}, in -> nearest(BigDecimal.valueOf(aboveTie)));
    }

    @Test
    void aPairOfFloatsSaturatesInOneInstruction() {
        String mir = function(
                "%v:_(<2 x f32>) = G_BITCAST %in; %w:_(<2 x i16>) = G_FPTOSI_SAT %v; %r:_(i32) = G_BITCAST %w");
        assertThat(Cli.output("llc -mcpu=gfx1100", mir)).contains("V_CVT_PK_I16_F32");
    }

    @Test
    void signBitsAreCounted() {
        long[] values = {0, -1, 1, -2, 1L << 31, 1L << 32, -1L << 31, -1L << 32, 0x7fff, Long.MIN_VALUE};
        assertValues("gfx900", "%out:_(i64) = G_CTLS %in", values, in -> Long.numberOfLeadingZeros(in ^ in >> 63) - 1);
        assertValues(
                "gfx900",
                "%h:_(i16) = G_TRUNC %in; %r:_(i16) = G_CTLS %h",
                values,
                in -> Long.numberOfLeadingZeros((short) in ^ (short) in >> 15) - 49);
    }

    @Test
    void aHalfSaturatesToAPair() {
        long[] results =
                run("gfx900", ALL_PASSES, "%h:_(f16) = G_TRUNC %low; %out:_(i64) = G_FPTOSI_SAT %h", new long[] {
                    0xbc00, 0x7c00, 0xfc00, 0x7e00
                });
        assertThat(results).containsExactly(-1, Long.MAX_VALUE, Long.MIN_VALUE, 0);
    }

    private static void assertClose(String opcode, DoubleUnaryOperator right, double... values) {
        long[] inputs =
                DoubleStream.of(values).mapToLong(Double::doubleToRawLongBits).toArray();
        long[] results = run("gfx900", LEGALIZER, "%out:_(f64) = " + opcode + " %double", inputs);
        for (int index = 0; index < values.length; index++) {
            long wanted = Double.doubleToLongBits(right.applyAsDouble(values[index]));
            assertThat(Double.doubleToLongBits(Double.longBitsToDouble(results[index])))
                    .as("%s of %s", opcode, values[index])
                    .isBetween(wanted - 2, wanted + 2);
        }
    }

    @Test
    void doublesHavePowersAndLogarithms() {
        double[] exponents = {0, 0.5, -0.3, 1, 17.25, -300.1, 300, 2000, -2000};
        assertClose("G_FEXP", StrictMath::exp, exponents);
        assertClose("G_FEXP2", value -> StrictMath.pow(2, value), exponents);
        assertClose("G_FEXP10", value -> StrictMath.pow(10, value), exponents);
        double[] values = {
            1,
            0.7072,
            0.707,
            1.414,
            1.0000001,
            0.9999,
            10,
            1e300,
            Double.MIN_VALUE,
            0,
            -1,
            Double.POSITIVE_INFINITY,
            Double.NaN
        };
        assertClose("G_FLOG", StrictMath::log, values);
        assertClose("G_FLOG2", value -> StrictMath.log(value) / StrictMath.log(2), values);
        assertClose("G_FLOG10", StrictMath::log10, values);
    }
}
