package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Typing into the page, and all the ways in which that work could be lost. */
class PageEditingTest extends InChromium {
    private static final String MINE = Browser.function("mine", "$vgpr0 = COPY %b");

    /** Counts requests in flight, and holds each POST back until the test lets it go or the page gives it up. */
    private static final String HOLD_REQUESTS = """
            const real = fetch;
            window.spy = { inFlight: 0, most: 0, dropped: 0, held: [] };
            window.fetch = async (path, options) => {
              spy.most = Math.max(spy.most, ++spy.inFlight);
              try {
                await new Promise((release, fail) => {
                  options.signal.onabort = () => fail(new Error(`dropped ${++spy.dropped}`));
                  spy.held.push({ release, body: options.body });
                });
                return await real(path, options);
              } finally {
                spy.inFlight--;
              }
            };""";

    private static String sums(int count) {
        return Browser.function(
                "sums",
                IntStream.range(0, count)
                        .mapToObj(number -> "%s" + number + ":_(s32) = G_ADD %a, %b\n$vgpr0 = COPY %s" + number + "\n")
                        .collect(Collectors.joining()));
    }

    @Test
    void typingKeepsOneRequestInFlightShowsThatAndKeepsTheScrollPosition() {
        page.openMir(sums(60), "");
        String scrolled = "[...document.querySelectorAll('.scroller')].map(each => each.scrollTop).join()";
        page.run("document.querySelectorAll('.scroller').forEach((each, index) => each.scrollTop = 500 + index)");
        page.run(HOLD_REQUESTS);
        page.focusEditor("mir");
        page.keys("# one", Keys.ENTER);
        page.await("spy.held.at(-1)?.body.includes('# one\\\\n')");
        assertThat(page.text("#working")).isEqualTo("Running…");

        page.keys("# two", Keys.ENTER);
        page.await("spy.held.at(-1).body.includes('# two\\\\n')");
        page.run("spy.held.at(-1).release()");
        page.awaitIdle();
        assertThat(page.value("spy.most")).isEqualTo(1L);
        assertThat((Long) page.value("spy.dropped")).isPositive();
        assertThat(page.text("#working, #messages")).isBlank();
        assertThat(page.value(scrolled)).isEqualTo("500,501,502,503");

        page.reload();
        page.run("document.querySelectorAll('.scroller').forEach((each, index) => each.scrollTop = 700 + index)");
        page.paste("mir", sums(61));
        assertThat(page.text(".column:last-child")).contains("%s60");
        assertThat(page.value(scrolled)).isEqualTo("700,701,702,703");
    }

    @Test
    void backRestoresWhatAnExampleReplacedAndForwardWhatWasTypedIntoIt() {
        page.openMir(MINE, "# my rules");
        page.focusEditor("mir");
        page.keys("# typed", Keys.ENTER);
        page.choose("A wrong rule");
        page.focusEditor("rules");
        page.keys("# later");
        page.driver.navigate().back();
        page.await("document.querySelector('#function').value === 'mine'");
        assertThat(page.edited("mir")).isEqualTo("# typed\n" + MINE);
        assertThat(page.edited("rules")).isEqualTo("# my rules");
        page.driver.navigate().forward();
        page.await("document.querySelector('#function').value === 'trailing_zeros'");
        assertThat(page.edited("rules")).startsWith("# later");
    }

    @Test
    void aReloadLosesNothingHoweverSoonItComesAndUndoAfterItNeither() {
        page.openMir(MINE, "# my rules");
        // In one task, so that the reload begins before the address is written, and that happens before the page ends.
        page.run("""
                document.querySelector('#mir .CodeMirror').CodeMirror.replaceSelection('# typed\\n', null, '+input');
                document.body.classList.add('old');
                location.reload();
                save();""");
        page.awaitPageWithout("old");
        assertThat(page.edited("mir")).isEqualTo("# typed\n" + MINE);

        page.focusEditor("mir");
        page.withControl("z");
        assertThat(page.edited("mir")).isEqualTo("# typed\n" + MINE);

        page.paste("mir", "");
        page.reload();
        assertThat(page.edited("mir")).isEmpty();
        assertThat(page.edited("rules")).isEqualTo("# my rules");
    }

    @Test
    void whatIsTooLongForALinkSaysSoAndSurvivesAReload() {
        String comments = ("#" + "%,".repeat(40) + "\n").repeat(10_000);
        page.openMir(MINE, "");
        page.paste("mir", comments + MINE);
        page.press("link");
        assertThat(page.text("#note")).contains("too long for a link");
        page.reload();
        assertThat(page.edited("mir")).hasSameSizeAs(comments + MINE);
        assertThat(page.text("#function")).isEqualTo("mine");

        page.open(page.driver.getCurrentUrl());
        assertThat(page.text("#note")).contains("only in the tab that the link came from");
    }
}
