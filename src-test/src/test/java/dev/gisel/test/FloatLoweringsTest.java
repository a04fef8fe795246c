package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lowered floating-point operations on the values at which formulas go astray. Each lane has one pair of operands. */
class FloatLoweringsTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final String LEGALIZER = "-run-pass=legalizer";
    private static final String ALL_PASSES = "";

    private record Subject(String gpu, int bits, String operation) {
        /** The operands are the floats {@code %x} and {@code %y}, and the integer {@code %n}. */
        String compiled(String flags, String options) {
            String body = """
                    liveins: $vgpr0_vgpr1_vgpr2, $vgpr4_vgpr5_vgpr6, $vgpr8
                    %a:_(s96) = COPY $vgpr0_vgpr1_vgpr2
                    %b:_(s96) = COPY $vgpr4_vgpr5_vgpr6
                    %n:_(s32) = COPY $vgpr8
                    %x:_(T) = G_TRUNC %a
                    %y:_(T) = G_TRUNC %b
                    OPERATION
                    %w:_(s64) = EXTEND %r
                    $vgpr0_vgpr1 = COPY %w
                    """.replace(
                            "OPERATION", (operation.contains("=") ? "" : "%r:_(T) = ") + operation.replace("; ", "\n"))
                    .replace("= G_F", "= " + flags + " G_F")
                    .replace("= G_INTRINSIC", "= " + flags + " G_INTRINSIC")
                    .replace("(T)", "(s" + bits + ")")
                    .replace("EXTEND", bits == 64 ? "COPY" : "G_ZEXT");
            return Cli.output(
                    "llc -verify-machineinstrs -mcpu=" + gpu + " " + options,
                    "---\nname: f\nbody: |\n  bb.0:\n" + body.indent(4) + "...\n");
        }

        FloatFormat format() {
            return FloatFormat.ofSize(bits);
        }

        private String lanes(List<Double> values) {
            return values.stream()
                    .map(value ->
                            FloatValue.of(format(), value).bits().unsigned().toString())
                    .collect(Collectors.joining(","));
        }

        /** Returns what each lane prints. */
        List<String> run(String mir, List<Double> xs, List<Double> ys) {
            String integers = ys.stream().map(y -> "" + y.intValue()).collect(Collectors.joining(","));
            String printed = Cli.output(
                    "run -mcpu=" + gpu + " --set vgpr0_vgpr1=" + lanes(xs) + " --set vgpr4_vgpr5=" + lanes(ys)
                            + " --set vgpr8=" + integers + " --print vgpr0_vgpr1",
                    mir);
            String[] words = printed.strip().replace("vgpr0_vgpr1 = ", "").split(" (?![(]|[^(]*[)])", -1);
            List<String> results = new ArrayList<>();
            for (int lane = 0; lane < xs.size(); lane++) {
                results.add(words[lane % words.length]);
            }
            return results;
        }

        double read(String printed) {
            assertThat(printed).doesNotContain("poison");
            return new FloatValue(
                            format(),
                            Long.parseUnsignedLong(printed.substring(2).replaceAll(" .*", ""), 16))
                    .value();
        }
    }

    private record Pairs(List<Double> xs, List<Double> ys) {
        static Pairs of(List<Double> xs, List<Double> ys) {
            return new Pairs(
                    xs.stream().flatMap(x -> ys.stream().map(y -> x)).toList(),
                    xs.stream().flatMap(x -> ys.stream()).toList());
        }
    }

    private static void assertValues(Subject subject, Pairs pairs, DoubleBinaryOperator right) {
        for (String passes : List.of(LEGALIZER, ALL_PASSES)) {
            List<String> results = subject.run(subject.compiled("", passes), pairs.xs, pairs.ys);
            for (int lane = 0; lane < results.size(); lane++) {
                double x = pairs.xs.get(lane);
                double y = pairs.ys.get(lane);
                assertThat(Double.valueOf(subject.read(results.get(lane))))
                        .as("%s of %s and %s", passes, x, y)
                        .isEqualTo(Double.valueOf(FloatValue.of(subject.format(), right.applyAsDouble(x, y))
                                .value()));
            }
        }
    }

    /** Unlike Java, C gives 1 for any power of 1, and for an infinite one of -1. */
    private static double power(double x, double y) {
        return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
    }

    @ParameterizedTest
    @CsvSource({"gfx700,16", "gfx900,16", "gfx600,32", "gfx900,32"})
    void aPowerHasItsSign(String gpu, int bits) {
        List<Double> bases = List.of(-4.0, -1.0, -0.25, -0.0, 4.0, -INFINITY, Double.NaN);
        assertValues(
                new Subject(gpu, bits, "G_FPOW %x, %y"),
                Pairs.of(bases, List.of(0.0, 2.0, 3.0, -1.0, 0.5, -1.5, INFINITY, -INFINITY, Double.NaN)),
                FloatLoweringsTest::power);
        assertValues(
                new Subject(gpu, bits, "G_FPOWI %x, %n"),
                Pairs.of(bases, List.of(0.0, 2.0, 3.0, -1.0, -2.0, 2049.0, 0x1p24 + 1, 0x1p31 - 1, -0x1p31)),
                FloatLoweringsTest::power);
    }

    @ParameterizedTest
    @CsvSource({"gfx700,16", "gfx900,16", "gfx900,32", "gfx600,64", "gfx900,64"})
    void bothPartsOfANumberHaveItsSign(String gpu, int bits) {
        Pairs pairs = Pairs.of(List.of(-2.5, 2.5, -3.0, -0.25, -0.0, INFINITY, -INFINITY, Double.NaN), List.of(0.0));
        assertValues(
                new Subject(gpu, bits, "%r:_(T), %i:_(T) = G_FMODF %x"),
                pairs,
                (x, y) -> Math.copySign(Double.isInfinite(x) ? 0 : x % 1, x));
        assertValues(
                new Subject(gpu, bits, "%f:_(T), %r:_(T) = G_FMODF %x"),
                pairs,
                (x, y) -> x < 0 ? Math.ceil(x) : Math.floor(x));
    }

    /** The interpreter does not show poison on these steps, so this looks at the flags themselves. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            16 | G_FDIV %x, %y | nnan nsz      | nsz G_INTRINSIC intrinsic(@llvm.amdgcn.div.fixup)
            16 | G_FDIV %x, %y | ninf nsz      | nsz G_INTRINSIC intrinsic(@llvm.amdgcn.div.fixup)
            16 | G_FDIV %x, %y | nnan ninf     | nnan ninf G_INTRINSIC intrinsic(@llvm.amdgcn.div.fixup)
            32 | G_FDIV %x, %y | nnan ninf nsz | nsz G_INTRINSIC intrinsic(@llvm.amdgcn.div.scale)
            64 | G_FDIV %x, %y | nnan ninf nsz | nsz G_INTRINSIC intrinsic(@llvm.amdgcn.div.fixup)
            64 | G_FSQRT %x    | ninf nsz      | nsz G_FLDEXP %x
            64 | G_FSQRT %x    | nnan ninf     | nnan ninf G_FLDEXP %x
            """)
    void aStepKeepsOnlyFlagsThatHold(int bits, String operation, String flags, String step) {
        assertThat(new Subject("gfx900", bits, operation).compiled(flags, LEGALIZER))
                .contains("= " + step);
    }

    /** Returns the operands for which the flags hold, yet change the result. */
    private static List<String> spoiled(Subject subject, String flags, String options) {
        double huge = subject.bits == 16 ? 0x1p15 * 1.5 : subject.bits == 32 ? 0x1p127 * 1.5 : 0x1p1023;
        List<Double> values = List.of(0.0, 0.25, 2.0, -2.0, huge, -huge, INFINITY, -INFINITY);
        Pairs pairs = Pairs.of(values, subject.operation.matches(".*%[yn].*") ? values : List.of(1.0));
        String others = flags.contains("afn") ? "afn" : "";
        List<String> plain = subject.run(subject.compiled(others, options), pairs.xs, pairs.ys);
        List<String> flagged = subject.run(subject.compiled(flags, options), pairs.xs, pairs.ys);
        List<String> spoiled = new ArrayList<>();
        for (int lane = 0; lane < plain.size(); lane++) {
            double x = pairs.xs.get(lane);
            double y = subject.operation.contains("%y") ? pairs.ys.get(lane) : 0;
            double result = subject.read(plain.get(lane));
            // Integer steps on a NaN's payload leave the whole result undefined.
            boolean mayBeNaN = Double.isNaN(result) || plain.get(lane).contains("undefined");
            boolean holds = !(flags.contains("nnan") && mayBeNaN)
                    && !(flags.contains("ninf") && Stream.of(x, y, result).anyMatch(value -> value.isInfinite()));
            String found = flagged.get(lane);
            if (holds && (found.contains("poison") || Double.compare(subject.read(found), result) != 0)) {
                spoiled.add(flags + " of " + x + " and " + pairs.ys.get(lane) + " is " + found);
            }
        }
        return spoiled;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # The last column says whether LLVM's flags spoil a result.
            gfx900 | 32 | G_FPOW %x, %y        |     | true
            gfx900 | 16 | G_FPOW %x, %y        |     | true
            gfx900 | 16 | G_FPOWI %x, %n       |     | true
            gfx900 | 32 | G_FSQRT %x           |     | true
            gfx900 | 32 | G_FLOG2 %x           |     | true
            gfx900 | 32 | G_FLOG %x            |     | true
            gfx803 | 32 | G_FLOG10 %x          |     | true
            gfx900 | 32 | G_FLOG %x            | afn | true
            gfx900 | 32 | G_FEXP %x            | afn | true
            gfx900 | 16 | G_FEXP10 %x          | afn | true
            gfx900 | 32 | G_INTRINSIC_ROUND %x |     | true
            gfx900 | 32 | %m:_(T) = G_FABS %x; %r:_(T) = G_INTRINSIC intrinsic(@llvm.amdgcn.rsq.clamp), %m | | true
            gfx600 | 32 | %r:_(T), %e:_(s32) = G_FFREXP %x | | true
            gfx900 | 32 | %r:_(T), %i:_(T) = G_FMODF %x    | | false
            gfx900 | 32 | G_FEXP %x            |     | false
            gfx803 | 32 | G_FEXP10 %x          |     | false
            gfx900 | 16 | G_FEXP %x            |     | false
            gfx900 | 32 | G_FEXP2 %x           |     | false
            gfx700 | 16 | G_FLOG %x            |     | false
            gfx803 | 32 | G_FSIN %x            |     | false
            gfx600 | 64 | G_FCEIL %x           |     | false
            gfx600 | 64 | G_FFLOOR %x          |     | false
            gfx600 | 64 | G_INTRINSIC_ROUNDEVEN %x | | false
            """)
    void flagsThatHoldChangeNoResult(String gpu, int bits, String operation, String more, boolean spoiledByLlvm) {
        Subject subject = new Subject(gpu, bits, operation);
        List<String> byLlvm = new ArrayList<>();
        for (String promise : List.of("nnan", "ninf", "nnan ninf")) {
            String flags = more == null ? promise : promise + " " + more;
            assertThat(spoiled(subject, flags, LEGALIZER)).isEmpty();
            byLlvm.addAll(spoiled(subject, flags, LEGALIZER + " --as-llvm=fast-math-steps"));
        }
        assertThat(!byLlvm.isEmpty()).as("%s", byLlvm).isEqualTo(spoiledByLlvm);
    }
}
