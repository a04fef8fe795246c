package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The inputs that trip LLVM run to their stated values, as written and after gisel's passes. */
class ReportedValuesTest {
    private static final String BUFFER = "--buffer sgpr0_sgpr1_sgpr2_sgpr3=0x1000,64 ";

    private static String report(String name) {
        return Cli.text("examples/reports/" + name + ".mir");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clamp-crossed-bounds    | gfx1030 | --set vgpr0=5                          | vgpr0       | 0xfffffff9
            ctlz-cttz-narrow        | gfx900  | --set vgpr0=0xf84                      | vgpr0_vgpr1 | 0x200000004
            ctlz-cttz-narrow        | gfx900  | --set vgpr0=0x80                       | vgpr1       | 0x7
            fptosi-sat-half-to-s64  | gfx900  | --set vgpr0=0xc000                     | vgpr0_vgpr1 | 0xfffffffffffffffe
            fptosi-sat-half-to-s64  | gfx900  | --set vgpr0=0x7c00                     | vgpr0_vgpr1 | 0x7fffffffffffffff
            fshr-s11                | gfx900  | --set vgpr0=1 vgpr2=0x801              | vgpr0       | 0x400
            mixlo-minus-zero        | gfx90a  | --set vgpr0=0xbf800000                 | vgpr0       | 0x8000
            odd-vector-bitcast      | gfx1030 | --set vgpr0=0x12345678                 | vgpr0       | 0x1234
            saddr-scaled-index      | gfx1250 | --set sgpr0_sgpr1=0x1000 vgpr0=1 global[0x1004:4]=0x22 | vgpr0 | 0x22
            saddr-scaled-index      | gfx1250 | --set sgpr0_sgpr1=0x1000 vgpr0=-1 global[0xffc:4]=0x22 | vgpr0 | 0x22
            ssube-s64               | gfx900  | --set vgpr2_vgpr3=0x7fffffffffffffff vgpr4=1 | vgpr0_vgpr1_vgpr2 | 0x8000000000000000
            store-s72               | gfx900  | --set vgpr0=16 vgpr2_vgpr3_vgpr4=0xffffff998877665544332211 global[15:11]=0xeeeeeeeeeeeeeeeeeeeeee | global[15:11] | 0xee998877665544332211ee
            store-s129-hang         | gfx900  | --set vgpr2=7 vgpr5=0x11000000 global[17]=0xee | global[0:16] | 0x11000000000000000000000000000007
            store-s129-hang         | gfx900  | --set vgpr6=-1 global[17]=0xee         | global[17]  | 0xee
            tfe-d16-format-load     | gfx1030 | BUFFER --set global[0x1000:8]=0x400000003c00 | vgpr0_vgpr1 | 0x40003c00
            tfe-d16-format-load     | gfx1030 | BUFFER --nonresident -1                | vgpr1       | 0x1
            ubfx-s64-width32        | gfx1030 | --set vgpr0_vgpr1=0x123456789          | vgpr0_vgpr1 | 0x12345678
            uniform-bool-phi        | gfx90a  | --set sgpr0=0x70001 sgpr1=2            | vgpr0       | 0x1
            uniform-bool-phi        | gfx90a  | --set sgpr0=3 sgpr1=0x70002            | vgpr0       | 0x0
            widen-keeps-nuw         | gfx900  | --set vgpr0=3 vgpr1=0x20001            | vgpr0       | 0x2
            fma-half-gfx700         | gfx700  | --set vgpr0=0x4200 vgpr1=0x6156 vgpr2=0x400 | vgpr0  | 0x6801
            modf-float              | gfx900  | --set vgpr0=0xc0200000                 | vgpr0_vgpr1 | 0xc0000000bf000000
            extract-v4s24           | gfx900  | --set vgpr0=16 vgpr2=2 global[16:12]=0x9c77522d08e3be99744f2a05 | vgpr0 | 0x2d08e3
            set-inactive-known-bits | gfx1030 | --set vgpr0=0x1ff exec=6               | vgpr0       | 0xff
            """)
    void aReportRunsToItsValue(String name, String gpu, String inputs, String printed, String value) {
        String run = "run -mcpu=" + gpu + " " + inputs.replace("BUFFER ", BUFFER) + " --print " + printed;
        assertThat(Cli.output(run, report(name))).isEqualTo(printed + " = " + value + "\n");
        for (String passes : List.of("legalizer", "legalizer,regbankselect,instruction-select")) {
            String llc = "llc -mcpu=" + gpu + " -run-pass=" + passes;
            assertThat(Cli.output(run, Cli.output(llc, report(name))))
                    .as(passes)
                    .isEqualTo(printed + " = " + value + "\n");
        }
        assertThat(Cli.output("validate -mcpu=" + gpu, report(name))).contains("f: agrees on ");
    }

    @ParameterizedTest
    @CsvSource({"pow-negative-base,0xc0000000,0x40800000", "pow-ninf-zero-base,0,0x0"})
    void aSquareRunsToItsValue(String name, String base, String value) {
        String run = "run -mcpu=gfx900 --set vgpr0=" + base + " vgpr1=0x40000000 --print vgpr0";
        for (String passes : List.of("legalizer", "legalizer,regbankselect,instruction-select")) {
            assertThat(Cli.output(run, Cli.output("llc -mcpu=gfx900 -run-pass=" + passes, report(name))))
                    .isEqualTo("vgpr0 = " + value + "\n");
        }
    }

    @Test
    void aScalarByteLoadGivesTheAddressedByteOrIsRefused() {
        Outcome compiled = Cli.run("llc -mcpu=gfx1030", report("sbuffer-load-byte"));
        if (compiled.status() == 0) {
            assertThat(Cli.output(
                            "run -mcpu=gfx1030 " + BUFFER + "--set sgpr4=3 global[0x1000:4]=0xa1b2c3d4 --print vgpr0",
                            compiled.stdout()))
                    .isEqualTo("vgpr0 = 0xa1\n");
        } else {
            assertThat(compiled.stderr()).contains("s.buffer.load");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ubfx-s64-width32,gfx1030,'regbankselect,instruction-select',vgpr0_vgpr1",
        "clamp-crossed-bounds,gfx1030,amdgpu-prelegalizer-combiner,0xfffffff9",
        "widen-keeps-nuw,gfx900,legalizer,poison",
        "wqm-init-exec,gfx1030,si-wqm,not stored"
    })
    void validateFindsLlvmsWrongResult(String name, String gpu, String passes, String clue, @TempDir Path folder)
            throws IOException {
        String theirs = Llvm.llc(
                        List.of("-mtriple=amdgcn", "-mcpu=" + gpu, "-x=mir", "-run-pass=" + passes, "-o", "-"),
                        report(name))
                .orThrow()
                .stdout();
        Outcome found = Cli.run(
                "validate -mcpu=" + gpu + " --against "
                        + ShellWords.quote(Files.writeString(folder.resolve("llvm.mir"), theirs)
                                .toString()),
                report(name));
        assertThat(found.status()).isEqualTo(1);
        assertThat(found.stdout()).contains("f: differs", clue);
        assertThat(found.stderr()).isEmpty();
    }
}
