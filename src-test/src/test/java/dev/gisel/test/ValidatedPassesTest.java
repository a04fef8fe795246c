package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Operations on which {@code validate} finds LLVM's way wrong keep their meaning through gisel's passes. */
class ValidatedPassesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            G_SHL          | <2 x s16> | sgpr | -mcpu=gfx900
            G_SHL          | <2 x s16> | sgpr | -mcpu=gfx1030 -new-reg-bank-select
            G_FMINNUM_IEEE | <2 x s16> | vgpr | -mcpu=tahiti
            G_FMAXNUM_IEEE | <2 x s16> | vgpr | -mcpu=hawaii
            """)
    void aBinaryOperationAgrees(String opcode, String type, String bank, String flags) {
        String mir = """
                name: f
                body: |
                  bb.0:
                    %%x:_(%2$s) = COPY $%3$s0
                    %%y:_(%2$s) = COPY $%3$s1
                    %%r:_(%2$s) = %1$s %%x, %%y
                    $vgpr0 = COPY %%r
                """.formatted(opcode, type, bank);

        assertThat(Cli.output("validate --inputs 256 " + flags, mir)).contains("f: agrees");
    }
}
