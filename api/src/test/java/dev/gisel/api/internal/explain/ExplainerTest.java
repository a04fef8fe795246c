package dev.gisel.api.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gisel.api.internal.MemoryLimit;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.pass.Outgrown;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainerTest {
    private static final String SELECTION = "legalizer,regbankselect,instruction-select";
    private static final String HEADING = """
            name: f
            tracksRegLiveness: true
            body: |
              bb.0:
                liveins: $vgpr0, $vgpr1, $vgpr2_vgpr3
                %a:_(s32) = COPY $vgpr0
                %b:_(s32) = COPY $vgpr1
                %p:_(p1) = COPY $vgpr2_vgpr3
            """;
    private static final String FOLDS = """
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
            """;

    private final Settings settings = new Settings();

    private Explanation explain(String passes, String body) throws IOException {
        settings.processor = "gfx900";
        settings.passes = List.of(passes.split(","));
        Explainer explainer = new Explainer("", settings.memory);
        new Pipeline(settings, explainer)
                .run(
                        new BufferedReader(new StringReader(HEADING + body.indent(4))),
                        Writer.nullWriter(),
                        failure -> {});
        return explainer.explanation();
    }

    private static List<Explanation.Step> steps(Explanation explanation) {
        return explanation.functions().get(0).stages().stream()
                .flatMap(stage -> stage.steps().stream())
                .toList();
    }

    private static Explanation.Step lastStepOn(Explanation explanation, String text) {
        return steps(explanation).stream()
                .filter(step -> step.before().text().contains(text))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private static void assertFolded(Explanation explanation, String folded, String subject, String result) {
        assertThat(lastStepOn(explanation, subject).folded())
                .anyMatch(line -> line.text().contains(folded));
        Explanation.Step drop = lastStepOn(explanation, folded);
        assertThat(drop.rule()).isEqualTo("drop-folded-instruction");
        assertThat(drop.foldedInto())
                .singleElement()
                .matches(line -> line.text().contains(result));
        assertThat(drop.reasons()).singleElement().asString().startsWith("folded into " + result);
    }

    @Test
    void whatTheSelectorFoldsLeadsBothWays() throws IOException {
        Explanation explanation = explain(SELECTION, FOLDS);
        assertFolded(explanation, "G_SHL", "G_ADD", "V_LSHL_ADD_U32");
        assertFolded(explanation, "G_PTR_ADD", "G_LOAD", "GLOBAL_LOAD_DWORD");
        assertFolded(explanation, "G_CONSTANT i64 16", "G_LOAD", "GLOBAL_LOAD_DWORD");
        assertFolded(explanation, "G_FNEG", "G_FMUL", "V_MUL_F32");
        assertThat(lastStepOn(explanation, "G_FMUL").folded()).hasSize(1);
        assertThat(steps(explanation.narrowed("", 10)))
                .anyMatch(step -> step.before().text().contains("G_ADD"));
    }

    @Test
    void deadCodeIsAStepOfItsOwn() throws IOException {
        Explanation explanation = explain(SELECTION, FOLDS);
        assertThat(lastStepOn(explanation, "G_XOR").rule()).isEqualTo("drop-dead-instruction");
        assertThat(steps(explanation)).allMatch(step -> step.erased().isEmpty());
    }

    @Test
    void aPatternFoldsWhatItMatchedAndNotWhatItDropped() throws IOException {
        RuleLoader.addFile(settings, "mine.rules", """
                rule add-then-take-away in gisel-combine
                  match
                    %sum:_(s32) = G_ADD %x, %y
                    %r:_(s32) = G_SUB %sum, %y
                  into
                    %r:_(s32) = COPY %x
                """);
        Explanation explanation = explain("gisel-combine", """
                %square:_(s32) = G_MUL %a, %a
                %sum:_(s32) = G_ADD %a, %square
                %back:_(s32) = G_SUB %sum, %square
                $vgpr0 = COPY %back
                """);
        assertThat(lastStepOn(explanation, "G_ADD").rule()).isEqualTo("drop-folded-instruction");
        assertThat(lastStepOn(explanation, "G_MUL").rule()).isEqualTo("drop-dead-instruction");
    }

    @Test
    void aSwitchOfModeIsTheWorkOfWhatAsksForIt() throws IOException {
        Explanation explanation = explain(SELECTION + ",si-wqm", """
                %sum:_(s32) = G_FADD %a, %b
                %quad:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.strict.wqm), %sum
                $vgpr0 = COPY %quad
                SI_RETURN_TO_EPILOG implicit $vgpr0
                """);
        assertThat(steps(explanation))
                .filteredOn(step -> step.rule().equals("switch-mode"))
                .hasSize(2)
                .flatMap(Explanation.Step::after)
                .allMatch(line -> line.sourceLine() == 10);
    }

    @Test
    void aTraceStaysWithinItsMemory() {
        settings.memory = new MemoryLimit(4_000, "allow more");
        assertThatThrownBy(() -> explain(SELECTION, FOLDS))
                .isInstanceOf(Outgrown.class)
                .hasMessageContaining("the trace grows past the 4000 bytes");
    }
}
