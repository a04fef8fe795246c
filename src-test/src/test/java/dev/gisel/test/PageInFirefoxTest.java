package dev.gisel.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ARROW_RIGHT;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.Keys;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The page's main path in a second engine. */
@ExtendWith(Chromium.Shared.class)
@ResourceLock(Chromium.LOCK)
class PageInFirefoxTest {
    @Test
    void aUserFollowsEditsValidatesAndLosesNothing(Service service) throws IOException {
        Map<String, Object> options = Map.of(
                "binary", Llvm.locate("firefox-esr").toRealPath().toString(),
                "args", List.of("--headless", "--width=1600", "--height=900"));
        Process driver = new ProcessBuilder(Llvm.locate("geckodriver").toString(), "--port=0", "--websocket-port=0")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (Browser page = new Browser(connect(driver, options), service)) {
            followMainPath(page);
        } finally {
            driver.destroy();
        }
    }

    private static RemoteWebDriver connect(Process driver, Map<String, Object> options) throws IOException {
        String greeting = driver.inputReader(UTF_8).readLine();
        assertThat(greeting).contains("Listening on ");
        return new RemoteWebDriver(
                URI.create("http://" + greeting.substring(greeting.lastIndexOf(' ') + 1))
                        .toURL(),
                new ImmutableCapabilities("browserName", "firefox", "moz:firefoxOptions", options));
    }

    private static void followMainPath(Browser page) throws IOException {
        page.openExample("The whole pipeline, in LLVM 23");
        page.click("G_FADD");
        page.keys(ARROW_RIGHT.toString().repeat(9));
        assertThat(page.focused()).contains("V_ADD_F32");
        assertThat(page.isInView(":focus")).isTrue();
        page.screenshot("firefox");

        page.focusEditor("mir");
        page.keys("# typed", Keys.ENTER);
        page.reload();
        assertThat(page.edited("mir")).startsWith("# typed\nname: scaled_sum");

        page.choose("A wrong rule");
        page.press("validate");
        assertThat(page.text(".verdict.bad")).contains("cttz-by-ctlz", "expected:");
        page.press("prove");
        assertThat(page.text(".total")).startsWith("1 wrong");

        page.driver.navigate().back();
        page.await("document.querySelector('#function').value === 'scaled_sum'");
        assertThat(page.edited("mir")).startsWith("# typed");
    }
}
