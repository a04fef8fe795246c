package dev.gisel.checks.internal.run;

import static dev.gisel.checks.Samples.LLC;
import static dev.gisel.checks.Samples.TWO_FUNCTIONS;
import static dev.gisel.checks.Samples.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.Settings;
import dev.gisel.checks.Samples;
import dev.gisel.checks.internal.Colors;
import dev.gisel.checks.internal.report.TextReport;
import dev.gisel.checks.internal.run.TestResult.Functions;
import dev.gisel.checks.internal.run.TestResult.Status;
import dev.gisel.gmir.internal.ir.Correction;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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
            PASS        ¦ RUN: not LLC; LLC                                           ¦
            PASS        ¦ RUN: LLC | FileCheck %/s --check-pre\\~RUN:fix=CHECK        ¦
            PASS        ¦ RUN: LLC >%t.%(line+1)~RUN: FileCheck %{s:real} <%t.%(line) ¦
            PASS        ¦ RUN: LLC >%t.1~RUN: FileCheck %S/%{s:basename} <%/t.%(line-1) ¦
            PASS        ¦ DEFINE: %{a} = x~DEFINE: %{b} = %{a} | \\~DEFINE: FileCheck %s~REDEFINE: %{a} = LLC~RUN: %{b} ¦
            PASS        ¦ RUN: %if asserts %{ opt %} %else %{ %if gisel %{ LLC %} %}   ¦
            FAIL        ¦ RUN: LLC; not LLC                                           ¦ 'not' expects it to fail
            FAIL        ¦ RUN: not --crash LLC | not FileCheck %s                     ¦ expects a crash
            FAIL        ¦ RUN: not --crash llc -run-pass=none %t                      ¦ no such file
            FAIL        ¦ RUN: not --crash FileCheck %s --allow-empty                 ¦ failed without a crash
            FAIL        ¦ REDEFINE: %{a} = x~RUN: LLC                                 ¦ %{a} is not defined yet
            FAIL        ¦ DEFINE: %{a} =~DEFINE: %{a} =~RUN: LLC                      ¦ %{a} is defined already
            FAIL        ¦ DEFINE: a = b~RUN: LLC                                      ¦ expected '%{name} = value'
            FAIL        ¦ RUN: LLC \\~DEFINE: %{a} = b~RUN: | FileCheck %s            ¦ ends in a backslash
            FAIL        ¦ RUN: %if gisel %{ LLC                                       ¦ '%}' is missing
            FAIL        ¦ RUN: opt~RUN: not LLC                                       ¦ 1 run by gisel, 0 handed on, 1 skipped
            PARTIAL     ¦ RUN: LLC~RUN: LLC | sed p                                   ¦ line 2: needs the tool 'sed'
            PARTIAL     ¦ RUN: opt -o %t.a~RUN: FileCheck %s <%t.a~RUN: LLC           ¦ needs what line 1 writes
            PARTIAL     ¦ RUN: opt >%t~RUN: LLC >%t~RUN: FileCheck %s <%t             ¦ 2 run by gisel
            PARTIAL     ¦ RUN: LLC `id` >%t~RUN: FileCheck %s <%t~RUN: LLC            ¦ 2 skipped
            PARTIAL     ¦ RUN: LLC~RUN: opt~XFAIL: *                                  ¦ 1 skipped
            UNSUPPORTED ¦ RUN: %{mine} %s                                             ¦ the substitution %{mine}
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

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM"})
    void utf16IsNamed(String encoding) {
        byte[] bytes = (PLAIN + TWO_FUNCTIONS).getBytes(Charset.forName(encoding));
        TestResult result = Samples.RUNNER.run(new TestFile(Path.of("wide.mir"), bytes));
        assertThat(result.status()).isEqualTo(Status.FAIL);
        assertThat(new TextReport(Colors.OFF).failures(result)).contains("UTF-16");
    }

    @Test
    void definitionsThatDoubleAreCutShort() {
        StringBuilder header = new StringBuilder("# DEFINE: %{d0} = x\n");
        for (int i = 1; i < 60; i++) {
            header.append("# DEFINE: %{d" + i + "} = " + ("%{d" + (i - 1) + "}").repeat(2) + "\n");
        }
        assertThat(new TextReport(Colors.OFF).failures(run(header + "# RUN: %{d59}\n")))
                .contains("grows past");
    }

    /** In this llc three corrections apply, the last only where the first is off. */
    @Test
    void aFailureNamesOnlyTheCorrectionsThatMatter() {
        List<Correction> all = List.of(Correction.values());
        Tool llc = (words, test) -> call -> {
            Settings settings = new Settings();
            call.corrections.attachTo(settings);
            List<Correction> met = all.subList(0, settings.asLlvm.contains(all.get(0)) ? 3 : 2);
            met.stream().filter(each -> !settings.asLlvm.contains(each)).forEach(settings.corrected);
            return words.isEmpty() && settings.asLlvm.containsAll(List.of(all.get(0), all.get(2))) ? 0 : 1;
        };
        TestRunner runner = TestRunner.withLlc(llc);

        assertThat(runner.run(new TestFile(Path.of("a.mir"), "# RUN: llc".getBytes(UTF_8)))
                        .note())
                .startsWith("would pass with --as-llvm=" + all.get(0).label() + ","
                        + all.get(2).label() + " (");
        assertThat(runner.run(new TestFile(Path.of("a.mir"), "# RUN: llc -never".getBytes(UTF_8)))
                        .note())
                .isEmpty();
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
