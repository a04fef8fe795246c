package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;

/** The page's examples, its choices and its layout. */
class PageTest extends InChromium {
    private static final String MARKUP = "</script><img src=x><b>bold</b>";
    private static final String MIR_WITH_MARKUP = "name: '" + MARKUP + "'\nbody: |\n  bb.0:\n    S_ENDPGM 0\n";

    private void assertSelected(String title, String selected) {
        page.choose(title);
        assertThat(page.text(".column:nth-child(4)")).contains("instruction-select", selected);
        assertThat(page.text("#messages")).isEmpty();
    }

    @Test
    void theExamplesGoThroughAllPasses() {
        page.open(page.service.address().toString());
        assertSelected("A load with TFE", "BUFFER_LOAD_FORMAT_X_TFE");
        assertSelected("A d16 load, unpacked", "BUFFER_LOAD_FORMAT_D16_XY_gfx80");
        assertSelected("A waterfall loop", "SI_WATERFALL_LOOP");
        assertSelected("Strict WQM", "sWQM");
        assertThat(page.text(".column:last-child .instruction").lines())
                .anyMatch(line -> line.startsWith("sWQM") && line.contains("V_ADD_F32"))
                .anyMatch(line -> line.startsWith("SI_RETURN_TO_EPILOG"));
    }

    @Test
    void theReleaseCanBeChosen() {
        page.openExample("The whole pipeline, in LLVM 23");
        assertThat(page.text("#cpu option")).contains("gfx1310");
        page.choose("22");
        assertThat(page.text("#messages")).contains("belongs to LLVM 23");
        assertThat(page.text("#cpu option")).doesNotContain("gfx1310");
        assertThat(page.driver.getCurrentUrl()).contains("llvm=22", "cpu=gfx1100");
    }

    @Test
    void correctionsCanBeSwitchedOffAndTheLinkKeepsThat() {
        page.openMir(
                Cli.text("examples/corrections/global-offset.mir")
                        .replace("--- |", "--- |\n  target triple = \"amdgcn-amd-amdhsa\""),
                "");
        assertThat(page.text(".column:nth-child(2)")).contains("@table + 8");
        page.driver.findElement(By.id("asLlvm")).sendKeys("all");
        page.awaitIdle();
        page.open(page.driver.getCurrentUrl());
        assertThat(page.text(".column:nth-child(2)")).contains("@table,");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void markupInAFunctionsNameStaysText(boolean standalone, @TempDir Path folder) {
        if (standalone) {
            List<String> explain =
                    List.of(Project.launcher().toString(), "explain", "-mcpu=gfx900", "--html", "view.html");
            Outcome.of(explain, folder, MIR_WITH_MARKUP).orThrow();
            page.visit(folder.resolve("view.html").toUri().toString());
        } else {
            page.openMir(MIR_WITH_MARKUP, "");
            page.press("validate");
            assertThat(page.text(".verdict")).contains(MARKUP);
        }
        assertThat(page.text("#function")).isEqualTo(MARKUP);
        assertThat(page.all("img, b")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {390, 800, 1280, 1600})
    void theResultsCanBeReadAndThePageNeverScrollsSideways(int width) throws IOException {
        page.resize(width, 860);
        page.openExample("A waterfall loop");
        page.press("validate");
        page.click("G_INTRINSIC_W_SIDE_EFFECTS");
        for (String theme : List.of("Light", "Dark")) {
            page.choose(theme);
            page.run("scrollTo(0, 0)");
            page.screenshot(width + "-" + theme + "-top");
            if (width < 640) {
                page.run("document.querySelector('#view').scrollIntoView()");
                page.screenshot(width + "-" + theme + "-results");
            }
        }

        assertThat(page.all(".column:last-child .graph rect")).hasSizeGreaterThan(2);
        assertThat(page.one(".column").getRect().getWidth()).isGreaterThanOrEqualTo(width < 640 ? 300 : 200);
        String fitting = width < 1280 ? "html, .scroller" : "html, .scroller, #columns";
        assertThat(page.value("[...document.querySelectorAll('" + fitting
                        + "')].filter(each => each.scrollWidth > each.clientWidth).length"))
                .isEqualTo(0L);
    }
}
