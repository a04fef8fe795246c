package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that start llc, with LLVM 23's. */
class Llc23Test {
    private static final String TRIPLE = "target triple = \"amdgpu9.00-amd-amdhsa\"\n";
    private static final String COUNT = """
            define i32 @count(i32 %x) {
              %n = call i32 @llvm.cttz.i32(i32 %x, i1 true)
              ret i32 %n
            }
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void needsBoth() {
        Llvm.locate("llc-22");
        Llvm.locate("llc-23");
    }

    private String save(String name, String text) throws IOException {
        return ShellWords.quote(Files.writeString(folder.resolve(name), text).toString());
    }

    @ParameterizedTest
    @CsvSource({
        "-mtriple=amdgpu9.00-amd-amdhsa, G_CTTZ_ZERO_POISON",
        "-mcpu=gfx1310, G_CTTZ_ZERO_POISON",
        "-mcpu=gfx900 --llvm 23 -new-reg-bank-select, G_CTTZ_ZERO_POISON",
        "-mcpu=gfx900 --llc llc-23, G_CTTZ_ZERO_POISON",
        "-mcpu=gfx900, G_CTTZ_ZERO_UNDEF"
    })
    void theFlagsFindTheirLlc(String flags, String opcode) {
        assertThat(Cli.output("compile -stop-before=legalizer " + flags, COUNT)).contains(opcode);
        assertThat(Cli.output("explain " + flags, COUNT)).contains(opcode, "V_FFBL_B32");
    }

    @Test
    void aModulesTripleFindsItsLlcInTextAndInBitcode() {
        Llvm.run("llvm-as-22", List.of("-o", "count.bc"), folder, TRIPLE + COUNT)
                .orThrow();

        assertThat(Cli.output("compile", TRIPLE + COUNT)).contains("v_ffbl_b32", "gfx900");
        assertThat(Cli.output(
                        "compile " + ShellWords.quote(folder.resolve("count.bc").toString()), ""))
                .contains("v_ffbl_b32", "gfx900");
    }

    @ParameterizedTest
    @CsvSource({
        "compile --llc llc-22 --llvm 23, --llvm asks for LLVM 23",
        "validate --llc llc-23 --llvm 22, --llvm asks for LLVM 22",
        "check --llc llc-22 --llvm 23 -, --llvm asks for LLVM 23",
        "compile --llc llc-22 -mtriple=amdgpu9.00, needs LLVM 23",
        "compile --llvm 22 -mtriple=amdgpu9.00, belongs to LLVM 23"
    })
    void anLlcOfTheOtherReleaseIsRefused(String line, String cause) {
        Outcome run = Cli.run(line, COUNT);

        assertThat(run.stderr()).contains(cause);
        assertThat(run.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "float, +inf, 0x7f800000",
        "float, -qnan, 0xffc00000",
        "float, +nan(0x5), 0x7fc00005",
        "float, -snan(0x1), 0xff800001",
        "double, -inf, 0xfff00000",
        "half, +qnan, 0x7e00"
    })
    void specialFloatsReachLlcAsBits(String type, String value, String bits) throws IOException {
        String test = """
                ; RUN: llc -global-isel -stop-after=irtranslator %s -o %t.mir
                ; RUN: grep -F 'G_FCONSTANT CONSTANT' %t.mir
                ; RUN: llc -run-pass=localizer,machine-cse %t.mir -o - | grep -F 'G_FCONSTANT CONSTANT'
                ; RUN: llc -global-isel -start-after=irtranslator %t.mir -o - | grep BITS
                ; RUN: llc -global-isel %s -o - | grep BITS
                """.replace("CONSTANT'", type + " " + value + "'").replace("BITS", bits);
        String ir = TRIPLE + "define " + type + " @f() {\n  ret " + type + " " + value + "\n}\n";
        Outcome run = Cli.run("check --llc llc-23 " + save("special.ll", test + ir), "");

        assertThat(run.status()).as(run.stdout()).isZero();
    }

    @Test
    void whatHasNoNameGetsOneWithoutOpt() {
        String ir = TRIPLE + "@0 = addrspace(4) constant [2 x i8] c\"@1\"\n" + COUNT.replace("@count", "@1")
                + "define void @__unnamed_2() {\n  ret void\n}\n";

        assertThat(Cli.output("compile", ir)).contains("\"@1\"", "\n__unnamed_2:", "\n__unnamed__2:", "v_ffbl_b32");
    }

    @Test
    void eachRunLineGetsTheLlcOfItsRelease() throws IOException {
        String test = save("both.ll", """
                ; RUN: llc -global-isel -mtriple=amdgcn -stop-before=legalizer <%s | FileCheck %s --check-prefix=OLD
                ; RUN: llc -global-isel -mtriple=amdgpu9.00 -stop-before=legalizer <%s | FileCheck %s --check-prefix=NEW
                ; RUN: llc -global-isel -mtriple=amdgpu9.00 <%s | FileCheck %s --check-prefix=ASM
                ; RUN: llc -mtriple=amdgpu9.00 <%s | FileCheck %s --check-prefix=ASM
                """ + COUNT);

        assertThat(Cli.output("check --llc llc-22 --update " + test, "")).contains("3 run by gisel, 1 handed on");
        assertThat(folder.resolve("both.ll"))
                .content()
                .contains(
                        "; OLD-NEXT:   [[CTTZ_ZERO_UNDEF:%[0-9]+]]:_(s32) = G_CTTZ_ZERO_UNDEF [[COPY]](s32)",
                        "; NEW-NEXT:   [[CTTZ_ZERO_POISON:%[0-9]+]]:_(i32) = G_CTTZ_ZERO_POISON [[COPY]](i32)",
                        "; ASM-NEXT:    v_ffbl_b32_e32 v0, v0");
    }

    @Test
    void checkSpeaksTheReleaseOfItsLlc() {
        String test = """
                # RUN: llc -mtriple=amdgcn -mcpu=gfx900 -run-pass=none %s -o - | FileCheck %s
                # RUN: llc --llvm 22 -mtriple=amdgcn -run-pass=machine-cse %s -o -
                # CHECK: half 1.000000e+00
                name: f
                body: |
                  bb.0:
                    %0:_(s16) = G_FCONSTANT half 0xH3C00
                """;

        assertThat(Cli.run("check --llc llc-23 -", test).stdout()).contains("PARTIAL", "--llvm asks for LLVM 22");
    }

    @Test
    void theCommandsThatShowADifferenceKeepTheRelease() throws IOException {
        String rules = save("wrong.rules", "rule wrong\n  match %r:_(s32) = G_CTTZ %x\n  into %r = G_CTPOP %x\n");
        String kept = ShellWords.quote(folder.resolve("kept.mir").toString());
        String found = Cli.run(
                        "validate --pipeline --llc llc-23 -mcpu=gfx900 --rules " + rules + " --keep-mir " + kept,
                        COUNT.replace("true", "false"))
                .stdout();
        List<String> commands = Stream.of(found.split("\n| \\| ", -1))
                .filter(part -> part.contains("gisel "))
                .map(part -> part.substring(part.indexOf("gisel ") + "gisel ".length()))
                .toList();

        assertThat(commands).hasSize(3).allMatch(command -> command.contains(" --llvm=23 "));
        assertThat(Cli.output(commands.get(2), Cli.output(commands.get(1), "")))
                .isNotEqualTo(Cli.output(commands.get(0), ""));
    }
}
