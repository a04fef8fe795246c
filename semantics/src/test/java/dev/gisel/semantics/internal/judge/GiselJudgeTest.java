package dev.gisel.semantics.internal.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;

class GiselJudgeTest {
    private static final String WRONG = """
            rule count-from-the-top
              match %r:_(s32) = G_CTTZ %x(s32)
              into
                %r:_(s32) = G_CTLZ %x
            """;

    static String function(String... instructions) {
        return "---\nname: f\nbody: |\n  bb.0:\n    %x:_(s32) = COPY $vgpr0\n    " + String.join("\n    ", instructions)
                + "\n    $vgpr0 = COPY %r\n...\n";
    }

    private static Judge judge(String rules, String... flags) {
        Settings settings = new LlcArguments(List.of(flags)).settings();
        settings.processor = "gfx1030";
        if (!rules.isEmpty()) {
            RuleLoader.addFile(settings, "test.rules", rules);
        }
        return new GiselJudge(settings, 8, 1);
    }

    @Test
    void aRightResultAgreesAndNamesTheRulesThatFired() {
        Judgement judgement = judge("").judge(function("%r:_(s32) = G_CTTZ %x"));
        assertThat(judgement.outcome()).isInstanceOf(Outcome.Agrees.class);
        assertThat(judgement.fired()).extracting(Judgement.Firing::pass).contains("legalizer", "instruction-select");
    }

    @Test
    void aDifferenceIsLaidToItsRuleWhateverFunctionShowsIt() {
        Judge judge = judge(WRONG, "-pipeline");
        Finding finding =
                (Finding) judge.judge(function("%r:_(s32) = G_CTTZ %x")).outcome();
        assertThat(finding.signature()).hasToString("difference in legalizer: count-from-the-top");
        assertThat(judge.shows(function("%y:_(s32) = G_MUL %x, %x", "%r:_(s32) = G_CTTZ %y"), finding))
                .isTrue();
        assertThat(judge.shows(function("%r:_(s32) = G_CTLZ %x"), finding)).isFalse();
        assertThat(judge.shows(function("%r:_(s32) = G_CTTZ %nothing"), finding))
                .isFalse();
    }

    @Test
    void poisonThatSelectionHidesIsFound() {
        String rotation = function("%a:_(s16) = G_TRUNC %x", "%h:_(s16) = G_ROTL %a, %a", "%r:_(s32) = G_ZEXT %h");
        Finding finding =
                (Finding) judge("", "--as-llvm=whole-turn").judge(rotation).outcome();
        assertThat(finding.pass()).isEqualTo("legalizer");
        assertThat(finding.message()).contains("poison");
    }

    @Test
    void aRefusalIsAFindingAndAnInvalidFunctionIsNone() {
        Judge judge = judge("rule none\n  for G_CTTZ\n  do unsupported\n");
        assertThat(((Finding) judge.judge(function("%r:_(s32) = G_CTTZ %x")).outcome()).kind())
                .isEqualTo(Finding.Kind.REFUSAL);
        assertThat(judge.judge(function("%r:_(s64) = G_ADD %x, %x")).outcome()).isInstanceOf(Outcome.BadInput.class);
    }
}
