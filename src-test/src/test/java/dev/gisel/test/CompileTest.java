package dev.gisel.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.service.Main;
import dev.gisel.service.internal.Commands;
import dev.gisel.service.internal.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code gisel compile} and {@code gisel check --llc}, with the real llc. */
class CompileTest {
    private static final String COUNT = """
            define i32 @count(i32 %x) {
              %n = call i32 @llvm.cttz.i32(i32 %x, i1 false)
              ret i32 %n
            }
            """;
    private static final String SATURATE = """
            define i32 @saturate(i32 %a, i32 %b) {
              %r = call i32 @llvm.uadd.sat.i32(i32 %a, i32 %b)
              ret i32 %r
            }
            """;
    /** Only LLVM's other selector takes this type. */
    private static final String BFLOAT = """
            define bfloat @twice(bfloat %x) {
              %r = fadd bfloat %x, %x
              ret bfloat %r
            }
            """;

    private static final String SINE = """
            define double @sine(double %x) {
              %r = call double @llvm.sin.f64(double %x)
              ret double %r
            }
            """;

    @TempDir
    Path folder;

    private record Run(int status, String out, String err) {
        String assembly() {
            assertThat(status).as(err).isZero();
            return out;
        }
    }

    @BeforeEach
    void needsLlc() {
        Llvm.llc(List.of("--version"));
    }

    private static Run gisel(String stdin, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Commands.run(
                List.of(arguments), new Console(new ByteArrayInputStream(stdin.getBytes(UTF_8)), out, err, 2));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private static Run compile(String ir, String gpu, String... flags) {
        List<String> arguments = new ArrayList<>(List.of("compile", "-", "-mcpu=" + gpu));
        arguments.addAll(List.of(flags));
        return gisel(ir, arguments.toArray(new String[0]));
    }

    @Test
    void aCountBecomesItsInstructionHoweverTheFileWasSaved() {
        assertThat(compile("\uFEFF" + COUNT.replace("\n", "\r\n").strip(), "gfx900")
                        .assembly())
                .contains("v_ffbl_b32");
    }

    @Test
    void aChangedRuleShowsInTheAssembly() {
        String rules =
                Project.root().resolve("examples/rules/cttz-by-popcount.rules").toString();

        assertThat(compile(COUNT, "gfx900", "--rules", rules).assembly())
                .contains("v_bcnt_u32_b32")
                .doesNotContain("v_ffbl_b32");
    }

    @Test
    void theCombinersAreGiselsAndTakeUsersRules() throws IOException {
        String ir = """
                define float @f(float %a, float %b, float %c) {
                  %p = fmul float %a, %b
                  %s = fadd float %p, %c
                  ret float %s
                }
                """;
        Path rules = Files.writeString(folder.resolve("minus.rules"), """
                rule minus in pre-combiner
                  match %r:_(s32) = G_FADD %x, %y
                  into  %r = G_FSUB %x, %y
                """);

        assertThat(compile(ir, "gfx1030").assembly()).contains("v_mul_f32", "v_add_f32");
        assertThat(compile(ir, "gfx1030", "--rules", rules.toString()).assembly())
                .contains("v_sub_f32");
    }

    @ParameterizedTest
    @CsvSource({"-128, 128, false", "-129, 128, true", "-128, 129, true", "5, -5, true"})
    void aLoadsRangeCanMakeASignExtensionNeedless(int first, int past, boolean isKept) {
        String ir = """
                define i32 @f(ptr addrspace(1) %p) {
                  %x = load volatile i32, ptr addrspace(1) %p, !range !{i32 FIRST, i32 PAST}, !noundef !{}
                  %up = shl i32 %x, 24
                  %down = ashr i32 %up, 24
                  ret i32 %down
                }
                """.replace("FIRST", Integer.toString(first)).replace("PAST", Integer.toString(past));

        assertThat(compile(ir, "gfx900").assembly().contains("v_bfe_i32")).isEqualTo(isKept);
    }

    @Test
    void aSaturatingAddClampsInTheObjectFileToo() {
        String object = folder.resolve("out.o").toString();
        String clamped = "v_add_u32_e64 v0, v0, v1 clamp";

        assertThat(compile(SATURATE, "gfx900").assembly()).contains(clamped);
        assertThat(compile(SATURATE, "gfx900", "-filetype=obj", "-o", object).assembly())
                .isEmpty();
        assertThat(Llvm.run("llvm-objdump-22", List.of("-d", object), folder, "")
                        .stdout())
                .contains(clamped);
    }

    @Test
    void aHalfFormatLoadKeepsItsStatus() {
        String ir = """
                define amdgpu_ps void @load(<4 x i32> inreg %rsrc, i32 %index, ptr addrspace(1) %out) {
                  %r = call {<4 x half>, i32} @llvm.amdgcn.struct.buffer.load.format.sl_v4f16i32s(<4 x i32> %rsrc, i32 %index, i32 0, i32 0, i32 0)
                  store {<4 x half>, i32} %r, ptr addrspace(1) %out
                  ret void
                }
                """;

        assertThat(compile(ir + COUNT, "gfx1030").assembly())
                .containsPattern("buffer_load_format_d16_xyzw .* tfe")
                .contains("v_ffbl_b32");
    }

    @ParameterizedTest
    @CsvSource({"gfx900", "gfx1100", "tonga"})
    void threeHalvesAreLoaded(String gpu) {
        String ir = """
                define amdgpu_ps void @load(<4 x i32> inreg %rsrc, i32 %offset, ptr addrspace(1) %out) {
                  %r = call <3 x half> @llvm.amdgcn.raw.buffer.load.format.v3f16(<4 x i32> %rsrc, i32 %offset, i32 0, i32 0)
                  store <3 x half> %r, ptr addrspace(1) %out
                  ret void
                }
                """;

        assertThat(compile(ir, gpu).assembly()).containsPattern("buffer_load_(format_d16|d16_format)_xyz ");
    }

    @ParameterizedTest
    @CsvSource({"gfx900, -O2", "gfx1030, -O2", "gfx1030, -O0", "gfx1030, -new-reg-bank-select"})
    void aKernelWithArgumentsCallsAFunctionWithoutAName(String gpu, String flag) {
        String ir = COUNT.replace("@count", "@0") + """
                define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %n) {
                  %r = call i32 @0(i32 %n)
                  store i32 %r, ptr addrspace(1) %out
                  ret void
                }
                """;

        assertThat(compile(ir, gpu, "-mtriple=amdgcn-amd-amdhsa", flag).assembly())
                .contains(".amdhsa_kernel kernel", "s_load_dword", "s_swappc_b64", "v_ffbl_b32");
    }

    @Test
    void aCarryInVccReachesLlcOnWave32() {
        String ir = """
                define i64 @sum(i64 %a, i64 %b) {
                  %s = add i64 %a, %b
                  %c = icmp ult i64 %s, 7
                  %r = select i1 %c, i64 %a, i64 %s
                  ret i64 %r
                }
                """;

        assertThat(compile(ir, "gfx1030").assembly()).contains("vcc_lo");
    }

    @Test
    void aFunctionThatGiselRefusesIsNamedAndTheOldOutputStays() throws IOException {
        Path output = Files.writeString(folder.resolve("out.s"), "old");
        Run run = compile(COUNT + SINE, "gfx900", "-o", output.toString());

        assertThat(run.status).isEqualTo(1);
        assertThat(run.err)
                .contains("error: cannot compile function 'sine'", "llvm.amdgcn.sin", "--fallback")
                .doesNotContain("'count'");
        assertThat(output).hasContent("old");
    }

    @Test
    void withFallbackLlvmCompilesItAndItIsListed() {
        Run run = compile(COUNT + BFLOAT, "gfx900", "--fallback");

        assertThat(run.assembly()).contains("count:", "twice:");
        assertThat(run.err)
                .contains("warning: LLVM takes over function 'twice'")
                .doesNotContain("'count'");
    }

    @Test
    void whatNeitherCompilesIsNamed() {
        Run run = compile(SINE, "gfx900", "--fallback");

        assertThat(run.status).isEqualTo(1);
        assertThat(run.err).contains("error: ", "'sine'").doesNotContain("Stack dump");
    }

    @Test
    void debugRecordsSurviveEveryHandOver() {
        String ir = """
                define i32 @next(i32 %x) !dbg !3 {
                  %r = add i32 %x, 1, !dbg !5
                    #dbg_value(i32 %r, !6, !DIExpression(), !5)
                  ret i32 %r, !dbg !5
                }
                !llvm.dbg.cu = !{!0}
                !llvm.module.flags = !{!2}
                !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
                !1 = !DIFile(filename: "next.c", directory: "/")
                !2 = !{i32 2, !"Debug Info Version", i32 3}
                !3 = distinct !DISubprogram(name: "next", file: !1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
                !4 = !DISubroutineType(types: !{})
                !5 = !DILocation(line: 2, scope: !3)
                !6 = !DILocalVariable(name: "sum", scope: !3, file: !1, type: !7)
                !7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
                """;

        assertThat(compile(ir, "gfx900").assembly()).contains("DEBUG_VALUE: next:sum", "next.c:2");
    }

    @Test
    void theStagesCanBeKept() {
        compile(COUNT, "gfx900", "--keep", folder.toString()).assembly();

        assertThat(folder.resolve("02-translated.mir")).content().contains("G_CTTZ");
        assertThat(folder.resolve("04-after-gisel.mir")).content().contains("V_FFBL_B32");
    }

    @Test
    void badIrIsBlamedOnTheUsersFile() {
        assertThat(compile("define oops", "gfx900").err).contains("<stdin>:1:").doesNotContain("input.ll");
    }

    @Test
    void aMissingOrOlderLlcSaysWhatToInstall() throws IOException {
        Path older = Files.writeString(folder.resolve("llc"), "#!/bin/sh\necho 'LLVM version 17.0.6'\n");
        assertThat(older.toFile().setExecutable(true)).isTrue();

        assertThat(compile(COUNT, "gfx900", "--llc", older.toString()).err).contains("17.0.6, not 22", "llvm-22");
        assertThat(compile(COUNT, "gfx900", "--llc", folder.resolve("none").toString()).err)
                .contains("llvm-22");
    }

    @ParameterizedTest
    @CsvSource({"cttz, 32, v_ffbl_b32", "ctlz, 32, v_ffbh_u32", "cttz, 16, v_ffbl_b32", "cttz, 8, v_ffbl_b32"})
    void everyWayToAskForMinusOneAtZeroIsOneCount(String count, int width, String instruction) {
        List<String> ways = List.of(
                "true;eq T %x, 0;-1, T %n",
                "false;eq T 0, %x;-1, T %n",
                "true;ne T %x, 0;%n, T -1",
                "false;ugt T %x, 0;%n, T -1",
                "false;eq T %n, W;-1, T %n",
                "false;ne T %n, W;%n, T -1",
                "false;ult T %n, W;%n, T -1");
        StringBuilder ir = new StringBuilder();
        for (String way : ways) {
            String[] parts = way.split(";", -1);
            ir.append("define T @f" + ways.indexOf(way) + "(T %x) {\n %n = call T @llvm." + count + ".T(T %x, i1 "
                    + parts[0] + ")\n %c = icmp " + parts[1] + "\n %r = select i1 %c, T " + parts[2]
                    + "\n ret T %r\n}\n");
        }
        String typed = ir.toString().replace("T", "i" + width).replace("W", Integer.toString(width));
        String assembly = compile(typed, "gfx900", "--combine").assembly();

        assertThat(assembly.lines().filter(line -> line.contains(instruction))).hasSameSizeAs(ways);
        assertThat(assembly).doesNotContain("v_cmp", "v_min", "v_cndmask");
    }

    @ParameterizedTest
    @CsvSource({"legalizer", "regbankselect", "finalize-isel"})
    void stoppedMirHasTheNumbersOfOneRunOfLlc(String pass) throws IOException {
        String test = Files.writeString(folder.resolve("numbers.ll"), """
                ; RUN: llc -global-isel -mtriple=amdgcn -mcpu=gfx900 -stop-after=PASS %s -o - | FileCheck %s
                ; CHECK: id: 0, type: default, offset: 16,
                ; CHECK: bb.1.entry:
                ; CHECK: successors: %bb.2
                ; CHECK: bb.2.load:
                define float @f(<31 x i32> %fill, <4 x i32> %rsrc, i1 %c) {
                entry:
                  br label %load
                load:
                  %w = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %rsrc, i32 4, i32 0, i32 0)
                  br i1 %c, label %load, label %end
                end:
                  ret float %w
                }
                """.replace("PASS", pass))
                .toString();
        Run run = gisel("", "check", "--llc", "llc-22", test);

        assertThat(run.status).as(run.out).isZero();
    }

    @Test
    void bitcodeWithoutATripleIsForAmdgcnAndOneWithATripleKeepsIt() {
        for (String triple : List.of("", "target triple = \"amdgcn-amd-amdhsa\"\n")) {
            Llvm.run("opt-22", List.of("-o", "count.bc"), folder, triple + COUNT)
                    .orThrow();
            String assembly = gisel(
                            "",
                            "compile",
                            "-mcpu=gfx900",
                            folder.resolve("count.bc").toString())
                    .assembly();

            assertThat(assembly).contains("v_ffbl_b32");
            assertThat(assembly.contains(".amdhsa_code_object_version")).isNotEqualTo(triple.isEmpty());
        }
    }

    @Test
    void namedBarriersAreLeftToLlvmWhereTheDescriptorCountsThem() {
        String ir = """
                @barrier = internal addrspace(3) global target("amdgcn.named.barrier", 0) poison
                define amdgpu_kernel void @join() {
                  call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) @barrier)
                  ret void
                }
                """;
        String triple = "-mtriple=amdgcn-amd-amdhsa";

        assertThat(compile(ir, "gfx1250", triple).err)
                .contains("error: cannot compile function 'join'", "named barriers");
        assertThat(compile(ir, "gfx1250", triple, "-global-isel-abort=2").assembly())
                .contains(".amdhsa_named_barrier_count 1");
    }

    @Test
    void aFenceWithARelaxationStillOrders() {
        String ir = """
                define void @order() {
                  fence release, !mmra !{!"amdgpu-synchronize-as", !"local"}
                  ret void
                }
                """;

        assertThat(compile(ir, "gfx90a").assembly()).contains("buffer_wbl2");
    }

    @Test
    void calleesComeFirstAsInLlc() {
        String ir = """
                define i32 @outer(i32 %x) {
                  %r = call i32 @count(i32 %x)
                  ret i32 %r
                }
                """ + COUNT;

        assertThat(compile(ir, "gfx900").assembly()).containsSubsequence("\ncount:", "\nouter:");
    }

    @ParameterizedTest
    @CsvSource({"-time-passes", "-global-isel=0"})
    void aFlagThatCannotBeObeyedIsRefused(String flag) {
        assertThat(compile(COUNT, "gfx900", flag).status).isEqualTo(2);
    }

    @Test
    @Timeout(60)
    void terminationLeavesNoLlcAndNoFolder() throws Exception {
        Path started = folder.resolve("started");
        Path slow = Files.writeString(folder.resolve("llc"), """
                #!/bin/sh
                if [ "$1" = --version ]; then echo 'LLVM version 22.1.0'; exit; fi
                sleep 100 &
                : >"${0%/*}/started"
                wait
                """);
        assertThat(slow.toFile().setExecutable(true)).isTrue();
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        Path input = Files.writeString(folder.resolve("count.ll"), COUNT);
        Process gisel = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "compile",
                        "--llc=" + slow,
                        input.toString())
                .start();
        while (!Files.exists(started) && gisel.isAlive()) {
            Thread.sleep(20);
        }
        List<ProcessHandle> children = gisel.descendants().toList();
        assertThat(temporary).isNotEmptyDirectory();

        gisel.destroy();
        gisel.waitFor();

        assertThat(temporary).isEmptyDirectory();
        assertThat(children).hasSize(2);
        for (ProcessHandle child : children) {
            // One that has ended but is not yet reaped has no command.
            while (child.info().command().isPresent()) {
                Thread.sleep(20);
            }
        }
    }

    @Test
    void checkRunsIrTestsOnlyWithAnLlc() throws IOException {
        String test = Files.writeString(folder.resolve("count.ll"), """
                ; RUN: llc -global-isel -mtriple=amdgcn -mcpu=gfx900 -amdgpu-enable-delay-alu=0 < %s | FileCheck %s
                ; RUN: llc -global-isel -mtriple=amdgcn -stop-after=legalizer %s -o - | FileCheck --check-prefix=MIR %s
                ; CHECK: v_ffbl_b32
                ; MIR: :_(s32) = G_AMDGPU_FFBL_B32
                """ + COUNT).toString();
        Run run = gisel("", "check", "--llc", "llc-22", test);

        assertThat(run.status).as(run.out).isZero();
        assertThat(gisel("", "check", test).out).containsIgnoringCase("unsupported");
    }
}
