package dev.gisel.service.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    @TempDir
    Path folder;

    private String refusal(int status, String stdin, String... flags) throws IOException {
        Path output = Files.writeString(folder.resolve("out.mir"), "earlier");
        Invocation run = Invocation.of(
                stdin,
                Stream.concat(Stream.of("llc", "-mcpu=gfx900", "-o", output.toString()), Stream.of(flags))
                        .toArray(String[]::new));
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).doesNotContain("Exception", "\tat ", "internal error");
        assertThat(output).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("out.mir");
        return run.err();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            %y:_(s32) = G_ADD %x %x                  | 6:26: error: expected ',' between operands |
            %y:_(s32) = G_ADDD %x, %x                | 6:17: error: unknown opcode 'G_ADDD'       | 'G_ADD'
            %y:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.wqn), %x | 6:39: error: unknown intrinsic | '@llvm.amdgcn.wqm'
            $vpgr0 = COPY %x                         | 6:5: error: unknown register '$vpgr0'      | '$vgpr0'
            %y:vgrp(s32) = COPY %x                   | 6:8: error: unknown register class or bank | 'vgpr'
            $vgpr0 = COPY %xx                        | 6:19: error: undefined register %xx        | '%x'
            $vgpr0 = COPY %40                        | 6:19: error: undefined register %40        |
            %y:_(s32) = G_ADD %x                     | 6:5: error: G_ADD takes 3 operands         |
            %y:_(s64) = G_ADD %x, %x                 | 6:23: error: type mismatch                 |
            %y:_(s16) = G_ZEXT %x                    | 6:5: error: type mismatch                  |
            %x:_(s32) = G_IMPLICIT_DEF               | 6:5: error: %x is defined more than once   |
            %y:_(s32) = COPY %y                      | 6:5: error: %y is used before it is defined |
            %y:_(s32) = G_CONSTANT 1                 | 6:5: error: operand 1 of G_CONSTANT must be |
            %y:_(s9999999) = G_IMPLICIT_DEF          | 6:11: error: the width of a type must be from 0 to 65536 |
            %y:_(s32), %z:_(s32) = KILL %x           | 6:5: error: KILL has at most one result   |
            %y:_(s32) = G_AMDGPU_BVH_INTERSECT_RAY i32 2 | 6:5: error: G_AMDGPU_BVH_INTERSECT_RAY needs the number |
            G_BR %bb.4                               | 6:10: error: the function has no block bb.4 |
            %y:vgpr_32 = V_MOV_B32_e32 0             | 6:5: error: V_MOV_B32_e32 needs the operand 'implicit $exec' |
            """)
    void aBadInstructionGetsItsPlaceAndTheNearestName(String line, String error, String nearest) throws IOException {
        List<String> message =
                refusal(1, Invocation.function(line), "-run-pass=none").lines().toList();
        assertThat(message.get(0)).startsWith("<stdin>:" + error);
        assertThat(message.get(1)).isEqualTo("    " + line);
        assertThat(message.get(2)).endsWith("^").hasSize(Integer.parseInt(error.split(":", -1)[1]));
        if (nearest != null) {
            assertThat(message.get(3)).isEqualTo("hint: did you mean " + nearest + "?");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1 | -mcpu=gfx1300       | unknown GPU 'gfx1300'       | did you mean 'gfx1
            1 | -mattr=+wavefrontsize32,+wavefrontsize64 | exactly one of | overrides
            2 | -denormal-fp-math=flush | cannot be 'flush'       | preserve-sign
            2 | -amdgpu-nsa-threshold=x | cannot be 'x'           | number
            2 | -amdhsa-code-object-version=3 | cannot be '3'     | 4, 5, 6
            2 | -mtriple=amdgcn-amdhsa-linux | has 'linux' in the place | amdgcn-amd-amdhsa
            1 | -run-pass=legaliser | unknown pass 'legaliser'    | did you mean 'legalizer'?
            1 | -mtriple=x86_64     | unknown target 'x86_64'     | amdgcn
            1 | missing.mir         | missing.mir                 | no such file
            2 | -run-pas=legalizer  | unknown flag '-run-pas'     | did you mean '-run-pass'?
            2 | -global-isel-abort=3 | cannot be '3'              | 0, 1, 2
            2 | --threads=0         | cannot be '0'               | from 1
            """)
    void aBadChoiceGetsTheNearestName(int status, String flag, String error, String hint) throws IOException {
        assertThat(refusal(status, Invocation.function(""), "-run-pass=none", flag))
                .contains(error, hint);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n# only a comment\n", "---\n...\n"})
    void anEmptyFileIsRefused(String text) throws IOException {
        assertThat(refusal(1, text, "-run-pass=none")).startsWith("<stdin>:1:1: error: the file is empty");
    }

    @Test
    void llvmIrIsRecognized() throws IOException {
        assertThat(refusal(1, "; a test\ndefine void @f() {\n  ret void\n}\n"))
                .startsWith("<stdin>:2:1: error: this is LLVM IR")
                .contains("-stop-before");
    }

    @Test
    void aMisspelledFieldAndARepeatedFunctionAreRefused() throws IOException {
        assertThat(refusal(1, "name: f\nlegalised: true\n", "-run-pass=none"))
                .contains(":2:1: error: unknown field", "'legalized'");
        assertThat(refusal(1, Invocation.function("").repeat(2), "-run-pass=none"))
                .contains(":9:1: error: a function 'f' is defined twice");
    }

    @Test
    void whatAPassCannotHandleNamesTheUsersInstruction() throws IOException {
        String text = Invocation.function("%y:_(s32) = G_FTANH %x\n    $vgpr0 = COPY %y")
                + Invocation.function("$vgpr0 = COPY %x").replace("name: f", "name: g");
        assertThat(refusal(1, text))
                .startsWith("<stdin>:6:5: error: unable to legalize instruction")
                .contains("%y:_(s32) = G_FTANH %x");
        for (String abort : List.of("0", "2")) {
            Invocation run = Invocation.of(text, "llc", "-mcpu=gfx900", "-global-isel-abort=" + abort);
            assertThat(run.status()).isZero();
            assertThat(run.out())
                    .containsSubsequence(
                            "name:            f",
                            "failedISel:      true",
                            "name:            g",
                            "selected:        true");
            assertThat(run.err().contains(":6:5: warning:")).isEqualTo(abort.equals("2"));
        }
    }
}
