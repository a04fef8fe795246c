package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The generic actions that only a user's rule asks for keep the meaning too. */
class ArithmeticActionsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s32 | G_CTPOP           | %x                | lower
            s24 | G_CTPOP           | %x                | lower
            s32 | G_CTLZ            | %x                | lower
            s24 | G_CTLZ            | %x                | lower
            s32 | G_CTTZ            | %x                | lower
            s24 | G_CTTZ_ZERO_UNDEF | %x                | lower
            s32 | G_BITREVERSE      | %x                | lower
            s7  | G_BITREVERSE      | %x                | lower
            s8  | G_BITREVERSE      | %x                | lower
            s32 | G_BSWAP           | %x                | lower
            s48 | G_BSWAP           | %x                | lower
            s32 | G_UBFX            | %x, %few, %some   | lower
            s32 | G_SBFX            | %x, %few, %some   | lower
            s32 | G_SEXT_INREG      | %x, 9             | lower
            s32 | G_UREM            | %x, %y            | lower
            s32 | G_SREM            | %x, %y            | lower
            s32 | G_UADDO           | %x, %y            | lower
            s32 | G_USUBO           | %x, %y            | lower
            s32 | G_UADDE           | %x, %y, %bit      | lower
            s32 | G_USUBE           | %x, %y, %bit      | lower
            s32 | G_SADDE           | %x, %y, %bit      | lower
            s32 | G_SSUBE           | %x, %y, %bit      | lower
            s32 | G_FNEG            | %x                | lower
            s32 | G_FABS            | %x                | lower
            s32 | G_FFLOOR          | %x                | lower
            s32 | G_FPTOSI          | %x                | lower
            s32 | G_FPTOUI          | %x                | lower
            s16 | G_SMULH           | %x, %y            | widen type0 s32
            s16 | G_UMULH           | %x, %y            | widen type0 s32
            s16 | G_SADDO           | %x, %y            | widen type0 s32
            s16 | G_ROTL            | %x, %y            | widen type0 s32
            s64 | G_SADDO           | %x, %y            | narrow type0 s32
            s64 | G_XOR             | %x, %y            | narrow type0 s32
            s64 | G_ASHR            | %x, %some         | narrow type0 s32
            s64 | G_BITREVERSE      | %x                | narrow type0 s32
            """)
    void keepsTheMeaning(String type, String opcode, String operands, String action) throws IOException {
        boolean overflows = opcode.matches("G_.(ADD|SUB)[OE]");
        String mir = """
                ---
                name: f
                body: |
                  bb.0:
                    %a:_(s96) = COPY $vgpr0_vgpr1_vgpr2
                    %b:_(s96) = COPY $vgpr4_vgpr5_vgpr6
                    %c:_(s32) = COPY $vgpr8
                    %x:_(TYPE) = G_TRUNC %a
                    %y:_(TYPE) = G_TRUNC %b
                    %bit:_(s1) = G_TRUNC %c
                    %three:_(s32) = G_CONSTANT i32 3
                    %fifteen:_(s32) = G_CONSTANT i32 15
                    %few:_(s32) = G_AND %c, %three
                    %some:_(s32) = G_AND %c, %fifteen
                    %r:_(TYPE)OPERATION
                    %wide:_(s96) = G_ANYEXT %r
                    $vgpr0_vgpr1_vgpr2 = COPY %wide
                    %flag:_(s32) = G_ZEXT FLAG
                    $vgpr4 = COPY %flag
                ...
                """.replace("TYPE", type)
                .replace("OPERATION", (overflows ? ", %over:_(s1)" : "") + " = " + opcode + " " + operands)
                .replace("FLAG", overflows ? "%over" : "%bit");
        Path rules = Files.writeString(
                folder.resolve("one.rules"),
                "rule asked-for\n  for " + opcode + " when type0 = " + type + "\n  do " + action + "\n");
        String flags =
                " -mcpu=gfx900 -run-pass=legalizer -verify-machineinstrs --rules " + ShellWords.quote(rules.toString());
        assertThat(Cli.output("explain" + flags, mir)).contains("asked-for");
        assertThat(Cli.output("validate --inputs 8" + flags, mir)).contains("f: agrees");
    }
}
