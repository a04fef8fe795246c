package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code compile} writes around the code is what one run of llc writes, for every GPU of LLVM 22 and some of 23. */
class DescriptorsTest {
    private static final String[] PARTS =
            Cli.text("src-test/src/test/resources/kinds-of-function.ll").split("; What follows.*", -1);
    private static final String COMMON = PARTS[0];
    private static final String GRAPHICS = PARTS[1];
    private static final String SINCE_GFX10 = PARTS[2];
    private static final String HSA = PARTS[3];
    private static final Pattern PROCESSOR = Pattern.compile("(?m)^ +(\\S+) +- Select the \\S+ processor");
    private static final Pattern INSTRUCTION = Pattern.compile("\t[a-z].*");

    static Stream<String> gpus() {
        String help = Llvm.llc(List.of("-mtriple=amdgcn", "-mcpu=help")).stderr();
        return PROCESSOR.matcher(help).results().map(line -> line.group(1)).distinct();
    }

    private static List<String> directives(String assembly) {
        return assembly.lines().filter(INSTRUCTION.asMatchPredicate().negate()).toList();
    }

    private static void compare(int release, String system, String gpu, String ir) {
        List<String> flags = List.of("-mtriple=amdgcn-amd-" + system, "-mcpu=" + gpu, "-global-isel");
        String ours = Cli.output("compile - --as-llvm --llvm=" + release + " " + String.join(" ", flags), ir);

        assertThat(directives(ours))
                .as(system)
                .isEqualTo(directives(Llvm.llc(release, flags, ir).orThrow().stdout()));
    }

    private static void compare(int release, String gpu) {
        compare(release, "amdhsa", gpu, COMMON + HSA);
        compare(release, "amdpal", gpu, COMMON + GRAPHICS + (gpu.matches("gfx1\\d(\\d\\d|-.*)") ? SINCE_GFX10 : ""));
    }

    @ParameterizedTest
    @MethodSource("gpus")
    void descriptorsAndMetadataAreThoseOfLlc(String gpu) {
        compare(22, gpu);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tahiti",
                "gfx900",
                "gfx942",
                "gfx1030",
                "gfx1100",
                "gfx1154",
                "gfx1170",
                "gfx1250",
                "gfx12-5-generic",
                "gfx1310"
            })
    void andThoseOfLlc23(String gpu) {
        Llvm.locate("llc-23");
        compare(23, gpu);
    }

    @Test
    void aDivisionPutsItsCallersDenormalModeBack() {
        assertThat(Cli.output("compile - -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030", COMMON))
                .containsSubsequence("dynamic_mode:", "s_getreg_b32", "s_denorm_mode 15", "s_setreg_b32");
    }
}
