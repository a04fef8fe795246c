package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What gisel writes, LLVM reads and compiles on. */
class HandOverToLlvmTest {
    @Test
    void theExampleCompilesOnToAssembly() {
        String target = "-mtriple=amdgcn-amd-amdpal -mcpu=gfx1030";
        String selected = Cli.output(
                "llc " + target + " -run-pass=legalizer,regbankselect,instruction-select",
                Cli.text("examples/shader.mir"));
        Outcome compiled = Llvm.llc(
                ShellWords.split(
                        target + " -x=mir -global-isel -start-after=instruction-select -verify-machineinstrs -o -"),
                selected);
        assertThat(compiled.status()).as(compiled.stderr()).isZero();
        assertThat(compiled.stdout()).contains(" tfe", "s_wqm", "d16");
    }

    @Test
    void readingAndPrintingLosesNothingOfTheCoreSuite() throws IOException {
        Suite core = Conformance.suite("core");
        for (Suite.Case each : core.cases()) {
            List<String> flags = Stream.concat(
                            each.arguments().stream().filter(word -> word.startsWith("-m")),
                            Stream.of("-x=mir", "-run-pass=none", "-o", "-"))
                    .toList();
            String input = Files.readString(core.folder().resolve("in/" + each.id() + ".mir"));
            String ours = Cli.output("llc " + String.join(" ", flags), input);
            assertThat(Llvm.llc(flags, ours).orThrow().stdout())
                    .as(each.id())
                    .isEqualTo(Llvm.llc(flags, input).orThrow().stdout());
        }
    }
}
