package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.ShellWords;
import dev.gisel.semantics.internal.judge.Finding;
import dev.gisel.semantics.internal.judge.Judge;
import dev.gisel.semantics.internal.judge.LlcJudge;
import dev.gisel.service.internal.compile.CappedLlc;
import dev.gisel.service.internal.compile.Llc;
import dev.gisel.service.internal.compile.Need;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReduceTest {
    private static final String WRONG_RULE = withRules("cttz-wrong-at-zero");
    private static final String RIGHT = "---\nname: right\nbody: |\n  bb.0:\n    $vgpr0 = COPY $vgpr1\n...\n";

    private static String withRules(String name) {
        return "-mcpu=gfx900 --rules "
                + ShellWords.quote(Project.root()
                        .resolve("examples/rules/" + name + ".rules")
                        .toString());
    }

    private static long instructionsIn(String mir) {
        return mir.lines().filter(line -> line.matches(" {4}[%$A-Z].*")).count();
    }

    @Test
    void aWrongValueIsFoundAmongFunctionsAndStaysWithItsRule() {
        String reduced = Cli.output("reduce --inputs 16 " + WRONG_RULE, RIGHT + Haystack.of(100, 2));
        assertThat(reduced).startsWith("# difference in legalizer: cttz-by-ctlz\n");
        assertThat(instructionsIn(reduced)).isEqualTo(4);
        assertThat(Cli.run("validate " + WRONG_RULE, reduced).stdout()).contains("differs", "cttz-by-ctlz");
        assertThat(Cli.output("validate -mcpu=gfx900", reduced)).contains("agrees");
    }

    @Test
    void aFailureStaysTheSame() {
        String flags = withRules("cycle");
        String reduced =
                Cli.output("reduce --inputs 1 " + flags, Haystack.of(60, 1).replace("G_CTTZ", "G_AND %s0,"));
        assertThat(instructionsIn(reduced)).isLessThanOrEqualTo(5);
        assertThat(Cli.run("llc " + flags, reduced).stderr()).contains("and-goes-up", "and-goes-down");
    }

    @Test
    void withoutAFaultThereIsNothingToReduce() {
        Outcome outcome = Cli.run("reduce -mcpu=gfx900", RIGHT);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.stdout()).isEmpty();
        assertThat(outcome.stderr()).contains("nothing to reduce");
        assertThat(Cli.run("reduce --function rihgt", RIGHT).stderr()).contains("no function 'rihgt'", "'right'");
        assertThat(Cli.run("reduce", RIGHT.replace("COPY", "CPOY")).stderr()).contains("<stdin>:5:");
    }

    @Test
    void anLlcThatNeverEndsIsStopped() throws IOException {
        String llc = "llc-23";
        Llvm.locate(llc);
        Settings settings = new LlcArguments(List.of("-mcpu=gfx900", "-pipeline")).settings();
        Llc program = Llc.find(llc, Need.of(settings));
        settings.release = program.release();
        Judge judge = new LlcJudge(settings, new CappedLlc(program, List.of("-mcpu=gfx900")), 4, 1);
        assertThat(judge.judge(Cli.text("examples/reports/store-s129-hang.mir")).outcome())
                .isInstanceOfSatisfying(
                        Finding.class, hang -> assertThat(hang.signature()).hasToString("hang in legalizer"));
    }

    @Test
    void aWrongValueOfLlvmsIsLaidToItsPass() {
        Llvm.locate("llc-22");
        String mir = Haystack.of(30, 1).replaceFirst("(%i\\d+):_\\(s32\\) = G_CTTZ %v0", """
                        %wide:_(s64) = G_MERGE_VALUES %v0, %s0
                            %field:_(s64) = G_SEXT_INREG %wide, 48
                            %low:_(s32), $1:_(s32) = G_UNMERGE_VALUES %field""");
        String reduced = Cli.output("reduce --inputs 4 -mcpu=gfx900 --llc llc-22", mir);
        assertThat(reduced)
                .startsWith("# difference in regbankselect: correction wide-sign-extension\n")
                .contains("G_SEXT_INREG");
        assertThat(instructionsIn(reduced)).isLessThanOrEqualTo(5);
    }
}
