package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.ShellWords;
import dev.gisel.gmir.internal.ir.Release;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --pipeline}, {@code -start-before} and their kin. */
class StretchesTest {
    private static final String MIR = """
            name: f
            body: |
              bb.0:
                %0:_(s32) = COPY $vgpr0
                %1:_(s32) = G_CTTZ %0
                $vgpr0 = COPY %1
            """;
    private static final Pattern PASS = Pattern.compile("\"pass\":\"([^\"]*)");
    private static final Pattern ANALYSIS =
            Pattern.compile("gisel-known-bits|cseinfo|.*domtree|loops|machine-(cycles|uniformity)|lazy-.*");

    @ParameterizedTest
    @CsvSource({"22, -O0", "22, -O1", "22, -O3", "22, -new-reg-bank-select", "23, -O0", "23, -O2"})
    void theTableIsLlcsPipeline(int release, String flag) {
        String listed = Llvm.llc(
                        release,
                        ShellWords.split("-mtriple=amdgcn -global-isel -debug-pass=Arguments -start-after=irtranslator"
                                + " -stop-before=finalize-isel " + flag),
                        "")
                .orThrow()
                .stderr();
        String between = listed.substring(
                        listed.indexOf("-amdgpu-prelegalizer"), listed.indexOf("-machine-opt-remark-emitter"))
                .strip();

        assertThat(Stream.of(between.substring(1).split("\\s+-", -1))
                        .filter(ANALYSIS.asMatchPredicate().negate()))
                .containsExactlyElementsOf(Passes.pipeline(
                        new LlcArguments(List.of(flag)).settings(),
                        Objects.requireNonNull(Release.numbered(Integer.toString(release)))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -O2                                                   | legalizer global-isel-divergence-lowering regbankselect instruction-select
            -stop-before=legalizer                                | prelegalizer-combiner localizer
            -start-after irtranslator -stop-after localizer       | prelegalizer-combiner localizer
            -start-after=localizer -stop-before=regbankselect -O0 | legalizer postlegalizer-combiner global-isel-divergence-lowering
            -start-before=regbankselect                           | regbankselect regbank-combiner instruction-select
            --pipeline -start-after=legalizer -stop-before=finalize-isel --llvm 23 | postlegalizer-combiner global-isel-divergence-lowering regbankselect regbanklegalize regbank-combiner instruction-select
            """)
    void theFlagsChooseThePasses(String flags, String passes) {
        String json = Cli.output(
                "explain --json -mcpu=gfx900 " + flags,
                MIR.replace("G_CTTZ", "G_CTPOP").replace("body:", "legalized: true\nbody:"));

        assertThat(PASS.matcher(json).results().map(pass -> pass.group(1).replace("amdgpu-", "")))
                .containsExactly(("input " + passes).split(" ", -1));
    }

    @Test
    void twoStretchesMakeTheWholeAndTheFacadeGivesIt() {
        String first = Cli.output("llc -mcpu=gfx900 -stop-after=legalizer", MIR);
        String whole = Cli.output("llc -mcpu=gfx900 --pipeline", MIR);

        assertThat(first).contains("G_AMDGPU_FFBL_B32");
        assertThat(Cli.output("llc -mcpu=gfx900 -start-after=legalizer", first)).contains("V_FFBL_B32");
        assertThat(Gisel.forGpu("gfx900")
                        .withPasses()
                        .withPipeline()
                        .run(MIR)
                        .get()
                        .mir())
                .contains("V_FFBL_B32")
                .isEqualTo(whole);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | llc -stop-after=finalize-isel                      | lies outside the pipeline
            1 | llc -start-before=irtranslator                     | lies outside the pipeline
            1 | llc -stop-after=si-wqm                             | LLVM's llc runs those before and after
            1 | llc -stop-after=legaliser                          | did you mean 'legalizer'
            1 | llc -stop-after=regbankselect --llvm=23            | for LLVM 23
            1 | llc -start-after=instruction-select                | no pass of GlobalISel
            1 | llc -start-after=legalizer -stop-after=localizer   | no pass of GlobalISel
            1 | llc --llvm=23 -new-reg-bank-select=0               | always assigns banks by uniformity
            2 | llc -stop-after=legalizer -stop-before=legalizer   | contradict
            2 | llc -run-pass=legalizer -stop-after=legalizer      | -run-pass names the passes
            2 | run --pipeline                                     | runs no passes
            2 | compile -start-before=legalizer                    | starts with the IR
            """)
    void whatIsNoStretchIsRefused(int status, String line, String cause) {
        Outcome run = Cli.run(line + " -mcpu=gfx900", MIR);

        assertThat(run.stderr()).contains(cause);
        assertThat(run.stdout()).isEmpty();
        assertThat(run.status()).isEqualTo(status);
    }

    @Test
    void withoutLlvmARunLineIsRunUnlessItGoesOnToAssembly() {
        String line = "# RUN: llc -global-isel -mtriple=amdgcn -mcpu=gfx900 -start-before=legalizer ";
        Outcome run = Cli.run(
                "check -",
                line + "-stop-after=instruction-select %s -o - | FileCheck %s\n" + line + "%s -o -\n" + line
                        + "-stop-after=greedy %s -o -\n# CHECK: V_FFBL_B32\n" + MIR);

        assertThat(run.stdout()).contains("PARTIAL", "goes on to assembly", "1 run by gisel", "2 skipped");
    }
}
