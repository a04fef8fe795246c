package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A browser, and what a user does with the page of a service. */
class Browser implements AutoCloseable {
    static final String SELECTION = "legalizer, regbankselect, instruction-select";

    private static final String IS_IDLE = "document.querySelector('#view')?.ariaBusy === 'false'";

    final RemoteWebDriver driver;
    final Service service;

    Browser(RemoteWebDriver driver, Service service) {
        this.driver = driver;
        this.service = service;
        driver.manage().timeouts().scriptTimeout(Duration.ofMinutes(2));
    }

    /** Returns a function with these lines after copies into {@code %a}, {@code %b} and the pointer {@code %p}. */
    static String function(String name, String lines) {
        return """
                ---
                name: %s
                tracksRegLiveness: true
                body: |
                  bb.0:
                    liveins: $vgpr0, $vgpr1, $vgpr2_vgpr3
                    %%a:_(s32) = COPY $vgpr0
                    %%b:_(s32) = COPY $vgpr1
                    %%p:_(p1) = COPY $vgpr2_vgpr3
                %s...
                """.formatted(name, lines.indent(4));
    }

    void visit(String address) {
        driver.get("about:blank");
        driver.get(address);
    }

    void open(String address) {
        visit(address);
        awaitIdle();
    }

    /** Opens a link with these fields. */
    void open(Map<String, String> fields) {
        open(fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&", service.address() + "/#", "")));
    }

    void openMir(String mir, String rules) {
        open(Map.of("cpu", "gfx900", "passes", SELECTION, "mir", mir, "rules", rules));
    }

    void openExample(String title) {
        open(service.address().toString());
        choose(title);
    }

    void reload() {
        driver.navigate().refresh();
        awaitIdle();
    }

    /** Waits for the page that replaces one whose body has this class. A script cannot wait, since it ends with its page. */
    void awaitPageWithout(String className) {
        while (!all("body." + className).isEmpty()) {
            Thread.onSpinWait();
        }
        awaitIdle();
    }

    /** Picks an option of any list. */
    void choose(String option) {
        driver.findElement(By.xpath("//select/option[.='" + option + "']")).click();
        awaitIdle();
    }

    void press(String button) {
        one("#" + button).click();
        awaitIdle();
    }

    /** Clicks the first instruction that has this text. */
    void click(String instruction) {
        driver.findElement(By.xpath("//*[@role='option'][contains(., '" + instruction + "')]"))
                .click();
    }

    void keys(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void withControl(CharSequence key) {
        new Actions(driver)
                .keyDown(Keys.CONTROL)
                .sendKeys(key)
                .keyUp(Keys.CONTROL)
                .perform();
    }

    void focusEditor(String name) {
        run("document.querySelector('#" + name + " .CodeMirror').CodeMirror.focus()");
    }

    /** Pastes over all of an editor's text. */
    void paste(String editor, String text) {
        run(
                "const { CodeMirror: editor } = document.querySelector('#" + editor + " .CodeMirror');"
                        + "editor.execCommand('selectAll'); editor.replaceSelection(arguments[0], null, 'paste')",
                text);
        awaitIdle();
    }

    String edited(String editor) {
        return (String) value("document.querySelector('#" + editor + " .CodeMirror').CodeMirror.getValue()");
    }

    void awaitIdle() {
        await(IS_IDLE);
    }

    /** Waits until an expression of JavaScript is true. */
    void await(String condition) {
        Object outcome = driver.executeAsyncScript("const done = arguments[0]; let polls = 10_000;"
                + "const poll = () => (" + condition + ") ? done(true) : polls-- ? setTimeout(poll, 10) : done(false);"
                + "poll()");
        assertThat(outcome).as(() -> condition + " in " + text("body")).isEqualTo(true);
    }

    void run(String script, Object... arguments) {
        driver.executeScript(script, arguments);
    }

    Object value(String expression) {
        return driver.executeScript("return " + expression);
    }

    WebElement one(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** Returns the text of all that match, a line for each. */
    String text(String selector) {
        return (String) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent).join('\\n')",
                selector);
    }

    String focused() {
        return (String) value("document.activeElement.textContent");
    }

    /** Whether the middle of an element can be seen: it is in the window, and neither scrolled away nor covered. */
    boolean isInView(String selector) {
        return (Boolean) driver.executeScript("""
                const target = document.querySelector(arguments[0]);
                const { x, y, width, height } = target.getBoundingClientRect();
                return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));""", selector);
    }

    /** Writes into {@code src-test/target/screenshots}. */
    void screenshot(String name) throws IOException {
        Files.write(
                Files.createDirectories(Project.scratch("screenshots")).resolve(name + ".png"),
                driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
