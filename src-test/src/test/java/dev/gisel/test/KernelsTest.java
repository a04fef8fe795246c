package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernels of {@code examples/kernels}, against plain Java and with planted faults. */
class KernelsTest {
    private static final Map<String, String> TRANSLATED = new HashMap<>();

    @TempDir
    Path folder;

    private static String generic(String kernel, String gpu) {
        return TRANSLATED.computeIfAbsent(
                kernel + gpu,
                unused -> Llvm.llc(
                                List.of("-global-isel", "-mcpu=" + gpu, "-stop-before=legalizer", "-o", "-"),
                                Cli.text("examples/kernels/" + kernel + ".ll"))
                        .stdout());
    }

    private static String selected(String kernel, String gpu) {
        return Cli.output("llc -mcpu=" + gpu, generic(kernel, gpu));
    }

    private static int[] numbers(int count, int from, int to) {
        return new Random(count).ints(count, from, to).toArray();
    }

    private static String joined(int[] numbers, String separator) {
        return IntStream.of(numbers).mapToObj(String::valueOf).collect(Collectors.joining(separator));
    }

    private static void assertGives(String kernel, String gpu, String flags, String expected) {
        for (String mir : List.of(generic(kernel, gpu), selected(kernel, gpu))) {
            assertThat(Cli.output("run -mcpu=" + gpu + " " + flags, mir)).isEqualTo(expected + "\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx90a", "gfx1100", "gfx1201"})
    void reduces(String gpu) {
        int[] in = numbers(200, -1000, 1000);
        int[] sums = new int[2];
        IntStream.range(0, in.length).forEach(index -> sums[index / 128] += in[index]);
        assertGives(
                "reduce",
                gpu,
                "--grid 2 --block 128 --arg i32:" + joined(in, ",") + " --arg i32[2] --arg i32:200",
                "sums = " + joined(sums, " "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx90a", "gfx1100", "gfx1201"})
    void multipliesMatrices(String gpu) {
        int n = 16;
        int[] both = numbers(2 * n * n, -9, 9);
        int[] a = Arrays.copyOfRange(both, 0, n * n);
        int[] b = Arrays.copyOfRange(both, n * n, 2 * n * n);
        int[] c = IntStream.range(0, n * n)
                .map(at -> IntStream.range(0, n)
                        .map(k -> a[at / n * n + k] * b[k * n + at % n])
                        .sum())
                .toArray();
        assertGives(
                "matmul",
                gpu,
                "--grid 2,2 --arg f32:" + joined(a, ",") + " --arg f32:" + joined(b, ",")
                        + " --arg f32[256] --arg i32:16",
                "c = " + joined(c, ".0 ") + ".0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx90a", "gfx1100", "gfx1201"})
    void countsBytes(String gpu) {
        int[] bytes = numbers(170, 0, 256);
        int[] bins = new int[16];
        IntStream.of(bytes).forEach(each -> bins[each >> 4]++);
        assertGives(
                "histogram",
                gpu,
                "--grid 2 --block 96 --arg u8:" + joined(bytes, ",") + " --arg u32[16] --arg i32:170",
                "bins = " + joined(bins, " "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx90a", "gfx1100", "gfx1201"})
    void findsMedians(String gpu) {
        int[] weights = {1, -2, 3, -4, 5};
        int[] in = numbers(44, -100, 100);
        int[] out = IntStream.range(0, 40)
                .map(at -> IntStream.range(at, at + 5)
                        .map(k -> in[k] * weights[k % 5])
                        .sorted()
                        .toArray()[2])
                .toArray();
        assertGives(
                "median",
                gpu,
                "--grid 2 --block 20 --arg i32:" + joined(in, ",") + " --arg i32[40]",
                "out = " + joined(out, " "));
    }

    @ParameterizedTest
    @CsvSource({"reduce,gfx90a", "matmul,gfx1100", "histogram,gfx1100", "median,gfx1201"})
    void selectionKeepsTheMeaning(String kernel, String gpu) {
        assertThat(Cli.output("validate --inputs 8 -mcpu=" + gpu, generic(kernel, gpu)))
                .doesNotContain("warning")
                .endsWith(" 0 differ, 0 undecided\n");
    }

    @Test
    void llvm23sFormRunsAndIsValidatedToo() {
        String mir = Llvm.llc(
                        23,
                        List.of("-global-isel", "-mcpu=gfx1201", "-stop-before=legalizer", "-o", "-"),
                        Cli.text("examples/kernels/median.ll"))
                .stdout();
        assertThat(Cli.output("validate --llvm=23 --inputs 4 -mcpu=gfx1201", mir))
                .endsWith("3 agree, 0 differ, 0 undecided\n");
        for (String form : List.of(mir, Cli.output("llc --llvm=23 -mcpu=gfx1201", mir))) {
            assertThat(Cli.output("run --llvm=23 -mcpu=gfx1201 --block 1 --arg i32:9,1,2,3,1 --arg i32[1]", form))
                    .isEqualTo("out = 5\n");
        }
    }

    private static Outcome reduce(String mir, String sums) {
        return Cli.run("run -mcpu=gfx90a --grid 2 --block 128 --arg i32[256]:1 --arg " + sums + " --arg i32:256", mir);
    }

    @Test
    void reportsARace() {
        Outcome outcome = reduce(selected("reduce", "gfx90a").replaceFirst("S_BARRIER", "S_NOP 0"), "i32[2]");
        assertThat(outcome.stderr()).contains("data race: wave 1 of workgroup 0 stores local[0x100], which wave 0");
        assertThat(outcome.stdout()).isEmpty();
    }

    @Test
    void validationReportsARaceAsThat() throws IOException {
        String right = generic("reduce", "gfx90a");
        String racy = right.replaceFirst(".*amdgcn.s.barrier\\)\n", "");
        String report = Cli.output("validate --inputs 4 -mcpu=gfx90a", racy);
        assertThat(report).contains("reduce: agrees", "warning:  data race", " 0 differ");
        assertThat(Cli.run(report.split("to see it: gisel |\n1 agree", -1)[1], racy)
                        .stderr())
                .contains("data race");
        Path other = Files.writeString(folder.resolve("racy.mir"), racy);
        assertThat(Cli.run("validate --inputs 4 -mcpu=gfx90a --against " + other, right)
                        .stdout())
                .contains("racy.mir, data race");
    }

    @Test
    void reportsABarrierThatOneWaveMisses() {
        String mir = """
                --- |
                  define amdgpu_kernel void @k() { ret void }
                ...
                ---
                name: k
                machineFunctionInfo:
                  isEntryFunction: true
                  argumentInfo:
                    workItemIDX: { reg: '$vgpr0' }
                body: |
                  bb.0:
                    %id:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.x)
                    %wave:_(s32) = G_CONSTANT i32 64
                    %first:_(s1) = G_ICMP intpred(ult), %id, %wave
                    G_BRCOND %first, %bb.1
                    G_BR %bb.2
                  bb.1:
                    S_BARRIER
                  bb.2:
                    S_ENDPGM 0
                ...
                """;
        String message = "only 1 of a workgroup's 2 waves reach this barrier";
        assertThat(Cli.run("run -mcpu=gfx90a --block 128", mir).stderr()).contains(message);
        assertThat(Cli.run("validate -mcpu=gfx90a -run-pass=legalizer", mir).stdout())
                .contains("warning:  " + message, " 0 differ");
    }

    @ParameterizedTest
    @CsvSource({"@first, f: agrees", "@second, f: undecided: a variable in LDS that has no address yet"})
    void onlyOneVariableInLdsMayLackItsAddress(String other, String verdict) {
        String kernel = """
                --- |
                  @first = internal addrspace(3) global i64 poison
                  @second = internal addrspace(3) global i32 poison
                  define amdgpu_kernel void @f() "amdgpu-lds-size"="4" { ret void }
                ...
                ---
                name: f
                machineFunctionInfo: { isEntryFunction: true }
                body: |
                  bb.0:
                    %p:_(p3) = G_GLOBAL_VALUE @first
                    %q:_(p3) = G_GLOBAL_VALUE OTHER
                    G_STORE %p, %q :: (store (p3), addrspace 3)
                ...
                """.replace("OTHER", other);
        assertThat(Cli.run("validate --inputs 2 -mcpu=gfx900 -run-pass=legalizer", kernel)
                        .stdout())
                .startsWith(verdict);
    }

    @Test
    void aLaunchPreloadsArgumentsIntoRegisters() {
        String kernel = """
                --- |
                  target triple = "amdgcn-amd-amdhsa"
                  define amdgpu_kernel void @k(ptr addrspace(1) inreg %out, i32 inreg %x) { ret void }
                ...
                ---
                name: k
                machineFunctionInfo:
                  isEntryFunction: true
                  numKernargPreloadSGPRs: 3
                  argumentInfo: { firstKernArgPreloadReg: { reg: '$sgpr8' } }
                body: |
                  bb.0:
                    $vgpr1 = V_MOV_B32_e32 0, implicit $exec
                    $vgpr2 = COPY $sgpr10
                    GLOBAL_STORE_DWORD_SADDR $vgpr1, $vgpr2, $sgpr8_sgpr9, 0, 0, implicit $exec
                    S_ENDPGM 0
                ...
                """;
        assertThat(Cli.output("run -mcpu=gfx942 --arg i32[1] --arg i32:7", kernel))
                .isEqualTo("out = 7\n");
    }

    @Test
    void reportsAStoreOutsideItsBuffer() {
        assertThat(reduce(generic("reduce", "gfx90a"), "i32[1]").stderr()).contains("outside every buffer");
    }

    @Test
    void namesTheParametersIfArgumentsAreMissing() {
        assertThat(Cli.run("run -mcpu=gfx90a --arg i32:1", generic("reduce", "gfx90a"))
                        .stderr())
                .contains("takes 3 arguments, not 1", "i32 %n");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', textBlock = """
            another argument   ; reduce ; (S_LOAD_DWORD_IMM %\\d+), 16 ; $1, 8
            another LDS offset ; reduce ; (DS_READ_B32\\S* %\\d+), 256 ; $1, 252
            ids swapped        ; matmul ; S_MOV_B32 10\\n             ; S_MOV_B32 0
            another callee     ; median ; @weighted, (\\S+) @weighted ; @sort, $1 @sort
            another table      ; median ; @weights, (\\S+) @weights   ; @sort, $1 @sort
            another stack slot ; median ; (SCRATCH_LOAD_DWORD_SADDR %stack.0\\S*), 8 ; $1, 4
            argument dropped   ; median ; \\$vgpr1 = COPY \\S+         ; \\$vgpr1 = V_MOV_B32_e32 1, implicit \\$exec
            """)
    void findsAPlantedFault(String fault, String kernel, String pattern, String replacement) throws IOException {
        String right = selected(kernel, "gfx1100");
        String wrong = right.replaceFirst(pattern, replacement + (pattern.endsWith("\\n") ? "\n" : ""));
        assertThat(wrong).as(fault).isNotEqualTo(right);
        Path original = Files.writeString(folder.resolve("original.mir"), generic(kernel, "gfx1100"));
        Path other = Files.writeString(folder.resolve("other.mir"), wrong);
        String report = Cli.run("validate -mcpu=gfx1100 --inputs 16 " + original + " --against " + other, "")
                .stdout();
        List<String> shown = report.lines()
                .filter(line -> line.startsWith("  to see the"))
                .map(line -> Cli.output(line.substring(line.indexOf("gisel ") + "gisel ".length()), ""))
                .toList();
        assertThat(shown).as(report).hasSize(2).doesNotHaveDuplicates();
    }
}
