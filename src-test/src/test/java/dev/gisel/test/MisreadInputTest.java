package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Flags, attributes and fields are obeyed or refused, however they are spelled. In the tables, {@code ~} ends a line. */
class MisreadInputTest {
    private static final String LEGALIZE = "llc -mtriple=amdgcn -mcpu=gfx900 -run-pass=legalizer ";
    private static final String LOGARITHM = "%x:_(s32) = COPY $vgpr0~%r:_(s32) = G_FLOG2 %x~$vgpr0 = COPY %r";
    private static final String SCALING = "G_FCMP";

    private static String mir(String module, String fields, String body) {
        String ir =
                module.isEmpty() ? "" : "--- |\n" + module.replace('~', '\n').indent(2) + "...\n";
        return ir + "---\nname: f\n" + fields.replace('~', '\n') + "\nbody: |\n  bb.0:\n"
                + body.replace('~', '\n').indent(4);
    }

    private static Outcome llc(String line, String mir) {
        List<String> words = ShellWords.split(line + " -x mir -o -");
        return Llvm.llc(words.subList(1, words.size()), mir);
    }

    @ParameterizedTest
    @CsvSource({
        "amdgcn-amdhsa, true",
        "amdhsa-amdgcn, true",
        "amdgcn-amdhsa-amd, true",
        "amdgcn-amd-amdhsa5, true",
        "amdgcn-amdhsa-opencl, true",
        "amdgcn-amdhsa-amdpal, false",
        "amdgcn-amd, false"
    })
    void aTriplesPartsAreFoundWhereverTheyStand(String triple, boolean hasTrapHandler) {
        String line = LEGALIZE + "-mtriple=" + triple;
        String mir = mir("", "", "G_TRAP");

        assertThat(Cli.output(line, mir).contains("S_TRAP 2")).isEqualTo(hasTrapHandler);
        assertThat(llc(line, mir).orThrow().stdout().contains("S_TRAP 2")).isEqualTo(hasTrapHandler);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | define void @f() "denormal-fp-math" = "preserve-sign" { ret void }                           |
            true  | define void @f()~  "denormal-fp-math"="preserve-sign,"~{~ret void~}                          |
            true  | define~void @f(i32 %a, ; one (~i32 %b)~#0 { ret void }~attributes #0={"denormal-fp-math"="preserve\\2Dsign"} |
            true  | define void @f()#0{ ret void }~attributes #0 = {~nounwind ; }~"denormal-fp-math"~= "ieee,preserve-sign"~} |
            false | define void @f() /* "denormal-fp-math"="preserve-sign" ~ */ { ret void }                     |
            false | define void @f() "denormal-fp-math"="preserve-sign,ieee" { ret void }                        |
            true  |                                                        | -denormal-fp-math-f32=preserve-sign
            true  | define void @f() { ret void }                          | -denormal-fp-math=preserve-sign
            false | define void @f() "denormal-fp-math"="ieee" { ret void } | -denormal-fp-math=preserve-sign
            false |                                    | -denormal-fp-math=preserve-sign -denormal-fp-math-f32=ieee
            """)
    void theDenormalModeIsReadAsLlcReadsIt(boolean flushes, String module, String flags) {
        String line = LEGALIZE + (flags == null ? "" : flags);
        String mir = mir(module == null ? "" : module, "", LOGARITHM);

        assertThat(Cli.output(line, mir).contains(SCALING)).isNotEqualTo(flushes);
        assertThat(llc(line, mir).orThrow().stdout().contains(SCALING)).isNotEqualTo(flushes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            true  ; denormal_fpenv(preservesign)                             ;
            true  ; denormal_fpenv( ieee , float : dynamic | preservesign )  ;
            true  ; denormal_fpenv(float: preservesign) memory(none)         ; -denormal-fp-math-f32=ieee
            false ; denormal_fpenv(preservesign|ieee)                        ;
            false ; denormal_fpenv(preservesign, float: positivezero)        ;
            false ; denormal_fpenv(ieee)                                     ; -denormal-fp-math-f32=preserve-sign
            false ; "denormal-fp-math"="preserve-sign"                       ;
            true  ; "denormal-fp-math"="ieee"                                ; -denormal-fp-math=preserve-sign
            """)
    void llvm23HasOneAttributeForTheDenormalMode(boolean flushes, String attributes, String flags) {
        String line = LEGALIZE + (flags == null ? "" : flags);
        String mir = mir("define void @f() " + attributes + " { ret void }", "", LOGARITHM.replace("s32", "f32"));
        List<String> words = ShellWords.split(line + " -x mir");

        assertThat(Cli.output(line, mir).contains(SCALING)).isNotEqualTo(flushes);
        assertThat(Llvm.llc(23, words.subList(1, words.size()), mir)
                        .orThrow()
                        .stdout()
                        .contains(SCALING))
                .isNotEqualTo(flushes);
    }

    @Test
    void anUnknownDenormalEnvironmentIsRefused() {
        String mir = mir("define void @f() denormal_fpenv(flush) { ret void }", "", LOGARITHM);

        assertThat(Cli.run(LEGALIZE, mir).stderr()).contains(":2:", "cannot be \"flush\"");
    }

    @ParameterizedTest
    @CsvSource({"cc 91", "cc91", "cc76", "amdgpu_kernel"})
    void aKernelIsOneByNumberTooAndItsSizesMayBeHexadecimal(String convention) {
        String output = Cli.output(
                LEGALIZE + "-mtriple=amdgcn-amd-amdhsa",
                mir(
                        "@v = addrspace(3)~global i32 poison~define " + convention
                                + " void @f() \"amdgpu-lds-size\"=\"0x20\" { ret void }",
                        "",
                        "%p:_(p3) = G_GLOBAL_VALUE @v~$vgpr0 = COPY %p"));

        assertThat(output).contains("ldsSize:         36").doesNotContain("S_ENDPGM");
    }

    @Test
    void commentsOverSeveralLinesAndQuotedKeysAreRead() {
        String mir = mir(
                "",
                "\"machineFunctionInfo\": { 'mode': { \"ieee\": false } }",
                "%x:_(s32) = COPY /* the one~argument */ $vgpr0 /* and~bb.1:~*/~%r:_(s32) = G_FMINNUM %x, %x ; /*~$vgpr0 = COPY %r");

        assertThat(Cli.output(LEGALIZE, mir)).contains("G_FMINNUM %x, %x").doesNotContain("bb.1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            machineFunctionInfo:~  mode:~    iee: false       | 5:5: error: unknown field 'iee'
            frameInfo: { hasCalls: true, hasCalls: false }    | 3:30: error: 'hasCalls' is given twice
            frameInfo: { hasCalls: 1 }                        | 3:24: error: expected true or false
            frameInfo: []                                     | 3:12: error: expected entries
            legalized:                                        | 3:11: error: expected true or false
            registers:~  -                                    | 4:3: error: 'id' is missing
            registers: [{id: 0, class: _}, {id: 0, class: _}] | 3:37: error: %0 is declared twice
            registers: [{id: 0, class: vgpr_32, flags: [W]}]  | 3:45: error: expected one of WWM_REG
            stack: [{id: 0, size: 4, alignment: 3}]           | 3:37: error: expected a power of two
            stack: [{id: 0, size: 4}, {id: 0, size: 4}]       | 3:32: error: %stack.0 is declared twice
            machineFunctionInfo: {ldsSize: -1}                | 3:32: error: expected a number from 0 up
            machineFunctionInfo: {scratchRSrcReg: $vgpr0}     | 3:39: error: expected a register of class sgpr_128
            machineFunctionInfo: {argumentInfo: {workItemIDY: {mask: 1}}} | 3:51: error: expected either 'reg' or 'offset'
            """)
    void aFieldThatLlcRefusesIsRefusedWithItsPlace(String fields, String error) {
        String mir = mir("", fields, "S_ENDPGM 0");

        assertThat(Cli.run(LEGALIZE, mir).stderr()).startsWith("<stdin>:" + error);
        assertThat(llc(LEGALIZE, mir).status()).isNotZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "denormal-fp-math"="flush"                            | "denormal-fp-math" cannot be "flush"
            "amdgpu-flat-work-group-size"="64"                    | "amdgpu-flat-work-group-size" cannot be "64"
            "amdgpu-lds-size"="x"                                 | "amdgpu-lds-size" cannot be "x"
            "target-features"="xnack"                             | "target-features" cannot be "xnack"
            "target-features"="+wavefrontsize32,+wavefrontsize64" | exactly one of wavefrontsize32 and
            """)
    void anAttributeThatLlcRefusesIsRefusedAtItsLine(String attribute, String error) {
        String mir = mir("define void @f() #0 { ret void }~attributes #0 = {~" + attribute + "~}", "", "S_ENDPGM 0");
        String line = LEGALIZE + "-run-pass=regbankselect,instruction-select";

        assertThat(Cli.run(line, mir).stderr()).startsWith("<stdin>:4:3: error: " + error);
        assertThat(llc(line, mir).status()).isNotZero();
    }

    @Test
    void aMisspelledConventionAndAnOpenCommentAreRefused() {
        assertThat(Cli.run(LEGALIZE, mir("define amdgpu_kernal void @f() { ret void }", "", ""))
                        .stderr())
                .contains(":2:3: error: unknown calling convention", "'amdgpu_kernel'");
        assertThat(Cli.run(LEGALIZE, mir("", "", "S_NOP 0 /* open~S_NOP 0")).stderr())
                .contains(":6:13: error: the comment is not closed");
    }

    @Test
    void anUnknownFeatureIsIgnoredWithAWarning() {
        Outcome run = Cli.run(
                LEGALIZE + "-mattr=+xnak",
                mir("define void @f() \"target-features\"=\"+newer\" { ret void }", "", "S_ENDPGM 0"));

        assertThat(run.orThrow().stderr())
                .contains("warning: unknown feature 'xnak' is ignored", "did you mean 'xnack'?")
                .contains("<stdin>:2:3: warning: unknown feature 'newer'");
    }
}
