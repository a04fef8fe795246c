package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The page's errors, warnings and verdicts. */
class PageMessagesTest extends InChromium {
    private static final String PLAIN = Browser.function("plain", "$vgpr0 = COPY %b");
    private static final String CURSOR_LINE = "(({ CodeMirror: editor }) => editor.getLine(editor.getCursor().line)"
            + ".slice(editor.getCursor().ch))(document.activeElement.closest('.CodeMirror'))";
    private static final String WRONG = """
            rule leading-for-trailing
              match %r:_(s32) = G_CTTZ %x(s32)
              into
                %r:_(s32) = G_CTLZ %x
            """;
    private static final String RIGHT = """
            rule or-for-and
              match %r:_(s32) = G_AND %x(s32), %x
              into
                %r:_(s32) = G_OR %x, %x
            """;

    @Test
    void anErrorIsMarkedLeadsToItsPlaceAndStays() {
        page.openMir("# far down\n".repeat(200) + PLAIN.replace("COPY %b", "COPZ %b"), "");
        page.press("link");
        page.press("validate");
        assertThat(page.all("#messages .error")).hasSize(1);
        assertThat(page.text("#messages")).contains("COPZ", "Nothing was validated");

        page.one("#messages .error").click();
        assertThat(page.value(CURSOR_LINE)).isEqualTo("COPZ %b");
        page.await("document.querySelector('#mir .wrong')?.textContent === 'COPZ'");
        assertThat(page.isInView("#mir .wrong")).isTrue();
        assertThat(page.text("#mir .complaint")).contains("COPY");

        page.paste("rules", "rule typo\n  for G_CTZ\n  do lower\n");
        assertThat(page.text("#rules .wrong")).isEqualTo("G_CTZ");
    }

    @Test
    void validateLeadsWithTheTotalAndTheCounterexampleAndKeepsTheWarning() throws IOException {
        String agreeing = IntStream.range(0, 20)
                .mapToObj(number -> PLAIN.replace("plain", "plain" + number))
                .collect(Collectors.joining());
        page.openMir(
                agreeing
                        + PLAIN.replace("name: plain", "name: skipped\nfailedISel: true")
                        + Browser.function("counts", "%n:_(s32) = G_CTTZ %a\n$vgpr0 = COPY %n"),
                WRONG + RIGHT);
        String warning = page.text("#messages .warning");
        assertThat(warning).contains("or-for-and", "never fired");
        page.press("link");
        page.press("validate");
        page.screenshot("validated");

        assertThat(page.text("#messages .warning")).isEqualTo(warning);
        assertThat(page.text(".total")).isEqualTo("1 differ, 1 undecided, 20 agree");
        assertThat(page.text(".total + .verdict")).contains("counts: differs", "leading-for-trailing", "expected:");
        assertThat(page.isInView(".total")).isTrue();
        assertThat(Stream.of("bad", "open", "good")
                        .map(look -> page.one(".verdict." + look).getCssValue("border-left-color")))
                .doesNotHaveDuplicates();
        page.one(".verdict.bad").click();
        assertThat(page.text(".column:first-child")).contains("G_CTTZ");

        page.paste("rules", "");
        assertThat(page.text("#messages")).isEmpty();
    }

    @Test
    void proveGivesEachRuleItsVerdict() {
        page.openMir(PLAIN, RIGHT + WRONG);
        page.press("prove");
        assertThat(page.text(".total")).isEqualTo("1 wrong, 0 undecided, 1 proved");
        assertThat(page.text(".verdict.bad")).contains("leading-for-trailing", "expected:", "found:");
        page.one(".verdict.bad").click();
        assertThat(page.value(CURSOR_LINE)).isEqualTo("rule leading-for-trailing");

        page.paste("rules", "");
        page.press("prove");
        assertThat(page.text("#messages")).contains("no rule to prove");
    }

    @Test
    void aLinkWithAnUnknownGpuOrReleaseSaysSo() {
        page.open(Map.of("cpu", "gfx9000", "mir", PLAIN));
        assertThat(page.text("#messages .error")).contains("unknown GPU 'gfx9000'");
        page.open(Map.of("llvm", "21"));
        assertThat(page.text("#messages .error")).contains("does not speak LLVM '21'");
    }
}
