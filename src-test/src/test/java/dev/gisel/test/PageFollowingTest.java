package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ARROW_DOWN;
import static org.openqa.selenium.Keys.ARROW_LEFT;
import static org.openqa.selenium.Keys.ARROW_RIGHT;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Following an instruction through the page's columns. */
class PageFollowingTest extends InChromium {
    private static final String FIRST = ".column:first-child .lit";
    private static final String LAST = ".column:last-child .lit";
    private static final String FOLDS = Browser.function("folds", """
            %two:_(s32) = G_CONSTANT i32 2
            %shifted:_(s32) = G_SHL %a, %two
            %sum:_(s32) = G_ADD %shifted, %b
            %far:_(s64) = G_CONSTANT i64 16
            %address:_(p1) = G_PTR_ADD %p, %far
            %loaded:_(s32) = G_LOAD %address :: (load (s32), addrspace 1)
            %negated:_(s32) = G_FNEG %loaded
            %product:_(s32) = G_FMUL %negated, %sum
            %unused:_(s32) = G_XOR %a, %b
            $vgpr0 = COPY %product
            """);

    private void assertFolded(String folded, String subject, String result) {
        page.click(folded);
        assertThat(page.text(LAST)).contains(result);
        assertThat(page.text(FIRST)).doesNotContain(subject);
        assertThat(page.text("#steps")).contains("folded into " + result).doesNotContain("drop-dead-instruction");
        page.keys(ARROW_RIGHT, ARROW_RIGHT, ARROW_RIGHT);
        assertThat(page.focused()).contains(result);
        page.click(result);
        assertThat(page.text(FIRST)).contains(folded, subject);
        assertThat(page.text(".column:first-child [aria-selected=true]")).contains(subject);
    }

    @Test
    void whatIsFoldedLeadsBothWaysAndWhatIsDeadNowhere() {
        page.openMir(FOLDS, "");
        assertFolded("G_SHL", "G_ADD", "V_LSHL_ADD_U32");
        assertFolded("G_PTR_ADD", "G_LOAD", "GLOBAL_LOAD_DWORD");
        assertFolded("G_FNEG", "G_FMUL", "V_MUL_F32");

        page.click("G_XOR");
        page.keys(ARROW_RIGHT);
        assertThat(page.focused()).contains("G_XOR");
        assertThat(page.text(LAST)).isEmpty();
        assertThat(page.text("#steps")).contains("drop-dead-instruction");
    }

    @Test
    void aSwitchOfModeLeadsBackToItsIntrinsicAndTheLinkKeepsTheChoice() {
        page.openExample("Strict WQM");
        for (String modeSwitch : List.of("ENTER_STRICT_WQM", "EXIT_STRICT_WQM")) {
            page.click(modeSwitch);
            assertThat(page.text(FIRST).lines()).singleElement().asString().contains("llvm.amdgcn.strict.wqm");
        }
        page.click("G_FADD");
        assertThat(page.text(LAST)).contains("V_ADD_F32").doesNotContain("STRICT_WQM");
        assertThat(page.text("#steps")).contains("regbankselect: ", "instruction-select: ");
        page.press("link");
        page.open(page.driver.getCurrentUrl());
        assertThat(page.text(FIRST)).contains("G_FADD");
    }

    @Test
    void theArrowsStayWithTheInstructionAndKeepItInView() {
        page.resize(800, 600);
        page.openExample("A waterfall loop");
        page.click("G_INTRINSIC_W_SIDE_EFFECTS");
        for (String expected : List.of("G_AMDGPU_BUFFER_LOAD", "G_AMDGPU_BUFFER_LOAD", "BUFFER_LOAD_DWORD")) {
            page.keys(ARROW_RIGHT);
            assertThat(page.focused()).contains(expected);
            assertThat(page.isInView(":focus")).isTrue();
        }
        page.keys(ARROW_LEFT, ARROW_LEFT, ARROW_LEFT);
        assertThat(page.focused()).contains("G_INTRINSIC_W_SIDE_EFFECTS");
        assertThat(page.isInView(":focus")).isTrue();
        page.keys(ARROW_DOWN);
        assertThat(page.text(FIRST)).contains("$vgpr0 = COPY");
    }

    @Test
    void passesThatChangedNothingFoldAwayAndCanBeOpened() {
        page.openExample("The whole pipeline, in LLVM 23");
        assertThat(page.all(".column")).hasSize(10);
        assertThat(page.text(".folded h2").lines()).isNotEmpty().allMatch(heading -> heading.endsWith("no change"));
        assertThat(page.one(".folded").getRect().getWidth()).isLessThan(40);
        int open = page.all(".column:not(.folded)").size();
        page.click("G_FADD");
        page.keys(ARROW_RIGHT.toString().repeat(open - 1));
        assertThat(page.focused()).contains("V_ADD_F32");
        page.one(".folded button").click();
        assertThat(page.all(".column:not(.folded)")).hasSize(open + 1);
    }

    @Test
    void aFileForOneLineOpensOnItAndTellsOfTheOthersToo(@TempDir Path folder) {
        String explain =
                " explain -mcpu=gfx900 -run-pass=" + Browser.SELECTION.replace(" ", "") + " --line 11 --html out.html";
        Outcome.of(List.of("sh", "-c", "\"$0\"" + explain, Project.launcher().toString()), folder, FOLDS)
                .orThrow();
        page.visit(folder.resolve("out.html").toUri().toString());
        assertThat(page.text(FIRST)).contains("G_SHL");
        page.click("G_FMUL");
        assertThat(page.text("#steps")).contains("instruction-select: ").doesNotContain("No rule");
    }
}
