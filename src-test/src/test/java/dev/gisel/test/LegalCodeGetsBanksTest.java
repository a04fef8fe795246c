package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.gmir.LLT;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever the legalizer makes of an operation on uniform and divergent inputs gets banks, either way. */
class LegalCodeGetsBanksTest {
    private static final int CASES = 400;
    private static final List<String> GPUS =
            List.of("tahiti", "tonga", "gfx900", "gfx90a", "gfx1030", "gfx1150", "gfx1200", "gfx1250");
    private static final List<String> INTEGER = List.of(
            "G_ADD",
            "G_SUB",
            "G_MUL",
            "G_AND",
            "G_XOR",
            "G_SHL",
            "G_LSHR",
            "G_ASHR",
            "G_SMIN",
            "G_UMAX",
            "G_UMULH",
            "G_SADDSAT",
            "G_USUBSAT",
            "G_UDIV",
            "G_SREM",
            "G_ROTL",
            "G_ABS",
            "G_CTPOP",
            "G_CTLZ",
            "G_CTTZ",
            "G_BITREVERSE",
            "G_FREEZE");
    private static final List<String> FLOAT = List.of(
            "G_FADD",
            "G_FMUL",
            "G_FDIV",
            "G_FMINNUM",
            "G_FCOPYSIGN",
            "G_FNEG",
            "G_FSQRT",
            "G_FFLOOR",
            "G_FPTOSI",
            "G_UITOFP");

    private static final List<String> UNARY = List.of(
            "G_ABS",
            "G_CTPOP",
            "G_CTLZ",
            "G_CTTZ",
            "G_BITREVERSE",
            "G_FREEZE",
            "G_FNEG",
            "G_FSQRT",
            "G_FFLOOR",
            "G_FPTOSI",
            "G_UITOFP");

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String input(Random random, String name, LLT type) {
        String file = random.nextBoolean() ? "sgpr" : "vgpr";
        int dwords = (type.size() + 31) / 32;
        String register =
                IntStream.range(0, dwords).mapToObj(index -> file + index).collect(Collectors.joining("_", "$", ""));
        String whole = "%%%s_bits:_(s%d) = COPY %s\n".formatted(name, dwords * 32, register);
        String narrow = "%%%s_low:_(s%d) = %s %%%1$s_bits\n"
                .formatted(name, type.size(), type.size() % 32 == 0 ? "COPY" : "G_TRUNC");
        return whole
                + narrow
                + "%%%s:_(%s) = %s %%%1$s_low\n".formatted(name, type, type.isVector() ? "G_BITCAST" : "COPY");
    }

    private static String function(Random random) {
        boolean isFloat = random.nextInt(3) == 0;
        String opcode = any(random, isFloat ? FLOAT : INTEGER);
        LLT element = LLT.scalar(any(random, isFloat ? List.of(16, 32, 64) : List.of(1, 7, 8, 16, 24, 32, 33, 48, 64)));
        LLT type = LLT.vector(random.nextBoolean() ? 1 : 2 + random.nextInt(3), element);
        String body = input(random, "a", type)
                + input(random, "b", type)
                + """
                %%x:_(%s) = %s %s
                %%c:_(%s) = G_ICMP intpred(%s), %%x, %%a
                %%r:_(%1$s) = G_SELECT %%c, %%x, %%b
                S_ENDPGM 0, implicit %%r
                """.formatted(
                                type,
                                opcode,
                                UNARY.contains(opcode) ? "%a" : "%a, %b",
                                type.withElement(LLT.S1),
                                any(random, List.of("eq", "slt")));
        return "---\nname: f\nbody: |\n  bb.0:\n" + body.indent(4) + "...\n";
    }

    @ParameterizedTest
    @ValueSource(strings = {"regbankselect", "amdgpu-regbankselect,amdgpu-regbanklegalize"})
    void legalCodeGetsBanksAndVerifies(String passes) {
        Random random = new Random(1);
        List<String> failures = new ArrayList<>();
        int legalized = 0;
        for (int drawn = 0; drawn < CASES; drawn++) {
            String name = any(random, GPUS);
            Gisel gpu = Gisel.forGpu(name).verifying();
            String function = function(random);
            if (gpu.withPasses("legalizer").run(function).isRight()) {
                legalized++;
                gpu.withPasses(("legalizer," + passes).split(",", -1))
                        .run(function)
                        .peekLeft(errors ->
                                failures.add(name + ": " + errors.getLast().render()));
            }
        }
        assertThat(failures).isEmpty();
        assertThat(legalized).isGreaterThan(CASES / 2);
    }
}
