package dev.gisel.test.r600;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.test.Cli;
import dev.gisel.test.Llvm;
import dev.gisel.test.Outcome;
import dev.gisel.test.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class R600MeaningsTest {
    /** Operations on %a, %b and %c, as LLVM IR and as generic MIR. %x, %y and %z are the same as floats. */
    private static final String TWINS = """
            %r = sub i32 %a, %b | %r:_(s32) = G_SUB %a, %b
            %r = mul i32 %a, %b | %r:_(s32) = G_MUL %a, %b
            %r = shl i32 %a, %b | %r:_(s32) = G_SHL %a, %b
            %r = ashr i32 %a, %b | %r:_(s32) = G_ASHR %a, %b
            %r = call i32 @llvm.cttz.i32(i32 %a, i1 0) | %r:_(s32) = G_CTTZ %a
            %r = call i32 @llvm.ctlz.i32(i32 %a, i1 0) | %r:_(s32) = G_CTLZ %a
            %r = call i32 @llvm.ctpop.i32(i32 %a) | %r:_(s32) = G_CTPOP %a
            %r = call i32 @llvm.umin.i32(i32 %a, i32 %b) | %r:_(s32) = G_UMIN %a, %b
            %r = call i32 @llvm.smax.i32(i32 %a, i32 %b) | %r:_(s32) = G_SMAX %a, %b
            %r = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 %c) | %r:_(s32) = G_FSHR %a, %b, %c
            %t = trunc i32 %a to i8; %r = sext i8 %t to i32 | %r:_(s32) = G_SEXT_INREG %a, 8
            %t = lshr i32 %a, 5; %r = and i32 %t, 63 | %0:_(s32) = G_CONSTANT i32 5; %1:_(s32) = G_CONSTANT i32 6; %r:_(s32) = G_UBFX %a, %0, %1
            %t = xor i32 %b, %c; %u = and i32 %a, %t; %r = xor i32 %c, %u | %t:_(s32) = G_XOR %b, %c; %u:_(s32) = G_AND %a, %t; %r:_(s32) = G_XOR %c, %u
            %t = call {i32, i1} @llvm.uadd.with.overflow.i32(i32 %a, i32 %b); %u = extractvalue {i32, i1} %t, 1; %r = zext i1 %u to i32 | %t:_(s32), %u:_(s1) = G_UADDO %a, %b; %r:_(s32) = G_ZEXT %u
            %t = call {i32, i1} @llvm.usub.with.overflow.i32(i32 %a, i32 %b); %u = extractvalue {i32, i1} %t, 1; %r = zext i1 %u to i32 | %t:_(s32), %u:_(s1) = G_USUBO %a, %b; %r:_(s32) = G_ZEXT %u
            %0 = sext i32 %a to i64; %1 = sext i32 %b to i64; %2 = mul i64 %0, %1; %3 = lshr i64 %2, 32; %r = trunc i64 %3 to i32 | %r:_(s32) = G_SMULH %a, %b
            %t = icmp ult i32 %a, %b; %r = select i1 %t, i32 %c, i32 %b | %t:_(s1) = G_ICMP intpred(ult), %a, %b; %r:_(s32) = G_SELECT %t, %c, %b
            %t = icmp sgt i32 %a, 0; %r = select i1 %t, i32 %b, i32 %c | %0:_(s32) = G_CONSTANT i32 0; %t:_(s1) = G_ICMP intpred(sgt), %a, %0; %r:_(s32) = G_SELECT %t, %b, %c
            %t = fcmp une float %x, %y; %r = sext i1 %t to i32 | %t:_(s1) = G_FCMP floatpred(une), %a, %b; %r:_(s32) = G_SEXT %t
            %t = fcmp ole float %x, %y; %r = sext i1 %t to i32 | %t:_(s1) = G_FCMP floatpred(ole), %a, %b; %r:_(s32) = G_SEXT %t
            %r = fptosi float %x to i32 | %r:_(s32) = G_FPTOSI %a
            %t = uitofp i32 %a to float; %r = bitcast float %t to i32 | %r:_(s32) = G_UITOFP %a
            %t = fsub float %x, %y; %r = bitcast float %t to i32 | %r:_(s32) = G_FSUB %a, %b
            %t = fmul float %x, %y; %r = bitcast float %t to i32 | %r:_(s32) = G_FMUL %a, %b
            %t = call float @llvm.fma.f32(float %x, float %y, float %z); %r = bitcast float %t to i32 | %r:_(s32) = G_FMA %a, %b, %c
            %t = call float @llvm.minnum.f32(float %x, float %y); %r = bitcast float %t to i32 | %r:_(s32) = G_FMINNUM %a, %b
            %t = call float @llvm.rint.f32(float %x); %r = bitcast float %t to i32 | %r:_(s32) = G_FRINT %a
            %t = load i8, ptr addrspace(1) %p; %r = zext i8 %t to i32 | %r:_(s32) = G_ZEXTLOAD %p :: (load (s8), addrspace 1)
            %q = getelementptr i8, ptr addrspace(1) %p, i32 7; %t = trunc i32 %a to i8; store i8 %t, ptr addrspace(1) %q; %r = xor i32 %b, -1 | %0:_(s32) = G_CONSTANT i32 7; %q:_(p1) = G_PTR_ADD %p, %0; G_STORE %a, %q :: (store (s8), addrspace 1); %1:_(s32) = G_CONSTANT i32 -1; %r:_(s32) = G_XOR %b, %1
            """;

    private static String inIr(int number, String body) {
        return """
                define amdgpu_ps void @fNUMBER(<4 x float> inreg %in) {
                entry:
                %x = extractelement <4 x float> %in, i32 0; %y = extractelement <4 x float> %in, i32 1
                %z = extractelement <4 x float> %in, i32 2; %w = extractelement <4 x float> %in, i32 3
                %a = bitcast float %x to i32; %b = bitcast float %y to i32; %c = bitcast float %z to i32
                %d = bitcast float %w to i32; %p = inttoptr i32 %d to ptr addrspace(1)
                BODY; store i32 %r, ptr addrspace(1) %p; ret void
                }
                """.replace("NUMBER", Integer.toString(number))
                .replace("BODY", body)
                .replace("; ", "\n");
    }

    private static String inMir(int number, String body) {
        return R600.function(
                "f" + number,
                "%a:_(s32) = COPY $t0_x; %b:_(s32) = COPY $t0_y; %c:_(s32) = COPY $t0_z; %p:_(p1) = COPY $t0_w; " + body
                        + "; G_STORE %r, %p :: (store (s32), addrspace 1); RETURN");
    }

    /** LLVM's other selector was written against the hardware, so it tells of a meaning that is wrong along with our rule. */
    @Test
    void whatLlvmSelectsAgreesToo(@TempDir Path folder) throws IOException {
        List<String[]> twins =
                TWINS.lines().map(line -> line.split(" \\| ", -1)).toList();
        String ir = IntStream.range(0, twins.size())
                .mapToObj(index -> inIr(index, twins.get(index)[0]))
                .collect(Collectors.joining());
        String mir = IntStream.range(0, twins.size())
                .mapToObj(index -> inMir(index, twins.get(index)[1]))
                .collect(Collectors.joining());
        Path llvms = Files.writeString(
                folder.resolve("llvm.mir"),
                Llvm.llc(List.of("-mtriple=r600", "-mcpu=cypress", "-stop-after=finalize-isel"), ir)
                        .orThrow()
                        .stdout());

        assertThat(R600.validated("--inputs 16 --against " + llvms, mir))
                .isEqualTo(twins.size() + " agree, 0 differ, 0 undecided");
    }

    @Test
    void everySelectionRuleIsProved() {
        List<String> verdicts = Cli.output("prove -mtriple=r600 --builtin --stage selector --timeout 300", "")
                .lines()
                .filter(line -> line.contains(".rules:"))
                .toList();

        assertThat(verdicts).hasSizeGreaterThan(30).allMatch(line -> line.contains("): proved for "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%r:gpr(s32) = G_CTTZ %x(s32); into %r = FFBL_INT %x",
                "%r:gpr(s32) = G_SELECT %c(s1), %a, %b; into %r = CNDE_INT %c, %b, %a",
                "%r:gpr(s32) = G_FPTOSI %x(s32); into %r = FLT_TO_INT_eg %x",
                "G_STORE %x:gpr(s32), %p:gpr(p1); when memory_size = 32; into RAT_WRITE_CACHELESS_32_eg %x, %p, 0",
                "%r:gpr(s32) = G_LOAD %p:gpr(p1); when memory_size = 32; into %r = VTX_READ_32_eg %p, 0, 3",
                "%r:gpr(s32) = G_SEXTLOAD %p:gpr(p1); when memory_size = 8; into %r = VTX_READ_8_eg %p, 0, 1"
            })
    void aWrongRuleIsFoundOut(String rule) {
        Outcome outcome =
                Cli.run("prove -mtriple=r600 -", "rule planted in selector\nmatch " + rule.replace("; ", "\n") + "\n");

        assertThat(outcome.stdout()).contains("): wrong for ");
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void theRuleFilesPassTheChecksOnUsersFiles() throws IOException {
        for (String module : List.of("legalizer", "selector")) {
            Path folder = Project.root().resolve(module + "/src/main/resources/dev/gisel/" + module + "/internal/r600");
            try (Stream<Path> files = Files.list(folder)) {
                String flags = files.map(file -> " --rules " + file).collect(Collectors.joining());
                assertThat(Cli.output("rules" + R600.FLAGS + "--stage " + module + flags, ""))
                        .contains("zero-counts.rules");
            }
        }
    }

    @Test
    void aLoadFromAnUndefinedAddressPromisesNothing() {
        String load = "%p:_(p1) = G_IMPLICIT_DEF; %r:_(s32) = G_LOAD %p :: (load (s32), addrspace 1)"
                + "; %one:_(s32) = G_CONSTANT i32 1; $t0_x = COPY %one";

        assertThat(Cli.run("validate --inputs 4" + R600.FLAGS + "-", R600.function("f", load))
                        .stdout())
                .contains("no defined result");
    }

    @Test
    void aModifierThatIsNotModelledIsUndecided() {
        String clamped = "$t0_x = ADD 0, 0, 1, 0, 0, 1, $t0_x, 0, 0, 0, -1, $one, 0, 0, 0, -1, 1, $pred_sel_off, 0, 0";
        Outcome outcome = Cli.run("run --print t0_x" + R600.FLAGS + "-", R600.function("f", clamped));

        assertThat(outcome.status()).isEqualTo(3);
        assertThat(outcome.stderr()).contains("clamp of ADD is not modelled");
    }
}
