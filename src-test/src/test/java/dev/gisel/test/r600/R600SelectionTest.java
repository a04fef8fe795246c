package dev.gisel.test.r600;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.Passes;
import dev.gisel.gmir.LLT;
import dev.gisel.semantics.internal.fuzz.draw.Catalog;
import dev.gisel.semantics.internal.fuzz.draw.Dice;
import dev.gisel.semantics.internal.fuzz.draw.Drawer;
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
import org.junit.jupiter.params.provider.CsvSource;

class R600SelectionTest {
    private static final List<String> COUNTS = List.of("G_CTLZ", "G_CTTZ", "G_CTLZ_ZERO_UNDEF", "G_CTTZ_ZERO_UNDEF");

    private static String counts(int number, LLT type) {
        LLT whole = type.withElementSize(type.elementSize() <= 32 ? 32 : 64);
        String channels = whole.size() == 32 ? "_x" : whole.size() == 64 ? "_xy" : "_xyzw";
        StringBuilder body = new StringBuilder("%%in:_(%s) = COPY $t0%s\n".formatted(whole, channels));
        body.append("%%x:_(%s) = %s %%in\n".formatted(type, type == whole ? "COPY" : "G_TRUNC"));
        for (int index = 0; index < COUNTS.size(); index++) {
            body.append("%%count#:_(%s) = %s %%x; %%out#:_(%s) = %s %%count#; $t#%s = COPY %%out#\n"
                    .formatted(type, COUNTS.get(index), whole, type == whole ? "COPY" : "G_ZEXT", channels)
                    .replace("#", Integer.toString(index)));
        }
        body.append("RETURN implicit $t0#, implicit $t1#, implicit $t2#, implicit $t3#".replace("#", channels));
        return R600.function("f" + number, body.toString());
    }

    @Test
    void zeroCountsOfEveryWidthSelectCompileAndAgree() {
        List<LLT> types = Stream.concat(
                        IntStream.rangeClosed(8, 64).mapToObj(LLT::scalar),
                        Stream.of(
                                LLT.vector(2, LLT.S8),
                                LLT.vector(4, LLT.S8),
                                LLT.V2S16,
                                LLT.V4S16,
                                LLT.V2S32,
                                LLT.V4S32,
                                LLT.vector(2, LLT.S64)))
                .toList();
        String mir = IntStream.range(0, types.size())
                .mapToObj(index -> counts(index, types.get(index)))
                .collect(Collectors.joining());

        assertThat(R600.assembly(R600.selected(mir)).split("; -- End function", -1))
                .filteredOn(function -> function.contains("FFBL_INT") && function.contains("FFBH_UINT"))
                .hasSameSizeAs(types);
        assertThat(R600.validated("--inputs 4", mir)).isEqualTo(types.size() + " agree, 0 differ, 0 undecided");
    }

    @ParameterizedTest
    @CsvSource({
        "G_CTTZ, 32, FFBL_INT",
        "G_CTTZ_ZERO_UNDEF, 32, FFBL_INT",
        "G_CTLZ, 32, FFBH_UINT",
        "G_CTTZ, 8, AND_INT FFBL_INT",
        "G_CTLZ_ZERO_UNDEF, 16, LSHL_eg FFBH_UINT"
    })
    void minusOneForZeroCostsNothing(String count, int bits, String expected) {
        String mir = R600.function("f", """
                %in:_(s32) = COPY $t0_x
                %x:_(sBITS) = NARROW %in
                %zero:_(sBITS) = G_CONSTANT iBITS 0
                %none:_(sBITS) = G_CONSTANT iBITS -1
                %empty:_(s1) = G_ICMP intpred(eq), %x, %zero
                %count:_(sBITS) = COUNT %x
                %r:_(sBITS) = G_SELECT %empty, %none, %count
                %out:_(s32) = WIDEN %r
                $t0_x = COPY %out
                RETURN implicit $t0_x
                """.replace("BITS", Integer.toString(bits))
                .replace("COUNT", count)
                .replace("NARROW", bits == 32 ? "COPY" : "G_TRUNC")
                .replace("WIDEN", bits == 32 ? "COPY" : "G_ANYEXT"));

        assertThat(R600.selected(mir)
                        .lines()
                        .filter(line -> line.contains("$pred_sel_off"))
                        .map(line -> line.strip().split(" ", -1)[2]))
                .containsExactly(expected.split(" ", -1));
        assertThat(R600.validated("--inputs 8", mir)).startsWith("1 agree");
    }

    @Test
    void theExampleNamesItsOwnTarget() {
        assertThat(R600.assembly(Cli.output("llc -mcpu=cypress", Cli.text("examples/r600/first-bit.mir"))))
                .contains("VTX_READ_32", "FFBL_INT", "STORE_RAW")
                .doesNotContain("CNDE_INT");
    }

    @Test
    void llvmCompilesWhatIsSelectedOfDrawnFunctions() {
        Catalog catalog = new Catalog(Passes.target("r600").subtarget("r600", "cypress", ""));
        int count = 60;
        String mir = IntStream.range(0, count)
                .mapToObj(seed -> Drawer.draw("f" + seed, catalog, new Dice(1, seed), null, false))
                .collect(Collectors.joining());

        assertThat(R600.assembly(R600.selected(mir)).lines().filter(line -> line.contains("-- End function")))
                .hasSize(count);
    }

    @Test
    void aShortCampaignIsClean(@TempDir Path folder) {
        assertThat(Cli.output("fuzz --count 100" + R600.FLAGS + "-o " + folder, ""))
                .contains("100 functions", "0 findings");
    }

    @Test
    void whatWasOnceWrongAgrees() {
        String poisonBesideItsNeighbour = """
                %x:_(<2 x s16>) = COPY $t0_x; %five:_(s16) = G_CONSTANT i16 5
                %fives:_(<2 x s16>) = G_BUILD_VECTOR %five, %five
                %r:_(<2 x s16>) = exact G_LSHR %x, %fives; $t0_x = COPY %r
                """;
        String undefinedSignUnderNinf = """
                %x:_(s32) = G_FCONSTANT float 0x7FF8000000000000; %floor:_(s32) = G_FFLOOR %x
                %r:_(s32) = ninf G_INTRINSIC_ROUND %floor; $t0_x = COPY %r
                """;
        String deadCopyOfAnArtifact = """
                %a:_(s64) = COPY $t0_xy; %b:_(s64) = COPY $t1_xy; %c:_(s64) = COPY $t2_xy; %d:_(s64) = COPY $t3_xy
                %0:_(s58) = G_TRUNC %a; %1:_(s58) = G_TRUNC %b; %2:_(s58) = G_TRUNC %c; %3:_(s58) = G_TRUNC %d
                %four:_(<4 x s58>) = G_BUILD_VECTOR %0, %1, %2, %3; %eight:_(<8 x s58>) = G_CONCAT_VECTORS %four, %four
                %4:_(<2 x s58>), %5:_(<2 x s58>), %6:_(<2 x s58>), %7:_(<2 x s58>) = G_UNMERGE_VALUES %eight
                %8:_(<2 x s64>) = G_ZEXT %4; $t0_xyzw = COPY %8
                %9:_(s58), %10:_(s58) = G_UNMERGE_VALUES %5
                %11:_(s64) = G_ANYEXT %9; $t1_xy = COPY %11; %12:_(s64) = G_ZEXT %10; $t2_xy = COPY %12
                %13:_(<2 x s64>) = G_ANYEXT %6; $t3_xyzw = COPY %13; %14:_(<2 x s64>) = G_SEXT %7; $t4_xyzw = COPY %14
                """;
        String shortHalves = """
                %x:_(<4 x s8>) = COPY $t0_x; %low:_(<2 x s8>), %high:_(<2 x s8>) = G_UNMERGE_VALUES %x
                %r:_(<4 x s8>) = G_CONCAT_VECTORS %high, %low; $t0_x = COPY %r
                """;
        String mir = R600.function("halves", shortHalves)
                + R600.function("poison", poisonBesideItsNeighbour)
                + R600.function("sign", undefinedSignUnderNinf)
                + R600.function("copy", deadCopyOfAnArtifact);

        assertThat(R600.validated("--inputs 8", mir)).startsWith("4 agree");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            G_BR %bb.0                                                              | gisel has no control flow
            %r:_(s32) = G_FDIV %x, %x; $t0_x = COPY %r                              | G_FDIV with type0 = s32: rule 'approximations'
            %d:_(s64) = COPY $t0_xy; %r:_(s64) = G_FADD %d, %d; $t0_xy = COPY %r    | no instructions on doubles
            %p:_(p3) = COPY $t0_y; G_STORE %x, %p :: (store (s32), addrspace 3)     | stores only to global memory
            %p:_(p1) = COPY $t0_y; G_STORE %x, %p :: (store monotonic (s32), addrspace 1) | no atomics
            %r:_(s32) = G_INTRINSIC intrinsic(@llvm.r600.read.tidig.x); $t0_x = COPY %r   | llvm.r600.read.tidig.x
            %r:_(s32) = G_FLDEXP %x, %x; $t0_x = COPY %r                            | no rules for G_FLDEXP
            $vgpr0 = COPY %x                                                        | unknown register
            """)
    void whatIsLackingIsRefusedByName(String body, String words) {
        Outcome outcome = Cli.run("llc" + R600.FLAGS, R600.function("f", "%x:_(s32) = COPY $t0_x; " + body));

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.stderr()).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            llc -mcpu=cayman                          | cayman does not have Evergreen's instructions
            llc                                       | r600 does not have Evergreen's instructions
            llc -mcpu=gfx900                          | unknown GPU 'gfx900'
            llc -mcpu=cypress --llvm 23               | only for LLVM 22
            llc -mcpu=cypress -run-pass=si-wqm        | r600 has no pass 'si-wqm'
            llc -mcpu=cypress -new-reg-bank-select    | r600 has no pass 'amdgpu-regbankselect'
            llc -mcpu=cypress --rules EXAMPLES/rules/evergreen.rules | name the target with -mtriple=r600
            compile -mcpu=cypress -                   | LLVM has no GlobalISel for r600
            """)
    void soAreOtherGpusPassesAndTools(String command, String words) {
        Outcome outcome = Cli.run(
                command.replace("EXAMPLES", Project.root().resolve("examples").toString()),
                Cli.text("examples/r600/first-bit.mir"));

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.stderr()).contains(words);
    }

    @Test
    void aRunLineForItsPassesStaysWithGiselBesideAnLlc(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("count.mir"),
                "# RUN: llc" + R600.FLAGS + "-run-pass=legalizer %s -o - | FileCheck %s\n# CHECK: legalized: true\n"
                        + R600.function("f", "RETURN"));

        assertThat(Cli.output("check --llc " + Llvm.locate("llc-22") + " " + folder, ""))
                .contains("1 run by gisel");
    }

    @Test
    void theSelectorTakesNoAccessThatIsNotAligned() {
        String mir = R600.function(
                "f",
                "%p:gpr(p1) = COPY $t0_x; %x:gpr(s32) = COPY $t0_y; G_STORE %x, %p :: (store (s32), align 2, addrspace 1)");

        assertThat(Cli.run("llc -run-pass=instruction-select" + R600.FLAGS, mir).stderr())
                .contains("not aligned");
    }
}
