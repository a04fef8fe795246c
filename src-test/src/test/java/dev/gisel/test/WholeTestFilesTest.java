package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code check --llc}, and the other commands that take LLVM IR. */
class WholeTestFilesTest {
    private static final String LLC = "llc -mtriple=amdgcn -mcpu=gfx900";
    private static final String HEADING = "define i32 @sum(i32 %x,\n    i32 %y) {\n";
    private static final String REST = "  %r = add i32 %x, %y\n  ret i32 %r\n}\n";
    private static final String SUM = HEADING + REST;

    /** Shows in the result whether it was gisel that legalized. */
    private static final String MARKING_RULE = """
            rule marks-sums
              match %r:_(s32) = G_ADD %x, %y
              into  %r = G_XOR %x, %y
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void needLlvm() {
        Llvm.locate("llc-22");
    }

    private String save(String name, String text) throws IOException {
        return ShellWords.quote(Files.writeString(folder.resolve(name), text).toString());
    }

    private Outcome check(String flags, String text) throws IOException {
        return Cli.run("check --llc llc-22 " + flags + " " + save("a test.ll", text), "");
    }

    /** In this table a tilde stands for a new RUN line, and the last column counts lines run, handed on and skipped. */
    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '"', textBlock = """
            0 ¦ LLC <%s | grep v_add~LLC -global-isel= <%s | grep v_xor | count 1                        ¦ 1 1 0
            0 ¦ LLC -global-isel -global-isel=0 --as-llvm %s -o - | grep v_add                            ¦ 0 1 0
            0 ¦ LLC -global-isel -stop-after irtranslator %s -o - | grep G_ADD                            ¦ 0 1 0
            0 ¦ LLC -global-isel -stop-after=amdgpu-codegenprepare %s -o - | grep 'add i32'               ¦ 0 1 0
            0 ¦ LLC -global-isel -stop-after=finalize-isel -stress-regalloc 50 <%s | grep V_XOR           ¦ 1 0 0
            0 ¦ llc -global-isel -mtriple=aarch64 <%s | grep 'add.w0'                                     ¦ 0 1 0
            0 ¦ opt %s -o %t.bc~LLC -global-isel -filetype=obj %t.bc -o %t.o~llvm-objdump -d %t.o | grep v_xor ¦ 1 2 0
            0 ¦ sed s/add/sub/ %s | LLC -global-isel | grep v_sub                                         ¦ 1 0 0
            0 ¦ rm -rf %t && mkdir -p %t/a~llvm-as %s~LLC %s~llvm-as <%s >%t/a/b~llvm-dis <%t/a/b | grep sum ¦ 1 4 0
            0 ¦ MIR~LLC -run-pass=machine-cse,legalizer,machine-cse %t.mir -o - | grep G_XOR              ¦ 1 1 0
            0 ¦ MIR~LLC -global-isel -start-after=irtranslator %t.mir -o - | grep v_xor                   ¦ 1 1 0
            0 ¦ MIR~LLC -run-pass=machine-cse %t.mir -o - | grep G_ADD                                    ¦ 0 2 0
            0 ¦ MIR~LLC -start-after=irtranslator -stop-after=legalizer %t.mir -o - | grep G_XOR          ¦ 1 1 0
            0 ¦ LLC -global-isel -start-before=irtranslator -stop-after=finalize-isel <%s | grep V_XOR    ¦ 1 0 0
            3 ¦ true~LLC -global-isel -amdgpuprelegalizercombiner-disable-rule=copy_prop <%s               ¦ 1 0 1
            3 ¦ MIR~LLC -run-pass=legalizer -print-after-all %t.mir -o -                                  ¦ 0 1 1
            0 ¦ not opt -no-such-flag 2>&1 | grep no-such-flag                                            ¦ 0 1 0
            0 ¦ not --crash opt -passes=trigger-crash-module %s -disable-output                           ¦ 0 1 0
            1 ¦ not opt -passes=trigger-crash-module %s -disable-output                                   ¦ 0 1 0
            1 ¦ not --crash opt -no-such-flag                                                             ¦ 0 1 0
            1 ¦ LLC <%s | grep v_sub                                                                      ¦ 0 1 0
            1 ¦ sed 'w %S/made' %s                                                                        ¦ 1 0 0
            3 ¦ true~sh -c true~lli %s~opt -load=%S/a.so %s~LLC -global-isel -load a.so %s~opt @%s        ¦ 1 0 5
            3 ¦ true~opt %s -o %S/made~opt %s -o=%t/../../made~sed -i d %s~rm %s~sort -o%S/made %s        ¦ 1 0 5
            """)
    void eachLineGoesToWhoeverHasItsPasses(int status, String lines, String counts) throws IOException {
        String header = ("~" + lines)
                .replace("MIR", "LLC -global-isel -stop-after=irtranslator %s -o %t.mir")
                .replace("LLC", LLC)
                .replace("~", "\n; RUN: ");
        String text = "\uFEFF" + header + "\n" + SUM;
        Outcome run = check("--rules " + save("mark.rules", MARKING_RULE), text);

        String[] count = counts.split(" ", -1);
        assertThat(run.stdout())
                .contains("\nRUN lines: " + count[0] + " run by gisel, " + count[1] + " handed on, " + count[2]);
        assertThat(run.status()).as(run.stdout()).isEqualTo(status);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a test.ll", "mark.rules");
        assertThat(folder.resolve("a test.ll")).hasContent(text);
    }

    @Test
    void aFailureUnderALineThatWasHandedOnSaysSo() throws IOException {
        assertThat(check("", "; RUN: " + LLC + " <%s | FileCheck %s\n; CHECK-LABEL: {{^}}sum:\n; CHECK: v_sub\n" + SUM)
                        .stdout())
                .contains("In function sum, under the RUN line on line 1, which was handed on:");
    }

    @Test
    void fallingBackIsWordedAsLlvmDoes() throws IOException {
        Outcome run = check(
                "", """
                ; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel -global-isel-abort=2 -pass-remarks-missed='gisel*' \\
                ; RUN:   --rules %S/no.rules %s -o /dev/null 2>&1 | FileCheck %s
                ; CHECK: remark: <unknown>:0:0: unable to legalize instruction: {{.*}} G_ADD
                ; CHECK-NEXT: warning: Instruction selection used fallback path for sum
                """.replace("%S/no.rules", save("no.rules", "rule no\n  for G_ADD\n  do unsupported\n")) + SUM);
        assertThat(run.status()).as(run.stdout()).isZero();
    }

    @Test
    void warningsOfPassesAndTheHalvesOfASplitBlockAreAsLlvms() throws IOException {
        Outcome run = check("", """
                ; RUN: LLC -amdgpu-enable-lower-module-lds=0 -global-isel -stop-before=legalizer %s -o %t.mir
                ; RUN: LLC -run-pass=legalizer %t.mir -o %t 2>&1 | FileCheck %s
                ; RUN: LLC -amdgpu-enable-lower-module-lds=0 -global-isel %s -o %t 2>&1 | FileCheck %s
                ; RUN: FileCheck %s --check-prefix=SPLIT <%t
                ; CHECK-DAG: warning: <unknown>:0:0: in function f void (): local memory global used by non-kernel function
                ; CHECK-DAG: warning: <unknown>:0:0: in function f void (): debugtrap handler not supported
                ; SPLIT: ; %bb.1: ; %start
                @shared = addrspace(3) global i32 poison
                define void @f() {
                start:
                  store i32 1, ptr addrspace(3) @shared
                  call void @llvm.debugtrap()
                  ret void
                }
                """.replace("LLC", LLC));
        assertThat(run.status()).as(run.stdout()).isZero();
    }

    @Test
    void updateWritesAssemblyAndMirIntoIr() throws IOException {
        String header = "; RUN: " + LLC + " -global-isel <%s | FileCheck %s --check-prefixes=ASM,SPARE\n; RUN: " + LLC
                + " <%s | FileCheck %s --check-prefix=ASM\n; RUN: " + LLC
                + " -global-isel -stop-after=legalizer <%s | FileCheck %s --check-prefix=MIR\n";
        String trailer = "; ASM: NumVgprs: 2\n";
        Outcome run = check("--update", header + "; ASM: stale\n" + HEADING + "; ASM-LABEL: old:\n" + REST + trailer);
        String updated = Files.readString(folder.resolve("a test.ll"));

        assertThat(run.status()).as(run.stdout()).isZero();
        assertThat(updated)
                .startsWith(header + HEADING + """
                        ; ASM-LABEL: sum:
                        ; ASM:       ; %bb.0:
                        ; ASM-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
                        ; ASM-NEXT:    v_add_u32_e32 v0, v0, v1
                        ; ASM-NEXT:    s_setpc_b64 s[30:31]
                          ;
                          ; MIR-LABEL: name: sum
                          ; MIR: bb.1 (%ir-block.0):
                        """)
                .contains("[[ADD:%[0-9]+]]:_(s32) = G_ADD [[COPY]], [[COPY1]]", REST + trailer)
                .endsWith("; SPARE: {{.*}}\n");
        assertThat(check("--update", updated).stdout()).doesNotContain("updated");
        assertThat(check("", updated.replace("= add", "= sub")).status()).isEqualTo(1);
    }

    @Test
    void explainAndValidateTakeIrAndBitcode() throws IOException {
        String text = save("sum.ll", SUM);
        Llvm.run("opt-22", List.of("sum.ll", "-o", "sum.bc"), folder, "").orThrow();
        String bitcode = ShellWords.quote(folder.resolve("sum.bc").toString());
        String kept = ShellWords.quote(folder.resolve("kept.mir").toString());
        String wrong = " --rules " + save("mark.rules", MARKING_RULE);

        assertThat(Cli.output("explain -mtriple=amdgcn -mcpu=gfx900 " + bitcode, ""))
                .contains("V_ADD_U32");
        assertThat(Cli.output("explain -mcpu=gfx900 -", SUM)).contains("sum: legalizer");
        assertThat(Cli.run("explain -mcpu=gfx900 --line 3 " + text, "").stderr())
                .contains("--keep-mir");
        assertThat(Cli.run("explain " + save("bad.ll", "define x"), "").stderr())
                .contains("bad.ll:1:");
        assertThat(Cli.output("validate -mcpu=gfx900 " + text, "")).contains("sum: agrees");
        Outcome differs = Cli.run("validate -mcpu=gfx900 --keep-mir " + kept + wrong + " " + text, "");
        assertThat(differs.stdout())
                .contains("sum: differs after legalizer", kept)
                .doesNotContain("sum.ll");
        assertThat(Cli.run("validate " + kept + wrong, "").stdout()).contains("sum: differs");
    }

    @Test
    void checkValidatesIrToo() throws IOException {
        String test = "; RUN: " + LLC + " -global-isel <%s\n" + SUM;
        assertThat(check("--validate", test).stdout()).contains("PASS", "Validation: 1 agree");
        assertThat(check("--validate --rules " + save("mark.rules", MARKING_RULE), test)
                        .stdout())
                .contains("FAIL", "the meaning differs after legalizer");
    }
}
