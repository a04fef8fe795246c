package dev.gisel.checks.internal.run;

import static dev.gisel.checks.Samples.LLC;
import static dev.gisel.checks.Samples.TWO_FUNCTIONS;
import static dev.gisel.checks.Samples.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.checks.internal.Colors;
import dev.gisel.checks.internal.report.TextReport;
import dev.gisel.checks.internal.run.TestResult.Functions;
import dev.gisel.checks.internal.run.TestResult.Status;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TestRunnerTest {
    private static final String PLAIN = "# RUN: " + LLC + " | FileCheck %s\n";

    /** In this table LLC stands for a whole command, and a tilde for a line end. */
    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '"', textBlock = """
            PASS        ¦ RUN: LLC|FileCheck '-check-prefix=CHECK' %s                 ¦
            PASS        ¦ RUN: LLC \\~RUN:   | FileCheck %s                           ¦
            PASS        ¦ RUN: LLC >%t.a 2>%t.b~RUN: FileCheck %s < %t.a              ¦
            PASS        ¦ RUN: LLC -o %t && FileCheck --input-file=%t %s              ¦
            PASS        ¦ RUN: LLC >%t; LLC -o /dev/null >>%t; FileCheck %s <%t       ¦
            PASS        ¦ RUN: llc -run-pass=none < %s 2>&1 | FileCheck %s            ¦
            PASS        ¦ RUN: not LLC || LLC                                         ¦
            PASS        ¦ RUN: LLC | not FileCheck %s --implicit-check-not='body: |'  ¦
            PASS        ¦ RUN: LLC~END.~RUN: opt                                      ¦
            PASS        ¦ RUN: LLC~REQUIRES: amdgpu-registered-target && !asserts     ¦
            PASS        ¦ RUN: LLC~XFAIL: target=x86{{.*}}, (asserts || other)        ¦
            FAIL        ¦ RUN: not LLC | FileCheck %s                                 ¦ 'not' expects it to fail
            FAIL        ¦ RUN: LLC 1>&2 | FileCheck %s                                ¦ the input is empty
            FAIL        ¦ RUN: FileCheck %s < %t                                      ¦ no such file
            FAIL        ¦ RUN: LLC |                                                  ¦ a command is missing
            FAIL        ¦ RUN: LLC 'open                                              ¦ is not closed
            FAIL        ¦ RUN: LLC \\                                                 ¦ ends in a backslash
            FAIL        ¦ RUN: LLC~REQUIRES: a b                                      ¦ expected ','
            XFAIL       ¦ RUN: not LLC~XFAIL: *                                       ¦
            XPASS       ¦ RUN: LLC~XFAIL: target={{amd.*}}                            ¦ XFAIL expects it to fail
            UNSUPPORTED ¦ RUN: LLC~RUN: LLC | sed p                                   ¦ the tool 'sed'
            UNSUPPORTED ¦ RUN: not llc -run-pass=greedy %s~XFAIL: *                   ¦ 'greedy'
            UNSUPPORTED ¦ RUN: not llc -mtriple=aarch64 %s                            ¦ 'aarch64'
            UNSUPPORTED ¦ RUN: not LLC -mcpu=gfx9999                                  ¦ gfx9999
            UNSUPPORTED ¦ RUN: LLC -debug-only=legalizer                              ¦ -debug-only
            UNSUPPORTED ¦ RUN: LLC `id`                                               ¦ needs a shell
            UNSUPPORTED ¦ RUN: LLC~REQUIRES: gisel, asserts                           ¦ asserts
            UNSUPPORTED ¦ RUN: LLC~UNSUPPORTED: gisel                                 ¦ UNSUPPORTED: gisel
            UNSUPPORTED ¦ RERUN: LLC                                                  ¦ no RUN line
            """)
    void runsTheLinesAsLitWould(Status status, String header, String words) {
        TestResult result = run("# " + header.replace("LLC", LLC).replace("~", "\n# ") + "\n" + TWO_FUNCTIONS);
        String entry = new TextReport(Colors.OFF).entry(result, 1, 1);
        assertThat(result.status()).as(entry).isEqualTo(status);
        assertThat(entry).contains(words == null ? status.name() : words);
    }

    @ParameterizedTest
    @MethodSource("dev.gisel.checks.Samples#waysToSave")
    void howAFileIsSavedDoesNotMatter(UnaryOperator<String> save) {
        assertThat(run(save.apply(PLAIN + TWO_FUNCTIONS)).functions()).isEqualTo(new Functions(2, 0, 0));

        TestResult broken = run(save.apply(PLAIN + TWO_FUNCTIONS.replace("NEXT: $vgpr1", "NEXT: $vgpr2")));
        assertThat(broken.functions()).isEqualTo(new Functions(1, 1, 0));
        assertThat(new TextReport(Colors.OFF).failures(broken))
                .contains(
                        "In function first, under the RUN line on line 1:\na b;c.mir:8:",
                        "- $vgpr2 = COPY [[COPY]](s32)\n",
                        "+ $vgpr1 = COPY %0(s32)\n");
    }

    @Test
    void anErrorAboutAFunctionFailsLlcEvenWhenFailuresAreOnlyMarked() {
        TestResult result = run("""
                # RUN: not llc -mcpu=gfx1100 -run-pass=instruction-select -global-isel-abort=0 %s 2>&1 | FileCheck %s
                # CHECK: error: <unknown>:0:0: in function e <2 x float> (ptr addrspace(1), i32): intrinsic not supported
                # CHECK: failedISel: true
                --- |
                  define amdgpu_ps <2 x float> @e(ptr addrspace(1) inreg %p, i32 %n) { unreachable }
                ...
                ---
                name: e
                legalized: true
                regBankSelected: true
                body: |
                  bb.0:
                    %0:vgpr(<2 x s16>) = COPY $vgpr0
                    G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.exp.compr), 1, 15, %0, %0, 0, 0
                """);
        assertThat(result.status()).as(result::toString).isEqualTo(Status.PASS);
    }

    @Test
    void carriageReturnsAloneAreNamed() {
        assertThat(new TextReport(Colors.OFF).failures(run((PLAIN + TWO_FUNCTIONS).replace('\n', '\r'))))
                .contains("a carriage return alone");
    }

    @Test
    void functionsAfterALostLabelAreNotCountedAsPassed() {
        TestResult result = run(PLAIN + TWO_FUNCTIONS.replace("LABEL: name: first", "LABEL: name: lost"));
        assertThat(result.functions()).isEqualTo(new Functions(0, 1, 1));
    }

    @Test
    void aFailureOfLlcIsReportedInPlaceOfTheEmptyInputThatFollows() {
        TestResult result = run(PLAIN + TWO_FUNCTIONS.replace("    S_ENDPGM", "    S_ENDGAME"));
        assertThat(result.failures()).singleElement().satisfies(failure -> {
            assertThat(failure.problem().function()).isEqualTo("second");
            assertThat(failure.problem().diagnostic().message()).contains("S_ENDGAME");
        });
    }
}
