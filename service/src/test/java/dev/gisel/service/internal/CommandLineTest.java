package dev.gisel.service.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    private static final String SUM = Invocation.function("%y:_(s32) = G_UADDSAT %x, %x\n    $vgpr0 = COPY %y");

    @TempDir
    Path folder;

    @Test
    void helpAndVersionSucceedAndNoCommandDoesNot() {
        assertThat(Invocation.of("", "--help").out()).contains("llc", "batch");
        assertThat(Invocation.of("", "llc", "--help").out()).contains("-run-pass", "legalizer");
        assertThat(Invocation.of("", "--version").out()).startsWith("gisel ");
        assertThat(Invocation.of("").status()).isEqualTo(2);
        assertThat(Invocation.of("", "lcc").err()).contains("did you mean 'llc'?");
    }

    @Test
    void aBatchGoesOnAfterAFailureAndNumbersItsJobsByLine() throws IOException {
        Path input = Files.writeString(folder.resolve("in put.mir"), SUM);
        Path output = folder.resolve("out.mir");
        Invocation run = Invocation.of(
                "llc missing.mir\n\nllc 'open\r\nllc -mcpu gfx900 '" + input + "' -o \"" + output + "\"", "batch", "-");
        assertThat(run.status()).isZero();
        assertThat(run.out()).isEqualTo("job 1 exit 1\njob 3 exit 2\njob 4 exit 0\n");
        assertThat(output).content().contains("V_ADD_U32_e64 %x, %x, 1");
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSameOutput() {
        String clean = Invocation.of(SUM, "llc", "-mcpu=gfx900").out();
        assertThat(clean).contains("V_ADD_U32_e64");
        for (String saved : List.of(
                SUM.replace("\n", "\r\n"),
                "\uFEFF" + SUM,
                SUM.replace("  ", "\t"),
                SUM.replace("  ", " "),
                SUM.replace("\n...\n", ""),
                "# Größe\n" + SUM.replace("%y\n", "%y ; café\n"),
                SUM.replace("---\n", ""))) {
            assertThat(Invocation.of(saved, "llc", "-mcpu=gfx900").out()).isEqualTo(clean);
        }
    }

    @Test
    void outputDoesNotDependOnTheNumberOfThreads() {
        String many = IntStream.range(0, 300)
                .mapToObj(n ->
                        SUM.replace("name: f", "name: f" + n).replace("G_UADDSAT", n % 3 == 0 ? "G_UDIV" : "G_SSUBSAT"))
                .collect(Collectors.joining());
        String alone =
                Invocation.of(many, "llc", "-mcpu=tahiti", "--threads", "1").out();
        assertThat(alone).contains("f299");
        assertThat(Invocation.of(many, "llc", "-mcpu=tahiti", "--threads", "2").out())
                .isEqualTo(alone);
        assertThat(Invocation.of(many, "llc", "-mcpu=tahiti", "--threads", "8").out())
                .isEqualTo(alone);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %y:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.NAME), %x | strictwwm       | strict.wwm
            %y:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.NAME), %x | strictwqm       | strict.wqm
            %y:vgpr_32 = NAME undef %y, implicit $exec                          | STRICTWWM       | STRICT_WWM
            %y:vgpr_32 = NAME undef %y, implicit $exec                          | STRICTWQM       | STRICT_WQM
            %y:sreg_64 = NAME -1, implicit-def $exec, implicit-def $scc, implicit $exec | ENTER_STRICTWWM | ENTER_STRICT_WWM
            %y:sreg_64 = NAME -1, implicit-def $exec, implicit-def $scc, implicit $exec | ENTER_STRICTWQM | ENTER_STRICT_WQM
            $exec = NAME undef %y:sreg_64                                       | EXIT_STRICTWWM  | EXIT_STRICT_WWM
            $exec = NAME undef %y:sreg_64                                       | EXIT_STRICTWQM  | EXIT_STRICT_WQM
            """)
    void anOlderSpellingGivesTodaysOutput(String line, String older, String today) {
        for (String passes : List.of("none", "legalizer,regbankselect,instruction-select")) {
            String text =
                    Invocation.function(line + "\n    S_ENDPGM 0, implicit %y".repeat(line.startsWith("%") ? 1 : 0));
            Invocation expected =
                    Invocation.of(text.replace("NAME", today), "llc", "-mcpu=gfx900", "-run-pass", passes);
            assertThat(expected.out()).containsIgnoringCase(passes.equals("none") ? today : today.replace('.', '_'));
            assertThat(Invocation.of(text.replace("NAME", older), "llc", "-mcpu=gfx900", "-run-pass", passes))
                    .isEqualTo(expected);
        }
    }

    @Test
    void explainNamesTheRulesForOneLine() {
        Invocation run = Invocation.of(SUM, "explain", "-mcpu=tahiti", "--line", "6");
        assertThat(run.out())
                .containsSubsequence(
                        "f: legalizer",
                        "line 6: ",
                        "- %y:_(s32) = G_UADDSAT %x, %x",
                        "G_UMIN",
                        "f: instruction-select",
                        "V_MIN_U32")
                .doesNotContain("line 5:");
        assertThat(Invocation.of(SUM, "explain", "-mcpu=tahiti", "--json").out())
                .startsWith("{\"functions\":[{\"name\":\"f\"");
        assertThat(Invocation.of(SUM, "explain", "--function", "g").status()).isEqualTo(1);
    }
}
