package dev.gisel.test;

import static dev.gisel.test.Bodies.error;
import static dev.gisel.test.Bodies.legalizer;
import static dev.gisel.test.Bodies.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.LLT;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleFilesTest {
    private static final String SUM = operation("G_ADD", "s32");

    private static String operation(String opcode, String type) {
        return "%%x:_(%s) = COPY $vgpr0\n%%y:_(%s) = COPY $vgpr1\n%%r:_(%s) = %s %%x, %%y\n$vgpr0 = COPY %%r"
                .formatted(type, type, type, opcode);
    }

    private static Gisel with(String rules) {
        return legalizer("gfx900").withRules("my.rules", rules);
    }

    private static Gisel withExample(String name) throws IOException {
        return with(Files.readString(Project.root().resolve("examples/rules/" + name + ".rules")));
    }

    @Test
    void aPatternReplacesWhatWasLegal() throws IOException {
        assertThat(output(
                        withExample("cttz-by-popcount"),
                        "%x:_(s32) = COPY $vgpr0\n%r:_(s32) = G_CTTZ %x\n$vgpr0 = COPY %r"))
                .contains("G_CTPOP")
                .doesNotContain("G_AMDGPU_FFBL_B32");
    }

    @Test
    void whatARuleMakesIsLegalizedInTurn() throws IOException {
        Gisel gisel = withExample("no-16-bit-arithmetic")
                .withRules("more.rules", "rule halves\n for G_ADD when type0 = <2 x s16> do scalarize type0");
        assertThat(output(gisel, operation("G_ADD", "<2 x s16>")))
                .contains(":_(s32) = G_ADD")
                .doesNotContain("s16) = G_ADD", "s16>) = G_ADD");
    }

    @ParameterizedTest
    @CsvSource({"8, G_SHL, G_MUL", "6, G_MUL, G_SHL", "-8, G_MUL, G_SHL"})
    void variablesBindTypesAndConstants(int factor, String present, String absent) throws IOException {
        String product = "%x:_(s32) = COPY $vgpr0\n%c:_(s32) = G_CONSTANT i32 " + factor
                + "\n%r:_(s32) = G_MUL %x, %c\n$vgpr0 = COPY %r";
        assertThat(output(withExample("shifts"), product)).contains(present).doesNotContain(absent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            type0 in {s16, s32} and not feature(gfx10-insts); true
            size(type0) * 2 = 1 << 6 or type0 is pointer; true
            count(type0) > 1; false
            type0 == s32 and type0 != s16; true
            <2 x type0> = <2 x s32> and s(size(type0) / 2) = s16; true
            memory_size = 32; false
            1 / 0 = 0; false
            intrinsic(llvm.amdgcn.wqm); false
            """)
    void conditionsDecide(String condition, boolean holds) {
        assertThat(with("rule no\n for G_ADD when " + condition + "\n do unsupported")
                        .run(Bodies.function(SUM))
                        .isLeft())
                .isEqualTo(holds);
    }

    @Test
    void conditionsSeeTheMemoryAccess() {
        Gisel gisel = with(
                "rule aligned for G_LOAD when memory_addrspace = 1 and memory_align < memory_size / 8 do unsupported \"it is askew\"");
        String load =
                "%p:_(p1) = COPY $vgpr0_vgpr1\n%r:_(s32) = G_LOAD %p :: (load (s32), align N, addrspace 1)\n$vgpr0 = COPY %r";
        assertThat(error(gisel, load.replace("N", "2")).message()).contains("'aligned'", "it is askew");
        assertThat(output(gisel, load.replace("N", "4"))).contains("G_LOAD");
    }

    @Test
    void builtInRulesCanBeSwitchedOff() {
        assertThat(output(
                        with("disable search-and-limit\nrule keep for G_CTTZ do legal"),
                        "%x:_(s32) = COPY $vgpr0\n%r:_(s32) = G_CTTZ %x\n$vgpr0 = COPY %r"))
                .contains("G_CTTZ");
        assertThat(error(with("disable native-widths"), SUM).message()).contains("no rule applies to G_ADD");
        assertThat(error(with("disable all"), SUM).message()).contains("there are no rules for G_ADD");
    }

    @Test
    void aCycleNamesItsRulesAndTheUsersInstruction() throws IOException {
        Diagnostic error = error(withExample("cycle"), operation("G_AND", "s32"));
        assertThat(error.message()).contains("cycle", "'and-goes-up' (my.rules:2)", "'and-goes-down' (my.rules:6)");
        assertThat(error.sourceLine()).contains("G_AND %x, %y");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rule again match %r:_(T) = G_ADD %x, %y\n into\n %a:_(T) = G_ADD %x, %y\n %r = G_ADD %a, %a",
                "rule again for G_ADD do widen type0 s(size(type0) + 1)"
            })
    void growthStops(String rules) {
        assertThat(error(with(rules), SUM).message()).contains("'again'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            G_XOR; s32; widen type0 s64; (s64) = G_XOR
            G_XOR; s32; narrow type0 s16; (s16) = G_XOR
            G_XOR; <2 x s16>; fewer-elements type0 s16; (s16) = G_XOR
            G_XOR; <2 x s16>; more-elements type0 <4 x s16>; (<4 x s16>) = G_XOR
            G_XOR; <2 x s16>; bitcast type0 s32; (s32) = G_XOR
            G_SMIN; s32; lower; G_SELECT
            G_UDIV; s32; custom; G_AMDGPU_RCP_IFLAG
            G_UDIV; s32; legal; G_UDIV
            """)
    void everyActionCanBeAskedFor(String opcode, String type, String action, String result) {
        Gisel gisel = with("rule mine for " + opcode + " when type0 = " + type + " do " + action);
        assertThat(output(gisel, operation(opcode, type))).contains(result);
    }

    @Test
    void anActionMustGoItsOwnWay() {
        assertThat(error(with("rule up for G_ADD do widen type0 s16"), SUM).message())
                .contains("'up'", "cannot turn s32 into s16");
    }

    @Test
    void aFileMayBeSavedInAnyWay() {
        String clean = "rule twice\n  match %r:_(s32) = G_ADD %x, %y\n  into\n    %r = G_XOR %x, %y\n";
        String saved = "\uFEFF" + clean.strip().replace("  ", "\t").replace("\n", " # note\r\n\r\n");
        assertThat(output(with(saved), SUM)).contains("G_XOR").isEqualTo(output(with(clean), SUM));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            rule a|for G_AD do legal; 2:5; did you mean 'G_ADD'?
            rule a|for G_ADD when feature(vop3q) do legal; 2:24; unknown feature 'vop3q'
            rule a|for llvm.amdgcn.wqn do legal; 2:5; llvm.amdgcn.wqm
            rule a|for G_ADD do widne type0 s64; 2:14; did you mean 'widen'?
            rule a|for G_ADD do widen type1 s64; 2:20; G_ADD has no type1
            rule a|for G_BR do lower; 2:13; G_BR has no action 'lower'
            rule a|for G_ADD when type0 > 3 do legal; 2:16; type mismatch
            rule a for G_ADD do legal|rule a for G_SUB do legal; 2:6; used twice
            rule a|match %r:_(s32) = G_ADD %x, %y|into %t:_(s32) = G_OR %x, %y; 2:7; left undefined
            rule a|match %r:_(s32) = G_ADD %x, %y|into %r = G_OR %x, %z; 3:20; undefined register %z
            rule a|match %r:_(s32) = G_ADD %x, %y|into %t:_(s64) = G_ZEXT %x|%r = G_OR %t, %y; 4:1; type mismatch
            rule a|match %r:_(T) = G_ADD %x, %y|into %r = G_ZEXT %x; 3:6; type mismatch
            rule a|match %r:_(s32) = G_ADD %x, %y|into %r = G_CONSTANT N; 3:22; unknown name 'N'
            disable native-width; 1:9; did you mean 'native-widths'?
            rule a|for G_ADD when type0 = s32; 2:27; expected 'do'
            """)
    void aMistakeIsFoundWhenTheFileIsRead(String rules, String place, String words) {
        assertThat(error(with(rules.replace('|', '\n')), "").render())
                .startsWith("my.rules:" + place + ": error: ")
                .contains(words);
    }

    @Test
    void everyRuleWithAMistakeIsReportedInOneRun() {
        Gisel gisel = with("""
rule a for G_ADDD do legal
rule fine for G_ADD do legal
rule b
  match %r:_(s32) = G_ADD %x, %y
  into %r = G_SUB %x, %z
disable no-such-rule
rule c in combiner for G_ADD do legal""");
        assertThat(gisel.run("").getLeft().collect(Diagnostic::line)).containsExactly(1, 5, 6, 7);
    }

    @Test
    void aRuleThatReordersOperandsIsMatchedAsWritten() {
        Gisel gisel = with("""
rule constant-last
  match
    %c:_(s32) = G_CONSTANT C
    %r:_(s32) = G_ADD %c, %x
  into %r = G_ADD %x, %c
""");
        assertThat(gisel.run("""
name: f
body: |
  bb.0:
    %x:_(s32) = COPY $vgpr0
    %c:_(s32) = G_CONSTANT i32 5
    %r:_(s32) = G_ADD %c, %x
    $vgpr0 = COPY %r
""").get().mir()).contains("G_ADD %x, %c");
    }

    @Test
    void aDeepExpressionIsRefused() {
        assertThat(error(with("rule a for G_ADD when " + "(".repeat(100_000)), "")
                        .message())
                .contains("terms");
    }

    @ParameterizedTest
    @ValueSource(strings = {"G_CTLZ", "G_CTTZ", "G_CTLZ_ZERO_UNDEF", "G_CTTZ_ZERO_UNDEF"})
    void theEvergreenExampleComputesOnDwordsOnly(String opcode) throws IOException {
        Gisel gisel = withExample("evergreen");
        Stream.concat(
                        IntStream.rangeClosed(7, 64).mapToObj(LLT::scalar),
                        Stream.of(
                                LLT.V2S32,
                                LLT.V3S32,
                                LLT.V4S32,
                                LLT.vector(2, LLT.S64),
                                LLT.V2S16,
                                LLT.vector(3, LLT.S8)))
                .forEach(type -> assertThat(
                                output(gisel, count(opcode, type)).lines().filter(line -> line.contains(" = G_")))
                        .as("%s", type)
                        .anyMatch(line -> line.contains("G_AMDGPU_FFB"))
                        .allMatch(line -> line.matches(".*G_(MERGE_VALUES|UNMERGE_VALUES|BUILD_VECTOR) .*")
                                ? !line.matches(".*s(?!32|64)[0-9].*")
                                : !line.matches(".*\\((?!s32\\)|s1\\)|[a-z]+\\)).*")));
    }

    private static String count(String opcode, LLT type) {
        LLT whole = type.withElementSize(type.elementSize() <= 32 ? 32 : 64);
        String registers = "$"
                + String.join(
                        "_",
                        IntStream.range(0, whole.size() / 32)
                                .mapToObj(index -> "vgpr" + index)
                                .toList());
        return String.join(
                "\n",
                "%in:_(" + whole + ") = COPY " + registers,
                "%x:_(" + type + ") = " + (whole == type ? "COPY" : "G_TRUNC") + " %in",
                "%count:_(" + type + ") = " + opcode + " %x",
                "%out:_(" + whole + ") = " + (whole == type ? "COPY" : "G_ZEXT") + " %count",
                registers + " = COPY %out");
    }
}
