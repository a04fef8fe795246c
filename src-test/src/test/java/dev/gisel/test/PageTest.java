package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Drives the page in headless Chromium. Screenshots go to {@code src-test/target/screenshots}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PageTest {
    private static final String MARKUP = "</script><img src=x><b>bold</b>";
    private static final String MIR_WITH_MARKUP = "name: '" + MARKUP + "'\nbody: |\n  bb.0:\n    S_ENDPGM 0\n";
    private static final int POLLS = 1200;

    private Service service;
    private ChromeDriver browser;

    @BeforeAll
    void start() throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Llvm.locate("chromium").toFile())
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments(
                        "--disable-background-networking", "--disable-component-update", "--window-size=1600,900");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        Path driver = Llvm.locate("chromedriver");
        service = new Service();
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(driver.toFile())
                        .build(),
                options);
    }

    @AfterAll
    void stop() {
        try (Service running = service) {
            if (running != null && browser != null) {
                browser.quit();
            }
        }
    }

    private void open(String address) {
        browser.get("about:blank");
        browser.get(address);
        await(() -> !all(".instruction").isEmpty());
    }

    private void openExample(String title, String function) {
        open(service.address().toString());
        browser.findElement(By.xpath("//option[.='" + title + "']")).click();
        await(() -> text("#function").contains(function));
    }

    private void await(BooleanSupplier condition) {
        for (int i = 0; i < POLLS && !condition.getAsBoolean(); i++) {
            browser.executeAsyncScript("setTimeout(arguments[0], 50)");
        }
        assertThat(condition.getAsBoolean()).as(() -> text("body")).isTrue();
    }

    private List<WebElement> all(String selector) {
        return browser.findElements(By.cssSelector(selector));
    }

    private String text(String selector) {
        return (String) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent).join('\\n')",
                selector);
    }

    private void click(String instruction) {
        browser.findElement(By.xpath("//*[@role='option'][contains(., '" + instruction + "')]"))
                .click();
    }

    private void type(String editor, String text) {
        all("#" + editor + " .CodeMirror").get(0).click();
        browser.switchTo().activeElement().sendKeys(Keys.chord(Keys.CONTROL, "a"));
        browser.executeCdpCommand("Input.insertText", Map.of("text", text));
    }

    @ParameterizedTest
    @CsvSource({
        "A load with TFE, load_with_status, BUFFER_LOAD_FORMAT_X_TFE",
        "'A d16 load, unpacked', load_halves, BUFFER_LOAD_FORMAT_D16_XY_gfx80",
        "Strict WQM, whole_quad_sum, sWQM",
        "A waterfall loop, divergent_offset, SI_WATERFALL_LOOP"
    })
    void anExampleGoesThroughAllPasses(String title, String function, String selected) {
        openExample(title, function);
        assertThat(text(".column:nth-child(4)")).contains("instruction-select", selected);
        assertThat(text("#messages")).isEmpty();
    }

    @Test
    void anInstructionIsFollowedAcrossTheColumnsByMouseKeyboardAndLink() {
        openExample("Strict WQM", "whole_quad_sum");
        click("G_FADD");
        assertThat(text(".column:nth-child(4) .lit")).contains("V_ADD_F32").doesNotContain("STRICT_WQM");
        assertThat(text("#steps")).contains("regbankselect: ", "instruction-select: ");

        for (int i = 0; i < 3; i++) {
            browser.switchTo().activeElement().sendKeys(Keys.ARROW_RIGHT);
        }
        assertThat(text("[aria-selected=true]")).contains("V_ADD_F32");

        open(browser.getCurrentUrl());
        assertThat(text(".column:first-child .lit")).contains("G_FADD");
    }

    @Test
    void theWholePipelineFoldsIdlePassesAndTheReleaseCanBeChosen() {
        openExample("The whole pipeline, in LLVM 23", "scaled_sum");
        assertThat(all(".column")).hasSize(10);
        assertThat(text(".folded")).contains("divergence-lowering");
        click("G_FADD");
        for (int i = all(".column:not(.folded)").size(); i > 1; i--) {
            browser.switchTo().activeElement().sendKeys(Keys.ARROW_RIGHT);
        }
        assertThat(text("[aria-selected=true]")).contains("V_ADD_F32");
        assertThat(text("#cpu option")).contains("gfx1310");

        browser.findElement(By.xpath("//*[@id='llvm']/option[.='22']")).click();
        await(() -> text("#messages").contains("belongs to LLVM 23"));
        assertThat(text("#cpu option")).doesNotContain("gfx1310");
        assertThat(browser.getCurrentUrl()).contains("llvm=22", "cpu=gfx1100");
    }

    @Test
    void correctionsCanBeSwitchedOffAndTheLinkKeepsThat() {
        openExample("Strict WQM", "whole_quad_sum");
        type(
                "mir",
                Cli.text("examples/corrections/global-offset.mir")
                        .replace("--- |", "--- |\n  target triple = \"amdgcn-amd-amdhsa\""));
        await(() -> text(".column:nth-child(2)").contains("@table + 8"));

        browser.findElement(By.id("asLlvm")).sendKeys("all");
        await(() -> text(".column:nth-child(2)").contains("@table,"));
        open(browser.getCurrentUrl());
        assertThat(text(".column:nth-child(2)")).contains("@table,");
    }

    @Test
    void theMarginShowsWhatRunsInAStrictMode() {
        openExample("Strict WQM", "whole_quad_sum");
        assertThat(text(".column:last-child .instruction").lines())
                .anyMatch(line -> line.startsWith("sWQM") && line.contains("V_ADD_F32"))
                .anyMatch(line -> line.startsWith("SI_RETURN_TO_EPILOG"));
    }

    @Test
    void aWrongRuleIsCaughtAndAnEditChangesTheOutput() {
        openExample("A wrong rule", "trailing_zeros");
        click("G_CTTZ");
        assertThat(text("#steps")).contains("cttz-by-ctlz");
        all("#validate").get(0).click();
        await(() -> text("#messages").contains("differs"));
        assertThat(text("#messages")).contains("cttz-by-ctlz", "expected:", "found:");

        type("rules", """
                rule by-popcount
                  match %r:_(s32) = G_CTTZ %x(s32)
                  into
                    %ones:_(s32) = G_CONSTANT i32 -1
                    %not:_(s32) = G_XOR %x, %ones
                    %less:_(s32) = G_ADD %x, %ones
                    %below:_(s32) = G_AND %not, %less
                    %r:_(s32) = G_CTPOP %below
                """);
        await(() -> text(".column:last-child").contains("V_BCNT_U32_B32"));
        all("#validate").get(0).click();
        await(() -> text("#messages").contains("agrees"));

        type("rules", "rule typo\n  for G_CTZ\n  do lower\n");
        await(() -> text("#rules .wrong").equals("G_CTZ"));
    }

    @Test
    void anErrorIsMarkedInPlace() {
        open(service.address().toString());
        type("mir", MIR_WITH_MARKUP.replace("S_ENDPGM", "S_ENDPGN"));
        await(() -> text("#mir .wrong").equals("S_ENDPGN"));
        assertThat(text("#mir .complaint")).contains("S_ENDPGM");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void markupInAFunctionsNameStaysText(boolean standalone, @TempDir Path folder) {
        if (standalone) {
            List<String> explain =
                    List.of(Project.launcher().toString(), "explain", "-mcpu=gfx900", "--html", "view.html");
            Outcome.of(explain, folder, MIR_WITH_MARKUP).orThrow();
            open(folder.resolve("view.html").toUri().toString());
        } else {
            open(service.address().toString());
            type("mir", MIR_WITH_MARKUP);
        }
        await(() -> text("#function").equals(MARKUP));
        assertThat(all("img, b")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1280, 720, Light", "1280, 720, Dark", "1920, 1080, Light", "1920, 1080, Dark"})
    void allColumnsFitTheWindow(int width, int height, String theme) throws IOException {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        openExample("A waterfall loop", "divergent_offset");
        browser.findElement(By.xpath("//option[.='" + theme + "']")).click();
        click("G_INTRINSIC_W_SIDE_EFFECTS");
        Files.write(
                Files.createDirectories(Project.scratch("screenshots")).resolve(width + "-" + theme + ".png"),
                browser.getScreenshotAs(OutputType.BYTES));

        assertThat(all(".column:last-child .graph rect")).hasSizeGreaterThan(2);
        assertThat(
                        browser.executeScript(
                                "return [...document.querySelectorAll('html, #columns, .scroller')].some(each => each.scrollWidth > each.clientWidth)"))
                .isEqualTo(false);
    }
}
